/* The grammar of one statement. What its names mean is for the graph to judge. */
#include "model/line.h"

#include "base/i18n.h"
#include "expr/parser.h"

#include <math.h>
#include <string.h>

enum { MOST_FAULTS_A_STATEMENT = 20 };

typedef struct Form Form;

typedef struct {
  HaParser parser;
  HaToken *tokens; /* the parser's */
  guint n_tokens;  /* without the END */
  const Form *form;
  HaLine *line;
  HaStatement *statement;
  HaArgument *arguments;
  HaFault **next_fault;
  guint n_faults;
} Reading;

typedef enum { PLAIN, DESCRIBED, DECLARES } Role;

struct Form {
  const char *keyword;
  HaStatementKind kind;
  Role role;
  void (*parse)(Reading *reading);
  const char *example;
};

static void keep_fault(Reading *reading) {
  HaParser *parser = &reading->parser;
  if (parser->error.message && reading->n_faults++ < MOST_FAULTS_A_STATEMENT) {
    HaFault *fault = ha_arena_array(parser->arena, HaFault, 1);
    fault->error = parser->error;
    *reading->next_fault = fault;
    reading->next_fault = &fault->next;
  }
  parser->error = (HaSyntaxError){0};
}

static const char *show_example(Reading *reading) {
  return ha_arena_printf(reading->parser.arena, _("Write it as in: %s"), reading->form->example);
}

static void refuse(Reading *reading) {
  ha_parser_refuse(&reading->parser, show_example(reading));
}

static bool expect(Reading *reading, HaTokenKind kind) {
  if (ha_parser_take(&reading->parser, kind))
    return true;
  refuse(reading);
  return false;
}

static bool is_ahead(const Reading *reading, HaTokenKind kind) {
  return ha_parser_peek(&reading->parser).kind == kind;
}

static void expect_end_after_value(Reading *reading) {
  if (!is_ahead(reading, HA_TOKEN_END))
    ha_parser_refuse_after_value(&reading->parser, show_example(reading));
}

static guint count_tokens(const Reading *reading, HaTokenKind kind) {
  guint count = 0;
  for (guint i = 0; i < reading->n_tokens; i++)
    count += reading->tokens[i].kind == kind;
  return count;
}

static void add_argument(Reading *reading, HaArgument argument) {
  if (!reading->arguments) {
    /* Only the sides of an equation, and the condition of a `when`, need no comma after them. */
    guint most = count_tokens(reading, HA_TOKEN_COMMA) + 1 + (reading->form->role == DESCRIBED);
    reading->arguments = ha_arena_array(reading->parser.arena, HaArgument, most);
    reading->statement->arguments = reading->arguments;
  }
  argument.end = ha_parser_taken(&reading->parser);
  reading->arguments[reading->statement->n_arguments++] = argument;
}

static bool parse_value(HaParser *parser, HaArgument *argument) {
  argument->text_start = ha_parser_peek(parser).start;
  argument->value = ha_parser_expression(parser);
  if (!argument->value || ha_parser_refuse_decimal_comma(parser, parser->at))
    return false;
  argument->text = ha_parser_spelling(
      parser, (HaToken){.start = argument->text_start, .end = ha_parser_taken(parser)});
  return true;
}

static bool parse_unnamed(Reading *reading) {
  HaArgument argument = {.start = ha_parser_peek(&reading->parser).start};
  if (!parse_value(&reading->parser, &argument))
    return false;
  add_argument(reading, argument);
  return true;
}

static bool key_is_ahead(const Reading *reading) {
  return is_ahead(reading, HA_TOKEN_NAME) &&
         reading->tokens[reading->parser.at + 1].kind == HA_TOKEN_ASSIGN;
}

