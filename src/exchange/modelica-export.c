/* Writes the sorted system as one flat Modelica model that needs no library. */
#include "exchange/modelica.h"

#include "base/i18n.h"
#include "exchange/modelica-writer.h"
#include "expr/walk.h"

#include <math.h>

enum { LONGEST_EXPRESSION = 2000000 }; /* in nodes */
static const double LOOSEST_TOLERANCE = 1e-8, TOLERANCE_AGAINST_DRIFT = 1e-10;

static const char RESERVED[] =
    "algorithm and annotation block break class connect connector constant constrainedby der "
    "discrete each else elseif elsewhen encapsulated end enumeration equation expandable extends "
    "external false final flow for function if import impure in initial inner input loop model not "
    "operator or outer output package parameter partial protected public pure record redeclare "
    "replaceable return stream then true type when while within Real Integer Boolean String Clock "
    "StateSelect AssertionLevel Modelica time pre reinit noEvent abs sign sqrt floor min max sin "
    "cos "
    "tan asin acos atan atan2 sinh cosh tanh exp log log10";

static const HaNotation NOTATION = {
    .forms = {[HA_OP_ASINH] = "(sign($1) * log(abs($1) + sqrt($1^2 + 1)))",
              [HA_OP_ATANH] = "(log((1 + $1) / (1 - $1)) / 2)"},
    .root = "sqrt($1)",
    .power = "^",
    .truth = "(if $1 then 1 else 0)",
    .pi = "3.141592653589793",
    .infinity = "1e300",
    .not_a_number = "(0 / 0)",
    .has_booleans = true,
};

static const char *name_of(HaModelicaWriter *self, const HaSymbol *symbol) {
  const char *name = g_hash_table_lookup(self->names, symbol);
  if (!name) {
    name = ha_identifiers_take(self->identifiers, symbol->name);
    g_hash_table_insert(self->names, (gpointer)symbol, (gpointer)name);
  }
  return name;
}

const char *ha_modelica_name(HaModelicaWriter *self, const HaExpr *symbol) {
  return name_of(self, symbol->symbol);
}

static void write_as_call(HaModelicaWriter *self, const HaExpr *symbol, const char *function,
                          const HaExpr *argument) {
  g_hash_table_insert(
      self->names, (gpointer)symbol->symbol,
      ha_arena_printf(self->listing->arena, "%s(%s)", function, ha_modelica_name(self, argument)));
}

const HaExpr *ha_modelica_past(HaModelicaWriter *self, const HaExpr *symbol) {
  const HaExpr *past = ha_listing_variable(self->listing, symbol->symbol->name);
  write_as_call(self, past, "pre", symbol);
  return past;
}

static void write_symbol(HaPrinter *printer, GString *text, const HaSymbol *symbol) {
  g_string_append(text, name_of(printer->data, symbol));
}

static bool fits(HaModelicaWriter *self, const HaExpr *native) {
  bool small = ha_expr_size(native, LONGEST_EXPRESSION) < LONGEST_EXPRESSION;
  if (!small && !ha_diagnostics_block(self->notes))
    ha_diagnostics_add(
        self->notes, HA_SEVERITY_ERROR, (HaPosition){0},
        _("An equation is too long to be written out. Use fewer points in its table, "
          "or give its parts names, as signals."));
  return small;
}

void ha_modelica_write_value(HaModelicaWriter *self, GString *text, const HaExpr *native) {
  if (fits(self, native))
    ha_print_value(&(HaPrinter){&NOTATION, write_symbol, self, NULL}, text, native);
}

void ha_modelica_write_condition(HaModelicaWriter *self, GString *text, const HaExpr *native) {
  if (fits(self, native))
    ha_print_condition(&(HaPrinter){&NOTATION, write_symbol, self, NULL}, text, native);
}

void ha_modelica_equate(HaModelicaWriter *self, guint indent, const HaExpr *left,
                        const HaExpr *right) {
  g_autoptr(GString) line = g_string_new(NULL);
  const HaExpr *value = ha_modelica_native(self, right);
  if (ha_modelica_is_blended(self, value))
    g_hash_table_add(self->blended, (gpointer)left);
  ha_modelica_write_value(self, line, left);
  ha_modelica_write_value(self, g_string_append(line, " = "), value);
  ha_print_wrapped(self->equations, indent, g_string_append_c(line, ';')->str, "");
}

/* Declarations */

