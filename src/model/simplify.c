/* Simplifying and grounding. Both are worked out on a sketch of the scope's bonds, which is then
 * written back. No bond is ever turned round, so no variable changes its sign. */
#include "base/i18n.h"
#include "model/passage.h"
#include "model/rework.h"

#include <string.h>

typedef struct Node Node;
struct Node {
  const char *name;
  const HaStatement *statement; /* NULL if the name is not declared */
  GPtrArray *bonds;             /* among them some that are gone */
  guint degree;
  const char *domain;
  bool may_go;
  bool frozen; /* a fault touches it, so what it means is not known */
  bool named;  /* in an expression or a plot */
  bool gone, queued, seen;
  int balance;
  Node *heir;     /* the junction that it was merged into, */
  char *stand_in; /* or the variable that equals its own */
};

enum { TAIL, HEAD };

typedef struct {
  Node *nodes[2];
  const char *ports[2];
  HaPin pin;
  bool gone;
} Bond;

typedef struct {
  HaDocument *document;
  HaId scope;
  GPtrArray *nodes;
  GHashTable *by_name;
  GHashTable *bonds; /* by id */
  GQueue queue;      /* of nodes to look at */
} Sketch;

static bool is_kind(const Node *node, HaKind kind) {
  return node->statement && node->statement->kind == HA_STATEMENT_ELEMENT &&
         node->statement->element == kind;
}

static bool is_junction(const Node *node) {
  return is_kind(node, HA_KIND_ZERO) || is_kind(node, HA_KIND_ONE);
}

static bool are_like(const Node *junction, const Node *other) {
  return is_kind(other, junction->statement->element);
}

static const char *common_variable(const Node *junction) {
  return is_kind(junction, HA_KIND_ZERO) ? "e" : "f";
}

static Node *across(const Bond *bond, const Node *node) {
  return bond->nodes[bond->nodes[TAIL] == node];
}

static void free_node(gpointer data) {
  Node *node = data;
  g_ptr_array_unref(node->bonds);
  g_free(node->stand_in);
  g_free(node);
}

static Node *node_named(Sketch *sketch, const char *name) {
  Node *node = g_hash_table_lookup(sketch->by_name, name);
  if (node)
    return node;
  const HaStatement *statement = ha_document_find(sketch->document, sketch->scope, name);
  const HaArgument *domain = statement ? ha_statement_argument(statement, "domain") : NULL;
  node = g_new(Node, 1);
  *node = (Node){.name = name,
                 .statement = statement,
                 .bonds = g_ptr_array_new(),
                 .domain = domain ? domain->text : NULL,
                 .frozen = !statement || statement->faulty};
  g_ptr_array_add(sketch->nodes, node);
  g_hash_table_insert(sketch->by_name, (gpointer)name, node);
  return node;
}

static void attach(Bond *bond, int side, Node *node, const char *port) {
  bond->nodes[side] = node;
  bond->ports[side] = port;
  g_ptr_array_add(node->bonds, bond);
  node->degree++;
}

static void read_statement(Sketch *sketch, const HaStatement *statement) {
  if (statement->kind == HA_STATEMENT_ELEMENT) {
    Node *node = node_named(sketch, statement->name);
    node->frozen |= node->statement != statement;
  }
  for (guint i = 0; i < statement->n_bonds; i++) {
    const HaBondLine *line = &statement->bonds[i];
    Bond *bond = g_new0(Bond, 1);
    bond->pin = line->pin;
    attach(bond, TAIL, node_named(sketch, line->from.name), line->from.port);
    attach(bond, HEAD, node_named(sketch, line->to.name), line->to.port);
    bond->nodes[TAIL]->frozen |= bond->nodes[TAIL] == bond->nodes[HEAD];
    g_hash_table_insert(sketch->bonds, GUINT_TO_POINTER(line->id), bond);
  }
}

static char *note_use(const HaMention *mention, gpointer data) {
  Node *node = g_hash_table_lookup(((Sketch *)data)->by_name, mention->head);
  if (!node)
    return NULL;
  node->named = true;
  node->frozen |= is_junction(node) &&
                  (!*mention->rest || !g_str_equal(mention->rest + 1, common_variable(node)));
  return NULL;
}

