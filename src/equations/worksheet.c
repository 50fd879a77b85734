/* The laws and the state equations, and what the other depths share. */
#include "base/i18n.h"
#include "equations/power-states.h"
#include "expr/notation.h"
#include "run/run.h"

/* Stands for no limit, and leaves room to count past it. */
enum { ALL_LINES = G_MAXINT / 2 };

const char *const ha_depth_names[] = {[HA_DEPTH_LAWS] = "laws",
                                      [HA_DEPTH_STEPS] = "steps",
                                      [HA_DEPTH_STATES] = "states",
                                      [HA_DEPTH_MATRICES] = "matrices",
                                      NULL};

G_DEFINE_QUARK(ha_worksheet_error, ha_worksheet_error)

void ha_write_line(HaWriting *it, HaWorkLine line) {
  g_array_append_val(it->sheet->lines, line);
}

void ha_write_remark(HaWriting *it, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ha_write_line(
      it, (HaWorkLine){.kind = HA_WORK_REMARK, .text = ha_arena_strdup(it->sheet->arena, text)});
}

bool ha_look_up_variable(const HaWriting *it, const char *name, HaVariable *variable,
                         GError **error) {
  if (!ha_graph_find_variable(it->graph, name, variable)) {
    g_autofree char *why = ha_graph_explain_unknown(it->graph, name);
    g_set_error_literal(error, HA_WORKSHEET_ERROR, 0, why);
    return false;
  }
  if (variable->symbol->constant)
    g_set_error(error, HA_WORKSHEET_ERROR, 0,
                _("“%s” is a parameter. Name something that can change during a run."), name);
  return !variable->symbol->constant;
}

GArray *ha_import_formulas(HaWriting *it, GArray *formulas) {
  for (guint i = 0; i < formulas->len; i++) {
    HaFormula *formula = &g_array_index(formulas, HaFormula, i);
    formula->left = ha_vocabulary_import(it->words, formula->left);
    formula->right = ha_vocabulary_import(it->words, formula->right);
  }
  return formulas;
}

static const char *lead_in(HaFormulaKind kind, bool follows) {
  if (kind == HA_FORMULA_IMPLICIT)
    return follows ? _("and, solved numerically,") : _("Solved numerically:");
  return kind == HA_FORMULA_DEFINITION && follows ? _("where") : NULL;
}

void ha_write_formulas(HaWriting *it, GArray *formulas, guint first, bool follows) {
  for (HaFormulaKind kind = HA_FORMULA_STATE; kind <= HA_FORMULA_IMPLICIT; kind++) {
    const char *words = lead_in(kind, follows);
    for (guint i = first; i < formulas->len; i++) {
      const HaFormula *formula = &g_array_index(formulas, HaFormula, i);
      if (formula->kind != kind || formula->left == formula->right)
        continue;
      if (words)
        ha_write_remark(it, "%s", g_steal_pointer(&words));
      ha_write_line(
          it, (HaWorkLine){.kind = HA_WORK_EQUATION, .sides = {formula->left, formula->right}});
      follows = true;
    }
  }
}

static void write_reset(HaWriting *it, const HaWhen *rule) {
  g_autofree char *condition = ha_expr_to_text(ha_vocabulary_import(it->words, rule->condition));
  g_autoptr(GString) resets = g_string_new(NULL);
  for (guint k = 0; k < rule->n_resets; k++) {
    g_autofree char *left = ha_expr_to_text(ha_vocabulary_import(it->words, rule->resets[k].left));
    g_autofree char *right =
        ha_expr_to_text(ha_vocabulary_import(it->words, rule->resets[k].right));
    g_string_append_printf(resets, "%s%s = %s", k ? ", " : "", left, right);
  }
  /* Translators: a condition, and then new values, as in “x = 0”. */
  ha_write_remark(it, _("When %s turns true, a reset makes %s."), condition, resets->str);
}

static void write_resets(HaWriting *it) {
  it->sheet->cut_short |= it->graph->n_whens > it->most;
  for (guint i = 0; i < MIN(it->graph->n_whens, it->most); i++)
    write_reset(it, &it->graph->whens[i]);
}

/* Sources, stores, resistors and two-ports come before the junctions that join them. */
static int rank_of(const HaGraph *graph, guint chapter) {
  static const int ranks[HA_N_KINDS] = {
      [HA_KIND_I] = 1,  [HA_KIND_C] = 1,    [HA_KIND_IC] = 1, [HA_KIND_R] = 2,
      [HA_KIND_RS] = 2, [HA_KIND_TF] = 3,   [HA_KIND_GY] = 3, [HA_KIND_DE] = 4,
      [HA_KIND_DF] = 4, [HA_KIND_ZERO] = 5, [HA_KIND_ONE] = 5};
  return chapter < graph->n_elements ? ranks[graph->elements[chapter].kind] : HA_N_KINDS;
}

static int compare_chapters(gconstpointer first, gconstpointer second, gpointer graph) {
  return rank_of(graph, *(const guint *)first) - rank_of(graph, *(const guint *)second);
}

