#include "exchange/modelica-reader.h"

#include "base/i18n.h"

enum { DEEPEST = 50 };

typedef enum { IN_MODEL, IN_INITIAL, IN_IF, IN_WHEN } Place;

static void read_statement(HaMoReader *self, Place place, GPtrArray *into);

static HaMoEquation *add_equation(HaMoReader *self, GPtrArray *into, HaMoEquation equation) {
  HaMoEquation *kept = ha_arena_copy(self->arena, &equation, sizeof equation);
  if (!self->failed)
    g_ptr_array_add(into, kept);
  return kept;
}

/* After a fault in the head of a branch, its body can still be read. */
static void end_head(HaMoReader *self) {
  if (ha_mo_expect(self, "then"))
    return;
  ha_mo_skip_to(self, "then ;");
  ha_mo_advance(self);
  self->failed = false;
}

static GPtrArray *read_body(HaMoReader *self, Place place) {
  GPtrArray *body = ha_mo_new_list(self);
  while (!ha_mo_at(self, "end else elseif elsewhen equation") &&
         ha_mo_peek(self, 0)->kind != HA_MO_END)
    read_statement(self, place, body);
  return body;
}

static bool is_same(const HaMoExpr *a, const HaMoExpr *b) {
  bool same = a->len == b->len;
  for (guint i = 0; same && i < a->len; i++)
    same = g_array_index(a, HaMoPiece, i).kind == g_array_index(b, HaMoPiece, i).kind &&
           g_str_equal(g_array_index(a, HaMoPiece, i).text, g_array_index(b, HaMoPiece, i).text);
  return same;
}

/* The one with the same left side if there is one, so that each stays in closed form. */
static const HaMoEquation *take_partner(GPtrArray *others, const HaMoEquation *equation) {
  for (guint i = 0; i < others->len; i++)
    if (is_same(((HaMoEquation *)others->pdata[i])->left, equation->left))
      return g_ptr_array_steal_index(others, i);
  return NULL;
}

static GPtrArray *join_branches(HaMoReader *self, HaMoExpr *condition, const GPtrArray *then,
                                GPtrArray *otherwise) {
  GPtrArray *joined = ha_mo_new_list(self);
  g_autofree const HaMoEquation **partners = g_new0(const HaMoEquation *, then->len + 1);
  for (guint i = 0; i < then->len; i++)
    partners[i] = take_partner(otherwise, then->pdata[i]);
  for (guint i = 0, next = 0; i < then->len; i++) {
    HaMoEquation equation = *(HaMoEquation *)then->pdata[i];
    const HaMoEquation *other = partners[i] ? partners[i] : otherwise->pdata[next++];
    HaMoExpr *parts[] = {condition, equation.left, equation.right, other->left, other->right};
    equation.right = ha_mo_compose(
        self, partners[i] ? "if ($1) then ($3) else $5" : "if ($1) then $2 - ($3) else $4 - ($5)",
        parts);
    if (!partners[i])
      equation.left = ha_mo_compose(self, "0", NULL);
    add_equation(self, joined, equation);
  }
  return joined;
}

static void read_if(HaMoReader *self, Place place, GPtrArray *into, HaPosition position) {
  guint n_faults = self->n_faults;
  g_autoptr(GPtrArray) branches = g_ptr_array_new(); /* a condition and a body for each */
  do {
    g_ptr_array_add(branches, ha_mo_read_expression(self));
    end_head(self);
    g_ptr_array_add(branches, read_body(self, IN_IF));
  } while (ha_mo_accept(self, "elseif"));
  GPtrArray *joined = ha_mo_accept(self, "else") ? read_body(self, IN_IF) : ha_mo_new_list(self);
  if (ha_mo_expect(self, "end"))
    ha_mo_expect(self, "if");
  for (guint i = branches->len; i > 0 && !self->failed; i -= 2) {
    const GPtrArray *body = branches->pdata[i - 1];
    if (body->len == joined->len)
      joined = join_branches(self, branches->pdata[i - 2], body, joined);
    else if (self->n_faults == n_faults)
      ha_mo_fail(
          self, position,
          _("Every branch of this “if”, and an “else”, must have the same number of equations."));
  }
  for (guint i = 0; place == IN_WHEN && i < joined->len; i++)
    if (!ha_mo_lone_name(((HaMoEquation *)joined->pdata[i])->left))
      ha_mo_fail(self, position,
                 _("Every branch of an “if” within a “when” must set the same variables."));
  for (guint i = 0; i < joined->len; i++)
    add_equation(self, into, *(HaMoEquation *)joined->pdata[i]);
}

