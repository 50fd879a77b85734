/* Reads the nodes and links of a scene from the document. */
#include "draw/layout.h"
#include "draw/quantities.h"
#include "draw/scene-private.h"
#include "model/fmu-block.h"

#include <string.h>

enum { LONGEST_VALUE = 16 }; /* characters */

static const double FARTHEST = 1e7;

static bool is_drawn(const HaStatement *statement, HaId scope) {
  switch (statement->kind) {
  case HA_STATEMENT_ELEMENT:
  case HA_STATEMENT_INSTANCE:
  case HA_STATEMENT_PORT:
  case HA_STATEMENT_INPUT:
  case HA_STATEMENT_SIGNAL:
  case HA_STATEMENT_OUTPUT:
  case HA_STATEMENT_STATE:
  case HA_STATEMENT_VAR:
    return statement->scope == scope && statement->name;
  case HA_STATEMENT_NOTE:
    return statement->scope == scope;
  default:
    return false;
  }
}

bool ha_scene_would_be_empty(const HaDocument *document, HaId scope) {
  for (guint i = 0; i < ha_document_n_statements(document); i++)
    if (is_drawn(ha_document_statement(document, i), scope))
      return false;
  return true;
}

/* The value as it would be printed, or NULL if there is none or it is long. */
static const char *short_value(HaArena *arena, const HaStatement *statement) {
  static const char *const SPELLINGS[][2] = {
      {"**", "^"}, {" * ", "·"}, {"*", "·"}, {" / ", "/"}, {"-", "−"}, {"[", ""}, {"]", ""},
  };
  const HaArgument *value = ha_statement_argument(statement, NULL);
  if (!value || !value->text || strchr(value->text, '\n'))
    return NULL;
  g_autofree char *grouped = ha_group_quantities(value);
  g_autoptr(GString) text = g_string_new(grouped);
  for (guint i = 0; i < G_N_ELEMENTS(SPELLINGS) && text->len < 4 * LONGEST_VALUE; i++)
    g_string_replace(text, SPELLINGS[i][0], SPELLINGS[i][1], 0);
  return g_utf8_strlen(text->str, -1) <= LONGEST_VALUE ? ha_arena_strdup(arena, text->str) : NULL;
}

static const char *file_name(HaArena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  return ha_arena_strdup(arena, slash ? slash + 1 : path);
}

static HaPoint within_reach(double x, double y) {
  return (HaPoint){CLAMP(x, -FARTHEST, FARTHEST), CLAMP(y, -FARTHEST, FARTHEST)};
}

static void add_node(HaScene *scene, const HaStatement *statement) {
  struct HaSceneIndex *index = scene->index;
  HaNode *node = &scene->nodes[scene->n_nodes++];
  *node = (HaNode){
      .id = statement->id,
      .kind = statement->kind,
      .element = statement->element,
      .name =
          ha_arena_strdup(index->arena, statement->name ? statement->name : statement->description),
      .pinned = statement->placed,
      .at = within_reach(statement->x, statement->y),
      .label_offset = within_reach(statement->label_x, statement->label_y),
  };
  if (node->kind == HA_STATEMENT_ELEMENT)
    node->detail = short_value(index->arena, statement);
  else if (ha_statement_fmu(statement))
    node->detail = file_name(index->arena, ha_statement_fmu(statement));
  else if (node->kind == HA_STATEMENT_INSTANCE)
    node->detail = ha_arena_strdup(index->arena, statement->type);
  g_hash_table_insert(index->nodes_by_id, GUINT_TO_POINTER(node->id), node);
  if (statement->name && !ha_scene_node_named(scene, node->name))
    g_hash_table_insert(index->nodes_by_name, (gpointer)node->name, node);
}