/* `key = value` or a value; in a component's head, `key` or `key = value`, and a description. */
static void parse_argument(Reading *reading) {
  HaParser *parser = &reading->parser;
  HaToken first = ha_parser_peek(parser);
  HaArgument argument = {.start = first.start};
  bool declares = reading->statement->kind == HA_STATEMENT_COMPONENT;
  if (declares || key_is_ahead(reading)) {
    if (!expect(reading, HA_TOKEN_NAME))
      return;
    argument.key = ha_parser_spelling(parser, first);
  }
  bool has_value = !argument.key || ha_parser_take(parser, HA_TOKEN_ASSIGN);
  if (has_value && !parse_value(parser, &argument))
    return;
  HaToken description = ha_parser_peek(parser);
  if (declares && ha_parser_take(parser, HA_TOKEN_STRING))
    argument.description = ha_parser_string(parser, description);
  if (is_ahead(reading, HA_TOKEN_COMMA) || is_ahead(reading, HA_TOKEN_CLOSE) ||
      is_ahead(reading, HA_TOKEN_END))
    add_argument(reading, argument);
  else if (key_is_ahead(reading) || !has_value)
    ha_parser_refuse(parser, _("Put a comma between arguments."));
  else
    ha_parser_refuse_after_value(parser, show_example(reading));
}

/* After a fault, so that the other arguments are judged too. */
static void skip_argument(Reading *reading, guint first) {
  HaParser *parser = &reading->parser;
  guint fault_end = parser->error.end;
  int depth = 0;
  for (parser->at = first; !is_ahead(reading, HA_TOKEN_END); parser->at++) {
    HaToken token = ha_parser_peek(parser);
    depth += (token.kind == HA_TOKEN_OPEN) - (token.kind == HA_TOKEN_CLOSE);
    if (depth < 0 || (!depth && token.kind == HA_TOKEN_COMMA && token.end >= fault_end))
      break;
  }
}

static void parse_brackets(Reading *reading) {
  HaParser *parser = &reading->parser;
  HaToken open = ha_parser_peek(parser);
  if (is_ahead(reading, HA_TOKEN_END) || !expect(reading, HA_TOKEN_OPEN))
    return;
  while (!is_ahead(reading, HA_TOKEN_CLOSE) && !is_ahead(reading, HA_TOKEN_END)) {
    guint first = parser->at;
    parse_argument(reading);
    if (parser->error.message)
      skip_argument(reading, first);
    keep_fault(reading);
    ha_parser_take(parser, HA_TOKEN_COMMA);
  }
  if (ha_parser_take(parser, HA_TOKEN_CLOSE))
    reading->line->brackets = (HaSpan){open.start, ha_parser_taken(parser)};
  else if (!reading->n_faults)
    ha_parser_fail(parser, open, _("This “(” is never closed. Add a “)”."));
}

static void parse_component(Reading *reading) {
  if (ha_line_is_keyword(reading->statement->name))
    ha_parser_fail(&reading->parser, reading->tokens[1],
                   _("“%s” opens another kind of statement. Give the component another name."),
                   reading->statement->name);
  keep_fault(reading);
  parse_brackets(reading);
}

static void parse_definition(Reading *reading) {
  if (expect(reading, HA_TOKEN_ASSIGN) && parse_unnamed(reading))
    expect_end_after_value(reading);
}

static void parse_equation(Reading *reading) {
  if (!parse_unnamed(reading))
    return;
  if (is_ahead(reading, HA_TOKEN_ASSIGN) || is_ahead(reading, HA_TOKEN_END))
    parse_definition(reading);
  else
    expect_end_after_value(reading);
}

static void parse_when(Reading *reading) {
  HaParser *parser = &reading->parser;
  if (!parse_unnamed(reading))
    return;
  if (!ha_parser_take_word(parser, "then")) {
    refuse(reading);
    return;
  }
  do {
    HaToken target = ha_parser_peek(parser);
    HaArgument reset = {.key = ha_parser_spelling(parser, target), .start = target.start};
    if (!expect(reading, HA_TOKEN_NAME) || !expect(reading, HA_TOKEN_ASSIGN) ||
        !parse_value(parser, &reset))
      return;
    add_argument(reading, reset);
  } while (ha_parser_take(parser, HA_TOKEN_COMMA));
  expect_end_after_value(reading);
}

