/* One block of equations that must be solved together, and the ways to go about it. */
#pragma once

#include "derive/plan.h"

typedef struct {
  guint column;
  const HaExpr *slope;
  bool linear;   /* the slope holds none of the block's unknowns */
  bool solvable; /* and is a constant other than zero */
} HaTerm;

typedef struct {
  guint size;
  const HaEquation **equations;
  const HaExpr **unknowns;
  guint *starts; /* by row, and one more */
  HaTerm *terms;
  bool linear;
  bool switched; /* some law has a slope that jumps */
} HaEquationBlock;

/* With the torn unknowns taken as known, the others follow one by one, and as many equations are
 * left over as there are tears. Each array holds guint. */
typedef struct {
  GArray *tears;
  GArray *rows, *columns; /* in the order solved */
  GArray *residuals;
} HaTearing;

/* Rounding grows with each factor along a chain, so no unknown is put more than `deepest` factors
 * from the tears. */
HaTearing ha_block_tear(const HaEquationBlock *block, guint deepest);
/* Every unknown is a tear. */
HaTearing ha_block_leave_whole(const HaEquationBlock *block);
void ha_tearing_clear(HaTearing *tearing);

/* Every unknown of a small linear block in closed form, by column; NULL if that would be too long
 * to read. */
HaAssignment *ha_block_solve(HaDae *dae, const HaEquationBlock *block);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaTearing, ha_tearing_clear)
