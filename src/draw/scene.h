/* One scope of a document as a figure: where everything is, and what the study says about it. It
 * is built from the document, so it is right straight after an edit, whatever the faults; and it
 * copies what it needs, so it may outlive both. */
#pragma once

#include "derive/study.h"
#include "draw/lettering.h"

/* How much is wrong with a node or bond; the worst counts. */
typedef enum {
  HA_TROUBLE_NONE,
  HA_TROUBLE_UNFINISHED,
  HA_TROUBLE_WARNING,
  HA_TROUBLE_ERROR,
} HaTrouble;

typedef struct {
  guint8 marks; /* HaMark flags */
  HaTrouble trouble;
  guint n_remarks;
  const char *remarks[3]; /* the first few sentences about it */
} HaFindings;

typedef enum {
  HA_LABEL_NONE,
  HA_LABEL_AFTER,  /* R : damper */
  HA_LABEL_BEFORE, /* damper : R */
  HA_LABEL_APART,  /* above, below or at a corner, with no colon */
} HaLabelSide;

typedef struct {
  HaId id;
  HaStatementKind kind; /* an element, instance, port, note, or one of the signals */
  HaKind element;
  const char *name;   /* a note's text */
  const char *detail; /* a short value, or an instance's type; may be NULL */
  bool modulated;
  bool pinned; /* the document gives its position */
  HaPoint at;
  HaPoint label_offset; /* as the document gives it, or zero */
  HaFindings findings;
  guint n_links;
  guint *links;

  double half_width, half_height; /* of the glyph or outline */
  const HaText *glyph_text, *name_text, *detail_text;
  HaLabelSide label_side;
  bool label_has_detail;
  HaBox label;
} HaNode;

typedef struct {
  guint node;
  const char *port; /* as the bond names it, or NULL */
  HaPoint at;
  const HaText *port_text;
  HaBox port_label;
} HaLinkEnd;

/* What may be written beside a bond. */
typedef enum {
  HA_TAG_EFFORT,
  HA_TAG_FLOW,
  HA_TAG_NUMBER,
  HA_TAG_POWER, /* only keeps the room: see draw/energy-picture.h */
  HA_N_TAGS,
} HaTagKind;

typedef struct {
  const HaText *text; /* NULL if it is not shown */
  HaBox box;
} HaTag;

/* A bond, or a signal line from what is used to what uses it. */
typedef struct {
  HaId id;    /* HA_NO_ID on a signal line */
  guint flat; /* the bond of the study's graph that it is a part of, or HA_NONE */
  HaLinkEnd from, to;
  HaPoint bend;      /* a bond's middle or corner; the control point of a signal line's parabola */
  HaPoint corner;    /* the bend, from the middle between the two nodes; zero on a straight link */
  bool corner_given; /* by the document */
  double lane;       /* how far to the side it runs, of several between the same nodes */
  HaDomain domain;
  HaTag tags[HA_N_TAGS];
  HaStroke stroke;
  HaFindings findings;
} HaLink;

typedef struct {
  guint n_nodes;
  HaNode *nodes; /* in the file's order */
  guint n_bonds, n_links;
  HaLink *links; /* the bonds come first */
  HaBox bounds;  /* labels included */
  HaLettering *lettering;
  HaId lifted;                /* a node that may be dropped on a bond, so that none goes round it */
  struct HaSceneIndex *index; /* private */
} HaScene;

/* All but the document may be left out. */
typedef struct {
  const HaDocument *document;
  HaId scope;
  const char *scope_path; /* the instance whose strokes and marks a component is shown with */
  const HaStudy *study;   /* may be of an older document */
  const HaDiagnostics *run_diagnostics;
  /* An earlier scene of this document: what it laid out stays put, and its texts are reused. */
  const HaScene *previous;
  bool with_numbers;     /* as the equations have them; without a system, in the file's order */
  bool with_variables;   /* the names that the study has for each bond's effort and flow */
  bool with_powers;      /* room for a number beside each bond */
  bool without_findings; /* no strokes, marks or diagnostics */
} HaSceneSource;

