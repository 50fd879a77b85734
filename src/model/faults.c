/* Reporting a fault at a site, once, with its fix. */
#include "base/i18n.h"
#include "model/builder.h"
#include "model/spelling.h"

enum { MOST_SEARCHES = 20, MOST_ERRORS_IN_A_ROW = 100 };

typedef struct {
  const HaScope *scope;
  HaDiagnostic *diagnostic;
} Reported;

static bool is_foreign(HaSite site) {
  return site.scope->component && site.scope->component->file;
}

HaId ha_site_own_id(HaSite site, HaId id) {
  return is_foreign(site) ? HA_NO_ID : id;
}

/* A line of the built-in library is no place to send anyone, so its instance stands for it. */
HaPosition ha_site_position(HaSite site, guint offset) {
  while (site.scope->instance.scope && site.scope->component->source == HA_COMPONENT_BUILT_IN) {
    site = site.scope->instance;
    offset = site.statement->name_start;
  }
  HaPosition position = ha_document_position(site.scope->document, site.statement, offset);
  position.file = site.scope->component ? site.scope->component->file : NULL;
  return position;
}

HaOrigin ha_builder_origin(HaSite site, guint offset, const char *path) {
  HaId id = site.statement->id;
  return (HaOrigin){path, ha_site_position(site, offset), ha_site_own_id(site, id),
                    site.scope->component ? site.scope->top_id : id};
}

void ha_site_concern(HaSite site, HaDiagnostic *diagnostic, const char *path) {
  ha_diagnostic_concern(diagnostic, path, ha_site_own_id(site, site.statement->id));
  ha_diagnostic_concern(diagnostic, NULL, site.scope->top_id);
}

/* One written name ends several bonds, and one statement lies in several instances. */
static bool repeats(const Reported *earlier, HaSite site, const char *message) {
  if (earlier->scope == site.scope)
    return g_str_has_prefix(earlier->diagnostic->message, message);
  return !site.scope->component || site.scope->component->source != HA_COMPONENT_BUILT_IN;
}

/* Finding a position takes a pass over the statement, which may be very long. */
static bool is_one_too_many(HaBuilder *builder, const HaStatement *statement) {
  builder->n_errors_there = statement == builder->last_faulty ? builder->n_errors_there + 1 : 1;
  builder->last_faulty = statement;
  return builder->n_errors_there > MOST_ERRORS_IN_A_ROW;
}

/* A diagnostic that the caller may add to, and that nobody will see. */
static HaDiagnostic *discard(HaBuilder *builder) {
  g_ptr_array_set_size(builder->discarded, 0);
  return ha_diagnostics_add(builder->discarded, HA_SEVERITY_NOTE, (HaPosition){0}, "%s", "");
}

HaDiagnostic *ha_builder_report(HaBuilder *builder, HaSeverity severity, HaSite site, guint offset,
                                const char *path, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  char *key = ha_arena_printf(builder->scratch, "%p %u %p", (const void *)site.statement, offset,
                              (const void *)format);
  const Reported *earlier = g_hash_table_lookup(builder->reported, key);
  if (earlier && repeats(earlier, site, message)) {
    ha_diagnostic_concern(earlier->diagnostic, earlier->scope == site.scope ? NULL : path,
                          site.scope->top_id);
    return discard(builder);
  }
  if (severity == HA_SEVERITY_ERROR && is_one_too_many(builder, site.statement))
    return discard(builder);
  HaDiagnostic *diagnostic = ha_diagnostics_add(builder->diagnostics, severity,
                                                ha_site_position(site, offset), "%s", message);
  ha_site_concern(site, diagnostic, path);
  Reported reported = {site.scope, diagnostic};
  g_hash_table_insert(builder->reported, key,
                      ha_arena_copy(builder->scratch, &reported, sizeof reported));
  return diagnostic;
}

void ha_site_offer_text(HaSite site, HaDiagnostic *diagnostic, const char *label, guint start,
                        gsize length, const char *text) {
  const char *old_text = site.statement->text;
  if (is_foreign(site) || start + length > strlen(old_text))
    return;
  g_autofree char *new_text =
      g_strdup_printf("%.*s%s%s", (int)start, old_text, text, old_text + start + length);
  ha_diagnostic_offer(diagnostic, HA_FIX_REPLACE_TEXT, site.statement->id, label, old_text,
                      new_text);
}

void ha_site_suggest(HaSite site, HaDiagnostic *diagnostic, guint start, const char *wrong,
                     const char *right, const char *advice) {
  g_autofree char *question = right ? g_strdup_printf(_("Did you mean “%s”?"), right) : NULL;
  g_autofree char *opening = diagnostic->message;
  diagnostic->message = g_strjoin(" ", opening, right ? question : advice, NULL);
  const char *place = right ? strstr(site.statement->text + start, wrong) : NULL;
  if (place) {
    g_autofree char *label = g_strdup_printf(_("Change to “%s”"), right);
    ha_site_offer_text(site, diagnostic, label, place - site.statement->text, strlen(wrong), right);
  }
}

void ha_builder_refuse_argument(HaBuilder *builder, HaSite site, const HaArgument *argument,
                                const char *name, const char *const *keys) {
  g_autofree char *list = ha_quote_names(keys, g_strv_length((char **)keys));
  g_autofree char *advice =
      *keys ? g_strdup_printf(_("It takes %s."), list) : g_strdup(_("It takes none."));
  const char *path = site.statement->name ? name : NULL;
  if (!argument->key) {
    HaDiagnostic *diagnostic =
        ha_builder_error(builder, site, argument->start, path,
                         _("“%s” has no use for the unnamed value “%s”."), name, argument->text);
    ha_site_suggest(site, diagnostic, 0, NULL, NULL,
                    *keys && site.statement->kind != HA_STATEMENT_ELEMENT ? advice
                                                                          : _("Remove it."));
    return;
  }
  HaDiagnostic *diagnostic = ha_builder_error(builder, site, argument->start, path,
                                              _("“%s” has no argument “%s”."), name, argument->key);
  ha_site_suggest(site, diagnostic, argument->start, argument->key,
                  ha_nearest_of(argument->key, keys), advice);
}

bool ha_builder_check_repeats(HaBuilder *builder, HaSite site, const char *name) {
  const HaStatement *statement = site.statement;
  if (statement->n_arguments < 2)
    return true;
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  bool clean = true;
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    if (argument->key && !g_hash_table_add(seen, (gpointer)argument->key)) {
      ha_builder_error(builder, site, argument->start, statement->name ? name : NULL,
                       _("“%s” sets “%s” twice. Keep one of them."), name, argument->key);
      clean = false;
    }
  }
  return clean;
}

bool ha_builder_may_search(HaBuilder *builder) {
  return builder->n_searches++ < MOST_SEARCHES;
}

bool ha_builder_is_unread(const HaBuilder *builder, const char *name) {
  if (g_hash_table_size(builder->unread) == 0)
    return false;
  g_autofree char *word = g_strndup(name, strcspn(name, "."));
  return g_hash_table_contains(builder->unread, word);
}