/* What is wrong with the next argument of `plot`, or NULL. */
static const char *judge_plotted(const Reading *reading, const HaArgument *argument) {
  static const char *const axes[] = {"x", "y", "xy", NULL};
  const HaStatement *plot = reading->statement;
  const char *key = argument->key;
  bool after_options = plot->n_arguments > 0 && plot->arguments[plot->n_arguments - 1].key;
  if (key ? plot->n_arguments == 0 : after_options)
    return _("Name the plot’s variables first, then its options.");
  if (key && ha_statement_argument(plot, key))
    return _("Give each option of a plot only once.");
  if (!key || g_str_equal(key, "against"))
    return argument->value->kind == HA_SYNTAX_NAME
               ? NULL
               : ha_arena_printf(
                     reading->parser.arena,
                     _("Only variables can be plotted. Declare “%s” as a signal, and plot that."),
                     argument->text);
  if (g_str_equal(key, "log"))
    return g_strv_contains(axes, argument->text)
               ? NULL
               : _("That names no axis. Write log = x, log = y or log = xy.");
  if (g_str_equal(key, "data") || g_str_equal(key, "column"))
    return argument->value->kind == HA_SYNTAX_STRING
               ? NULL
               : _("Put the name of a file or a column in double quotes.");
  return ha_arena_printf(reading->parser.arena,
                         _("“%s” is no option of a plot. It takes against, log, data and column."),
                         key);
}

static void parse_plot(Reading *reading) {
  HaParser *parser = &reading->parser;
  if (is_ahead(reading, HA_TOKEN_END))
    return;
  do {
    HaToken first = ha_parser_peek(parser);
    HaArgument argument = {.start = first.start};
    if (key_is_ahead(reading)) {
      argument.key = ha_parser_spelling(parser, first);
      parser->at += 2;
    }
    if (!parse_value(parser, &argument))
      return;
    const char *fault = judge_plotted(reading, &argument);
    if (fault) {
      ha_parser_fail(parser, first, "%s", fault);
      return;
    }
    add_argument(reading, argument);
  } while (ha_parser_take(parser, HA_TOKEN_COMMA));
}

static void parse_text(Reading *reading) {
  HaToken token = ha_parser_peek(&reading->parser);
  if (!expect(reading, HA_TOKEN_STRING))
    return;
  reading->statement->description = ha_parser_string(&reading->parser, token);
  reading->line->description = (HaSpan){token.start, token.end};
}

static void parse_version(Reading *reading) {
  HaParser *parser = &reading->parser;
  HaToken token = ha_parser_peek(parser);
  double version = token.kind == HA_TOKEN_NUMBER ? ha_parser_number(parser, token) : 0;
  reading->line->too_new = version > HA_FORMAT_VERSION;
  if (reading->line->too_new)
    ha_parser_fail(parser, token,
                   _("This file is in version %s of the format, and this Halfarrow reads version "
                     "%d. Open it with a newer Halfarrow."),
                   ha_parser_spelling(parser, token), HA_FORMAT_VERSION);
  else if (version == HA_FORMAT_VERSION)
    parser->at++;
  else
    refuse(reading);
}

static void parse_nothing(Reading *reading) {}

static bool parse_bond_end(Reading *reading, HaBondEnd *end) {
  HaParser *parser = &reading->parser;
  HaToken token = ha_parser_peek(parser);
  if (!ha_parser_take(parser, HA_TOKEN_NAME)) {
    ha_parser_refuse(parser, _("A bond joins two names, as in: source -> junction"));
    return false;
  }
  char *name = ha_arena_strndup(parser->arena, parser->text + token.start, token.end - token.start);
  char *dot = strchr(name, '.');
  if (dot && strchr(dot + 1, '.')) {
    ha_parser_fail(
        parser, token,
        _("“%s” reaches inside a component. Bond to one of its ports, as in motor.shaft."), name);
    return false;
  }
  if (dot)
    *dot = '\0';
  *end = (HaBondEnd){name, dot ? dot + 1 : NULL, token.start};
  return true;
}

