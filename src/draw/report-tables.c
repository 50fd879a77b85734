#include "draw/report-tables.h"

#include "base/i18n.h"
#include "base/number.h"
#include "draw/quantities.h"
#include "expr/notation.h"
#include "expr/unit.h"
#include "model/domain.h"
#include "model/probe.h"
#include "model/spelling.h"

#include <string.h>

enum { MOST_ROWS = 400, DIGITS = 6 };

typedef struct {
  HaPaperTable table;
  guint n_left_out;
} Table;

/* A cell that is NULL stays empty. */
static void add_cells(Table *it, const char *const *cells, guint count) {
  if (!it->table.cells)
    it->table = (HaPaperTable){count, it->table.numbers, g_ptr_array_new_with_free_func(g_free)};
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(it->table.cells, g_strdup(cells[i] ? cells[i] : ""));
}

#define ADD_ROW(table, ...)                                                                        \
  add_cells(table, (const char *[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))

/* If not, one more row counts as left out. */
static bool has_room(Table *it) {
  it->n_left_out += it->table.cells->len / it->table.n_columns > MOST_ROWS;
  return it->n_left_out == 0;
}

static void finish(Table *it, HaPaper *paper, const char *heading) {
  g_autoptr(GPtrArray) cells = it->table.cells;
  if (cells->len == it->table.n_columns)
    return;
  if (heading)
    ha_paper_subsection(paper, heading);
  ha_paper_table(paper, &it->table);
  g_autofree char *rest = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more row is left out.",
                                                      "%u more rows are left out.", it->n_left_out),
                                          it->n_left_out);
  if (it->n_left_out)
    ha_paper_paragraph(paper, rest);
}

/* As in −4.7 × 10⁻⁶, followed by the unit if there is one. */
static char *write_quantity(double value, const char *unit) {
  static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  char digits[HA_NUMBER_SIZE];
  ha_number_round(digits, ABS(value), DIGITS);
  char *exponent = strchr(digits, 'e');
  GString *text = g_string_new(value < 0 ? "−" : "");
  g_string_append_len(text, digits, exponent ? exponent - digits : -1);
  g_string_replace(text, "inf", "∞", 1);
  g_string_append(text, exponent ? "\u00a0×\u00a010" : "");
  for (; exponent && *++exponent;)
    g_string_append(text, *exponent == '-' ? "⁻" : raised[*exponent - '0']);
  if (unit)
    g_string_append_printf(text, "\u00a0%s", unit);
  return g_string_free(text, FALSE);
}

/* Parameters */

/* The top level's own in the file's order, then those of components by their paths. */
static int compare_parameters(gconstpointer first, gconstpointer second) {
  const HaOrigin *a = &(*(const HaParameter *const *)first)->origin;
  const HaOrigin *b = &(*(const HaParameter *const *)second)->origin;
  bool a_inner = strchr(a->path, '.');
  bool b_inner = strchr(b->path, '.');
  if (a_inner != b_inner)
    return a_inner - b_inner;
  return a_inner ? ha_natural_compare(a->path, b->path) : a->position.line - b->position.line;
}

/* What the plain value of an element is called and measured in, or NULL. */
static const HaQuantity *quantity_of_value(const HaGraph *graph, const HaElement *element) {
  const HaDomainInfo *domain = ha_domain_of_bond(graph, element->ports[0].bond);
  if (element->kind == HA_KIND_SE || element->kind == HA_KIND_SF)
    return element->kind == HA_KIND_SE ? &domain->effort : &domain->flow;
  return ha_domain_value(domain, element->kind);
}

/* Whether it is the value itself, perhaps with a unit that converts nothing. */
static bool is_typed_in_si(const char *text, double value) {
  gsize length = strcspn(text, "[");
  g_autofree char *number = g_strndup(text, length);
  double typed = 0;
  return ha_number_parse(g_strstrip(number), &typed) && typed == value &&
         (!text[length] || strchr(text, ']') == text + strlen(text) - 1);
}

/* The author's V.s/rad says more than the Wb that it comes to. NULL if there is no such unit. */
static char *read_si_unit(const char *text) {
  const char *opening = strchr(text, '[');
  g_autofree char *written = opening ? g_strndup(opening + 1, strcspn(opening + 1, "]")) : NULL;
  HaUnit unit;
  if (!written || !ha_unit_parse(written, &unit, NULL) || !ha_unit_is_si(&unit))
    return NULL;
  GString *neat = g_string_new(written);
  g_string_replace(neat, "^2", "²", 0);
  g_string_replace(neat, "^3", "³", 0);
  g_string_replace(neat, ".", "·", 0);
  g_string_replace(neat, "*", "·", 0);
  /* An exponent with a fraction is best left as the dimensions have it. */
  return g_string_free(neat, strpbrk(neat->str, "0123456789") != NULL);
}