static void sketch_init(Sketch *sketch, HaDocument *document, HaId scope) {
  *sketch = (Sketch){document,
                     scope,
                     g_ptr_array_new_with_free_func(free_node),
                     g_hash_table_new(g_str_hash, g_str_equal),
                     g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     G_QUEUE_INIT};
  for (guint i = 0; i < document->lines->len; i++)
    if (ha_document_statement(document, i)->scope == scope)
      read_statement(sketch, ha_document_statement(document, i));
  ha_reword_uses(document, scope, note_use, sketch);
}

static void sketch_clear(Sketch *sketch) {
  g_ptr_array_unref(sketch->nodes);
  g_hash_table_unref(sketch->by_name);
  g_hash_table_unref(sketch->bonds);
  g_queue_clear(&sketch->queue);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sketch, sketch_clear)

static void look_at(Sketch *sketch, Node *node) {
  if (!node->queued && is_junction(node))
    g_queue_push_tail(&sketch->queue, node);
  node->queued = true;
}

static void drop_bond(Bond *bond) {
  bond->gone = true;
  bond->nodes[TAIL]->degree--;
  bond->nodes[HEAD]->degree--;
}

static void forget_gone_bonds(Node *node) {
  for (guint i = node->bonds->len; i--;)
    if (((Bond *)node->bonds->pdata[i])->gone)
      g_ptr_array_remove_index_fast(node->bonds, i);
}

/* Says whether `heir` now declares the domain, if `node` did. On a two-port it would mean less. */
static bool hand_down_domain(const Node *node, Node *heir) {
  if (!node->domain)
    return true;
  if (heir->frozen || heir->statement->kind != HA_STATEMENT_ELEMENT ||
      (!is_junction(heir) && heir->degree > 1))
    return false;
  if (!heir->domain)
    heir->domain = node->domain;
  return g_str_equal(heir->domain, node->domain);
}

static guint count_bonds_between(const Node *a, const Node *b) {
  const Node *smaller = a->bonds->len <= b->bonds->len ? a : b;
  guint count = 0;
  for (guint i = 0; i < smaller->bonds->len; i++) {
    const Bond *bond = smaller->bonds->pdata[i];
    count += !bond->gone && across(bond, smaller) == (smaller == a ? b : a);
  }
  return count;
}

/* The bond between them drops out of the sum of their two balances, whichever way it points. Its
 * pin would have nowhere to go. */
static bool merge(Sketch *sketch, Bond *between, Node *node, Node *heir) {
  if (between->pin || node->frozen || heir->frozen || count_bonds_between(node, heir) > 1 ||
      node->degree + heir->degree == 2 || !hand_down_domain(node, heir))
    return false;
  drop_bond(between);
  for (guint i = 0; i < node->bonds->len; i++) {
    Bond *bond = node->bonds->pdata[i];
    if (!bond->gone)
      attach(bond, bond->nodes[HEAD] == node, heir, NULL);
  }
  node->gone = true;
  node->heir = heir;
  heir->named |= node->named;
  look_at(sketch, heir);
  return true;
}

static void merge_neighbours(Sketch *sketch, Node *node) {
  for (guint i = 0; i < node->bonds->len && !node->gone; i++) {
    Bond *bond = node->bonds->pdata[i];
    Node *other = across(bond, node);
    if (bond->gone || !are_like(node, other))
      continue;
    if (other->may_go && (!node->may_go || other->degree <= node->degree))
      merge(sketch, bond, other, node);
    else if (node->may_go)
      merge(sketch, bond, node, other);
  }
}

/* A junction cannot stand in, since it may go too. */
static char *variable_at(const Bond *bond, int side, const char *variable) {
  const Node *node = bond->nodes[side];
  return is_junction(node) ? NULL
                           : ha_variable_at_end(node->statement, node->name, bond->ports[side],
                                                side == HEAD, variable);
}

static bool is_port(const Node *node) {
  return node->statement->kind == HA_STATEMENT_PORT;
}

/* With both bonds in or both out, a junction changes a sign, and so must stay. */
static void bypass(Sketch *sketch, Node *node) {
  forget_gone_bonds(node);
  bool first_is_in = ((Bond *)node->bonds->pdata[0])->nodes[HEAD] == node;
  Bond *in = node->bonds->pdata[!first_is_in], *out = node->bonds->pdata[first_is_in];
  Node *before = in->nodes[TAIL], *after = out->nodes[HEAD];
  if (before == node || after == node || before == after || !before->statement ||
      !after->statement || (is_port(before) && is_port(after)) ||
      (in->pin && out->pin && in->pin != out->pin))
    return;
  g_autofree char *stand_in = variable_at(out, HEAD, common_variable(node));
  if (!stand_in)
    stand_in = variable_at(in, TAIL, common_variable(node));
  if ((node->named && !stand_in) ||
      !(hand_down_domain(node, after) || hand_down_domain(node, before)))
    return;
  drop_bond(out);
  /* The junction passes causality straight through. */
  if (out->pin)
    in->pin = out->pin;
  attach(in, HEAD, after, out->ports[HEAD]);
  node->gone = true;
  node->stand_in = g_steal_pointer(&stand_in);
  look_at(sketch, before);
  look_at(sketch, after);
}

