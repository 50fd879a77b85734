#include "exchange/code-lines.h"

typedef struct {
  HaListing *listing;
  GArray *lines;
} Writer;

/* Derivatives along one direction, by the chain rule. */
typedef struct {
  HaListing *listing;
  const char *prefix;
  GHashTable *slopes; /* by symbol; none is zero */
} Direction;

static void add(Writer *it, HaCodeLine line) {
  g_array_append_val(it->lines, line);
}

static void assign(Writer *it, HaAssignment assignment) {
  add(it,
      (HaCodeLine){.kind = HA_LINE_ASSIGN, .symbol = assignment.symbol, .value = assignment.value});
}

static HaCodeLine store(const char *owner, const char *array, guint index, const HaExpr *value,
                        HaCodeDepth depth) {
  return (HaCodeLine){.kind = HA_LINE_STORE,
                      .value = value,
                      .owner = owner,
                      .array = array,
                      .index = index,
                      .depth = depth};
}

static void store_all(Writer *it, const char *array, const HaExpr *const *values, guint count) {
  for (guint i = 0; i < count; i++)
    add(it, store("self", array, i, values[i], HA_DEPTH_RESULTS));
}

static const HaExpr *slope_of(const HaExpr *symbol, gpointer slopes) {
  return g_hash_table_lookup(slopes, symbol);
}

static const HaExpr *derive(const Direction *along, const HaExpr *expr) {
  return ha_expr_derive(along->listing->pool, expr, slope_of, along->slopes);
}

static const HaExpr *name_slope(const Direction *along, const HaExpr *symbol) {
  g_autofree char *name = g_strconcat(along->prefix, symbol->symbol->name, NULL);
  const HaExpr *slope = ha_listing_variable(along->listing, name);
  g_hash_table_insert(along->slopes, (gpointer)symbol, (gpointer)slope);
  return slope;
}

/* Returns how many of the slopes needed an assignment of their own. */
static guint derive_assignments(const Direction *along, const HaListedStep *step,
                                HaAssignment *derived) {
  guint count = 0;
  for (guint i = 0; i < step->n_assignments; i++) {
    const HaExpr *symbol = step->assignments[i].symbol;
    const HaExpr *slope = derive(along, step->assignments[i].value);
    if (slope->n_args)
      derived[count++] = (HaAssignment){name_slope(along, symbol), slope};
    else if (!ha_expr_is(slope, 0))
      g_hash_table_insert(along->slopes, (gpointer)symbol, (gpointer)slope);
  }
  return count;
}

static void write_slopes(Writer *it, const HaListedStep *loop, guint column) {
  g_autoptr(GHashTable) slopes = g_hash_table_new(NULL, NULL);
  Direction along = {it->listing, "slope_of_", slopes};
  g_hash_table_insert(slopes, (gpointer)loop->unknowns[column],
                      (gpointer)ha_number(it->listing->pool, 1));
  g_autofree HaAssignment *derived = g_new(HaAssignment, loop->n_assignments + 1);
  guint count = derive_assignments(&along, loop, derived);
  for (guint i = 0; i < count; i++)
    assign(it, derived[i]);
  for (guint row = 0; row < loop->n_unknowns; row++) {
    const HaExpr *slope = derive(&along, loop->residuals[row]);
    if (!ha_expr_is(slope, 0))
      add(it, store("loop", "slopes", row * loop->n_unknowns + column, slope, HA_N_CODE_DEPTHS));
  }
}

static void write_step(Writer *it, const HaListedStep *step) {
  guint size = step->n_unknowns;
  if (size) {
    add(it, (HaCodeLine){.kind = HA_LINE_LOOP, .index = size, .linear = !step->guesses});
    for (guint i = 0; step->guesses && i < size; i++)
      add(it, store("loop", "unknowns", i, step->guesses[i], HA_N_CODE_DEPTHS));
    add(it, (HaCodeLine){.kind = HA_LINE_REPEAT});
  }
  for (guint i = 0; i < size; i++)
    add(it, (HaCodeLine){.kind = HA_LINE_LOAD,
                         .symbol = step->unknowns[i],
                         .owner = "loop",
                         .array = "unknowns",
                         .index = i});
  for (guint i = 0; i < step->n_assignments; i++)
    assign(it, step->assignments[i]);
  for (guint i = 0; i < size; i++)
    add(it, store("loop", "residuals", i, step->residuals[i], HA_N_CODE_DEPTHS));
  for (guint i = 0; i < size; i++)
    write_slopes(it, step, i);
  if (size)
    add(it, (HaCodeLine){.kind = HA_LINE_END});
}

static void write_steps(Writer *it, const GArray *steps) {
  for (guint i = 0; i < steps->len; i++)
    write_step(it, &g_array_index(steps, HaListedStep, i));
}

static void write_constants(Writer *it) {
  for (guint i = 0; i < it->listing->constants->len; i++) {
    const HaListed *constant = ha_listed_at(it->listing->constants, i);
    assign(it, (HaAssignment){constant->symbol, constant->value});
  }
}

