/* Putting the inside of a component in the place of an instance. */
#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/fmu-block.h"
#include "model/importer.h"
#include "model/passage.h"
#include "model/rework.h"

#include <string.h>

/* The two bonds of one of the instance's ports. */
typedef struct {
  const HaBondLine *inner, *outer;
  bool inward;
  bool is_wire; /* it leads straight to another port */
  char needed;  /* e or f, if that is in use and has no other name */
} Seam;

/* As a junction. */
static bool stays(const Seam *seam) {
  return seam->is_wire || seam->needed;
}

typedef struct {
  HaDocument *document;
  const HaStatement *instance;
  const HaLibrary *library;
  const HaComponent *component;
  HaImporter *importer;
  GHashTable *seams;     /* by the port's name */
  GHashTable *names;     /* from a name inside to the path that it becomes */
  GHashTable *changing;  /* the parameters inside that follow a signal */
  GPtrArray *parameters; /* statements for those in the head, */
  GHashTable *given;     /* and the set of the ones whose value is written outside */
  char *unreachable;     /* a port's variable that would have no name */
} Opener;

static const HaStatement *find_inside(const HaComponent *component, const char *name) {
  return ha_document_find(component->document, component->statement->id, name);
}

static const char *new_name(const Opener *opener, const char *name) {
  const char *found = g_hash_table_lookup(opener->names, name);
  return found ? found : name;
}

/* NULL unless that end is on the instance, and on a port that it has. */
static Seam *seam_at(const Opener *opener, const HaBondEnd *end, bool inward, const char **port) {
  if (!g_str_equal(end->name, opener->instance->name))
    return NULL;
  const HaComponentPort *usual = ha_component_default_port(opener->component, inward);
  *port = end->port ? end->port : usual ? usual->name : "";
  return g_hash_table_lookup(opener->seams, *port);
}

static bool note_outer_end(Opener *opener, const HaBondLine *bond, bool inward) {
  const HaBondEnd *end = inward ? &bond->to : &bond->from;
  const char *port = NULL;
  Seam *seam = seam_at(opener, end, inward, &port);
  if (!seam)
    return !port;
  bool sound = !seam->outer && (!seam->inner || seam->inward == inward);
  seam->outer = bond;
  return sound;
}

static bool note_inner_bond(Opener *opener, const HaBondLine *bond) {
  Seam *tail = g_hash_table_lookup(opener->seams, bond->from.name);
  Seam *head = g_hash_table_lookup(opener->seams, bond->to.name);
  bool sound = !(tail && tail->inner) && !(head && head->inner);
  if (tail)
    *tail = (Seam){.inner = bond, .inward = true, .is_wire = head != NULL};
  if (head)
    *head = (Seam){.inner = bond, .inward = false, .is_wire = tail != NULL};
  return sound;
}

/* False if anything is amiss, inside or at the ports. */
static bool find_seams(Opener *opener) {
  const HaComponent *component = opener->component;
  bool sound = !component->statement->faulty;
  for (guint i = 0; i < component->n_ports; i++)
    g_hash_table_insert(opener->seams, (gpointer)component->ports[i].name, g_new0(Seam, 1));
  for (guint i = 0; i < component->n_body; i++) {
    sound &= !ha_line_of(component->body[i])->faults;
    for (guint k = 0; k < component->body[i]->n_bonds; k++)
      sound &= note_inner_bond(opener, &component->body[i]->bonds[k]);
  }
  for (guint i = 0; i < opener->document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(opener->document, i);
    for (guint k = 0; k < statement->n_bonds && statement->scope == opener->instance->scope; k++)
      sound &= note_outer_end(opener, &statement->bonds[k], false) &&
               note_outer_end(opener, &statement->bonds[k], true);
  }
  return sound;
}

/* False unless each parameter has a value, and each argument a parameter. */
static bool read_parameters(Opener *opener) {
  const HaStatement *instance = opener->instance;
  guint n_used = 0;
  for (guint i = 0; i < opener->component->n_parameters; i++) {
    HaArgument parameter = *opener->component->parameters[i].argument;
    const HaArgument *argument = ha_argument_for(instance, parameter.key, i);
    parameter.text = argument ? argument->text : parameter.text;
    if (!parameter.text)
      return false;
    g_autofree char *text = ha_parameter_as_statement(&parameter);
    const HaStatement *statement = &ha_splice_parse(opener->document, text)->statement;
    if (statement->faulty || !statement->name)
      return false;
    g_ptr_array_add(opener->parameters, (gpointer)statement);
    if (argument)
      g_hash_table_add(opener->given, (gpointer)statement);
    n_used += argument != NULL;
  }
  return n_used == instance->n_arguments;
}

