/* An FMU's model as C: one constant, with every array a compound literal. */
#include "base/number.h"
#include "exchange/fmu-private.h"

#include <math.h>

enum { ITEMS_A_LINE = 8 };

typedef void Writer(GString *out, const void *item);

static void write_int(GString *out, const void *item) {
  g_string_append_printf(out, "%d", *(const int *)item);
}

static void write_bool(GString *out, const void *item) {
  g_string_append_c(out, *(const bool *)item ? '1' : '0');
}

static void write_double(GString *out, const void *item) {
  const double value = *(const double *)item;
  char text[HA_NUMBER_SIZE];
  if (isfinite(value)) {
    ha_number_format(text, value);
    g_string_append_printf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".");
  } else {
    g_string_append(out, isnan(value) ? "NAN" : value > 0 ? "INFINITY" : "-INFINITY");
  }
}

/* Whatever could end the string, or begin a trigraph, goes as an octal escape. */
static void write_string(GString *out, const void *item) {
  g_string_append_c(out, '"');
  for (const char *at = *(const char *const *)item; *at; at++)
    if (g_ascii_isprint(*at) && !strchr("\"\\?", *at))
      g_string_append_c(out, *at);
    else
      g_string_append_printf(out, "\\%03o", (guchar)*at);
  g_string_append_c(out, '"');
}

static void write_array(GString *out, const char *field, const char *type, const void *items,
                        gsize size, int count, Writer *write) {
  if (!items)
    return;
  g_string_append_printf(out, ".%s = (%s const[]){%s", field, type, count ? "" : "0");
  for (int i = 0; i < count; i++) {
    g_string_append(out, i % ITEMS_A_LINE ? " " : "\n");
    write(out, (const char *)items + i * size);
    g_string_append_c(out, ',');
  }
  g_string_append(out, "},\n");
}

