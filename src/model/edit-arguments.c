/* Edits within a statement: values, laws, start values, settings, a component's parameters. */
#include "model/edit.h"
#include "model/fmu-block.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/edit-value.h"
#include "model/splice.h"

#include <string.h>

#define CHANGE_VALUE C_("edit", "Change Value")

/* One whole expression, so that it cannot reach beyond its place in the line. */
static char *clean_value(const char *text, GError **error) {
  g_autoptr(HaArena) arena = ha_arena_new();
  HaSyntaxError fault;
  if (ha_syntax_parse(arena, text, &fault))
    return ha_text_on_one_line(text);
  g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_SYNTAX, fault.message);
  return NULL;
}

const HaStatement *ha_edit_sound_target(const HaDocument *document, HaId id, GError **error) {
  const HaStatement *statement = ha_edit_target(document, id, error);
  if (!statement || !ha_line_of(statement)->faults)
    return statement;
  g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_SYNTAX, _("Mend line %d first. %s"),
              ha_document_position(document, statement, 0).line,
              ha_line_of(statement)->faults->error.message);
  return NULL;
}

static HaSpan span_to_remove(const HaLine *line, guint index) {
  const HaStatement *statement = &line->statement;
  const HaArgument *argument = &statement->arguments[index];
  if (index + 1 < statement->n_arguments)
    return (HaSpan){argument->start, argument[1].start};
  if (!index && !ha_span_is_empty(line->brackets))
    return line->brackets;
  /* The comment on the argument before stays, and its comma with it. */
  guint previous_end = index ? argument[-1].end : argument->start;
  bool commented = memchr(statement->text + previous_end, '#', argument->start - previous_end);
  HaToken comma = ha_token_next(statement->text, argument->end);
  return (HaSpan){commented ? argument->start : previous_end,
                  comma.kind == HA_TOKEN_COMMA ? comma.end : argument->end};
}

void ha_splice_remove_argument(HaDocument *document, const HaLine *line, guint index) {
  ha_splice_span(document, line, span_to_remove(line, index), "", CHANGE_VALUE, NULL);
}

bool ha_splice_unplot(HaDocument *document, const HaLine *line, guint index) {
  const HaStatement *plot = &line->statement;
  const char *key = plot->arguments[index].key;
  bool is_last = index == 0 && (plot->n_arguments == 1 || plot->arguments[1].key);
  if (is_last || !g_strcmp0(key, "against")) {
    ha_splice_remove(document, line);
    return true;
  }
  if (!key)
    ha_splice_remove_argument(document, line, index);
  return false;
}

/* Unnamed arguments go to the parameters in order. */
const HaArgument *ha_argument_for(const HaStatement *instance, const char *key, guint place) {
  for (guint i = 0; i < instance->n_arguments; i++)
    if (!instance->arguments[i].key && place-- == 0)
      return &instance->arguments[i];
  return ha_statement_argument(instance, key);
}

static void remove_from_instances(HaDocument *document, const HaStatement *component, guint place) {
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (statement->faulty || !ha_is_instance_of(document, statement, component->id))
      continue;
    const HaArgument *argument = ha_argument_for(statement, component->arguments[place].key, place);
    if (argument)
      ha_splice_remove_argument(document, ha_line_of(statement), argument - statement->arguments);
  }
}

static bool remove_argument(HaDocument *document, const HaLine *line, const HaArgument *argument,
                            GError **error) {
  const HaStatement *statement = &line->statement;
  ha_edit_begin(document, CHANGE_VALUE, 0);
  bool done = ha_splice_span(document, line, span_to_remove(line, argument - statement->arguments),
                             "", CHANGE_VALUE, error);
  if (done && statement->kind == HA_STATEMENT_COMPONENT)
    remove_from_instances(document, statement, argument - statement->arguments);
  ha_edit_end(document);
  return done;
}

/* As in q0 or f2_0. */
static bool is_start_key(const char *key) {
  if (!*key || !strchr("efpq", *key))
    return false;
  gsize digits = strspn(key + 1, "0123456789");
  return g_str_equal(key + 1, "0") || (digits && g_str_equal(key + 1 + digits, "_0"));
}

