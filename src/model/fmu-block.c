#include "model/fmu-block.h"

#include "base/i18n.h"
#include "model/builder.h"

enum { MOST_BLOCKS = 100 };

const char *ha_statement_fmu(const HaStatement *statement) {
  if (g_strcmp0(statement->type, HA_FMU_KEYWORD) != 0)
    return NULL;
  const HaArgument *file = ha_statement_argument(statement, NULL);
  return file && file->value->kind == HA_SYNTAX_STRING ? file->value->text : NULL;
}

const HaFmuBlock *ha_graph_fmus(const HaGraph *graph, guint *count) {
  *count = graph->index->fmus->len;
  return (const HaFmuBlock *)graph->index->fmus->data;
}

bool ha_graph_refuse_fmus(const HaGraph *graph, HaDiagnostics *diagnostics) {
  guint count = 0;
  const HaFmuBlock *blocks = ha_graph_fmus(graph, &count);
  if (count == 0)
    return false;
  const HaOrigin *origin = &blocks[0].origin;
  HaDiagnostic *fault = ha_diagnostics_add(
      diagnostics, HA_SEVERITY_ERROR, origin->position,
      _("“%s” is an FMU, which keeps its equations to itself. A model with one can be simulated, "
        "but not linearised, brought to a steady state, exported or run in real time. For those, "
        "put the FMU’s own model in its place."),
      origin->path);
  ha_diagnostic_concern(fault, origin->path, origin->top_id);
  return true;
}

static bool is_set(const HaFmuPort *port) {
  return port->kind == HA_PORT_INPUT || port->kind == HA_PORT_PARAMETER;
}

static void add_member(HaBuilder *builder, const HaEntity *block, const char *name,
                       const HaArgument *argument) {
  HaEntity *entity = ha_arena_array(builder->arena, HaEntity, 1);
  *entity = (HaEntity){.kind = argument ? HA_ENTITY_PARAMETER : HA_ENTITY_SIGNAL,
                       .path = ha_arena_printf(builder->arena, "%s.%s", block->path, name),
                       .index = HA_NONE,
                       .serial = builder->entities->len,
                       .site = block->site,
                       .value = argument,
                       .formal = argument};
  g_ptr_array_add(builder->entities, entity);
  g_hash_table_insert(builder->graph->index->entities, (gpointer)entity->path, entity);
}

static void check_arguments(HaBuilder *builder, const HaEntity *block, const HaFmuFile *file) {
  const HaStatement *statement = block->site.statement;
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  for (guint i = 0; i < file->n_ports; i++)
    if (is_set(&file->ports[i]))
      g_ptr_array_add(keys, (gpointer)file->ports[i].name);
  g_ptr_array_add(keys, HA_FMU_STEP);
  g_ptr_array_add(keys, NULL);
  ha_builder_check_repeats(builder, block->site, block->path);
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    const HaFmuPort *port = argument->key ? ha_fmu_file_find(file, argument->key) : NULL;
    if (argument != block->value && !(port && is_set(port)) &&
        g_strcmp0(argument->key, HA_FMU_STEP) != 0)
      ha_builder_refuse_argument(builder, block->site, argument, block->path,
                                 (const char *const *)keys->pdata);
  }
}

static HaFmuFile *open_file(HaBuilder *builder, const HaEntity *block, char **path) {
  const HaSite site = block->site;
  if (builder->graph->index->fmus->len == MOST_BLOCKS) {
    ha_builder_error(builder, site, site.statement->name_start, block->path,
                     _("With “%s”, the model has more than %d FMUs, which is the limit."),
                     block->path, MOST_BLOCKS);
    return NULL;
  }
  g_autoptr(GError) error = NULL;
  *path = ha_library_locate(site.scope->document, ha_statement_fmu(site.statement), &error);
  HaFmuFile *file = *path ? ha_fmu_file_load(*path, &error) : NULL;
  if (!file)
    ha_builder_error(builder, site, block->value->start, block->path, "%s", error->message);
  else if (!file->has_binary)
    ha_builder_error(builder, site, block->value->start, block->path,
                     _("“%s” holds no binary for Linux on this processor. Export it again for "
                       "this computer, or compile its sources if it has any."),
                     ha_statement_fmu(site.statement));
  return file;
}

void ha_builder_open_fmu(HaBuilder *builder, HaEntity *block) {
  const HaStatement *statement = block->site.statement;
  g_autofree char *path = NULL;
  HaFmuFile *file = block->excused ? NULL : open_file(builder, block, &path);
  block->excused = !file;
  if (!file)
    return;
  check_arguments(builder, block, file);
  const HaArgument *step = ha_statement_argument(statement, HA_FMU_STEP);
  if (step)
    add_member(builder, block, HA_FMU_STEP, step);
  for (guint i = 0; i < file->n_ports; i++) {
    const HaFmuPort *port = &file->ports[i];
    const HaArgument *argument = is_set(port) ? ha_statement_argument(statement, port->name) : NULL;
    add_member(builder, block, port->name, argument);
  }
  HaFmuBlock made = {ha_builder_origin(block->site, statement->name_start, block->path),
                     file,
                     ha_arena_strdup(builder->arena, path),
                     NULL,
                     0,
                     NULL};
  g_array_append_val(builder->graph->index->fmus, made);
}

/* NULL if the block has no such member. */
static const HaExpr *symbol_of(HaBuilder *builder, const HaFmuBlock *block, const char *name,
                               bool constant) {
  g_autofree char *path = g_strconcat(block->origin.path, ".", name, NULL);
  const HaEntity *entity = g_hash_table_lookup(builder->graph->index->entities, path);
  if (entity && entity->value && constant && entity->kind != HA_ENTITY_PARAMETER)
    ha_builder_error(
        builder, entity->site, entity->value->start, block->origin.path,
        _("“%s” is set once, before the run, so it must be constant, but “%s” changes."), path,
        entity->value->text);
  return entity ? entity->symbol : NULL;
}

static void link_block(HaBuilder *builder, HaFmuBlock *block) {
  const HaGraph *graph = builder->graph;
  HaFmuLink *links = ha_arena_array(builder->arena, HaFmuLink, block->file->n_ports);
  block->links = links;
  block->step = symbol_of(builder, block, HA_FMU_STEP, true);
  for (guint i = 0; i < block->file->n_ports; i++) {
    const HaFmuPort *port = &block->file->ports[i];
    const HaExpr *symbol = symbol_of(builder, block, port->name, port->kind == HA_PORT_PARAMETER);
    guint owner = graph->meanings[symbol->symbol->index].owner;
    bool given = symbol->constant || graph->signals[owner].kind != HA_STATEMENT_INSTANCE;
    links[block->n_links++] = (HaFmuLink){port, symbol, given};
    if (port->unit)
      graph->index->units[symbol->symbol->index] = g_intern_string(port->unit);
  }
}

void ha_builder_link_fmus(HaBuilder *builder) {
  GArray *blocks = builder->graph->index->fmus;
  for (guint i = 0; i < blocks->len; i++)
    link_block(builder, &g_array_index(blocks, HaFmuBlock, i));
}
