#include "app/manual-page.h"
#include "app/manual.h"
#include "harness.h"

static GtkWidget *find_manual(void) {
  for (GList *item = gtk_application_get_windows(ha_harness_application()); item; item = item->next)
    if (HA_IS_MANUAL(item->data) && gtk_widget_get_mapped(item->data))
      return item->data;
  return NULL;
}

static GtkWidget *page(void) {
  return ha_harness_find_type(find_manual(), HA_TYPE_MANUAL_PAGE);
}

static gboolean is_in_view(GtkWidget *widget) {
  graphene_rect_t bounds;
  return widget && gtk_widget_compute_bounds(widget, page(), &bounds) && bounds.size.height > 0 &&
         bounds.origin.y >= 0 && bounds.origin.y < (float)gtk_widget_get_height(page());
}

static void test_f1_opens_it_and_links_and_search_lead_on(void) {
  HaWindow *window = ha_harness_start();
  ha_harness_keys(window, "F1");
  HA_WAIT_UNTIL(find_manual());
  GtkWidget *manual = find_manual();
  ha_harness_screenshot("manual");

  ha_harness_keys(manual, "ctrl+f");
  ha_harness_type(manual, "MOORED boat");
  HA_WAIT_UNTIL(is_in_view(ha_harness_find_text(page(), "Moored boat")));
  g_assert_null(ha_harness_find_label(manual, "The command line"));
  ha_harness_screenshot("manual-search");

  g_signal_emit_by_name(page(), "link", "command-line.md#export");
  HA_WAIT_UNTIL(is_in_view(ha_harness_find_label(page(), "export")));
  g_assert_false(is_in_view(ha_harness_find_label(page(), "The command line")));
  ha_harness_keys(manual, "alt+Left");
  g_assert_nonnull(ha_harness_find_text(page(), "Moored boat"));

  ha_harness_keys(window, "F1");
  g_assert_cmpuint(g_list_length(gtk_application_get_windows(ha_harness_application())), ==, 2);
  ha_harness_keys(manual, "Escape");
  HA_WAIT_UNTIL(!find_manual());
  ha_harness_close_all();
}

/* Bad markup or a missing picture would be a warning, which is fatal. */
static void test_every_page_is_there(void) {
  g_autoptr(HaManualPage) shown = g_object_ref_sink(g_object_new(HA_TYPE_MANUAL_PAGE, NULL));
  g_autofree char *docs = g_build_filename(g_getenv("HA_SOURCE_ROOT"), "docs", NULL);
  g_autoptr(GDir) folder = g_dir_open(docs, 0, NULL);
  guint count = 0;
  for (const char *file; (file = g_dir_read_name(folder));)
    if (g_str_has_suffix(file, ".md")) {
      g_autofree char *name = g_strndup(file, strlen(file) - strlen(".md"));
      ha_manual_page_load(shown, name);
      count++;
    }
  g_assert_cmpuint(count, >, 10);
}

static void test_main_menu_fits_a_small_screen_and_opens_it(void) {
  enum { SCREEN_HEIGHT = 600, PANEL_AND_HEADER_BAR = 80 };
  HaWindow *window = ha_harness_start();
  ha_harness_click(ha_harness_find_tooltip(window, "Main Menu"));
  GtkWidget *item = ha_harness_find_label(window, "Help");
  g_assert_cmpint(gtk_widget_get_height(gtk_widget_get_ancestor(item, GTK_TYPE_POPOVER)), <=,
                  SCREEN_HEIGHT - PANEL_AND_HEADER_BAR);
  ha_harness_screenshot("main-menu");
  ha_harness_click(item);
  ha_harness_click(ha_harness_find_label(window, "Manual"));
  HA_WAIT_UNTIL(find_manual());
  ha_harness_close_all();
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/manual/f1-opens-it-and-links-and-search-lead-on",
                  test_f1_opens_it_and_links_and_search_lead_on);
  g_test_add_func("/manual/every-page-is-there", test_every_page_is_there);
  g_test_add_func("/manual/main-menu-fits-a-small-screen-and-opens-it",
                  test_main_menu_fits_a_small_screen_and_opens_it);
  return ha_harness_run();
}
