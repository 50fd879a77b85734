/* Python for SciPy, and Octave or MATLAB. */
#include "exchange/code.h"

#include "base/i18n.h"

#include <math.h>

static const HaLanguage PYTHON = {
    .template_name = "model.py.in",
    .notation = {.forms = {HA_CODE_FORMS,
                           [HA_OP_SIN] = "np.sin($1)",
                           [HA_OP_COS] = "np.cos($1)",
                           [HA_OP_TAN] = "np.tan($1)",
                           [HA_OP_ASIN] = "np.arcsin($1)",
                           [HA_OP_ACOS] = "np.arccos($1)",
                           [HA_OP_ATAN] = "np.arctan($1)",
                           [HA_OP_ATAN2] = "np.arctan2($1, $2)",
                           [HA_OP_SINH] = "np.sinh($1)",
                           [HA_OP_COSH] = "np.cosh($1)",
                           [HA_OP_TANH] = "np.tanh($1)",
                           [HA_OP_ASINH] = "np.arcsinh($1)",
                           [HA_OP_ATANH] = "np.arctanh($1)",
                           [HA_OP_EXP] = "np.exp($1)",
                           [HA_OP_LOG] = "np.log($1)",
                           [HA_OP_LOG10] = "np.log10($1)",
                           [HA_OP_SIGN] = "np.sign($1)",
                           [HA_OP_FLOOR] = "np.floor($1)",
                           [HA_OP_MIN] = "np.minimum($1, $2)",
                           [HA_OP_MAX] = "np.maximum($1, $2)",
                           [HA_OP_POWER] = "np.float_power($1, $2)"},
                 .root = "np.sqrt($1)",
                 .table_place = HA_CODE_TABLE_PLACE,
                 .power = "**",
                 .not_equal = " != ",
                 .truth = "np.float64($1)",
                 .pi = "np.pi",
                 .infinity = "np.inf",
                 .not_a_number = "np.nan"},
    .keywords = "False None True and as assert async await break class continue def del elif else "
                "except finally for from global if import in is lambda nonlocal not or pass raise "
                "return try while with yield float",
    .reserved = "np abs Loop",
    .reserved_for_model = "",
    .member = ".",
    .parameter = "p.",
    .input = "self.held.",
    .table = "",
    .brackets = "[]",
    .comment = "  # ",
    .comment_end = "",
    .terminator = "",
    .line_joint = " \\",
    .list_joint = "",
    .indent = 4,
    .yes = "True",
    .no = "False",
    .loop = "loop = Loop(#, linear=?)",
    .repeat = "while loop.busy:",
    .advance = "loop.advance()",
    .stop_at_depth = "    if depth == #:\n        return\n\n",
    .occasion = "if occasion == #:",
};

#define OCTAVE_KEYWORDS                                                                            \
  "break case catch classdef continue do else elseif end end_try_catch end_unwind_protect "        \
  "endarguments endclassdef endenumeration endevents endfor endfunction endif endmethods "         \
  "endparfor "                                                                                     \
  "endproperties endspmd endswitch endwhile for function global if otherwise parfor persistent "   \
  "return spmd switch try until unwind_protect unwind_protect_cleanup while time"

/* real_only() keeps the root of a negative number from going on as a complex one. */
static const HaLanguage OCTAVE = {
    .template_name = "model.m.in",
    .notation =
        {.forms = {HA_CODE_FORMS, [HA_OP_POWER] = "real_only($1^$2)",
                   [HA_OP_ASIN] = "real_only(asin($1))", [HA_OP_ACOS] = "real_only(acos($1))",
                   [HA_OP_ATANH] = "real_only(atanh($1))", [HA_OP_LOG] = "real_only(log($1))",
                   [HA_OP_LOG10] = "real_only(log10($1))"},
         .root = "real_only(sqrt($1))",
         .table_place = HA_CODE_TABLE_PLACE,
         .power = "^",
         .not_equal = " ~= ",
         .truth = "double($1)",
         .pi = "pi",
         .infinity = "Inf",
         .not_a_number = "NaN"},
    .keywords = OCTAVE_KEYWORDS,
    .reserved =
        "abs min max double Inf NaN true false real_only begin_loop advance_loop ans nargin "
        "nargout varargin varargout arguments",
    .reserved_for_model = OCTAVE_KEYWORDS " evaluate restart look pick limit cross locate advance "
                                          "accept remember start choose blend reach margins",
    .member = ".",
    .parameter = "p.",
    .input = "self.held.",
    .table = "self.",
    .brackets = "()",
    .first_index = 1,
    .comment = "  % ",
    .comment_end = "",
    .terminator = ";",
    .line_joint = " ...",
    .list_joint = " ...",
    .indent = 2,
    .yes = "true",
    .no = "false",
    .loop = "loop = begin_loop(#, ?);",
    .repeat = "while loop.busy",
    .advance = "loop = advance_loop(loop);",
    .stop_at_depth = "  if depth == self.#\n    return\n  end\n\n",
    .occasion = "if occasion == #",
    .block_end = "end",
};

