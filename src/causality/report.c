#include "causality/report.h"

#include "base/i18n.h"
#include "causality/trace.h"
#include "causality/words.h"

typedef struct {
  HaCausality *causality;
  const HaBoard *board;
  const HaGraph *graph;
  HaTrace trace;
} Report;

typedef bool (*KindTest)(HaKind kind);

static int compare_indices(gconstpointer a, gconstpointer b) {
  return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static bool is_not_detector(HaKind kind) {
  return !ha_kind_is_detector(kind);
}

static bool is_store_or_source(HaKind kind) {
  return ha_kind_is_store(kind) || kind == HA_KIND_SE || kind == HA_KIND_SF;
}

/* Those of `elements` that pass, in the graph's order. */
static GArray *select_elements(const Report *report, const GArray *elements, KindTest test) {
  GArray *selected = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < elements->len; i++) {
    guint element = g_array_index(elements, guint, i);
    if (!test || test(report->graph->elements[element].kind))
      g_array_append_val(selected, element);
  }
  g_array_sort(selected, compare_indices);
  return selected;
}

static const HaOrigin *origin_at(const Report *report, const GArray *elements, guint i) {
  return &report->graph->elements[g_array_index(elements, guint, i)].origin;
}

static char *quote(const Report *report, const GArray *elements) {
  g_autofree const char **names = g_new(const char *, elements->len + 1);
  for (guint i = 0; i < elements->len; i++)
    names[i] = origin_at(report, elements, i)->path;
  return ha_quote_names(names, elements->len);
}

static void mark(const Report *report, guint element, guint bond, HaMark flag) {
  report->causality->element_marks[element] |= flag;
  report->causality->bond_marks[bond] |= flag;
}

static void add(const Report *report, HaSeverity severity, const HaOrigin *at, const char *text) {
  HaDiagnostics *list =
      severity == HA_SEVERITY_NOTE ? report->causality->notes : report->causality->conflicts;
  ha_trace_attach(&report->trace, ha_diagnostics_add(list, severity, at->position, "%s", text));
}

/* Conflicts */

typedef struct {
  guint bond;     /* one on which the variable in dispute arrives */
  bool effort;    /* which variable that is */
  bool all_given; /* a junction's sum is given on every bond, and its common variable on none */
  char *place;    /* as in: at “bus” */
} Dispute;

static char *describe_dispute(const Report *report, const Dispute *dispute, GArray *culprits) {
  g_autofree char *names = quote(report, culprits);
  const char *word = ha_variable_word(report->graph, dispute->bond, dispute->effort);
  if (culprits->len == 0)
    /* Translators: a variable (voltage), then a place (at “bus”) */
    return g_strdup_printf(_("A cycle of junctions fixes the %s %s twice."), word, dispute->place);
  if (dispute->all_given)
    return g_strdup_printf(
        /* Translators: a variable, a place, names, and the other variable */
        _("Every %s %s is imposed, by %s, yet they must add up to zero, and nothing sets the %s."),
        word, dispute->place, names,
        ha_variable_word(report->graph, dispute->bond, !dispute->effort));
  if (culprits->len == 1)
    return g_strdup_printf(
        _("%s imposes the %s %s along two paths, but it can have only one value."), names, word,
        dispute->place);
  return g_strdup_printf(culprits->len == 2
                             ? _("%s both impose the %s %s, but it can have only one value.")
                             : _("%s together impose the %s %s twice, but it can have only one "
                                 "value."),
                         names, word, dispute->place);
}

static char *advise(const Report *report, const Dispute *dispute, const GArray *culprits) {
  g_autoptr(GArray) others = select_elements(report, culprits, is_not_detector);
  if (others->len < culprits->len && others->len < 2)
    return g_strdup(_("A detector must not disturb what it measures: bond a De to a 0-junction, "
                      "and a Df to a 1-junction."));
  const char *buffer = ha_buffer_words(report->graph, dispute->bond, dispute->effort);
  if (culprits->len < 2)
    return g_strdup_printf(_("Remove a bond from the cycle, or add %s to it."), buffer);
  if (dispute->all_given)
    return g_strdup_printf(_("Bond %s to that junction, or remove one of them."), buffer);
  return g_strdup_printf(dispute->effort
                             ? _("Remove one of them, or put %s between them, on a 1-junction.")
                             : _("Remove one of them, or put %s between them, on a 0-junction."),
                         buffer);
}

