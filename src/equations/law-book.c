#include "equations/law-book.h"

#include "base/i18n.h"
#include "derive/formulas.h"
#include "expr/calculus.h"
#include "expr/walk.h"
#include "model/spelling.h"

struct HaLawBook {
  HaWorksheet *sheet;
  HaVocabulary *words;
  const HaGraph *graph;
  GPtrArray **chapters;
  GHashTable *by_output;
  GHashTable *equation_outputs; /* the system's symbols, by origin */
  bool has_equations;           /* their chapters are written */
};

/* A chapter while it is being written. */
typedef struct {
  HaLawBook *book;
  HaPool *pool;
  GPtrArray *laws;
  const HaOrigin *origin;
  const char *label;
  const HaElement *element;
} Chapter;

typedef struct {
  const HaExpr *effort, *flow;
  bool gives_effort;
} Port;

HaLawBook *ha_law_book_new(HaWorksheet *sheet, HaVocabulary *words) {
  HaLawBook *book = g_new(HaLawBook, 1);
  *book = (HaLawBook){.sheet = sheet,
                      .words = words,
                      .graph = sheet->study->graph,
                      .by_output = g_hash_table_new(NULL, NULL),
                      .equation_outputs = ha_system_equation_outputs(sheet->study->system)};
  book->chapters = g_new0(GPtrArray *, ha_law_book_n_chapters(book) + 1);
  return book;
}

void ha_law_book_free(HaLawBook *book) {
  for (guint i = 0; i < ha_law_book_n_chapters(book); i++)
    g_clear_pointer(&book->chapters[i], g_ptr_array_unref);
  g_free(book->chapters);
  g_hash_table_unref(book->by_output);
  g_hash_table_unref(book->equation_outputs);
  g_free(book);
}

guint ha_law_book_n_chapters(const HaLawBook *book) {
  return book->graph->n_elements + book->graph->n_signals + book->graph->n_equations;
}

static const HaExpr *import(const Chapter *it, const HaExpr *expr) {
  return ha_vocabulary_import(it->book->words, expr);
}

static HaEquality import_sides(const Chapter *it, HaEquality sides) {
  return (HaEquality){import(it, sides.left), import(it, sides.right)};
}

static HaCausalLaw *add_as_written(Chapter *it, HaEquality sides, const HaExpr *output) {
  HaVocabulary *words = it->book->words;
  HaCausalLaw *law = ha_arena_array(it->book->sheet->arena, HaCausalLaw, 1);
  *law = (HaCausalLaw){.sides = sides, .origin = it->origin, .label = it->label};
  g_ptr_array_add(it->laws, law);
  const HaExpr *left = ha_vocabulary_work_out(words, sides.left);
  const HaExpr *right = ha_vocabulary_work_out(words, sides.right);
  const HaExpr *residual = ha_sub(it->pool, left, right);
  if (!output || !ha_expr_contains(residual, output) ||
      g_hash_table_contains(it->book->by_output, output))
    return law;
  law->output = output;
  law->value = left == output && !ha_expr_contains(right, output)
                   ? right
                   : ha_vocabulary_solve(words, residual, output);
  g_hash_table_insert(it->book->by_output, (gpointer)output, law);
  return law;
}

/* `output` may be NULL. */
static void add(Chapter *it, const HaExpr *left, const HaExpr *right, const HaExpr *output) {
  HaCausalLaw *law = add_as_written(it, (HaEquality){left, right}, output);
  if (law->value && left != output)
    law->sides = (HaEquality){output, law->value};
}

static Port port_at(const Chapter *it, guint index) {
  const HaPort *port = &it->element->ports[index];
  const HaBond *bond = &it->book->graph->bonds[port->bond];
  HaStroke far_end = port->inward ? HA_STROKE_AT_FROM : HA_STROKE_AT_TO;
  return (Port){import(it, bond->effort), import(it, bond->flow),
                it->book->sheet->study->causality->strokes[port->bond] == far_end};
}

static const HaExpr *output_of(Port port) {
  return port.gives_effort ? port.effort : port.flow;
}

static int compare_left_sides(gconstpointer first, gconstpointer second, gpointer unused) {
  return ha_natural_compare((*(const HaCausalLaw *const *)first)->sides.left->symbol->name,
                            (*(const HaCausalLaw *const *)second)->sides.left->symbol->name);
}

/* One bond brings the shared variable, and takes the sum of the others'. Around a cycle of
 * junctions there may be no such bond, and then the laws have no direction. */
