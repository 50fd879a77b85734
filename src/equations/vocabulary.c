#include "equations/vocabulary.h"

#include "equations/owners.h"
#include "expr/invert.h"
#include "expr/walk.h"
#include "model/bond-numbers.h"

#include <math.h>
#include <string.h>

typedef struct {
  const HaExpr *undotted, *dotted;
} Kin;

struct HaVocabulary {
  HaWorksheet *sheet;
  const HaGraph *graph;
  guint *numbers;      /* by bond; NULL if variables go by name */
  bool bracketed;      /* e[1], since the model has a name such as e1 of its own */
  GHashTable *by_name; /* the worksheet's symbols */
  GHashTable *copies;  /* by the node imported */
  GHashTable *sources; /* the graph's symbols by name, once they are needed */
  GArray *kin;         /* by symbol */
  GArray *values;      /* by symbol; NaN unless a parameter */
};

static bool looks_like_bond_variable(const char *name) {
  if (*name != 'e' && *name != 'f')
    return false;
  const char *digits = name + 1 + (name[1] == '_');
  return *digits && *digits != '0' && digits[strspn(digits, "0123456789")] == '\0';
}

static bool has_rival_names(const HaGraph *graph) {
  for (guint i = 0; i < graph->n_parameters; i++)
    if (looks_like_bond_variable(graph->parameters[i].origin.path))
      return true;
  for (guint i = 0; i < graph->n_signals; i++)
    if (looks_like_bond_variable(graph->signals[i].origin.path))
      return true;
  return false;
}

HaVocabulary *ha_vocabulary_new(HaWorksheet *sheet, const HaDocument *numbering) {
  const HaGraph *graph = sheet->study->graph;
  HaVocabulary *words = g_new(HaVocabulary, 1);
  *words = (HaVocabulary){
      .sheet = sheet,
      .graph = graph,
      .numbers = numbering ? ha_number_bonds(numbering, graph) : NULL,
      .bracketed = numbering && has_rival_names(graph),
      .by_name = g_hash_table_new(g_str_hash, g_str_equal),
      .copies = g_hash_table_new(NULL, NULL),
      .kin = g_array_new(FALSE, TRUE, sizeof(Kin)),
      .values = g_array_new(FALSE, FALSE, sizeof(double)),
  };
  return words;
}

static Kin *kin_of(const HaVocabulary *words, const HaExpr *symbol) {
  return &g_array_index(words->kin, Kin, symbol->symbol->index);
}

HaSense ha_vocabulary_sense(const HaVocabulary *words, const HaExpr *symbol) {
  return *ha_worksheet_sense(words->sheet, symbol->symbol->index);
}

bool ha_vocabulary_is_time(const HaVocabulary *words, const HaExpr *symbol) {
  return ha_vocabulary_sense(words, symbol).variable.symbol == words->graph->time;
}

static const HaExpr *add_symbol(HaVocabulary *words, HaSymbol symbol, HaSense sense) {
  const HaExpr *source = sense.variable.symbol;
  double value = source && source->constant ? words->graph->values[source->symbol->index] : NAN;
  g_array_append_val(words->sheet->senses, sense);
  g_array_append_val(words->values, value);
  g_array_set_size(words->kin, words->kin->len + 1);
  return ha_symbol_new(words->sheet->pool, symbol);
}

const HaExpr *ha_vocabulary_coin(HaVocabulary *words, HaSymbol symbol) {
  return add_symbol(words, symbol, (HaSense){.bond = HA_NONE});
}

static guint bond_of(const HaGraph *graph, const HaExpr *source) {
  HaMeaning meaning = graph->meanings[source->symbol->index];
  return meaning.role == HA_ROLE_EFFORT || meaning.role == HA_ROLE_FLOW ? meaning.owner : HA_NONE;
}

