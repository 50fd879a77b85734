/* The changes that the canvas makes to the document. */
#include "app/canvas-bonding.h"
#include "app/canvas-rework.h"
#include "base/i18n.h"
#include "draw/layout.h"
#include "model/library.h"
#include "model/rework.h"

/* An edit changes what automatic layout would give, so it first writes down what is on screen.
 * Until ha_canvas_end_edit(), the scene is still that from before. */
HaDocument *ha_canvas_begin_edit(HaCanvas *self, const char *label, guint gesture) {
  HaDocument *document = ha_session_get_document(self->session);
  const HaScene *scene = ha_canvas_get_scene(self);
  ha_edit_begin(document, label, gesture);
  for (guint i = 0; i < scene->n_nodes; i++)
    if (!scene->nodes[i].pinned)
      ha_edit_move(document, scene->nodes[i].id, scene->nodes[i].at.x, scene->nodes[i].at.y);
  return document;
}

void ha_canvas_end_edit(HaCanvas *self) {
  ha_edit_end(ha_session_get_document(self->session));
  ha_session_edited(self->session);
}

static const char *name_stem(const HaPiece *piece) {
  switch (piece->kind) {
  case HA_STATEMENT_ELEMENT:
    return ha_kind_info(piece->element)->name_stem;
  case HA_STATEMENT_SIGNAL:
    return "s";
  case HA_STATEMENT_STATE:
    return "x";
  case HA_STATEMENT_PORT:
    return "port";
  default:
    return piece->type ? piece->type : "Part";
  }
}

HaNode ha_canvas_ghost(HaCanvas *self, const HaPiece *piece) {
  HaNode ghost = {.kind = piece->kind, .element = piece->element, .name = name_stem(piece)};
  ha_node_measure(&ghost, ha_canvas_get_scene(self)->lettering);
  return ghost;
}

static char *add_component(HaDocument *document, const char *stem) {
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  char *type = NULL;
  for (guint number = 1; !type || ha_library_find(library, type); number++) {
    g_free(type);
    type = g_strdup_printf("%s%u", stem, number);
  }
  g_autofree char *heading = g_strconcat("component ", type, NULL);
  ha_edit_add_statement(document, HA_NO_ID, heading, NULL);
  return type;
}

/* A new instance gives 1 to each parameter that has no default. */
static char *write_instance(HaDocument *document, HaId scope, const HaPiece *piece,
                            GError **error) {
  g_autofree char *type = piece->personal ? ha_edit_adopt_personal(document, piece->type, error)
                          : piece->type   ? g_strdup(piece->type)
                                          : add_component(document, name_stem(piece));
  if (!type)
    return NULL;
  g_autofree char *stem = g_utf8_strdown(name_stem(piece), -1);
  g_autofree char *name = ha_edit_free_name(document, scope, stem);
  g_autoptr(GString) arguments = g_string_new(NULL);
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  const HaComponent *component = ha_library_find(library, type);
  for (guint i = 0; component && i < component->n_parameters; i++)
    if (!component->parameters[i].argument->value)
      g_string_append_printf(arguments, "%s%s = 1", arguments->len ? ", " : "(",
                             component->parameters[i].name);
  return g_strconcat(type, " ", name, arguments->str, arguments->len ? ")" : "", NULL);
}

static char *write_statement(HaDocument *document, HaId scope, const HaPiece *piece,
                             GError **error) {
  if (piece->kind == HA_STATEMENT_INSTANCE)
    return write_instance(document, scope, piece, error);
  g_autofree char *name = ha_edit_free_name(document, scope, name_stem(piece));
  if (piece->kind == HA_STATEMENT_SIGNAL)
    return g_strdup_printf("signal %s = 1", name);
  if (piece->kind == HA_STATEMENT_STATE)
    return g_strdup_printf("state %s(der = 1)", name);
  return g_strdup_printf("port %s", name);
}