static void read_nodes(HaScene *scene, const HaDocument *document, HaId scope) {
  guint count = 0;
  for (guint i = 0; i < ha_document_n_statements(document); i++)
    count += is_drawn(ha_document_statement(document, i), scope);
  scene->nodes = ha_arena_array(scene->index->arena, HaNode, count);
  for (guint i = 0; i < ha_document_n_statements(document); i++)
    if (is_drawn(ha_document_statement(document, i), scope))
      add_node(scene, ha_document_statement(document, i));
}

static bool read_end(const HaScene *scene, const HaBondEnd *written, HaLinkEnd *end) {
  const HaNode *node = ha_scene_node_named(scene, written->name);
  if (!node)
    return false;
  end->node = node - scene->nodes;
  end->port = written->port ? ha_arena_strdup(scene->index->arena, written->port) : NULL;
  return true;
}

static void read_bonds(const HaScene *scene, const HaStatement *statement, GArray *links) {
  for (guint i = 0; i < statement->n_bonds; i++) {
    const HaBondLine *bond = &statement->bonds[i];
    HaLink link = {
        .id = bond->id, .flat = HA_NONE, .corner = within_reach(bond->bend_x, bond->bend_y)};
    link.corner_given = !ha_point_is_zero(link.corner);
    if (read_end(scene, &bond->from, &link.from) && read_end(scene, &bond->to, &link.to) &&
        link.from.node != link.to.node)
      g_array_append_val(links, link);
  }
}

typedef struct {
  HaScene *scene;
  GArray *links;
  guint user;
  guint *last_user; /* by node, plus one: a pair gets one line, however often the name is used */
} Uses;

static void read_uses(Uses *uses, const HaSyntax *syntax) {
  for (guint i = 0; i < syntax->n_args; i++)
    read_uses(uses, syntax->args[i]);
  if (syntax->kind != HA_SYNTAX_NAME)
    return;
  HaNode *user = &uses->scene->nodes[uses->user];
  if (g_str_equal(syntax->text, "t") && !ha_node_is_source(user))
    user->modulated = true;
  g_autofree char *name = g_strndup(syntax->text, strcspn(syntax->text, "."));
  const HaNode *used = ha_scene_node_named(uses->scene, name);
  if (!used || used == user)
    return;
  user->modulated = true;
  HaLink link = {.from.node = used - uses->scene->nodes, .to.node = uses->user};
  if (uses->last_user[link.from.node] != uses->user + 1)
    g_array_append_val(uses->links, link);
  uses->last_user[link.from.node] = uses->user + 1;
}

static void read_signal_lines(HaScene *scene, const HaDocument *document, GArray *links) {
  g_autofree guint *last_user = g_new0(guint, scene->n_nodes);
  for (guint i = 0; i < scene->n_nodes; i++) {
    const HaStatement *statement = ha_document_get(document, scene->nodes[i].id);
    Uses uses = {scene, links, i, last_user};
    for (guint k = 0; k < statement->n_arguments; k++)
      if (statement->arguments[k].value)
        read_uses(&uses, statement->arguments[k].value);
  }
}

static void index_links(HaScene *scene) {
  for (guint i = 0; i < scene->n_links; i++) {
    scene->nodes[scene->links[i].from.node].n_links++;
    scene->nodes[scene->links[i].to.node].n_links++;
  }
  for (guint i = 0; i < scene->n_nodes; i++) {
    HaNode *node = &scene->nodes[i];
    node->links = ha_arena_array(scene->index->arena, guint, node->n_links);
    node->n_links = 0;
  }
  for (guint i = 0; i < scene->n_links; i++) {
    HaLink *link = &scene->links[i];
    HaNode *from = &scene->nodes[link->from.node];
    HaNode *to = &scene->nodes[link->to.node];
    from->links[from->n_links++] = i;
    to->links[to->n_links++] = i;
    if (ha_link_is_bond(link))
      g_hash_table_insert(scene->index->bonds_by_id, GUINT_TO_POINTER(link->id), link);
  }
}

