/* Whether a program's results are constant multiples of the states, plus anything of the time. */
#include "tape/frame.h"

#include <stdlib.h>

typedef enum { FIXED, TIMED, LINEAR, NONLINEAR } Degree;

static Degree higher(Degree a, Degree b) {
  return a > b ? a : b;
}

static Degree degree_of(const HaProgram *program, const HaInstruction *it,
                        const unsigned char *degrees) {
  Degree degree = FIXED;
  if (it->op == HA_DO_LINEAR) {
    for (int k = 0; k < it->b; k++)
      degree = higher(degree, degrees[program->operands[it->a + 2 * k + 1]]);
    return degree;
  }
  const Degree a = degrees[it->a], b = ha_opcode_reads_b(it->op) ? degrees[it->b] : FIXED;
  if ((it->op == HA_DO_MULTIPLY && (a == FIXED || b == FIXED)) ||
      (it->op == HA_DO_DIVIDE && b == FIXED))
    return higher(a, b);
  degree = higher(higher(a, b), it->op == HA_DO_SELECT ? degrees[it->c] : FIXED);
  return degree >= LINEAR || it->op == HA_DO_INTEGRATE ? NONLINEAR : degree;
}

bool ha_program_is_linear(const HaProgram *program) {
  unsigned char *degrees = calloc(program->n_registers, 1);
  if (!degrees)
    return false;
  for (int reg = 0; reg <= program->n_states; reg++)
    degrees[reg] = reg ? LINEAR : TIMED;
  bool linear = true;
  for (int i = program->n_prologue; linear && i < program->n_instructions; i++) {
    const HaInstruction *it = &program->instructions[i];
    if (it->op == HA_DO_SOLVE) {
      const HaTapeLoop *loop = &program->loops[it->a];
      for (int k = 0; k < loop->sparsity.pattern.size; k++)
        degrees[loop->unknowns[k]] = LINEAR;
    } else {
      degrees[it->to] = (unsigned char)degree_of(program, it, degrees);
      linear = degrees[it->to] != NONLINEAR;
    }
  }
  free(degrees);
  return linear;
}
