/* C99, with a fixed step and no allocation. */
#include "exchange/code.h"

#include "base/i18n.h"

#include <math.h>

static const HaLanguage C99 = {
    .template_name = "model.c.in",
    .notation = {.forms = {HA_CODE_FORMS, [HA_OP_POWER] = "pow($1, $2)", [HA_OP_ABS] = "fabs($1)",
                           [HA_OP_MIN] = "fmin($1, $2)", [HA_OP_MAX] = "fmax($1, $2)"},
                 .root = "sqrt($1)",
                 .table_place = HA_CODE_TABLE_PLACE,
                 .not_equal = " != ",
                 .truth = "((double)($1))",
                 .pi = "3.141592653589793",
                 .infinity = "HUGE_VAL",
                 .not_a_number = "NAN",
                 .marks_reals = true},
    /* With the macros of the standard headers that it includes, and C++'s words for its header. */
    .keywords =
        "auto break case char const continue default do double else enum extern float for "
        "goto if inline int long register restrict return short signed sizeof static struct "
        "switch typedef union unsigned void volatile while asm typeof bool true false "
        "alignas alignof constexpr nullptr static_assert thread_local class new delete this "
        "template public private protected virtual friend operator namespace using try "
        "catch throw export mutable explicit typename xor compl bitand bitor linux unix "
        "i386 errno stdin stdout stderr math_errhandling NULL EOF BUFSIZ NAN INFINITY "
        "MAXFLOAT DECIMAL_DIG HUGE* M_E* M_L* M_PI* M_1* M_2* M_SQRT* FP_* MATH_* FLT_* "
        "DBL_* LDBL_* SEEK_* FILENAME_MAX FOPEN_MAX TMP_MAX L_tmpnam L_ctermid P_tmpdir",
    .reserved = "pow fabs fmin fmax begin_loop advance_loop",
    .reserved_for_model = "begin advance follow find take",
    .member = "->",
    .parameter = "p->",
    .input = "self->held.",
    .table = "&",
    .output = "self->outputs.",
    .brackets = "[]",
    .comment = " /* ",
    .comment_end = " */",
    .declaration = "double",
    .terminator = ";",
    .line_joint = "",
    .list_joint = "",
    .indent = 2,
    .yes = "true",
    .no = "false",
    .loop = "begin_loop(loop, #, ?);",
    .repeat = "while (loop->busy) {",
    .advance = "advance_loop(loop);",
    .stop_at_depth = "  if (depth == #)\n    return;\n\n",
    .occasion = "if (occasion == #) {",
    .block_end = "}",
};

static void declare(HaCode *code, GString *members, const HaListed *listed, const char *name) {
  g_string_append_printf(members, "  double %s;", name);
  ha_code_remark(code, members, listed, name);
  g_string_append_c(members, '\n');
}

static void write_group(HaCode *code, const char *field, const char *group, const GArray *list,
                        GString *defaults) {
  GString *members = ha_code_field(code, field);
  for (guint i = 0; i < list->len; i++) {
    const HaListed *listed = ha_listed_at(list, i);
    const char *name = ha_code_name(code, listed->symbol);
    declare(code, members, listed, name);
    g_string_append_printf(defaults, "  self->%s.%s = ", group, name);
    ha_print_number(&C99.notation, defaults, listed->value ? listed->value->number : NAN);
    g_string_append(defaults, ";\n");
  }
}

static void write_outputs(HaCode *code) {
  GString *members = ha_code_field(code, "OUTPUTS");
  GString *header = ha_code_field(code, "PRINT_HEADER");
  GString *row = ha_code_field(code, "PRINT_ROW");
  for (guint i = 0; i < code->listing->outputs->len; i++) {
    const HaListed *listed = ha_listed_at(code->listing->outputs, i);
    const char *name = code->output_names->pdata[i];
    declare(code, members, listed, name);
    g_autofree char *escaped = g_strescape(listed->name, NULL);
    g_string_append_printf(header, "  printf(\",%s\");\n", escaped);
    g_string_append_printf(row, "    printf(\",%%.12g\", model.outputs.%s);\n", name);
  }
}

static void write_tables(HaCode *code) {
  GString *text = ha_code_field(code, "TABLES");
  for (guint i = 0; i < code->listing->tables->len; i++) {
    g_string_append_printf(text, "static const double points_%u[] = {", i + 1);
    ha_code_write_table(code, text, i);
    g_string_append_printf(text, "};\nstatic const Table TABLE_%u = {%u, points_%u};\n", i + 1,
                           ((const HaExpr *)code->listing->tables->pdata[i])->n_args / 2, i + 1);
  }
}

GBytes *ha_export_c(const HaExportRequest *request, HaDiagnostics *notes) {
  g_autoptr(HaCode) code = ha_code_new(&C99, request, notes);
  if (!code)
    return NULL;
  GString *defaults = ha_code_field(code, "DEFAULTS");
  write_group(code, "PARAMETERS", "parameters", code->listing->parameters, defaults);
  write_group(code, "INPUTS", "inputs", code->listing->inputs, defaults);
  write_outputs(code);
  write_tables(code);
  HaFixedStep fixed = ha_rehearse_fixed_steps(code->stirred ? code->stirred : code->listing,
                                              code->rehearsal, request->cancellable, notes);
  if (fixed.implicit)
    ha_diagnostics_add(
        notes, HA_SEVERITY_WARNING, (HaPosition){0},
        _("The model is stiff, so the code takes implicit steps. Its iteration is "
          "simpler than Halfarrow’s, and at this step a strongly nonlinear model may "
          "defeat it. Compare its run once, and shorten the step if need be."));
  ha_code_set_number(code, "STEP", fixed.step);
  g_string_append_c(ha_code_field(code, "IMPLICIT"), fixed.implicit ? '1' : '0');
  ha_code_set_tableau(code, "RK4", &ha_tableau_rk4);
  ha_code_set_tableau(code, "ESDIRK", &ha_tableau_esdirk);
  return ha_code_fill_template(code);
}