/* The name that is all of a given value, which can simply take the parameter's place; or NULL. */
static const char *alias_of(const Opener *opener, const HaStatement *parameter) {
  if (!g_hash_table_contains(opener->given, parameter))
    return NULL;
  const HaSyntax *value = parameter->arguments[0].value;
  if (value->kind != HA_SYNTAX_NAME || ha_is_port_variable(value->text))
    return NULL;
  g_autofree char *head = g_strndup(value->text, strcspn(value->text, "."));
  return g_str_equal(head, opener->instance->name) ? NULL : value->text;
}

static bool path_changes(const Opener *opener, const char *path) {
  g_auto(GStrv) words = g_strsplit(path, ".", -1);
  const HaStatement *found = ha_document_find(opener->document, opener->instance->scope, words[0]);
  const HaComponent *component = NULL;
  for (guint i = 1; words[i] && found && found->type; i++) {
    component = ha_library_find_from(opener->library, component, found->type);
    found = component ? find_inside(component, words[i]) : NULL;
  }
  return found ? found->kind != HA_STATEMENT_PARAM : g_str_equal(path, "t");
}

static bool follows_a_signal(const Opener *opener, const HaStatement *parameter) {
  bool given = g_hash_table_contains(opener->given, parameter);
  g_autoptr(GPtrArray) names = ha_names_in_values(parameter);
  for (guint i = 0; i < names->len; i++) {
    const char *path = ((const HaSyntax *)names->pdata[i])->text;
    g_autofree char *head = g_strndup(path, strcspn(path, "."));
    const HaStatement *inner = find_inside(opener->component, head);
    if (given ? path_changes(opener, path)
              : g_hash_table_contains(opener->changing, path) || g_str_equal(path, "t") ||
                    (inner && inner->kind != HA_STATEMENT_PARAM && !inner->type))
      return true;
  }
  return false;
}

static void find_changing(Opener *opener, const GPtrArray *statements) {
  for (bool found = true; found;) {
    found = false;
    for (guint i = 0; i < statements->len; i++) {
      const HaStatement *statement = statements->pdata[i];
      if (statement->kind == HA_STATEMENT_PARAM && follows_a_signal(opener, statement))
        found |= g_hash_table_add(opener->changing, (gpointer)statement->name);
    }
  }
}

static void choose_names(Opener *opener, const GPtrArray *statements, HaNamer *namer) {
  for (guint i = 0; i < statements->len; i++)
    if (((const HaStatement *)statements->pdata[i])->name)
      ha_namer_avoid(namer, ((const HaStatement *)statements->pdata[i])->name);
  for (guint i = 0; i < statements->len; i++) {
    const HaStatement *statement = statements->pdata[i];
    const char *name = statement->name, *alias = alias_of(opener, statement);
    bool is_value = statement->kind == HA_STATEMENT_PARAM || ha_statement_is_signal(statement);
    if (alias)
      g_hash_table_insert(opener->names, (gpointer)name, (gpointer)alias);
    else if (name && (ha_is_taken(opener->document, opener->instance->scope, name) ||
                      (is_value && ha_is_port_variable(name))))
      g_hash_table_insert(opener->names, (gpointer)name, (gpointer)ha_namer_vary(namer, name));
  }
}

static char *variable_of_seam(const Opener *opener, const Seam *seam, const char *variable) {
  if (!seam->inner || !seam->outer || seam->is_wire)
    return NULL;
  const HaBondEnd *in = seam->inward ? &seam->inner->to : &seam->inner->from;
  const HaBondEnd *out = seam->inward ? &seam->outer->from : &seam->outer->to;
  char *path = ha_variable_at_end(find_inside(opener->component, in->name),
                                  new_name(opener, in->name), in->port, seam->inward, variable);
  if (path || g_str_equal(out->name, opener->instance->name))
    return path;
  return ha_variable_at_end(ha_document_find(opener->document, opener->instance->scope, out->name),
                            out->name, out->port, !seam->inward, variable);
}