static void write_laws(HaWriting *it) {
  guint count = ha_law_book_n_chapters(it->book);
  g_autofree guint *order = g_new(guint, count + 1);
  for (guint i = 0; i < count; i++)
    order[i] = i;
  g_qsort_with_data(order, (int)count, sizeof *order, compare_chapters, (gpointer)it->graph);
  for (guint i = 0; i < count && !it->sheet->cut_short; i++) {
    const GPtrArray *laws = ha_law_book_chapter(it->book, order[i]);
    for (guint k = 0; k < laws->len; k++) {
      const HaCausalLaw *law = laws->pdata[k];
      it->sheet->cut_short = it->sheet->lines->len >= it->most;
      if (it->sheet->cut_short)
        break;
      ha_write_line(it, (HaWorkLine){.kind = HA_WORK_EQUATION,
                                     .beside = k > 0,
                                     .sides = law->sides,
                                     .origin = law->origin,
                                     .label = k ? NULL : law->label});
    }
  }
  write_resets(it);
}

static void write_states(HaWriting *it) {
  g_autoptr(GArray) formulas = ha_import_formulas(it, ha_system_formulas(it->system, it->most + 1));
  it->sheet->cut_short = formulas->len > it->most;
  g_array_set_size(formulas, MIN(formulas->len, it->most));
  g_autoptr(HaPowerStates) change = ha_power_states_new(it);
  ha_power_states_apply(change, formulas);
  ha_write_formulas(it, formulas, 0, false);
  ha_power_states_remark(change);
  write_resets(it);
  if (it->sheet->lines->len > 0)
    return;
  it->sheet->refused = true;
  ha_write_remark(
      it, _("Nothing here has a state: add a C or an I, or plot a variable to see its formula."));
}

static bool write_depth(HaWriting *it, GError **error) {
  if (it->wish->depth == HA_DEPTH_STEPS)
    return ha_write_steps(it, error);
  if (it->wish->depth == HA_DEPTH_MATRICES)
    return ha_write_matrices(it, error);
  (it->wish->depth == HA_DEPTH_LAWS ? write_laws : write_states)(it);
  return true;
}

HaWorksheet *ha_worksheet_new(HaStudy *study, const HaWorksheetWish *wish, GError **error) {
  g_autoptr(HaWorksheet) sheet = g_new(HaWorksheet, 1);
  *sheet = (HaWorksheet){.study = ha_study_ref(study),
                         .pool = ha_pool_new(),
                         .arena = ha_arena_new(),
                         .lines = g_array_new(FALSE, FALSE, sizeof(HaWorkLine)),
                         .senses = g_array_new(FALSE, FALSE, sizeof(HaSense))};
  bool numbered = wish->depth == HA_DEPTH_LAWS || wish->depth == HA_DEPTH_STEPS;
  HaVocabulary *words = ha_vocabulary_new(sheet, numbered ? wish->document : NULL);
  g_autoptr(HaLawBook) book = ha_law_book_new(sheet, words);
  HaWriting writing = {.sheet = sheet,
                       .wish = wish,
                       .most = wish->most ? MIN(wish->most, ALL_LINES) : ALL_LINES,
                       .graph = study->graph,
                       .system = study->system,
                       .pool = sheet->pool,
                       .words = words,
                       .book = book};
  bool written = write_depth(&writing, error);
  ha_vocabulary_finish(words);
  return written ? g_steal_pointer(&sheet) : NULL;
}

void ha_worksheet_free(HaWorksheet *sheet) {
  g_array_unref(sheet->lines);
  g_array_unref(sheet->senses);
  ha_arena_free(sheet->arena);
  ha_pool_free(sheet->pool);
  ha_study_unref(sheet->study);
  g_free(sheet);
}

bool ha_worksheet_shares_row(const HaWorksheet *sheet, guint index) {
  const HaWorkLine *line = ha_worksheet_line(sheet, index);
  return line->kind != HA_WORK_EQUATION || line->label || line->beside ||
         (index + 1 < sheet->lines->len && ha_worksheet_line(sheet, index + 1)->beside);
}

static bool is_plain_variable(const HaGraph *graph, const char *name) {
  HaVariable variable;
  return ha_graph_find_variable(graph, name, &variable) && !variable.times &&
         !variable.symbol->constant;
}

GStrv ha_worksheet_targets(const HaStudy *study, guint *n_states) {
  const char *const *states = ha_system_state_names(study->system);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
  for (*n_states = 0; states[*n_states]; ++*n_states) {
    g_strv_builder_add(names, states[*n_states]);
    g_hash_table_add(listed, (gpointer)states[*n_states]);
  }
  g_auto(GStrv) plotted = ha_run_default_names(study);
  for (guint i = 0; plotted[i]; i++)
    if (!g_hash_table_contains(listed, plotted[i]) && is_plain_variable(study->graph, plotted[i]))
      g_strv_builder_add(names, plotted[i]);
  return g_strv_builder_end(names);
}
