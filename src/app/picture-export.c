#include "app/picture-export.h"

#include "app/export-chooser.h"
#include "base/draft-file.h"
#include "base/i18n.h"

void ha_picture_save(const HaPicture *picture, HaPictureFormat format, const char *path,
                     const char *name, GtkWindow *window, HaSession *session) {
  ha_picture_format_of(path, &format);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = ha_picture_encode(picture, format, &error);
  if (!bytes || !ha_draft_file_write_whole(path, bytes, &error)) {
    ha_export_refuse(window, name, error->message);
    return;
  }
  g_autofree char *message = g_strdup_printf(_("Exported “%s”"), name);
  ha_session_say(session, message);
}

void ha_picture_copy(const HaPicture *picture, GtkWidget *widget, HaSession *session,
                     const char *message) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) svg = ha_picture_encode(picture, HA_PICTURE_SVG, &error);
  g_autoptr(GBytes) png = svg ? ha_picture_encode(picture, HA_PICTURE_PNG, &error) : NULL;
  if (png) {
    GdkContentProvider *forms[] = {gdk_content_provider_new_for_bytes("image/png", png),
                                   gdk_content_provider_new_for_bytes("image/svg+xml", svg)};
    g_autoptr(GdkContentProvider) both = gdk_content_provider_new_union(forms, G_N_ELEMENTS(forms));
    gdk_clipboard_set_content(gtk_widget_get_clipboard(widget), both);
  }
  ha_session_say(session, png ? message : error->message);
}