static char *path_from_inside(Opener *opener, const char *path) {
  gsize length = strcspn(path, ".");
  g_autofree char *head = g_strndup(path, length);
  Seam *seam = path[length] ? g_hash_table_lookup(opener->seams, head) : NULL;
  const char *variable = path + length + 1;
  char *moved = seam ? variable_of_seam(opener, seam, variable) : NULL;
  if (moved)
    return moved;
  if (seam && (g_str_equal(variable, "e") || g_str_equal(variable, "f")) &&
      (!seam->needed || seam->needed == *variable))
    seam->needed = *variable;
  else if (seam && !opener->unreachable)
    opener->unreachable = g_strdup(path);
  return g_strconcat(new_name(opener, head), path + length, NULL);
}

static char *follow_outside(const HaMention *mention, gpointer data) {
  Opener *opener = data;
  return *mention->rest && g_str_equal(mention->head, opener->instance->name)
             ? path_from_inside(opener, mention->rest + 1)
             : NULL;
}

static char *follow_inside(const HaMention *mention, gpointer data) {
  Opener *opener = data;
  if (mention->role == HA_MENTION_TYPE) {
    const HaComponent *type =
        ha_library_find_from(opener->library, opener->component, mention->path);
    return opener->importer ? g_strdup(ha_importer_bring(opener->importer, type)) : NULL;
  }
  return ha_mention_is_use(mention) && g_hash_table_contains(opener->given, mention->statement)
             ? follow_outside(mention, opener)
             : path_from_inside(opener, mention->path);
}

static char *only_try_outside(const HaMention *mention, gpointer data) {
  g_free(follow_outside(mention, data));
  return NULL;
}

static bool check_uses(Opener *opener, const GPtrArray *statements, GError **error) {
  ha_reword_uses(opener->document, opener->instance->scope, only_try_outside, opener);
  for (guint i = 0; i < statements->len; i++)
    g_free(ha_reword(statements->pdata[i], follow_inside, opener, (HaOffset){0, 0}));
  return !opener->unreachable ||
         ha_refuse(error, _("“%s.%s” is in use, and without the port it would have no name."),
                   opener->instance->name, opener->unreachable);
}

static bool is_dissolved(const Opener *opener, const char *name) {
  const Seam *seam = g_hash_table_lookup(opener->seams, name);
  return seam && !stays(seam);
}

static void write_bonds(const Opener *opener, const HaStatement *statement, const char *reworded,
                        GPtrArray *texts) {
  const HaLine *line = ha_splice_parse(opener->document, reworded);
  g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(HaBondLine));
  for (guint i = 0; i < statement->n_bonds; i++)
    if (!is_dissolved(opener, statement->bonds[i].from.name) &&
        !is_dissolved(opener, statement->bonds[i].to.name))
      g_array_append_val(kept, line->statement.bonds[i]);
  if (kept->len == statement->n_bonds) {
    g_ptr_array_add(texts, g_strdup(reworded));
  } else {
    g_ptr_array_add(texts, g_strdup(reworded + line->code.end)); /* its comment */
    ha_write_bonds(texts, line, kept);
  }
}

static char *with_keyword(const char *text, const char *keyword) {
  return g_strconcat(keyword, text + ha_token_next(text, 0).end, NULL);
}

static void write_statement(Opener *opener, const HaStatement *statement, HaOffset shift,
                            GPtrArray *texts) {
  if (alias_of(opener, statement) || (statement->name && is_dissolved(opener, statement->name)))
    return;
  g_autofree char *text = ha_reword(statement, follow_inside, opener, shift);
  const Seam *seam = statement->name ? g_hash_table_lookup(opener->seams, statement->name) : NULL;
  if (statement->n_bonds)
    write_bonds(opener, statement, text, texts);
  else if (seam)
    g_ptr_array_add(texts, with_keyword(text, seam->needed == 'e' ? "0" : "1"));
  else if (statement->name && g_hash_table_contains(opener->changing, statement->name))
    g_ptr_array_add(texts, with_keyword(text, "signal"));
  else
    g_ptr_array_add(texts, g_steal_pointer(&text));
}

/* False if the end leads nowhere. */
static bool lead_inside(const Opener *opener, HaBondLine *bond, bool inward) {
  HaBondEnd *end = inward ? &bond->to : &bond->from;
  const char *port = NULL;
  const Seam *seam = seam_at(opener, end, inward, &port);
  if (!seam || !seam->inner)
    return !seam;
  *end = stays(seam) ? (HaBondEnd){.name = port} : inward ? seam->inner->to : seam->inner->from;
  end->name = new_name(opener, end->name);
  if (!bond->pin && !stays(seam))
    bond->pin = seam->inner->pin;
  return true;
}

static bool join_bond(HaBondLine *bond, gpointer data) {
  return lead_inside(data, bond, false) && lead_inside(data, bond, true);
}

