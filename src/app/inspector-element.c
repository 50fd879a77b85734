/* The page of an element: its law, start values and domain. */
#include "app/inspector-private.h"

#include "model/domain.h"
#include "model/law.h"

#include <string.h>

typedef struct {
  HaInspector *inspector;
  HaForm *form;
  const HaStatement *statement;
  guint element; /* in the study's graph, or HA_NONE */
} Page;

static HaDomain stated_domain(const HaStatement *statement) {
  const HaArgument *argument = ha_statement_argument(statement, "domain");
  return argument ? ha_domain_named(argument->text) : HA_DOMAIN_NONE;
}

static const HaDomainInfo *domain_of_port(const Page *page, guint port) {
  if (page->element == HA_NONE)
    return ha_domain_info(stated_domain(page->statement));
  const HaGraph *graph = ha_session_get_study(page->inspector->session)->graph;
  const HaElement *element = &graph->elements[page->element];
  if (port >= element->n_ports || element->ports[port].bond == HA_NONE)
    return ha_domain_info(port ? HA_DOMAIN_NONE : stated_domain(page->statement));
  return ha_domain_of_bond(graph, element->ports[port].bond);
}

static const HaQuantity *quantity_of(const Page *page, guint port, char letter) {
  const HaDomainInfo *info = domain_of_port(page, port);
  if (letter == 'e' || letter == 'f')
    return letter == 'e' ? &info->effort : &info->flow;
  return letter == 'q' ? &info->displacement : &info->momentum;
}

/* As in “Mass in kg”. A number that brings its own unit is not in the domain's. */
static char *title_of(const HaQuantity *quantity, const HaArgument *argument) {
  const char *name = _(quantity->name);
  g_autoptr(GString) title = g_string_new(g_utf8_next_char(name));
  g_string_prepend_unichar(title, g_unichar_totitle(g_utf8_get_char(name)));
  if (!quantity->unit || (argument && strchr(argument->text, '[')))
    return g_strdup(title->str);
  /* Translators: a quantity and its unit, as in: Mass in kg */
  return g_strdup_printf(_("%s in %s"), title->str, quantity->unit);
}

static void add_value(const Page *page) {
  const HaStatement *statement = page->statement;
  HaKind kind = statement->element;
  const char *key = ha_source_key(statement);
  const HaQuantity *quantity = ha_domain_value(domain_of_port(page, 0), kind);
  g_autofree char *title = quantity ? title_of(quantity, ha_statement_argument(statement, key))
                                    : g_strdup(_(ha_kind_info(kind)->value_title));
  page->inspector->main_field =
      ha_form_field(page->form, (HaSlot){.kind = HA_SLOT_VALUE, .id = statement->id, .key = key},
                    (HaFieldLabels){.title = title});
}

static bool read_law(HaInspector *self, HaId id, HaLaw *law) {
  const HaStatement *statement = ha_document_get(self->document, id);
  return statement && ha_law_read(statement, law);
}

static char given_letter(const HaPortLaw *port) {
  return port->equation ? *port->equation->key : *port->letters;
}

static char other_letter(const HaPortLaw *port) {
  return port->letters[given_letter(port) == *port->letters];
}

static void swap_sides(HaInspector *self, const HaFormCommand *command, guint choice) {
  HaLaw law;
  if (!read_law(self, command->id, &law))
    return;
  ha_edit_solve_law_for(self->document, command->id, command->number,
                        other_letter(&law.ports[command->number]));
  ha_session_edited(self->session);
}

static void add_equation(const Page *page, const HaLaw *law, guint index) {
  const HaPortLaw *port = &law->ports[index];
  HaId id = page->statement->id;
  g_autofree char *key = port->equation ? g_strdup(port->equation->key)
                                        : ha_law_variable(law, index, given_letter(port));
  g_autofree char *prefix = g_strconcat(key, " =", NULL);
  g_autofree char *title = title_of(quantity_of(page, index, *key), NULL);
  HaInspectorField *field =
      ha_form_field(page->form, (HaSlot){.kind = HA_SLOT_VALUE, .id = id, .key = key},
                    (HaFieldLabels){title, prefix, NULL});
  if (index == 0)
    page->inspector->main_field = field;
  if (law->n_ports == 1)
    return;
  g_autofree char *other = ha_law_variable(law, index, other_letter(port));
  g_autofree char *tooltip = g_strdup_printf(_("Give %s Instead"), other);
  ha_form_field_button(page->form, field, "object-flip-horizontal-symbolic", tooltip,
                       (HaFormCommand){swap_sides, id, index});
}