#define ARRAY(owner, field, Type, count, write)                                                    \
  write_array(out, #field, #Type, (owner)->field, sizeof(Type), count, write)
#define INTS(owner, field, count) ARRAY(owner, field, int, count, write_int)
#define INT(owner, field) g_string_append_printf(out, "." #field " = %d, ", (int)(owner)->field)
#define PART(owner, field, write) write_part(out, #field, &(owner)->field, write)

static void write_part(GString *out, const char *field, const void *item, Writer *write) {
  g_string_append_printf(out, ".%s = ", field);
  write(out, item);
  g_string_append(out, ",\n");
}

static int count_entries(const HaPattern *pattern) {
  return pattern->column_start ? pattern->column_start[pattern->size] : 0;
}

static void write_sparsity(GString *out, const void *item) {
  const HaSparsity *it = item;
  g_string_append_c(out, '{');
  INT(it, pattern.size);
  INTS(it, pattern.column_start, it->pattern.size + 1);
  INTS(it, pattern.rows, count_entries(&it->pattern));
  INT(it, n_colours);
  INTS(it, colour_start, it->n_colours + 1);
  INTS(it, columns, it->pattern.size);
  g_string_append_c(out, '}');
}

static void write_loop(GString *out, const void *item) {
  const HaTapeLoop *it = item;
  const int size = it->sparsity.pattern.size;
  g_string_append_c(out, '{');
  PART(it, sparsity, write_sparsity);
  INTS(it, unknowns, size);
  INTS(it, residuals, size);
  INTS(it, guesses, size);
  INTS(it, entries, count_entries(&it->sparsity.pattern));
  INT(it, constant);
  g_string_append_c(out, '}');
}

static void write_link(GString *out, const void *item) {
  const HaSlotLink *it = item;
  g_string_append_printf(out, "{%d, %d}", it->reg, it->slot);
}

static void write_instruction(GString *out, const void *item) {
  const HaInstruction *it = item;
  g_string_append_printf(out, "{%d, %d, %d, %d, %d}", it->op, it->to, it->a, it->b, it->c);
}

static int count_operands(const HaProgram *program) {
  int count = 0;
  for (int i = 0; i < program->n_instructions; i++) {
    const HaInstruction *it = &program->instructions[i];
    if (it->op == HA_DO_LINEAR)
      count = MAX(count, it->a + 2 * it->b);
    else if (it->op == HA_DO_TABLE || it->op == HA_DO_TABLE_SLOPE)
      count = MAX(count, it->c + 1 + 2 * program->operands[it->c]);
  }
  return count;
}

static void write_program(GString *out, const void *item) {
  const HaProgram *it = item;
  g_string_append_c(out, '{');
  INT(it, n_states);
  INT(it, n_registers);
  INT(it, n_loads);
  INT(it, n_prologue);
  INT(it, n_instructions);
  INT(it, n_loops);
  INT(it, n_results);
  INT(it, n_required);
  INT(it, n_variables);
  ARRAY(it, numbers, double, it->n_registers, write_double);
  ARRAY(it, loads, HaSlotLink, it->n_loads, write_link);
  ARRAY(it, instructions, HaInstruction, it->n_instructions, write_instruction);
  INTS(it, operands, count_operands(it));
  ARRAY(it, loops, HaTapeLoop, it->n_loops, write_loop);
  ARRAY(it, results, HaSlotLink, it->n_results, write_link);
  ARRAY(it, variables, HaSlotLink, it->n_variables, write_link);
  g_string_append_c(out, '}');
}

static void write_restart(GString *out, const void *item) {
  const HaRestart *it = item;
  g_string_append_c(out, '{');
  PART(it, program, write_program);
  INT(it, n_checks);
  g_string_append_c(out, '}');
}

static void write_switch(GString *out, const void *item) {
  const HaSwitch *it = item;
  g_string_append_printf(out, "{%d, %d, %d, %d, %d, %d}", it->kind, it->timed, it->moves_states,
                         it->jumps, it->result, it->table);
}

static void write_rule(GString *out, const void *item) {
  const HaRule *it = item;
  g_string_append_c(out, '{');
  INT(it, n_resets);
  INTS(it, targets, it->n_resets);
  INTS(it, values, it->n_resets);
  INTS(it, states, it->n_resets);
  PART(it, restart, write_restart);
  g_string_append_c(out, '}');
}

static void write_choice(GString *out, const void *item) {
  const HaChoice *it = item;
  g_string_append_c(out, '{');
  INT(it, n_constraints);
  INT(it, n_candidates);
  INT(it, first_state);
  INTS(it, candidates, it->n_candidates);
  INTS(it, slopes, it->n_candidates * it->n_constraints);
  INTS(it, weights, it->n_candidates * (it->n_candidates - it->n_constraints));
  g_string_append_c(out, '}');
}

void ha_fmu_write_tape(GString *out, const HaTape *tape) {
  g_string_append_c(out, '{');
  INT(tape, n_states);
  INT(tape, n_slots);
  INT(tape, n_switches);
  INT(tape, n_rules);
  INT(tape, n_choices);
  INTS(tape, state_slots, tape->n_states);
  PART(tape, sparsity, write_sparsity);
  for (int i = 0; i < HA_N_PROGRAMS; i++) {
    g_autofree char *field = g_strdup_printf("programs[%d]", i);
    write_part(out, field, &tape->programs[i], write_program);
  }
  PART(tape, start, write_restart);
  PART(tape, jump, write_restart);
  ARRAY(tape, switches, HaSwitch, tape->n_switches, write_switch);
  ARRAY(tape, rules, HaRule, tape->n_rules, write_rule);
  ARRAY(tape, choices, HaChoice, tape->n_choices, write_choice);
  g_string_append_c(out, '}');
}

static void write_variable(GString *out, const void *item) {
  const HaFmuVariable *it = item;
  g_string_append_printf(out, "{%d, %d, ", it->role, it->index);
  write_string(out, &it->name);
  g_string_append_c(out, '}');
}

static void write_input(GString *out, const void *item) {
  const HaFmuInput *it = item;
  g_string_append_printf(out, "{{%d, %d}, %d}", it->slots.value, it->slots.share, it->moves_states);
}

static void write_options(GString *out, const void *item) {
  const HaIntegratorOptions *it = item;
  g_string_append_c(out, '{');
  INT(it, controller);
  PART(it, start, write_double);
  PART(it, stop, write_double);
  PART(it, rtol, write_double);
  PART(it, atol, write_double);
  PART(it, step, write_double);
  PART(it, min_step, write_double);
  PART(it, max_step, write_double);
  g_string_append_c(out, '}');
}

char *ha_fmu_write_source(const HaFmuModel *model) {
  GString *out = g_string_new("/* A model as the tables that tape/tape.h describes. Written by "
                              "Halfarrow. */\n"
                              "#include \"fmu/model.h\"\n\n"
                              "#include <math.h>\n\n"
                              "const HaFmuModel ha_fmu_model = {\n");
  PART(model, token, write_string);
  PART(model, method, write_string);
  PART(model, options, write_options);
  INT(model, steady);
  ARRAY(model, may_drift, bool, model->tape.n_states, write_bool);
  INT(model, n_values);
  INT(model, n_variables);
  INT(model, n_inputs);
  INT(model, n_indicators);
  ARRAY(model, variables, HaFmuVariable, model->n_variables, write_variable);
  ARRAY(model, inputs, HaFmuInput, model->n_inputs, write_input);
  ARRAY(model, values, double, model->n_values, write_double);
  ARRAY(model, nominals, double, model->tape.n_states, write_double);
  ARRAY(model, slot_names, const char *, model->tape.n_slots, write_string);
  PART(model, outputs, write_program);
  PART(model, locals, write_program);
  PART(model, derived, write_program);
  g_string_append(out, ".tape = ");
  ha_fmu_write_tape(out, &model->tape);
  return g_string_free(g_string_append(out, "};\n"), FALSE);
}
