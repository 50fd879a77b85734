#include "app/practice-panel.h"

#include "app/layer.h"
#include "app/practice-words.h"
#include "base/i18n.h"

struct _HaPracticePanel {
  AdwBin parent_instance;
  HaSession *session; /* owned, as are the next two; NULL once stopped */
  HaStudy *study;
  HaPractice *practice;
  HaId *in_view; /* by bond of the flat graph: the bond that is drawn for it, if any */
  HaLayer layer;
  char *status;
  HaId spoken_of; /* the bond that it is about, if any */
  GArray *lit;

  GtkLabel *progress, *title, *reason, *question;
  GtkImage *icon;
  GtkWidget *verdict;
  GtkButton *tail_button, *head_button;
};

G_DEFINE_FINAL_TYPE(HaPracticePanel, ha_practice_panel, ADW_TYPE_BIN)

/* What is drawn */

static bool lies_within(const HaElement *element, const char *instance) {
  const char *path = element->origin.path;
  return g_str_has_prefix(path, instance) && path[strlen(instance)] == '.';
}

static void find_bonds_in_view(HaPracticePanel *self) {
  const HaGraph *graph = self->study->graph;
  const HaDocument *document = ha_session_get_document(self->session);
  HaId scope = ha_session_get_scope(self->session);
  const char *instance = ha_session_get_scope_path(self->session);
  g_free(self->in_view);
  self->in_view = g_new0(HaId, graph->n_bonds + 1);
  for (guint i = 0; i < graph->n_bonds; i++) {
    const HaBond *bond = &graph->bonds[i];
    if (scope != HA_NO_ID && !(instance && (lies_within(&graph->elements[bond->from], instance) ||
                                            lies_within(&graph->elements[bond->to], instance))))
      continue;
    for (guint k = 0; k < bond->n_ids; k++) {
      const HaStatement *statement = NULL;
      if (ha_document_get_bond(document, bond->ids[k], &statement) && statement->scope == scope)
        self->in_view[i] = bond->ids[k];
    }
  }
}

static bool is_open(HaPracticePanel *self, guint bond) {
  return self->in_view[bond] && !ha_judge_placed(self->practice->judge)[bond];
}

static guint count_open(HaPracticePanel *self, guint *total) {
  guint count = *total = 0;
  for (guint bond = 0; bond < self->study->graph->n_bonds; bond++) {
    *total += self->in_view[bond] != HA_NO_ID;
    count += is_open(self, bond);
  }
  return count;
}

static guint selected_bond(HaPracticePanel *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  for (guint bond = 0; count == 1 && bond < self->study->graph->n_bonds; bond++)
    if (self->in_view[bond] == ids[0])
      return bond;
  return HA_NONE;
}

static void dress(gpointer data, HaScene *scene) {
  HaPracticePanel *self = data;
  const HaGraph *graph = self->study->graph;
  if (self->study != ha_session_get_study(self->session))
    return;
  g_autofree HaAttempt *by_bond = g_new0(HaAttempt, graph->n_bonds + 1);
  for (guint i = 0; i < self->practice->attempts->len; i++) {
    HaAttempt attempt = g_array_index(self->practice->attempts, HaAttempt, i);
    by_bond[attempt.bond] = attempt;
  }
  for (HaLink *bond = scene->links; bond < scene->links + scene->n_bonds; bond++) {
    if (bond->flat == HA_NONE)
      continue;
    HaVerdict verdict = by_bond[bond->flat].verdict;
    bond->stroke = by_bond[bond->flat].stroke;
    if (verdict == HA_VERDICT_WRONG)
      bond->findings.trouble = HA_TROUBLE_ERROR;
    else if (verdict == HA_VERDICT_NEEDLESS)
      bond->findings.trouble = HA_TROUBLE_WARNING;
    else if (verdict == HA_VERDICT_CONFLICT)
      bond->findings.marks |= HA_MARK_CONFLICT;
    if (ha_judge_derivative_store(self->practice->judge, bond->flat) != HA_NONE)
      bond->findings.marks |= HA_MARK_DERIVATIVE;
  }
}

/* So that a screen reader, which follows the selected bond, gives the verdict on it. */
static char *describe(gpointer data, const HaScene *scene, HaId id) {
  HaPracticePanel *self = data;
  return id == self->spoken_of ? g_strdup(self->status) : NULL;
}

/* The panel */

static void offer_end(GtkButton *button, const char *name) {
  g_autofree char *label = g_strdup_printf(_("At “%s”"), name);
  gtk_button_set_label(button, label);
  gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(button)), PANGO_ELLIPSIZE_MIDDLE);
}

