/* Any expression is refused with a reason, or can be differentiated, tidied and printed. */
#include "fuzz.h"

#include "expr/calculus.h"
#include "expr/notation.h"
#include "expr/unit.h"
#include "model/encoding.h"
#include "model/graph.h"

static void read_as_unit(const char *text) {
  HaUnit unit;
  g_autoptr(GError) error = NULL;
  g_autofree char *name =
      ha_unit_parse(text, &unit, &error) ? ha_dimension_to_text(unit.dimension) : NULL;
  check_message(name ? name : error->message);
}

static void print(HaPool *pool, const HaExpr *expr) {
  g_autofree char *text = ha_expr_to_text(ha_expr_tidy(pool, expr));
  check_message(text);
}

static void read_in_model(const char *text) {
  g_autofree char *model =
      g_strconcat("param k = 2 [N/m]\nparam m = 3\nvar x\nvar y\nequation x = ", text, NULL);
  g_autoptr(HaDocument) document = ha_document_read(model, strlen(model), NULL);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_autoptr(HaGraph) graph = ha_graph_new(document, diagnostics);
  check_diagnostics(diagnostics);
  if (ha_diagnostics_block(diagnostics))
    return;
  const HaEquality *sides = &graph->equations[0].sides;
  print(graph->pool, sides->right);
  print(graph->pool, ha_expr_partial(graph->pool, sides->right, graph->signals[0].symbol));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  g_autofree char *text = ha_text_decode((const char *)bytes, length, NULL);
  read_as_unit(text);
  g_autoptr(HaArena) arena = ha_arena_new();
  HaSyntaxError error = {0};
  if (ha_syntax_parse(arena, text, &error)) {
    read_in_model(text);
  } else {
    check_message(error.message);
    g_assert_true(error.start <= error.end && error.end <= strlen(text));
  }
  return 0;
}