/* A junction with one bond is still being drawn, so what follows from it is no error yet. */
static bool report_dead_end(const Report *report) {
  const HaTrace *trace = &report->trace;
  for (guint i = 0; i < trace->elements->len; i++) {
    const HaElement *junction = &report->graph->elements[g_array_index(trace->elements, guint, i)];
    if (!ha_kind_is_junction(junction->kind) || junction->n_ports != 1)
      continue;
    g_autoptr(GArray) sources = select_elements(report, trace->roots, ha_kind_imposes);
    if (sources->len == 0)
      return false;
    g_autofree char *names = quote(report, sources);
    guint bond = junction->ports[0].bond;
    bool effort = junction->kind == HA_KIND_ONE;
    g_autofree char *text = g_strdup_printf(
        _("“%s” has only one bond, so nothing takes up the %s from %s. Bond %s to it."),
        junction->origin.path, ha_variable_word(report->graph, bond, effort), names,
        ha_buffer_words(report->graph, bond, effort));
    add(report, HA_SEVERITY_UNFINISHED, &junction->origin, text);
    return true;
  }
  return false;
}

static void report_dispute(Report *report, const Dispute *dispute) {
  const HaTrace *trace = &report->trace;
  if (report_dead_end(report))
    return;
  for (guint i = 0; i < trace->elements->len; i++)
    report->causality->element_marks[g_array_index(trace->elements, guint, i)] |= HA_MARK_CONFLICT;
  for (guint i = 0; i < trace->bonds->len; i++)
    report->causality->bond_marks[g_array_index(trace->bonds, guint, i)] |= HA_MARK_CONFLICT;
  g_autoptr(GArray) culprits = select_elements(report, trace->roots, NULL);
  g_autofree char *what = describe_dispute(report, dispute, culprits);
  g_autofree char *advice = advise(report, dispute, culprits);
  g_autofree char *text = g_strconcat(what, " ", advice, NULL);
  add(report, HA_SEVERITY_ERROR, origin_at(report, culprits->len ? culprits : trace->elements, 0),
      text);
}

static void report_broken_rule(Report *report, guint index) {
  const HaElement *element = &report->graph->elements[index];
  bool has_strong = report->board->tallies[index].n_strong > 0;
  HaEnd first = HA_NONE;
  ha_trace_begin(&report->trace, index);
  for (guint k = 0; k < element->n_ports; k++) {
    HaEnd end = ha_port_end(&element->ports[k]);
    if (ha_board_is_strong(report->board, end) != has_strong)
      continue;
    first = first == HA_NONE ? end : first;
    ha_trace_add(&report->trace, end);
  }
  ha_trace_causes(&report->trace);
  g_autofree char *place = g_strdup_printf(_("at “%s”"), element->origin.path);
  Dispute dispute = {ha_end_bond(first), ha_receives_effort(report->board->strokes, first),
                     ha_kind_is_junction(element->kind) && !has_strong, place};
  report_dispute(report, &dispute);
}

/* Only another source, on the same bond, can take a source's stroke from it. */
static void report_overruled_source(Report *report, HaEnd end) {
  guint source = ha_end_element(report->graph, end);
  bool effort = ha_imposes_effort(report->graph->elements[source].kind);
  if (ha_receives_effort(report->board->strokes, end) != effort)
    return;
  ha_trace_begin(&report->trace, source);
  g_array_append_val(report->trace.roots, source);
  ha_trace_add(&report->trace, end);
  ha_trace_causes(&report->trace);
  report_dispute(report, &(Dispute){ha_end_bond(end), effort, false, _("of their bond")});
}

/* Dependent stores */

static char *describe_dependence(const Report *report, const char *store, const char *word) {
  const GArray *roots = report->trace.roots;
  g_autoptr(GArray) masters = select_elements(report, roots, is_store_or_source);
  g_autofree char *names = quote(report, masters->len ? masters : roots);
  if (masters->len)
    return g_strdup_printf(
        _("“%s” is in derivative causality: its %s is fixed by %s, so it adds no state."), store,
        word, names);
  return g_strdup_printf(
      _("“%s” is in derivative causality: its %s is tied to %s, so it has no state of its own."),
      store, word, roots->len ? names : _("the rest of the model"));
}

static void report_dependent_store(Report *report, HaEnd end) {
  guint store = ha_end_element(report->graph, end);
  const HaOrigin *origin = &report->graph->elements[store].origin;
  mark(report, store, ha_end_bond(end), HA_MARK_DERIVATIVE);
  HaStroke integral = ha_integral_stroke(report->graph, end);
  ha_trace_begin(&report->trace, store);
  ha_trace_add(&report->trace, end);
  if (report->board->strokes[ha_end_bond(end)] != integral)
    ha_trace_causes(&report->trace);

  const char *word =
      ha_variable_word(report->graph, ha_end_bond(end), integral == ha_stroke_for(end, false));
  g_autofree char *text = describe_dependence(report, origin->path, word);
  add(report, HA_SEVERITY_NOTE, origin, text);
}

