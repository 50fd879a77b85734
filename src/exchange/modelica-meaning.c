#include "exchange/modelica-meaning.h"

#include "base/i18n.h"
#include "expr/lexer.h"

#include <string.h>

static const HaMoPiece *piece_at(const HaMoExpr *expr, guint index) {
  return &g_array_index(expr, HaMoPiece, index);
}

static HaMoVariable *variable_at(const HaMoScope *scope, guint index) {
  return scope->reader->variables->pdata[index];
}

HaMoVariable *ha_mo_variable_of(const HaMoScope *scope, const HaMoPiece *piece) {
  return piece && piece->kind != HA_MO_TEXT ? g_hash_table_lookup(scope->variables, piece->text)
                                            : NULL;
}

/* Every one of these faults is reported, not only the first. */
static HaMoReader *anew(HaMoScope *scope) {
  scope->reader->failed = false;
  return scope->reader;
}

static bool is_free(const HaMoScope *scope, const char *name) {
  return ha_text_is_name(name) && !ha_mo_is_among(name, "t pi e f p q and or not if then else") &&
         !g_hash_table_contains(scope->identifiers, name);
}

const char *ha_mo_new_identifier(HaMoScope *scope, const char *name) {
  g_autoptr(GString) stem = g_string_new(NULL);
  for (const char *at = name; *at; at = g_utf8_next_char(at)) {
    if (ha_char_continues_name(g_utf8_get_char(at)))
      g_string_append_len(stem, at, g_utf8_next_char(at) - at);
    else if (stem->len && at[1] && strcmp(at + 1, "'") != 0)
      g_string_append_c(stem, '_');
  }
  if (!ha_text_is_name(stem->str) && !ha_mo_is_among(stem->str, "and or not if then else"))
    g_string_prepend_c(stem, 'v');
  const char *identifier = ha_arena_strdup(scope->reader->arena, stem->str);
  for (guint count = 1; !is_free(scope, identifier); count++)
    identifier = count == 1 ? ha_arena_printf(scope->reader->arena, "%s_", stem->str)
                            : ha_arena_printf(scope->reader->arena, "%s_%u", stem->str, count);
  g_hash_table_add(scope->identifiers, (gpointer)identifier);
  return identifier;
}

/* Names that can stay are taken first. */
static void name_variables(HaMoScope *scope) {
  HaMoReader *reader = scope->reader;
  for (guint i = 0; i < reader->variables->len; i++) {
    HaMoVariable *variable = variable_at(scope, i);
    variable->group = i;
    if (!g_hash_table_insert(scope->variables, (gpointer)variable->name, variable))
      ha_mo_fail(anew(scope), variable->position, _("“%s” is declared twice."), variable->name);
    if (is_free(scope, variable->name))
      variable->identifier = ha_mo_new_identifier(scope, variable->name);
  }
  for (guint i = 0; i < reader->variables->len; i++) {
    HaMoVariable *variable = variable_at(scope, i);
    if (variable->identifier)
      continue;
    variable->identifier = ha_mo_new_identifier(scope, variable->name);
    ha_diagnostics_add(reader->notes, HA_SEVERITY_NOTE, variable->position,
                       _("“%s” is called “%s” here, as its own name is taken or not allowed."),
                       variable->name, variable->identifier);
  }
}

static void check_names(HaMoScope *scope, const HaMoExpr *expr, bool allows_pre, bool counts_der) {
  for (guint i = 0; expr && i < expr->len; i++) {
    const HaMoPiece *piece = piece_at(expr, i);
    HaMoVariable *variable = ha_mo_variable_of(scope, piece);
    if (variable && piece->differentiated && counts_der && !variable->is_parameter)
      variable->differentiated = true;
    if (piece->kind != HA_MO_TEXT && !variable && !g_str_equal(piece->text, "time"))
      ha_mo_fail(anew(scope), piece->position, _("“%s” is not declared in this model."),
                 piece->text);
    if (piece->kind == HA_MO_PRE && !allows_pre)
      ha_mo_fail(anew(scope), piece->position,
                 _("pre(%s) can be imported only within a “when”. Set the variable in one."),
                 piece->text);
  }
}

static void check_equations(HaMoScope *scope, const GPtrArray *equations, bool at_an_instant) {
  for (guint i = 0; i < equations->len; i++) {
    const HaMoEquation *equation = equations->pdata[i];
    check_names(scope, equation->left, at_an_instant, !at_an_instant);
    check_names(scope, equation->right, at_an_instant, !at_an_instant);
  }
}

