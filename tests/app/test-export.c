/* Pictures, the clipboard and the CSV options, in the real window. */
#include "harness.h"

#include "app/canvas-private.h"
#include "model/edit.h"

/* The charge is 2 exp(-t) C, and the current as many A. */
static const char DECAY[] = "0 node(domain = electrical) at (0, 0)\n"
                            "C cap(0.002, q0 = 2) at (0, 100)\n"
                            "R load(500) at (100, 0)\n"
                            "node -> cap, load\n"
                            "simulate(stop = 1, rtol = 1e-9)\n";

static bool is_enabled(HaWindow *window, const char *action) {
  return g_action_group_get_action_enabled(G_ACTION_GROUP(window), action);
}

static char *read_file(const char *name) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(name, &text, NULL, NULL));
  return text;
}

static void keep_texture(GObject *clipboard, GAsyncResult *result, gpointer texture) {
  *(GdkTexture **)texture =
      gdk_clipboard_read_texture_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void test_pictures_reach_files_and_the_clipboard(void) {
  HaWindow *window = ha_harness_open("decay.bgraph", DECAY);
  HA_WAIT_UNTIL(is_enabled(window, "export-charts"));
  HaCanvas *canvas = ha_harness_find_type(window, HA_TYPE_CANVAS);
  canvas->options[HA_OPTION_NUMBERS] = true;
  gtk_widget_activate_action(GTK_WIDGET(window), "win.export-graph", "s", "svg");
  ha_harness_choose_file(window, "typed.tex");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Exported “typed.tex”"));
  g_autofree char *tex = read_file("typed.tex");
  g_assert_nonnull(strstr(tex, "{load};"));
  g_assert_nonnull(strstr(tex, "{2};"));

  gtk_widget_activate_action(GTK_WIDGET(window), "win.copy-charts", NULL);
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(window));
  g_assert_true(
      gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), "image/svg+xml"));
  g_autoptr(GdkTexture) texture = NULL;
  gdk_clipboard_read_texture_async(clipboard, NULL, keep_texture, &texture);
  HA_WAIT_UNTIL(g_atomic_pointer_get(&texture));
  g_assert_cmpint(gdk_texture_get_width(texture), >, gdk_texture_get_height(texture));

  /* Charts of an older model are not offered. */
  HaSession *session = ha_window_get_session(window);
  ha_edit_add_element(ha_session_get_document(session), HA_NO_ID, HA_KIND_R, 200, 200);
  ha_session_edited(session);
  ha_harness_study(window);
  g_assert_false(is_enabled(window, "export-charts"));
  g_assert_true(is_enabled(window, "export-graph"));
  ha_harness_close_all();
}

static void test_a_model_goes_to_modelica_and_back(void) {
  HaWindow *window = ha_harness_open("decay.bgraph", DECAY);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.export-model", "s", ".mo");
  ha_harness_choose_file(window, "Decay.mo");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Exported “Decay.mo”"));
  ha_harness_close_all();

  window = ha_harness_start();
  g_assert_true(g_file_set_contents(
      "Parts.mo", "model Parts\n  extends Base;\n  Real <b>[3];\nend Parts;", -1, NULL));
  g_autoptr(GFile) parts = g_file_new_for_path("Parts.mo");
  ha_window_open(window, parts);
  g_assert_nonnull(ha_harness_find_text(ha_harness_dialog(window), "Line 2: “extends”"));
  ha_harness_screenshot("import-refused");
  ha_harness_answer(window, "Close");

  gtk_widget_activate_action(GTK_WIDGET(window), "win.import-modelica", NULL);
  ha_harness_choose_file(window, "Decay.mo");
  HA_WAIT_UNTIL(ha_window_get_session(window));
  g_assert_cmpstr(ha_system_state_names(ha_harness_study(window)->system)[0], ==, "cap_q");
  g_assert_null(ha_document_path(ha_session_get_document(ha_window_get_session(window))));
  ha_harness_screenshot("imported");
  ha_harness_close_all();
}

static void test_csv_follows_its_options(void) {
  HaWindow *window = ha_harness_open("decay.bgraph", DECAY);
  ha_harness_keys(window, "ctrl+shift+e");
  GtkWindow *dialog = ha_harness_dialog(window);
  ha_harness_click(ha_harness_find_label(dialog, "cap.q"));
  g_assert_false(gtk_widget_is_sensitive(ha_harness_find_label(dialog, "Export…")));
  ha_harness_click(ha_harness_find_type(dialog, GTK_TYPE_SEARCH_ENTRY));
  ha_harness_type(dialog, "load.f");
  HA_WAIT_UNTIL(!ha_harness_find_label(dialog, "cap.q") && ha_harness_find_label(dialog, "load.f"));
  ha_harness_click(ha_harness_find_label(dialog, "load.f"));
  ha_harness_click(ha_harness_find_label(dialog, "Units in the Header"));
  gtk_spin_button_set_value(ha_harness_find_type(dialog, GTK_TYPE_SPIN_BUTTON), 3);
  GtkWidget *format = ha_harness_find_label(dialog, "Separator and Decimal Mark");
  adw_combo_row_set_selected(ADW_COMBO_ROW(gtk_widget_get_ancestor(format, ADW_TYPE_COMBO_ROW)), 1);
  ha_harness_answer(window, "Export…");
  ha_harness_choose_file(window, "current.csv");
  HA_WAIT_UNTIL(ha_harness_find_text(window, "Exported 3 rows"));
  g_autofree char *text = read_file("current.csv");
  g_assert_true(g_str_has_prefix(text, "time [s];load.f [A]\n0;2\n0,5;1,21306"));
  g_assert_nonnull(strstr(text, "\n1;0,73575"));
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/export/pictures-reach-files-and-the-clipboard",
                  test_pictures_reach_files_and_the_clipboard);
  g_test_add_func("/export/a-model-goes-to-modelica-and-back",
                  test_a_model_goes_to_modelica_and_back);
  g_test_add_func("/export/csv-follows-its-options", test_csv_follows_its_options);
  return ha_harness_run();
}