static void write_junction(Chapter *it) {
  const HaElement *junction = it->element;
  bool shares_effort = junction->kind == HA_KIND_ZERO;
  g_autoptr(GPtrArray) entering = g_ptr_array_new();
  g_autoptr(GPtrArray) leaving = g_ptr_array_new();
  guint strong = 0;
  guint n_strong = 0;
  for (guint k = 0; k < junction->n_ports; k++) {
    Port port = port_at(it, k);
    g_ptr_array_add(junction->ports[k].inward ? entering : leaving,
                    (gpointer)(shares_effort ? port.flow : port.effort));
    if (port.gives_effort != shares_effort && n_strong++ == 0)
      strong = k;
  }
  if (junction->n_ports == 0)
    return;
  Port bringer = port_at(it, strong);
  add(it, ha_sum(it->pool, entering), ha_sum(it->pool, leaving),
      n_strong == 1 ? output_of(bringer) : NULL);
  for (guint k = 0; k < junction->n_ports; k++) {
    Port port = port_at(it, k);
    const HaExpr *shared = shares_effort ? port.effort : port.flow;
    if (k != strong)
      add(it, shared, shares_effort ? bringer.effort : bringer.flow, n_strong == 1 ? shared : NULL);
  }
  g_qsort_with_data(it->laws->pdata + 1, (int)it->laws->len - 1, sizeof(gpointer),
                    compare_left_sides, NULL);
}

static void write_resistor(Chapter *it, guint k) {
  Port port = port_at(it, k);
  HaEquality law =
      it->element->laws
          ? import_sides(it, it->element->laws[k])
          : (HaEquality){port.effort, ha_mul(it->pool, import(it, it->element->value), port.flow)};
  add(it, law.left, law.right, output_of(port));
}

static HaEquality store_law(Chapter *it, guint k, const HaExpr *stored, const HaExpr *felt) {
  const HaElement *store = it->element;
  if (store->laws)
    return import_sides(it, store->laws[k]);
  if (store->energy)
    return (HaEquality){felt, ha_expr_partial(it->pool, import(it, store->energy), stored)};
  return (HaEquality){stored, ha_mul(it->pool, import(it, store->value), felt)};
}

static void write_store(Chapter *it, guint k) {
  Port port = port_at(it, k);
  bool momentum = it->element->ports[k].stores_momentum;
  const HaExpr *stored = import(it, it->element->ports[k].stored);
  const HaExpr *rate = ha_vocabulary_rate(it->book->words, stored);
  const HaExpr *felt = momentum ? port.flow : port.effort;
  const HaExpr *gathered = momentum ? port.effort : port.flow;
  HaEquality law = store_law(it, k, stored, felt);
  if (output_of(port) == felt) {
    add(it, rate, gathered, rate);
    add(it, law.left, law.right, felt);
  } else {
    add(it, law.left, law.right, stored);
    add(it, gathered, rate, gathered);
  }
}

static void write_source(Chapter *it) {
  Port port = port_at(it, 0);
  bool imposes_effort = ha_kind_info(it->element->kind)->preference == HA_IMPOSES_EFFORT;
  add(it, imposes_effort ? port.effort : port.flow,
      it->element->value ? import(it, it->element->value) : ha_number(it->pool, 0),
      port.gives_effort == imposes_effort ? output_of(port) : NULL);
}

/* left = modulus · right, solved for whichever of them the two-port gives. */
static void write_ratio(Chapter *it, const HaExpr *left, const HaExpr *right) {
  const HaExpr *outputs[] = {output_of(port_at(it, 0)), output_of(port_at(it, 1))};
  bool gives_left = left == outputs[0] || left == outputs[1];
  bool gives_right = right == outputs[0] || right == outputs[1];
  add(it, left, ha_mul(it->pool, import(it, it->element->value), right),
      gives_left == gives_right ? NULL : (gives_left ? left : right));
}

static void write_two_port(Chapter *it) {
  Port in = port_at(it, 0);
  Port out = port_at(it, 1);
  if (it->element->kind == HA_KIND_RS) {
    write_resistor(it, 0);
    add(it, ha_mul(it->pool, out.effort, out.flow), ha_mul(it->pool, in.effort, in.flow),
        output_of(out));
    return;
  }
  bool gyrates = it->element->kind == HA_KIND_GY;
  write_ratio(it, in.effort, gyrates ? out.flow : out.effort);
  write_ratio(it, gyrates ? out.effort : out.flow, in.flow);
}

