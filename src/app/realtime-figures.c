#include "app/realtime-figures.h"

#include "realtime/figures.h"

enum { IN_A_ROW = 7, SPACING = 6 };

typedef struct {
  GtkWidget *box, *label, *value;
} Cell;

struct _HaRealtimeFigureList {
  AdwBin parent_instance;
  Cell cells[HA_MOST_FIGURES];
};

G_DEFINE_FINAL_TYPE(HaRealtimeFigureList, ha_realtime_figure_list, ADW_TYPE_BIN)

static void ha_realtime_figure_list_class_init(HaRealtimeFigureListClass *class) {}

static GtkWidget *add_label(GtkWidget *box, const char *style, const char *more_style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                  (const char *[]){style, more_style, NULL}, NULL);
  gtk_box_append(GTK_BOX(box), label);
  return label;
}

static void ha_realtime_figure_list_init(HaRealtimeFigureList *self) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", SPACING,
                               "row-spacing", SPACING, NULL);
  for (int i = 0; i < HA_MOST_FIGURES; i++) {
    Cell *cell = &self->cells[i];
    cell->box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
    cell->label = add_label(cell->box, "caption", "dim-label");
    cell->value = add_label(cell->box, "heading", "numeric");
    gtk_grid_attach(grid, cell->box, i % IN_A_ROW, i / IN_A_ROW, 1, 1);
  }
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(grid));
}

/* Setting a label to what it says already would still lay the window out again. */
static bool change_text(GtkWidget *label, const char *text) {
  if (g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
    return false;
  gtk_label_set_text(GTK_LABEL(label), text);
  return true;
}

void ha_realtime_figure_list_show(HaRealtimeFigureList *self, const HaRealtimeFigures *figures) {
  HaWordedFigure words[HA_MOST_FIGURES];
  const guint count = ha_figures_word(figures, words);
  for (guint i = 0; i < HA_MOST_FIGURES; i++)
    gtk_widget_set_visible(self->cells[i].box, i < count);
  for (guint i = 0; i < count; i++) {
    const Cell *cell = &self->cells[i];
    if (change_text(cell->label, words[i].label))
      gtk_widget_set_tooltip_text(cell->box, words[i].meaning);
    change_text(cell->value, words[i].value);
    (words[i].is_trouble ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(cell->value,
                                                                                   "warning");
  }
}
