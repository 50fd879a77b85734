/* The commands that take a model out of the window: to files, the clipboard and paper. */
#include "app/window-private.h"

#include "app/canvas-private.h"
#include "app/export-chooser.h"
#include "app/export-dialog.h"
#include "app/layer.h"
#include "app/model-export.h"
#include "app/picture-export.h"
#include "app/plots-pane.h"
#include "app/printing.h"
#include "app/report-export.h"
#include "base/i18n.h"

/* What the canvas shows, or NULL. */
static HaPicture *picture_graph(HaWindow *self) {
  HaSession *session = self->session;
  HaCanvas *canvas = HA_CANVAS(adw_bin_get_child(self->canvas));
  const HaDocument *document = ha_session_get_document(session);
  const HaLayer *layer = ha_session_get_layer(session);
  if (ha_scene_would_be_empty(document, ha_session_get_scope(session)))
    return NULL;
  /* Strokes that lag behind an edit will do for the screen, but not for a file. */
  g_autoptr(HaStudy) fresh = ha_session_is_studying(session) ? ha_study_new(document) : NULL;
  HaScene *scene = ha_scene_new((HaSceneSource){
      .document = document,
      .scope = ha_session_get_scope(session),
      .scope_path = ha_session_get_scope_path(session),
      .study = fresh ? fresh : ha_session_get_study(session),
      .previous = ha_canvas_get_scene(canvas),
      .with_numbers = canvas->options[HA_OPTION_NUMBERS] || ha_session_wants_numbers(session),
      .with_variables = canvas->options[HA_OPTION_VARIABLES],
      .without_findings = layer->conceals,
  });
  /* A practice goes out with the user's strokes, which are those of the session's own study. */
  if (layer->conceals && layer->dress && !fresh)
    layer->dress(layer->data, scene);
  HaPicture *picture = ha_picture_of_scene(scene);
  if (canvas->options[HA_OPTION_DOMAINS])
    ha_picture_colour_domains(picture);
  return picture;
}

static bool has_charts(HaWindow *self) {
  const HaJob *job = self->simulation ? ha_simulation_get_job(self->simulation) : NULL;
  return job && job->charts->len > 0 && !ha_simulation_is_stale(self->simulation) &&
         !ha_simulation_is_running(self->simulation) && !ha_session_is_studying(self->session);
}

static HaPicture *picture_charts(HaWindow *self) {
  HaPlotsPane *pane = HA_PLOTS_PANE(adw_bin_get_child(self->plots));
  return has_charts(self) ? ha_chart_view_picture(ha_plots_pane_get_charts(pane)) : NULL;
}

/* Files */

typedef struct {
  HaPicture *(*make)(HaWindow *self);
  HaPictureFormat format;
} Wish;

static void write_picture(GtkWindow *window, const char *path, const char *name, gpointer data) {
  Wish *wish = data;
  g_autoptr(HaPicture) picture = wish->make(HA_WINDOW(window));
  if (!picture) {
    ha_export_refuse(window, name, _("There is nothing up to date to draw yet."));
    return;
  }
  ha_picture_save(picture, wish->format, path, name, window, HA_WINDOW(window)->session);
}

static void choose_file(HaWindow *self, const char *title, const char *suffix, Wish wish) {
  ha_window_finish_typing(self);
  ha_picture_format_of(suffix, &wish.format);
  ha_export_choose(GTK_WINDOW(self), self->session,
                   (HaExportQuestion){.title = title,
                                      .suffix = suffix,
                                      .take = write_picture,
                                      .data = g_memdup2(&wish, sizeof wish),
                                      .clear = g_free});
}

static void export_graph(GSimpleAction *action, GVariant *ending, gpointer self) {
  g_autofree char *suffix = g_strconcat(".", g_variant_get_string(ending, NULL), NULL);
  choose_file(self, _("Export Graph"), suffix, (Wish){.make = picture_graph});
}

static void export_charts(GSimpleAction *action, GVariant *ending, gpointer self) {
  /* Translators: part of a file's name, as in cart-charts.svg. */
  g_autofree char *suffix =
      g_strconcat("-", _("charts"), ".", g_variant_get_string(ending, NULL), NULL);
  choose_file(self, _("Export Charts"), suffix, (Wish){.make = picture_charts});
}

static void export_csv_with_options(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  ha_window_finish_typing(self);
  ha_export_dialog_show(self->session, GTK_WINDOW(self));
}

static void export_model(GSimpleAction *action, GVariant *target, gpointer data) {
  HaWindow *self = data;
  ha_window_finish_typing(self);
  ha_model_export(GTK_WINDOW(self), self->session, g_variant_get_string(target, NULL));
}

static void export_report(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  ha_window_finish_typing(self);
  g_autofree char *name = ha_window_dup_name(self);
  ha_export_report(GTK_WINDOW(self), self->session, name);
}

/* The clipboard and paper */

static void copy(HaWindow *self, HaPicture *(*make)(HaWindow *self), const char *message) {
  ha_window_finish_typing(self);
  g_autoptr(HaPicture) picture = make(self);
  if (!picture) {
    ha_window_say(self, _("There is nothing up to date to draw yet."));
    return;
  }
  ha_picture_copy(picture, GTK_WIDGET(self), self->session, message);
}

static void copy_graph(GSimpleAction *action, GVariant *parameter, gpointer self) {
  copy(self, picture_graph, _("Copied the graph as a picture"));
}

static void copy_charts(GSimpleAction *action, GVariant *parameter, gpointer self) {
  copy(self, picture_charts, _("Copied the charts as a picture"));
}

static void print(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  ha_window_finish_typing(self);
  const HaStudy *study = ha_session_get_study(self->session);
  g_autofree char *name = ha_window_dup_name(self);
  ha_print_page(GTK_WINDOW(self), study && study->graph->title ? study->graph->title : name,
                picture_graph(self), picture_charts(self));
}

static void enable(HaWindow *self, const char *name, bool enabled) {
  g_object_set(g_action_map_lookup_action(G_ACTION_MAP(self), name), "enabled", enabled, NULL);
}

void ha_window_update_exports(HaWindow *self) {
  HaSession *session = self->session;
  const HaStudy *study = session ? ha_session_get_study(session) : NULL;
  bool graph = session && !ha_scene_would_be_empty(ha_session_get_document(session),
                                                   ha_session_get_scope(session));
  bool charts = has_charts(self);
  enable(self, "export-csv-with-options", study && study->system);
  enable(self, "export-model", study && study->system);
  enable(self, "export-report", study && study->system && !ha_session_get_layer(session)->conceals);
  enable(self, "export-graph", graph);
  enable(self, "copy-graph", graph);
  enable(self, "export-charts", charts);
  enable(self, "copy-charts", charts);
  enable(self, "print", graph || charts);
}

void ha_window_install_exports(HaWindow *self) {
  static const GActionEntry actions[] = {
      {.name = "export-csv-with-options", .activate = export_csv_with_options},
      {.name = "export-model", .activate = export_model, .parameter_type = "s"},
      {.name = "export-graph", .activate = export_graph, .parameter_type = "s"},
      {.name = "export-charts", .activate = export_charts, .parameter_type = "s"},
      {.name = "export-report", .activate = export_report},
      {.name = "copy-graph", .activate = copy_graph},
      {.name = "copy-charts", .activate = copy_charts},
      {.name = "print", .activate = print},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  ha_model_export_fill_menu(self->export_model_menu, "win.export-model");
}
