/* Making a component of a selection. */
#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/library.h"
#include "model/passage.h"
#include "model/rework.h"

#include <string.h>

/* Between ports that stand for the same neighbour. */
static const double PORT_SPACING = 60;

typedef struct {
  HaDocument *document;
  HaId scope;
  const char *instance;
  HaNamer *namer;         /* for the inside */
  GHashTable *members;    /* a set of names */
  GHashTable *moved;      /* a set of ids */
  GHashTable *parameters; /* from a path outside to its name inside */
  GHashTable *ports;      /* from the id of a bond that is cut to its port's name */
  GHashTable *n_ports_at; /* by the neighbour */
  GPtrArray *at_ports;    /* the members that those bonds are on */
  GString *head, *arguments;
  GPtrArray *body;
} Grouper;

static bool is_member(const Grouper *grouper, const char *name) {
  return g_hash_table_contains(grouper->members, name);
}

static bool uses_names(const HaStatement *statement) {
  g_autoptr(GPtrArray) names = ha_names_in_values(statement);
  for (guint i = 0; i < names->len; i++)
    if (!g_str_equal(((const HaSyntax *)names->pdata[i])->text, "pi"))
      return true;
  return false;
}

/* A parameter's number becomes the default, so that the component is of use elsewhere too. */
static void declare_parameter(Grouper *grouper, const char *name, const char *path) {
  const char *comma = grouper->head->len ? ", " : "";
  g_string_append_printf(grouper->arguments, "%s%s = %s", comma, name, path);
  g_string_append_printf(grouper->head, "%s%s", comma, name);
  const HaStatement *outer = ha_document_find(grouper->document, grouper->scope, path);
  if (!outer || outer->kind != HA_STATEMENT_PARAM || outer->faulty || uses_names(outer))
    return;
  g_autofree char *value = ha_text_on_one_line(outer->arguments[0].text);
  g_string_append_printf(grouper->head, " = %s", value);
  if (outer->description) {
    g_autofree char *quoted = ha_text_quote(outer->description);
    g_string_append_printf(grouper->head, " %s", quoted);
  }
}

static bool reaches_outside(const Grouper *grouper, const HaMention *mention) {
  return ha_mention_is_use(mention) && !is_member(grouper, mention->head) &&
         !ha_name_is_reserved(mention->head);
}

static void pass_in_needs(Grouper *grouper, const HaStatement *statement) {
  g_autoptr(GArray) mentions = ha_mentions_in(statement);
  for (guint i = 0; i < mentions->len; i++) {
    const HaMention *mention = &g_array_index(mentions, HaMention, i);
    if (!reaches_outside(grouper, mention) ||
        g_hash_table_contains(grouper->parameters, mention->path))
      continue;
    g_autofree char *wish = g_strdelimit(g_strdup(mention->path), ".", '_');
    const char *name = ha_namer_take(grouper->namer, wish);
    g_hash_table_insert(grouper->parameters, g_strdup(mention->path), (gpointer)name);
    declare_parameter(grouper, name, mention->path);
  }
}

static char *name_inside(const HaMention *mention, gpointer data) {
  const Grouper *grouper = data;
  return reaches_outside(grouper, mention)
             ? g_strdup(g_hash_table_lookup(grouper->parameters, mention->path))
             : NULL;
}

static char *name_outside(const HaMention *mention, gpointer data) {
  const Grouper *grouper = data;
  return is_member(grouper, mention->head)
             ? g_strconcat(grouper->instance, ".", mention->path, NULL)
             : NULL;
}

static void move_inside(Grouper *grouper, const HaStatement *statement) {
  pass_in_needs(grouper, statement);
  g_ptr_array_add(grouper->body, ha_reword(statement, name_inside, grouper, (HaOffset){0, 0}));
  g_hash_table_add(grouper->moved, GUINT_TO_POINTER(statement->id));
}

/* An equation or a rule goes inside if, parameters aside, it is about the members alone. */
static bool belongs_inside(const Grouper *grouper, const HaStatement *relation) {
  g_autoptr(GArray) mentions = ha_mentions_in(relation);
  bool about_members = false;
  for (guint i = 0; i < mentions->len; i++) {
    const HaMention *mention = &g_array_index(mentions, HaMention, i);
    const HaStatement *used = ha_document_find(grouper->document, grouper->scope, mention->head);
    if (is_member(grouper, mention->head))
      about_members = true;
    else if (used && used->kind != HA_STATEMENT_PARAM)
      return false;
  }
  return about_members && !relation->faulty;
}

/* The port stands where the neighbour does, so the inside looks as the selection did. */
static const char *add_port(Grouper *grouper, const HaBondLine *bond, bool inward) {
  const char *name = ha_namer_take(grouper->namer, inward ? "in" : "out");
  g_hash_table_insert(grouper->ports, GUINT_TO_POINTER(bond->id), (gpointer)name);
  const HaStatement *neighbour =
      ha_document_find(grouper->document, grouper->scope, inward ? bond->from.name : bond->to.name);
  g_ptr_array_add(grouper->at_ports,
                  (gpointer)ha_document_find(grouper->document, grouper->scope,
                                             inward ? bond->to.name : bond->from.name));
  g_autofree char *position = NULL;
  if (neighbour && neighbour->placed) {
    guint before = GPOINTER_TO_UINT(g_hash_table_lookup(grouper->n_ports_at, neighbour));
    g_hash_table_insert(grouper->n_ports_at, (gpointer)neighbour, GUINT_TO_POINTER(before + 1));
    position = ha_format_position(neighbour->x, neighbour->y + before * PORT_SPACING);
  }
  g_ptr_array_add(grouper->body, g_strconcat("port ", name, position ? " " : NULL, position, NULL));
  return name;
}