static HaId add_statement(HaCanvas *self, const HaPiece *piece, HaPoint at) {
  HaDocument *document = ha_session_get_document(self->session);
  HaId scope = ha_session_get_scope(self->session);
  if (piece->kind == HA_STATEMENT_ELEMENT)
    return ha_edit_add_element(document, scope, piece->element, at.x, at.y);
  g_autoptr(GError) error = NULL;
  g_autofree char *text = write_statement(document, scope, piece, &error);
  HaId id = text ? ha_edit_add_statement(document, scope, text, &error) : HA_NO_ID;
  if (id)
    ha_edit_move(document, id, at.x, at.y);
  else if (error)
    ha_session_say(self->session, error->message);
  return id;
}

/* As a controller does. One from the personal library is not known until it has been added. */
static bool lacks_ports(HaCanvas *self, const HaNode *node) {
  if (node->kind != HA_STATEMENT_INSTANCE || !node->detail)
    return false;
  g_autoptr(HaLibrary) library = ha_library_new(ha_session_get_document(self->session), NULL);
  const HaComponent *component = ha_library_find(library, node->detail);
  return component && component->n_ports == 0;
}

bool ha_canvas_would_bond(HaCanvas *self, const HaNode *anchor, const HaNode *newcomer) {
  bool joins = ha_node_is_junction(anchor) || ha_node_is_two_port(anchor) ||
               ha_node_is_junction(newcomer) || anchor->kind == HA_STATEMENT_INSTANCE ||
               newcomer->kind == HA_STATEMENT_INSTANCE;
  return joins && ha_node_takes_bonds(newcomer) && !lacks_ports(self, newcomer) &&
         ha_bond_has_room(ha_session_get_document(self->session), ha_canvas_get_scene(self),
                          anchor);
}

void ha_canvas_add_at(HaCanvas *self, const HaPiece *piece, HaPoint at, HaId anchor) {
  ha_canvas_begin_edit(self, _("Add Element"), 0);
  HaId id = add_statement(self, piece, at);
  self->scene_outdated = true;
  if (anchor && id)
    ha_canvas_bond(self, anchor, id);
  ha_canvas_end_edit(self);
  /* The drawing goes on from what can take another bond. */
  const HaNode *added = ha_scene_node(ha_canvas_get_scene(self), id);
  bool leads_on =
      added && ha_bond_has_room(ha_session_get_document(self->session), self->scene, added);
  ha_session_select(self->session, anchor && !leads_on ? &anchor : &id, 1);
  ha_canvas_keep_visible(self, id);
}

/* The newcomer takes the place of a one-port, which steps aside. */
static void add_instead_of(HaCanvas *self, const HaPiece *piece, const HaNode *anchor,
                           const HaNode *one_port) {
  HaNode ghost =
      ha_canvas_ghost(self, &(HaPiece){.kind = one_port->kind, .element = one_port->element});
  HaPoint aside = ha_layout_beside(ha_canvas_get_scene(self), anchor, &ghost);
  HaDocument *document = ha_canvas_begin_edit(self, _("Add Element"), 0);
  ha_edit_move(document, one_port->id, aside.x, aside.y);
  HaPoint at = one_port->at;
  HaId anchor_id = anchor->id;
  self->scene_outdated = true;
  ha_canvas_add_at(self, piece, at, anchor_id);
  ha_canvas_end_edit(self);
}

void ha_canvas_add(HaCanvas *self, const HaPiece *piece) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  if (count == 1 && ha_canvas_add_on_bond(self, piece, ids[0]))
    return;
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaNode *selected = ha_canvas_only_selected_node(self);
  HaNode ghost = ha_canvas_ghost(self, piece);
  if (selected && ha_canvas_would_bond(self, selected, &ghost)) {
    const HaNode *in_the_way = ha_layout_in_the_way(scene, selected, &ghost);
    if (in_the_way)
      add_instead_of(self, piece, selected, in_the_way);
    else
      ha_canvas_add_at(self, piece, ha_layout_beside(scene, selected, &ghost), selected->id);
    return;
  }
  HaPoint wish = selected ? selected->at : ha_layout_snap(self->centre);
  ha_canvas_add_at(self, piece, ha_layout_near(scene, wish, &ghost), HA_NO_ID);
}