static void write_element(Chapter *it, const HaElement *element) {
  const HaKindInfo *kind = ha_kind_info(element->kind);
  it->element = element;
  it->origin = &element->origin;
  /* Translators: 0 or 1, and then the junction's name. */
  it->label = ha_arena_printf(it->book->sheet->arena,
                              ha_kind_is_junction(element->kind) ? _("%s-junction %s") : "%s %s",
                              kind->keyword, element->origin.path);
  if (ha_kind_is_junction(element->kind))
    write_junction(it);
  else if (kind->ports == HA_PORTS_IN_AND_OUT)
    write_two_port(it);
  else if (kind->ports == HA_PORTS_ONE_EITHER_WAY || kind->ports == HA_PORTS_ONE_IN)
    write_source(it);
  else
    for (guint k = 0; k < element->n_ports; k++)
      (element->kind == HA_KIND_R ? write_resistor : write_store)(it, k);
}

static void write_signal(Chapter *it, const HaSignal *signal) {
  static const char *const keywords[] = {[HA_STATEMENT_INPUT] = "input",
                                         [HA_STATEMENT_SIGNAL] = "signal",
                                         [HA_STATEMENT_OUTPUT] = "output",
                                         [HA_STATEMENT_STATE] = "state"};
  if (!signal->definition || signal->kind == HA_STATEMENT_INSTANCE)
    return;
  it->origin = &signal->origin;
  it->label =
      ha_arena_printf(it->book->sheet->arena, "%s %s", keywords[signal->kind], signal->origin.path);
  const HaExpr *left = import(it, signal->symbol);
  if (signal->kind == HA_STATEMENT_STATE)
    left = ha_vocabulary_rate(it->book->words, left);
  add(it, left, import(it, signal->definition), left);
}

/* It has no strokes, so it gives what the system found from it, or else the rate on its left. */
static void write_equation(Chapter *it, const HaUserEquation *equation) {
  const HaExpr *output = g_hash_table_lookup(it->book->equation_outputs, &equation->origin);
  HaEquality sides = import_sides(it, equation->sides);
  bool gives_rate = sides.left->op == HA_OP_SYMBOL && sides.left->symbol->dots;
  output = output ? import(it, output) : gives_rate ? sides.left : NULL;
  it->origin = &equation->origin;
  it->label = "equation";
  bool has_strokes = output && ha_vocabulary_sense(it->book->words, output).bond != HA_NONE;
  add_as_written(it, sides, has_strokes ? NULL : output);
}

const GPtrArray *ha_law_book_chapter(HaLawBook *book, guint chapter) {
  const HaGraph *graph = book->graph;
  if (book->chapters[chapter])
    return book->chapters[chapter];
  Chapter it = {.book = book, .pool = book->sheet->pool, .laws = g_ptr_array_new()};
  if (chapter < graph->n_elements)
    write_element(&it, &graph->elements[chapter]);
  else if (chapter < graph->n_elements + graph->n_signals)
    write_signal(&it, &graph->signals[chapter - graph->n_elements]);
  else
    write_equation(&it, &graph->equations[chapter - graph->n_elements - graph->n_signals]);
  return book->chapters[chapter] = it.laws;
}

static void write_owners(HaLawBook *book, HaMeaning meaning) {
  const HaGraph *graph = book->graph;
  if (meaning.role == HA_ROLE_EFFORT || meaning.role == HA_ROLE_FLOW) {
    ha_law_book_chapter(book, graph->bonds[meaning.owner].from);
    ha_law_book_chapter(book, graph->bonds[meaning.owner].to);
  } else if (meaning.role == HA_ROLE_STORED) {
    ha_law_book_chapter(book, meaning.owner);
  } else if (meaning.role == HA_ROLE_SIGNAL) {
    ha_law_book_chapter(book, graph->n_elements + meaning.owner);
    for (guint i = 0; !book->has_equations && i < graph->n_equations; i++)
      ha_law_book_chapter(book, graph->n_elements + graph->n_signals + i);
    book->has_equations = true;
  }
}

const HaCausalLaw *ha_law_book_find(HaLawBook *book, const HaExpr *symbol) {
  const HaExpr *source = ha_vocabulary_sense(book->words, symbol).variable.symbol;
  if (source)
    write_owners(book, book->graph->meanings[source->symbol->index]);
  return g_hash_table_lookup(book->by_output, symbol);
}
