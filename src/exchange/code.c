#include "exchange/code.h"

#include "base/i18n.h"
#include "exchange/stirring.h"
#include "export-resources.h"

#include <string.h>

/* Loops are solved with dense matrices. */
enum { LARGEST_LOOP = 500, FIRST_RULE_OCCASION = 2 };

/* What the equations call, or are given, in every language. */
static const char RESERVED[] =
    "self t p states depth occasion loop RATES RESULTS DRIFTS TABLE_* pick limit sign or_zero "
    "is_unset table_place table_value table_slope sin cos tan asin acos atan atan2 sinh cosh tanh "
    "asinh atanh exp log log10 sqrt floor pi";

static void free_string(gpointer string) {
  g_string_free(string, TRUE);
}

GString *ha_code_field(HaCode *code, const char *name) {
  GString *text = g_string_new(NULL);
  g_hash_table_insert(code->fields, g_strdup(name), text);
  return text;
}

void ha_code_set_number(HaCode *code, const char *name, double value) {
  ha_print_number(&code->language->notation, ha_code_field(code, name), value);
}

static void set_count(HaCode *code, const char *name, gint64 count) {
  g_string_printf(ha_code_field(code, name), "%" G_GINT64_FORMAT, count);
}

static void set_flag(HaCode *code, const char *name, bool set) {
  if (set)
    ha_code_field(code, name);
}

void ha_code_write_numbers(const HaCode *code, GString *text, const double *values, guint count) {
  enum { SHORT = 56 };
  const HaLanguage *language = code->language;
  g_autoptr(GString) line = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    ha_print_number(&language->notation, g_string_append(line, i ? ", " : ""), values[i]);
  if (line->len <= SHORT) {
    g_string_append(text, line->str);
    return;
  }
  g_string_append_printf(text, "%s\n", language->list_joint);
  ha_print_wrapped(text, 2 * language->indent, line->str, language->list_joint);
  g_string_truncate(text, text->len - 1);
}

static void set_numbers(HaCode *code, const char *prefix, const char *name, const double *values,
                        guint count) {
  g_autofree char *field = g_strconcat(prefix, name, NULL);
  ha_code_write_numbers(code, ha_code_field(code, field), values, count);
}

void ha_code_set_tableau(HaCode *code, const char *method, const HaTableau *tableau) {
  guint n = tableau->stages;
  double matrix[HA_MAX_STAGES * HA_MAX_STAGES];
  for (guint i = 0; i < n * n; i++)
    matrix[i] = tableau->a[i / n][i % n];
  g_autofree char *stages = g_strconcat(method, "_STAGES", NULL);
  set_count(code, stages, n);
  set_numbers(code, method, "_NODES", tableau->c, n);
  set_numbers(code, method, "_MATRIX", matrix, n * n);
  set_numbers(code, method, "_WEIGHTS", tableau->b, n);
  set_numbers(code, method, "_ERRORS", tableau->error, n);
}

void ha_code_write_table(const HaCode *code, GString *text, guint index) {
  const HaExpr *table = code->listing->tables->pdata[index];
  g_autofree double *points = g_new(double, table->n_args);
  for (guint i = 1; i < table->n_args; i++)
    points[i - 1] = table->args[i]->number;
  ha_code_write_numbers(code, text, points, table->n_args - 1);
}

static void describe_switches(HaCode *code) {
  const HaListing *listing = code->listing;
  /* Arrays cannot be empty in C, so a model that only jumps with its inputs gets an idle switch. */
  guint count = MAX(listing->switches->len, 1);
  g_autofree double *floors = g_new0(double, count);
  g_autofree double *movers = g_new0(double, count);
  g_autofree double *sliders = g_new0(double, count);
  guint n_sliders = 0;
  for (guint i = 0; i < listing->switches->len; i++) {
    const HaListedSwitch *it = ha_listing_switch(listing, i);
    floors[i] = it->is_floor;
    movers[i] = it->moves_states;
    sliders[i] = it->may_slide;
    n_sliders += it->may_slide;
  }
  set_count(code, "N_SWITCHES", count);
  set_count(code, "N_SLIDERS", n_sliders);
  set_numbers(code, "", "IS_FLOOR", floors, count);
  set_numbers(code, "", "MOVES_STATES", movers, count);
  set_numbers(code, "", "MAY_SLIDE", sliders, count);
  set_flag(code, "SLIDING", n_sliders);
}

