/* Writes a flat Modelica model in the model language. */
#include "exchange/modelica.h"

#include "base/i18n.h"
#include "base/number.h"
#include "exchange/identifiers.h"
#include "exchange/modelica-meaning.h"
#include "expr/lexer.h"
#include "model/encoding.h"
#include "model/storage.h"

#include <math.h>

enum { LONGEST_TEXT = 128 << 20, DEEPEST_SETTERS = 50, MOST_POINTS = 10000001 };

typedef struct {
  HaMoScope *scope;
  HaMoReader *reader;
  GString *text;
  GArray *origins;   /* by line of the text: its HaPosition in the Modelica file */
  bool holds_starts; /* a state's start value holds even if it is not fixed */
} Translation;

static void end_line(Translation *it, HaPosition origin) {
  g_string_append_c(it->text, '\n');
  g_array_append_val(it->origins, origin);
}

static void end_paragraph(Translation *it) {
  if (!g_str_has_suffix(it->text->str, "\n\n"))
    end_line(it, (HaPosition){0});
}

/* Within `when`, a discrete variable that it sets stands for its new value. */
static void write_within(Translation *it, const HaMoExpr *expr, const HaMoWhen *when, guint depth) {
  for (guint i = 0; i < expr->len && !it->reader->failed; i++) {
    const HaMoPiece *piece = &g_array_index(expr, HaMoPiece, i);
    const HaMoVariable *variable = ha_mo_variable_of(it->scope, piece);
    const HaMoEquation *setter = when && variable && piece->kind == HA_MO_NAME
                                     ? ha_mo_find_setter(it->scope, when, variable)
                                     : NULL;
    if (!setter) {
      g_string_append(it->text, variable                    ? variable->identifier
                                : piece->kind == HA_MO_TEXT ? piece->text
                                                            : "t");
    } else if (depth < DEEPEST_SETTERS && it->text->len < LONGEST_TEXT) {
      g_string_append_c(it->text, '(');
      write_within(it, setter->right, when, depth + 1);
      g_string_append_c(it->text, ')');
    } else {
      ha_mo_fail(it->reader, piece->position,
                 _("The new value of “%s” depends on itself, or on too many others. For its old "
                   "value, write pre(%s)."),
                 piece->text, piece->text);
    }
  }
}

static void write_after(Translation *it, const char *before, const HaMoExpr *expr) {
  g_string_append(it->text, before);
  if (expr)
    write_within(it, expr, NULL, 0);
  else
    g_string_append_c(it->text, '0');
}

static void write_description(Translation *it, const char *description, const char *unit) {
  g_autoptr(GString) whole = g_string_new(description);
  if (unit && *unit)
    g_string_append_printf(whole, "%s[%s]", whole->len ? " " : "", unit);
  g_autofree char *flat = ha_text_flatten(whole->str);
  g_autofree char *quoted = ha_text_quote(flat);
  if (whole->len)
    g_string_append_printf(it->text, " %s", quoted);
}

static bool is_signal(const HaMoVariable *variable) {
  return variable->is_input ||
         (variable->binding && !variable->differentiated && !variable->fixed && !variable->start);
}

static void write_variable(Translation *it, const HaMoVariable *variable) {
  const char *word = variable->is_parameter ? "param"
                     : variable->is_input   ? "input"
                     : variable->discrete   ? "state"
                     : !is_signal(variable) ? "var"
                     : variable->is_output  ? "output"
                                            : "signal";
  g_string_append_printf(it->text, "%s %s", word, variable->identifier);
  bool holds = variable->fixed || (variable->start && variable->differentiated && it->holds_starts);
  if (variable->is_parameter || is_signal(variable)) {
    write_after(it, " = ", variable->binding ? variable->binding : variable->start);
  } else if (variable->discrete) {
    write_after(it, "(der = ", NULL);
    if (variable->fixed || variable->start)
      write_after(it, ", x0 = ", variable->start);
    g_string_append_c(it->text, ')');
  } else if (holds || variable->start) {
    write_after(it, holds ? "(x0 = " : "(guess = ", variable->start);
    g_string_append_c(it->text, ')');
  }
  write_description(it, variable->description, variable->unit);
  end_line(it, variable->position);
}

static void write_variables(Translation *it, bool parameters) {
  for (guint i = 0; i < it->reader->variables->len; i++)
    if (((HaMoVariable *)it->reader->variables->pdata[i])->is_parameter == parameters)
      write_variable(it, it->reader->variables->pdata[i]);
  end_paragraph(it);
}

