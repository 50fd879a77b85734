#include "app/play-button.h"

#include "base/i18n.h"

void ha_play_button_show(GtkButton *button, bool playing) {
  const char *label = playing ? _("Pause") : _("Play");
  gtk_button_set_icon_name(button, playing ? "media-playback-pause-symbolic"
                                           : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text(GTK_WIDGET(button), label);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}