static void describe_structure(HaCode *code) {
  const HaListing *listing = code->listing;
  bool jumps = listing->jump.steps != NULL;
  bool clashes = listing->start.clash != NULL;
  for (guint i = 0; i < listing->rules->len; i++)
    clashes |= ha_listing_rule(listing, i)->restart.clash != NULL;
  set_count(code, "N_STATES", MAX(listing->states->len, 1));
  set_count(code, "N_OUTPUTS", listing->outputs->len);
  set_count(code, "N_RULES", listing->rules->len);
  set_count(code, "N_RESETS", listing->resets->len);
  set_count(code, "N_KEPT", listing->kept->len);
  set_count(code, "N_CANDIDATES", listing->n_candidates);
  set_count(code, "N_CHOSEN", listing->n_chosen);
  set_count(code, "N_UNKNOWNS", code->largest_loop);
  set_flag(code, "EVENTS", listing->switches->len || listing->rules->len || jumps);
  set_flag(code, "JUMPS", jumps);
  set_flag(code, "CLASHES", clashes);
  set_flag(code, "RULES", listing->rules->len);
  set_flag(code, "KEEPS", listing->kept->len);
  set_flag(code, "CHOICES", listing->n_chosen);
  set_flag(code, "LOOPS", code->largest_loop);
  set_flag(code, "HAS_PARAMETERS", listing->parameters->len);
  set_flag(code, "HAS_INPUTS", listing->inputs->len);
  set_flag(code, "HAS_TABLES", listing->tables->len);
  describe_switches(code);
}

static void describe_run(HaCode *code) {
  const HaRehearsal *run = code->rehearsal;
  guint n_states = code->listing->states->len;
  ha_code_set_number(code, "START", run->start);
  ha_code_set_number(code, "STOP", run->stop);
  ha_code_set_number(code, "RTOL", run->rtol);
  ha_code_set_number(code, "MAX_STEP", ha_rehearsal_longest_step(run));
  set_count(code, "N_ROWS", run->n_rows);
  set_flag(code, "STIFF", run->stiff);
  set_numbers(code, "", "SCALES", n_states ? run->scales : &(double){1}, MAX(n_states, 1));
}

static void write_equations(HaCode *code) {
  HaListing *listing = code->listing;
  g_autoptr(GArray) lines = ha_lines_of_run(listing);
  ha_code_write_lines(code, ha_code_field(code, "EQUATIONS"), lines, 1, true);
  GString *restarts = ha_code_field(code, "RESTARTS");
  ha_code_write_restart(code, restarts, 0, "the start", &listing->start);
  if (listing->jump.steps)
    ha_code_write_restart(code, restarts, 1, "a jump, which conserves charge and momentum",
                          &listing->jump);
  for (guint i = 0; i < listing->rules->len; i++)
    ha_code_write_restart(code, restarts, FIRST_RULE_OCCASION + i,
                          ha_listing_rule(listing, i)->origin->path,
                          &ha_listing_rule(listing, i)->restart);
}

static bool has_solvable_loops(const HaListing *listing, HaDiagnostics *notes) {
  for (guint i = 0; i < listing->steps->len; i++) {
    const HaListedStep *step = &g_array_index(listing->steps, HaListedStep, i);
    if (step->n_unknowns <= LARGEST_LOOP)
      continue;
    ha_diagnostics_add(notes, HA_SEVERITY_ERROR, (HaPosition){0},
                       _("The algebraic loop through “%s” has more than %d unknowns, too many for "
                         "exported code. Export an FMU or Modelica instead."),
                       step->unknowns[0]->symbol->name, LARGEST_LOOP);
    return false;
  }
  return true;
}