static void write_string(GString *text, const char *content) {
  g_autofree char *flat = ha_text_flatten(content);
  g_string_append(text, " \"");
  for (const char *at = flat; *at; at++)
    g_string_append_printf(text, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
  g_string_append_c(text, '"');
}

/* N·s/m² as N.s/m2. False if Modelica has no spelling for it. */
static bool write_unit(GString *attributes, const char *unit) {
  static const char *const spellings[][2] = {{"·", "."}, {"Ω", "Ohm"}, {"²", "2"}, {"³", "3"},
                                             {"⁴", "4"}, {"⁵", "5"},   {"⁶", "6"}};
  g_autoptr(GString) text = g_string_new(unit);
  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
    g_string_replace(text, spellings[i][0], spellings[i][1], 0);
  bool plain =
      text->len && strspn(text->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./()") == text->len;
  if (plain)
    g_string_append_printf(attributes, "unit = \"%s\"", text->str);
  return plain;
}

static void declare(HaModelicaWriter *self, const char *prefix, const HaExpr *symbol,
                    const char *attributes, const HaExpr *binding) {
  HaListed listed = ha_listing_describe(self->listing, symbol);
  const char *name = ha_modelica_name(self, symbol);
  g_autoptr(GString) all = g_string_new(NULL);
  if (listed.unit && write_unit(all, listed.unit) && *attributes)
    g_string_append(all, ", ");
  g_string_append(all, attributes);
  GString *text = self->declarations;
  g_string_append_printf(text, all->len ? "  %sReal %s(%s)" : "  %sReal %s%s", prefix, name,
                         all->str);
  if (binding)
    ha_modelica_write_value(self, g_string_append(text, " = "), ha_modelica_native(self, binding));
  if (listed.description)
    write_string(text, listed.description);
  g_string_append(text, ";\n");
}

void ha_modelica_declare(HaModelicaWriter *self, const char *prefix, const HaExpr *symbol,
                         const HaExpr *start, const char *more_attributes) {
  g_autoptr(GString) attributes = g_string_new(start ? "start = " : "");
  if (start)
    ha_modelica_write_value(self, attributes, ha_modelica_native(self, start));
  if (more_attributes)
    g_string_append_printf(attributes, ", %s", more_attributes);
  declare(self, prefix, symbol, attributes->str, NULL);
}

typedef struct {
  HaModelicaWriter *writer;
  GHashTable *outputs; /* symbols */
  GArray *aliases;     /* of HaAssignment: outputs that are no variable of the equations */
} Layout;

static const char *prefix_of(const Layout *layout, const HaExpr *symbol) {
  return g_hash_table_contains(layout->outputs, symbol) ? "output " : "";
}

/* The outputs are named first, so that they have the plainest names. */
static void name_variables(Layout *layout) {
  HaModelicaWriter *self = layout->writer;
  HaListing *listing = self->listing;
  g_hash_table_insert(self->names, (gpointer)listing->study->graph->time->symbol,
                      (gpointer) "time");
  for (guint i = 0; i < listing->outputs->len; i++) {
    const HaListed *output = ha_listed_at(listing->outputs, i);
    const HaExpr *symbol = output->value;
    if (symbol->op != HA_OP_SYMBOL || symbol->constant ||
        !g_str_equal(symbol->symbol->name, output->name)) {
      symbol = ha_listing_variable(listing, output->name);
      g_array_append_val(layout->aliases, ((HaAssignment){symbol, output->value}));
    }
    ha_modelica_name(self, symbol);
    if (i < listing->n_shown)
      g_hash_table_add(layout->outputs, (gpointer)symbol);
  }
}

static void declare_parameters(HaModelicaWriter *self) {
  const GArray *lists[] = {self->listing->parameters, self->listing->constants};
  for (guint k = 0; k < G_N_ELEMENTS(lists); k++)
    for (guint i = 0; i < lists[k]->len; i++)
      declare(self, k ? "final parameter " : "parameter ", ha_listed_at(lists[k], i)->symbol, "",
              ha_listed_at(lists[k], i)->value);
}

static void write_states(Layout *layout) {
  HaModelicaWriter *self = layout->writer;
  for (guint i = 0; i < self->listing->states->len; i++) {
    const HaListed *state = ha_listed_at(self->listing->states, i);
    g_autoptr(GString) attributes = g_string_new("fixed = true");
    if (self->rehearsal->scales[i] != 1)
      ha_print_number(&NOTATION, g_string_append(attributes, ", nominal = "),
                      self->rehearsal->scales[i]);
    ha_modelica_declare(self, prefix_of(layout, state->symbol), state->symbol,
                        g_hash_table_lookup(self->starts, state->symbol), attributes->str);
  }
  for (guint i = 0; i < self->listing->states->len; i++) {
    const HaListed *state = ha_listed_at(self->listing->states, i);
    if (g_hash_table_contains(self->starts, state->value))
      ha_modelica_equate(self, 2, ha_unary(self->pool, HA_OP_DER, state->symbol), state->value);
    else
      write_as_call(self, state->value, "der", state->symbol);
  }
}

static void declare_found(Layout *layout, const HaExpr *symbol, const HaExpr *guess) {
  if (!strchr(ha_modelica_name(layout->writer, symbol), '('))
    ha_modelica_declare(layout->writer, prefix_of(layout, symbol), symbol, guess, NULL);
}

static const HaExpr *guess_at(const Layout *layout, guint index) {
  double value = layout->writer->rehearsal->start_values[index];
  return isfinite(value) && value != 0 ? ha_number(layout->writer->pool, value) : NULL;
}

static bool is_input(const HaGraph *graph, const HaExpr *symbol) {
  HaMeaning meaning = symbol->symbol->index < graph->n_symbols
                          ? graph->meanings[symbol->symbol->index]
                          : (HaMeaning){0};
  return meaning.role == HA_ROLE_SIGNAL && graph->signals[meaning.owner].kind == HA_STATEMENT_INPUT;
}

/* Some tools take an input that nothing drives from its start value, and some from its binding. */
static void declare_input(HaModelicaWriter *self, const HaAssignment *input) {
  g_autoptr(GString) start = g_string_new("start = ");
  ha_modelica_write_value(self, start, ha_modelica_native(self, input->value));
  declare(self, "input ", input->symbol, start->str, input->value);
}

static void write_steps(Layout *layout) {
  HaModelicaWriter *self = layout->writer;
  const HaListing *listing = self->listing;
  for (guint i = 0, guessed = 0; i < listing->steps->len; i++) {
    const HaListedStep *step = &g_array_index(listing->steps, HaListedStep, i);
    for (guint k = 0; k < step->n_unknowns; k++)
      declare_found(layout, step->unknowns[k], step->guesses ? guess_at(layout, guessed++) : NULL);
    for (guint k = 0; k < step->n_assignments; k++) {
      const HaAssignment *it = &step->assignments[k];
      if (is_input(listing->study->graph, it->symbol) && it->value->op == HA_OP_NUMBER) {
        declare_input(self, it);
        continue;
      }
      declare_found(layout, it->symbol, step->guesses ? guess_at(layout, guessed++) : NULL);
      ha_modelica_equate(self, 2, it->symbol, it->value);
    }
    for (guint k = 0; k < step->n_unknowns; k++)
      ha_modelica_equate(self, 2, ha_number(self->pool, 0), step->residuals[k]);
  }
}

/* Tools differ in how they choose states during a run, and OpenModelica loses start values in doing
 * so. This form leaves them no choice. */
static void write_laws(Layout *layout) {
  HaModelicaWriter *self = layout->writer;
  const HaListing *listing = self->listing;
  for (guint i = 0; i < listing->law_variables->len; i++) {
    const HaExpr *symbol = listing->law_variables->pdata[i];
    const HaExpr *rate = listing->law_rates->pdata[i];
    if (!rate) {
      declare_found(layout, symbol, guess_at(layout, i));
      continue;
    }
    ha_modelica_declare(self, prefix_of(layout, symbol), symbol,
                        ha_number(self->pool, self->rehearsal->start_values[i]), "fixed = true");
    if (listing->law_rates->pdata[i + 1])
      ha_modelica_equate(self, 2, ha_unary(self->pool, HA_OP_DER, symbol), rate);
    else
      write_as_call(self, rate, "der", symbol);
  }
  for (guint i = 0; i < listing->laws->len; i++)
    ha_modelica_equate(self, 2, ha_number(self->pool, 0), listing->laws->pdata[i]);
  ha_diagnostics_add(self->notes, HA_SEVERITY_WARNING, (HaPosition){0},
                     _("No fixed choice of states holds for “%s” and what is tied to it, so their "
                       "constraints are written as derivatives. In a long run they drift."),
                     listing->candidates[0]->symbol->name);
}

static void write_body(HaModelicaWriter *self) {
  g_autoptr(GHashTable) outputs = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) aliases = g_array_new(FALSE, FALSE, sizeof(HaAssignment));
  Layout layout = {self, outputs, aliases};
  name_variables(&layout);
  declare_parameters(self);
  ha_modelica_blend_switches(self);
  ha_modelica_find_starts(self);
  if (self->listing->n_chosen) {
    write_laws(&layout);
  } else {
    write_states(&layout);
    write_steps(&layout);
  }
  for (guint i = 0; i < aliases->len; i++) {
    const HaAssignment *alias = &g_array_index(aliases, HaAssignment, i);
    declare_found(&layout, alias->symbol, NULL);
    ha_modelica_equate(self, 2, alias->symbol, alias->value);
  }
  ha_modelica_write_events(self);
  ha_modelica_write_blends(self);
  ha_modelica_write_watches(self);
}

/* Tools round the number of intervals down. */
static double interval_of(const HaRehearsal *run) {
  double span = run->stop - run->start, count = (double)(run->n_rows - 1);
  return span / (span / count) < count ? nextafter(span / count, 0) : span / count;
}

static GBytes *join_parts(const HaModelicaWriter *self, const char *name) {
  const HaRehearsal *run = self->rehearsal;
  const char *title = self->listing->study->graph->title;
  GString *text = g_string_new("// Exported by Halfarrow. All values are in SI units.\nmodel ");
  g_string_append(text, name);
  if (title)
    write_string(text, title);
  g_string_append_printf(text, "\n%sequation\n%s  annotation(experiment(", self->declarations->str,
                         self->equations->str);
  const char *const keys[] = {"StartTime", "StopTime", "Interval", "Tolerance"};
  const double values[] = {
      run->start, run->stop, interval_of(run),
      fmin(run->rtol, self->listing->n_chosen ? TOLERANCE_AGAINST_DRIFT : LOOSEST_TOLERANCE)};
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_string_append_printf(text, "%s%s = ", i ? ", " : "", keys[i]);
    ha_print_number(&NOTATION, text, values[i]);
  }
  g_string_append_printf(text, "));\nend %s;\n", name);
  return g_string_free_to_bytes(text);
}

