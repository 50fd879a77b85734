/* Names: which are free, what a path refers to, and renaming. */
#include "model/edit.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/splice.h"

#include <string.h>

bool ha_is_taken(const HaDocument *document, HaId scope, const char *name) {
  const HaStatement *component = ha_document_get(document, scope);
  return ha_document_find(document, scope, name) ||
         (component && ha_statement_argument(component, name));
}

char *ha_edit_free_name(const HaDocument *document, HaId scope, const char *stem) {
  for (guint number = 1;; number++) {
    char *name = g_strdup_printf("%s%u", stem, number);
    if (!ha_is_taken(document, scope, name) && !ha_document_find_component(document, name))
      return name;
    g_free(name);
  }
}

bool ha_name_is_reserved(const char *name) {
  static const char *const words[] = {"t", "pi", "e", "f", "p", "q", NULL};
  return g_strv_contains(words, name) || ha_token_is_operator_word(name, ha_token_next(name, 0));
}

bool ha_check_new_name(const HaDocument *document, HaId scope, bool for_component, const char *name,
                       GError **error) {
  if (!ha_text_is_name(name))
    g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
                        _("A name is letters, digits and “_”, and starts with a letter."));
  else if (ha_name_is_reserved(name) || (for_component && ha_line_is_keyword(name)))
    g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
                _("“%s” has a meaning of its own. Choose another name."), name);
  else if (for_component ? ha_document_find_component(document, name) != NULL
                         : ha_is_taken(document, scope, name))
    g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
                _("“%s” is taken. Choose another name."), name);
  else
    return true;
  return false;
}

bool ha_is_declared_twice(const HaDocument *document, const HaStatement *statement) {
  bool is_component = statement->kind == HA_STATEMENT_COMPONENT;
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *other = ha_document_statement(document, i);
    if (other->name && other->id != statement->id &&
        (other->kind == HA_STATEMENT_COMPONENT) == is_component &&
        (is_component || other->scope == statement->scope) &&
        g_str_equal(other->name, statement->name))
      return true;
  }
  return false;
}

static HaId component_of(const HaDocument *document, const HaStatement *instance) {
  const HaStatement *component =
      instance && instance->type ? ha_document_find_component(document, instance->type) : NULL;
  return component ? component->id : HA_NO_ID;
}

bool ha_is_instance_of(const HaDocument *document, const HaStatement *statement, HaId component) {
  return component && component_of(document, statement) == component;
}

bool ha_referent_is_in_path(const HaReferent *referent, HaId scope, const char *path,
                            guint *offset) {
  gsize wanted = strlen(referent->name);
  for (const char *word = path;;) {
    gsize length = strcspn(word, ".");
    *offset = word - path;
    if (scope == referent->scope && length == wanted && !strncmp(word, referent->name, length))
      return true;
    if (!word[length] || !referent->scope)
      return false;
    g_autofree char *name = g_strndup(word, length);
    scope = component_of(referent->document, ha_document_find(referent->document, scope, name));
    if (!scope)
      return false;
    word += length + 1;
  }
}

bool ha_referent_is_bond_end(const HaReferent *referent, HaId scope, const HaBondEnd *end,
                             guint *offset) {
  *offset = end->start;
  if (scope == referent->scope && g_str_equal(end->name, referent->name))
    return true;
  *offset += strlen(end->name) + 1;
  return !g_strcmp0(end->port, referent->name) &&
         ha_is_instance_of(referent->document,
                           ha_document_find(referent->document, scope, end->name), referent->scope);
}

static void collect_names(const HaSyntax *syntax, GPtrArray *names) {
  if (syntax->kind == HA_SYNTAX_NAME)
    g_ptr_array_add(names, (gpointer)syntax);
  for (guint i = 0; i < syntax->n_args; i++)
    collect_names(syntax->args[i], names);
}

/* As in domain = thermal: a word of the language, whatever else is called that. */
static bool takes_a_word(const HaStatement *statement, const HaArgument *argument) {
  if (statement->kind == HA_STATEMENT_SIMULATE)
    return !g_strcmp0(argument->key, "method") || !g_strcmp0(argument->key, "controller") ||
           !g_strcmp0(argument->key, "initial") || g_str_equal(argument->text, "auto");
  if (statement->kind == HA_STATEMENT_PLOT)
    return !g_strcmp0(argument->key, "log");
  return statement->kind == HA_STATEMENT_ELEMENT && !g_strcmp0(argument->key, "domain");
}

GPtrArray *ha_names_in_values(const HaStatement *statement) {
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    if (argument->value && !takes_a_word(statement, argument))
      collect_names(argument->value, names);
  }
  return names;
}

bool ha_is_port_variable(const char *name) {
  return *name && strchr("efpq", *name) && name[1] && !name[1 + strspn(name + 1, "0123456789")];
}

/* Inside the brackets of a two-port or a field, e1 is its own, whatever else is called that. */
bool ha_is_own_variable(const HaStatement *statement, const char *name) {
  if (statement->kind != HA_STATEMENT_ELEMENT || !ha_is_port_variable(name))
    return false;
  if (ha_kind_info(statement->element)->ports == HA_PORTS_IN_AND_OUT)
    return strchr("ef", *name) && (g_str_equal(name + 1, "1") || g_str_equal(name + 1, "2"));
  for (guint i = 0; i < statement->n_arguments; i++) {
    const char *key = statement->arguments[i].key;
    if (key && (ha_is_port_variable(key) || g_str_equal(key, "energy")))
      return true;
  }
  return statement->element == HA_KIND_IC;
}

/* The defaults of a component's parameters may use each other. */
HaId ha_scope_of_values(const HaStatement *statement) {
  return statement->kind == HA_STATEMENT_COMPONENT ? statement->id : statement->scope;
}