static void simplify_queued(Sketch *sketch) {
  for (Node *node; (node = g_queue_pop_head(&sketch->queue));) {
    if (!node->gone && !node->frozen)
      merge_neighbours(sketch, node);
    node->queued = false;
    if (!node->gone && !node->frozen && node->may_go && node->degree == 2)
      bypass(sketch, node);
  }
}

static char *follow_junction(const HaMention *mention, gpointer data) {
  Node *first = g_hash_table_lookup(((Sketch *)data)->by_name, mention->head), *node = first;
  if (!node || !node->gone)
    return NULL;
  while (node->heir)
    node = node->heir;
  return node->gone ? g_strdup(node->stand_in) : g_strconcat(node->name, mention->rest, NULL);
}

static bool follow_bond(HaBondLine *line, gpointer data) {
  const Bond *bond = g_hash_table_lookup(((Sketch *)data)->bonds, GUINT_TO_POINTER(line->id));
  line->from = (HaBondEnd){.name = bond->nodes[TAIL]->name, .port = bond->ports[TAIL]};
  line->to = (HaBondEnd){.name = bond->nodes[HEAD]->name, .port = bond->ports[HEAD]};
  line->pin = bond->pin;
  return !bond->gone;
}

/* Gives the number of nodes that went. */
static guint write_back(Sketch *sketch, const char *label) {
  HaDocument *document = sketch->document;
  g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
  ha_edit_begin(document, label, 0);
  ha_reword_uses(document, sketch->scope, follow_junction, sketch);
  for (guint i = 0; i < sketch->nodes->len; i++) {
    const Node *node = sketch->nodes->pdata[i];
    if (node->gone)
      g_hash_table_add(gone, GUINT_TO_POINTER(node->statement->id));
    else if (node->domain && !ha_statement_argument(node->statement, "domain"))
      ha_edit_set_argument(document, node->statement->id, "domain", node->domain, NULL);
  }
  ha_splice_change_bonds(document, sketch->scope, follow_bond, sketch, true);
  ha_passage_remove(document, gone, true);
  ha_edit_end(document);
  return g_hash_table_size(gone);
}

static void allow_to_go(Sketch *sketch, Node *node) {
  node->may_go = is_junction(node);
  look_at(sketch, node);
}

guint ha_edit_simplify(HaDocument *document, HaId scope, const HaId *ids, guint count) {
  g_auto(Sketch) sketch;
  sketch_init(&sketch, document, scope);
  for (guint i = 0; i < sketch.nodes->len && count == 0; i++)
    allow_to_go(&sketch, sketch.nodes->pdata[i]);
  for (guint i = 0; i < count; i++) {
    const HaStatement *statement = ha_document_get(document, ids[i]);
    if (statement && statement->kind == HA_STATEMENT_ELEMENT && statement->scope == scope)
      allow_to_go(&sketch, node_named(&sketch, statement->name));
  }
  simplify_queued(&sketch);
  return write_back(&sketch, C_("edit", "Simplify"));
}

/* Zero degrees is not zero kelvin. */
static bool is_zero(const HaArgument *argument) {
  const HaSyntax *value = argument ? argument->value : NULL;
  return value && value->kind == HA_SYNTAX_NUMBER && value->number == 0 &&
         !(value->text && (strstr(value->text, "deg") || strstr(value->text, "°") ||
                           strstr(value->text, "℃") || strstr(value->text, "℉")));
}

static Bond *find_zero_source(const Node *junction) {
  HaKind kind = is_kind(junction, HA_KIND_ZERO) ? HA_KIND_SE : HA_KIND_SF;
  for (guint i = 0; i < junction->bonds->len; i++) {
    const Node *other = across(junction->bonds->pdata[i], junction);
    if (is_kind(other, kind) && !other->frozen && other->degree == 1 &&
        is_zero(ha_statement_argument(other->statement, NULL)))
      return junction->bonds->pdata[i];
  }
  return NULL;
}

