/* Writes lines of code in a language. */
#include "exchange/code.h"

#include "expr/notation.h"
#include "expr/walk.h"

/* Of an expression that a comment quotes, in nodes. */
enum { LONGEST_QUOTED = 24 };

char *ha_code_comment_text(const char *text) {
  g_autofree char *flat = ha_text_flatten(text);
  GString *safe = g_string_new(NULL);
  /* In C these would end the comment, open another, or begin a trigraph. */
  for (const char *at = flat; *at; at++) {
    g_string_append_c(safe, *at);
    if (g_str_has_prefix(at, "*/") || g_str_has_prefix(at, "/*") || g_str_has_prefix(at, "??"))
      g_string_append_c(safe, ' ');
  }
  return g_strstrip(g_string_free(safe, FALSE));
}

static void write_comment(const HaCode *code, GString *text, const char *comment) {
  g_autofree char *safe = ha_code_comment_text(comment);
  g_string_append_printf(text, "%s%s%s", code->language->comment, safe,
                         code->language->comment_end);
}

void ha_code_remark(const HaCode *code, GString *text, const HaListed *listed,
                    const char *identifier) {
  g_autoptr(GString) remark =
      g_string_new(g_str_equal(listed->name, identifier) ? "" : listed->name);
  if (listed->description)
    g_string_append_printf(remark, "%s%s", remark->len ? ": " : "", listed->description);
  if (listed->unit && *listed->unit)
    g_string_append_printf(remark, " [%s]", listed->unit);
  if (remark->len)
    write_comment(code, text, remark->str);
}

static const char *name_of(HaCode *code, const HaSymbol *symbol) {
  const char *name = g_hash_table_lookup(code->names, symbol);
  if (!name) {
    bool is_local = ha_listing_item(code->listing, symbol).kind == HA_ITEM_VARIABLE;
    name = ha_identifiers_take(is_local ? code->variables : code->members, symbol->name);
    g_hash_table_insert(code->names, (gpointer)symbol, (gpointer)name);
  }
  return name;
}

const char *ha_code_name(HaCode *code, const HaExpr *symbol) {
  return name_of(code, symbol->symbol);
}

static void write_element(const HaCode *code, GString *text, const char *owner, const char *array,
                          guint index) {
  const HaLanguage *language = code->language;
  g_string_append_printf(text, "%s%s%s%c%u%c", owner ? owner : "", owner ? language->member : "",
                         array, language->brackets[0], index + language->first_index,
                         language->brackets[1]);
}

/* A switch holds how far it is above zero, and how far below: 1 or 0, unless it slides. */
static void write_reading(const HaCode *code, GString *text, HaItem item) {
  static const char *const forms[HA_N_OPS] = {
      [HA_OP_GREATER] = "A",          [HA_OP_LESS] = "B",
      [HA_OP_LESS_EQUAL] = "(1 - A)", [HA_OP_GREATER_EQUAL] = "(1 - B)",
      [HA_OP_EQUAL] = "(1 - A - B)",  [HA_OP_NOT_EQUAL] = "(A + B)",
      [HA_OP_SIGN] = "(A - B)",       [HA_OP_FLOOR] = "S",
  };
  for (const char *at = forms[item.test]; *at; at++) {
    if (g_ascii_isupper(*at))
      write_element(code, text, "self",
                    *at == 'A'   ? "above"
                    : *at == 'B' ? "below"
                                 : "side",
                    item.index);
    else
      g_string_append_c(text, *at);
  }
}

static void write_input(HaCode *code, GString *text, HaItem item) {
  const char *name = ha_code_name(code, ha_listed_at(code->listing->inputs, item.index)->symbol);
  const char *function = item.kind == HA_ITEM_INPUT_OR_ZERO ? "or_zero" : "is_unset";
  if (item.kind == HA_ITEM_INPUT) {
    g_string_append_printf(text, "%s%s", code->language->input, name);
    return;
  }
  g_hash_table_add(code->called, g_strdup(function));
  g_string_append_printf(text, "%s(%s%s)", function, code->language->input, name);
}

static void write_symbol(HaPrinter *printer, GString *text, const HaSymbol *symbol) {
  static const char *const arrays[] = {[HA_ITEM_KEPT] = "kept",
                                       [HA_ITEM_RESET] = "resets",
                                       [HA_ITEM_FIRING] = "firing",
                                       [HA_ITEM_WEIGHT] = "weights"};
  HaCode *code = printer->data;
  HaItem item = ha_listing_item(code->listing, symbol);
  switch (item.kind) {
  case HA_ITEM_TIME:
    g_string_append_c(text, 't');
    break;
  case HA_ITEM_PARAMETER:
  case HA_ITEM_VARIABLE:
    g_string_append(text, item.kind == HA_ITEM_PARAMETER ? code->language->parameter : "");
    g_string_append(text, name_of(code, symbol));
    break;
  case HA_ITEM_INPUT:
  case HA_ITEM_INPUT_OR_ZERO:
  case HA_ITEM_INPUT_IS_UNSET:
    write_input(code, text, item);
    break;
  case HA_ITEM_READING:
    write_reading(code, text, item);
    break;
  case HA_ITEM_TABLE:
    g_string_append_printf(text, "%sTABLE_%u", code->language->table, item.index + 1);
    break;
  default:
    write_element(code, text, "self", arrays[item.kind], item.index);
  }
}