static void follow_selection(HaPracticePanel *self) {
  guint bond = selected_bond(self);
  const HaBondLine *line =
      bond == HA_NONE
          ? NULL
          : ha_document_get_bond(ha_session_get_document(self->session), self->in_view[bond], NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->question), line != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->tail_button), line != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->head_button), line != NULL);
  if (!line)
    return;
  offer_end(self->tail_button, line->from.name);
  offer_end(self->head_button, line->to.name);
}

static void update_controls(HaPracticePanel *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  guint total, n_open = count_open(self, &total);
  g_autofree char *progress =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u of %u stroke", "%u of %u strokes", total),
                      total - n_open, total);
  gtk_label_set_text(self->progress, progress);
  gtk_widget_action_set_enabled(widget, "practice.hint", n_open > 0);
  gtk_widget_action_set_enabled(widget, "practice.show", n_open > 0);
  gtk_widget_action_set_enabled(widget, "practice.next", n_open > 0);
  self->layer.can_undo = self->practice->attempts->len > 0;
  gtk_widget_action_set_enabled(widget, "practice.back", self->layer.can_undo);
  gtk_widget_action_set_enabled(widget, "practice.restart", self->layer.can_undo);
  follow_selection(self);
}

static void say(HaPracticePanel *self, const HaTone *tone, const char *reason) {
  gtk_widget_set_css_classes(self->verdict, (const char *[]){tone->style, NULL});
  gtk_image_set_from_icon_name(self->icon, tone->icon);
  gtk_label_set_text(self->title, _(tone->title));
  gtk_label_set_text(self->reason, reason);
  g_free(self->status);
  /* Translators: a verdict (Right), then its reason */
  self->layer.status = self->status =
      g_strdup_printf(C_("verdict", "%s: %s"), _(tone->title), reason);
  g_strdelimit(self->status, "\n", ' ');
  update_controls(self);
  ha_session_set_layer(self->session, &self->layer);
}

static void invite(HaPracticePanel *self) {
  guint total, n_open = count_open(self, &total);
  g_array_set_size(self->lit, 0);
  self->spoken_of = HA_NO_ID;
  if (total > 0 && n_open == 0) {
    g_autofree char *summary = ha_practice_sum_up(self->practice, self->study);
    say(self, ha_tone_of_end(self->practice), summary);
  } else {
    say(self, &HA_TONE_INVITING,
        total > 0 ? _("Click each bond near the end that receives the effort.")
                  : _("There is no bond to practise on here. To practise inside a component, open "
                      "one of its instances."));
  }
}

static void tell_verdict(HaPracticePanel *self, HaVerdict verdict, const char *why) {
  guint total;
  g_array_set_size(self->lit, 0);
  g_autofree char *reason = ha_verdict_explain(verdict, why);
  if (count_open(self, &total) > 0 || total == 0) {
    say(self, ha_tone_of_verdict(verdict), reason);
    return;
  }
  g_autofree char *summary = ha_practice_sum_up(self->practice, self->study);
  g_autofree char *both = g_strjoin("\n", why, summary, NULL);
  say(self, ha_tone_of_end(self->practice), both);
}

static void choose(gpointer data, guint bond, HaStroke stroke) {
  HaPracticePanel *self = data;
  if (stroke == HA_STROKE_NONE) {
    ha_practice_remove(self->practice, bond);
    invite(self);
    return;
  }
  g_autofree char *why = NULL;
  HaVerdict verdict = ha_practice_place(self->practice, bond, stroke, &why);
  self->spoken_of = self->in_view[bond];
  tell_verdict(self, verdict, why);
}

static void give_hint(GtkWidget *widget, const char *name, GVariant *parameter) {
  HaPracticePanel *self = HA_PRACTICE_PANEL(widget);
  const HaGraph *graph = self->study->graph;
  g_autofree bool *wanted = g_new(bool, graph->n_bonds + 1);
  for (guint bond = 0; bond < graph->n_bonds; bond++)
    wanted[bond] = is_open(self, bond);
  g_auto(HaHint) hint = {0};
  if (!ha_judge_hint(self->practice->judge, wanted, &hint))
    return;
  self->practice->n_hints++;
  self->spoken_of = self->in_view[hint.bond];
  ha_session_select(self->session, &self->spoken_of, 1);
  if (g_str_equal(name, "practice.show")) {
    HaVerdict verdict = ha_practice_place(self->practice, hint.bond, hint.stroke, NULL);
    tell_verdict(self, verdict, hint.answer);
    return;
  }
  g_array_set_size(self->lit, 0);
  ha_ids_add_element(self->lit, &graph->elements[hint.element]);
  say(self, &HA_TONE_HINT, hint.nudge);
}