HaScene *ha_scene_new(HaSceneSource source);
void ha_scene_free(HaScene *scene);
bool ha_scene_would_be_empty(const HaDocument *document, HaId scope);

/* Routes the links and places the labels again, after nodes have been moved. */
void ha_scene_arrange(HaScene *scene);
/* For a drag: these take only what hangs on the node or bond along, and look for no better places.
 */
void ha_scene_move_node(HaScene *scene, HaNode *node, HaPoint to);
void ha_scene_bend_bond(HaScene *scene, HaLink *bond, HaPoint corner);
void ha_node_move_label(HaNode *node, HaPoint offset);

/* Each of these returns NULL if there is none. */
HaNode *ha_scene_node(const HaScene *scene, HaId id);
HaNode *ha_scene_node_named(const HaScene *scene, const char *name);
/* The node that an element of the flat graph is, or lies within. */
HaNode *ha_scene_node_on_path(const HaScene *scene, const char *path);
HaLink *ha_scene_bond(const HaScene *scene, HaId id);

/* The node or bond at `point` or nearest within `reach`, or HA_NO_ID. Nodes lie on top. */
HaId ha_scene_pick(const HaScene *scene, HaPoint point, double reach);
HaId ha_scene_pick_bond(const HaScene *scene, HaPoint point, double reach);
/* The same among nodes, labels and notes aside, other than `except`. */
HaNode *ha_scene_pick_node(const HaScene *scene, HaPoint point, double reach, HaId except);
/* The node whose label is at `point`, unless a node's body is within `reach`. */
HaNode *ha_scene_pick_label(const HaScene *scene, HaPoint point, double reach);
/* Where an arrow key leads from a node. */
HaNode *ha_scene_node_toward(const HaScene *scene, const HaNode *from, HaPoint direction);

static inline HaBox ha_node_body(const HaNode *node) {
  return ha_box_around(node->at, node->half_width, node->half_height);
}

static inline HaBox ha_node_extent(const HaNode *node) {
  HaBox body = ha_node_body(node);
  return node->label_side == HA_LABEL_NONE ? body : ha_box_union(body, node->label);
}

static inline bool ha_node_is_junction(const HaNode *node) {
  return node->kind == HA_STATEMENT_ELEMENT && ha_kind_is_junction(node->element);
}

static inline bool ha_node_is_two_port(const HaNode *node) {
  return node->kind == HA_STATEMENT_ELEMENT &&
         ha_kind_info(node->element)->ports == HA_PORTS_IN_AND_OUT;
}

static inline bool ha_node_is_source(const HaNode *node) {
  return node->kind == HA_STATEMENT_ELEMENT &&
         ha_kind_info(node->element)->ports == HA_PORTS_ONE_EITHER_WAY;
}

static inline bool ha_node_takes_bonds(const HaNode *node) {
  return node->kind == HA_STATEMENT_ELEMENT || node->kind == HA_STATEMENT_INSTANCE ||
         node->kind == HA_STATEMENT_PORT;
}

static inline bool ha_node_is_note(const HaNode *node) {
  return node->kind == HA_STATEMENT_NOTE;
}

static inline bool ha_node_is_signal(const HaNode *node) {
  return !ha_node_takes_bonds(node) && !ha_node_is_note(node);
}

/* What a link's corner is counted from. */
static inline HaPoint ha_link_middle(const HaScene *scene, const HaLink *link) {
  return ha_point_between(scene->nodes[link->from.node].at, scene->nodes[link->to.node].at, 0.5);
}

static inline bool ha_link_is_bond(const HaLink *link) {
  return link->id != HA_NO_ID;
}

static inline guint ha_link_other_end(const HaLink *link, guint node) {
  return link->from.node == node ? link->to.node : link->from.node;
}

/* Shapes a node's texts and sizes it; for a node that is not in the scene yet, too. */
void ha_node_measure(HaNode *node, HaLettering *lettering);
/* Where a line from the node toward `target` begins. */
HaPoint ha_node_rim(const HaNode *node, HaPoint target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaScene, ha_scene_free)
