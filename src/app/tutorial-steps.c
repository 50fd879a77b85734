#include "app/tutorial-steps.h"

#include "base/i18n.h"

enum { JUNCTION, FORCE, MASS, SPRING, DAMPER, N_PARTS };

static const struct {
  HaKind kind;
  const char *title, *instruction, *explanation;
} PARTS[N_PARTS] = {
    {HA_KIND_ONE, N_("Start with a junction"),
     N_("Click the digit 1 in the palette on the left, then click the canvas. Or just press the "
        "key 1."),
     N_("You will model a cart that is pushed against a spring and a damper. All of them move at "
        "one velocity, and a 1-junction joins parts that share a velocity or a current.")},
    {HA_KIND_SE, N_("Add the push"),
     N_("Click Se, a source of effort, then click the junction. Or select the junction and press "
        "E."),
     N_("Parts trade power through their ports. A bond joins two ports, and carries an effort and "
        "a flow: here a force and a velocity. Effort times flow is power.")},
    {HA_KIND_I, N_("Add the mass"),
     N_("Click I, an inertia, then click the junction. Or select the junction and press the letter "
        "I."),
     N_("A bond’s half-arrow shows which way power counts as positive: out of the source. A mass "
        "stores that energy as motion. A plot appears as soon as the model can run.")},
    {HA_KIND_C, N_("Add the spring"),
     N_("Click C, a compliance, then click the junction. Or select the junction and press C."),
     N_("The stroke across each bond is its causality: that end is given the effort, and answers "
        "with the flow. A mass is given a force, and a spring a velocity.")},
    {HA_KIND_R, N_("Add the damper"),
     N_("Click R, a resistance, then click the junction. Or select the junction and press R."),
     N_("A mass and a spring only pass energy to and fro; a damper turns it into heat. On a "
        "1-junction just one part sets the velocity, and the others answer with forces.")},
};

/* What the model has of the cart, and the first thing that does not belong. */
typedef struct {
  const HaStatement *parts[N_PARTS];
  bool bonded[N_PARTS];
  const HaStatement *stray;
  const HaBondLine *stray_bond, *backward_bond;
  bool plotted;
} Survey;

static void survey_element(Survey *survey, const HaStatement *element) {
  for (int i = 0; i < N_PARTS && element->kind == HA_STATEMENT_ELEMENT; i++) {
    if (PARTS[i].kind == element->element && !survey->parts[i]) {
      survey->parts[i] = element;
      return;
    }
  }
  if (!survey->stray)
    survey->stray = element;
}

static int part_named(const Survey *survey, const char *name) {
  int i = 0;
  while (i < N_PARTS && !(survey->parts[i] && strcmp(survey->parts[i]->name, name) == 0))
    i++;
  return i;
}

static void survey_bond(Survey *survey, const HaBondLine *bond) {
  int from = part_named(survey, bond->from.name), to = part_named(survey, bond->to.name);
  if (from == N_PARTS || to == N_PARTS)
    return;
  int part = from == JUNCTION ? to : from;
  if ((from == JUNCTION) == (to == JUNCTION) || survey->bonded[part]) {
    survey->stray_bond = bond;
    return;
  }
  survey->bonded[part] = true;
  if ((part == FORCE) != (to == JUNCTION))
    survey->backward_bond = bond;
}

static Survey survey_document(const HaDocument *document) {
  Survey survey = {.plotted = ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_PLOT)};
  guint count = ha_document_n_statements(document);
  for (guint i = 0; i < count; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (statement->scope == HA_NO_ID && statement->name &&
        (statement->kind == HA_STATEMENT_ELEMENT || statement->kind == HA_STATEMENT_INSTANCE))
      survey_element(&survey, statement);
  }
  for (guint i = 0; i < count; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    for (guint k = 0; statement->scope == HA_NO_ID && k < statement->n_bonds; k++)
      survey_bond(&survey, &statement->bonds[k]);
  }
  return survey;
}

/* A new element has the value 1. */
static bool has_own_value(const HaStatement *element) {
  const HaArgument *value = element ? ha_statement_argument(element, NULL) : NULL;
  return element && (!value || strcmp(value->text, "1") != 0);
}

static bool has_slid(const Survey *survey) {
  return has_own_value(survey->parts[FORCE]) || has_own_value(survey->parts[MASS]) ||
         has_own_value(survey->parts[SPRING]);
}

static guint count_done(const Survey *survey) {
  guint count = survey->parts[JUNCTION] != NULL;
  for (int i = FORCE; i < N_PARTS; i++)
    count += survey->bonded[i];
  return count + has_own_value(survey->parts[DAMPER]) + survey->plotted + has_slid(survey);
}

/* Takes the instruction. True, for the askers below to return. */
static bool ask(HaTutorialStep *step, HaTask task, HaId subject, char *instruction) {
  step->task = task;
  step->subject = subject;
  step->instruction = instruction;
  return true;
}