static void add_parameter(Table *table, const HaDocument *document, const HaGraph *graph,
                          const HaParameter *parameter) {
  const char *path = parameter->origin.path;
  const HaStatement *statement = ha_document_get(document, parameter->origin.id);
  if (statement && statement->kind != HA_STATEMENT_PARAM && statement->kind != HA_STATEMENT_ELEMENT)
    statement = NULL;
  const HaArgument *argument = statement ? ha_statement_argument(statement, NULL) : NULL;
  const char *description = statement ? statement->description : NULL;
  HaVariable variable = {0};
  const char *unit = ha_graph_find_variable(graph, path, &variable) ? variable.unit : NULL;
  guint element = ha_graph_find_element(graph, path);
  if (element != HA_NONE) {
    const HaQuantity *quantity = quantity_of_value(graph, &graph->elements[element]);
    unit = quantity ? quantity->unit : NULL;
    if (!description)
      description = quantity ? _(quantity->name)
                             : _(ha_kind_info(graph->elements[element].kind)->value_title);
  }
  g_autoptr(HaProbe) probe = !unit && argument && strchr(argument->text, '[')
                                 ? ha_probe_new(document, statement, argument)
                                 : NULL;
  double value = graph->values[parameter->symbol->symbol->index];
  g_autofree char *number = write_quantity(value, NULL);
  bool is_plain =
      argument ? is_typed_in_si(argument->text, value) : parameter->definition->op == HA_OP_NUMBER;
  g_autofree char *written_unit = argument && is_plain ? read_si_unit(argument->text) : NULL;
  g_autofree char *given =
      argument ? ha_group_quantities(argument) : ha_expr_to_text(parameter->definition);
  unit = probe ? ha_probe_unit(probe) : unit;
  ADD_ROW(table, path, number, written_unit ? written_unit : unit, is_plain ? NULL : given,
          description);
}

void ha_report_parameters(HaPaper *paper, const HaDocument *document, const HaGraph *graph) {
  g_autoptr(GPtrArray) parameters = g_ptr_array_new();
  for (guint i = 0; i < graph->n_parameters; i++)
    g_ptr_array_add(parameters, &graph->parameters[i]);
  g_ptr_array_sort(parameters, compare_parameters);
  Table table = {.table.numbers = 1 << 1};
  ADD_ROW(&table, _("Name"), _("Value"), _("Unit"), _("Given as"), _("Description"));
  for (guint i = 0; i < parameters->len; i++)
    if (has_room(&table))
      add_parameter(&table, document, graph, parameters->pdata[i]);
  finish(&table, paper, _("Parameters"));
}

/* Elements */

/* NULL for what the table does not list. */
static const char *kind_of(const HaStatement *statement) {
  switch (statement->kind) {
  case HA_STATEMENT_ELEMENT:
    return ha_kind_is_junction(statement->element) && !statement->description
               ? NULL
               : ha_kind_info(statement->element)->keyword;
  case HA_STATEMENT_INSTANCE:
    return statement->type;
  case HA_STATEMENT_INPUT:
    return "input";
  case HA_STATEMENT_SIGNAL:
    return "signal";
  case HA_STATEMENT_OUTPUT:
    return "output";
  case HA_STATEMENT_STATE:
    return "state";
  case HA_STATEMENT_VAR:
    return "var";
  default:
    return NULL;
  }
}

static char *write_arguments(const HaStatement *statement) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    if (g_strcmp0(argument->key, "domain") == 0)
      continue;
    g_string_append(text, text->len ? ", " : "");
    if (argument->key)
      g_string_append_printf(text, "%s\u00a0=\u00a0", argument->key);
    g_string_append(text, argument->text);
  }
  return g_strdelimit(g_string_free(text, FALSE), "\r\n\t", ' ');
}

/* An element with a plain value and nothing else stands in the table of parameters already. */
static bool is_just_a_parameter(const HaGraph *graph, const HaStatement *statement) {
  return statement->n_arguments == 1 + (ha_statement_argument(statement, "domain") != NULL) &&
         ha_graph_find_parameter(graph, statement->name) != HA_NONE;
}

