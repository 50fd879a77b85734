#include "solve/stepper.h"

#include <string.h>

/* Marks a string for translation. */
#define N_(text) text

enum { FIXED, ADAPTIVE };
enum { EXPLICIT, IMPLICIT };

static const HaMethod METHODS[] = {
    {{"auto", N_("Automatic"), N_("Right for most models: turns implicit while the model is stiff"),
      5, ADAPTIVE, IMPLICIT},
     &ha_family_explicit,
     &ha_tableau_tsit5,
     "radau5"},
    {{"euler", N_("Euler"), N_("The simplest method, for learning; needs very small steps"), 1,
      FIXED, EXPLICIT},
     &ha_family_explicit,
     &ha_tableau_euler,
     NULL},
    {{"midpoint", N_("Midpoint"), N_("Cheap fixed steps, far more accurate than Euler’s"), 2, FIXED,
      EXPLICIT},
     &ha_family_explicit,
     &ha_tableau_midpoint,
     NULL},
    {{"rk4", N_("Runge–Kutta 4"), N_("The classic fixed-step method for models that are not stiff"),
      4, FIXED, EXPLICIT},
     &ha_family_explicit,
     &ha_tableau_rk4,
     NULL},
    {{"bs3", N_("Bogacki–Shampine 3(2)"),
      N_("Quick at loose tolerances, if the model is not stiff"), 3, ADAPTIVE, EXPLICIT},
     &ha_family_explicit,
     &ha_tableau_bs3,
     NULL},
    {{"dopri5", N_("Dormand–Prince 5(4)"), N_("The standard choice for models that are not stiff"),
      5, ADAPTIVE, EXPLICIT},
     &ha_family_explicit,
     &ha_tableau_dopri5,
     NULL},
    {{"tsit5", N_("Tsitouras 5(4)"), N_("Like Dormand–Prince, and often a little more efficient"),
      5, ADAPTIVE, EXPLICIT},
     &ha_family_explicit,
     &ha_tableau_tsit5,
     NULL},
    {{"implicit-euler", N_("Implicit Euler"),
      N_("Stable at any step, but damps oscillations that are real"), 1, FIXED, IMPLICIT},
     &ha_family_dirk,
     &ha_tableau_implicit_euler,
     NULL},
    {{"trapezoidal", N_("Trapezoidal"),
      N_("Stable at any step and adds no damping; fast modes ring"), 2, FIXED, IMPLICIT},
     &ha_family_dirk,
     &ha_tableau_trapezoidal,
     NULL},
    {{"bdf2", N_("BDF 2"), N_("Fixed steps on stiff models, without ringing"), 2, FIXED, IMPLICIT},
     &ha_family_bdf,
     NULL,
     NULL},
    {{"esdirk", N_("ESDIRK 4(3)"), N_("Stiff models with many events, at moderate tolerances"), 4,
      ADAPTIVE, IMPLICIT},
     &ha_family_dirk,
     &ha_tableau_esdirk,
     NULL},
    {{"gauss4", N_("Gauss–Legendre 4"),
      N_("Keeps the energy of lossless models over very long runs"), 4, ADAPTIVE, IMPLICIT},
     &ha_family_collocation,
     &ha_tableau_gauss4,
     NULL},
    {{"radau5", N_("Radau IIA 5"),
      N_("The most reliable on stiff models, and best at tight tolerances"), 5, ADAPTIVE, IMPLICIT},
     &ha_family_collocation,
     &ha_tableau_radau5,
     NULL},
    {{"rosenbrock", N_("Rosenbrock-W 3(2)"),
      N_("Small stiff models at loose tolerances; never iterates"), 3, ADAPTIVE, IMPLICIT},
     &ha_family_rosenbrock,
     &ha_tableau_rosenbrock,
     NULL},
    {{"bdf", N_("BDF 1–5"), N_("Large stiff models that are well damped and have few events"), 5,
      ADAPTIVE, IMPLICIT},
     &ha_family_bdf,
     NULL,
     NULL},
};

int ha_method_count(void) {
  return sizeof METHODS / sizeof *METHODS;
}

const HaMethodInfo *ha_method_at(int index) {
  return index >= 0 && index < ha_method_count() ? &METHODS[index].info : NULL;
}

const HaMethodInfo *ha_method_named(const char *name) {
  for (int k = 0; k < ha_method_count(); k++)
    if (strcmp(METHODS[k].info.name, name) == 0)
      return &METHODS[k].info;
  return NULL;
}

const HaMethod *ha_method_of(const HaMethodInfo *info) {
  return (const HaMethod *)info;
}
