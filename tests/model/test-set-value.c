/* Values that are set by a path into components. */
#include "model/edit.h"
#include "model/graph.h"

#include <string.h>

static const char MODEL[] = "component Branch(r = 2 [kOhm])\n"
                            "  port a\n  1 j\n  R wire(r)\n  C cap(3 [uF])\n"
                            "  a -> j -> wire, cap\n"
                            "end\n"
                            "component Pair\n"
                            "  port a\n  0 n\n  Branch one\n  Branch two\n  a -> n -> one, two\n"
                            "end\n"
                            "Se u(1)\n0 bus\nPair left\nPair right\nBranch third(5 [Ohm])\n"
                            "DCMotor m1\nDCMotor m2\nR b1(1)\nR b2(1)\n"
                            "u -> bus -> left, right, third, m1, m2\nm1 -> b1\nm2 -> b2\n";

static void assert_value(const HaDocument *document, const char *path, double expected) {
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_autoptr(HaGraph) graph = ha_graph_new(document, diagnostics);
  g_assert_false(ha_diagnostics_block(diagnostics));
  guint index = ha_graph_find_parameter(graph, path);
  g_assert_cmpuint(index, !=, HA_NONE);
  g_assert_cmpfloat_with_epsilon(graph->values[graph->parameters[index].symbol->symbol->index],
                                 expected, 1e-12 * expected);
}

static void test_only_that_instance_changes(void) {
  g_autoptr(HaDocument) document = ha_document_read(MODEL, strlen(MODEL), NULL);
  g_assert_true(ha_edit_set_value(document, "left.one.cap", "7", NULL));
  g_assert_true(ha_edit_set_value(document, "left.two.r", "4", NULL));
  g_assert_true(ha_edit_set_value(document, "third.r", "6", NULL));
  g_assert_true(ha_edit_set_value(document, "m1.winding", "9", NULL));
  g_assert_true(ha_edit_set_value(document, "m1.rotor.f0", "9", NULL));
  assert_value(document, "left.one.cap", 7e-6);
  assert_value(document, "left.two.cap", 3e-6);
  assert_value(document, "right.one.cap", 3e-6);
  assert_value(document, "left.two.r", 4e3);
  assert_value(document, "right.two.r", 2e3);
  assert_value(document, "third.r", 6);
  assert_value(document, "m1.winding", 9);
  g_assert_cmpstr(ha_document_find(document, HA_NO_ID, "m2")->type, ==, "DCMotor");
  g_assert_null(ha_document_find_component(document, "DCMotor"));
  while (ha_edit_undo(document))
    continue;
  g_autofree char *text = ha_document_write(document);
  g_assert_cmpstr(text, ==, MODEL);
}

static void test_a_refusal_changes_nothing(void) {
  static const char *const changes[][3] = {
      {"left.one.wyre", "1", "“r”, “wire” and “cap”"},
      {"left", "1", "“one” and “two”"},
      {"left.one.j", "1", "is not a parameter"},
      {"left.one.cap.q0.x", "1", "is not a parameter"},
      {"m1.winding", "1 +", "missing"},
  };
  g_autoptr(HaDocument) document = ha_document_read(MODEL, strlen(MODEL), NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(ha_edit_set_value(document, changes[i][0], changes[i][1], &error));
    g_assert_nonnull(strstr(error->message, changes[i][2]));
  }
  g_assert_false(ha_edit_is_modified(document));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/set-value/only-that-instance-changes", test_only_that_instance_changes);
  g_test_add_func("/set-value/a-refusal-changes-nothing", test_a_refusal_changes_nothing);
  return g_test_run();
}
