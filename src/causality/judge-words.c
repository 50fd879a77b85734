/* The judge's reasons and hints. */
#include "base/i18n.h"
#include "causality/judge-private.h"
#include "causality/sequence.h"
#include "causality/words.h"

static const char *name_at(const HaGraph *graph, HaEnd end) {
  return graph->elements[ha_end_element(graph, end)].origin.path;
}

/* What lies along `bond` from the element at `end`. */
static const char *name_beyond(const HaGraph *graph, HaEnd end, guint bond) {
  return name_at(graph, 2 * bond + (graph->bonds[bond].from == ha_end_element(graph, end)));
}

static char *explain_step(const HaGraph *graph, const HaStroke *strokes, HaCausalStep step) {
  const HaCausality one = {.strokes = (HaStroke *)strokes, .n_steps = 1, .steps = &step};
  return ha_causality_explain_step(graph, &one, 0);
}

static char *explain_as(const HaStrokeMove *move, HaReason reason, HaEnd end, guint cause) {
  const HaGraph *graph = move->judge->graph;
  return explain_step(graph, move->best,
                      (HaCausalStep){move->bond, reason, ha_end_element(graph, end), cause});
}

static char *explain_right(const HaStrokeMove *move) {
  const HaGraph *graph = move->judge->graph;
  const HaDemand *met = &move->met;
  if (met->stroke)
    return explain_as(move,
                      ha_imposed_stroke(graph, met->end) ? HA_REASON_SOURCE : HA_REASON_PROPAGATED,
                      met->end, met->cause);
  HaEnd head = 2 * move->bond + 1;
  if (ha_stroke_is_unwanted(graph, head, move->stroke, NULL))
    return g_strdup_printf(_("Not every store can be a state here, so nothing is lost when “%s” "
                             "takes derivative causality."),
                           name_at(graph, head));
  if (ha_kind_is_store(ha_end_kind(graph, head)))
    return explain_as(move, HA_REASON_INTEGRAL, head, HA_NONE);
  HaEnd giver = 2 * move->bond + (move->stroke == HA_STROKE_AT_FROM);
  bool is_free = ha_judge_weigh(move->judge, move->bond, ha_stroke_flipped(move->stroke), NULL) <
                 HA_VERDICT_NEEDLESS;
  return g_strdup_printf(
      is_free ? _("“%s” gives its %s to “%s”. That was a choice: the other end would do as well.")
              : _("“%s” gives its %s to “%s”. No stroke beside this bond says so yet, but the "
                  "sources and stores will."),
      name_at(graph, giver), ha_variable_word(graph, move->bond, true),
      name_at(graph, ha_end_opposite(giver)));
}

static char *explain_junction_rule(const HaStrokeMove *move) {
  const HaGraph *graph = move->judge->graph;
  HaEnd end = move->broken.end;
  bool is_zero = ha_end_kind(graph, end) == HA_KIND_ZERO;
  const char *common = ha_variable_word(graph, move->bond, is_zero);
  g_autofree char *breach =
      move->stroke == ha_stroke_for(end, is_zero)
          ? g_strdup_printf(_("“%s” already has its %s from “%s”."), name_at(graph, end), common,
                            name_beyond(graph, end, move->broken.cause))
          : g_strdup_printf(_("That leaves no bond to give “%s” its %s."), name_at(graph, end),
                            common);
  return g_strjoin(" ", breach,
                   is_zero ? _("A 0-junction has exactly one stroke beside it.")
                           : _("A 1-junction has a stroke beside it on every bond but one."),
                   NULL);
}

static char *explain_broken_rule(const HaStrokeMove *move) {
  const HaGraph *graph = move->judge->graph;
  HaEnd end = move->broken.end;
  HaKind kind = ha_end_kind(graph, end);
  const char *name = name_at(graph, end);
  if (ha_kind_is_junction(kind))
    return explain_junction_rule(move);
  if (kind == HA_KIND_TF)
    return g_strdup_printf(_("The transformer “%s” passes an effort on as an effort, so exactly "
                             "one of its two strokes is beside it."),
                           name);
  if (kind == HA_KIND_GY)
    return g_strdup_printf(_("The gyrator “%s” turns an effort into a flow, so its strokes are "
                             "both beside it or both away from it."),
                           name);
  return g_strdup_printf(
      ha_imposes_effort(kind)
          ? _("“%s” imposes its %s, so the stroke belongs at the far end, which receives it.")
          : _("“%s” imposes its %s and receives the effort, so the stroke belongs beside it."),
      name, ha_variable_word(graph, move->bond, ha_imposes_effort(kind)));
}

/* Runs the procedure on from the placed strokes, and returns how many steps they force. */
static guint follow(const HaJudge *judge, HaSequence *sequence) {
  *sequence = (HaSequence){.dependent = judge->dependent,
                           .given = judge->placed,
                           .plan = judge->best,
                           .steps = g_new0(HaCausalStep, judge->graph->n_bonds + 1)};
  return ha_sequence_run(sequence, judge->graph);
}