/* An element's arguments read best as: value, laws, start values, domain. */
static int rank_of(const HaStatement *statement, const char *key) {
  enum { VALUE, LAW, START, DOMAIN, PORTS = 1000 };
  if (!key || statement->kind != HA_STATEMENT_ELEMENT)
    return key ? LAW : VALUE;
  int group = g_str_equal(key, "domain") ? DOMAIN : is_start_key(key) ? START : LAW;
  return group * PORTS + (int)MIN(g_ascii_strtoull(key + 1, NULL, 10), PORTS - 1);
}

static bool add_argument(HaDocument *document, const HaLine *line, const char *key,
                         const char *value, GError **error) {
  const HaStatement *statement = &line->statement;
  g_autofree char *argument = g_strconcat(key ? key : "", key && *value ? " = " : "", value, NULL);
  g_autofree char *text = NULL;
  guint place = 0, next = statement->n_arguments;
  while (next && rank_of(statement, statement->arguments[next - 1].key) > rank_of(statement, key))
    next--;
  if (next < statement->n_arguments) {
    place = statement->arguments[next].start;
    text = g_strconcat(argument, ", ", NULL);
  } else if (statement->n_arguments) {
    place = statement->arguments[statement->n_arguments - 1].end;
    text = g_strconcat(", ", argument, NULL);
  } else if (!ha_span_is_empty(line->brackets)) {
    place = line->brackets.start + 1;
    text = g_strdup(argument);
  } else {
    place = statement->name ? line->body.end : line->code.end;
    text = g_strconcat("(", argument, ")", NULL);
  }
  return ha_splice_span(document, line, (HaSpan){place, place}, text, CHANGE_VALUE, error);
}

static guint value_end(const HaArgument *argument) {
  return argument->text ? argument->text_start + strlen(argument->text)
                        : argument->start + strlen(argument->key);
}

static bool change_argument(HaDocument *document, const HaLine *line, const HaArgument *argument,
                            const char *value, GError **error) {
  if (argument->text && *value)
    return ha_splice_value(document, line, (HaSpan){argument->text_start, value_end(argument)},
                           value, CHANGE_VALUE, error);
  /* A component's parameter gains or loses its default. */
  g_autofree char *text = g_strconcat(argument->key, *value ? " = " : "", value, NULL);
  return ha_splice_span(document, line, (HaSpan){argument->start, value_end(argument)}, text,
                        CHANGE_VALUE, error);
}

/* The variables of an FMU may have dots in their names. */
static bool is_key_for(const HaStatement *statement, const char *key) {
  g_autofree char *word = g_strdup(key);
  return *key != '.' && !g_str_has_suffix(key, ".") &&
         ha_text_is_name(ha_statement_fmu(statement) ? g_strdelimit(word, ".", '_') : word);
}

static bool check_new_key(const HaDocument *document, const HaStatement *statement, const char *key,
                          GError **error) {
  if (statement->kind == HA_STATEMENT_COMPONENT)
    return ha_check_new_name(document, statement->id, false, key ? key : "", error);
  if (!key || is_key_for(statement, key))
    return true;
  g_autofree char *shown = g_utf8_make_valid(key, -1);
  g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
              _("“%s” cannot be the name of an argument."), shown);
  return false;
}

bool ha_edit_set_argument(HaDocument *document, HaId id, const char *key, const char *text,
                          GError **error) {
  const HaStatement *statement = ha_edit_sound_target(document, id, error);
  if (!statement)
    return false;
  const HaLine *line = ha_line_of(statement);
  const HaArgument *argument = ha_statement_argument(statement, key);
  if (!text)
    return !argument || remove_argument(document, line, argument, error);
  bool no_default = statement->kind == HA_STATEMENT_COMPONENT && !*text;
  g_autofree char *value = no_default ? g_strdup("") : clean_value(text, error);
  if (!value)
    return false;
  if (argument)
    return change_argument(document, line, argument, value, error);
  return check_new_key(document, statement, key, error) &&
         add_argument(document, line, key, value, error);
}

