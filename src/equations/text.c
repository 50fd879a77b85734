/* A worksheet in the model language. */
#include "equations/worksheet.h"

#include "expr/notation.h"

#include <string.h>

/* In characters. What is longer pushes the next column aside on its own line only. */
enum { WIDEST_ALIGNED = 72 };

static glong width_of(const char *text) {
  return g_utf8_strlen(text, -1);
}

static void append_padded(GString *text, const char *word, glong width) {
  g_string_append_printf(text, "%s%*s", word, (int)MAX(width - width_of(word), 0), "");
}

static char *write_sides(HaEquality sides, bool continues) {
  g_autofree char *left = ha_expr_to_text(sides.left);
  g_autofree char *right = ha_expr_to_text(sides.right);
  return continues ? g_strdup_printf("%*s = %s", (int)width_of(left), "", right)
                   : g_strdup_printf("%s = %s", left, right);
}

static void append_equation(GString *text, const HaWorkLine *line, glong label_width,
                            glong step_width) {
  g_string_append(text, "  ");
  if (line->origin && !line->reason) {
    g_autofree char *label =
        g_strconcat(line->label ? line->label : "", line->label ? ":" : "", NULL);
    append_padded(text, label, label_width + 1);
    g_string_append_c(text, ' ');
  }
  g_autofree char *sides = write_sides(line->sides, line->continues);
  append_padded(text, sides, line->reason ? step_width : 0);
  if (line->reason)
    g_string_append_printf(text, "  # %s", line->reason);
  if (line->law.left) {
    g_autofree char *law = write_sides(line->law, false);
    g_string_append_printf(text, ": %s", law);
  }
  g_string_append_c(text, '\n');
}

static void append_form(GString *text, const char *form) {
  g_auto(GStrv) words = g_strsplit(form, " ", -1);
  g_string_append_c(text, ' ');
  for (guint i = 0; words[i]; i++) {
    if (i > 0 && g_ascii_isalpha(*words[i - 1]) && g_ascii_isalpha(*words[i]))
      g_string_append(text, " *");
    if (words[i][1] == HA_FORM_DOT)
      g_string_append_printf(text, " der(%c)", *words[i]);
    else
      g_string_append_printf(text, " %s", words[i]);
  }
  g_string_append_c(text, '\n');
}

/* As Octave and MATLAB read it. */
static void append_matrix(GString *text, const HaWorkLine *line) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
  g_autofree glong *widths = g_new0(glong, line->n_columns);
  for (guint i = 0; i < line->n_rows * line->n_columns; i++) {
    g_autofree char *entry = ha_expr_to_text(line->entries[i]);
    guint column = i % line->n_columns;
    bool is_last = i + 1 == line->n_rows * line->n_columns;
    g_ptr_array_add(entries, g_strconcat(entry,
                                         is_last                        ? "]"
                                         : column + 1 < line->n_columns ? ","
                                                                        : ";",
                                         NULL));
    widths[column] = MAX(widths[column], MIN(width_of(entries->pdata[i]), WIDEST_ALIGNED));
  }
  g_autofree char *head = g_strdup_printf("  %s = [", line->text);
  for (guint i = 0; i < entries->len; i++) {
    guint column = i % line->n_columns;
    bool ends_row = column + 1 == line->n_columns;
    if (column == 0)
      append_padded(text, i ? "" : head, width_of(head));
    append_padded(text, entries->pdata[i], ends_row ? 0 : widths[column]);
    g_string_append_c(text, ends_row ? '\n' : ' ');
  }
}

char *ha_worksheet_to_text(const HaWorksheet *sheet) {
  glong label_width = 0;
  glong step_width = 0;
  for (guint i = 0; i < sheet->lines->len; i++) {
    const HaWorkLine *line = ha_worksheet_line(sheet, i);
    g_autofree char *step = line->reason ? write_sides(line->sides, false) : NULL;
    if (line->label && width_of(line->label) <= WIDEST_ALIGNED)
      label_width = MAX(label_width, width_of(line->label));
    if (step && width_of(step) <= WIDEST_ALIGNED)
      step_width = MAX(step_width, width_of(step));
  }
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < sheet->lines->len; i++) {
    const HaWorkLine *line = ha_worksheet_line(sheet, i);
    switch (line->kind) {
    case HA_WORK_REMARK:
      g_string_append_printf(text, "%s\n", line->text);
      break;
    case HA_WORK_EQUATION:
      append_equation(text, line, label_width, step_width);
      break;
    case HA_WORK_FORM:
      append_form(text, line->text);
      break;
    case HA_WORK_MATRIX:
      append_matrix(text, line);
      break;
    }
  }
  return g_string_free(text, FALSE);
}