static void check_when(HaMoScope *scope, const HaMoWhen *when) {
  for (guint i = 0; i < when->conditions->len; i++)
    check_names(scope, when->conditions->pdata[i], true, false);
  check_equations(scope, when->body, true);
  for (guint i = 0; i < when->body->len; i++) {
    const HaMoEquation *equation = when->body->pdata[i];
    const HaMoPiece *name = ha_mo_lone_name(equation->left);
    HaMoVariable *target = ha_mo_variable_of(scope, name);
    if (!target || target->is_parameter || target->binding || name->kind == HA_MO_PRE)
      ha_mo_fail(anew(scope), equation->position, _("“%s” cannot be set in a “when”."), name->text);
    else if (equation->is_reinit && !target->differentiated)
      ha_mo_fail(anew(scope), equation->position,
                 _("“%s” is not a state, so reinit() cannot set it."), name->text);
    else if (!equation->is_reinit && target->differentiated)
      ha_mo_fail(anew(scope), equation->position,
                 _("“%s” is a state, so only reinit() can set it."), name->text);
    else
      target->discrete = !equation->is_reinit;
  }
}

static bool is_constant(const HaMoScope *scope, const HaMoExpr *expr) {
  for (guint i = 0; i < expr->len; i++) {
    const HaMoVariable *variable = ha_mo_variable_of(scope, piece_at(expr, i));
    if (piece_at(expr, i)->kind != HA_MO_TEXT && !(variable && variable->is_parameter))
      return false;
  }
  return true;
}

static bool take_as_start(const HaMoScope *scope, const HaMoExpr *name, HaMoExpr *value) {
  HaMoVariable *variable = ha_mo_variable_of(scope, ha_mo_lone_name(name));
  if (!variable || variable->is_parameter || variable->is_input || variable->fixed ||
      !is_constant(scope, value))
    return false;
  variable->start = value;
  variable->fixed = true;
  return true;
}

static void take_start_values(HaMoScope *scope) {
  GPtrArray *rest = ha_mo_new_list(scope->reader);
  for (guint i = 0; i < scope->reader->initial_equations->len; i++) {
    HaMoEquation *equation = scope->reader->initial_equations->pdata[i];
    if (!take_as_start(scope, equation->left, equation->right) &&
        !take_as_start(scope, equation->right, equation->left))
      g_ptr_array_add(rest, equation);
  }
  scope->reader->initial_equations = rest;
}

/* The standard library's type has one, in kelvin. */
static void start_temperatures(HaMoScope *scope) {
  for (guint i = 0; i < scope->reader->variables->len; i++) {
    HaMoVariable *it = variable_at(scope, i);
    if (it->is_temperature && !it->start &&
        (it->differentiated || it->discrete || it->fixed || it->is_input))
      it->start = ha_mo_compose(scope->reader, "288.15", NULL);
  }
}

const HaMoEquation *ha_mo_find_setter(const HaMoScope *scope, const HaMoWhen *when,
                                      const HaMoVariable *variable) {
  for (guint i = 0; i < when->body->len; i++) {
    const HaMoEquation *equation = when->body->pdata[i];
    if (!equation->is_reinit &&
        ha_mo_variable_of(scope, ha_mo_lone_name(equation->left)) == variable)
      return equation;
  }
  return NULL;
}

/* Our rules read every variable after the switches have changed and before any reset. For states
 * and for pre() of a discrete variable, so does Modelica. Other readings may differ if the variable
 * can jump, which its group of equations tells. */

static bool is_algebraic(const HaMoVariable *variable) {
  return variable && !variable->is_parameter && !variable->differentiated && !variable->discrete;
}

static guint group_of(const HaMoScope *scope, const HaMoVariable *variable) {
  guint group = variable->group;
  for (; variable_at(scope, group)->group != group; group = variable_at(scope, group)->group)
    variable_at(scope, group)->group = variable_at(scope, variable_at(scope, group)->group)->group;
  return group;
}

enum { HAS_CONDITION = 1, HAS_DISCRETE = 2 };