static bool parse_coordinate(HaParser *parser, double *value) {
  bool negative = ha_parser_take(parser, HA_TOKEN_MINUS);
  if (!negative)
    ha_parser_take(parser, HA_TOKEN_PLUS);
  HaToken token = ha_parser_peek(parser);
  if (!ha_parser_take(parser, HA_TOKEN_NUMBER))
    return false;
  *value = (negative ? -1 : 1) * ha_parser_number(parser, token);
  return isfinite(*value);
}

static bool parse_bend(Reading *reading, HaBondLine *bond) {
  HaParser *parser = &reading->parser;
  if (!ha_token_is_word(parser->text, ha_parser_peek(parser), "bend") ||
      reading->tokens[parser->at + 1].kind != HA_TOKEN_OPEN)
    return true;
  parser->at += 2;
  if (parse_coordinate(parser, &bond->bend_x) && ha_parser_take(parser, HA_TOKEN_COMMA) &&
      parse_coordinate(parser, &bond->bend_y) && ha_parser_take(parser, HA_TOKEN_CLOSE))
    return true;
  ha_parser_refuse(parser, _("A bend takes two plain numbers, as in: a -> b bend (0, -40)"));
  return false;
}

static bool parse_pin(HaParser *parser, HaBondLine *bond) {
  if (!ha_parser_take_word(parser, "stroke"))
    return true;
  bond->pin = ha_parser_take_word(parser, "head")   ? HA_PIN_HEAD
              : ha_parser_take_word(parser, "tail") ? HA_PIN_TAIL
                                                    : HA_PIN_NONE;
  if (bond->pin && !ha_token_is_word(parser->text, ha_parser_peek(parser), "bend"))
    return true;
  ha_parser_refuse(parser, _("A stroke is pinned at the “head” or the “tail”, after any bend, as "
                             "in: a -> b stroke head"));
  return false;
}

static bool parse_bond_head(Reading *reading, HaBondLine *bond) {
  *bond = (HaBondLine){.from = bond->from};
  return parse_bond_end(reading, &bond->to) && parse_bend(reading, bond) &&
         parse_pin(&reading->parser, bond);
}

static void parse_bonds(Reading *reading) {
  HaParser *parser = &reading->parser;
  guint most = count_tokens(reading, HA_TOKEN_ARROW) + count_tokens(reading, HA_TOKEN_COMMA);
  HaBondLine *bonds = ha_arena_array(parser->arena, HaBondLine, most);
  guint count = 0;
  HaBondLine bond = {0};
  if (!parse_bond_end(reading, &bond.to))
    return;
  while (ha_parser_take(parser, HA_TOKEN_ARROW)) {
    bond.from = bond.to;
    if (!parse_bond_head(reading, &bond))
      return;
    bonds[count++] = bond;
  }
  while (count && ha_parser_take(parser, HA_TOKEN_COMMA)) {
    if (!parse_bond_head(reading, &bond))
      return;
    bonds[count++] = bond;
  }
  if (is_ahead(reading, HA_TOKEN_ARROW) || is_ahead(reading, HA_TOKEN_COMMA))
    ha_parser_refuse(parser, _("Only the last step of a chain may be a list: write the other bonds "
                               "on lines of their own."));
  if (!is_ahead(reading, HA_TOKEN_END))
    return;
  reading->statement->bonds = bonds;
  reading->statement->n_bonds = count;
}

