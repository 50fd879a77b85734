/* The state of one compilation, shared by the parts that write instructions. */
#pragma once

#include "derive/compile.h"

/* How a register varies with time between events. */
typedef enum { HA_SHAPE_LEVEL, HA_SHAPE_STRAIGHT, HA_SHAPE_ANY } HaTimeShape;

/* An instruction goes to the outermost code in which its operands are known, so nothing is computed
 * in each step that the prologue could, nor in each iteration that the step could. */
enum { HA_DEPTH_PROLOGUE, HA_DEPTH_MAIN };

typedef struct {
  guint depth;
  HaTimeShape shape;
} HaRegister;

typedef struct {
  const HaCompilation *job;
  HaPool *pool;
  GArray *registers, *numbers;
  GPtrArray *code; /* by depth: arrays of HaInstruction */
  GArray *operands, *loads, *loops, *variables;
  guint n_known;
  int *known;           /* by expression: its register, counted from 1 */
  GPtrArray *transient; /* the expressions that are known only within the present integral */
  guint integral_depth; /* 0 outside any */
  const HaExpr *computing;
} HaEmitter;

static inline HaRegister *ha_emitter_register(const HaEmitter *self, int reg) {
  return &g_array_index(self->registers, HaRegister, reg);
}

/* emit.c */
int ha_emit(HaEmitter *self, const HaExpr *expr);
int ha_emit_number(HaEmitter *self, double value);
int ha_emit_register(HaEmitter *self, guint depth, HaTimeShape shape);
int ha_emit_instruction(HaEmitter *self, HaInstruction instruction, HaRegister kind);
int ha_emit_function(HaEmitter *self, HaFunction function, int x);
int ha_emit_binary(HaEmitter *self, HaOpcode op, int a, int b);
/* `pairs` holds a constant register and a register for each term. */
int ha_emit_linear(HaEmitter *self, const int *pairs, int count, int constant);
void ha_emitter_know(HaEmitter *self, const HaExpr *expr, int reg);
/* A body is written at a depth of its own, and then joins the code around it after its owner. */
guint ha_emitter_open_body(HaEmitter *self);
void ha_emitter_close_body(HaEmitter *self, HaInstruction owner);

/* emit-switches.c: whatever jumps or has a kink. */
int ha_emit_switching(HaEmitter *self, const HaExpr *expr);
/* sign(x) or abs(x), where the expression around it is continuous whichever side x is on. */
int ha_emit_sign_in_kink(HaEmitter *self, const HaExpr *sign);
int ha_emit_magnitude(HaEmitter *self, const HaExpr *abs);
