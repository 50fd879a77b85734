#include "app/causality-pane.h"

#include "app/causality-steps.h"
#include "app/diagnostic-row.h"
#include "base/i18n.h"
#include "draw/scene-paint.h"
#include "exchange/summary.h"

enum { MOST_FINDINGS = 50, SAMPLE_WIDTH = 52, SAMPLE_HEIGHT = 26, SAMPLE_MARGIN = 4, GAP = 10 };

struct _HaCausalityPane {
  AdwBin parent_instance;
  HaSession *session; /* owned */

  GtkStack *stack;
  GtkLabel *headline, *all_well, *rest;
  GtkListBox *findings;
  GtkFlowBox *key;
  HaCausalitySteps *steps;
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
  ha_paint_sample_bond(cr, (HaPoint){SAMPLE_MARGIN, height / 2.0},
                       (HaPoint){width - SAMPLE_MARGIN, height / 2.0}, GPOINTER_TO_UINT(marks),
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

static void follow_study(HaCausalityPane *self) {
  HaStudy *study = ha_session_get_study(self->session);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !study ||
      study == ha_causality_steps_get_study(self->steps))
    return;
  g_autofree char *headline = summarise(study);
  gtk_label_set_text(self->headline, headline);
  list_findings(self, study);
  ha_causality_steps_set_study(self->steps, study);
  gtk_stack_set_visible_child_name(self->stack, study->graph->n_bonds ? "causality" : "empty");
}

static void reveal_finding(GtkListBox *list, HaDiagnosticRow *row) {
  ha_diagnostic_row_reveal(row);
}

/* Steps */

static void set_up_step(GtkSignalListItemFactory *factory, GtkListItem *item) {
  GtkWidget *number =
      g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "valign", GTK_ALIGN_START, "css-classes",
                   (const char *[]){"dim-label", "numeric", NULL}, NULL);
  GtkWidget *reason = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  gtk_list_item_set_child(item, put_side_by_side(number, reason));
}

static void bind_step(HaCausalityPane *self, GtkListItem *item) {
  GtkWidget *row = gtk_list_item_get_child(item);
  g_autofree char *number = g_strdup_printf("%u", gtk_list_item_get_position(item) + 1);
  guint count = g_list_model_get_n_items(G_LIST_MODEL(self->steps));
  GtkLabel *label = GTK_LABEL(gtk_widget_get_first_child(row));
  gtk_label_set_text(label, number);
  gtk_label_set_width_chars(label, g_snprintf(NULL, 0, "%u", count));
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static void reveal_step(HaCausalityPane *self, guint position) {
  const HaStudy *study = ha_causality_steps_get_study(self->steps);
  const HaCausalStep *step = &study->causality->steps[position];
  const HaOrigin *origin = &study->graph->elements[step->element].origin;
  const HaBond *bond = &study->graph->bonds[step->bond];
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  g_array_append_vals(ids, bond->ids, bond->n_ids);
  if (origin->id != HA_NO_ID)
    g_array_append_val(ids, origin->id);
  if (origin->top_id != origin->id)
    g_array_append_val(ids, origin->top_id);
  ha_session_reveal(self->session, (const HaId *)ids->data, ids->len);
}

static void ha_causality_pane_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ha_causality_pane_parent_class)->map(widget);
  follow_study(HA_CAUSALITY_PANE(widget));
}

static void ha_causality_pane_dispose(GObject *object) {
  g_clear_object(&HA_CAUSALITY_PANE(object)->session);
  G_OBJECT_CLASS(ha_causality_pane_parent_class)->dispose(object);
}

static void ha_causality_pane_class_init(HaCausalityPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_causality_pane_dispose;
  widget_class->map = ha_causality_pane_map;

  g_type_ensure(HA_TYPE_CAUSALITY_STEPS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/causality-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, stack);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, headline);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, all_well);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, rest);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, findings);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, key);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPane, steps);
  gtk_widget_class_bind_template_callback(widget_class, reveal_finding);
  gtk_widget_class_bind_template_callback(widget_class, reveal_step);
  gtk_widget_class_bind_template_callback(widget_class, set_up_step);
  gtk_widget_class_bind_template_callback(widget_class, bind_step);
}

static void ha_causality_pane_init(HaCausalityPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  add_to_key(self, 0, _("This end receives the effort"));
  add_to_key(self, HA_MARK_DERIVATIVE, _("Derivative causality"));
  add_to_key(self, HA_MARK_FREE_CHOICE, _("Free choice"));
  add_to_key(self, HA_MARK_CONFLICT, _("Conflict"));
}

GtkWidget *ha_causality_pane_new(HaSession *session) {
  HaCausalityPane *self = g_object_new(HA_TYPE_CAUSALITY_PANE, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(follow_study), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