void ha_report_elements(HaPaper *paper, const HaDocument *document, const HaGraph *graph) {
  Table table = {0};
  ADD_ROW(&table, _("Name"), _("Kind"), _("Value or law"), _("Description"));
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (statement->scope != HA_NO_ID || !kind_of(statement) ||
        is_just_a_parameter(graph, statement) || !has_room(&table))
      continue;
    g_autofree char *arguments = write_arguments(statement);
    ADD_ROW(&table, statement->name, kind_of(statement), arguments, statement->description);
  }
  finish(&table, paper, _("Elements and signals"));
}

/* Stores */

void ha_report_stores(HaPaper *paper, const HaStudy *study) {
  const HaGraph *graph = study->graph;
  Table table = {0};
  ADD_ROW(&table, _("Variable"), _("Quantity"), _("Unit"), _("Causality"));
  HaVariable variable;
  for (const char *const *name = ha_system_state_names(study->system); *name; name++) {
    if (!ha_graph_find_variable(graph, *name, &variable))
      continue;
    HaMeaning meaning = graph->meanings[variable.symbol->symbol->index];
    bool is_stored = meaning.role == HA_ROLE_STORED;
    bool is_dependent = false;
    for (guint k = 0; is_stored && k < graph->elements[meaning.owner].n_ports; k++) {
      const HaPort *port = &graph->elements[meaning.owner].ports[k];
      is_dependent |=
          port->stored == variable.symbol && ha_system_dependent_bonds(study->system)[port->bond];
    }
    if (!is_dependent && has_room(&table))
      ADD_ROW(&table, *name, variable.quantity, variable.unit,
              is_stored ? _("integral: a state") : _("a state"));
  }
  for (guint i = 0; i < graph->n_bonds; i++) {
    const HaBond *bond = &graph->bonds[i];
    if (!ha_system_dependent_bonds(study->system)[i] || !has_room(&table))
      continue;
    const char *name = graph->elements[bond->to].ports[bond->to_port].stored->symbol->name;
    if (ha_graph_find_variable(graph, name, &variable))
      ADD_ROW(&table, name, variable.quantity, variable.unit, _("derivative: dependent"));
  }
  finish(&table, paper, NULL);
}

/* The solver */

/* Zero stands for what `otherwise` says; if that is NULL, the row is left out. */
static void add_setting(Table *table, const char *title, double value, const char *unit,
                        const char *otherwise) {
  g_autofree char *text = value != 0 ? write_quantity(value, unit) : g_strdup(otherwise);
  if (text)
    ADD_ROW(table, title, text);
}

void ha_report_settings(HaPaper *paper, const HaJob *job) {
  const HaSettings *settings = &job->study->graph->settings;
  const char *seconds = ha_job_time_unit(job);
  g_autoptr(HaDiagnostics) none = ha_diagnostics_new();
  HaIntegratorOptions options;
  if (!ha_run_options(settings, &options, none))
    return;
  g_autofree char *method =
      g_strdup_printf("%s (%s)", _(options.method->title), options.method->name);
  g_autofree char *start = write_quantity(options.start, seconds);
  g_autofree char *stop = write_quantity(options.stop, seconds);
  g_autofree char *span = g_strdup_printf(_("from %s to %s"), start, stop);
  g_autofree char *work = ha_run_describe_stats(&job->stats, false);
  Table table = {0};
  ADD_ROW(&table, _("Setting"), _("Value"));
  ADD_ROW(&table, _("Method"), method);
  ADD_ROW(&table, _("Time"), span);
  ADD_ROW(&table, _("Start"), settings->steady ? _("the steady state") : _("the start values"));
  add_setting(&table, _("Step"), options.step, seconds, _("adaptive"));
  if (options.step == 0) {
    add_setting(&table, _("Relative tolerance"), options.rtol, NULL, NULL);
    add_setting(&table, _("Absolute tolerance"), options.atol, NULL, _("scaled to each state"));
    add_setting(&table, _("Shortest step"), options.min_step, seconds, NULL);
    add_setting(&table, _("Longest step"), options.max_step, seconds, NULL);
    if (settings->controller)
      ADD_ROW(&table, _("Step controller"), settings->controller);
  }
  ADD_ROW(&table, _("Work done"), work);
  finish(&table, paper, NULL);
}
