#include "app/text-marks.h"

#include "expr/lexer.h"
#include "model/line.h"

#include <adwaita.h>

/* A file that is no model at all has a fault on every line. */
enum { MOST_UNDERLINES = 500, MOST_MESSAGES = 3 };

static GtkSourceLanguage *find_language(void) {
  static GtkSourceLanguage *language;
  if (!language) {
    gtk_source_init();
    GtkSourceLanguageManager *manager = gtk_source_language_manager_get_default();
    gtk_source_language_manager_prepend_search_path(
        manager, "resource:///org/halfarrow/Halfarrow/language-specs/");
    language = gtk_source_language_manager_get_language(manager, "bgraph");
  }
  return language;
}

static void follow_style(GtkSourceBuffer *buffer) {
  bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(
                                                 gtk_source_style_scheme_manager_get_default(),
                                                 dark ? "Adwaita-dark" : "Adwaita"));
}

GtkSourceBuffer *ha_text_buffer_new(void) {
  /* From the GNOME palette; each shows on light and on dark. */
  static const GdkRGBA red = {0.93F, 0.2F, 0.23F, 1}, amber = {0.9F, 0.65F, 0.04F, 1},
                       blue_wash = {0.21F, 0.52F, 0.89F, 0.16F};
  GtkSourceBuffer *source = gtk_source_buffer_new_with_language(find_language());
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(source);
  /* The document has the one history. */
  gtk_text_buffer_set_enable_undo(buffer, FALSE);
  gtk_text_buffer_create_tag(buffer, "selected", "paragraph-background-rgba", &blue_wash, NULL);
  gtk_text_buffer_create_tag(buffer, "warning", "underline", PANGO_UNDERLINE_ERROR,
                             "underline-rgba", &amber, NULL);
  gtk_text_buffer_create_tag(buffer, "error", "underline", PANGO_UNDERLINE_ERROR, "underline-rgba",
                             &red, NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_style),
                          source, G_CONNECT_SWAPPED);
  follow_style(source);
  return source;
}

void ha_text_find_position(GtkTextBuffer *buffer, HaPosition position, GtkTextIter *iter) {
  gtk_text_buffer_get_iter_at_line_offset(buffer, iter, MAX(position.line - 1, 0),
                                          MAX(position.column - 1, 0));
}

static void clear_tag(GtkTextBuffer *buffer, const char *tag) {
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(buffer, &start, &end);
  gtk_text_buffer_remove_tag_by_name(buffer, tag, &start, &end);
}

void ha_text_mark_selection(GtkTextBuffer *buffer, HaSession *session) {
  const HaDocument *document = ha_session_get_document(session);
  guint count = 0;
  const HaId *ids = ha_session_get_selection(session, &count);
  clear_tag(buffer, "selected");
  for (guint i = 0; i < count; i++) {
    const HaStatement *statement = ha_document_get(document, ids[i]);
    if (!statement && !ha_document_get_bond(document, ids[i], &statement))
      continue;
    int first = ha_document_position(document, statement, 0).line;
    /* Line by line: GTK 4.8 can miss a tag that begins on the line before. */
    for (guint k = 0; k <= ha_line_of(statement)->n_breaks; k++) {
      GtkTextIter start, end;
      ha_text_find_position(buffer, (HaPosition){.line = first + k}, &start);
      ha_text_find_position(buffer, (HaPosition){.line = first + k, .column = G_MAXINT}, &end);
      gtk_text_buffer_apply_tag_by_name(buffer, "selected", &start, &end);
    }
  }
}

static bool is_in_text(const HaDiagnostic *diagnostic) {
  return !diagnostic->position.file && diagnostic->position.line > 0;
}

/* The token at the position; where something is missing at a line's end, the character before. */
static void find_fault(GtkTextBuffer *buffer, HaPosition position, GtkTextIter *start,
                       GtkTextIter *end) {
  ha_text_find_position(buffer, position, start);
  *end = *start;
  if (gtk_text_iter_ends_line(start)) {
    gtk_text_iter_backward_char(start);
    return;
  }
  gtk_text_iter_forward_to_line_end(end);
  g_autofree char *rest = gtk_text_iter_get_slice(start, end);
  *end = *start;
  gtk_text_iter_forward_chars(end, g_utf8_strlen(rest, ha_token_next(rest, 0).end));
}

void ha_text_mark_faults(GtkTextBuffer *buffer, const HaDiagnostics *diagnostics) {
  clear_tag(buffer, "error");
  clear_tag(buffer, "warning");
  for (guint i = 0; i < MIN(diagnostics->len, MOST_UNDERLINES); i++) {
    const HaDiagnostic *diagnostic = diagnostics->pdata[i];
    if (!is_in_text(diagnostic) || diagnostic->severity == HA_SEVERITY_NOTE)
      continue;
    GtkTextIter start, end;
    find_fault(buffer, diagnostic->position, &start, &end);
    gtk_text_buffer_apply_tag_by_name(
        buffer, diagnostic->severity == HA_SEVERITY_ERROR ? "error" : "warning", &start, &end);
  }
}

char *ha_text_explain_line(const HaDiagnostics *diagnostics, const GtkTextIter *iter) {
  GString *text = g_string_new(NULL);
  int line = gtk_text_iter_get_line(iter) + 1;
  for (guint i = 0, count = 0; i < diagnostics->len && count < MOST_MESSAGES; i++) {
    const HaDiagnostic *diagnostic = diagnostics->pdata[i];
    if (is_in_text(diagnostic) && diagnostic->position.line == line)
      g_string_append_printf(text, "%s%s", count++ ? "\n" : "", diagnostic->message);
  }
  return g_string_free(text, !text->len);
}
