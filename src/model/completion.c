#include "model/completion.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/builder.h"

#include <string.h>

/* The usual ones; any prefix goes with any SI unit. */
static const struct {
  const char *names, *quantity;
} units[] = {
    {"m mm cm km um in ft", N_("length")},
    {"kg g lb", N_("mass")},
    {"s ms us min h", N_("time")},
    {"N kN mN lbf", N_("force")},
    {"rad deg rev", N_("angle")},
    {"rpm", N_("angular velocity")},
    {"Hz kHz MHz", N_("frequency")},
    {"V mV kV", N_("voltage")},
    {"A mA uA", N_("current")},
    {"Ohm kOhm MOhm mOhm", N_("resistance")},
    {"F mF uF nF pF", N_("capacitance")},
    {"H mH uH", N_("inductance")},
    {"C Ah mAh", N_("charge")},
    {"Wb", N_("magnetic flux")},
    {"Pa kPa MPa GPa bar atm psi mmHg", N_("pressure")},
    {"L mL", N_("volume")},
    {"J kJ Wh kWh", N_("energy")},
    {"W kW mW hp", N_("power")},
    {"K degC degF", N_("temperature")},
    {"mol mmol", N_("amount")},
};

typedef struct {
  const HaCompletionSite *site;
  HaCompletions *found;
  const char *word;
} Search;

static void offer(Search *search, const char *name, const char *suffix, const char *detail) {
  HaCompletions *found = search->found;
  if (!g_str_has_prefix(name, search->word))
    return;
  found->whole |= !*suffix && g_str_equal(name, search->word);
  HaCompletion item = {ha_arena_printf(found->arena, "%s%s", name, suffix),
                       detail ? ha_arena_strdup(found->arena, detail) : NULL};
  g_array_append_val(found->items, item);
}

static void offer_units(Search *search) {
  for (guint i = 0; i < G_N_ELEMENTS(units); i++) {
    g_auto(GStrv) names = g_strsplit(units[i].names, " ", -1);
    for (char **name = names; *name; name++)
      offer(search, *name, "", _(units[i].quantity));
  }
}

static const char *detail_of(const HaStatement *statement) {
  if (statement->description)
    return statement->description;
  if (statement->kind == HA_STATEMENT_ELEMENT)
    return _(ha_kind_info(statement->element)->title);
  if (statement->kind == HA_STATEMENT_INSTANCE)
    return statement->type;
  const HaArgument *value = ha_statement_argument(statement, NULL);
  return value && !strchr(value->text, '\n') ? value->text : NULL;
}

static void offer_declared(Search *search, bool with_variables) {
  const HaDocument *document = search->site->document;
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    bool has_variables = statement->kind == HA_STATEMENT_ELEMENT ||
                         statement->kind == HA_STATEMENT_INSTANCE ||
                         statement->kind == HA_STATEMENT_PORT;
    if (statement->name && statement->scope == search->site->scope &&
        statement->kind != HA_STATEMENT_COMPONENT && has_variables == with_variables)
      offer(search, statement->name, has_variables ? "." : "", detail_of(statement));
  }
}

static void offer_functions(Search *search) {
  for (HaOp op = 0; op < HA_N_OPS; op++) {
    const char *name = op == HA_OP_POWER ? "sqrt" : ha_op_name(op);
    if (name && ha_function_named(name) == op)
      offer(search, name, "(", ha_function_usage(op));
  }
  offer(search, "data", "(", "\"file.csv\", \"column\", x");
}

static void offer_names(Search *search) {
  static const char *const words[] = {"e",    "f",   "p",  "q",   "if", "then",
                                      "else", "and", "or", "not", NULL};
  const HaStatement *component = ha_document_get(search->site->document, search->site->scope);
  for (guint i = 0; component && i < component->n_arguments; i++)
    if (component->arguments[i].key)
      offer(search, component->arguments[i].key, "", component->arguments[i].description);
  offer_declared(search, false);
  offer_declared(search, true);
  offer(search, "t", "", _("time"));
  offer(search, "pi", "", "π");
  offer_functions(search);
  search->found->whole |= g_strv_contains(words, search->word);
}

/* `owner` ends with its dot. */
static void offer_variables(Search *search, const char *owner) {
  const HaCompletionSite *site = search->site;
  if (!site->graph || (site->scope && !site->path))
    return;
  g_autofree char *prefix =
      g_strconcat(site->scope ? site->path : "", site->scope ? "." : "", owner, NULL);
  g_auto(GStrv) names = ha_graph_list_variables(site->graph);
  g_autoptr(GHashTable) parts = g_hash_table_new(g_str_hash, g_str_equal);
  for (char **name = names; *name; name++) {
    if (!g_str_has_prefix(*name, prefix))
      continue;
    char *rest = *name + strlen(prefix), *dot = strchr(rest, '.');
    HaVariable variable;
    if (dot)
      *dot = '\0';
    if (dot && g_hash_table_add(parts, rest))
      offer(search, rest, ".", NULL);
    else if (!dot && ha_graph_find_variable(site->graph, *name, &variable))
      offer(search, rest, "", variable.quantity);
  }
}

static const char *start_of_run(const char *text, const char *end, bool with_dots) {
  while (end > text) {
    const char *before = g_utf8_prev_char(end);
    if (!ha_char_continues_name(g_utf8_get_char(before)) && !(with_dots && *before == '.'))
      break;
    end = before;
  }
  return end;
}

static bool ends_in_string(const char *text) {
  HaToken token = ha_token_next(text, 0);
  while (text[token.end])
    token = ha_token_next(text, token.end);
  return token.kind == HA_TOKEN_UNCLOSED_STRING;
}

HaCompletions *ha_complete(const HaCompletionSite *site, const char *text) {
  const char *word = start_of_run(text, text + strlen(text), false);
  const char *path = start_of_run(text, word, true), *bracket = strrchr(text, '[');
  HaCompletions *found = g_new(HaCompletions, 1);
  *found = (HaCompletions){word - text, false, g_array_new(FALSE, FALSE, sizeof(HaCompletion)),
                           ha_arena_new()};
  Search search = {site, found, word};
  g_autofree char *owner = g_strndup(path, word - path);
  if (ends_in_string(text))
    return found;
  if (bracket && !strchr(bracket, ']'))
    offer_units(&search);
  else if (*owner)
    offer_variables(&search, owner);
  else
    offer_names(&search);
  return found;
}

void ha_completions_free(HaCompletions *completions) {
  g_array_unref(completions->items);
  ha_arena_free(completions->arena);
  g_free(completions);
}
