/* Adding, removing and reversing bonds, which share their statements with others. */
#include "model/edit.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/splice.h"

#include <string.h>

enum { LONGEST_EXTENDED_LINE = 72 };

bool ha_same_end(const HaBondEnd *a, const HaBondEnd *b) {
  return g_str_equal(a->name, b->name) && !g_strcmp0(a->port, b->port);
}

static void append_end(GString *text, const HaBondEnd *end) {
  g_string_append(text, end->name);
  if (end->port)
    g_string_append_printf(text, ".%s", end->port);
}

const char *ha_pin_words(HaPin pin) {
  return pin == HA_PIN_HEAD ? " stroke head" : pin == HA_PIN_TAIL ? " stroke tail" : "";
}

static void append_head(GString *text, const HaBondLine *bond) {
  append_end(text, &bond->to);
  if (bond->bend_x != 0 || bond->bend_y != 0) {
    g_autofree char *bend = ha_format_pair(" bend", bond->bend_x, bond->bend_y);
    g_string_append(text, bend);
  }
  g_string_append(text, ha_pin_words(bond->pin));
}

static const char *arrow_of(const HaLine *line) {
  return strstr(line->statement.text, "→") && !strstr(line->statement.text, "->") ? " → " : " -> ";
}

/* How a statement that ends with `last` goes on with `next`; NULL if it cannot. */
static const char *joint(const HaBondLine *last, bool in_list, const HaBondLine *next,
                         const char *arrow) {
  if (ha_same_end(&last->from, &next->from))
    return ", ";
  return !in_list && ha_same_end(&last->to, &next->from) ? arrow : NULL;
}

/* Writes as many of the bonds as one statement can hold, and returns how many. */
static guint write_bonds(GString *text, const HaBondLine *bonds, guint count, const char *arrow) {
  append_end(text, &bonds[0].from);
  guint written = 0;
  for (const char *sign = arrow; sign;) {
    g_string_append(text, sign);
    append_head(text, &bonds[written++]);
    sign =
        written < count ? joint(&bonds[written - 1], sign != arrow, &bonds[written], arrow) : NULL;
  }
  return written;
}

static GArray *list_bonds(const HaStatement *statement, guint count) {
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(HaBondLine)), statement->bonds,
                             count);
}

/* The first statement keeps the line's id and comment; the bonds keep their ids. */
static void set_bonds_at(HaDocument *document, guint index, const GArray *list) {
  const HaLine *old = ha_document_line(document, index);
  if (!list->len) {
    ha_history_exchange(document, index, old, NULL);
    return;
  }
  const HaBondLine *bonds = (const HaBondLine *)list->data;
  g_autofree char *indent = ha_line_indent(old);
  for (guint done = 0; done < list->len; index++) {
    g_autoptr(GString) code = g_string_new(NULL);
    guint count = write_bonds(code, bonds + done, list->len - done, arrow_of(old));
    g_autofree char *text = done ? g_strconcat(indent, code->str, NULL)
                                 : ha_splice_text(old->statement.text, &old->code, 1, code->str);
    HaLine *line = ha_splice_parse(document, text);
    g_assert(line->statement.n_bonds == count);
    for (guint i = 0; i < count; i++)
      ((HaBondLine *)line->statement.bonds)[i].id = bonds[done + i].id;
    if (done)
      ha_splice_insert(document, index, old->statement.scope, line);
    else
      ha_splice_replace_at(document, index, line);
    done += count;
  }
}

void ha_splice_set_bonds(HaDocument *document, const HaLine *line, const GArray *list) {
  set_bonds_at(document, ha_document_index(document, line->statement.id), list);
}

void ha_splice_remove_bonds(HaDocument *document, guint index, HaBondTest goes,
                            gconstpointer data) {
  const HaStatement *statement = ha_document_statement(document, index);
  g_autoptr(GArray) kept = NULL;
  for (guint i = 0; i < statement->n_bonds; i++) {
    if (!goes(&statement->bonds[i], statement->scope, data)) {
      if (kept)
        g_array_append_val(kept, statement->bonds[i]);
    } else if (!kept) {
      kept = list_bonds(statement, i);
    }
  }
  if (kept)
    set_bonds_at(document, index, kept);
}

void ha_splice_change_bonds(HaDocument *document, HaId scope, HaBondChange change, gpointer data,
                            bool keep_comments) {
  g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(HaBondLine));
  /* Backwards, since lines come and go only at the index and after it. */
  for (guint i = document->lines->len; i--;) {
    const HaLine *line = ha_document_line(document, i);
    bool changed = false;
    g_array_set_size(list, 0);
    for (guint k = 0; k < line->statement.n_bonds && line->statement.scope == scope; k++) {
      const HaBondLine *old = &line->statement.bonds[k];
      HaBondLine bond = *old;
      bool stays = change(&bond, data);
      if (stays)
        g_array_append_val(list, bond);
      changed |= !stays || !ha_same_end(&bond.from, &old->from) || !ha_same_end(&bond.to, &old->to);
    }
    if (changed)
      set_bonds_at(document, i, list);
    if (changed && !list->len && keep_comments)
      ha_splice_insert_comment_of(document, i, line);
  }
}

