#include "app/realtime-window-private.h"

#include "base/i18n.h"
#include "base/number.h"
#include "expr/typed.h"
#include "realtime/link-open.h"

#include <unistd.h>

enum { LINK_NONE, LINK_UDP, LINK_SERIAL };
enum { DIGITS = 6 };

static const double SECONDS_SHOWN = 10; /* of the clock's */
/* A model that is over in a flash is slowed down to a thousand steps a second. */
static const double SHORTEST_AT_FULL_SPEED = 1e-4, SLOWED_PERIOD = 1e-3;

static void show_link_kind(HaRealtimeWindow *self) {
  const guint kind = gtk_drop_down_get_selected(self->link_kind);
  gtk_widget_set_visible(self->udp_settings, kind == LINK_UDP);
  gtk_widget_set_visible(self->serial_settings, kind == LINK_SERIAL);
  gtk_widget_set_visible(self->frame_settings, kind != LINK_NONE);
}

static void suggest(GtkEditable *entry, const char *text) {
  gtk_entry_set_placeholder_text(GTK_ENTRY(entry), text);
}

static void suggest_number(GtkEditable *entry, double value) {
  char text[HA_NUMBER_SIZE];
  suggest(entry, ha_number_round(text, value, DIGITS));
}

void ha_realtime_settings_init(HaRealtimeWindow *self) {
  g_autoptr(GtkStringList) methods = gtk_string_list_new((const char *[]){_("The Model’s"), NULL});
  for (int i = 0; i < ha_method_count(); i++)
    gtk_string_list_append(methods, _(ha_method_at(i)->title));
  gtk_drop_down_set_model(self->method, G_LIST_MODEL(methods));
  suggest(self->baud, G_STRINGIFY(HA_CABLE_USUAL_BAUD));
  suggest_number(self->timeout, HA_USUAL_TIMEOUT);
  g_signal_connect_object(self->link_kind, "notify::selected", G_CALLBACK(show_link_kind), self,
                          G_CONNECT_SWAPPED);
  show_link_kind(self);
}

static double usual_speed(const HaRealtimeWindow *self) {
  const double step = ha_realtime_usual_step(&self->study->graph->settings);
  return step < SHORTEST_AT_FULL_SPEED ? step / SLOWED_PERIOD : 1;
}

static void suggest_names(GtkEditable *entry, GStrv names) {
  g_autofree char *text = g_strjoinv(", ", names);
  suggest(entry, *text ? text : "-");
  g_strfreev(names);
}

void ha_realtime_settings_suggest(HaRealtimeWindow *self) {
  suggest_number(self->step, ha_realtime_usual_step(&self->study->graph->settings));
  suggest_number(self->speed_entry, usual_speed(self));
  suggest_number(self->span, SECONDS_SHOWN * usual_speed(self));
  suggest_names(self->sent, ha_realtime_outputs(self->study));
  suggest_names(self->taken, ha_realtime_inputs(self->study));
}

/* NULL if it is empty. */
static char *text_of(GtkEditable *entry) {
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
  return *text ? g_steal_pointer(&text) : NULL;
}

/* Leaves the value alone if the field is empty. `fault` is a whole sentence. */
static bool read_positive(GtkEditable *entry, double *value, const char *fault, GError **error) {
  g_autofree char *text = g_strstrip(ha_formula_from_typed(gtk_editable_get_text(entry)));
  if (!*text || (ha_number_parse(text, value) && *value > 0)) {
    gtk_widget_remove_css_class(GTK_WIDGET(entry), "error");
    return true;
  }
  gtk_widget_add_css_class(GTK_WIDGET(entry), "error");
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, fault);
  return false;
}

