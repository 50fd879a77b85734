#include "app/causality-pane.h"

#include "app/causality-player.h"
#include "app/diagnostic-row.h"
#include "app/practice-panel.h"
#include "base/i18n.h"
#include "draw/scene-paint.h"
#include "exchange/summary.h"

enum {
  MOST_FINDINGS = 50,
  SAMPLE_WIDTH = 52,
  SAMPLE_HEIGHT = 30,
  SAMPLE_LINE = 19,
  SAMPLE_MARGIN = 4,
  GAP = 10
};

struct _HaCausalityPane {
  AdwBin parent_instance;
  HaSession *session; /* owned, as is the study that is shown */
  HaStudy *study;

  GtkStack *stack;
  GtkLabel *headline, *all_well, *rest;
  GtkListBox *findings;
  GtkFlowBox *key;
  AdwBin *player, *practice;
};

G_DEFINE_FINAL_TYPE(HaCausalityPane, ha_causality_pane, ADW_TYPE_BIN)

static GtkWidget *put_side_by_side(GtkWidget *first, GtkWidget *second) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, GAP);
  gtk_box_append(GTK_BOX(box), first);
  gtk_box_append(GTK_BOX(box), second);
  return box;
}

/* The key */

static void draw_sample(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer marks) {
  bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  ha_paint_sample_bond(cr, (HaPoint){SAMPLE_MARGIN, SAMPLE_LINE},
                       (HaPoint){width - SAMPLE_MARGIN, SAMPLE_LINE}, GPOINTER_TO_UINT(marks),
                       ha_inks(dark));
}

static void add_to_key(HaCausalityPane *self, guint marks, const char *meaning) {
  GtkWidget *sample = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SAMPLE_WIDTH,
                                   "content-height", SAMPLE_HEIGHT, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(sample), draw_sample, GUINT_TO_POINTER(marks),
                                 NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(gtk_widget_queue_draw), sample, G_CONNECT_SWAPPED);
  GtkWidget *label = gtk_label_new(meaning);
  gtk_widget_add_css_class(label, "caption");
  gtk_widget_set_margin_top(label, 2 * SAMPLE_LINE - SAMPLE_HEIGHT);
  gtk_flow_box_append(self->key, put_side_by_side(sample, label));
}

/* Findings */

static char *summarise(const HaStudy *study) {
  if (study->system)
    return ha_summary_headline(study);
  guint n_conflicts = 0;
  for (guint i = 0; i < study->causality->conflicts->len; i++)
    n_conflicts += ((const HaDiagnostic *)study->causality->conflicts->pdata[i])->severity ==
                   HA_SEVERITY_ERROR;
  if (n_conflicts == 0)
    return g_strdup(_("Causality so far"));
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u causal conflict", "%u causal conflicts", n_conflicts),
      n_conflicts);
}

static void list_findings(HaCausalityPane *self, const HaStudy *study) {
  g_autoptr(HaDiagnostics) loops = ha_diagnostics_new();
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  /* The equations have the last word on whether a conflict is real. */
  if (study->system)
    ha_summary_add_loops(study->system, loops);
  else
    g_ptr_array_extend(all, study->causality->conflicts, NULL, NULL);
  g_ptr_array_extend(all, study->causality->loose_pins, NULL, NULL);
  g_ptr_array_extend(all, study->causality->notes, NULL, NULL);
  g_ptr_array_extend(all, loops, NULL, NULL);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->findings, 0));)
    gtk_list_box_remove(self->findings, GTK_WIDGET(row));
  guint shown = MIN(all->len, MOST_FINDINGS);
  for (guint i = 0; i < shown; i++) {
    GtkWidget *row = ha_diagnostic_row_new(self->session, all->pdata[i]);
    ha_diagnostic_row_hide_place(HA_DIAGNOSTIC_ROW(row));
    gtk_list_box_append(self->findings, row);
  }
  guint rest = all->len - shown;
  g_autofree char *text =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);
  gtk_label_set_text(self->rest, text);
  gtk_widget_set_visible(GTK_WIDGET(self->rest), rest > 0);
  gtk_widget_set_visible(GTK_WIDGET(self->findings), shown > 0);
  gtk_widget_set_visible(GTK_WIDGET(self->all_well), shown == 0);
}

static void choose_page(HaCausalityPane *self) {
  const char *page = self->study->graph->n_bonds ? "causality" : "empty";
  gtk_stack_set_visible_child_name(self->stack,
                                   adw_bin_get_child(self->practice) ? "practice" : page);
}

static void follow_study(HaCausalityPane *self) {
  HaStudy *study = ha_session_get_study(self->session);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !study || study == self->study)
    return;
  g_clear_pointer(&self->study, ha_study_unref);
  self->study = ha_study_ref(study);
  g_autofree char *headline = summarise(study);
  gtk_label_set_text(self->headline, headline);
  list_findings(self, study);
  choose_page(self);
}

static void reveal_finding(GtkListBox *list, HaDiagnosticRow *row) {
  ha_diagnostic_row_reveal(row);
}

static void toggle_practice(GtkWidget *widget, const char *name, GVariant *parameter) {
  HaCausalityPane *self = HA_CAUSALITY_PANE(widget);
  GtkWidget *panel = adw_bin_get_child(self->practice);
  if (panel)
    ha_practice_panel_stop(HA_PRACTICE_PANEL(panel));
  adw_bin_set_child(self->practice, panel ? NULL : ha_practice_panel_new(self->session));
  choose_page(self);
}

static void ha_causality_pane_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ha_causality_pane_parent_class)->map(widget);
  follow_study(HA_CAUSALITY_PANE(widget));
}

static void ha_causality_pane_dispose(GObject *object) {
  g_clear_object(&HA_CAUSALITY_PANE(object)->session);
  g_clear_pointer(&HA_CAUSALITY_PANE(object)->study, ha_study_unref);
  G_OBJECT_CLASS(ha_causality_pane_parent_class)->dispose(object);
}

static void ha_causality_pane_class_init(HaCausalityPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_causality_pane_dispose;
  widget_class->map = ha_causality_pane_map;

  gtk_widget_class_install_action(widget_class, "causality.practise", NULL, toggle_practice);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/causality-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, stack);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, headline);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, all_well);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, rest);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, findings);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, key);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, player);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, practice);
  gtk_widget_class_bind_template_callback(widget_class, reveal_finding);
}

static void ha_causality_pane_init(HaCausalityPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  add_to_key(self, 0, _("This end receives the effort"));
  add_to_key(self, HA_MARK_DERIVATIVE, _("Derivative causality"));
  add_to_key(self, HA_MARK_FREE_CHOICE, _("Free choice"));
  add_to_key(self, HA_MARK_PINNED, _("Pinned"));
  add_to_key(self, HA_MARK_CONFLICT, _("Conflict"));
}

GtkWidget *ha_causality_pane_new(HaSession *session) {
  HaCausalityPane *self = g_object_new(HA_TYPE_CAUSALITY_PANE, NULL);
  self->session = g_object_ref(session);
  adw_bin_set_child(self->player, ha_causality_player_new(session));
  g_signal_connect_object(session, "study-changed", G_CALLBACK(follow_study), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
