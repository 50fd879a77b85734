#include "model/graph.h"

#include "model/builder.h"
#include "model/data.h"
#include "model/fmu-block.h"

static void clear_block(gpointer block) {
  ha_fmu_file_unref(((HaFmuBlock *)block)->file);
}

static HaGraph *new_graph(void) {
  HaGraph *graph = g_new0(HaGraph, 1);
  graph->pool = ha_pool_new();
  graph->index = g_new0(struct HaGraphIndex, 1);
  graph->index->arena = ha_arena_new();
  graph->index->entities = g_hash_table_new(g_str_hash, g_str_equal);
  graph->index->ports = g_ptr_array_new();
  graph->index->fmus = g_array_new(FALSE, FALSE, sizeof(HaFmuBlock));
  g_array_set_clear_func(graph->index->fmus, clear_block);
  return graph;
}

void ha_graph_free(HaGraph *graph) {
  if (!graph)
    return;
  g_hash_table_unref(graph->index->entities);
  g_ptr_array_unref(graph->index->ports);
  g_array_unref(graph->index->fmus);
  ha_arena_free(graph->index->arena);
  g_free(graph->index);
  ha_pool_free(graph->pool);
  g_free(graph);
}

static HaBuilder new_builder(const HaDocument *document, HaDiagnostics *diagnostics) {
  HaGraph *graph = new_graph();
  return (HaBuilder){
      .graph = graph,
      .arena = graph->index->arena,
      .scratch = ha_arena_new(),
      .diagnostics = diagnostics,
      .document = document,
      .library = ha_library_new(document, diagnostics),
      .scopes = g_ptr_array_new(),
      .entities = g_ptr_array_new(),
      .elements = g_ptr_array_new(),
      .parameters = g_ptr_array_new(),
      .lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
      .unread = g_hash_table_new(g_str_hash, g_str_equal),
      .reported = g_hash_table_new(g_str_hash, g_str_equal),
      .discarded = ha_diagnostics_new(),
      .data = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ha_data_free),
      .units = g_hash_table_new(g_str_hash, g_str_equal),
      .readings = g_array_new(FALSE, FALSE, sizeof(HaReading)),
  };
}

static void clear_builder(HaBuilder *builder) {
  g_array_unref(builder->readings);
  g_hash_table_unref(builder->units);
  g_hash_table_unref(builder->data);
  g_ptr_array_unref(builder->discarded);
  g_hash_table_unref(builder->reported);
  g_hash_table_unref(builder->unread);
  g_ptr_array_unref(builder->lists);
  g_ptr_array_unref(builder->parameters);
  g_ptr_array_unref(builder->elements);
  g_ptr_array_unref(builder->entities);
  g_ptr_array_unref(builder->scopes);
  ha_library_free(builder->library);
  ha_arena_free(builder->scratch);
}

HaGraph *ha_graph_new(const HaDocument *document, HaDiagnostics *diagnostics) {
  ha_document_report(document, diagnostics);
  HaBuilder builder = new_builder(document, diagnostics);
  ha_builder_flatten(&builder);
  ha_builder_order_parameters(&builder);
  ha_builder_shape_elements(&builder);
  ha_builder_wire(&builder);
  ha_builder_make_symbols(&builder);
  ha_builder_define_parameters(&builder);
  ha_builder_define_elements(&builder);
  ha_builder_define_signals(&builder);
  ha_builder_define_relations(&builder);
  ha_builder_read_settings(&builder);
  ha_builder_read_plots(&builder);
  ha_builder_infer_units(&builder);
  ha_builder_link_fmus(&builder);
  clear_builder(&builder);
  ha_diagnostics_sort(diagnostics);
  return builder.graph;
}

guint ha_graph_find_element(const HaGraph *graph, const char *path) {
  const HaEntity *entity = g_hash_table_lookup(graph->index->entities, path);
  return entity && entity->kind == HA_ENTITY_ELEMENT ? entity->index : HA_NONE;
}

guint ha_graph_find_parameter(const HaGraph *graph, const char *path) {
  const HaEntity *entity = g_hash_table_lookup(graph->index->entities, path);
  if (!entity || !entity->symbol || !entity->symbol->constant)
    return HA_NONE;
  return graph->meanings[entity->symbol->symbol->index].owner;
}