bool ha_realtime_settings_read_pace(HaRealtimeWindow *self, double *speed, double *span,
                                    GError **error) {
  *speed = usual_speed(self);
  if (!read_positive(self->speed_entry, speed,
                     _("The speed must be a positive number, such as 0.5."), error))
    return false;
  *span = SECONDS_SHOWN * *speed;
  suggest_number(self->span, *span);
  return read_positive(self->span, span,
                       _("The time shown must be a positive number of seconds, such as 10."),
                       error);
}

static GStrv read_names(GtkEditable *entry, const HaStudy *study,
                        GStrv (*list_usual)(const HaStudy *)) {
  g_autofree char *text = text_of(entry);
  if (!text)
    return list_usual(study);
  g_auto(GStrv) words = g_strsplit(text, ",", -1);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (char **word = words; *word; word++)
    if (*g_strstrip(*word) && !g_str_equal(*word, "-"))
      g_strv_builder_add(names, *word);
  return g_strv_builder_end(names);
}

static int open_link(HaRealtimeWindow *self, int *baud, GError **error) {
  const bool is_udp = gtk_drop_down_get_selected(self->link_kind) == LINK_UDP;
  g_autofree char *place = text_of(is_udp ? self->address : self->device);
  g_autofree char *detail = text_of(is_udp ? self->own_port : self->baud);
  if (place)
    return is_udp ? ha_link_open_udp(place, detail, error)
                  : ha_link_open_serial(place, detail, baud, error);
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                      is_udp
                          ? _("Give the controller’s port, such as 5005, or choose no link.")
                          : _("Name the serial device, such as /dev/ttyUSB0, or choose no link."));
  return -1;
}

static bool order_link(HaRealtimeWindow *self, HaRealtimeOrder *order, GError **error) {
  HaLinkRequest *link = &order->link;
  order->request.link = link;
  order->sent = read_names(self->sent, self->study, ha_realtime_outputs);
  order->taken = read_names(self->taken, self->study, ha_realtime_inputs);
  link->sent = (const char *const *)order->sent;
  link->taken = (const char *const *)order->taken;
  link->lock_step = gtk_check_button_get_active(self->lock_step);
  link->timeout = HA_USUAL_TIMEOUT;
  if (read_positive(self->timeout, &link->timeout,
                    _("The timeout must be a positive number of seconds, such as 10."), error))
    link->fd = open_link(self, &link->baud, error);
  return link->fd >= 0;
}

void ha_realtime_order_free(HaRealtimeOrder *order) {
  if (order->link.fd >= 0)
    close(order->link.fd);
  ha_study_unref(order->request.study);
  g_strfreev(order->names);
  g_strfreev(order->sent);
  g_strfreev(order->taken);
  g_free(order->values);
  g_ptr_array_unref(order->diagnostics);
  g_free(order);
}

HaRealtimeOrder *ha_realtime_settings_order(HaRealtimeWindow *self, double speed, GError **error) {
  const HaGraph *graph = self->study->graph;
  g_autoptr(HaRealtimeOrder) order = g_new(HaRealtimeOrder, 1);
  *order = (HaRealtimeOrder){
      .request = {.study = ha_study_ref(self->study), .settings = graph->settings, .speed = speed},
      .link.fd = -1,
      .values =
          g_memdup2(ha_realtime_sliders_values(self->sliders), graph->n_symbols * sizeof(double)),
      .diagnostics = ha_diagnostics_new(),
  };
  order->request.values = order->values;
  const int method = (int)gtk_drop_down_get_selected(self->method);
  if (method > 0)
    order->request.settings.method = g_intern_string(ha_method_at(method - 1)->name);
  if (!read_positive(self->step, &order->request.settings.step,
                     _("The step must be a positive number of seconds, such as 0.001."), error)) {
    gtk_stack_set_visible_child_name(self->pages, "timing");
    return NULL;
  }
  if (gtk_drop_down_get_selected(self->link_kind) != LINK_NONE && !order_link(self, order, error)) {
    gtk_stack_set_visible_child_name(self->pages, "link");
    return NULL;
  }
  return g_steal_pointer(&order);
}