static void split_bonds(Grouper *grouper, const HaStatement *statement, GPtrArray *texts) {
  g_autoptr(GArray) inner = g_array_new(FALSE, FALSE, sizeof(HaBondLine));
  guint n_within = 0;
  for (guint i = 0; i < statement->n_bonds; i++) {
    HaBondLine bond = statement->bonds[i];
    bool tail_inside = is_member(grouper, bond.from.name),
         head_inside = is_member(grouper, bond.to.name);
    if (tail_inside != head_inside) {
      *(head_inside ? &bond.from : &bond.to) =
          (HaBondEnd){.name = add_port(grouper, &bond, head_inside)};
      bond.pin = HA_PIN_NONE; /* it stays on the outer half */
    }
    if (tail_inside || head_inside)
      g_array_append_val(inner, bond);
    n_within += tail_inside && head_inside;
  }
  if (n_within == statement->n_bonds)
    g_ptr_array_add(texts, g_strdup(statement->text));
  else
    ha_write_bonds(texts, ha_line_of(statement), inner);
}

static bool bond_outside(HaBondLine *bond, gpointer data) {
  const Grouper *grouper = data;
  const char *port = g_hash_table_lookup(grouper->ports, GUINT_TO_POINTER(bond->id));
  bool head_inside = is_member(grouper, bond->to.name);
  if (port)
    *(head_inside ? &bond->to : &bond->from) = (HaBondEnd){.name = grouper->instance, .port = port};
  return port || !head_inside;
}

static void write_body(Grouper *grouper, const GPtrArray *members) {
  g_autoptr(GPtrArray) bonds = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) relations = g_ptr_array_new();
  for (guint i = 0; i < members->len; i++) {
    const HaStatement *member = members->pdata[i];
    if (!member->name)
      continue;
    g_hash_table_add(grouper->members, (gpointer)member->name);
    ha_namer_avoid(grouper->namer, member->name);
  }
  for (guint i = 0; i < grouper->document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(grouper->document, i);
    if (statement->scope == grouper->scope && statement->n_bonds)
      split_bonds(grouper, statement, bonds);
    else if (statement->scope == grouper->scope && ha_statement_is_relation(statement) &&
             belongs_inside(grouper, statement))
      g_ptr_array_add(relations, (gpointer)statement);
  }
  for (guint i = 0; i < members->len; i++)
    move_inside(grouper, members->pdata[i]);
  g_ptr_array_extend_and_steal(grouper->body, g_steal_pointer(&bonds));
  for (guint i = 0; i < relations->len; i++)
    move_inside(grouper, relations->pdata[i]);
  g_ptr_array_add(grouper->body, g_strdup("end"));
}

static char *with_brackets(const char *first, const char *second, const GString *list) {
  return g_strconcat(first, " ", second, list->len ? "(" : NULL, list->str, ")", NULL);
}

static HaId replace_members(Grouper *grouper, const GPtrArray *members, const char *type) {
  HaDocument *document = grouper->document;
  g_autofree char *head = with_brackets("component", type, grouper->head);
  g_autofree char *instance = with_brackets(type, grouper->instance, grouper->arguments);
  ha_edit_begin(document, C_("edit", "Group"), 0);
  ha_reword_uses(document, grouper->scope, name_outside, grouper);
  ha_splice_change_bonds(document, grouper->scope, bond_outside, grouper, false);
  HaId id =
      ha_splice_insert_among_like(document, grouper->scope, ha_splice_parse(document, instance));
  HaOffset middle;
  /* So that the bonds to it run much as they did. */
  if (ha_middle_of(grouper->at_ports, &middle) || ha_middle_of(members, &middle))
    ha_edit_move(document, id, middle.x, middle.y);
  ha_passage_remove(document, grouper->moved, false);
  ha_passage_insert_component(document, head, grouper->body);
  ha_edit_end(document);
  return id;
}

static char *free_type(const HaDocument *document) {
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  for (guint number = 1;; number++) {
    g_autofree char *type = g_strdup_printf("Part%u", number);
    if (!ha_library_find(library, type))
      return g_steal_pointer(&type);
  }
}

/* The ports of the scope stay where they are. */
static bool check_members(const HaDocument *document, GPtrArray *members, GError **error) {
  for (guint i = members->len; i--;) {
    const HaStatement *member = members->pdata[i];
    if (!ha_edit_sound_target(document, member->id, error))
      return false;
    if (member->kind == HA_STATEMENT_PORT)
      g_ptr_array_remove_index(members, i);
  }
  return members->len || ha_refuse(error, _("Select the elements to group."));
}

HaId ha_edit_group(HaDocument *document, const HaId *ids, guint count, GError **error) {
  g_autoptr(GPtrArray) members = ha_declarations_among(document, ids, count);
  if (!check_members(document, members, error))
    return HA_NO_ID;
  HaId scope = ((const HaStatement *)members->pdata[0])->scope;
  g_autofree char *type = free_type(document);
  g_autofree char *instance = ha_edit_free_name(document, scope, "part");
  g_autoptr(HaNamer) namer = ha_namer_new(NULL, HA_NO_ID);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) ports = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) n_ports_at = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) at_ports = g_ptr_array_new();
  g_autoptr(GString) head = g_string_new(NULL);
  g_autoptr(GString) arguments = g_string_new(NULL);
  g_autoptr(GPtrArray) body = g_ptr_array_new_with_free_func(g_free);
  Grouper grouper = {document, scope,      instance, namer, names,     moved, parameters,
                     ports,    n_ports_at, at_ports, head,  arguments, body};
  write_body(&grouper, members);
  return replace_members(&grouper, members, type);
}
