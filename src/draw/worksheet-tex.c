/* A whole worksheet as LaTeX. */
#include "draw/formula-tex.h"

#include "draw/tex-text.h"
#include "expr/walk.h"

#include <string.h>

/* amsmath allows a matrix ten columns unless it is told otherwise. */
enum { USUAL_COLUMNS = 10 };
/* In nodes: a step of this size leaves no room for a column of reasons. */
enum { LONG_STEP = 26 };

typedef struct {
  GString *tex;
  const HaGraph *graph;
  bool in_display;
  bool reasons_beneath;
} Writer;

static void end_display(Writer *it) {
  if (it->in_display)
    g_string_append(it->tex, "\n\\end{align*}\n");
  it->in_display = false;
}

static void start_row(Writer *it) {
  g_string_append(it->tex, it->in_display ? " \\\\\n  " : "\\begin{align*}\n  ");
  it->in_display = true;
}

static void write_words(Writer *it, const char *words, const char *after) {
  g_autoptr(GString) text = g_string_new(NULL);
  ha_tex_append_text(text, words);
  /* No name holds a minus sign, so this is the hyphen of 1-junction. */
  g_string_replace(text, "$-$", "-", 0);
  g_string_append_printf(it->tex, "\\text{%s%s}", text->str, after);
}

static void write_equation(Writer *it, const HaWorkLine *line) {
  if (!line->continues)
    ha_tex_append_expression(it->tex, it->graph, line->sides.left, false);
  g_string_append(it->tex, line->continues ? "&= " : " &= ");
  ha_tex_append_expression(it->tex, it->graph, line->sides.right, true);
  const char *words = line->label ? line->label : line->reason;
  if (!words)
    return;
  g_string_append(it->tex,
                  line->reason && it->reasons_beneath ? " \\\\*\n    &\\qquad\\qquad " : " && ");
  write_words(it, words, line->law.left ? ": " : "");
  if (!line->law.left)
    return;
  ha_tex_append_expression(it->tex, it->graph, line->law.left, false);
  g_string_append(it->tex, " = ");
  ha_tex_append_expression(it->tex, it->graph, line->law.right, false);
}

static void write_form(Writer *it, const char *form) {
  g_auto(GStrv) words = g_strsplit(form, " ", -1);
  for (guint i = 0; words[i]; i++) {
    if (!g_ascii_isalnum(*words[i]))
      g_string_append_printf(it->tex, *words[i] == '=' ? " &%s " : " %s ", words[i]);
    else
      g_string_append_printf(
          it->tex, words[i][1] == HA_FORM_DOT ? "\\dot{\\mathbf{%c}}" : "\\mathbf{%c}", *words[i]);
  }
}

static void write_matrix(Writer *it, const HaWorkLine *line) {
  bool is_tall = false;
  g_string_append_printf(it->tex, "\\mathbf{%s} &= \\begin{bmatrix}\n    ", line->text);
  for (guint i = 0; i < line->n_rows * line->n_columns; i++) {
    if (i > 0 && i % line->n_columns == 0) {
      g_string_append(it->tex, is_tall ? " \\\\[2ex]\n    " : " \\\\\n    ");
      is_tall = false;
    } else if (i > 0) {
      g_string_append(it->tex, " & ");
    }
    gsize start = it->tex->len;
    ha_tex_append_expression(it->tex, it->graph, line->entries[i], false);
    if (strstr(it->tex->str + start, "\\frac")) {
      g_string_insert(it->tex, (gssize)start, "\\displaystyle ");
      is_tall = true;
    }
  }
  g_string_append(it->tex, "\n  \\end{bmatrix}");
}

static void write_line(Writer *it, const HaWorkLine *line) {
  if (line->kind == HA_WORK_REMARK) {
    end_display(it);
    ha_tex_append_text(it->tex, line->text);
    g_string_append_c(it->tex, '\n');
    return;
  }
  start_row(it);
  if (line->kind == HA_WORK_FORM)
    write_form(it, line->text);
  else if (line->kind == HA_WORK_MATRIX)
    write_matrix(it, line);
  else
    write_equation(it, line);
}

static bool has_long_step(const HaWorksheet *sheet) {
  for (guint i = 0; i < sheet->lines->len; i++) {
    const HaWorkLine *line = ha_worksheet_line(sheet, i);
    if (line->reason && ha_expr_size(line->sides.right, LONG_STEP) >= LONG_STEP)
      return true;
  }
  return false;
}

char *ha_worksheet_to_tex(const HaWorksheet *sheet, bool whole_document) {
  Writer it = {g_string_new(NULL), sheet->study->graph, false, has_long_step(sheet)};
  guint most_columns = 0;
  for (guint i = 0; i < sheet->lines->len; i++) {
    write_line(&it, ha_worksheet_line(sheet, i));
    most_columns = MAX(most_columns, ha_worksheet_line(sheet, i)->n_columns);
  }
  end_display(&it);
  g_autofree char *columns = g_strdup_printf("\\setcounter{MaxMatrixCols}{%u}\n", most_columns);
  if (most_columns > USUAL_COLUMNS)
    g_string_prepend(it.tex, columns);
  if (strstr(it.tex->str, "\\unknown{"))
    g_string_prepend(it.tex, "\\providecommand{\\unknown}[2]{\\texttt{U+#2}}\n");
  if (whole_document) {
    g_string_prepend(it.tex, "\\documentclass{article}\n"
                             "\\usepackage{amsmath}\n"
                             "\\usepackage[margin=20mm]{geometry}\n"
                             "\\allowdisplaybreaks\n"
                             "\\begin{document}\n"
                             "\\noindent\n");
    g_string_append(it.tex, "\\end{document}\n");
  }
  return g_string_free(it.tex, FALSE);
}
