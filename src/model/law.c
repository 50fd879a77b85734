#include "model/law.h"

#include "base/i18n.h"
#include "model/edit.h"
#include "model/mentions.h"

#include <string.h>

/* One of an element's own variables, or the key of its start value. */
typedef struct {
  char letter;
  guint number; /* 0 if it has none */
  bool is_start;
} Variable;

static bool read_variable(const char *text, Variable *variable) {
  if (!text || !*text || !strchr("efpq", *text))
    return false;
  char *rest = (char *)text + 1;
  guint64 number = *rest >= '1' && *rest <= '9' ? g_ascii_strtoull(rest, &rest, 10) : 0;
  *variable = (Variable){*text, MIN(number, G_MAXUINT), g_str_equal(rest, number ? "_0" : "0")};
  return variable->is_start || !*rest;
}

static guint port_of(Variable variable) {
  return MAX(variable.number, 1) - 1;
}

static const char *usual_letters(HaKind kind, guint port) {
  if (kind == HA_KIND_I || (kind == HA_KIND_IC && port == 0))
    return "fp";
  return ha_kind_is_store(kind) ? "eq" : "ef";
}

static bool reach_port(HaLaw *law, Variable variable) {
  guint port = port_of(variable);
  if (port >= HA_LAW_MOST_PORTS)
    return false;
  law->numbered |= variable.number > 0;
  law->n_ports = MAX(law->n_ports, port + 1);
  if (law->kind == HA_KIND_IC)
    law->ports[port].letters = strchr("fp", variable.letter) ? "fp" : "eq";
  return true;
}

static bool read_energy(HaLaw *law, const HaSyntax *syntax) {
  Variable variable;
  if (syntax->kind == HA_SYNTAX_NAME && read_variable(syntax->text, &variable) &&
      !variable.is_start &&
      ((variable.letter == 'q' && law->kind != HA_KIND_I) ||
       (variable.letter == 'p' && law->kind != HA_KIND_C)))
    return reach_port(law, variable);
  for (guint i = 0; i < syntax->n_args; i++)
    if (!read_energy(law, syntax->args[i]))
      return false;
  return true;
}

bool ha_law_read(const HaStatement *statement, HaLaw *law) {
  HaKind kind = statement->element;
  if (statement->kind != HA_STATEMENT_ELEMENT || statement->faulty ||
      !(ha_kind_is_store(kind) || kind == HA_KIND_R || kind == HA_KIND_RS))
    return false;
  *law = (HaLaw){.kind = kind, .numbered = kind == HA_KIND_RS, .n_ports = 1};
  for (guint i = 0; i < HA_LAW_MOST_PORTS; i++)
    law->ports[i].letters = usual_letters(kind, i);
  const HaArgument *energy = ha_statement_argument(statement, "energy");
  if (energy && ha_kind_is_store(kind)) {
    law->form = HA_LAW_ENERGY;
    return read_energy(law, energy->value);
  }
  law->form = kind == HA_KIND_IC ? HA_LAW_ENERGY : HA_LAW_LINEAR;
  for (guint i = 0; i < statement->n_arguments; i++) {
    Variable variable;
    if (!read_variable(statement->arguments[i].key, &variable) || variable.is_start)
      continue;
    if (!reach_port(law, variable))
      return false;
    law->form = HA_LAW_EQUATIONS;
    law->ports[port_of(variable)].equation = &statement->arguments[i];
  }
  return true;
}

char *ha_law_variable(const HaLaw *law, guint port, char letter) {
  return law->numbered ? g_strdup_printf("%c%u", letter, port + 1) : g_strndup(&letter, 1);
}

char *ha_law_start_key(const HaLaw *law, guint port, char letter) {
  return law->numbered ? g_strdup_printf("%c%u_0", letter, port + 1)
                       : g_strdup_printf("%c0", letter);
}