static void read_when(HaMoReader *self) {
  do {
    HaMoWhen when = {.conditions = ha_mo_new_list(self), .position = ha_mo_peek(self, 0)->position};
    bool listed = ha_mo_accept(self, "{");
    do
      g_ptr_array_add(when.conditions, ha_mo_read_condition(self));
    while (listed && ha_mo_accept(self, ","));
    if (listed)
      ha_mo_expect(self, "}");
    end_head(self);
    when.body = read_body(self, IN_WHEN);
    g_ptr_array_add(self->whens, ha_arena_copy(self->arena, &when, sizeof when));
  } while (ha_mo_accept(self, "elsewhen"));
  if (ha_mo_expect(self, "end"))
    ha_mo_expect(self, "when");
}

/* To the word after the matching `end`. */
static void skip_block(HaMoReader *self, const char *word) {
  for (int depth = 1; depth > 0 && ha_mo_peek(self, 0)->kind != HA_MO_END; self->next++)
    if (ha_mo_at(self, word))
      depth +=
          g_str_equal(g_array_index(self->tokens, HaMoToken, self->next - 1).text, "end") ? -1 : 1;
}

static void read_plain(HaMoReader *self, Place place, GPtrArray *into, HaPosition position) {
  HaMoEquation equation = {.position = position, .is_reinit = ha_mo_accept(self, "reinit")};
  if (equation.is_reinit && place != IN_WHEN)
    ha_mo_fail(self, position, _("reinit() can be imported only directly within a “when”."));
  if (equation.is_reinit)
    ha_mo_expect(self, "(");
  equation.left = ha_mo_read_expression(self);
  ha_mo_expect(self, equation.is_reinit ? "," : "=");
  equation.right = ha_mo_read_expression(self);
  if (equation.is_reinit)
    ha_mo_expect(self, ")");
  if (place == IN_WHEN && !ha_mo_lone_name(equation.left))
    ha_mo_fail(self, position, _("Within a “when”, what is set must be one variable."));
  add_equation(self, into, equation)->description = ha_mo_read_comment(self);
}

static void read_statement(HaMoReader *self, Place place, GPtrArray *into) {
  const HaMoToken *first = ha_mo_peek(self, 0);
  bool calls = g_str_equal(ha_mo_peek(self, 1)->text, "(");
  if (++self->depth > DEEPEST) {
    ha_mo_fail(self, first->position, _("This is nested more than %d deep. Give its parts names."),
               DEEPEST);
  } else if (ha_mo_accept(self, "if")) {
    read_if(self, place, into, first->position);
  } else if (place == IN_MODEL && ha_mo_accept(self, "when")) {
    read_when(self);
  } else if (ha_mo_accept(self, "for when")) {
    ha_mo_fail(
        self, first->position,
        *first->text == 'f'
            ? _("A “%s” loop cannot be imported. Write out its equations.")
            : _("A “%s” can be imported only outside “if”, “when” and the initial equations."),
        first->text);
    skip_block(self, first->text);
  } else if (ha_mo_at(self, "connect")) {
    ha_mo_fail(self, first->position,
               _("connect() cannot be imported. Write the equations of the connection, or flatten "
                 "the model in a Modelica tool first."));
  } else if (calls && ha_mo_accept(self, "assert")) {
    ha_diagnostics_add(self->notes, HA_SEVERITY_WARNING, first->position,
                       _("assert() is left out, so nothing will check this condition."));
    ha_mo_skip_to(self, ";");
  } else if (!ha_mo_at(self, "annotation")) {
    read_plain(self, place, into, first->position);
  }
  self->depth--;
  ha_mo_read_comment(self);
  ha_mo_end_statement(self);
}

void ha_mo_read_equation(HaMoReader *self, bool initial) {
  read_statement(self, initial ? IN_INITIAL : IN_MODEL,
                 initial ? self->initial_equations : self->equations);
}