/* Free choices */

static bool touches_missing_bond(const Report *report) {
  for (guint i = 0; i < report->trace.elements->len; i++) {
    const HaElement *element =
        &report->graph->elements[g_array_index(report->trace.elements, guint, i)];
    for (guint k = 0; k < element->n_ports; k++)
      if (element->ports[k].bond == HA_NONE)
        return true;
  }
  return false;
}

static char *describe_free_choice(const Report *report, const GArray *chosen) {
  g_autoptr(GArray) resistors =
      select_elements(report, report->trace.elements, ha_kind_is_resistor);
  g_autofree char *chosen_names = quote(report, chosen);
  if (resistors->len > 1) {
    g_autofree char *names = quote(report, resistors);
    return g_strdup_printf(_("No source or store decides the causality of %s, so it is a free "
                             "choice: %s depend on each other in an algebraic loop."),
                           chosen_names, names);
  }
  g_autoptr(GArray) all = select_elements(report, report->trace.elements, NULL);
  g_autofree char *names = quote(report, all);
  return g_strdup_printf(_("No source or store decides the causality of %s, so it is a free "
                           "choice: an algebraic loop runs through %s."),
                         chosen_names, names);
}

/* One sentence covers all the choices in a connected region of undecided bonds. */
static void report_region(Report *report, guint element, bool *undecided, const guint *choosers) {
  HaTrace *trace = &report->trace;
  ha_trace_begin(trace, element);
  ha_trace_region(trace, undecided);
  bool is_finished = !touches_missing_bond(report);
  g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < trace->bonds->len; i++) {
    guint bond = g_array_index(trace->bonds, guint, i);
    undecided[bond] = false;
    if (!is_finished || choosers[bond] == HA_NONE)
      continue;
    if (!(report->causality->element_marks[choosers[bond]] & HA_MARK_FREE_CHOICE))
      g_array_append_val(chosen, choosers[bond]);
    mark(report, choosers[bond], bond, HA_MARK_FREE_CHOICE);
  }
  if (chosen->len == 0)
    return;
  g_array_sort(chosen, compare_indices);
  g_autofree char *text = describe_free_choice(report, chosen);
  add(report, HA_SEVERITY_NOTE, origin_at(report, chosen, 0), text);
}

static void report_free_choices(Report *report) {
  const HaCausality *causality = report->causality;
  g_autofree bool *undecided = g_new0(bool, report->graph->n_bonds);
  g_autofree guint *choosers = g_new(guint, report->graph->n_bonds);
  bool choosing = false;
  for (guint i = 0; i < causality->n_steps; i++) {
    const HaCausalStep *step = &causality->steps[i];
    bool is_choice = step->reason == HA_REASON_FREE_CHOICE;
    choosing |= is_choice;
    undecided[step->bond] = choosing;
    choosers[step->bond] = is_choice ? step->element : HA_NONE;
  }
  for (guint i = 0; i < causality->n_steps; i++)
    if (undecided[causality->steps[i].bond])
      report_region(report, causality->steps[i].element, undecided, choosers);
}

static void report_port(Report *report, HaEnd end, const bool *dependent) {
  HaKind kind = ha_end_kind(report->graph, end);
  guint bond = ha_end_bond(end);
  if (ha_kind_imposes(kind) && !dependent)
    report_overruled_source(report, end);
  else if (ha_kind_is_store(kind) &&
           (dependent ? dependent[bond]
                      : report->board->strokes[bond] != ha_integral_stroke(report->graph, end)))
    report_dependent_store(report, end);
}

void ha_causality_report(HaCausality *causality, const HaBoard *board, const bool *dependent) {
  Report report = {.causality = causality, .board = board, .graph = board->graph};
  ha_trace_init(&report.trace, board);
  for (guint i = 0; i < board->graph->n_elements; i++)
    if (!dependent && ha_board_is_broken(board, i))
      report_broken_rule(&report, i);
  for (guint i = 0; i < board->graph->n_elements; i++) {
    const HaElement *element = &board->graph->elements[i];
    for (guint k = 0; k < element->n_ports; k++)
      if (element->ports[k].bond != HA_NONE)
        report_port(&report, ha_port_end(&element->ports[k]), dependent);
  }
  report_free_choices(&report);
  ha_trace_clear(&report.trace);
}
