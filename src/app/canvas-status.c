/* What the canvas says in words: the status line, the breadcrumb and the tooltips. */
#include "app/canvas-rework.h"
#include "app/layer.h"

#include "base/i18n.h"
#include "exchange/summary.h"
#include "model/domain.h"

static const char *describe_tool(HaCanvas *self) {
  const HaTool *tool = &self->tool;
  if (tool->state == HA_TOOL_RECONNECTING)
    return tool->dragged ? _("Drop this end on another element. Esc cancels.")
                         : _("Choose its new end with the arrow keys and Enter, or click it. M "
                             "moves the other end, and Esc cancels.");
  if (tool->state != HA_TOOL_IDLE && ha_canvas_bond_to_split(self))
    return tool->state == HA_TOOL_MOVING || tool->dropping ? _("Let go to put it on this bond")
                                                           : _("Click to put it on this bond");
  if (tool->target)
    return tool->state == HA_TOOL_MOVING ? _("Let go to bond them")
                                         : _("Click or press Enter to bond them");
  switch (tool->state) {
  case HA_TOOL_PLACING:
    return tool->dropping
               ? _("Let go to place it, or drop it on a junction to bond it there")
               : _("Click to place it, or click a junction to bond it there. Esc cancels.");
  case HA_TOOL_MOVING:
    return tool->carried->len == 1
               ? _("Let go to move it here, or drop it on an element to bond them")
               : NULL;
  case HA_TOOL_BONDING:
    return _("Choose the other end with the pointer or the arrow keys. Esc cancels.");
  case HA_TOOL_BENDING:
    return _("Let go to bend it here, or on the straight line to straighten it");
  case HA_TOOL_LABELLING:
    return _("Let go to put the label here, or on its element to have it placed for you");
  default:
    return NULL;
  }
}

static const HaDiagnostic *find_worst(const HaDiagnostics *list) {
  const HaDiagnostic *worst = NULL;
  for (guint i = 0; i < list->len; i++) {
    const HaDiagnostic *diagnostic = list->pdata[i];
    if (diagnostic->severity >= HA_SEVERITY_UNFINISHED &&
        (!worst || diagnostic->severity > worst->severity))
      worst = diagnostic;
  }
  return worst;
}

static void show_status(HaCanvas *self, const char *text, bool is_fault) {
  if (!g_str_equal(text, gtk_label_get_text(self->status))) {
    gtk_label_set_text(self->status, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->status), text);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->status_icon), is_fault);
  if (is_fault || text == ha_session_get_layer(self->session)->status)
    gtk_widget_remove_css_class(GTK_WIDGET(self->status), "dim-label");
  else
    gtk_widget_add_css_class(GTK_WIDGET(self->status), "dim-label");
}

static void update_breadcrumb(HaCanvas *self) {
  const HaStatement *component =
      ha_document_get(ha_session_get_document(self->session), ha_session_get_scope(self->session));
  gtk_widget_set_visible(self->breadcrumb, component != NULL);
  if (!component)
    return;
  const char *path = ha_session_get_scope_path(self->session);
  g_autoptr(GString) text = g_string_new(path);
  g_string_replace(text, ".", " › ", 0);
  g_string_append_printf(text, path ? " : %s" : "%s", component->name ? component->name : "");
  gtk_label_set_text(self->breadcrumb_label, text->str);
}

void ha_canvas_update_status(HaCanvas *self) {
  const HaDocument *document = ha_session_get_document(self->session);
  HaId scope = ha_session_get_scope(self->session);
  bool empty = ha_scene_would_be_empty(document, scope);
  gtk_widget_set_visible(self->empty_hint, empty && self->tool.state == HA_TOOL_IDLE);
  update_breadcrumb(self);

  const HaStudy *study = ha_session_get_study(self->session);
  const HaDiagnostic *worst = study ? find_worst(study->diagnostics) : NULL;
  bool is_fault = worst && worst->severity == HA_SEVERITY_ERROR;
  g_autofree char *summary = study && study->system ? ha_summary_headline(study) : g_strdup("");
  const char *told = ha_session_get_layer(self->session)->status;
  if (describe_tool(self))
    show_status(self, describe_tool(self), false);
  else if (told)
    show_status(self, told, false);
  else if (worst && (is_fault || !empty))
    show_status(self, worst->message, is_fault);
  else
    show_status(self, summary, false);
}

static const char *title_of(const HaNode *node) {
  switch (node->kind) {
  case HA_STATEMENT_ELEMENT:
    return _(ha_kind_info(node->element)->title);
  case HA_STATEMENT_INSTANCE:
    return node->detail;
  case HA_STATEMENT_NOTE:
    return _("Note");
  case HA_STATEMENT_PORT:
    return _("Port");
  case HA_STATEMENT_INPUT:
    return _("Input");
  case HA_STATEMENT_OUTPUT:
    return _("Output");
  case HA_STATEMENT_STATE:
    return _("Integrator");
  case HA_STATEMENT_VAR:
    return _("Unknown");
  default:
    return _("Signal");
  }
}

static void describe_node(HaCanvas *self, const HaNode *node, GString *text) {
  const HaStatement *statement = ha_document_get(ha_session_get_document(self->session), node->id);
  g_string_printf(text, "%s — %s", node->name, title_of(node));
  if (statement->description && !ha_node_is_note(node))
    g_string_append_printf(text, "\n%s", statement->description);
}