typedef struct {
  const HaStatement *statement;
  HaLaw from, to;
  HaArena *arena;
  GPtrArray *arguments; /* the new keys and texts, by turns */
} Change;

static const char *keep(const Change *change, char *text) {
  g_autofree char *owned = text;
  return ha_arena_strdup(change->arena, owned);
}

/* The value of a linear law: an operand, or 1 over it. */
typedef struct {
  const char *operand;
  bool inverted;
} Value;

static bool is_operand(const Change *change, const char *text) {
  const HaSyntax *syntax = text ? ha_syntax_parse(change->arena, text, NULL) : NULL;
  return syntax && (syntax->kind <= HA_SYNTAX_CALL || syntax->start > 0);
}

/* The operand, if that is all there is between `before` and `after`. */
static const char *operand_between(const Change *change, const char *text, const char *before,
                                   const char *after) {
  gsize outside = strlen(before) + strlen(after);
  if (strlen(text) <= outside || !g_str_has_prefix(text, before) || !g_str_has_suffix(text, after))
    return NULL;
  const char *inside =
      ha_arena_strndup(change->arena, text + strlen(before), strlen(text) - outside);
  return is_operand(change, inside) ? inside : NULL;
}

/* What stands before and after the operand in a linear law, or with `letter` 0 in its energy. */
typedef struct {
  const char *before, *after;
} Pattern;

static Pattern pattern_of(const Change *change, const HaLaw *law, guint port, char letter,
                          bool inverted) {
  HaArena *arena = change->arena;
  const char *letters = law->ports[port].letters;
  const char *other = keep(change, ha_law_variable(law, port, letters[letter != letters[1]]));
  if (!letter)
    return inverted ? (Pattern){"", ha_arena_printf(arena, " * %s^2 / 2", other)}
                    : (Pattern){ha_arena_printf(arena, "%s^2 / (2 * ", other), ")"};
  bool multiplies = letter == letters[ha_kind_is_store(law->kind)];
  return multiplies != inverted ? (Pattern){"", ha_arena_printf(arena, " * %s", other)}
                                : (Pattern){ha_arena_printf(arena, "%s / ", other), ""};
}

static Value value_as_written(const Change *change, const char *text) {
  const char *divisor = operand_between(change, text, "1 / ", "");
  if (divisor)
    return (Value){divisor, true};
  return (Value){is_operand(change, text) ? text : ha_arena_printf(change->arena, "(%s)", text),
                 false};
}

static Value present_value(const Change *change, guint port) {
  const HaLaw *law = &change->from;
  const HaArgument *argument =
      law->form == HA_LAW_EQUATIONS
          ? law->ports[port].equation
          : ha_statement_argument(change->statement, law->form == HA_LAW_ENERGY ? "energy" : NULL);
  if (!argument || port >= law->n_ports)
    return (Value){"1", false};
  if (law->form == HA_LAW_LINEAR)
    return value_as_written(change, argument->text);
  for (int inverted = 0; inverted < 2; inverted++) {
    Pattern pattern =
        pattern_of(change, law, port, law->form == HA_LAW_ENERGY ? 0 : *argument->key, inverted);
    const char *operand = operand_between(change, argument->text, pattern.before, pattern.after);
    if (operand)
      return (Value){operand, inverted};
  }
  return (Value){"1", false};
}

static const char *linear_law(const Change *change, guint port, char letter) {
  Value value = present_value(change, port);
  Pattern pattern = pattern_of(change, &change->to, port, letter, value.inverted);
  return ha_arena_printf(change->arena, "%s%s%s", pattern.before, value.operand, pattern.after);
}

static const char *linear_value(const Change *change) {
  Value value = present_value(change, 0);
  if (value.inverted)
    return ha_arena_printf(change->arena, "1 / %s", value.operand);
  return *value.operand == '('
             ? ha_arena_strndup(change->arena, value.operand + 1, strlen(value.operand) - 2)
             : value.operand;
}

