#include "app/inspector-slot.h"

#include "expr/lexer.h"
#include "expr/typed.h"
#include "model/edit.h"
#include "model/law.h"

#include <string.h>

static char *copy_or_empty(const char *text) {
  return g_strdup(text ? text : "");
}

static HaWaveform read_wave(HaArena *arena, const HaSlot *slot, const HaDocument *document) {
  const HaStatement *statement = ha_document_get(document, slot->id);
  const HaArgument *argument = statement ? ha_statement_argument(statement, slot->key) : NULL;
  return ha_waveform_read(arena, argument && argument->text ? argument->text : "");
}

static char *read_wave_part(const HaSlot *slot, const HaDocument *document) {
  g_autoptr(HaArena) arena = ha_arena_new();
  return copy_or_empty(read_wave(arena, slot, document).parts[slot->part]);
}

static bool write_wave_part(const HaSlot *slot, HaDocument *document, const char *text,
                            GError **error) {
  g_autoptr(HaArena) arena = ha_arena_new();
  HaWaveform wave = read_wave(arena, slot, document);
  return ha_waveform_set(arena, &wave, slot->part, text, error) &&
         ha_edit_set_argument(document, slot->id, slot->key, ha_waveform_write(arena, &wave),
                              error);
}

char *ha_slot_read(const HaSlot *slot, const HaDocument *document) {
  const HaStatement *statement = slot->kind == HA_SLOT_TITLE
                                     ? ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_TITLE)
                                     : ha_document_get(document, slot->id);
  if (!statement)
    return g_strdup("");
  const HaArgument *argument = ha_statement_argument(statement, slot->key);
  switch (slot->kind) {
  case HA_SLOT_NAME:
    return copy_or_empty(statement->name);
  case HA_SLOT_TITLE:
  case HA_SLOT_DESCRIPTION:
    return copy_or_empty(statement->description);
  case HA_SLOT_PARAMETER_NAME:
    return g_strdup(slot->key);
  case HA_SLOT_PARAMETER_DESCRIPTION:
    return copy_or_empty(argument ? argument->description : NULL);
  case HA_SLOT_WAVE:
    return read_wave_part(slot, document);
  case HA_SLOT_BODY:
    return ha_statement_body(statement);
  case HA_SLOT_LINE:
    return g_strchug(g_strdup(statement->text));
  default:
    return ha_text_on_one_line(argument && argument->text ? argument->text : "");
  }
}

char *ha_slot_take_typed(const HaSlot *slot, const char *typed) {
  /* A table's points are a list, which may have come from the file as 0,0, 1,5. */
  bool is_list = slot->kind == HA_SLOT_WAVE && slot->part == HA_WAVE_POINTS;
  return ha_slot_is_formula(slot) && !is_list ? ha_formula_from_typed(typed) : g_strdup(typed);
}

bool ha_slot_write(const HaSlot *slot, HaDocument *document, const char *text, GError **error) {
  g_autofree char *trimmed = g_strstrip(g_strdup(text));
  switch (slot->kind) {
  case HA_SLOT_TITLE:
    ha_edit_set_title(document, trimmed);
    return true;
  case HA_SLOT_NAME:
    return ha_edit_rename(document, slot->id, trimmed, error);
  case HA_SLOT_DESCRIPTION:
    ha_edit_set_description(document, slot->id, trimmed);
    return true;
  case HA_SLOT_OPTION:
    return ha_edit_set_argument(document, slot->id, slot->key, *trimmed ? trimmed : NULL, error);
  case HA_SLOT_START:
    return ha_edit_set_start(document, slot->id, slot->key, *trimmed ? trimmed : NULL, error);
  case HA_SLOT_PARAMETER_NAME:
    return ha_edit_rename_parameter(document, slot->id, slot->key, trimmed, error);
  case HA_SLOT_PARAMETER_DESCRIPTION:
    ha_edit_describe_parameter(document, slot->id, slot->key, trimmed);
    return true;
  case HA_SLOT_WAVE:
    return write_wave_part(slot, document, trimmed, error);
  case HA_SLOT_BODY:
    return ha_edit_set_body(document, slot->id, trimmed, error);
  case HA_SLOT_LINE:
    return ha_edit_replace_statement(document, slot->id, trimmed, error);
  default:
    return ha_edit_set_argument(document, slot->id, slot->key, trimmed, error);
  }
}

const char *ha_slot_find_law(const HaSlot *slot, const HaDocument *document, const char *text,
                             char *letter) {
  const HaStatement *statement = ha_document_get(document, slot->id);
  HaLaw law;
  text += strspn(text, " ");
  if (slot->kind != HA_SLOT_VALUE || !*text || !statement || !ha_law_read(statement, &law) ||
      law.numbered || !strchr(law.ports[0].letters, *text))
    return NULL;
  *letter = *text;
  const char *sign = text + 1 + strspn(text + 1, " ");
  if (*sign != '=')
    return NULL;
  g_autoptr(HaArena) arena = ha_arena_new();
  return ha_syntax_parse(arena, sign + 1, &(HaSyntaxError){0}) ? sign + 1 : NULL;
}

bool ha_slot_is_live(const HaSlot *slot) {
  return slot->kind != HA_SLOT_NAME && slot->kind != HA_SLOT_PARAMETER_NAME &&
         slot->kind != HA_SLOT_LINE;
}

bool ha_slot_is_formula(const HaSlot *slot) {
  return (slot->kind >= HA_SLOT_VALUE && slot->kind <= HA_SLOT_DEFAULT) ||
         slot->kind == HA_SLOT_WAVE || slot->kind == HA_SLOT_BODY;
}

const HaArgument *ha_slot_argument(const HaSlot *slot, const HaDocument *document) {
  const HaStatement *statement = ha_document_get(document, slot->id);
  bool is_value = slot->kind >= HA_SLOT_VALUE && slot->kind <= HA_SLOT_DEFAULT;
  return statement && is_value ? ha_statement_argument(statement, slot->key) : NULL;
}

const char *ha_slot_find_undeclared(const HaSlot *slot, const HaDocument *document) {
  const HaStatement *statement = ha_document_get(document, slot->id);
  const HaArgument *argument = ha_slot_argument(slot, document);
  return argument || (statement && slot->kind == HA_SLOT_BODY)
             ? ha_edit_find_undeclared(document, statement, argument)
             : NULL;
}

/* Inside a component it becomes one that each instance may set. */
bool ha_slot_declare_parameter(const HaSlot *slot, HaDocument *document, const char *name,
                               const char *value, GError **error) {
  const HaStatement *user = ha_document_get(document, slot->id);
  HaId scope = user->kind == HA_STATEMENT_COMPONENT ? user->id : user->scope;
  if (scope)
    return ha_edit_set_argument(document, scope, name, value, error);
  g_autofree char *text = g_strdup_printf("param %s = %s", name, value);
  return ha_edit_add_statement(document, scope, text, error);
}
