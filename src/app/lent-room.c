#include "app/lent-room.h"

/* What stays of the paned's height for the canvas. */
static const double LEAST_SHARE = 0.3;

typedef struct {
  GtkWidget *strip;
  GtkAdjustment *scrolled; /* owned */
  int height;              /* of the strip, when room was last made */
  int lent;
  guint idle;
} Loan;

static GtkPaned *find_paned(GtkWidget *widget) {
  while (widget && !(GTK_IS_PANED(widget) && gtk_orientable_get_orientation(GTK_ORIENTABLE(
                                                 widget)) == GTK_ORIENTATION_VERTICAL))
    widget = gtk_widget_get_parent(widget);
  return GTK_PANED(widget);
}

/* Only when the strip changes, so that it never fights a drag of the divider. */
static void settle(gpointer data) {
  Loan *loan = data;
  loan->idle = 0;
  GtkPaned *paned = find_paned(loan->strip);
  int height = gtk_widget_get_visible(loan->strip) ? gtk_widget_get_height(loan->strip) : 0;
  if (!paned || height == loan->height)
    return;
  int position = gtk_paned_get_position(paned);
  int spare = position - (int)(LEAST_SHARE * gtk_widget_get_height(GTK_WIDGET(paned)));
  int cut_off = (int)(gtk_adjustment_get_upper(loan->scrolled) -
                      gtk_adjustment_get_page_size(loan->scrolled));
  int more = MIN(height - loan->lent, MIN(cut_off, MAX(spare, 0)));
  loan->height = height;
  loan->lent += more;
  if (more != 0)
    gtk_paned_set_position(paned, position - more);
}

/* Sizes are being allocated just now, and must not be changed until that is over. */
static void settle_soon(GtkWidget *strip) {
  Loan *loan = g_object_get_data(G_OBJECT(strip), "loan");
  if (!loan->idle)
    loan->idle = g_idle_add_once(settle, loan);
}

static void free_loan(gpointer data) {
  Loan *loan = data;
  g_clear_handle_id(&loan->idle, g_source_remove);
  g_object_unref(loan->scrolled);
  g_free(loan);
}

void ha_lend_room(GtkWidget *strip, GtkAdjustment *scrolled) {
  Loan *loan = g_new(Loan, 1);
  *loan = (Loan){.strip = strip, .scrolled = g_object_ref(scrolled)};
  g_object_set_data_full(G_OBJECT(strip), "loan", loan, free_loan);
  g_signal_connect_object(scrolled, "changed", G_CALLBACK(settle_soon), strip, G_CONNECT_SWAPPED);
}