static void tie(const HaMoScope *scope, const HaMoVariable *first, const HaMoExpr *const sides[2],
                guint8 *marks) {
  guint8 mark = 0;
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; sides[side] && i < sides[side]->len; i++) {
      const HaMoVariable *variable = ha_mo_variable_of(scope, piece_at(sides[side], i));
      mark |= piece_at(sides[side], i)->jumps  ? HAS_CONDITION
              : variable && variable->discrete ? HAS_DISCRETE
                                               : 0;
      if (!is_algebraic(variable))
        continue;
      first = first ? first : variable;
      mark |= marks[group_of(scope, variable)];
      variable_at(scope, group_of(scope, variable))->group = group_of(scope, first);
    }
  if (first)
    marks[group_of(scope, first)] |= mark;
}

static void warn_of_readings(const HaMoScope *scope, const HaMoWhen *when, const guint8 *marks) {
  bool sets_discrete = false;
  for (guint i = 0; i < when->body->len; i++)
    sets_discrete |= !((const HaMoEquation *)when->body->pdata[i])->is_reinit;
  for (guint i = 0; i < when->body->len; i++) {
    const HaMoExpr *value = ((const HaMoEquation *)when->body->pdata[i])->right;
    for (guint k = 0; k < value->len; k++) {
      const HaMoPiece *piece = piece_at(value, k);
      const HaMoVariable *variable = ha_mo_variable_of(scope, piece);
      guint8 mark = is_algebraic(variable) ? marks[group_of(scope, variable)] : 0;
      if (piece->kind == HA_MO_PRE && (mark & HAS_CONDITION))
        ha_diagnostics_add(
            scope->reader->notes, HA_SEVERITY_WARNING, piece->position,
            _("If “%s” jumps just when this rule fires, it is read after the jump here, "
              "and before it in Modelica."),
            piece->text);
      else if (piece->kind == HA_MO_NAME && variable &&
               (variable->discrete ? !ha_mo_find_setter(scope, when, variable)
                                   : sets_discrete && (mark & HAS_DISCRETE)))
        ha_diagnostics_add(
            scope->reader->notes, HA_SEVERITY_WARNING, piece->position,
            _("If a “when” changes “%s” just when this rule fires, it is read before "
              "the change here, and after it in Modelica."),
            piece->text);
    }
  }
}

static void check_readings(const HaMoScope *scope) {
  const HaMoReader *reader = scope->reader;
  g_autofree guint8 *marks = g_new0(guint8, reader->variables->len + 1);
  for (guint i = 0; i < reader->variables->len; i++)
    if (is_algebraic(variable_at(scope, i)))
      tie(scope, variable_at(scope, i), (const HaMoExpr *[]){variable_at(scope, i)->binding, NULL},
          marks);
  for (guint i = 0; i < reader->equations->len; i++) {
    const HaMoEquation *equation = reader->equations->pdata[i];
    tie(scope, NULL, (const HaMoExpr *[]){equation->left, equation->right}, marks);
  }
  for (guint i = 0; i < reader->whens->len; i++)
    warn_of_readings(scope, reader->whens->pdata[i], marks);
}

HaMoScope ha_mo_resolve(HaMoReader *reader) {
  HaMoScope scope = {reader, g_hash_table_new(g_str_hash, g_str_equal),
                     g_hash_table_new(g_str_hash, g_str_equal)};
  name_variables(&scope);
  for (guint i = 0; i < reader->variables->len; i++) {
    const HaMoVariable *variable = variable_at(&scope, i);
    check_names(&scope, variable->binding, false, true);
    check_names(&scope, variable->start, false, false);
    if (variable->is_parameter && !variable->binding && !variable->start)
      ha_mo_fail(anew(&scope), variable->position,
                 _("The parameter “%s” has no value. Give it one."), variable->name);
    if (variable->is_input && !variable->binding)
      ha_diagnostics_add(reader->notes, HA_SEVERITY_NOTE, variable->position,
                         _("The input “%s” keeps its start value until you give it another."),
                         variable->name);
  }
  check_equations(&scope, reader->equations, false);
  check_equations(&scope, reader->initial_equations, true);
  for (guint i = 0; i < reader->whens->len; i++)
    check_when(&scope, reader->whens->pdata[i]);
  take_start_values(&scope);
  start_temperatures(&scope);
  check_readings(&scope);
  return scope;
}

void ha_mo_scope_clear(HaMoScope *scope) {
  g_hash_table_unref(scope->variables);
  g_hash_table_unref(scope->identifiers);
}