static bool ask_to_take_back(HaTutorialStep *step, const Survey *survey) {
  step->title = _("Take that back");
  step->explanation = _("The cart needs one each of 1, Se, I, C and R, and a bond from the "
                        "junction to each of the others. Nothing is lost by trying: every edit "
                        "can be undone.");
  if (survey->stray)
    return ask(step, HA_TASK_REMOVE, survey->stray->id,
               g_strdup_printf(_("The cart has no use for “%s”. Click it and press Delete, or "
                                 "undo with Ctrl+Z."),
                               survey->stray->name));
  const HaBondLine *bond = survey->stray_bond;
  return bond && ask(step, HA_TASK_REMOVE, bond->id,
                     g_strdup_printf(_("The bond from “%s” to “%s” does not belong. Click it and "
                                       "press Delete."),
                                     bond->from.name, bond->to.name));
}

static bool ask_to_reverse(HaTutorialStep *step, const Survey *survey) {
  const HaBondLine *bond = survey->backward_bond;
  step->title = _("Turn a bond round");
  step->explanation = _("A half-arrow shows which way power counts as positive: out of a source, "
                        "and into whatever stores it or turns it into heat.");
  return bond && ask(step, HA_TASK_REVERSE, bond->id,
                     g_strdup_printf(_("Click the bond from “%s” to “%s”, and press X."),
                                     bond->from.name, bond->to.name));
}

/* A loose part comes before a missing one, since it keeps the model from running. */
static int next_part(const Survey *survey) {
  for (int i = FORCE; i < N_PARTS && survey->parts[JUNCTION]; i++)
    if (survey->parts[i] && !survey->bonded[i])
      return i;
  int i = JUNCTION;
  while (i < N_PARTS && survey->parts[i])
    i++;
  return i;
}

static bool ask_for_part(HaTutorialStep *step, const Survey *survey) {
  int part = next_part(survey);
  if (part == N_PARTS)
    return false;
  const HaStatement *loose = survey->parts[part];
  step->kind = PARTS[part].kind;
  step->title = _(PARTS[part].title);
  step->explanation = _(PARTS[part].explanation);
  if (!loose)
    return ask(step, HA_TASK_ADD, HA_NO_ID, g_strdup(_(PARTS[part].instruction)));
  return ask(step, HA_TASK_BOND, loose->id,
             g_strdup_printf(_("“%s” has no bond yet. Drag it onto the junction. Or select it, "
                               "press B, and choose the junction with the arrow keys and Enter."),
                             loose->name));
}

static bool ask_to_mend(HaTutorialStep *step, const HaStudy *study) {
  if (!study || study->system)
    return false;
  step->title = _("The model cannot run");
  step->explanation = _("A fault stops only the run, and the plots come back as soon as it is "
                        "mended. The Problems pane lists each one, often with a button that mends "
                        "it.");
  return ask(step, HA_TASK_MEND, HA_NO_ID,
             g_strdup(_("The line beneath the drawing says why. Mend that, or undo with Ctrl+Z.")));
}

static void ask_to_explore(HaTutorialStep *step, const Survey *survey) {
  const HaStatement *damper = survey->parts[DAMPER], *mass = survey->parts[MASS];
  if (!has_own_value(damper)) {
    step->title = _("Weaken the damper");
    step->explanation = _("Each new element has the value 1. A value may also have a unit, as in "
                          "0.2 [N.s/m], or be a formula. The plots follow as you type.");
    ask(step, HA_TASK_SET_VALUE, damper->id,
        g_strdup_printf(_("Double-click “%s”, type 0.2 for its value, and press Enter."),
                        damper->name));
  } else if (!survey->plotted) {
    step->title = _("Choose what to plot");
    step->explanation = _("So far you see the states: the momentum p of the mass and the stretch q "
                          "of the spring. Any effort e, flow f or power can be plotted too.");
    ask(step, HA_TASK_PLOT, mass->id,
        g_strdup_printf(_("Click “%s”. Then, beneath the plots, click the button for its flow, "
                          "which is the velocity."),
                        mass->name));
  } else if (!has_slid(survey)) {
    step->title = _("Make the cart heavier");
    step->explanation = _("Each plain number has a slider, and the model runs again as you drag. "
                          "A heavier cart swings more slowly.");
    ask(step, HA_TASK_SLIDE, mass->id,
        g_strdup_printf(_("At the lower right, drag the slider of “%s”."), mass->name));
  } else {
    step->title = _("You have built a model");
    step->explanation = _("Read Se as a battery, I as a coil, C as a capacitor and R as a "
                          "resistor, and the same graph is a circuit. One method serves every "
                          "domain.");
    ask(step, HA_TASK_NONE, HA_NO_ID,
        g_strdup(_("The Equations and Causality panes show why it moves as it does.")));
  }
}

HaTutorialStep *ha_tutorial_step_new(const HaDocument *document, const HaStudy *study) {
  Survey survey = survey_document(document);
  HaTutorialStep *step = g_new0(HaTutorialStep, 1);
  step->n_done = count_done(&survey);
  step->junction = survey.parts[JUNCTION] ? survey.parts[JUNCTION]->id : HA_NO_ID;
  step->is_drawn = !ask_to_take_back(step, &survey) && !ask_to_reverse(step, &survey) &&
                   !ask_for_part(step, &survey);
  if (step->is_drawn && !ask_to_mend(step, study))
    ask_to_explore(step, &survey);
  return step;
}

void ha_tutorial_step_free(HaTutorialStep *step) {
  g_free(step->instruction);
  g_free(step);
}
