#include "base/diagnostic.h"

#include "base/i18n.h"

enum { MOST_NAMES_QUOTED = 12 };

static void clear_fix(HaFix *fix) {
  g_free(fix->label);
  g_free(fix->old_text);
  g_free(fix->new_text);
}

static void free_diagnostic(gpointer data) {
  HaDiagnostic *diagnostic = data;
  g_free(diagnostic->message);
  g_ptr_array_unref(diagnostic->paths);
  g_array_unref(diagnostic->ids);
  clear_fix(&diagnostic->fix);
  g_free(diagnostic);
}

HaDiagnostics *ha_diagnostics_new(void) {
  return g_ptr_array_new_with_free_func(free_diagnostic);
}

HaDiagnostic *ha_diagnostics_add(HaDiagnostics *list, HaSeverity severity, HaPosition position,
                                 const char *format, ...) {
  HaDiagnostic *diagnostic = g_new0(HaDiagnostic, 1);
  va_list arguments;
  va_start(arguments, format);
  diagnostic->message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  diagnostic->severity = severity;
  diagnostic->position = position;
  diagnostic->paths = g_ptr_array_new_with_free_func(g_free);
  diagnostic->ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  g_ptr_array_add(list, diagnostic);
  return diagnostic;
}

void ha_diagnostics_add_copies(HaDiagnostics *list, const HaDiagnostics *others) {
  for (guint i = 0; i < others->len; i++) {
    const HaDiagnostic *other = others->pdata[i];
    HaDiagnostic *copy =
        ha_diagnostics_add(list, other->severity, other->position, "%s", other->message);
    for (guint k = 0; k < other->paths->len; k++)
      ha_diagnostic_concern(copy, other->paths->pdata[k], HA_NO_ID);
    g_array_append_vals(copy->ids, other->ids->data, other->ids->len);
    const HaFix *fix = &other->fix;
    ha_diagnostic_offer(copy, fix->kind, fix->target, fix->label, fix->old_text, fix->new_text);
  }
}

bool ha_diagnostics_block(const HaDiagnostics *list) {
  for (guint i = 0; i < list->len; i++)
    if (((const HaDiagnostic *)list->pdata[i])->severity >= HA_SEVERITY_UNFINISHED)
      return true;
  return false;
}

static int compare_positions(gconstpointer first, gconstpointer second) {
  const HaPosition *a = &(*(const HaDiagnostic *const *)first)->position;
  const HaPosition *b = &(*(const HaDiagnostic *const *)second)->position;
  if (a->file != b->file)
    return g_strcmp0(a->file, b->file);
  return a->line != b->line ? a->line - b->line : a->column - b->column;
}

void ha_diagnostics_sort(HaDiagnostics *list) {
  g_ptr_array_sort(list, compare_positions);
}

void ha_diagnostic_concern(HaDiagnostic *diagnostic, const char *path, HaId id) {
  if (path)
    g_ptr_array_add(diagnostic->paths, g_strdup(path));
  if (id != HA_NO_ID)
    g_array_append_val(diagnostic->ids, id);
}

void ha_diagnostic_offer(HaDiagnostic *diagnostic, HaFixKind kind, HaId target, const char *label,
                         const char *old_text, const char *new_text) {
  clear_fix(&diagnostic->fix);
  diagnostic->fix = (HaFix){kind, target, g_strdup(label), g_strdup(old_text), g_strdup(new_text)};
}

char *ha_diagnostic_format(const HaDiagnostic *diagnostic, const char *document_file) {
  /* Editors and scripts match these words, so they are not translated. */
  static const char *const words[] = {"note", "warning", "error", "error"};
  const HaPosition *at = &diagnostic->position;
  return g_strdup_printf("%s:%d:%d: %s: %s", at->file ? at->file : document_file, MAX(at->line, 1),
                         MAX(at->column, 1), words[diagnostic->severity], diagnostic->message);
}

char *ha_quote_names(const char *const *names, guint count) {
  guint shown = MIN(count, MOST_NAMES_QUOTED);
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < shown; i++)
    g_ptr_array_add(parts, g_strdup_printf(_("“%s”"), names[i]));
  guint rest = count - shown;
  if (rest)
    g_ptr_array_add(
        parts, g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest));
  if (parts->len < 2)
    return g_strdup(parts->len ? parts->pdata[0] : "");
  g_autofree char *last = g_ptr_array_steal_index(parts, parts->len - 1);
  g_ptr_array_add(parts, NULL);
  g_autofree char *others = g_strjoinv(", ", (char **)parts->pdata);
  /* Translators: the end of a list, as in: “a”, “b” and “c” */
  return g_strdup_printf(_("%s and %s"), others, last);
}