const char *ha_edit_find_undeclared(const HaDocument *document, const HaStatement *statement,
                                    const HaArgument *argument) {
  g_autoptr(GPtrArray) names = ha_names_in_values(statement);
  for (guint i = 0; i < names->len; i++) {
    const HaSyntax *use = names->pdata[i];
    if ((!argument || (use->start >= argument->start && use->end <= argument->end)) &&
        !ha_is_own_variable(statement, use->text) &&
        ha_check_new_name(document, ha_scope_of_values(statement), false, use->text, NULL))
      return use->text;
  }
  return NULL;
}

typedef struct {
  HaReferent referent;
  const char *name; /* the new one */
  GArray *spans;    /* where the old one stands in the statement at hand */
  bool captured;    /* the new one would mean an element's own variable there */
} Renaming;

static void mark(Renaming *renaming, guint start) {
  HaSpan span = {start, start + strlen(renaming->referent.name)};
  g_array_append_val(renaming->spans, span);
}

static void mark_in_values(Renaming *renaming, const HaStatement *statement) {
  HaId scope = ha_scope_of_values(statement);
  g_autoptr(GPtrArray) names = ha_names_in_values(statement);
  for (guint i = 0, offset = 0; i < names->len; i++) {
    const HaSyntax *use = names->pdata[i];
    if (ha_is_own_variable(statement, use->text) ||
        !ha_referent_is_in_path(&renaming->referent, scope, use->text, &offset))
      continue;
    mark(renaming, use->start + offset);
    renaming->captured |= !strchr(use->text, '.') && ha_is_own_variable(statement, renaming->name);
  }
}

static void mark_in_keys(Renaming *renaming, const HaStatement *statement) {
  const HaReferent *referent = &renaming->referent;
  bool names_parameters = statement->id == referent->scope ||
                          ha_is_instance_of(referent->document, statement, referent->scope);
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    guint offset = 0;
    if (argument->key &&
        (statement->kind == HA_STATEMENT_WHEN
             ? ha_referent_is_in_path(referent, statement->scope, argument->key, &offset)
             : names_parameters && g_str_equal(argument->key, referent->name)))
      mark(renaming, argument->start + offset);
  }
}

static int compare_spans(gconstpointer first, gconstpointer second) {
  guint a = ((const HaSpan *)first)->start, b = ((const HaSpan *)second)->start;
  return (a > b) - (a < b);
}

static void mark_uses(Renaming *renaming, const HaStatement *statement) {
  const HaReferent *referent = &renaming->referent;
  guint offset = 0;
  if (statement->n_bonds &&
      ha_referent_is_bond_end(referent, statement->scope, &statement->bonds[0].from, &offset))
    mark(renaming, offset);
  /* Every other start is the end of a bond before it. */
  for (guint i = 0; i < statement->n_bonds; i++)
    if (ha_referent_is_bond_end(referent, statement->scope, &statement->bonds[i].to, &offset))
      mark(renaming, offset);
  if (statement->n_arguments) {
    mark_in_keys(renaming, statement);
    mark_in_values(renaming, statement);
  }
}

static void mark_instances(Renaming *renaming, const HaStatement *statement) {
  if (!g_strcmp0(statement->type, renaming->referent.name))
    mark(renaming, ha_line_of(statement)->code.start);
}

typedef void (*Marker)(Renaming *renaming, const HaStatement *statement);

static bool rename_all(HaDocument *document, HaReferent referent, HaId declaration, Marker marker,
                       const char *name, GError **error) {
  g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(HaSpan));
  Renaming renaming = {referent, name, spans, false};
  /* Paths are resolved in the document as it was, so nothing changes until all are found. */
  g_autoptr(GPtrArray) pairs = g_ptr_array_new();
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    g_array_set_size(spans, 0);
    if (statement->id == declaration)
      mark(&renaming, statement->name_start);
    if (marker)
      marker(&renaming, statement);
    if (renaming.captured) {
      g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
                  _("In “%s”, “%s” means a variable of its own. Choose another name."),
                  statement->name, name);
      return false;
    }
    if (!spans->len)
      continue;
    g_array_sort(spans, compare_spans);
    g_autofree char *text =
        ha_splice_text(statement->text, (HaSpan *)spans->data, spans->len, name);
    g_ptr_array_add(pairs, (gpointer)statement);
    g_ptr_array_add(pairs, ha_splice_parse(document, text));
  }
  ha_edit_begin(document, C_("edit", "Rename"), 0);
  for (guint i = 0; i < pairs->len; i += 2)
    ha_splice_replace(document, pairs->pdata[i], pairs->pdata[i + 1]);
  ha_edit_end(document);
  return true;
}

bool ha_edit_rename(HaDocument *document, HaId id, const char *name, GError **error) {
  const HaStatement *statement = ha_edit_target(document, id, error);
  if (!statement)
    return false;
  g_return_val_if_fail(statement->name, false);
  if (g_str_equal(name, statement->name))
    return true;
  bool is_component = statement->kind == HA_STATEMENT_COMPONENT;
  Marker marker = is_component ? mark_instances : mark_uses;
  return ha_check_new_name(document, statement->scope, is_component, name, error) &&
         rename_all(document, (HaReferent){document, statement->scope, statement->name}, id,
                    ha_is_declared_twice(document, statement) ? NULL : marker, name, error);
}

bool ha_edit_rename_parameter(HaDocument *document, HaId component, const char *key,
                              const char *name, GError **error) {
  return g_str_equal(key, name) || (ha_edit_target(document, component, error) &&
                                    ha_check_new_name(document, component, false, name, error) &&
                                    rename_all(document, (HaReferent){document, component, key},
                                               HA_NO_ID, mark_uses, name, error));
}