bool ha_edit_set_start(HaDocument *document, HaId id, const char *key, const char *text,
                       GError **error) {
  g_return_val_if_fail(is_start_key(key), false);
  static const char pairs[] = "qepf";
  g_autofree char *rival = g_strdup(key);
  *rival = pairs[(strchr(pairs, *key) - pairs) ^ 1];
  ha_edit_begin(document, CHANGE_VALUE, 0);
  bool done = ha_edit_set_argument(document, id, key, text, error);
  if (done && text)
    ha_edit_set_argument(document, id, rival, NULL, NULL);
  ha_edit_end(document);
  return done;
}

void ha_edit_describe_parameter(HaDocument *document, HaId component, const char *key,
                                const char *description) {
  const HaStatement *statement = ha_edit_sound_target(document, component, NULL);
  const HaArgument *argument = statement ? ha_statement_argument(statement, key) : NULL;
  if (!argument)
    return;
  g_autofree char *quoted = ha_text_quote(description);
  g_autofree char *text = g_strconcat(" ", quoted, NULL);
  ha_splice_span(document, ha_line_of(statement), (HaSpan){value_end(argument), argument->end},
                 *description ? text : "", C_("edit", "Describe"), NULL);
}

bool ha_edit_set_setting(HaDocument *document, const char *key, const char *text, GError **error) {
  const HaStatement *settings = ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_SIMULATE);
  if (!settings && !text)
    return true;
  g_autofree char *value = text ? clean_value(text, error) : NULL;
  if (text && !value)
    return false;
  ha_edit_begin(document, C_("edit", "Change Settings"), 0);
  bool done = false;
  if (settings) {
    done = ha_edit_set_argument(document, settings->id, key, value, error);
  } else {
    g_autofree char *statement = g_strdup_printf("simulate(%s = %s)", key, value);
    done = ha_edit_add_statement(document, HA_NO_ID, statement, error);
  }
  ha_edit_end(document);
  return done;
}

static const char *unit_of(const HaArgument *argument) {
  const HaSyntax *value = argument ? ha_syntax_without_minus(argument->value) : NULL;
  return value && value->kind == HA_SYNTAX_NUMBER ? value->text : NULL;
}

static bool has_own_value(const HaStatement *statement) {
  return statement->kind == HA_STATEMENT_PARAM || statement->kind == HA_STATEMENT_INPUT ||
         (statement->kind == HA_STATEMENT_ELEMENT && ha_statement_argument(statement, NULL));
}

bool ha_can_set(const HaStatement *statement, const char *key) {
  if (!key)
    return has_own_value(statement);
  if (statement->kind == HA_STATEMENT_STATE || statement->kind == HA_STATEMENT_VAR)
    return g_str_equal(key, "x0") || g_str_equal(key, "guess");
  return statement->kind == HA_STATEMENT_ELEMENT && is_start_key(key) &&
         ha_kind_is_store(statement->element);
}

bool ha_splice_set_value(HaDocument *document, const HaStatement *statement, const char *key,
                         const HaArgument *present, const char *text, GError **error) {
  const HaStatement *component =
      statement->type ? ha_document_find_component(document, statement->type) : NULL;
  const char *unit =
      unit_of(!present && component ? ha_statement_argument(component, key) : present);
  g_autofree char *value = clean_value(text, error);
  if (!value)
    return false;
  g_autoptr(HaArena) arena = ha_arena_new();
  const HaSyntax *given = ha_syntax_without_minus(ha_syntax_parse(arena, value, NULL));
  bool is_bare = given->kind == HA_SYNTAX_NUMBER && !given->text && !value[given->end];
  const char *whole = unit && is_bare ? ha_arena_printf(arena, "%s [%s]", value, unit) : value;
  if (key && statement->kind == HA_STATEMENT_ELEMENT)
    return ha_edit_set_start(document, statement->id, key, whole, error);
  return present ? change_argument(document, ha_line_of(statement), present, whole, error)
                 : ha_edit_set_argument(document, statement->id, key, whole, error);
}