/* `guessed` gets the variables whose start values are wanted, in the order in which they are
 * written. */
static void survey_steps(const HaListing *listing, GPtrArray *guessed, GHashTable *definitions) {
  for (guint i = 0; i < listing->steps->len; i++) {
    const HaListedStep *step = &g_array_index(listing->steps, HaListedStep, i);
    bool guesses = step->guesses && !listing->n_chosen;
    for (guint k = 0; guesses && k < step->n_unknowns; k++)
      g_ptr_array_add(guessed, (gpointer)step->unknowns[k]);
    for (guint k = 0; guesses && k < step->n_assignments; k++)
      g_ptr_array_add(guessed, (gpointer)step->assignments[k].symbol);
    if (!step->n_unknowns)
      g_hash_table_insert(definitions, (gpointer)step->assignments[0].symbol,
                          (gpointer)step->assignments[0].value);
  }
  g_ptr_array_extend(guessed, listing->law_variables, NULL, NULL);
}

static GHashTable *new_table(GPtrArray *owner) {
  GHashTable *table = g_hash_table_new(NULL, NULL);
  g_ptr_array_add(owner, table);
  return table;
}

GBytes *ha_export_modelica(const HaExportRequest *request, HaDiagnostics *notes) {
  g_autoptr(HaListing) listing = ha_listing_new(request->document, false);
  g_return_val_if_fail(listing, NULL);
  g_autoptr(GPtrArray) guessed = g_ptr_array_new();
  g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
  GHashTable *definitions = new_table(tables);
  survey_steps(listing, guessed, definitions);
  g_autoptr(HaRehearsal) rehearsal = ha_rehearse(listing, guessed, request->cancellable, notes);
  if (!rehearsal)
    return NULL;
  g_autoptr(HaIdentifiers) models = ha_identifiers_new(RESERVED);
  g_autoptr(HaIdentifiers) identifiers = ha_identifiers_new(RESERVED);
  g_autoptr(GString) declarations = g_string_new(NULL);
  g_autoptr(GString) equations = g_string_new(NULL);
  g_autoptr(GPtrArray) watched = g_ptr_array_new();
  HaModelicaWriter writer = {
      .listing = listing,
      .rehearsal = rehearsal,
      .notes = notes,
      .pool = listing->pool,
      .identifiers = identifiers,
      .names = new_table(tables),
      .definitions = definitions,
      .pasts = new_table(tables),
      .starts = new_table(tables),
      .natives = {new_table(tables), new_table(tables)},
      .blended = new_table(tables),
      .watched = watched,
      .blends = ha_arena_array(listing->arena, const HaExpr *, listing->switches->len + 1),
      .declarations = declarations,
      .equations = equations,
  };
  write_body(&writer);
  const char *name = ha_identifiers_take(models, request->name);
  if (!g_str_equal(name, request->name))
    ha_diagnostics_add(
        notes, HA_SEVERITY_NOTE, (HaPosition){0},
        _("The model is called “%s”, as “%s” is no name in Modelica. Some tools want "
          "the file to be “%s.mo”."),
        name, request->name, name);
  return ha_diagnostics_block(notes) ? NULL : join_parts(&writer, name);
}
