/* What the canvas says in words: the status line, the breadcrumb and the tooltips. */
#include "app/canvas-rework.h"

#include "base/i18n.h"
#include "exchange/summary.h"

static const char *describe_tool(HaCanvas *self) {
  const HaTool *tool = &self->tool;
  if (tool->state == HA_TOOL_RECONNECTING)
    return _("Drop this end on another element. Esc cancels.");
  if (tool->state != HA_TOOL_IDLE && ha_canvas_bond_to_split(self))
    return tool->state == HA_TOOL_MOVING ? _("Let go to put it on this bond")
                                         : _("Click to put it on this bond");
  if (tool->target)
    return tool->state == HA_TOOL_MOVING ? _("Let go to bond them")
                                         : _("Click or press Enter to bond them");
  switch (tool->state) {
  case HA_TOOL_PLACING:
    return _("Click to place it, or click a junction to bond it there. Esc cancels.");
  case HA_TOOL_MOVING:
    return tool->carried->len == 1
               ? _("Let go to move it here, or drop it on an element to bond them")
               : NULL;
  case HA_TOOL_BONDING:
    return _("Choose the other end with the pointer or the arrow keys. Esc cancels.");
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
  if (is_fault)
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
  if (describe_tool(self))
    show_status(self, describe_tool(self), false);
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
  if (statement->description)
    g_string_append_printf(text, "\n%s", statement->description);
}

static void describe_bond(const HaScene *scene, const HaLink *bond, GString *text) {
  const char *from = scene->nodes[bond->from.node].name;
  const char *to = scene->nodes[bond->to.node].name;
  g_string_printf(text, _("Power counts as positive from “%s” to “%s”."), from, to);
  if (bond->stroke == HA_STROKE_NONE)
    return;
  bool at_head = bond->stroke == HA_STROKE_AT_TO;
  g_string_append_c(text, '\n');
  g_string_append_printf(text, _("“%s” gives the effort, and “%s” the flow."), at_head ? from : to,
                         at_head ? to : from);
}

static gboolean show_tooltip(GtkWidget *area, int x, int y, gboolean from_keyboard,
                             GtkTooltip *tooltip, HaCanvas *self) {
  if (self->tool.state != HA_TOOL_IDLE)
    return FALSE;
  if (ha_canvas_is_on_handle(self, (HaPoint){x, y})) {
    gtk_tooltip_set_text(tooltip, _("Drag to another element to bond them"));
    return TRUE;
  }
  const HaScene *scene = ha_canvas_get_scene(self);
  HaId id =
      ha_scene_pick(scene, ha_canvas_to_scene(self, (HaPoint){x, y}), HA_PICK_REACH / self->zoom);
  const HaNode *node = ha_scene_node(scene, id);
  const HaLink *bond = ha_scene_bond(scene, id);
  g_autoptr(GString) text = g_string_new(NULL);
  if (node)
    describe_node(self, node, text);
  else if (bond)
    describe_bond(scene, bond, text);
  else
    return FALSE;
  const HaFindings *findings = node ? &node->findings : &bond->findings;
  for (guint i = 0; i < findings->n_remarks; i++)
    g_string_append_printf(text, "\n\n%s", findings->remarks[i]);
  gtk_tooltip_set_text(tooltip, text->str);
  return TRUE;
}

void ha_canvas_install_tooltips(HaCanvas *self) {
  gtk_widget_set_has_tooltip(self->area, TRUE);
  g_signal_connect(self->area, "query-tooltip", G_CALLBACK(show_tooltip), self);
}