/* That part of the statement with its own variables named as they now are; NULL if it uses a port
 * that goes. The ports that it uses are marked in `used`. */
static const char *carry_over(const Change *change, guint start, guint end, guint *used) {
  const char *old = change->statement->text;
  g_autoptr(GPtrArray) names = ha_names_in_values(change->statement);
  g_autoptr(GString) text = g_string_new(NULL);
  guint ports = 0;
  for (guint i = 0; i < names->len; i++) {
    const HaSyntax *name = names->pdata[i];
    Variable variable;
    if (name->start < start || name->end > end || !read_variable(name->text, &variable) ||
        variable.is_start || (variable.number > 0) != change->from.numbered)
      continue;
    guint port = port_of(variable);
    if (port >= MIN(change->to.n_ports, HA_LAW_MOST_PORTS))
      return NULL;
    ports |= 1U << port;
    g_string_append_len(text, old + start, name->start - start);
    g_string_append(text, keep(change, ha_law_variable(&change->to, port, variable.letter)));
    start = name->end;
  }
  if (used)
    *used |= ports;
  return ha_arena_printf(change->arena, "%s%.*s", text->str, (int)(end - start), old + start);
}

static const char *carry_argument(const Change *change, const HaArgument *argument, guint *used) {
  return carry_over(change, argument->text_start, argument->end, used);
}

static void add(Change *change, const char *key, const char *text) {
  g_ptr_array_add(change->arguments, (gpointer)key);
  g_ptr_array_add(change->arguments, (gpointer)text);
}

static void write_equation(Change *change, guint port, char letter) {
  const HaArgument *old = change->from.ports[port].equation;
  if (!letter)
    letter = old ? *old->key : *change->to.ports[port].letters;
  const char *text = old && *old->key == letter ? carry_argument(change, old, NULL) : NULL;
  add(change, keep(change, ha_law_variable(&change->to, port, letter)),
      text ? text : linear_law(change, port, letter));
}

static void add_term(GString *sum, const char *term, bool has_sign) {
  if (term)
    g_string_append_printf(sum, "%s%s", !sum->len ? "" : has_sign ? " " : " + ", term);
}

static void write_energy(Change *change) {
  const HaArgument *old = ha_statement_argument(change->statement, "energy");
  guint used = 0;
  g_autoptr(GString) sum = g_string_new(old ? carry_argument(change, old, &used) : NULL);
  if (old && !sum->len && old->value->kind == HA_SYNTAX_OPERATOR && old->value->op == HA_OP_SUM)
    for (guint i = 0; i < old->value->n_args; i++) {
      const HaSyntax *term = old->value->args[i];
      add_term(sum, carry_over(change, term->start, term->end, &used),
               term->kind == HA_SYNTAX_NEGATE);
    }
  for (guint port = 0; port < change->to.n_ports; port++)
    if (!(used & 1U << port))
      add_term(sum, linear_law(change, port, 0), false);
  add(change, "energy", ha_arena_strdup(change->arena, sum->str));
}

static bool is_new_key(const Change *change, const char *key) {
  for (guint i = 0; i < change->arguments->len; i += 2)
    if (!g_strcmp0(change->arguments->pdata[i], key))
      return true;
  return false;
}

static void apply_arguments(HaDocument *document, Change *change) {
  const HaStatement *statement = change->statement;
  Variable variable;
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *old = &statement->arguments[i];
    if (read_variable(old->key, &variable) && variable.is_start &&
        port_of(variable) < change->to.n_ports)
      add(change, keep(change, ha_law_start_key(&change->to, port_of(variable), variable.letter)),
          old->text);
  }
  for (guint i = 0; i < statement->n_arguments; i++) {
    const char *key = statement->arguments[i].key;
    if ((!key || g_str_equal(key, "energy") || read_variable(key, &variable)) &&
        !is_new_key(change, key))
      ha_edit_set_argument(document, statement->id, key, NULL, NULL);
  }
  for (guint i = 0; i < change->arguments->len; i += 2)
    ha_edit_set_argument(document, statement->id, change->arguments->pdata[i],
                         change->arguments->pdata[i + 1], NULL);
}

