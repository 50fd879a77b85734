/* Sets a value by its path, which may lead into components: motor.Ra, motor.rotor.f0. */
#include "model/edit-value.h"

#include "base/i18n.h"
#include "model/edit.h"
#include "model/fmu-block.h"
#include "model/importer.h"
#include "model/splice.h"

#include <string.h>

static guint place_of_parameter(const HaComponent *component, const char *name) {
  guint place = 0;
  while (place < component->n_parameters && !g_str_equal(component->parameters[place].name, name))
    place++;
  return place;
}

static bool names_argument(const HaComponent *component, char **words) {
  return words[0] && !words[1] && place_of_parameter(component, *words) < component->n_parameters;
}

static bool refuse_name(const char *name, GError **error) {
  g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
              _("“%s” is not a parameter, an element with a value, or a start value such as "
                "spring.q0."),
              name);
  return false;
}

static bool refuse_within(const HaComponent *component, const char *name, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < component->n_parameters; i++)
    g_ptr_array_add(names, (gpointer)component->parameters[i].name);
  for (guint i = 0; i < component->n_body; i++)
    if (ha_can_set(component->body[i], NULL) || component->body[i]->kind == HA_STATEMENT_INSTANCE)
      g_ptr_array_add(names, (gpointer)component->body[i]->name);
  if (names->len == 0)
    return refuse_name(name, error);
  g_autofree char *list = ha_quote_names((const char *const *)names->pdata, names->len);
  g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
              _("“%s” names no value of the component “%s”, which has %s."), name, component->name,
              list);
  return false;
}

/* A copy would look for the data beside the model, and might find another file of that name. */
static bool check_copyable(const HaComponent *component, GError **error) {
  for (guint i = 0; component->source == HA_COMPONENT_USED && i < component->n_body; i++)
    if (g_regex_match_simple("\\bdata\\s*\\(", component->body[i]->text, 0, 0)) {
      g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_UNFIT,
                  _("“%s” lies in another file and reads data there, so only its arguments can be "
                    "set. Make this value an argument."),
                  component->name);
      return false;
    }
  return true;
}

static bool check_path(const HaLibrary *library, const HaDocument *document, const char *name,
                       char **words, GError **error) {
  for (const HaComponent *within = NULL;; words++) {
    const HaStatement *statement =
        *words ? ha_document_find(document, within ? within->statement->id : HA_NO_ID, *words)
               : NULL;
    if (statement && !ha_edit_sound_target(document, statement->id, error))
      return false;
    if (statement && !(words[1] && words[2]) && ha_can_set(statement, words[1]))
      return true;
    if (statement && words[1] && ha_statement_fmu(statement))
      return true;
    if (!statement || statement->kind != HA_STATEMENT_INSTANCE)
      return within && !statement ? refuse_within(within, name, error) : refuse_name(name, error);
    within = ha_library_find_from(library, within, statement->type);
    if (!within)
      return refuse_name(name, error);
    if (names_argument(within, words + 1))
      return true;
    if (!check_copyable(within, error))
      return false;
    document = within->document;
  }
}

static bool is_only_instance(const HaDocument *document, const HaStatement *instance) {
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *other = ha_document_statement(document, i);
    if (other != instance && g_strcmp0(other->type, instance->type) == 0)
      return false;
  }
  return true;
}

/* Gives the instance a definition in the document that no other has, and returns that. */
static HaId make_private(HaDocument *document, const HaLibrary *library,
                         const HaStatement *instance) {
  const HaComponent *component = ha_library_find(library, instance->type);
  if (component->source == HA_COMPONENT_OWN && is_only_instance(document, instance))
    return component->statement->id;
  g_autoptr(HaImporter) importer = ha_importer_new(document, library);
  const char *type = ha_importer_append_copy(importer, component);
  guint start = strstr(instance->text, instance->type) - instance->text;
  ha_splice_span(document, ha_line_of(ha_document_get(document, instance->id)),
                 (HaSpan){start, start + strlen(instance->type)}, type, NULL, NULL);
  return ha_document_find_component(document, type)->id;
}

static bool follow_path(HaDocument *document, char **words, const char *text, GError **error) {
  for (HaId scope = HA_NO_ID;; words++) {
    const HaStatement *statement = ha_document_find(document, scope, *words);
    g_autofree char *key = words[1] ? g_strjoinv(".", words + 1) : NULL;
    if (statement->kind != HA_STATEMENT_INSTANCE || ha_statement_fmu(statement))
      return ha_splice_set_value(document, statement, key, ha_statement_argument(statement, key),
                                 text, error);
    g_autoptr(HaDocument) before = ha_document_snapshot(document);
    g_autoptr(HaLibrary) library = ha_library_new(before, NULL);
    const HaComponent *component = ha_library_find(library, statement->type);
    if (names_argument(component, words + 1))
      return ha_splice_set_value(
          document, statement, words[1],
          ha_argument_for(statement, words[1], place_of_parameter(component, words[1])), text,
          error);
    scope = make_private(document, library, statement);
  }
}

bool ha_edit_set_value(HaDocument *document, const char *name, const char *text, GError **error) {
  g_auto(GStrv) words = g_strsplit(name, ".", -1);
  const HaStatement *first = *words ? ha_document_find(document, HA_NO_ID, *words) : NULL;
  g_autoptr(HaLibrary) library =
      first && first->kind == HA_STATEMENT_INSTANCE ? ha_library_new(document, NULL) : NULL;
  if (!check_path(library, document, name, words, error))
    return false;
  /* On a copy first, so that a value that is refused leaves no private definitions behind. */
  if (library) {
    g_autoptr(HaDocument) trial = ha_document_snapshot(document);
    ha_edit_begin(trial, NULL, 0);
    if (!follow_path(trial, words, text, error))
      return false;
  }
  ha_edit_begin(document, C_("edit", "Change Value"), 0);
  bool done = follow_path(document, words, text, error);
  ha_edit_end(document);
  return done;
}
