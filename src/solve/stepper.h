/* A family of methods: how one step is tried. A method is a family and a tableau. */
#pragma once

#include "solve/core.h"

typedef struct {
  /* The memory is the core's; a failure shows in its block. */
  void *(*create)(HaCore *core, const HaTableau *tableau);
  /* From t, x, rates and h, fills in x_new, and unless the step is fixed, error and error_power. */
  HaTrial (*attempt)(void *stepper);
  /* Fills in the dense output of the last attempt. NULL if that always does so. */
  void (*densify)(void *stepper, HaDense *dense);
  /* With `densify`: one value of that, for less than the whole costs. */
  void (*interpolate)(void *stepper, double theta, double *x);
  /* May be NULL. Takes the attempt into the history, and may restate its error for a new order.
   * The history is void whenever core->has_last is false. */
  void (*accept)(void *stepper);
  HaController controller;
  double largest_growth; /* of the step */
  double largest_held;   /* growth that is not worth a new factorisation */
} HaFamily;

extern const HaFamily ha_family_explicit, ha_family_dirk, ha_family_collocation,
    ha_family_rosenbrock, ha_family_bdf;

typedef struct HaMethod HaMethod;
struct HaMethod {
  HaMethodInfo info;
  const HaFamily *family;
  const HaTableau *tableau;
  const char *when_stiff; /* the method to switch to, or NULL */
};

/* `info` is from ha_method_at() or ha_method_named(). */
const HaMethod *ha_method_of(const HaMethodInfo *info);
