#include "expr/lexer.h"
#include "model/edit.h"
#include "model/fmu-block.h"
#include "model/mentions.h"

HaId ha_edit_add_fmu(HaDocument *document, HaId scope, const char *path, double x, double y,
                     GError **error) {
  g_autofree char *stem = g_path_get_basename(path);
  stem[strcspn(stem, ".")] = '\0';
  g_strdelimit(stem, " -", '_');
  bool suits = ha_text_is_name(stem) && !ha_name_is_reserved(stem);
  g_autoptr(HaNamer) namer = ha_namer_new(document, scope);
  g_autofree char *quoted = ha_text_quote(path), *position = ha_format_position(x, y);
  g_autofree char *text = g_strdup_printf(
      HA_FMU_KEYWORD " %s(%s) %s", ha_namer_take(namer, suits ? stem : "unit"), quoted, position);
  return ha_edit_add_statement(document, scope, text, error);
}