/* In the graph's order, which tells nothing of the order to work in. */
static void select_next(GtkWidget *widget, const char *name, GVariant *parameter) {
  HaPracticePanel *self = HA_PRACTICE_PANEL(widget);
  guint count = self->study->graph->n_bonds, first = selected_bond(self) + 1;
  for (guint i = 0; i < count; i++) {
    if (is_open(self, (first + i) % count)) {
      ha_session_select(self->session, &self->in_view[(first + i) % count], 1);
      return;
    }
  }
}

static void choose_end(GtkWidget *widget, const char *name, GVariant *at_head) {
  guint bond = selected_bond(HA_PRACTICE_PANEL(widget));
  if (bond != HA_NONE)
    choose(widget, bond, g_variant_get_boolean(at_head) ? HA_STROKE_AT_TO : HA_STROKE_AT_FROM);
}

static void take_back(GtkWidget *widget, const char *name, GVariant *parameter) {
  const GArray *attempts = HA_PRACTICE_PANEL(widget)->practice->attempts;
  choose(widget, g_array_index(attempts, HaAttempt, attempts->len - 1).bond, HA_STROKE_NONE);
}

static void undo(gpointer self) {
  take_back(self, NULL, NULL);
}

static void follow_scope(HaPracticePanel *self) {
  find_bonds_in_view(self);
  invite(self);
}

static void begin(HaPracticePanel *self, const HaPractice *earlier) {
  HaStudy *study = ha_study_ref(ha_session_get_study(self->session));
  HaPractice *practice = ha_practice_new(study->graph, study->causality, earlier);
  g_clear_pointer(&self->practice, ha_practice_free);
  g_clear_pointer(&self->study, ha_study_unref);
  self->study = study;
  self->practice = practice;
  follow_scope(self);
}

static void restart(GtkWidget *widget, const char *name, GVariant *parameter) {
  begin(HA_PRACTICE_PANEL(widget), NULL);
}

static void follow_study(HaPracticePanel *self) {
  if (self->study != ha_session_get_study(self->session))
    begin(self, self->practice);
}

void ha_practice_panel_stop(HaPracticePanel *self) {
  if (!self->session)
    return;
  g_signal_handlers_disconnect_by_data(self->session, self);
  ha_session_drop_layer(self->session, &self->layer);
  g_clear_object(&self->session);
}

static void ha_practice_panel_finalize(GObject *object) {
  HaPracticePanel *self = HA_PRACTICE_PANEL(object);
  ha_practice_panel_stop(self);
  g_clear_pointer(&self->practice, ha_practice_free);
  g_clear_pointer(&self->study, ha_study_unref);
  g_array_unref(self->lit);
  g_free(self->in_view);
  g_free(self->status);
  G_OBJECT_CLASS(ha_practice_panel_parent_class)->finalize(object);
}

static void ha_practice_panel_class_init(HaPracticePanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_practice_panel_finalize;
  gtk_widget_class_install_action(widget_class, "practice.hint", NULL, give_hint);
  gtk_widget_class_install_action(widget_class, "practice.show", NULL, give_hint);
  gtk_widget_class_install_action(widget_class, "practice.next", NULL, select_next);
  gtk_widget_class_install_action(widget_class, "practice.choose", "b", choose_end);
  gtk_widget_class_install_action(widget_class, "practice.back", NULL, take_back);
  gtk_widget_class_install_action(widget_class, "practice.restart", NULL, restart);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/practice-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, HaPracticePanel, progress);
  gtk_widget_class_bind_template_child(widget_class, HaPracticePanel, verdict);
  gtk_widget_class_bind_template_child(widget_class, HaPracticePanel, icon);
  gtk_widget_class_bind_template_child(widget_class, HaPracticePanel, title);
  gtk_widget_class_bind_template_child(widget_class, HaPracticePanel, reason);
  gtk_widget_class_bind_template_child(widget_class, HaPracticePanel, question);
  gtk_widget_class_bind_template_child(widget_class, HaPracticePanel, tail_button);
  gtk_widget_class_bind_template_child(widget_class, HaPracticePanel, head_button);
}

static void ha_practice_panel_init(HaPracticePanel *self) {
  self->lit = g_array_new(FALSE, FALSE, sizeof(HaId));
  self->layer = (HaLayer){.conceals = true,
                          .lit = self->lit,
                          .data = self,
                          .dress = dress,
                          .describe = describe,
                          .choose = choose,
                          .undo = undo};
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_practice_panel_new(HaSession *session) {
  HaPracticePanel *self = g_object_new(HA_TYPE_PRACTICE_PANEL, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_swapped(session, "study-changed", G_CALLBACK(follow_study), self);
  g_signal_connect_swapped(session, "scope-changed", G_CALLBACK(follow_scope), self);
  g_signal_connect_swapped(session, "selection-changed", G_CALLBACK(follow_selection), self);
  begin(self, NULL);
  return GTK_WIDGET(self);
}
