/* Real time, in the real window. Nothing here depends on how fast the run really goes. */
#include "app/realtime-window-private.h"
#include "harness.h"
#include "model/edit.h"

#include <unistd.h>

static const char LAG[] = "param k = 2\n"
                          "input u = 3\n"
                          "state x(der = 500 * (k * u - x))\n"
                          "output y = x\n"
                          "plot y\n";

static double next_output(HaCable *peer, double input) {
  double output = 0;
  for (HaLinkFrame frame; ha_cable_receive(peer, 1, &frame) == HA_CABLE_DONE;) {
    output = frame.values[0];
    ha_cable_send(peer, &(HaLinkFrame){HA_LINK_INPUTS, 1, frame.sequence, .values = {input}});
  }
  return output;
}

static void press(gpointer window, const char *label) {
  HA_WAIT_UNTIL(ha_harness_find_label(window, label));
  ha_harness_click(ha_harness_find_label(window, label));
}

static void test_runs_slides_pauses_and_links(void) {
  HaAddress address;
  HaCable peer;
  ha_address_parse("0", &address);
  ha_cable_init(&peer, ha_cable_listen(&address));
  g_autofree char *port = g_strdup_printf("%d", ha_address_port(&address));

  HaWindow *parent = ha_harness_open("lag.bgraph", LAG);
  HaDocument *document = ha_session_get_document(ha_window_get_session(parent));
  ha_harness_click(ha_harness_find_tooltip(parent, "Run in Real Time"));
  HaRealtimeWindow *window = HA_REALTIME_WINDOW(ha_harness_dialog(parent));
  HA_WAIT_UNTIL(window->study);
  g_assert_null(window->run);

  gtk_drop_down_set_selected(window->link_kind, 1);
  press(window, "Start");
  g_assert_nonnull(ha_harness_find_text(window, "Give the controller’s port"));
  gtk_editable_set_text(window->address, port);
  gtk_editable_set_text(window->timeout, "300");
  gtk_editable_set_text(window->taken, "-");
  press(window, "Sliders");
  press(window, "Start");
  HA_WAIT_UNTIL(ABS(next_output(&peer, 0) - 2 * 3) < 1e-3);
  HA_WAIT_UNTIL(ha_harness_find_label(window->sliders, "3"));
  g_assert_nonnull(ha_diagram_view_get_diagram(window->view));

  /* The ends of the sliders are thrice the input, and ten times the parameter. */
  gtk_widget_grab_focus(ha_harness_find_type(window->sliders, GTK_TYPE_SCALE));
  ha_harness_keys(window, "End Tab End");
  HA_WAIT_UNTIL(ABS(next_output(&peer, 0) - 20 * 9) < 1e-3);
  g_assert_false(ha_edit_is_modified(document));

  press(window, "Pause");
  g_assert_nonnull(ha_harness_find_text(window, "Paused at"));
  ha_harness_keys(window, "shift+F5");
  HA_WAIT_UNTIL(!window->run);

  gtk_editable_set_text(window->taken, "");
  ha_harness_keys(window, "F5");
  HA_WAIT_UNTIL(ABS(next_output(&peer, -1) + 20) < 1e-3);
  HA_WAIT_UNTIL(ha_harness_find_label(window->sliders, "−1"));
  g_assert_true(ha_edit_set_value(document, "k", "5", NULL));
  ha_session_edited(ha_window_get_session(parent));
  HA_WAIT_UNTIL(ha_harness_find_text(window, "The model has been edited"));

  /* Closing the model ends the run, and the controller is told. */
  next_output(&peer, -1);
  ha_harness_close_all();
  HaLinkFrame frame = {0};
  HA_WAIT_UNTIL(ha_cable_receive(&peer, 1, &frame) == HA_CABLE_DONE &&
                frame.kind == HA_LINK_LAST_OUTPUTS);
  close(peer.fd);
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/realtime/runs-slides-pauses-and-links", test_runs_slides_pauses_and_links);
  return ha_harness_run();
}