void ha_write_bonds(GPtrArray *texts, const HaLine *like, const GArray *list) {
  for (guint done = 0; done < list->len;) {
    GString *text = g_string_new(NULL);
    done +=
        write_bonds(text, &g_array_index(list, HaBondLine, done), list->len - done, arrow_of(like));
    g_ptr_array_add(texts, g_string_free(text, FALSE));
  }
}

void ha_edit_reverse_bond(HaDocument *document, HaId bond) {
  const HaStatement *statement = NULL;
  const HaBondLine *old = ha_document_get_bond(document, bond, &statement);
  if (!old || ha_same_end(&old->from, &old->to))
    return;
  HaBondLine reversed = {bond, old->to, old->from, old->bend_x, old->bend_y, HA_PIN_NONE};
  /* The stroke stays at its element. */
  if (old->pin)
    reversed.pin = old->pin == HA_PIN_HEAD ? HA_PIN_TAIL : HA_PIN_HEAD;
  g_autoptr(GArray) list = list_bonds(statement, statement->n_bonds);
  g_array_remove_index(list, old - statement->bonds);
  /* At the front or the back it may join the others again. */
  if (list->len && ha_same_end(&reversed.to, &g_array_index(list, HaBondLine, 0).from))
    g_array_prepend_val(list, reversed);
  else
    g_array_append_val(list, reversed);
  ha_edit_begin(document, C_("edit", "Reverse Bond"), 0);
  ha_splice_set_bonds(document, ha_line_of(statement), list);
  ha_edit_end(document);
}

void ha_edit_set_bond_port(HaDocument *document, HaId bond, bool at_head, const char *port) {
  const HaStatement *statement = NULL;
  const HaBondLine *old = ha_document_get_bond(document, bond, &statement);
  if (!old || (port && !ha_text_is_name(port)) ||
      !g_strcmp0(port, at_head ? old->to.port : old->from.port))
    return;
  g_autoptr(GArray) list = list_bonds(statement, statement->n_bonds);
  HaBondLine *moved = &g_array_index(list, HaBondLine, old - statement->bonds);
  (at_head ? &moved->to : &moved->from)->port = port;
  ha_edit_begin(document, C_("edit", "Change Port"), 0);
  ha_splice_set_bonds(document, ha_line_of(statement), list);
  ha_edit_end(document);
}

static const HaLine *last_bonds_in(const HaDocument *document, HaId scope) {
  for (guint i = document->lines->len; i--;) {
    const HaLine *line = ha_document_line(document, i);
    if (line->statement.kind == HA_STATEMENT_BONDS && line->statement.scope == scope)
      return line;
  }
  return NULL;
}

/* So that a graph drawn bond by bond reads as one would write it. */
static HaId extend_line(HaDocument *document, const HaLine *line, const HaBondLine *bond) {
  const HaStatement *statement = &line->statement;
  if (line->code.end > LONGEST_EXTENDED_LINE || statement->text[line->code.end])
    return HA_NO_ID;
  const char *sign = joint(&statement->bonds[statement->n_bonds - 1],
                           strchr(statement->text, ',') != NULL, bond, arrow_of(line));
  if (!sign)
    return HA_NO_ID;
  g_autoptr(GString) text = g_string_append(g_string_new(statement->text), sign);
  append_end(text, &bond->to);
  HaLine *longer = ha_splice_parse(document, text->str);
  ha_splice_replace(document, line, longer);
  return longer->statement.bonds[statement->n_bonds].id;
}

HaId ha_edit_add_bond(HaDocument *document, HaId scope, const char *from, const char *to) {
  g_autofree char *text = g_strdup_printf("%s -> %s", from, to);
  const HaLine *line = ha_splice_parse_sound(document, text, NULL);
  if (!line || line->statement.n_bonds != 1 || line->statement.text[line->code.end])
    return HA_NO_ID;
  ha_edit_begin(document, C_("edit", "Add Bond"), 0);
  const HaLine *last = last_bonds_in(document, scope);
  HaId id = last ? extend_line(document, last, line->statement.bonds) : HA_NO_ID;
  if (!id)
    id = ha_document_get(document, ha_splice_insert_among_like(document, scope, line))->bonds->id;
  ha_edit_end(document);
  return id;
}
