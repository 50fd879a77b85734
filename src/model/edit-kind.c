/* Making an element one of another kind. */
#include "base/i18n.h"
#include "model/passage.h"
#include "model/rework.h"

#include <string.h>

/* One of the element's bonds. */
typedef struct {
  HaId id;
  bool inward;
  const char *other;
  bool may_turn; /* whatever is at the other end takes it either way */
  bool turns;
} Tie;

static HaPorts ports_of(HaKind kind) {
  return ha_kind_info(kind)->ports;
}

static GArray *list_ties(const HaDocument *document, const HaStatement *element) {
  GArray *ties = g_array_new(FALSE, FALSE, sizeof(Tie));
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    for (guint k = 0; k < statement->n_bonds && statement->scope == element->scope; k++) {
      const HaBondLine *bond = &statement->bonds[k];
      bool inward = g_str_equal(bond->to.name, element->name);
      if (!inward && !g_str_equal(bond->from.name, element->name))
        continue;
      Tie tie = {
          .id = bond->id, .inward = inward, .other = inward ? bond->from.name : bond->to.name};
      const HaStatement *other = ha_document_find(document, element->scope, tie.other);
      tie.may_turn = other && other->kind == HA_STATEMENT_ELEMENT &&
                     (ports_of(other->element) == HA_PORTS_ANY ||
                      ports_of(other->element) == HA_PORTS_ONE_EITHER_WAY);
      g_array_append_val(ties, tie);
    }
  }
  return ties;
}

static void choose_turns(Tie *ties, guint count, HaKind old, HaKind kind) {
  HaPorts ports = ports_of(kind);
  if (ports == HA_PORTS_IN_AND_OUT) {
    if (count == 2 && ties[0].inward == ties[1].inward) {
      /* If it can be helped, power enters by the first. */
      guint rather = ties[0].inward ? 1 : 0;
      ties[ties[rather].may_turn ? rather : 1 - rather].turns = true;
    }
  } else if (ports == HA_PORTS_ONE_EITHER_WAY) {
    if (count == 1 && ports_of(old) != ports)
      ties[0].turns = ties[0].inward && ties[0].may_turn;
  } else if (ports != HA_PORTS_ANY) {
    for (guint i = 0; i < count; i++)
      ties[i].turns = !ties[i].inward;
  }
}

static bool check_ties(const HaStatement *element, HaKind kind, GArray *ties, GError **error) {
  const char *keyword = ha_kind_info(kind)->keyword;
  bool takes_two = ports_of(kind) == HA_PORTS_IN_AND_OUT || ports_of(kind) == HA_PORTS_FIELD;
  if (!ha_kind_is_junction(kind) && ties->len > (takes_two ? 2 : 1))
    return ha_refuse(error,
                     takes_two ? _("“%s” has %u bonds, but %s takes two. Delete the others first.")
                               : _("“%s” has %u bonds, but %s takes one. Delete the others first."),
                     element->name, ties->len, keyword);
  choose_turns((Tie *)ties->data, ties->len, element->element, kind);
  for (guint i = 0; i < ties->len; i++) {
    const Tie *tie = &g_array_index(ties, Tie, i);
    if (tie->turns && !tie->may_turn)
      return ha_refuse(error,
                       _("As %s, “%s” needs its bond with “%s” reversed. Put a junction on that "
                         "bond first."),
                       keyword, element->name, tie->other);
  }
  return true;
}

static void refit_ties(HaDocument *document, HaKind kind, const GArray *ties) {
  for (guint i = 0; i < ties->len; i++) {
    const Tie *tie = &g_array_index(ties, Tie, i);
    g_autofree char *port = kind == HA_KIND_IC ? g_strdup_printf("port%u", i + 1) : NULL;
    ha_edit_set_bond_port(document, tie->id, tie->inward, port);
    if (tie->turns)
      ha_edit_reverse_bond(document, tie->id);
  }
}

