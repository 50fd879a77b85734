/* The page of a bond. */
#include "app/inspector-private.h"

#include "app/layer.h"
#include "model/domain.h"
#include "model/law.h"

static const HaStatement *statement_at(HaInspector *self, const HaBondEnd *end) {
  return ha_document_find(self->document, self->subject.scope, end->name);
}

/* The names that the end could choose from; none if the element has no need of them. */
static GStrv list_ports(HaInspector *self, const HaBondEnd *end) {
  const HaStatement *statement = statement_at(self, end);
  const HaComponent *component = statement && statement->type
                                     ? ha_library_find(ha_inspector_library(self), statement->type)
                                     : NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint i = 0; component && i < component->n_ports; i++)
    g_strv_builder_add(names, component->ports[i].name);
  HaLaw law;
  bool is_field = statement && ha_law_read(statement, &law) && law.n_ports > 1;
  for (guint i = 0; is_field && i < law.n_ports; i++) {
    g_autofree char *name = g_strdup_printf("port%u", i + 1);
    g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}

/* The command's number says whether it is for the head. The first choice is no port. */
static void choose_port(HaInspector *self, const HaFormCommand *command, guint choice) {
  const HaBondLine *bond = ha_document_get_bond(self->document, command->id, NULL);
  g_auto(GStrv) ports = bond ? list_ports(self, command->number ? &bond->to : &bond->from) : NULL;
  if (!ports || choice > g_strv_length(ports))
    return;
  ha_edit_set_bond_port(self->document, command->id, command->number,
                        choice ? ports[choice - 1] : NULL);
  ha_session_edited(self->session);
}

static void add_port_choice(HaInspector *self, HaId bond, const HaBondEnd *end, bool at_head) {
  g_auto(GStrv) ports = list_ports(self, end);
  guint count = g_strv_length(ports), selected = 0;
  if (count == 0 || (count == 1 && !g_strcmp0(end->port, ports[0])))
    return;
  g_autofree const char **items = g_new0(const char *, count + 2);
  items[0] = _("Not chosen");
  for (guint i = 0; i < count; i++) {
    items[i + 1] = ports[i];
    if (!g_strcmp0(end->port, ports[i]))
      selected = i + 1;
  }
  ha_form_choice(self->form, _("Port"), NULL, items, selected,
                 (HaFormCommand){choose_port, bond, at_head});
}

static void add_end(HaInspector *self, const HaBondLine *bond, bool at_head) {
  const HaBondEnd *end = at_head ? &bond->to : &bond->from;
  const HaStatement *statement = statement_at(self, end);
  g_autofree char *title = g_strdup_printf(at_head ? _("To “%s”") : _("From “%s”"), end->name);
  ha_form_group(self->form, at_head ? "head" : "tail");
  ha_form_link(self->form, title,
               statement ? ha_statement_kind_title(statement) : _("Not declared"), HA_ICON_DETAILS,
               (HaFormCommand){ha_inspector_select, statement ? statement->id : bond->id, 0});
  add_port_choice(self, bond->id, end, at_head);
}

static void reverse(HaInspector *self, const HaFormCommand *command, guint choice) {
  ha_edit_reverse_bond(self->document, command->id);
  ha_session_edited(self->session);
}

static void choose_pin(HaInspector *self, const HaFormCommand *command, guint choice) {
  ha_edit_pin_stroke(self->document, command->id, choice);
  ha_session_edited(self->session);
}

static void add_pin_choice(HaInspector *self, const HaBondLine *bond) {
  g_autofree char *tail = g_strdup_printf(_("Pinned at “%s”"), bond->from.name);
  g_autofree char *head = g_strdup_printf(_("Pinned at “%s”"), bond->to.name);
  const char *items[] = {
      [HA_PIN_NONE] = _("Automatic"), [HA_PIN_TAIL] = tail, [HA_PIN_HEAD] = head, NULL};
  ha_form_choice(self->form, _("Stroke"), NULL, items, bond->pin,
                 (HaFormCommand){choose_pin, bond->id, 0});
}

void ha_inspector_describe_bond(HaInspector *self, const HaBondLine *bond) {
  guint index = ha_inspector_find_bond(self, bond->id);
  const HaDomainInfo *domain =
      index == HA_NONE ? ha_domain_info(HA_DOMAIN_NONE)
                       : ha_domain_of_bond(ha_session_get_study(self->session)->graph, index);
  g_autofree char *variables =
      g_strdup_printf("%s × %s", _(domain->effort.name), _(domain->flow.name));
  ha_inspector_set_heading(self, _("Bond"), variables);
  add_end(self, bond, false);
  add_end(self, bond, true);

  ha_form_group(self->form, "direction");
  ha_form_link(self->form, _("Reverse"), NULL, "object-flip-horizontal-symbolic",
               (HaFormCommand){reverse, bond->id, 0});
  ha_inspector_list_faults(self, bond->id);
  ha_form_hint(self->form, _("Power counts as positive the way that the half-arrow points."));

  ha_form_group(self->form, "causality");
  if (!ha_session_get_layer(self->session)->conceals)
    add_pin_choice(self, bond);
  ha_inspector_list_causality(self, bond->id, HA_NONE, index);
}