void ha_canvas_add_bond(HaCanvas *self, const char *from, const char *to) {
  HaDocument *document = ha_canvas_begin_edit(self, _("Add Bond"), 0);
  ha_edit_add_bond(document, ha_session_get_scope(self->session), from, to);
  ha_canvas_end_edit(self);
}

void ha_canvas_offer_choices(HaCanvas *self, const GPtrArray *choices, const char *action,
                             HaPoint at) {
  g_autoptr(GMenu) section = g_menu_new();
  for (guint i = 0; i < choices->len; i++) {
    const HaBondChoice *choice = choices->pdata[i];
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "%s → %s", choice->from, choice->to);
    g_string_replace(label, "_", "__", 0); /* or it would mark a mnemonic */
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, action, "(ss)", choice->from, choice->to);
    g_menu_append_item(section, item);
  }
  g_autoptr(GMenu) menu = g_menu_new();
  g_menu_append_section(menu, _("Which Port?"), G_MENU_MODEL(section));
  ha_canvas_show_menu(self, G_MENU_MODEL(menu), at);
}

void ha_canvas_bond(HaCanvas *self, HaId from, HaId to) {
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaNode *first = ha_scene_node(scene, from);
  const HaNode *second = ha_scene_node(scene, to);
  if (!first || !second || first == second)
    return;
  g_autofree char *refusal = NULL;
  g_autoptr(GPtrArray) choices =
      ha_bond_choices(ha_session_get_document(self->session), scene, first, second, &refusal);
  if (choices->len == 0) {
    ha_session_say(self->session, refusal);
  } else if (choices->len == 1) {
    const HaBondChoice *choice = choices->pdata[0];
    ha_canvas_add_bond(self, choice->from, choice->to);
  } else {
    ha_canvas_offer_choices(self, choices, "canvas.add-bond",
                            ha_canvas_to_widget(self, second->at));
  }
}

void ha_canvas_move_selection(HaCanvas *self, HaPoint shift, guint gesture) {
  const HaScene *scene = ha_canvas_get_scene(self);
  HaDocument *document = NULL;
  for (guint i = 0; i < scene->n_nodes && (shift.x != 0 || shift.y != 0); i++) {
    const HaNode *node = &scene->nodes[i];
    if (!ha_canvas_is_selected(self, node->id))
      continue;
    document = document ? document : ha_canvas_begin_edit(self, _("Move"), gesture);
    ha_edit_move(document, node->id, node->at.x + shift.x, node->at.y + shift.y);
  }
  if (document)
    ha_canvas_end_edit(self);
}

void ha_canvas_delete_selection(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < scene->n_bonds + scene->n_nodes; i++) {
    HaId id = i < scene->n_bonds ? scene->links[i].id : scene->nodes[i - scene->n_bonds].id;
    if (ha_canvas_is_selected(self, id))
      g_array_append_val(ids, id);
  }
  if (!ids->len)
    return;
  ha_edit_delete_all(ha_canvas_begin_edit(self, _("Delete"), 0), (const HaId *)ids->data, ids->len);
  ha_canvas_end_edit(self);
}

bool ha_canvas_is_chosen(HaCanvas *self, const HaScene *scene, const HaLink *bond) {
  return ha_canvas_is_selected(self, bond->id) ||
         (ha_canvas_is_selected(self, scene->nodes[bond->from.node].id) &&
          ha_canvas_is_selected(self, scene->nodes[bond->to.node].id));
}

void ha_canvas_reverse_selection(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  HaDocument *document = NULL;
  g_autofree char *refusal = g_strdup(_("Select a bond, or the elements at both its ends"));
  for (guint i = 0; i < scene->n_bonds; i++) {
    const HaLink *bond = &scene->links[i];
    if (!ha_canvas_is_chosen(self, scene, bond))
      continue;
    g_free(refusal);
    refusal = ha_bond_refuse_reversal(scene, bond);
    if (!refusal) {
      document = document ? document : ha_canvas_begin_edit(self, _("Reverse Bond"), 0);
      ha_edit_reverse_bond(document, bond->id);
    }
  }
  if (document)
    ha_canvas_end_edit(self);
  else
    ha_session_say(self->session, refusal);
}