/* A value in the element's own variables means nothing to a kind with other variables. */
static bool keeps_value(const HaStatement *element, HaKind kind) {
  const HaArgument *value = ha_statement_argument(element, NULL);
  if (!value || !ha_kind_info(kind)->value_title || kind == HA_KIND_IC)
    return false;
  HaStatement changed = *element;
  changed.element = kind;
  bool same_variables =
      ports_of(kind) == ports_of(element->element) && ports_of(kind) != HA_PORTS_ONE_IN_OR_FIELD;
  g_autoptr(GPtrArray) names = ha_names_in_values(element);
  for (guint i = 0; i < names->len && !same_variables; i++) {
    const HaSyntax *use = names->pdata[i];
    bool is_own = (!use->text[1] && strchr("efpq", *use->text)) ||
                  ha_is_own_variable(element, use->text) || ha_is_own_variable(&changed, use->text);
    if (is_own && use->start >= value->start && use->start < value->end)
      return false;
  }
  return true;
}

static void refit_arguments(HaDocument *document, const HaStatement *element, HaKind kind) {
  bool keeps = keeps_value(element, kind);
  for (guint i = element->n_arguments; i--;) {
    const char *key = element->arguments[i].key;
    if (key ? !g_str_equal(key, "domain") : !keeps)
      ha_splice_remove_argument(document, ha_line_of(ha_document_get(document, element->id)), i);
  }
  if (kind == HA_KIND_IC)
    ha_edit_set_argument(document, element->id, "energy", HA_FIRST_ENERGY, NULL);
  else if (!keeps && ha_kind_info(kind)->value_title)
    ha_edit_set_argument(document, element->id, NULL, "1", NULL);
}

/* The name keeps its column if there is room. */
static void set_keyword(HaDocument *document, const HaStatement *element, HaKind kind) {
  const HaLine *line = ha_line_of(element);
  HaSpan span = {line->code.start, element->name_start};
  g_autofree char *keyword =
      g_strdup_printf("%-*s ", (int)(span.end - span.start) - 1, ha_kind_info(kind)->keyword);
  ha_splice_span(document, line, span, keyword, "", NULL);
}

static bool has_variable(HaKind kind, const char *variable) {
  static const char *const of_kind[HA_N_KINDS] = {
      [HA_KIND_C] = " e f power q energy ",
      [HA_KIND_I] = " e f power p energy ",
      [HA_KIND_IC] = " e1 f1 power1 p1 e2 f2 power2 q2 energy ",
      [HA_KIND_ZERO] = " e ",
      [HA_KIND_ONE] = " f ",
  };
  const char *usual =
      ports_of(kind) == HA_PORTS_IN_AND_OUT ? " e1 f1 power1 e2 f2 power2 " : " e f power ";
  g_autofree char *word = g_strconcat(" ", variable, " ", NULL);
  return strstr(of_kind[kind] ? of_kind[kind] : usual, word) != NULL;
}

static void prune_plots(HaDocument *document, const HaStatement *element, HaKind kind) {
  g_autofree char *prefix = g_strconcat(element->name, ".", NULL);
  for (guint i = document->lines->len; i--;) {
    const HaStatement *plot = ha_document_statement(document, i);
    for (guint k = plot->kind == HA_STATEMENT_PLOT && !plot->faulty ? plot->n_arguments : 0; k--;) {
      const char *path =
          ha_path_within(document, plot->scope, plot->arguments[k].text, element->scope);
      if (!path || !g_str_has_prefix(path, prefix) || has_variable(kind, path + strlen(prefix)))
        continue;
      if (ha_splice_unplot(document, ha_document_line(document, i), k))
        break;
    }
  }
}

bool ha_edit_change_kind(HaDocument *document, HaId id, HaKind kind, GError **error) {
  const HaStatement *element = ha_edit_sound_target(document, id, error);
  if (!element)
    return false;
  if (element->kind != HA_STATEMENT_ELEMENT)
    return ha_refuse(error, _("Only an element or a junction can change its kind."));
  if (element->element == kind)
    return true;
  g_autoptr(GArray) ties = list_ties(document, element);
  if (!check_ties(element, kind, ties, error))
    return false;
  ha_edit_begin(document, C_("edit", "Change Kind"), 0);
  refit_arguments(document, element, kind);
  set_keyword(document, ha_document_get(document, id), kind);
  refit_ties(document, kind, ties);
  prune_plots(document, element, kind);
  ha_edit_end(document);
  return true;
}
