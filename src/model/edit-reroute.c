/* Leading a bond through an element, or to other ends. */
#include "base/i18n.h"
#include "model/passage.h"
#include "model/rework.h"

/* The list of the statement's bonds, with `bond` changed and `more`, unless NULL, added. A bond
 * that would split a list in two goes to the back. */
static void change_bond(HaDocument *document, const HaStatement *statement, guint index,
                        HaBondLine bond, const HaBondLine *more) {
  const HaBondLine *old = &statement->bonds[index];
  bool list_goes_on = index + 1 < statement->n_bonds && ha_same_end(&old->from, &old[1].from);
  g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(HaBondLine));
  g_array_append_vals(list, statement->bonds, statement->n_bonds);
  g_array_index(list, HaBondLine, index) = bond;
  if (list_goes_on && !ha_same_end(&bond.from, &old->from)) {
    g_array_remove_index(list, index);
    g_array_append_val(list, bond);
  }
  if (more)
    g_array_insert_vals(list, list_goes_on ? list->len : index + 1, more, 1);
  ha_splice_set_bonds(document, ha_line_of(statement), list);
}

static bool is_on(const HaBondLine *bond, const char *name) {
  return g_str_equal(bond->from.name, name) || g_str_equal(bond->to.name, name);
}

static bool is_bonded(const HaDocument *document, const HaStatement *element) {
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    for (guint k = 0; k < statement->n_bonds && statement->scope == element->scope; k++)
      if (is_on(&statement->bonds[k], element->name))
        return true;
  }
  return false;
}

bool ha_edit_insert_on_bond(HaDocument *document, HaId bond, HaId element, GError **error) {
  const HaStatement *statement = NULL, *middle = ha_document_get(document, element);
  const HaBondLine *old = ha_document_get_bond(document, bond, &statement);
  if (!old || !middle || middle->scope != statement->scope)
    return ha_refuse(error, _("That is no longer in the model."));
  bool is_element = middle->kind == HA_STATEMENT_ELEMENT;
  bool is_two_port = is_element && ha_kind_info(middle->element)->ports == HA_PORTS_IN_AND_OUT;
  if (!is_two_port && !(is_element && ha_kind_is_junction(middle->element)))
    return ha_refuse(error, _("Only a junction or a two-port can be put on a bond."));
  if (is_on(old, middle->name) || (is_two_port && is_bonded(document, middle)))
    return ha_refuse(error, _("“%s” is bonded already."), middle->name);
  HaBondEnd end = {.name = middle->name};
  HaBondLine onward = {.id = ++document->last_id, .from = end, .to = old->to};
  ha_edit_begin(document, C_("edit", "Insert on Bond"), 0);
  change_bond(document, statement, old - statement->bonds,
              (HaBondLine){.id = bond, .from = old->from, .to = end, .pin = old->pin}, &onward);
  ha_edit_end(document);
  return true;
}

bool ha_edit_reconnect_bond(HaDocument *document, HaId bond, const char *from, const char *to,
                            GError **error) {
  const HaStatement *statement = NULL;
  const HaBondLine *old = ha_document_get_bond(document, bond, &statement);
  if (!old)
    return ha_refuse(error, _("That is no longer in the model."));
  g_autofree char *text = g_strdup_printf("%s -> %s", from, to);
  const HaLine *line = ha_splice_parse_sound(document, text, error);
  if (!line)
    return false;
  if (line->statement.n_bonds != 1 || g_str_equal(from, to))
    return ha_refuse(error, _("A bond needs two different ends."));
  HaBondLine moved = *old;
  moved.from = line->statement.bonds->from;
  moved.to = line->statement.bonds->to;
  if (ha_same_end(&moved.from, &old->from) && ha_same_end(&moved.to, &old->to))
    return true;
  ha_edit_begin(document, C_("edit", "Reconnect Bond"), 0);
  change_bond(document, statement, old - statement->bonds, moved, NULL);
  ha_edit_end(document);
  return true;
}
