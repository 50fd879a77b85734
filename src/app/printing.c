#include "app/printing.h"

#include "base/i18n.h"

#include <adwaita.h>

/* In points. */
static const double MARGIN = 24; /* within what the printer can reach */
static const double GAP = 24;
static const double GRAPH_SHARE = 0.45; /* at most, of a page that has charts too */
static const char TITLE_FONT[] = "Cantarell,sans-serif Bold 14";

typedef struct {
  GtkWindow *window; /* weak */
  char *title;
  HaPicture *graph, *charts;
} Page;

/* The printer and paper of the last time. */
static GtkPrintSettings *last_settings;

static void free_page(gpointer data, GClosure *closure) {
  Page *page = data;
  g_clear_weak_pointer(&page->window);
  g_clear_pointer(&page->graph, ha_picture_free);
  g_clear_pointer(&page->charts, ha_picture_free);
  g_free(page->title);
  g_free(page);
}

/* Returns its height. */
static double draw_title(GtkPrintContext *context, const char *title, HaBox room) {
  cairo_t *cr = gtk_print_context_get_cairo_context(context);
  g_autoptr(PangoLayout) layout = gtk_print_context_create_pango_layout(context);
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string(TITLE_FONT);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_width(layout, pango_units_from_double(room.right - room.left));
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text(layout, title, -1);
  cairo_move_to(cr, room.left, room.top);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
  int height = 0;
  pango_layout_get_pixel_size(layout, NULL, &height);
  return height;
}

static void draw_page(GtkPrintOperation *operation, GtkPrintContext *context, int number,
                      const Page *page) {
  cairo_t *cr = gtk_print_context_get_cairo_context(context);
  HaBox paper = {0, 0, gtk_print_context_get_width(context), gtk_print_context_get_height(context)};
  HaBox room = ha_box_grow(paper, -MARGIN);
  room.top += draw_title(context, page->title, room) + GAP;
  if (page->graph) {
    HaBox share = room;
    if (page->charts)
      share.bottom = room.top + GRAPH_SHARE * (room.bottom - room.top);
    room.top += ha_picture_place(page->graph, cr, share) + GAP;
  }
  if (page->charts)
    ha_picture_place(page->charts, cr, room);
}

static void finish(GtkPrintOperation *operation, GtkPrintOperationResult result, const Page *page) {
  if (result == GTK_PRINT_OPERATION_RESULT_APPLY)
    g_set_object(&last_settings, gtk_print_operation_get_print_settings(operation));
  if (result != GTK_PRINT_OPERATION_RESULT_ERROR || !page->window)
    return;
  g_autoptr(GError) error = NULL;
  gtk_print_operation_get_error(operation, &error);
  GtkWidget *dialog =
      adw_message_dialog_new(page->window, _("Could Not Print"), error ? error->message : NULL);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
}

void ha_print_page(GtkWindow *window, const char *title, HaPicture *graph, HaPicture *charts) {
  Page *page = g_new(Page, 1);
  *page = (Page){.title = g_strdup(title), .graph = graph, .charts = charts};
  g_set_weak_pointer(&page->window, window);
  g_autoptr(GtkPrintOperation) operation = gtk_print_operation_new();
  gtk_print_operation_set_print_settings(operation, last_settings);
  gtk_print_operation_set_job_name(operation, title);
  gtk_print_operation_set_n_pages(operation, 1);
  gtk_print_operation_set_unit(operation, GTK_UNIT_POINTS);
  gtk_print_operation_set_embed_page_setup(operation, TRUE);
  gtk_print_operation_set_allow_async(operation, TRUE);
  g_signal_connect_data(operation, "draw-page", G_CALLBACK(draw_page), page, free_page, 0);
  g_signal_connect(operation, "done", G_CALLBACK(finish), page);
  gtk_print_operation_run(operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, window, NULL);
}