static bool meets_only_junctions(const Node *node) {
  for (guint i = 0; i < node->bonds->len; i++) {
    const Bond *bond = node->bonds->pdata[i];
    if (!bond->gone && !is_junction(across(bond, node)))
      return false;
  }
  return true;
}

static void reach(GPtrArray *reached, Node *node) {
  if (!node->seen)
    g_ptr_array_add(reached, node);
  node->seen = true;
}

/* True if the junction is one of a set of like ones that the rest of the graph knows only by their
 * differences. Then all may be shifted alike until it is at zero. */
static bool floats(Node *ground) {
  g_autoptr(GPtrArray) reached = g_ptr_array_new();
  reach(reached, ground);
  for (guint i = 0; i < reached->len; i++) {
    Node *node = reached->pdata[i];
    bool shifts = are_like(ground, node);
    if (node->frozen || (shifts && !meets_only_junctions(node)))
      return false;
    for (guint k = 0; k < node->bonds->len; k++) {
      const Bond *bond = node->bonds->pdata[k];
      Node *other = across(bond, node);
      if (bond->gone)
        continue;
      if (shifts && !are_like(ground, other))
        other->balance += bond->nodes[HEAD] == other ? 1 : -1;
      if (shifts || (!other->seen && are_like(ground, other) && meets_only_junctions(other)))
        reach(reached, other);
    }
  }
  for (guint i = 0; i < reached->len; i++)
    if (((const Node *)reached->pdata[i])->balance != 0)
      return false;
  return true;
}

static bool check_ground(Node *ground, const Node *source, GError **error) {
  if (ground->frozen)
    return ha_refuse(error, _("Mend the problems round “%s” first."), ground->name);
  if (!source && !floats(ground))
    return ha_refuse(error,
                     _("Grounding “%s” could change the results. If it is at zero, bond an %s of 0 "
                       "to it first."),
                     ground->name, is_kind(ground, HA_KIND_ZERO) ? "Se" : "Sf");
  const Node *needed = source ? source : ground;
  return !needed->named ||
         ha_refuse(error, _("A plot or an expression uses “%s”, which grounding would take away."),
                   needed->name);
}

/* A bond that carries a zero into another junction's balance adds nothing to it. */
static guint cut_loose(Sketch *sketch, Node *ground, const Node *source) {
  guint count = 0;
  for (guint i = 0; i < ground->bonds->len; i++) {
    Bond *bond = ground->bonds->pdata[i];
    Node *other = across(bond, ground);
    if (!is_junction(other) || are_like(ground, other) || other->degree == 1)
      continue;
    hand_down_domain(source && source->domain ? source : ground, other);
    drop_bond(bond);
    allow_to_go(sketch, other);
    count++;
  }
  return count;
}

bool ha_edit_ground(HaDocument *document, HaId junction, GError **error) {
  const HaStatement *statement = ha_edit_sound_target(document, junction, error);
  if (!statement)
    return false;
  if (statement->kind != HA_STATEMENT_ELEMENT || !ha_kind_is_junction(statement->element))
    return ha_refuse(error, _("Only a junction can be grounded."));
  g_auto(Sketch) sketch;
  sketch_init(&sketch, document, statement->scope);
  Node *ground = node_named(&sketch, statement->name);
  for (guint i = 0; i < ground->bonds->len; i++) {
    Bond *bond = ground->bonds->pdata[i];
    if (!bond->gone && are_like(ground, across(bond, ground)))
      merge(&sketch, bond, across(bond, ground), ground);
  }
  forget_gone_bonds(ground);
  Bond *feed = find_zero_source(ground);
  Node *source = feed ? across(feed, ground) : NULL;
  if (!check_ground(ground, source, error))
    return false;
  if (cut_loose(&sketch, ground, source) == 0)
    return ha_refuse(error, _("Grounding “%s” would take no bond away."), ground->name);
  if (!source && ground->degree > 0)
    return ha_refuse(error, _("Mend the problems round “%s” first."), ground->name);
  if (source && ground->degree == 1 && !ground->named) {
    drop_bond(feed);
    source->gone = true;
  }
  ground->gone = ground->degree == 0;
  simplify_queued(&sketch);
  write_back(&sketch, C_("edit", "Ground"));
  return true;
}
