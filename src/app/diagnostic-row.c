#include "app/diagnostic-row.h"

#include "base/i18n.h"
#include "model/edit.h"

struct _HaDiagnosticRow {
  GtkListBoxRow parent_instance;
  HaSession *session; /* owned */
  HaDiagnostics *own; /* holds the one copy */

  GtkImage *icon;
  GtkLabel *message, *place, *fix_label;
  GtkWidget *fix_button;
};

G_DEFINE_FINAL_TYPE(HaDiagnosticRow, ha_diagnostic_row, GTK_TYPE_LIST_BOX_ROW)

static const struct {
  const char *icon, *style, *title;
} looks[] = {
    [HA_SEVERITY_NOTE] = {"dialog-information-symbolic", "dim-label", N_("Note")},
    [HA_SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning", N_("Warning")},
    [HA_SEVERITY_UNFINISHED] = {"document-edit-symbolic", "accent", N_("Not finished yet")},
    [HA_SEVERITY_ERROR] = {"dialog-error-symbolic", "error", N_("Error")},
};

static const HaDiagnostic *diagnostic_of(HaDiagnosticRow *self) {
  return self->own->pdata[0];
}

static void apply_fix(HaDiagnosticRow *self) {
  if (diagnostic_of(self)->fix.kind == HA_FIX_ALLOW_FMUS) {
    gtk_widget_activate_action(GTK_WIDGET(self), "win.allow-fmus", NULL);
    return;
  }
  /* The edit may take this row out of its list. */
  g_autoptr(HaSession) session = g_object_ref(self->session);
  g_autoptr(GError) error = NULL;
  /* A second click must not reverse the bond back before the new study arrives. */
  gtk_widget_set_sensitive(self->fix_button, FALSE);
  if (ha_edit_apply_fix(ha_session_get_document(session), &diagnostic_of(self)->fix, &error))
    ha_session_edited(session);
  else if (error)
    ha_session_say(session, error->message);
}

static char *describe_place(const HaPosition *position) {
  if (position->line == 0)
    return NULL;
  if (!position->file)
    return g_strdup_printf(_("Line %d"), position->line);
  g_autofree char *name = g_filename_display_basename(position->file);
  return g_strdup_printf(_("%s, line %d"), name, position->line);
}

static void show_diagnostic(HaDiagnosticRow *self) {
  const HaDiagnostic *diagnostic = diagnostic_of(self);
  GtkWidget *icon = GTK_WIDGET(self->icon);
  gtk_image_set_from_icon_name(self->icon, looks[diagnostic->severity].icon);
  gtk_widget_add_css_class(icon, looks[diagnostic->severity].style);
  gtk_widget_set_tooltip_text(icon, _(looks[diagnostic->severity].title));
  gtk_label_set_text(self->message, diagnostic->message);

  g_autofree char *place = describe_place(&diagnostic->position);
  gtk_label_set_text(self->place, place ? place : "");
  gtk_widget_set_visible(GTK_WIDGET(self->place), place != NULL);

  gtk_label_set_text(self->fix_label, diagnostic->fix.label ? diagnostic->fix.label : "");
  gtk_widget_set_visible(self->fix_button, diagnostic->fix.kind != HA_FIX_NONE);
  gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(self), diagnostic->ids->len > 0);
}

static void ha_diagnostic_row_finalize(GObject *object) {
  HaDiagnosticRow *self = HA_DIAGNOSTIC_ROW(object);
  g_clear_object(&self->session);
  g_ptr_array_unref(self->own);
  G_OBJECT_CLASS(ha_diagnostic_row_parent_class)->finalize(object);
}

static void ha_diagnostic_row_class_init(HaDiagnosticRowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_diagnostic_row_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/diagnostic-row.ui");
  gtk_widget_class_bind_template_child(widget_class, HaDiagnosticRow, icon);
  gtk_widget_class_bind_template_child(widget_class, HaDiagnosticRow, message);
  gtk_widget_class_bind_template_child(widget_class, HaDiagnosticRow, place);
  gtk_widget_class_bind_template_child(widget_class, HaDiagnosticRow, fix_label);
  gtk_widget_class_bind_template_child(widget_class, HaDiagnosticRow, fix_button);
  gtk_widget_class_bind_template_callback(widget_class, apply_fix);
}

static void ha_diagnostic_row_init(HaDiagnosticRow *self) {
  self->own = ha_diagnostics_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_diagnostic_row_new(HaSession *session, const HaDiagnostic *diagnostic) {
  HaDiagnosticRow *self = g_object_new(HA_TYPE_DIAGNOSTIC_ROW, NULL);
  g_autoptr(GPtrArray) original = g_ptr_array_new();
  g_ptr_array_add(original, (gpointer)diagnostic);
  ha_diagnostics_add_copies(self->own, original);
  self->session = g_object_ref(session);
  show_diagnostic(self);
  return GTK_WIDGET(self);
}

void ha_diagnostic_row_reveal(HaDiagnosticRow *self) {
  /* A new selection may take this row out of its list. */
  g_autoptr(HaSession) session = g_object_ref(self->session);
  g_autoptr(GArray) ids = g_array_ref(diagnostic_of(self)->ids);
  ha_session_reveal(session, (const HaId *)ids->data, ids->len);
}

void ha_diagnostic_row_hide_place(HaDiagnosticRow *self) {
  gtk_widget_hide(GTK_WIDGET(self->place));
}

void ha_diagnostic_row_make_bar(HaDiagnosticRow *self) {
  ha_diagnostic_row_hide_place(self);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_parent(self->fix_button)),
                                 GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_set_hexpand(GTK_WIDGET(self->message), TRUE);
  gtk_label_set_ellipsize(self->fix_label, PANGO_ELLIPSIZE_NONE);
  gtk_widget_set_valign(self->fix_button, GTK_ALIGN_CENTER);
  gtk_widget_set_valign(GTK_WIDGET(self->icon), GTK_ALIGN_CENTER);
}