static void clear_sequence(HaSequence *sequence) {
  ha_board_clear(&sequence->board);
  g_free(sequence->steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaSequence, clear_sequence)

static char *explain_dead_end(const HaStrokeMove *move) {
  const HaGraph *graph = move->judge->graph;
  g_auto(HaSequence) sequence = {0};
  const HaCausalStep *root = NULL;
  guint sought = move->bond;
  for (guint i = follow(move->judge, &sequence); i-- > 0;)
    if (sequence.steps[i].bond == sought) {
      root = &sequence.steps[i];
      sought = root->cause;
    }
  if (!root || sequence.board.strokes[move->bond] == move->stroke)
    return g_strdup(_("The rules beside this bond allow it, but then the other bonds cannot all "
                      "get their strokes without a conflict."));
  if (root->reason != HA_REASON_PINNED)
    return g_strdup_printf(_("What “%s” imposes is passed on as far as this bond, and puts its "
                             "stroke at the other end."),
                           graph->elements[root->element].origin.path);
  return g_strdup_printf(_("The stroke between “%s” and “%s” is passed on as far as this bond, and "
                           "puts its stroke at the other end."),
                         name_at(graph, 2 * root->bond), name_at(graph, 2 * root->bond + 1));
}

static char *explain_needless(const HaStrokeMove *move) {
  const HaJudge *judge = move->judge;
  const HaGraph *graph = judge->graph;
  HaEnd store = HA_NONE;
  for (HaEnd end = 0; end < 2 * graph->n_bonds; end++) {
    guint bond = ha_end_bond(end);
    if (move->best[bond] != judge->best[bond] && (store == HA_NONE || bond == move->bond) &&
        ha_stroke_is_unwanted(graph, end, move->best[bond], judge->dependent))
      store = end;
  }
  g_assert(store != HA_NONE);
  if (judge->dependent)
    return g_strdup_printf(_("It would change the causality of “%s”, which the equations fix."),
                           name_at(graph, store));
  return g_strdup_printf(
      ha_end_bond(store) == move->bond
          ? _("It puts “%s” in derivative causality without need: that store can be a state.")
          : _("It will force “%s” into derivative causality without need: that store can be a "
              "state."),
      name_at(graph, store));
}

char *ha_move_explain(const HaStrokeMove *move, HaVerdict verdict) {
  if (verdict == HA_VERDICT_RIGHT)
    return explain_right(move);
  if (verdict == HA_VERDICT_NEEDLESS)
    return explain_needless(move);
  return move->broken.stroke ? explain_broken_rule(move) : explain_dead_end(move);
}

static char *word_nudge(HaReason reason, const HaElement *element) {
  const char *name = element->origin.path;
  if (reason == HA_REASON_SOURCE)
    return g_strdup_printf(
        _("Sources and detectors come first. Does “%s” impose an effort or a flow? A stroke "
          "marks the end that receives the effort."),
        name);
  if (reason == HA_REASON_INTEGRAL)
    return g_strdup_printf(
        _("Nothing more is forced, so a store is next. Give “%s” integral causality: a C gives "
          "an effort, and an I a flow."),
        name);
  if (reason == HA_REASON_DEPENDENT)
    return g_strdup_printf(_("Try integral causality on “%s”, and follow it through. Does it fit?"),
                           name);
  if (reason == HA_REASON_FREE_CHOICE)
    return g_strdup_printf(
        _("Nothing more is forced, and no store is left. Choose a causality for “%s”."), name);
  switch (element->kind) {
  case HA_KIND_ZERO:
    return g_strdup_printf(_("Look at “%s”. Exactly one bond brings a 0-junction its effort."),
                           name);
  case HA_KIND_ONE:
    return g_strdup_printf(_("Look at “%s”. Exactly one bond brings a 1-junction its flow."), name);
  case HA_KIND_TF:
    return g_strdup_printf(
        _("Look at “%s”. A transformer passes an effort on as an effort, and a flow as a flow."),
        name);
  default:
    return g_strdup_printf(
        _("Look at “%s”. A gyrator turns an effort into a flow, and a flow into an effort."), name);
  }
}

bool ha_judge_hint(const HaJudge *judge, const bool *wanted, HaHint *hint) {
  const HaGraph *graph = judge->graph;
  g_auto(HaSequence) sequence = {0};
  follow(judge, &sequence);
  for (guint i = 0; i < sequence.n_steps; i++) {
    HaCausalStep step = sequence.steps[i];
    if (judge->placed[step.bond] || (wanted && !wanted[step.bond]))
      continue;
    *hint = (HaHint){
        .bond = step.bond, .element = step.element, .stroke = sequence.board.strokes[step.bond]};
    hint->nudge = word_nudge(step.reason, &graph->elements[step.element]);
    /* Round a conflict, passing strokes on can make more of it than need be. */
    if (ha_judge_weigh(judge, step.bond, hint->stroke, NULL) < HA_VERDICT_NEEDLESS) {
      hint->answer = explain_step(graph, sequence.board.strokes, step);
    } else {
      hint->stroke = judge->best[step.bond];
      ha_judge_weigh(judge, step.bond, hint->stroke, &hint->answer);
    }
    return true;
  }
  return false;
}

void ha_hint_clear(HaHint *hint) {
  g_clear_pointer(&hint->nudge, g_free);
  g_clear_pointer(&hint->answer, g_free);
}
