/* The canvas as its own files see it. */
#pragma once

#include "app/canvas.h"

typedef enum {
  HA_TOOL_IDLE,
  HA_TOOL_PLACING,
  HA_TOOL_PRESSED,      /* on a node or bond: a click, or the start of a move */
  HA_TOOL_MOVING,       /* the selection; over another node it offers a bond instead */
  HA_TOOL_BONDING,      /* from the handle, or after the key for it */
  HA_TOOL_RECONNECTING, /* one end of the selected bond; the node at the other is held */
  HA_TOOL_PANNING,
  HA_TOOL_BANDING,   /* a click on the background, or a rubber band */
  HA_TOOL_LABELLING, /* the shift is the label's offset */
  HA_TOOL_BENDING,   /* the shift is the bond's corner */
} HaToolState;

typedef struct {
  HaId id;
  HaPoint from;
} HaCarried;

typedef struct {
  HaToolState state;
  HaPiece piece;
  HaId held;       /* what was pressed, or what the bond starts from */
  HaId target;     /* what the bond would end on */
  HaPoint pressed; /* in the scene */
  HaPoint shift;   /* of what is carried */
  GArray *carried; /* of HaCarried */
  bool dragged;    /* the pointer has left the place where it was pressed */
  bool dropping;   /* the piece is being dragged from the palette */
  bool extends;    /* the rubber band adds to the selection */
  HaPoint grip;    /* where a label was pressed, from its middle */
} HaTool;

typedef enum {
  HA_OPTION_GRID,
  HA_OPTION_SNAP,
  HA_OPTION_NUMBERS,
  HA_OPTION_VARIABLES,
  HA_OPTION_DOMAINS,
  HA_N_OPTIONS,
} HaOption;

struct _HaCanvas {
  AdwBin parent_instance;
  HaSession *session;
  HaScene *scene;
  GHashTable *selected; /* a set of ids */
  bool scene_outdated;
  bool choosing, with_powers; /* the layer takes strokes; it has numbers on the bonds */
  bool options[HA_N_OPTIONS];

  double zoom;
  HaPoint centre;      /* the point of the scene in the middle of the view */
  double pinched_zoom; /* as the pinch began */
  bool fitted;         /* the view keeps fitting the drawing, until the user takes over */

  HaTool tool;
  HaPoint pointer; /* in the widget */
  bool pointer_inside;
  HaId hovered;
  guint nudge_gesture;
  HaId renamed;
  HaId pivot;  /* the node whose bonds are being stepped through */
  guint found; /* which match is shown */
  char *announced;

  GtkWidget *area;
  GtkWidget *empty_hint;
  GtkWidget *breadcrumb;
  GtkLabel *breadcrumb_label;
  GtkWidget *name_entry;
  GtkWidget *find_bar;
  GtkWidget *find_entry;
  GtkLabel *find_count;
  GtkImage *status_icon;
  GtkLabel *status;
  GtkButton *zoom_button;
  GMenuModel *context_menu;
  GMenu *kind_section;
  GtkWidget *popover;  /* the menu that was shown last, or NULL */
  HaKind kind_in_menu; /* what the kind section offers to change */
  bool menu_closing;
};

/* canvas.c */
const HaNode *ha_canvas_only_selected_node(HaCanvas *self);
bool ha_canvas_is_selected(HaCanvas *self, HaId id);
/* After anything that changes what is shown. */
void ha_canvas_refresh(HaCanvas *self);
void ha_canvas_show_menu(HaCanvas *self, GMenuModel *menu, HaPoint at);

/* canvas-view.c */
void ha_canvas_install_view(HaCanvas *self);
HaPoint ha_canvas_to_scene(HaCanvas *self, HaPoint point);
/* The point of the widget at `still` stays where it is. */
void ha_canvas_zoom(HaCanvas *self, double zoom, HaPoint still);
void ha_canvas_pan(HaCanvas *self, HaPoint pixels);
void ha_canvas_fit(HaCanvas *self);
void ha_canvas_keep_visible(HaCanvas *self, HaId id);

/* canvas-tools.c */
void ha_canvas_install_tools(HaCanvas *self);
void ha_canvas_reset_tool(HaCanvas *self);
void ha_canvas_start_bonding(HaCanvas *self, HaId from);
void ha_canvas_finish_bonding(HaCanvas *self);
/* Puts the chosen piece at the pointer; `again` keeps it chosen. */
void ha_canvas_place(HaCanvas *self, bool again);
/* Shows what is dragged where the drag has it, in the scene only. */
void ha_canvas_show_carried(HaCanvas *self);
/* The node that shows its handle now, or NULL; and the handle's place in the widget. */
const HaNode *ha_canvas_handle(HaCanvas *self, HaPoint *at);
bool ha_canvas_is_on_handle(HaCanvas *self, HaPoint point);
/* Where the piece would go, and through `anchor` what it would be bonded to. */
HaPoint ha_canvas_placement(HaCanvas *self, const HaNode *ghost, const HaNode **anchor);

/* In pixels, whatever the zoom. */
static const double HA_PICK_REACH = 7;
static const double HA_HANDLE_RADIUS = 9;

/* canvas-paint.c */
void ha_canvas_paint(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer canvas);

/* canvas-edits.c: each is one step to undo. */
HaDocument *ha_canvas_begin_edit(HaCanvas *self, const char *label, guint gesture);
void ha_canvas_end_edit(HaCanvas *self);
HaNode ha_canvas_ghost(HaCanvas *self, const HaPiece *piece);
bool ha_canvas_would_bond(HaCanvas *self, const HaNode *anchor, const HaNode *newcomer);
/* Bonded to `anchor`, unless that is HA_NO_ID. */
void ha_canvas_add_at(HaCanvas *self, const HaPiece *piece, HaPoint at, HaId anchor);
/* Beside the selection and bonded to it, if that makes sense; else somewhere free. */
void ha_canvas_add(HaCanvas *self, const HaPiece *piece);
/* Asks which ports, if there is a choice; explains, if there is none. */
void ha_canvas_bond(HaCanvas *self, HaId from, HaId to);
/* A menu of HaBondChoice, whose `action` takes the two ends. */
void ha_canvas_offer_choices(HaCanvas *self, const GPtrArray *choices, const char *action,
                             HaPoint at);
void ha_canvas_add_bond(HaCanvas *self, const char *from, const char *to);
void ha_canvas_move_selection(HaCanvas *self, HaPoint shift, guint gesture);
void ha_canvas_delete_selection(HaCanvas *self);
/* A bond counts as selected when both its ends are. */
bool ha_canvas_is_chosen(HaCanvas *self, const HaScene *scene, const HaLink *bond);
void ha_canvas_reverse_selection(HaCanvas *self);

/* canvas-actions.c */
void ha_canvas_install_actions(GtkWidgetClass *class);
void ha_canvas_install_keys(HaCanvas *self);
void ha_canvas_bind(GtkEventController *controller, const char *keys, const char *action,
                    GVariant *parameter);
void ha_canvas_update_actions(HaCanvas *self);

/* canvas-rename.c */
void ha_canvas_install_renaming(HaCanvas *self);
void ha_canvas_start_renaming(HaCanvas *self, const HaNode *node);
/* Keeps what was typed, if it is a good name. */
void ha_canvas_finish_renaming(HaCanvas *self);

/* canvas-status.c */
void ha_canvas_install_tooltips(HaCanvas *self);
void ha_canvas_update_status(HaCanvas *self);
/* Tells screen readers of the selection, if that has changed. */
void ha_canvas_announce(HaCanvas *self);