/* An item of the choice of law. */
typedef struct {
  HaLawForm form;
  char letter; /* what the equation of a one-port gives */
} LawChoice;

enum { MOST_LAW_CHOICES = 4 };

static guint list_law_choices(const HaLaw *law, LawChoice *choices) {
  guint count = 0;
  if (law->n_ports == 1 && law->kind != HA_KIND_IC) {
    choices[count++] = (LawChoice){HA_LAW_LINEAR, 0};
    for (const char *letter = law->ports[0].letters; *letter; letter++)
      choices[count++] = (LawChoice){HA_LAW_EQUATIONS, *letter};
  } else {
    choices[count++] = (LawChoice){HA_LAW_EQUATIONS, 0};
  }
  if (ha_kind_is_store(law->kind))
    choices[count++] = (LawChoice){HA_LAW_ENERGY, 0};
  return count;
}

static void choose_law(HaInspector *self, const HaFormCommand *command, guint choice) {
  HaLaw law;
  LawChoice choices[MOST_LAW_CHOICES];
  if (!read_law(self, command->id, &law) || choice >= list_law_choices(&law, choices))
    return;
  if (choices[choice].letter)
    ha_edit_solve_law_for(self->document, command->id, 0, choices[choice].letter);
  else
    ha_edit_set_law(self->document, command->id, choices[choice].form, law.n_ports);
  ha_session_edited(self->session);
  self->wants_main_field = true;
}

static char *name_law_choice(const HaLaw *law, LawChoice choice) {
  if (!choice.letter)
    return g_strdup(choice.form == HA_LAW_LINEAR   ? _("Linear")
                    : choice.form == HA_LAW_ENERGY ? _("Stored energy")
                                                   : _("One for each port"));
  g_autofree char *variable = ha_law_variable(law, 0, choice.letter);
  return g_strdup_printf(_("Nonlinear, %s = …"), variable);
}

static void add_law_choice(const Page *page, const HaLaw *law) {
  LawChoice choices[MOST_LAW_CHOICES];
  guint count = list_law_choices(law, choices), selected = 0;
  g_auto(GStrv) items = g_new0(char *, count + 1);
  for (guint i = 0; i < count; i++) {
    items[i] = name_law_choice(law, choices[i]);
    if (choices[i].form == law->form &&
        (!choices[i].letter || choices[i].letter == given_letter(&law->ports[0])))
      selected = i;
  }
  if (count > 1)
    ha_form_choice(page->form, _("Law"), NULL, (const char *const *)items, selected,
                   (HaFormCommand){choose_law, page->statement->id, 0});
}

static void choose_ports(HaInspector *self, const HaFormCommand *command, guint choice) {
  HaLaw law;
  if (!read_law(self, command->id, &law))
    return;
  ha_edit_set_law(self->document, command->id, law.form, choice + 1);
  ha_session_edited(self->session);
}

static void add_port_choice(const Page *page, const HaLaw *law) {
  g_auto(GStrv) items = g_new0(char *, HA_LAW_MOST_PORTS + 1);
  for (guint i = 0; i < HA_LAW_MOST_PORTS; i++)
    items[i] = g_strdup_printf("%u", i + 1);
  ha_form_choice(page->form, _("Ports"), law->n_ports > 1 ? _("A field") : NULL,
                 (const char *const *)items, law->n_ports - 1,
                 (HaFormCommand){choose_ports, page->statement->id, 0});
}

static void add_law(const Page *page, const HaLaw *law) {
  if (law->form == HA_LAW_LINEAR)
    add_value(page);
  else if (law->form == HA_LAW_ENERGY)
    page->inspector->main_field = ha_form_field(
        page->form, (HaSlot){.kind = HA_SLOT_VALUE, .id = page->statement->id, .key = "energy"},
        (HaFieldLabels){.title = _("Stored energy")});
  for (guint i = 0; law->form == HA_LAW_EQUATIONS && i < law->n_ports; i++)
    add_equation(page, law, i);
}