static void reseat_bond(HaDocument *document, const Change *change, const HaBondLine *bond,
                        bool at_head) {
  const HaBondEnd *end = at_head ? &bond->to : &bond->from;
  if (!g_str_equal(end->name, change->statement->name))
    return;
  guint64 number = 1;
  if (end->port && g_str_has_prefix(end->port, "port"))
    number = g_ascii_strtoull(end->port + strlen("port"), NULL, 10);
  if (number > change->to.n_ports)
    ha_edit_delete(document, bond->id);
  else if (!change->to.numbered || change->from.n_ports == 1)
    ha_edit_set_bond_port(document, bond->id, at_head, change->to.numbered ? "port1" : NULL);
}

static void reseat_bonds(HaDocument *document, const Change *change) {
  for (guint i = document->lines->len; i--;) {
    const HaStatement *line = ha_document_statement(document, i);
    for (guint k = 0; line->scope == change->statement->scope && k < line->n_bonds; k++) {
      reseat_bond(document, change, &line->bonds[k], true);
      reseat_bond(document, change, &line->bonds[k], false);
    }
  }
}

/* Elsewhere, x.q becomes x.q1 when x becomes a field, and the other way round. */
static char *renumber_use(const HaMention *mention, gpointer data) {
  static const char *const plain[] = {".e", ".f", ".p", ".q", ".power", NULL};
  static const char *const first[] = {".e1", ".f1", ".p1", ".q1", ".power1", NULL};
  const Change *change = data;
  if (!g_str_equal(mention->head, change->statement->name) ||
      !g_strv_contains(change->to.numbered ? plain : first, mention->rest))
    return NULL;
  return change->to.numbered ? g_strconcat(mention->path, "1", NULL)
                             : g_strndup(mention->path, strlen(mention->path) - 1);
}

/* `letter` is 0, or what the law of `port` is to give. */
static void change_law(HaDocument *document, HaId id, HaLawForm form, guint n_ports, guint port,
                       char letter) {
  g_autoptr(HaArena) arena = ha_arena_new();
  g_autoptr(GPtrArray) arguments = g_ptr_array_new();
  Change change = {ha_document_get(document, id), .arena = arena, .arguments = arguments};
  if (!change.statement || !ha_law_read(change.statement, &change.from))
    return;
  change.to = change.from;
  bool resized = n_ports && n_ports != change.from.n_ports;
  if (resized) {
    change.to.n_ports = n_ports;
    change.to.numbered = n_ports > 1;
  }
  if (form == HA_LAW_LINEAR && change.to.n_ports == 1) {
    change.to.numbered = change.to.kind == HA_KIND_RS;
    add(&change, NULL, linear_value(&change));
  } else if (form == HA_LAW_ENERGY) {
    write_energy(&change);
  } else {
    for (guint i = 0; i < change.to.n_ports; i++)
      write_equation(&change, i, i == port ? letter : 0);
  }
  ha_edit_begin(document, C_("edit", "Change Law"), 0);
  apply_arguments(document, &change);
  if (resized)
    reseat_bonds(document, &change);
  if (resized && change.to.numbered != change.from.numbered)
    ha_reword_uses(document, change.statement->scope, renumber_use, &change);
  ha_edit_end(document);
}

void ha_edit_set_law(HaDocument *document, HaId id, HaLawForm form, guint n_ports) {
  g_return_if_fail(n_ports >= 1 && n_ports <= HA_LAW_MOST_PORTS);
  change_law(document, id, form, n_ports, 0, 0);
}

void ha_edit_solve_law_for(HaDocument *document, HaId id, guint port, char letter) {
  change_law(document, id, HA_LAW_EQUATIONS, 0, port, letter);
}