/* The rates of a loop's unknowns are those that keep its residuals still: a linear loop. */
static void write_step_of_rates(Writer *it, const Direction *time, const HaListedStep *step) {
  guint size = step->n_unknowns;
  g_autofree HaAssignment *assignments = g_new(HaAssignment, step->n_assignments + 1);
  g_autofree const HaExpr **unknowns = g_new(const HaExpr *, size + 1);
  g_autofree const HaExpr **residuals = g_new(const HaExpr *, size + 1);
  for (guint i = 0; i < size; i++)
    unknowns[i] = name_slope(time, step->unknowns[i]);
  guint count = derive_assignments(time, step, assignments);
  for (guint i = 0; i < size; i++)
    residuals[i] = derive(time, step->residuals[i]);
  write_step(it, &(HaListedStep){count, size, assignments, unknowns, NULL, residuals});
}

static void write_drifts(Writer *it) {
  HaListing *listing = it->listing;
  g_autoptr(GHashTable) rates = g_hash_table_new(NULL, NULL);
  Direction time = {listing, "rate_of_", rates};
  g_hash_table_insert(rates, (gpointer)listing->study->graph->time,
                      (gpointer)ha_number(listing->pool, 1));
  for (guint i = 0; i < listing->states->len; i++)
    g_hash_table_insert(rates, (gpointer)ha_listed_at(listing->states, i)->symbol,
                        (gpointer)ha_listed_at(listing->states, i)->value);
  for (guint i = 0; i < listing->steps->len; i++)
    write_step_of_rates(it, &time, &g_array_index(listing->steps, HaListedStep, i));
  for (guint i = 0; i < listing->switches->len; i++)
    if (!ha_listing_switch(listing, i)->is_floor)
      add(it, store("self", "drifts", i, derive(&time, ha_listing_switch(listing, i)->value),
                    HA_DEPTH_DRIFTS));
}

static void store_choices(Writer *it, const HaExpr *const *candidates,
                          const HaExpr *const *slopes) {
  guint width = it->listing->n_candidates;
  store_all(it, "candidates", candidates, width);
  store_all(it, "constraints", slopes, width * (width - it->listing->n_chosen));
}

static void write_results(Writer *it) {
  HaListing *listing = it->listing;
  for (guint i = 0; i < listing->states->len; i++)
    add(it, store("self", "rates", i, ha_listed_at(listing->states, i)->value, HA_DEPTH_RATES));
  for (guint i = 0; i < listing->switches->len; i++) {
    const HaListedSwitch *source = ha_listing_switch(listing, i);
    HaCodeLine line = store("self", "values", i, source->value, HA_DEPTH_RATES);
    line.about = source->node;
    add(it, line);
  }
  for (guint i = 0; i < listing->outputs->len; i++)
    add(it, (HaCodeLine){.kind = HA_LINE_OUTPUT,
                         .value = ha_listed_at(listing->outputs, i)->value,
                         .index = i,
                         .depth = HA_DEPTH_RESULTS});
  for (guint i = 0; i < listing->rules->len; i++)
    add(it,
        store("self", "conditions", i, ha_listing_rule(listing, i)->condition, HA_DEPTH_RESULTS));
  store_all(it, "proposals", (const HaExpr *const *)listing->resets->pdata, listing->resets->len);
  store_all(it, "to_keep", (const HaExpr *const *)listing->kept->pdata, listing->kept->len);
  store_choices(it, listing->candidates, listing->slopes);
}

GArray *ha_lines_of_run(HaListing *listing) {
  g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(HaCodeLine));
  Writer writer = {listing, lines};
  write_constants(&writer);
  for (guint i = 0; i < listing->states->len; i++)
    add(&writer, (HaCodeLine){.kind = HA_LINE_LOAD,
                              .symbol = ha_listed_at(listing->states, i)->symbol,
                              .array = "states",
                              .index = i});
  write_steps(&writer, listing->steps);
  write_results(&writer);
  if (listing->switches->len)
    write_drifts(&writer);
  return ha_lines_tidy(listing, lines);
}

GArray *ha_lines_of_restart(HaListing *listing, const HaListedRestart *restart) {
  g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(HaCodeLine));
  Writer writer = {listing, lines};
  write_constants(&writer);
  write_steps(&writer, restart->steps);
  if (restart->clash)
    store_all(&writer, "clash", &restart->clash, 1);
  store_choices(&writer, restart->candidates, restart->slopes);
  /* The results are in the states' order. */
  for (guint i = 0, state = 0; i < restart->results->len; i++) {
    const HaAssignment *result = &g_array_index(restart->results, HaAssignment, i);
    HaItem item = ha_listing_item(listing, result->symbol->symbol);
    bool is_state = item.kind != HA_ITEM_KEPT;
    while (is_state && ha_listed_at(listing->states, state)->symbol != result->symbol)
      state++;
    HaCodeLine line = store("self", is_state ? "states" : "kept", is_state ? state : item.index,
                            result->value, HA_DEPTH_RESULTS);
    line.about = result->value == result->symbol ? NULL : result->symbol;
    add(&writer, line);
  }
  return ha_lines_tidy(listing, lines);
}