static void write_equations(Translation *it) {
  for (guint i = 0; i < it->reader->variables->len; i++) {
    const HaMoVariable *variable = it->reader->variables->pdata[i];
    if (!variable->binding || variable->is_parameter || is_signal(variable))
      continue;
    g_string_append_printf(it->text, "equation %s", variable->identifier);
    write_after(it, " = ", variable->binding);
    end_line(it, variable->position);
  }
  for (guint i = 0; i < it->reader->equations->len; i++) {
    const HaMoEquation *equation = it->reader->equations->pdata[i];
    write_after(it, "equation ", equation->left);
    write_after(it, " = ", equation->right);
    g_autofree char *remark = equation->description ? ha_text_flatten(equation->description) : NULL;
    if (remark)
      g_string_append_printf(it->text, " # %s", remark);
    end_line(it, equation->position);
  }
  end_paragraph(it);
}

/* Each becomes a variable that starts at zero, to which the free states give way. */
static void write_initial_equations(Translation *it) {
  for (guint i = 0; i < it->reader->initial_equations->len; i++) {
    const HaMoEquation *equation = it->reader->initial_equations->pdata[i];
    g_autofree char *wanted = g_strdup_printf("initial_%u", i + 1);
    const char *name = ha_mo_new_identifier(it->scope, wanted);
    g_string_append_printf(it->text, "var %s(x0 = 0)", name);
    write_description(it, _("Zero at the start, for an initial equation"), NULL);
    end_line(it, equation->position);
    g_string_append_printf(it->text, "equation %s", name);
    write_after(it, " = ", equation->left);
    write_after(it, " - (", equation->right);
    g_string_append_c(it->text, ')');
    end_line(it, equation->position);
  }
  end_paragraph(it);
}

static void write_when(Translation *it, const HaMoWhen *when) {
  for (guint i = 0; when->body->len && i < when->conditions->len; i++) {
    write_after(it, "when ", when->conditions->pdata[i]);
    for (guint k = 0; k < when->body->len; k++) {
      const HaMoEquation *equation = when->body->pdata[k];
      write_after(it, k ? ", " : " then ", equation->left);
      g_string_append(it->text, " = ");
      write_within(it, equation->right, when, 0);
    }
    end_line(it, when->position);
  }
}

static void write_run(Translation *it) {
  const HaMoReader *reader = it->reader;
  double start = isnan(reader->start) ? 0 : reader->start;
  double stop = isnan(reader->stop) && !isnan(reader->start) ? start + 1 : reader->stop;
  double points = round((stop - start) / reader->interval) + 1;
  const char *const keys[] = {"start", "stop", "points", "rtol"};
  const double values[] = {start != 0 ? start : NAN, stop,
                           points >= 2 && points <= MOST_POINTS ? points : NAN, reader->tolerance};
  guint count = 0;
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
    char number[HA_NUMBER_SIZE];
    ha_number_format(number, values[i]);
    if (isfinite(values[i]))
      g_string_append_printf(it->text, "%s%s = %s", count++ ? ", " : "simulate(", keys[i], number);
  }
  if (count) {
    g_string_append_c(it->text, ')');
    end_line(it, (HaPosition){0});
  }
  for (guint i = 0; i < reader->variables->len; i++) {
    const HaMoVariable *variable = reader->variables->pdata[i];
    if (!variable->is_output)
      continue;
    g_string_append_printf(it->text, "plot %s", variable->identifier);
    end_line(it, variable->position);
  }
}

static HaStudy *translate(Translation *it) {
  g_string_assign(it->text, "bondgraph 1");
  g_array_set_size(it->origins, 0);
  end_line(it, (HaPosition){0});
  g_string_append(it->text, "title");
  const char *description = it->reader->description;
  write_description(it, description && *description ? description : it->reader->name, NULL);
  end_line(it, (HaPosition){0});
  end_paragraph(it);
  write_variables(it, true);
  write_variables(it, false);
  write_equations(it);
  write_initial_equations(it);
  for (guint i = 0; i < it->reader->whens->len; i++)
    write_when(it, it->reader->whens->pdata[i]);
  end_paragraph(it);
  write_run(it);
  g_string_truncate(it->text, it->text->len - g_str_has_suffix(it->text->str, "\n\n"));
  if (it->reader->failed)
    return NULL;
  g_autoptr(HaDocument) document = ha_document_read(it->text->str, it->text->len, NULL);
  return ha_study_new(document);
}