/* Without a line break. */
static void write_phrase(const HaCode *code, GString *text, guint level, const char *form,
                         guint number, bool answer) {
  const HaLanguage *language = code->language;
  g_string_append_printf(text, "%*s", (int)(level * language->indent), "");
  for (const char *at = form; *at; at++) {
    if (*at == '#')
      g_string_append_printf(text, "%u", number);
    else if (*at == '?')
      g_string_append(text, answer ? language->yes : language->no);
    else
      g_string_append_c(text, *at);
  }
}

static void write_plain(const HaCode *code, GString *text, guint level, const char *form) {
  if (!form)
    return;
  write_phrase(code, text, level, form, 0, false);
  g_string_append_c(text, '\n');
}

static void write_target(HaCode *code, GString *text, const HaCodeLine *line, bool in_loop) {
  const HaLanguage *language = code->language;
  if (line->symbol && language->declaration && !in_loop)
    g_string_append_printf(text, "const %s ", language->declaration);
  if (line->symbol)
    g_string_append(text, ha_code_name(code, line->symbol));
  else if (line->kind == HA_LINE_STORE)
    write_element(code, text, line->owner, line->array, line->index);
  else if (language->output)
    g_string_append_printf(text, "%s%s", language->output,
                           (char *)code->output_names->pdata[line->index]);
  else
    write_element(code, text, "self", "outputs", line->index);
}

static void write_statement(HaCode *code, GString *text, const HaCodeLine *line, guint level,
                            bool in_loop) {
  const HaLanguage *language = code->language;
  g_autoptr(GString) statement = g_string_new(NULL);
  write_target(code, statement, line, in_loop);
  g_string_append(statement, " = ");
  if (line->value)
    ha_print_value(&(HaPrinter){&language->notation, write_symbol, code, code->called}, statement,
                   line->value);
  else
    write_element(code, statement, line->owner, line->array, line->index);
  g_string_append(statement, language->terminator);
  ha_print_wrapped(text, level * language->indent, statement->str, language->line_joint);
  g_string_truncate(text, text->len - 1);
  if (line->about && ha_expr_size(line->about, LONGEST_QUOTED) < LONGEST_QUOTED) {
    g_autofree char *about = ha_expr_to_text(line->about);
    write_comment(code, text, about);
  } else if (line->symbol) {
    HaListed listed = ha_listing_describe(code->listing, line->symbol);
    ha_code_remark(code, text, &listed, listed.name);
  } else if (line->kind == HA_LINE_OUTPUT && !language->output) {
    write_comment(code, text, ha_listed_at(code->listing->outputs, line->index)->name);
  }
  g_string_append_c(text, '\n');
}

static void open_loop(HaCode *code, GString *text, const HaCodeLine *loop, guint level) {
  const HaLanguage *language = code->language;
  g_autoptr(GString) names = g_string_new(NULL);
  for (const HaCodeLine *line = loop; language->declaration && line->kind != HA_LINE_END; line++)
    if (line->symbol)
      g_string_append_printf(names, "%s %s", names->len ? "," : language->declaration,
                             ha_code_name(code, line->symbol));
  if (names->len)
    ha_print_wrapped(text, level * language->indent, g_string_append_c(names, ';')->str, "");
  code->largest_loop = MAX(code->largest_loop, loop->index);
  write_phrase(code, text, level, language->loop, loop->index, loop->linear);
  g_string_append_c(text, '\n');
}

void ha_code_write_lines(HaCode *code, GString *text, const GArray *lines, guint level,
                         bool in_stages) {
  static const char *const depths[] = {"RATES", "RESULTS"};
  const HaLanguage *language = code->language;
  HaCodeDepth depth = HA_DEPTH_RATES;
  bool in_loop = false;
  for (guint i = 0; i < lines->len; i++) {
    const HaCodeLine *line = &g_array_index(lines, HaCodeLine, i);
    for (; in_stages && depth < line->depth; depth++) {
      g_autoptr(GString) stop = g_string_new(language->stop_at_depth);
      g_string_replace(stop, "#", depths[depth], 1);
      g_string_append(text, stop->str);
    }
    if (line->kind == HA_LINE_LOOP) {
      open_loop(code, text, line, level);
      in_loop = true;
    } else if (line->kind == HA_LINE_REPEAT) {
      write_plain(code, text, level++, language->repeat);
    } else if (line->kind == HA_LINE_END) {
      write_plain(code, text, level--, language->advance);
      write_plain(code, text, level, language->block_end);
      in_loop = false;
    } else {
      write_statement(code, text, line, level, in_loop);
    }
  }
}

void ha_code_write_restart(HaCode *code, GString *text, guint occasion, const char *title,
                           const HaListedRestart *restart) {
  g_autoptr(GArray) lines = ha_lines_of_restart(code->listing, restart);
  if (!lines->len)
    return;
  write_phrase(code, text, 1, code->language->occasion, occasion, false);
  write_comment(code, text, title);
  g_string_append_c(text, '\n');
  ha_code_write_lines(code, text, lines, 2, false);
  write_plain(code, text, 1, code->language->block_end);
}