static const HaExpr *name_variable(HaVocabulary *words, HaSymbol symbol, HaVariable variable) {
  guint bond = bond_of(words->graph, variable.symbol);
  g_autofree char *number = NULL;
  g_autofree char *name = NULL;
  if (words->numbers && bond != HA_NONE) {
    symbol.subscript = number =
        g_strdup_printf(words->bracketed ? "[%u]" : "%u", words->numbers[bond]);
    name = g_strconcat(symbol.letter, number, NULL);
    symbol.name = name;
  }
  const HaExpr *word = g_hash_table_lookup(words->by_name, symbol.name);
  if (!word) {
    word = add_symbol(words, symbol, (HaSense){.variable = variable, .bond = bond});
    g_hash_table_insert(words->by_name, (gpointer)word->symbol->name, (gpointer)word);
  }
  return word;
}

const HaExpr *ha_vocabulary_variable(HaVocabulary *words, const char *name, HaVariable variable) {
  const char *dot = strrchr(name, '.');
  guint bond = bond_of(words->graph, variable.symbol);
  if (bond == HA_NONE || !dot)
    return ha_vocabulary_import(words, variable.symbol);
  const char letter[] = {variable.times ? 'P' : dot[1], '\0'};
  const char *port = dot + strcspn(dot, "0123456789");
  g_autofree char *owner =
      g_strdup_printf("%.*s%s%s", (int)(dot - name), name, *port ? "," : "", port);
  return add_symbol(words, (HaSymbol){.name = name, .letter = letter, .subscript = owner},
                    (HaSense){.variable = variable, .bond = bond});
}

void ha_vocabulary_prefer(HaVocabulary *words, const HaElement *element, guint port,
                          const HaExpr *symbol) {
  g_autofree char *number = element->n_ports > 1 ? g_strdup_printf("%u", port + 1) : NULL;
  g_autofree char *name =
      g_strconcat(element->origin.path, ".", symbol->symbol->letter, number, NULL);
  if (!g_hash_table_contains(words->by_name, symbol->symbol->name))
    g_hash_table_insert(
        words->by_name, (gpointer)symbol->symbol->name,
        (gpointer)ha_vocabulary_variable(words, name, (HaVariable){.symbol = symbol}));
}

static const HaExpr *add_dot(HaVocabulary *words, const HaExpr *symbol) {
  if (!kin_of(words, symbol)->dotted) {
    HaSymbol dotted = *symbol->symbol;
    g_autofree char *name = g_strdup_printf("der(%s)", dotted.name);
    dotted.name = name;
    dotted.dots++;
    HaSense sense = ha_vocabulary_sense(words, symbol);
    sense.dots++;
    const HaExpr *word = add_symbol(words, dotted, sense);
    kin_of(words, word)->undotted = symbol;
    kin_of(words, symbol)->dotted = word;
  }
  return kin_of(words, symbol)->dotted;
}

const HaExpr *ha_vocabulary_undot(const HaVocabulary *words, const HaExpr *symbol) {
  return kin_of(words, symbol)->undotted;
}

/* The pool may be growing on another thread, so the graph's symbols are found from its parts. */
static const HaExpr *find_source(HaVocabulary *words, const char *name) {
  HaVariable variable;
  if (ha_graph_find_variable(words->graph, name, &variable))
    return variable.symbol;
  if (!words->sources) {
    words->sources = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < 2 * words->graph->n_bonds; i++) {
      const HaBond *bond = &words->graph->bonds[i / 2];
      const HaExpr *symbol = i % 2 ? bond->flow : bond->effort;
      g_hash_table_insert(words->sources, (gpointer)symbol->symbol->name, (gpointer)symbol);
    }
  }
  return g_hash_table_lookup(words->sources, name);
}

/* The system adds derivatives, the variables that junctions share, and helpers. */
static const HaExpr *import_added_symbol(HaVocabulary *words, HaSymbol symbol) {
  gsize head = symbol.dots * strlen("der(");
  g_autofree char *name = g_strndup(symbol.name + head, strlen(symbol.name) - head - symbol.dots);
  HaSymbol plain = {.name = name, .letter = symbol.letter, .subscript = symbol.subscript};
  const HaExpr *source = symbol.dots || symbol.subscript ? find_source(words, name) : NULL;
  const HaExpr *word = source ? name_variable(words, plain, (HaVariable){.symbol = source}) : NULL;
  if (!word) {
    char *key = ha_arena_printf(words->sheet->arena, "(%s)", name);
    word = g_hash_table_lookup(words->by_name, key);
    word = word ? word : ha_vocabulary_coin(words, plain);
    g_hash_table_insert(words->by_name, key, (gpointer)word);
  }
  for (guint i = 0; i < symbol.dots; i++)
    word = add_dot(words, word);
  return word;
}