/* Where constraints tie the differentiated variables, not all their start values can hold. */
static HaStudy *loosen_if_tied(Translation *it, HaStudy *study) {
  guint n_integrated = 0, n_given = 0;
  const HaMoVariable *loose = NULL;
  for (guint i = 0; i < it->reader->variables->len; i++) {
    const HaMoVariable *variable = it->reader->variables->pdata[i];
    n_integrated += !variable->is_input && (variable->differentiated || variable->discrete);
    n_given += variable->fixed || variable->discrete;
    if (!loose && variable->differentiated && variable->start && !variable->fixed)
      loose = variable;
  }
  if (!loose || !study->system || ha_system_order(study->system) >= n_integrated)
    return study;
  if (n_given + it->reader->initial_equations->len < ha_system_order(study->system))
    ha_diagnostics_add(
        it->reader->notes, HA_SEVERITY_WARNING, loose->position,
        _("The equations tie the states together, and too few start values are fixed. "
          "Those of “%s” and others are taken as guesses. Add “fixed = true” to the "
          "ones that must hold."),
        loose->name);
  if (!it->holds_starts)
    return study;
  ha_study_unref(study);
  it->holds_starts = false;
  return translate(it);
}

static void report(const Translation *it, const HaStudy *study) {
  HaDiagnostics *notes = it->reader->notes;
  for (guint i = 0; i < study->diagnostics->len; i++) {
    const HaDiagnostic *fault = study->diagnostics->pdata[i];
    guint line = fault->position.line;
    HaPosition origin = line && line <= it->origins->len
                            ? g_array_index(it->origins, HaPosition, line - 1)
                            : (HaPosition){0};
    if (fault->severity >= HA_SEVERITY_UNFINISHED)
      ha_diagnostics_add(notes, HA_SEVERITY_ERROR, origin, "%s", fault->message);
  }
  if (!study->system && !ha_diagnostics_block(notes))
    ha_diagnostics_add(notes, HA_SEVERITY_ERROR, (HaPosition){0}, _("The model has no equations."));
}

/* Whether something other than their own start values may decide where the states start. */
static bool constrains_start(const HaMoReader *reader) {
  for (guint i = 0; i < reader->variables->len; i++) {
    const HaMoVariable *variable = reader->variables->pdata[i];
    if (variable->fixed && !variable->is_parameter && !variable->differentiated &&
        !variable->discrete)
      return true;
  }
  return reader->initial_equations->len > 0;
}

/* A Modelica tool may make a state of the guessed variable, and then starts it at the guess. */
static void warn_of_guess(const HaMoReader *reader) {
  const HaMoVariable *guessed = NULL, *unstarted = NULL;
  for (guint i = reader->variables->len; i-- > 0;) {
    const HaMoVariable *it = reader->variables->pdata[i];
    if (it->is_parameter || it->is_input || it->discrete || it->fixed)
      continue;
    guessed = it->start && !it->differentiated ? it : guessed;
    unstarted = !it->start && it->differentiated ? it : unstarted;
  }
  if (guessed && unstarted && !constrains_start(reader))
    ha_diagnostics_add(reader->notes, HA_SEVERITY_WARNING, guessed->position,
                       _("The start value of “%s” is only a guess, and the state “%s” has none. "
                         "Add “fixed = true” if it must hold."),
                       guessed->name, unstarted->name);
}

char *ha_import_modelica_text(const char *text, HaDiagnostics *notes) {
  g_auto(HaMoReader) reader = {0};
  ha_mo_read(&reader, text, notes);
  if (ha_diagnostics_block(notes))
    return NULL;
  g_auto(HaMoScope) scope = ha_mo_resolve(&reader);
  g_autoptr(GString) result = g_string_new(NULL);
  g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(HaPosition));
  Translation translation = {&scope, &reader, result, origins, !constrains_start(&reader)};
  g_autoptr(HaStudy) study = ha_diagnostics_block(notes) ? NULL : translate(&translation);
  if (study) {
    study = loosen_if_tied(&translation, study);
    warn_of_guess(&reader);
    report(&translation, study);
  }
  ha_diagnostics_sort(notes);
  return ha_diagnostics_block(notes) ? NULL : g_string_free(g_steal_pointer(&result), FALSE);
}

char *ha_import_modelica(const char *path, HaDiagnostics *notes) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) bytes = ha_read_model_file(path, &error);
  if (!bytes) {
    ha_diagnostics_add(notes, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", error->message);
    return NULL;
  }
  g_autofree char *text = ha_text_decode(bytes->str, bytes->len, NULL);
  return ha_import_modelica_text(text, notes);
}

bool ha_is_modelica_path(const char *path) {
  const char *ending = strrchr(path, '.');
  return ending && g_ascii_strcasecmp(ending, ".mo") == 0;
}