static const Form forms[] = {
    {"param", HA_STATEMENT_PARAM, DECLARES, parse_definition, "param m = 2"},
    {"input", HA_STATEMENT_INPUT, DECLARES, parse_definition, "input u = 12"},
    {"signal", HA_STATEMENT_SIGNAL, DECLARES, parse_definition, "signal err = ref - load.f"},
    {"output", HA_STATEMENT_OUTPUT, DECLARES, parse_definition, "output speed = load.f"},
    {"state", HA_STATEMENT_STATE, DECLARES, parse_brackets, "state z(der = err, x0 = 0)"},
    {"var", HA_STATEMENT_VAR, DECLARES, parse_brackets, "var y(x0 = 0.6)"},
    {"component", HA_STATEMENT_COMPONENT, DECLARES, parse_component, "component Motor(K = 0.05)"},
    {"port", HA_STATEMENT_PORT, DECLARES, parse_nothing, "port shaft"},
    {"equation", HA_STATEMENT_EQUATION, DESCRIBED, parse_equation, "equation der(y) = -y"},
    {"when", HA_STATEMENT_WHEN, DESCRIBED, parse_when, "when x < 0 then v = -v"},
    {"end", HA_STATEMENT_END, PLAIN, parse_nothing, "end"},
    {"bondgraph", HA_STATEMENT_VERSION, PLAIN, parse_version, "bondgraph 1"},
    {"title", HA_STATEMENT_TITLE, PLAIN, parse_text, "title \"Cart on a spring\""},
    {"use", HA_STATEMENT_USE, PLAIN, parse_text, "use \"parts.bgraph\""},
    {"simulate", HA_STATEMENT_SIMULATE, PLAIN, parse_brackets, "simulate(stop = 10)"},
    {"plot", HA_STATEMENT_PLOT, PLAIN, parse_plot, "plot spring.q, mass.f"},
};
static const Form element_form = {NULL, HA_STATEMENT_ELEMENT, DECLARES, parse_brackets,
                                  "C spring(1 / k, q0 = 0.1)"};
static const Form junction_form = {NULL, HA_STATEMENT_ELEMENT, DECLARES, parse_brackets, "1 axle"};
static const Form instance_form = {NULL, HA_STATEMENT_INSTANCE, DECLARES, parse_brackets,
                                   "Motor left(K = 0.08)"};
/* Known by the text that follows its first word, so a component may still be called `note`. */
static const Form note_form = {NULL, HA_STATEMENT_NOTE, DESCRIBED, parse_nothing,
                               "note \"Ground is the reference\" at (0, 80)"};
static const Form bonds_form = {NULL, HA_STATEMENT_BONDS, PLAIN, parse_bonds,
                                "push -> v -> mass, spring"};

bool ha_line_is_keyword(const char *word) {
  for (guint i = 0; i < G_N_ELEMENTS(forms); i++)
    if (g_str_equal(word, forms[i].keyword))
      return true;
  return ha_kind_named(word, strlen(word)) != HA_N_KINDS;
}

/* Takes the statement's first word, if it has one. */
static const Form *choose_form(Reading *reading) {
  HaParser *parser = &reading->parser;
  if (count_tokens(reading, HA_TOKEN_ARROW))
    return &bonds_form;
  HaToken head = ha_parser_peek(parser);
  if (reading->tokens[1].kind == HA_TOKEN_ASSIGN)
    return NULL;
  HaKind kind = ha_kind_named(parser->text + head.start, head.end - head.start);
  if (kind != HA_N_KINDS) {
    parser->at++;
    reading->statement->element = kind;
    return ha_kind_is_junction(kind) ? &junction_form : &element_form;
  }
  for (guint i = 0; i < G_N_ELEMENTS(forms); i++)
    if (ha_parser_take_word(parser, forms[i].keyword))
      return &forms[i];
  if (reading->tokens[1].kind == HA_TOKEN_STRING && ha_parser_take_word(parser, "note"))
    return &note_form;
  if (head.kind != HA_TOKEN_NAME || reading->tokens[1].kind != HA_TOKEN_NAME)
    return NULL;
  HaTokenKind third = reading->tokens[2].kind;
  if (third != HA_TOKEN_OPEN && third != HA_TOKEN_END && third != HA_TOKEN_STRING &&
      !ha_token_is_word(parser->text, reading->tokens[2], "at"))
    return NULL;
  parser->at++;
  reading->statement->type = ha_parser_spelling(parser, head);
  return &instance_form;
}