/* Each line is `before`, the name, `between` and the value. */
static void write_defaults(HaCode *code, const char *field, const GArray *list, const char *before,
                           const char *between) {
  GString *text = ha_code_field(code, field);
  for (guint i = 0; i < list->len; i++) {
    const HaListed *listed = ha_listed_at(list, i);
    const char *name = ha_code_name(code, listed->symbol);
    g_string_append_printf(text, "%s%s%s", before, name, between);
    ha_print_number(&code->language->notation, text, listed->value ? listed->value->number : NAN);
    g_string_append(text, code->language->terminator);
    ha_code_remark(code, text, listed, name);
    g_string_append_c(text, '\n');
  }
}

/* No variable's name holds a quote. */
static void write_names(HaCode *code, const char *field, const GArray *list, bool as_identifiers) {
  GString *text = ha_code_field(code, field);
  for (guint i = 0; i < list->len; i++) {
    const HaListed *listed = ha_listed_at(list, i);
    const char *name = as_identifiers ? code->output_names->pdata[i] : listed->name;
    g_string_append_printf(text, code->language == &PYTHON ? "    \"%s\"," : "    '%s'", name);
    ha_code_remark(code, text, listed, name);
    g_string_append_c(text, '\n');
  }
}

static void write_tables(HaCode *code, const char *before, const char *open, const char *close) {
  GString *text = ha_code_field(code, "TABLES");
  for (guint i = 0; i < code->listing->tables->len; i++) {
    g_string_append_printf(text, "%sTABLE_%u = %s", before, i + 1, open);
    ha_code_write_table(code, text, i);
    g_string_append_printf(text, "%s\n", close);
  }
}

GBytes *ha_export_python(const HaExportRequest *request, HaDiagnostics *notes) {
  g_autoptr(HaCode) code = ha_code_new(&PYTHON, request, notes);
  if (!code)
    return NULL;
  write_defaults(code, "PARAMETERS", code->listing->parameters, "    ", ": float = ");
  write_defaults(code, "INPUTS", code->listing->inputs, "    ", ": float = ");
  write_names(code, "OUTPUTS", code->listing->outputs, false);
  write_names(code, "STATES", code->listing->states, false);
  write_tables(code, "", "np.reshape([", "], (-1, 2)).T.astype(float)");
  return ha_code_fill_template(code);
}

GBytes *ha_export_octave(const HaExportRequest *request, HaDiagnostics *notes) {
  g_autoptr(HaCode) code = ha_code_new(&OCTAVE, request, notes);
  if (!code)
    return NULL;
  if (!g_str_equal(code->name, request->name))
    ha_diagnostics_add(notes, HA_SEVERITY_WARNING, (HaPosition){0},
                       _("Octave and MATLAB call a function by its file’s name, and “%s” cannot be "
                         "one. Name the file “%s.m”."),
                       request->name, code->name);
  write_defaults(code, "PARAMETERS", code->listing->parameters, "  p.", " = ");
  write_defaults(code, "INPUTS", code->listing->inputs, "  u.", " = ");
  write_names(code, "OUTPUTS", code->listing->outputs, true);
  write_names(code, "STATES", code->listing->states, false);
  write_tables(code, "  self.", "reshape([", "], 2, []);");
  ha_code_set_tableau(code, "DOPRI5", &ha_tableau_dopri5);
  ha_code_set_tableau(code, "ESDIRK", &ha_tableau_esdirk);
  return ha_code_fill_template(code);
}