static void read_links(HaScene *scene, const HaDocument *document, HaId scope) {
  GArray *links = g_array_new(FALSE, FALSE, sizeof(HaLink));
  for (guint i = 0; i < ha_document_n_statements(document); i++)
    if (ha_document_statement(document, i)->scope == scope)
      read_bonds(scene, ha_document_statement(document, i), links);
  scene->n_bonds = links->len;
  read_signal_lines(scene, document, links);
  scene->n_links = links->len;
  scene->links = (HaLink *)g_array_free(links, FALSE);
  index_links(scene);
}

static void lay_out(HaScene *scene) {
  GHashTable *laid_out = scene->index->laid_out;
  g_autofree bool *fixed = g_new0(bool, scene->n_nodes);
  bool complete = true;
  for (guint i = 0; i < scene->n_nodes; i++) {
    HaNode *node = &scene->nodes[i];
    const HaPoint *before = g_hash_table_lookup(laid_out, GUINT_TO_POINTER(node->id));
    if (before && !node->pinned)
      node->at = *before;
    fixed[i] = before || node->pinned;
    complete = complete && fixed[i];
  }
  if (complete)
    return;
  ha_layout_scene(scene, fixed);
  for (guint i = 0; i < scene->n_nodes; i++)
    if (!fixed[i])
      g_hash_table_insert(laid_out, GUINT_TO_POINTER(scene->nodes[i].id),
                          g_memdup2(&scene->nodes[i].at, sizeof(HaPoint)));
}

void ha_scene_number_bond(HaScene *scene, HaLink *bond, guint number) {
  g_autofree char *text = g_strdup_printf("%u", number);
  bond->tags[HA_TAG_NUMBER].text = ha_lettering_get(scene->lettering, HA_FACE_DETAIL, text);
}

static struct HaSceneIndex *new_index(const HaScene *previous) {
  struct HaSceneIndex *index = g_new0(struct HaSceneIndex, 1);
  index->arena = ha_arena_new();
  index->nodes_by_id = g_hash_table_new(NULL, NULL);
  index->nodes_by_name = g_hash_table_new(g_str_hash, g_str_equal);
  index->bonds_by_id = g_hash_table_new(NULL, NULL);
  index->laid_out = previous ? g_hash_table_ref(previous->index->laid_out)
                             : g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return index;
}

HaScene *ha_scene_new(HaSceneSource source) {
  HaScene *scene = g_new0(HaScene, 1);
  scene->index = new_index(source.previous);
  scene->lettering = ha_lettering_new(source.previous ? source.previous->lettering : NULL);
  read_nodes(scene, source.document, source.scope);
  read_links(scene, source.document, source.scope);
  if (source.with_numbers)
    for (guint i = 0; i < scene->n_bonds; i++)
      ha_scene_number_bond(scene, &scene->links[i], i + 1);
  ha_scene_annotate(scene, &source);
  for (guint i = 0; i < scene->n_nodes; i++)
    ha_node_measure(&scene->nodes[i], scene->lettering);
  lay_out(scene);
  ha_scene_arrange(scene);
  ha_lettering_forget_previous(scene->lettering);
  return scene;
}

void ha_scene_free(HaScene *scene) {
  g_hash_table_unref(scene->index->nodes_by_id);
  g_hash_table_unref(scene->index->nodes_by_name);
  g_hash_table_unref(scene->index->bonds_by_id);
  g_hash_table_unref(scene->index->laid_out);
  ha_arena_free(scene->index->arena);
  ha_lettering_free(scene->lettering);
  g_free(scene->index);
  g_free(scene->links);
  g_free(scene);
}

HaNode *ha_scene_node(const HaScene *scene, HaId id) {
  return g_hash_table_lookup(scene->index->nodes_by_id, GUINT_TO_POINTER(id));
}

HaNode *ha_scene_node_named(const HaScene *scene, const char *name) {
  return g_hash_table_lookup(scene->index->nodes_by_name, name);
}

HaLink *ha_scene_bond(const HaScene *scene, HaId id) {
  return g_hash_table_lookup(scene->index->bonds_by_id, GUINT_TO_POINTER(id));
}