static void explain_unknown_form(Reading *reading) {
  HaParser *parser = &reading->parser;
  HaToken head = reading->tokens[0], second = reading->tokens[1];
  const char *word = ha_parser_spelling(parser, head);
  if (head.kind == HA_TOKEN_NAME && second.kind == HA_TOKEN_ASSIGN) {
    ha_parser_fail(parser, head, _("Say what “%s” is: put “param” or “signal” before it."), word);
    parser->error.replacement = ha_arena_printf(parser->arena, "param %s", word);
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS(forms); i++)
    if (!g_ascii_strncasecmp(word, forms[i].keyword, MAX(strlen(forms[i].keyword), 4))) {
      ha_parser_fail(parser, head, _("“%s” opens no statement. Did you mean “%s”?"), word,
                     forms[i].keyword);
      parser->error.replacement = forms[i].keyword;
      return;
    }
  if (head.kind == HA_TOKEN_NAME && second.kind != HA_TOKEN_END && second.kind != HA_TOKEN_NAME &&
      second.kind != HA_TOKEN_OPEN) {
    parser->at++;
    ha_parser_refuse(parser, _("A bond is written from left to right, as in: source -> junction"));
  }
  ha_parser_refuse(parser, _("A line declares something (R load(5), param m = 2), draws bonds "
                             "(a -> b), or is a comment that starts with “#”."));
}

/* Reads a signed number that ends before token `*index`, and moves back over it. */
static bool read_coordinate_back(const Reading *reading, guint *index, double *value) {
  const HaToken *tokens = reading->tokens;
  if (*index < 2 || tokens[*index - 1].kind != HA_TOKEN_NUMBER)
    return false;
  *value = ha_parser_number(&reading->parser, tokens[--*index]);
  HaTokenKind sign = tokens[*index - 1].kind;
  if (sign == HA_TOKEN_MINUS)
    *value = -*value;
  *index -= sign == HA_TOKEN_MINUS || sign == HA_TOKEN_PLUS;
  return isfinite(*value);
}

static bool take_back(const Reading *reading, guint *index, HaTokenKind kind) {
  return *index > reading->parser.at && reading->tokens[--*index].kind == kind;
}

static void cut_tokens(Reading *reading, guint count) {
  reading->n_tokens = count;
  reading->tokens[count].kind = HA_TOKEN_END;
}

/* Reads `word (x, y)` that ends before token `*end`, and moves back over it. */
static bool read_pair_back(const Reading *reading, guint *end, const char *word, double pair[2],
                           HaSpan *span) {
  guint index = *end;
  double x = 0, y = 0;
  if (!take_back(reading, &index, HA_TOKEN_CLOSE) || !read_coordinate_back(reading, &index, &y) ||
      !take_back(reading, &index, HA_TOKEN_COMMA) || !read_coordinate_back(reading, &index, &x) ||
      !take_back(reading, &index, HA_TOKEN_OPEN) || !take_back(reading, &index, HA_TOKEN_NAME) ||
      !ha_token_is_word(reading->parser.text, reading->tokens[index], word))
    return false;
  pair[0] = x;
  pair[1] = y;
  *span = (HaSpan){reading->tokens[index].start, reading->tokens[*end - 1].end};
  *end = index;
  return true;
}

