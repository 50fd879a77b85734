/* Models large enough for the shortcuts that small ones never take. */
#include "trial.h"

#include <math.h>

/* Ratios that undo each other in pairs: half the inertias count in full, half by 1.25². */
static void test_long_gear_train(void) {
  enum { GEARS = 400 };
  g_autoptr(GString) text =
      g_string_new("Se torque(1); 1 w0; I j0(1); R drag(1); torque -> w0 -> j0, drag;");
  for (int k = 1; k <= GEARS; k++)
    g_string_append_printf(text, "TF g%d(%s); 1 w%d; I j%d(0.01); w%d -> g%d -> w%d -> j%d;", k,
                           k % 2 ? "1.25" : "0.8", k, k, k - 1, k, k, k);
  const double speed = 1 - exp(-10 / (1 + 0.01 * GEARS / 2 * (1 + 1.25 * 1.25)));
  EXPECT_END(text->str, "j0.f,j399.f", 1e-6, speed, 1.25 * speed);
}

/* Sections of 1 Ω in series and 2 Ω across, ended by `last`; with 1 Ω there, each presents 2 Ω. */
static GString *resistor_ladder(const char *first, const char *last) {
  enum { SECTIONS = 120 };
  GString *text = g_string_new(first);
  for (int k = 1; k <= SECTIONS; k++)
    g_string_append_printf(text,
                           "1 b%d; R r%d(1); 0 n%d; R g%d(%s); n%d -> b%d -> r%d, n%d; n%d -> g%d;",
                           k, k, k, k, k < SECTIONS ? "2" : last, k - 1, k, k, k, k, k);
  return text;
}

static void test_large_loop_is_solved(void) {
  g_autoptr(GString) text = resistor_ladder("0 n0; C store(5, e0 = 1); n0 -> store;", "1");
  EXPECT_END(text->str, "store.e", 1e-6, exp(-1));
}

/* A resistance of −2 Ω cancels the ladder's exactly, so nothing takes up the source's current. */
static void test_large_singular_loop_is_refused(void) {
  g_autoptr(GString) text =
      resistor_ladder("0 n0; Sf feed(1); R cancel(-2); feed -> n0 -> cancel;", "1");
  g_autoptr(HaStudy) study = trial_study(text->str);
  g_assert_null(study->system);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/large/long-gear-train", test_long_gear_train);
  g_test_add_func("/large/large-loop-is-solved", test_large_loop_is_solved);
  g_test_add_func("/large/large-singular-loop-is-refused", test_large_singular_loop_is_refused);
  return g_test_run();
}
