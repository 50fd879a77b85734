/* Which outputs of some instructions depend on which inputs, and a colouring of the inputs. */
#pragma once

#include "base/arena.h"
#include "tape/program.h"

typedef struct {
  const HaInstruction *instructions;
  int n_instructions;
  const int *operands;
  const HaTapeLoop *loops;
  int size;
  const int *inputs, *outputs; /* registers */
  bool slides; /* the outputs are the inputs' rates, and a sliding switch may couple them */
} HaDependence;

HaSparsity ha_sparsity_find(HaArena *arena, const HaDependence *dependence);

/* From each row's columns. `places`, if given, receives where each entry went in the pattern. */
HaPattern ha_pattern_from_rows(HaArena *arena, int size, const int *row_start, const int *columns,
                               int *places);