static void name_things(HaCode *code, const char *file_name) {
  const HaListing *listing = code->listing;
  g_autoptr(HaIdentifiers) models = ha_identifiers_new(code->language->reserved_for_model);
  code->name =
      g_string_append(ha_code_field(code, "NAME"), ha_identifiers_take(models, file_name))->str;
  const char *macro =
      g_string_ascii_up(g_string_append(ha_code_field(code, "MACRO"), code->name))->str;
  g_autofree char *keywords = g_strdup_printf("%s %s_*", code->language->keywords, macro);
  g_autofree char *reserved = g_strjoin(" ", keywords, RESERVED, code->language->reserved, NULL);
  code->variables = ha_identifiers_new(reserved);
  code->members = ha_identifiers_new(keywords);
  g_autoptr(HaIdentifiers) outputs = ha_identifiers_new(keywords);
  for (guint i = 0; i < listing->outputs->len; i++)
    g_ptr_array_add(code->output_names, g_strdup(ha_identifiers_take(
                                            outputs, ha_listed_at(listing->outputs, i)->name)));
  const char *title = listing->study->graph->title;
  g_autofree char *safe = ha_code_comment_text(title ? title : file_name);
  g_string_append(ha_code_field(code, "TITLE"), safe);
}

HaCode *ha_code_new(const HaLanguage *language, const HaExportRequest *request,
                    HaDiagnostics *notes) {
  g_autoptr(HaListing) listing = ha_listing_new(request->document, true);
  if (!listing) {
    ha_diagnostics_add(notes, HA_SEVERITY_ERROR, (HaPosition){0},
                       _("The model’s equations do not hold if its inputs are set from outside. "
                         "Make the inputs signals."));
    return NULL;
  }
  HaRehearsal *rehearsal = has_solvable_loops(listing, notes)
                               ? ha_rehearse(listing, NULL, request->cancellable, notes)
                               : NULL;
  if (!rehearsal)
    return NULL;
  HaCode *code = g_new(HaCode, 1);
  *code = (HaCode){.language = language,
                   .listing = g_steal_pointer(&listing),
                   .rehearsal = rehearsal,
                   .names = g_hash_table_new(NULL, NULL),
                   .output_names = g_ptr_array_new_with_free_func(g_free),
                   .fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_string),
                   .called = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  code->stirred = ha_stir(code->listing, rehearsal, request, notes);
  name_things(code, request->name);
  write_equations(code);
  describe_structure(code);
  describe_run(code);
  return code;
}

void ha_code_free(HaCode *code) {
  ha_identifiers_free(code->variables);
  ha_identifiers_free(code->members);
  g_hash_table_unref(code->names);
  g_ptr_array_unref(code->output_names);
  g_hash_table_unref(code->fields);
  g_hash_table_unref(code->called);
  ha_rehearsal_free(code->rehearsal);
  g_clear_pointer(&code->stirred, ha_listing_free);
  ha_listing_free(code->listing);
  g_free(code);
}

/* Templates */

/* `names` are between spaces, and any one will do; after a !, it must not be set. */
static bool holds(const HaCode *code, const char *names) {
  g_auto(GStrv) list = g_strsplit(names, " ", -1);
  for (char **name = list; *name; name++) {
    bool negated = **name == '!';
    if (negated != (g_hash_table_contains(code->fields, *name + negated) ||
                    g_hash_table_contains(code->called, *name + negated)))
      return true;
  }
  return false;
}

/* A field that fills a line brings its own line breaks. */
static void fill_line(const HaCode *code, GString *text, const char *line) {
  for (const char *at = line; *at; at++) {
    gsize length = *at == '@' ? strspn(at + 1, G_CSET_A_2_Z G_CSET_DIGITS "_") : 0;
    if (!length || at[length + 1] != '@') {
      g_string_append_c(text, *at);
      continue;
    }
    g_autofree char *name = g_strndup(at + 1, length);
    const GString *field = g_hash_table_lookup(code->fields, name);
    g_string_append(text, field->str);
    if (at == line && !at[length + 2])
      return;
    at += length + 1;
  }
  g_string_append_c(text, '\n');
}

GBytes *ha_code_fill_template(const HaCode *code) {
  g_autofree char *path =
      g_strconcat("/org/halfarrow/Halfarrow/export/", code->language->template_name, NULL);
  g_autoptr(GBytes) template = g_resource_lookup_data(ha_export_get_resource(), path, 0, NULL);
  g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(template, NULL), "\n", -1);
  GString *text = g_string_new(NULL);
  guint skipping = 0; /* how many sections deep */
  for (char **line = lines; line[1]; line++) {
    if (g_str_has_prefix(*line, "@if "))
      skipping += skipping || !holds(code, *line + strlen("@if "));
    else if (g_str_equal(*line, "@end"))
      skipping -= skipping > 0;
    else if (!skipping)
      fill_line(code, text, *line);
  }
  return g_string_free_to_bytes(text);
}
