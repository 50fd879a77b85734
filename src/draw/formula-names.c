#include "draw/formula-names.h"

#include <string.h>

enum { MOST_DOTS = 3 };

gsize ha_name_split(const char *name, const char **index) {
  gsize length = strlen(name);
  *index = name + length;
  if (strchr(name, '.'))
    return length;
  if (length == 2 && g_ascii_isupper(name[0]) && g_ascii_islower(name[1])) {
    *index = name + 1;
    return 1;
  }
  const char *bar = strchr(name, '_');
  if (bar && bar != name && bar[1] && (g_utf8_next_char(name) == bar || g_ascii_isdigit(bar[1]))) {
    *index = bar + 1;
    return bar - name;
  }
  while (!bar && length > 0 && g_ascii_isdigit(name[length - 1]))
    length--;
  if (length == 0)
    return strlen(name);
  *index = name + length;
  return length;
}

bool ha_name_is_word(const char *name) {
  const char *index = NULL;
  const char *dot = strrchr(name, '.');
  name = dot ? dot + 1 : name;
  return g_utf8_strlen(name, (gssize)ha_name_split(name, &index)) > 1;
}

bool ha_takes_dots(const HaSymbol *symbol, guint dots) {
  return dots == 0 || (dots <= MOST_DOTS && !ha_name_is_word(symbol->letter));
}

const char *ha_letter_of_value(const HaGraph *graph, const HaSymbol *symbol) {
  static const char *const letters[HA_N_KINDS] = {
      [HA_KIND_SE] = "e", [HA_KIND_SF] = "f", [HA_KIND_R] = "R",  [HA_KIND_C] = "C",
      [HA_KIND_I] = "I",  [HA_KIND_TF] = "n", [HA_KIND_GY] = "r", [HA_KIND_RS] = "R",
  };
  if (!graph || !symbol->constant || !ha_name_is_word(symbol->letter))
    return NULL;
  guint element = ha_graph_find_element(graph, symbol->name);
  if (element == HA_NONE)
    return NULL;
  HaKind kind = graph->elements[element].kind;
  return g_str_has_prefix(symbol->name, ha_kind_info(kind)->keyword) ? NULL : letters[kind];
}

const char *ha_function_name(HaOp op) {
  static const char *const names[HA_N_OPS] = {
      [HA_OP_ASIN] = "arcsin",  [HA_OP_ACOS] = "arccos",        [HA_OP_ATAN] = "arctan",
      [HA_OP_ASINH] = "arsinh", [HA_OP_ATANH] = "artanh",       [HA_OP_LOG] = "ln",
      [HA_OP_SIGN] = "sgn",     [HA_OP_TABLE_SLOPE] = "table′",
  };
  return names[op] ? names[op] : ha_op_name(op);
}

bool ha_shape_is_trigonometric(const HaShape *shape) {
  return shape->kind == HA_SHAPE_CALL && shape->op >= HA_OP_SIN && shape->op <= HA_OP_ATANH &&
         shape->op != HA_OP_ATAN2;
}

bool ha_shape_is_named_function(const HaShape *shape) {
  if (shape->kind == HA_SHAPE_POWER)
    shape = shape->parts[0];
  return shape->kind == HA_SHAPE_CALL && shape->op != HA_OP_ABS && shape->op != HA_OP_DER;
}

bool ha_call_needs_no_brackets(const HaShape *call) {
  return ha_shape_is_trigonometric(call) && call->parts[0]->kind == HA_SHAPE_SYMBOL &&
         !ha_name_is_word(call->parts[0]->symbol->letter);
}

static bool is_word(const HaGraph *graph, const HaShape *shape) {
  if (shape->kind == HA_SHAPE_POWER)
    shape = shape->parts[0];
  return shape->kind == HA_SHAPE_SYMBOL && ha_name_is_word(shape->symbol->letter) &&
         !ha_letter_of_value(graph, shape->symbol);
}

HaJoint ha_joint_between(const HaGraph *graph, const HaShape *left, const HaShape *right) {
  bool is_marked_off = left->kind == HA_SHAPE_NUMBER || left->kind == HA_SHAPE_FRACTION;
  if (is_word(graph, left) || (is_word(graph, right) && !is_marked_off) ||
      right->kind == HA_SHAPE_NUMBER)
    return HA_JOINT_DOT;
  if (ha_shape_is_named_function(left) || ha_shape_is_named_function(right) ||
      is_word(graph, right))
    return HA_JOINT_GAP;
  return left->kind == HA_SHAPE_NUMBER && right->kind == HA_SHAPE_PI ? HA_JOINT_NONE
                                                                     : HA_JOINT_HAIR;
}
