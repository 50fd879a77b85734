/* The energy of a nonlinear store is the integral of its law: adaptive Simpson's rule. */
#include "tape/frame-private.h"

#include <math.h>

enum { PANELS = 7, DEEPEST = 40, MOST_SAMPLES = 20000 };
static const double TOLERANCE = 1e-12;
/* An error of this many tolerances in the last panel at zero: the integral has no limit there. */
static const double DIVERGENCE = 1e6;

typedef struct {
  HaFrame *frame;
  int instruction;
  double *tangents;
  double allowed;
  int samples;
} Quadrature;

typedef struct {
  double from, width;
  double left, middle, right;
} Panel;

static double integrand(Quadrature *work, double at) {
  HaFrame *frame = work->frame;
  const HaInstruction *it = &frame->program->instructions[work->instruction];
  HaIndexRange body = ha_body_of(frame->program, work->instruction);
  work->samples++;
  frame->registers[it->c] = at;
  ha_range_evaluate(frame, body);
  if (!work->tangents)
    return frame->registers[it->a];
  ha_range_linearise(frame, body);
  ha_range_tangent(frame, body, work->tangents);
  return work->tangents[it->a];
}

/* Over u, where s = u³: a law such as log(q) has an energy, though no value at zero. */
static double sample(Quadrature *work, double u) {
  return u == 0 ? 0 : 3 * u * u * integrand(work, u * u * u);
}

static Panel make_panel(Quadrature *work, double from, double width, double left, double right) {
  return (Panel){from, width, left, sample(work, from + width / 2), right};
}

static double simpson(Panel panel) {
  return panel.width * (panel.left + 4 * panel.middle + panel.right) / 6;
}

static double refine(Quadrature *work, Panel whole, int depth) {
  double half = whole.width / 2;
  Panel first = make_panel(work, whole.from, half, whole.left, whole.middle);
  Panel second = make_panel(work, whole.from + half, half, whole.middle, whole.right);
  double sum = simpson(first) + simpson(second);
  double error = (sum - simpson(whole)) / 15;
  if (depth == DEEPEST && whole.from == 0 && fabs(error) > DIVERGENCE * work->allowed)
    return copysign(INFINITY, sum);
  if (!(fabs(error) > work->allowed) || depth == DEEPEST || work->samples > MOST_SAMPLES)
    return sum + error;
  return refine(work, first, depth + 1) + refine(work, second, depth + 1);
}

double ha_integrate(HaFrame *frame, int instruction, double *tangents) {
  Quadrature work = {frame, instruction, tangents, 0, 0};
  Panel panels[PANELS];
  double left = sample(&work, 0);
  for (int i = 0; i < PANELS; i++) {
    double right = sample(&work, (i + 1.0) / PANELS);
    panels[i] = make_panel(&work, (double)i / PANELS, 1.0 / PANELS, left, right);
    work.allowed += TOLERANCE * fabs(simpson(panels[i]));
    left = right;
  }
  double total = 0;
  for (int i = 0; i < PANELS; i++)
    total += refine(&work, panels[i], 0);
  return total;
}