static void take_position(Reading *reading) {
  HaStatement *statement = reading->statement;
  guint index = reading->n_tokens;
  double at[2], label[2] = {0, 0};
  HaSpan label_span = {0};
  if (ha_statement_kind_has_label(statement->kind))
    read_pair_back(reading, &index, "label", label, &label_span);
  if (!read_pair_back(reading, &index, "at", at, &reading->line->position))
    return;
  statement->placed = true;
  statement->x = at[0];
  statement->y = at[1];
  statement->label_x = label[0];
  statement->label_y = label[1];
  reading->line->label = label_span;
  cut_tokens(reading, index);
}

/* These are read from the back, so that a declaration with a fault keeps its place. */
static void take_description_and_position(Reading *reading) {
  take_position(reading);
  guint index = reading->n_tokens;
  if (take_back(reading, &index, HA_TOKEN_STRING)) {
    HaToken token = reading->tokens[index];
    reading->statement->description = ha_parser_string(&reading->parser, token);
    reading->line->description = (HaSpan){token.start, token.end};
    cut_tokens(reading, index);
  }
  if (!reading->statement->placed)
    take_position(reading);
}

static bool take_name(Reading *reading) {
  HaParser *parser = &reading->parser;
  HaToken token = ha_parser_peek(parser);
  if (!ha_parser_take(parser, HA_TOKEN_NAME)) {
    ha_parser_refuse(parser, ha_arena_printf(parser->arena,
                                             _("A name that starts with a letter comes next, as "
                                               "in: %s"),
                                             reading->form->example));
    return false;
  }
  const char *name = ha_parser_spelling(parser, token);
  if (strchr(name, '.')) {
    ha_parser_fail(parser, token, _("The name “%s” holds a dot. Use “_” in its place."), name);
    return false;
  }
  reading->statement->name = name;
  reading->statement->name_start = token.start;
  return true;
}

static HaStatementKind parse_statement(Reading *reading) {
  const Form *form = reading->form = choose_form(reading);
  if (!form) {
    explain_unknown_form(reading);
    return HA_STATEMENT_UNREADABLE;
  }
  reading->statement->kind = form->kind;
  guint first = reading->parser.at;
  if (form->role == DECLARES && !take_name(reading))
    return HA_STATEMENT_UNREADABLE;
  if (form->role != PLAIN)
    take_description_and_position(reading);
  if (first < reading->n_tokens)
    reading->line->body =
        (HaSpan){reading->tokens[first].start, reading->tokens[reading->n_tokens - 1].end};
  form->parse(reading);
  if (!is_ahead(reading, HA_TOKEN_END))
    refuse(reading);
  bool failed = reading->parser.error.message || reading->n_faults;
  bool stands_anyway = form->role == DECLARES || form->kind == HA_STATEMENT_END;
  return failed && !stands_anyway ? HA_STATEMENT_UNREADABLE : form->kind;
}

HaLine *ha_line_parse(HaArena *arena, const char *text, gsize length, GArray *tokens) {
  HaLine *line = ha_arena_array(arena, HaLine, 1);
  HaStatement *statement = &line->statement;
  text = statement->text = ha_arena_strndup(arena, text, length);
  for (const char *at = strpbrk(text, "\r\n"); at; at = strpbrk(at + 1, "\r\n"))
    line->n_breaks += at[0] == '\n' || at[1] != '\n';
  ha_tokenize(text, tokens);
  if (tokens->len == 1)
    return line;
  Reading reading = {.parser = {.arena = arena, .text = text, .tokens = (HaToken *)tokens->data},
                     .tokens = (HaToken *)tokens->data,
                     .n_tokens = tokens->len - 1,
                     .line = line,
                     .statement = statement,
                     .next_fault = &line->faults};
  line->code = (HaSpan){reading.tokens[0].start, reading.tokens[reading.n_tokens - 1].end};
  statement->kind = parse_statement(&reading);
  keep_fault(&reading);
  if (statement->kind == HA_STATEMENT_UNREADABLE)
    *statement = (HaStatement){.kind = HA_STATEMENT_UNREADABLE, .text = text};
  else
    statement->faulty = line->faults != NULL;
  return line;
}
