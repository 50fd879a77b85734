#include "app/palette.h"

#include "app/palette-components.h"
#include "base/i18n.h"

enum { N_COLUMNS = 2 };

#define ELEMENT(name)                                                                              \
  { .kind = HA_STATEMENT_ELEMENT, .element = HA_KIND_##name }

/* In reading order; the port comes last, since it is offered only inside a component. */
static const HaPiece PIECES[] = {
    ELEMENT(ZERO),
    ELEMENT(ONE),
    ELEMENT(SE),
    ELEMENT(SF),
    ELEMENT(C),
    ELEMENT(I),
    ELEMENT(R),
    ELEMENT(RS),
    ELEMENT(TF),
    ELEMENT(GY),
    ELEMENT(DE),
    ELEMENT(DF),
    ELEMENT(IC),
    {.kind = HA_STATEMENT_INSTANCE},
    {.kind = HA_STATEMENT_SIGNAL},
    {.kind = HA_STATEMENT_STATE},
    {.kind = HA_STATEMENT_PORT},
};

enum { N_PIECES = G_N_ELEMENTS(PIECES) };

struct _HaPalette {
  AdwBin parent_instance;
  HaCanvas *canvas;
  GtkWidget *buttons[N_PIECES];
};

G_DEFINE_FINAL_TYPE(HaPalette, ha_palette, ADW_TYPE_BIN)

static void follow_canvas(HaPalette *self) {
  const HaPiece *chosen = ha_canvas_get_piece(self->canvas);
  bool in_component = ha_session_get_scope(ha_canvas_get_session(self->canvas)) != HA_NO_ID;
  for (guint i = 0; i < N_PIECES; i++) {
    bool active = chosen && chosen->kind == PIECES[i].kind && chosen->element == PIECES[i].element;
    if (GTK_IS_TOGGLE_BUTTON(self->buttons[i]))
      gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->buttons[i]), active);
    gtk_widget_set_visible(self->buttons[i], in_component || PIECES[i].kind != HA_STATEMENT_PORT);
  }
}

static void choose(GtkToggleButton *button, HaPalette *self) {
  for (guint i = 0; i < N_PIECES; i++)
    if (self->buttons[i] == GTK_WIDGET(button))
      ha_canvas_set_piece(self->canvas, gtk_toggle_button_get_active(button) ? &PIECES[i] : NULL);
  gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static GtkWidget *new_button(HaPalette *self, const char *glyph, const char *title,
                             const char *explanation) {
  GtkWidget *button = gtk_toggle_button_new_with_label(glyph);
  g_autofree char *tooltip = g_markup_printf_escaped("<b>%s</b>\n%s", title, explanation);
  gtk_widget_set_tooltip_markup(button, tooltip);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_widget_add_css_class(button, "flat");
  gtk_widget_add_css_class(button, "glyph");
  g_signal_connect_after(button, "clicked", G_CALLBACK(choose), self);
  return button;
}

static GtkWidget *new_element_button(HaPalette *self, HaKind kind) {
  const HaKindInfo *info = ha_kind_info(kind);
  g_autoptr(GString) explanation = g_string_new(NULL);
  g_string_printf(explanation, "%s\n%s", _(info->summary), info->law);
  if (info->key) {
    g_string_append_c(explanation, '\n');
    g_string_append_printf(explanation, _("Key: %c"), g_ascii_toupper(info->key));
  }
  return new_button(self, info->keyword, _(info->title), explanation->str);
}

static GtkWidget *new_piece_button(HaPalette *self, const HaPiece *piece) {
  switch (piece->kind) {
  case HA_STATEMENT_ELEMENT:
    return new_element_button(self, piece->element);
  case HA_STATEMENT_INSTANCE:
    return ha_palette_components_new(self->canvas);
  case HA_STATEMENT_SIGNAL:
    return new_button(self, "→", _("Signal"), _("A named expression that any value may use"));
  case HA_STATEMENT_STATE:
    return new_button(self, "∫", _("Integrator"),
                      _("A signal that is given by its rate of change"));
  default:
    return new_button(self, "○", _("Port"), _("Where a bond enters or leaves this component"));
  }
}

static void ha_palette_dispose(GObject *object) {
  G_OBJECT_CLASS(ha_palette_parent_class)->dispose(object);
  g_clear_object(&HA_PALETTE(object)->canvas);
}

static void ha_palette_class_init(HaPaletteClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_palette_dispose;
}

static void ha_palette_init(HaPalette *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "palette");
}

GtkWidget *ha_palette_new(HaCanvas *canvas) {
  HaPalette *self = g_object_new(HA_TYPE_PALETTE, NULL);
  self->canvas = g_object_ref(canvas);
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
  for (int i = 0; i < N_PIECES; i++) {
    self->buttons[i] = new_piece_button(self, &PIECES[i]);
    if (PIECES[i].kind != HA_STATEMENT_INSTANCE)
      ha_canvas_offer_piece(canvas, self->buttons[i], &PIECES[i]);
    gtk_widget_set_focus_on_click(self->buttons[i], FALSE);
    gtk_grid_attach(GTK_GRID(grid), self->buttons[i], i % N_COLUMNS, i / N_COLUMNS, 1, 1);
  }
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  g_signal_connect_object(canvas, "piece-changed", G_CALLBACK(follow_canvas), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(ha_canvas_get_session(canvas), "scope-changed", G_CALLBACK(follow_canvas),
                          self, G_CONNECT_SWAPPED);
  follow_canvas(self);
  return GTK_WIDGET(self);
}