static void remove_definition_if_unused(HaDocument *document, const HaComponent *component) {
  if (component->source != HA_COMPONENT_OWN)
    return;
  for (guint i = 0; i < document->lines->len; i++)
    if (!g_strcmp0(ha_document_statement(document, i)->type, component->name))
      return;
  guint index = ha_document_index(document, component->statement->id);
  ha_edit_delete(document, component->statement->id);
  /* The empty line that set it apart. */
  if (index < document->lines->len && !*ha_document_statement(document, index)->text &&
      (index == 0 || !*ha_document_statement(document, index - 1)->text))
    ha_splice_remove(document, ha_document_line(document, index));
}

/* What is bonded to the ports comes where the instance was, so that grouping is undone exactly. */
static HaOffset shift_to_instance(const Opener *opener, const GPtrArray *statements) {
  const HaComponent *component = opener->component;
  g_autoptr(GPtrArray) at_ports = g_ptr_array_new();
  for (guint i = 0; i < component->n_ports; i++) {
    const Seam *seam = g_hash_table_lookup(opener->seams, component->ports[i].name);
    const HaStatement *end =
        seam->inner
            ? find_inside(component, seam->inward ? seam->inner->to.name : seam->inner->from.name)
            : NULL;
    if (end && end->placed && !seam->is_wire)
      g_ptr_array_add(at_ports, (gpointer)end);
  }
  return ha_shift_to(at_ports->len ? at_ports : statements, opener->instance->x,
                     opener->instance->y);
}

static GArray *replace_instance(Opener *opener, const GPtrArray *statements) {
  HaDocument *document = opener->document;
  const HaStatement *instance = opener->instance;
  g_autoptr(HaImporter) importer = ha_importer_new(document, opener->library);
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
  g_hash_table_add(gone, GUINT_TO_POINTER(instance->id));
  HaOffset shift = shift_to_instance(opener, statements);
  opener->importer = importer;
  ha_edit_begin(document, C_("edit", "Ungroup"), 0);
  for (guint i = 0; i < statements->len; i++)
    write_statement(opener, statements->pdata[i], shift, texts);
  ha_reword_uses(document, instance->scope, follow_outside, opener);
  ha_splice_change_bonds(document, instance->scope, join_bond, opener, true);
  GArray *ids = ha_passage_insert(document, instance->scope, texts);
  ha_passage_remove(document, gone, true);
  remove_definition_if_unused(document, opener->component);
  ha_edit_end(document);
  opener->importer = NULL;
  return ids;
}

static GArray *open_up(Opener *opener, GError **error) {
  const HaComponent *component = opener->component;
  if (!component ||
      component->statement == ha_document_get(opener->document, opener->instance->scope) ||
      !find_seams(opener) || !read_parameters(opener)) {
    ha_refuse(error, _("Mend the problems in and round “%s” first."), opener->instance->name);
    return NULL;
  }
  g_autoptr(GPtrArray) statements = g_ptr_array_copy(opener->parameters, NULL, NULL);
  for (guint i = 0; i < component->n_body; i++)
    if (component->body[i]->kind != HA_STATEMENT_END &&
        component->body[i]->kind != HA_STATEMENT_COMPONENT)
      g_ptr_array_add(statements, (gpointer)component->body[i]);
  g_autoptr(HaNamer) namer = ha_namer_new(opener->document, opener->instance->scope);
  choose_names(opener, statements, namer);
  find_changing(opener, statements);
  return check_uses(opener, statements, error) ? replace_instance(opener, statements) : NULL;
}

GArray *ha_edit_ungroup(HaDocument *document, HaId instance, GError **error) {
  const HaStatement *statement = ha_edit_sound_target(document, instance, error);
  if (!statement)
    return NULL;
  if (statement->kind != HA_STATEMENT_INSTANCE || ha_statement_fmu(statement)) {
    ha_refuse(error, _("Only a component can be ungrouped."));
    return NULL;
  }
  /* The library is of a copy, since it must last through the edits. */
  g_autoptr(HaDocument) before = ha_document_snapshot(document);
  g_autoptr(HaLibrary) library = ha_library_new(before, NULL);
  g_autoptr(GHashTable) seams = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) changing = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) parameters = g_ptr_array_new();
  g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
  Opener opener = {document,   statement, library, ha_library_find(library, statement->type),
                   NULL,       seams,     names,   changing,
                   parameters, given,     NULL};
  GArray *ids = open_up(&opener, error);
  g_free(opener.unreachable);
  return ids;
}