static const HaExpr *import_anew(HaVocabulary *words, const HaExpr *expr) {
  HaPool *pool = words->sheet->pool;
  if (expr->op == HA_OP_NUMBER)
    return ha_number(pool, expr->number);
  if (expr->op == HA_OP_SYMBOL)
    return expr->symbol->index < words->graph->n_symbols
               ? name_variable(words, *expr->symbol, (HaVariable){.symbol = expr})
               : import_added_symbol(words, *expr->symbol);
  g_autoptr(GPtrArray) copies = g_ptr_array_sized_new(expr->n_args);
  for (guint i = 0; i < expr->n_args; i++)
    g_ptr_array_add(copies, (gpointer)ha_vocabulary_import(words, expr->args[i]));
  const HaExpr *const *args = (const HaExpr *const *)copies->pdata;
  if (expr->op == HA_OP_DER && args[0]->op == HA_OP_SYMBOL)
    return ha_vocabulary_rate(words, args[0]);
  return ha_apply(pool, expr->op, args, expr->n_args);
}

const HaExpr *ha_vocabulary_import(HaVocabulary *words, const HaExpr *expr) {
  const HaExpr *copy = g_hash_table_lookup(words->copies, expr);
  if (!copy) {
    copy = import_anew(words, expr);
    g_hash_table_insert(words->copies, (gpointer)expr, (gpointer)copy);
  }
  return copy;
}

static const HaExpr *rate_of_symbol(const HaExpr *symbol, gpointer data) {
  HaVocabulary *words = data;
  return ha_vocabulary_is_time(words, symbol) ? ha_number(words->sheet->pool, 1)
                                              : add_dot(words, symbol);
}

const HaExpr *ha_vocabulary_rate(HaVocabulary *words, const HaExpr *expr) {
  return ha_expr_derive(words->sheet->pool, expr, rate_of_symbol, words);
}

static const HaExpr *work_out_node(const HaExpr *node, gpointer words) {
  return node->op == HA_OP_DER
             ? ha_vocabulary_rate(words, ha_vocabulary_work_out(words, node->args[0]))
             : NULL;
}

const HaExpr *ha_vocabulary_work_out(HaVocabulary *words, const HaExpr *expr) {
  return ha_expr_rewrite(words->sheet->pool, expr, work_out_node, words);
}

static bool divides_by_zero(const HaVocabulary *words, const HaExpr *expr) {
  const HaExpr *base = NULL;
  if (ha_expr_exponent(expr, &base) < 0 && base->constant)
    return ha_expr_evaluate(base, (const double *)words->values->data) == 0;
  for (guint i = 0; i < expr->n_args; i++)
    if (divides_by_zero(words, expr->args[i]))
      return true;
  return false;
}

const HaExpr *ha_vocabulary_solve(HaVocabulary *words, const HaExpr *residual, const HaExpr *x) {
  enum { LONGEST_SOLUTION = 2000 };
  const HaExpr *solution =
      ha_expr_contains(residual, x) ? ha_expr_solve(words->sheet->pool, residual, x) : NULL;
  return solution && ha_expr_size(solution, LONGEST_SOLUTION) < LONGEST_SOLUTION &&
                 !divides_by_zero(words, solution)
             ? solution
             : NULL;
}

void ha_vocabulary_finish(HaVocabulary *words) {
  ha_find_owners(words->sheet);
  g_free(words->numbers);
  g_hash_table_unref(words->by_name);
  g_hash_table_unref(words->copies);
  g_clear_pointer(&words->sources, g_hash_table_unref);
  g_array_unref(words->kin);
  g_array_unref(words->values);
  g_free(words);
}