static void add_starts(const Page *page, const HaLaw *law) {
  ha_form_titled_group(page->form, _("At the Start"), NULL, (HaFormCommand){0});
  for (guint port = 0; port < law->n_ports; port++)
    for (guint i = 2; i--;) {
      char letter = law->ports[port].letters[i];
      g_autofree char *key = ha_law_start_key(law, port, letter);
      g_autofree char *prefix = g_strconcat(key, " =", NULL);
      g_autofree char *title =
          title_of(quantity_of(page, port, letter), ha_statement_argument(page->statement, key));
      ha_form_field(page->form,
                    (HaSlot){.kind = HA_SLOT_START, .id = page->statement->id, .key = key},
                    (HaFieldLabels){title, prefix, _("not given")});
    }
}

static void choose_domain(HaInspector *self, const HaFormCommand *command, guint choice) {
  ha_edit_begin(self->document, C_("edit", "Change Domain"), 0);
  ha_edit_set_argument(self->document, command->id, "domain", ha_domain_info(choice)->keyword,
                       NULL);
  ha_edit_end(self->document);
  ha_session_edited(self->session);
}

static void add_domain_choice(const Page *page) {
  const char *items[HA_N_DOMAINS + 1] = {_("Automatic")};
  for (HaDomain domain = HA_DOMAIN_NONE + 1; domain < HA_N_DOMAINS; domain++)
    items[domain] = _(ha_domain_info(domain)->title);
  HaDomain stated = stated_domain(page->statement);
  const HaDomainInfo *found = domain_of_port(page, 0);
  ha_form_choice(page->form, _("Domain"), found->keyword && !stated ? _(found->title) : NULL, items,
                 stated, (HaFormCommand){choose_domain, page->statement->id, 0});
}

static const char *hint_for(const HaStatement *statement, const HaLaw *law) {
  if (law && law->form == HA_LAW_ENERGY)
    return _("Each port stores the q or p that bears its number.");
  if (law && law->form == HA_LAW_EQUATIONS)
    return _("An equation, which holds in either causality.");
  if (statement->element == HA_KIND_SE || statement->element == HA_KIND_SF)
    return _("A number or a formula, such as 5 * sin(2 * t), step(t - 1) or a signal’s name.");
  return _(
      "A number, with its [unit] if you like, or a formula. A signal in it modulates the element.");
}

void ha_inspector_describe_element(HaInspector *self, const HaStatement *statement) {
  const HaKindInfo *info = ha_kind_info(statement->element);
  Page page = {self, self->form, statement, ha_inspector_find_element(self, statement)};
  HaLaw law;
  bool has_law = ha_law_read(statement, &law);
  /* A field with very many ports is edited as a line. */
  bool has_value =
      info->value_title && info->ports != HA_PORTS_FIELD && info->ports != HA_PORTS_ONE_IN_OR_FIELD;
  g_autofree char *title = g_strdup_printf(
      ha_kind_is_junction(statement->element) ? "%s" : "%s (%s)", _(info->title), info->keyword);
  ha_inspector_set_heading(self, title, !has_law || law.form == HA_LAW_LINEAR ? info->law : NULL);
  ha_inspector_describe_identity(self, statement);

  ha_form_group(page.form, "law");
  if (has_law)
    add_law(&page, &law);
  else if (has_value)
    add_value(&page);
  ha_inspector_list_faults(self, statement->id);
  if (has_law || has_value)
    ha_form_hint(page.form, hint_for(statement, has_law ? &law : NULL));
  if (statement->element == HA_KIND_SE || statement->element == HA_KIND_SF)
    ha_inspector_describe_source(self, statement);
  if (has_law && ha_kind_is_store(law.kind))
    add_starts(&page, &law);

  ha_form_group(page.form, "form");
  if (has_law)
    add_law_choice(&page, &law);
  if (has_law && law.kind != HA_KIND_RS)
    add_port_choice(&page, &law);
  add_domain_choice(&page);

  ha_form_group(page.form, "causality");
  ha_inspector_list_causality(self, statement->id, page.element, HA_NONE);
}