static void describe_bond(const HaScene *scene, const HaLink *bond, GString *text) {
  const char *from = scene->nodes[bond->from.node].name;
  const char *to = scene->nodes[bond->to.node].name;
  g_string_printf(text, _("Power counts as positive from “%s” to “%s”."), from, to);
  if (bond->domain != HA_DOMAIN_NONE) {
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("Domain: %s."), _(ha_domain_info(bond->domain)->title));
  }
  if (bond->stroke == HA_STROKE_NONE)
    return;
  bool at_head = bond->stroke == HA_STROKE_AT_TO;
  g_string_append_c(text, '\n');
  g_string_append_printf(text, _("“%s” gives the effort, and “%s” the flow."), at_head ? from : to,
                         at_head ? to : from);
  if (bond->findings.marks & HA_MARK_PINNED)
    g_string_append(g_string_append_c(text, ' '), _("The stroke is pinned."));
}

/* NULL unless it is a node or a bond. */
static char *describe(HaCanvas *self, HaId id) {
  const HaScene *scene = ha_canvas_get_scene(self);
  const HaNode *node = ha_scene_node(scene, id);
  const HaLink *bond = ha_scene_bond(scene, id);
  if (!node && !bond)
    return NULL;
  GString *text = g_string_new(NULL);
  if (node)
    describe_node(self, node, text);
  else
    describe_bond(scene, bond, text);
  const HaLayer *layer = ha_session_get_layer(self->session);
  g_autofree char *more = layer->describe ? layer->describe(layer->data, scene, id) : NULL;
  if (more)
    g_string_append_printf(text, "\n%s", more);
  const HaFindings *findings = node ? &node->findings : &bond->findings;
  for (guint i = 0; i < findings->n_remarks; i++)
    g_string_append_printf(text, "\n\n%s", findings->remarks[i]);
  return g_string_free(text, FALSE);
}

static gboolean show_tooltip(GtkWidget *area, int x, int y, gboolean from_keyboard,
                             GtkTooltip *tooltip, HaCanvas *self) {
  /* Setting any widget's tooltip asks for this one, perhaps of a change that has yet to reach the
   * scene. */
  if (self->tool.state != HA_TOOL_IDLE || g_signal_get_invocation_hint(self->session))
    return FALSE;
  if (ha_canvas_is_on_handle(self, (HaPoint){x, y})) {
    gtk_tooltip_set_text(tooltip, _("Drag to another element to bond them"));
    return TRUE;
  }
  const HaScene *scene = ha_canvas_get_scene(self);
  HaId id =
      ha_scene_pick(scene, ha_canvas_to_scene(self, (HaPoint){x, y}), HA_PICK_REACH / self->zoom);
  g_autofree char *text = describe(self, id);
  gtk_tooltip_set_text(tooltip, text);
  return text != NULL;
}

static void list_neighbours(const HaScene *scene, const HaNode *node, GString *text) {
  enum { MOST_TOLD = 12 };
  if (node->label_has_detail) {
    g_string_append_printf(text, _("Value: %s."), node->detail);
    g_string_append_c(text, ' ');
  }
  for (guint i = 0; i < MIN(node->n_links, MOST_TOLD); i++) {
    const HaLink *link = &scene->links[node->links[i]];
    bool outward = &scene->nodes[link->from.node] == node;
    const char *other = scene->nodes[outward ? link->to.node : link->from.node].name;
    if (ha_link_is_bond(link))
      g_string_append_printf(text, outward ? _("Bond to “%s”.") : _("Bond from “%s”."), other);
    else
      g_string_append_printf(text, outward ? _("Signal to “%s”.") : _("Signal from “%s”."), other);
    g_string_append_c(text, ' ');
  }
}

static char *describe_whole(HaCanvas *self, const HaScene *scene) {
  guint count = g_hash_table_size(self->selected);
  if (count > 0)
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Bond graph, %u selected", "Bond graph, %u selected", count),
        count);
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Bond graph with %u bond",
                                     "Bond graph with %u bonds", scene->n_bonds),
                         scene->n_bonds);
}

/* GTK 4.8 has no accessible children but widgets, so the canvas goes by what is chosen on it. */
void ha_canvas_announce(HaCanvas *self) {
  const HaScene *scene = ha_canvas_get_scene(self);
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  HaId id = self->tool.target || count != 1 ? self->tool.target : ids[0];
  g_autofree char *label = describe(self, id);
  g_autoptr(GString) description = g_string_new(NULL);
  if (ha_scene_node(scene, id))
    list_neighbours(scene, ha_scene_node(scene, id), description);
  if (!label) {
    label = describe_whole(self, scene);
    g_string_append(
        description,
        _("Control and an arrow key select an element; Space steps through its bonds."));
  }
  g_autofree char *before = self->announced;
  self->announced = g_strconcat(label, description->str, NULL);
  if (g_strcmp0(before, self->announced) != 0)
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description->str, -1);
}

void ha_canvas_install_tooltips(HaCanvas *self) {
  gtk_widget_set_has_tooltip(self->area, TRUE);
  g_signal_connect(self->area, "query-tooltip", G_CALLBACK(show_tooltip), self);
}
