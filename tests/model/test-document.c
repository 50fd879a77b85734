/* Reading and writing: every statement, every way of saving, and every fault with its place. */
#include "model/edit.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const char sample[] = "bondgraph 1\n"
                             "title \"Cart # 1\"  # a comment\n"
                             "use \"parts.bgraph\"\n"
                             "\n"
                             "component Motor(Ra = 1 [Ohm] \"Winding\",  # first\n"
                             "                K) \"DC\"\n"
                             "  port shaft at (1, 2)\n"
                             "end\n"
                             "param µ = -2e-3 [kg] \"Mass\"\n"
                             "input u = -µ^2\n"
                             "signal s = u at (3, -4.5)\n"
                             "output y = s\n"
                             "state z(der = s, x0 = 0) at (5, 6) \"After\"\n"
                             "var w\n"
                             "equation der(w) = -w \"Decay\"\n"
                             "when z > 1 then z = 0, m.p = -m.p\n"
                             "mse push(10 * step(t - 1)) \"Push\" at (0, 0)\n"
                             "1 v\n"
                             "Motor left(K = 2)\n"
                             "push -> v -> left.shaft, m\n"
                             "simulate(stop = 10, method = implicit-euler)\n"
                             "plot z, left.winding.f\n";

static const char sample_outline[] =
    "version;title 'Cart # 1';use 'parts.bgraph';blank;"
    "component Motor 'DC' Ra=1[Ohm]'Winding' K=;"
    ">port shaft @1,2;>end;"
    "param µ 'Mass' (neg 0.002[kg]);input u (neg (^ µ 2));signal s @3,-4.5 u;"
    "output y s;state z 'After' @5,6 der=s x0=0;var w;"
    "equation 'Decay' (der w) (neg w);when (> z 1) z=0 m.p=(neg m.p);"
    "element Se push 'Push' @0,0 (* 10 (step (+ t (neg 1))));element 1 v;"
    "instance Motor left K=2;bonds push>v v>left.shaft v>m;"
    "simulate stop=10 method=(+ implicit (neg euler));"
    "plot z left.winding.f;";

static void outline_syntax(GString *out, const HaSyntax *syntax) {
  static const char *const signs[HA_N_OPS] = {
      [HA_OP_SUM] = "+",    [HA_OP_PRODUCT] = "*",     [HA_OP_POWER] = "^",
      [HA_OP_LESS] = "<",   [HA_OP_LESS_EQUAL] = "<=", [HA_OP_GREATER] = ">",
      [HA_OP_EQUAL] = "==", [HA_OP_NOT_EQUAL] = "!=",  [HA_OP_GREATER_EQUAL] = ">=",
      [HA_OP_AND] = "and",  [HA_OP_OR] = "or",         [HA_OP_NOT] = "not",
      [HA_OP_IF] = "if"};
  if (syntax->kind == HA_SYNTAX_NUMBER) {
    g_string_append_printf(out, syntax->text ? "%g[%s]" : "%g", syntax->number, syntax->text);
  } else if (syntax->kind < HA_SYNTAX_CALL) {
    g_string_append(out, syntax->text);
  } else {
    const char *heads[] = {syntax->text, "neg", "inv", signs[syntax->op]};
    g_string_append_printf(out, "(%s", heads[syntax->kind - HA_SYNTAX_CALL]);
    for (guint i = 0; i < syntax->n_args; i++)
      outline_syntax(g_string_append_c(out, ' '), syntax->args[i]);
    g_string_append_c(out, ')');
  }
}

static void append_if(GString *out, const char *before, const char *text, const char *after) {
  if (text)
    g_string_append_printf(out, "%s%s%s", before, text, after);
}

/* All that was understood. “>” marks a statement in a component, and “!” a faulty one. */
static char *outline(const HaDocument *document) {
  static const char *const kinds[] = {
      "blank",  "unreadable", "version", "title",    "use",      "param",   "input",    "signal",
      "output", "state",      "var",     "equation", "when",     "element", "instance", "component",
      "port",   "end",        "bonds",   "note",     "simulate", "plot"};
  GString *out = g_string_new(NULL);
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *it = ha_document_statement(document, i);
    g_string_append_printf(out, "%s%s%s", it->scope ? ">" : "", kinds[it->kind],
                           it->faulty ? "!" : "");
    append_if(out, " ",
              it->kind == HA_STATEMENT_ELEMENT ? ha_kind_info(it->element)->keyword : it->type, "");
    append_if(out, " ", it->name, "");
    append_if(out, " '", it->description, "'");
    if (it->placed)
      g_string_append_printf(out, " @%g,%g", it->x, it->y);
    for (const HaArgument *a = it->arguments; a && a < it->arguments + it->n_arguments; a++) {
      append_if(g_string_append_c(out, ' '), "", a->key, "=");
      if (a->value)
        outline_syntax(out, a->value);
      append_if(out, "'", a->description, "'");
    }
    for (guint k = 0; k < it->n_bonds; k++) {
      g_string_append_printf(out, " %s>%s", it->bonds[k].from.name, it->bonds[k].to.name);
      append_if(out, ".", it->bonds[k].to.port, "");
    }
    g_string_append_c(out, ';');
  }
  return g_string_free(out, FALSE);
}

static HaDocument *read_text(const char *text) {
  return ha_document_read(text, strlen(text), NULL);
}

static HaDiagnostics *faults_of(const HaDocument *document) {
  HaDiagnostics *diagnostics = ha_diagnostics_new();
  ha_document_report(document, diagnostics);
  return diagnostics;
}

static void assert_read_as(const HaDocument *document, const char *expected, guint n_faults) {
  g_autofree char *found = outline(document);
  g_autoptr(HaDiagnostics) faults = faults_of(document);
  g_assert_cmpstr(found, ==, expected);
  g_assert_cmpuint(faults->len, ==, n_faults);
}

static void assert_text_reads_as(const char *text, const char *expected, guint n_faults) {
  g_autoptr(HaDocument) document = read_text(text);
  g_autofree char *written = ha_document_write(document);
  assert_read_as(document, expected, n_faults);
  g_assert_cmpstr(written, ==, text);
}

static void test_expressions_bind_as_in_mathematics(void) {
  static const char *const cases[][2] = {
      {"a - b + c", "(+ a (neg b) c)"},
      {"a / b * c", "(* a (inv b) c)"},
      {"-x^2", "(neg (^ x 2))"},
      {"a^b**c", "(^ a (^ b c))"},
      {"2^-1 * -a", "(* (^ 2 (neg 1)) (neg a))"},
      {"not a<-1 and b or c ≠ d", "(or (and (not (< a (neg 1))) b) (!= c d))"},
      {"2 × if a ≥ 0 then b else c + 1", "(* 2 (if (>= a 0) b (+ c 1)))"},
      {".5 + 5. + 1e−3 + 1E+2[ N.s/(m) ]", "(+ 0.5 5 0.001 100[N.s/(m)])"},
      {"max(1,5)", "(max 1 5)"},
      {"data(\"C:\\a \\\"b\\\"\", „x“, t)", "(data C:\\a \"b\" x t)"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HaArena) arena = ha_arena_new();
    g_autoptr(GString) found = g_string_new(NULL);
    outline_syntax(found, ha_syntax_parse(arena, cases[i][0], NULL));
    g_assert_cmpstr(found->str, ==, cases[i][1]);
  }
}

static char *repeat(const char *part, guint count, const char *last) {
  GString *text = g_string_new(NULL);
  while (count--)
    g_string_append(text, part);
  return g_string_free(g_string_append(text, last), FALSE);
}

static void test_length_is_free_and_depth_is_limited(void) {
  enum { MANY = 20000 };
  static const char *const openers[] = {"(", "-", "not ", "2^", "sin(", "if 1 then 1 else "};
  g_autoptr(HaArena) arena = ha_arena_new();
  for (guint i = 0; i < G_N_ELEMENTS(openers); i++) {
    g_autofree char *text = repeat(openers[i], MANY, "1");
    HaSyntaxError error;
    g_assert_null(ha_syntax_parse(arena, text, &error));
    g_assert_nonnull(strstr(error.message, "nested"));
  }
  g_autofree char *sum = repeat("x - ", MANY, "1");
  g_assert_cmpuint(ha_syntax_parse(arena, sum, NULL)->n_args, ==, MANY + 1);
  g_autofree char *chain = repeat("x or ", 1023, "y");
  const HaSyntax *last = ha_syntax_parse(arena, chain, NULL);
  for (int depth = 0; depth < 10; depth++)
    last = last->args[1];
  g_assert_cmpstr(last->text, ==, "y");
}

static void test_spellings_read_alike_and_are_kept(void) {
  static const char *const spellings[][2] = {
      {"\n", "\n"},
      {"\n", "\r\n"},
      {"\n", "\r"},
      {" = ", "\t=\t"},
      {" (", "\u00A0("},
      {"param ", "param\u202F"},
      {"->", "→"},
      {"-", "−"},
      {"^", "**"},
      {"\"Push\"", "“Push”"},
      {"mse", "SE"},
      {"bondgraph", "\uFEFFbondgraph"},
      {"winding.f\n", "winding.f"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++) {
    g_autoptr(GString) text = g_string_new(sample);
    g_assert_cmpuint(g_string_replace(text, spellings[i][0], spellings[i][1], 0), >, 0);
    assert_text_reads_as(text->str, sample_outline, 0);
    g_autoptr(HaDocument) document = read_text(text->str);
    const HaStatement *u = ha_document_find(document, HA_NO_ID, "u");
    g_assert_cmpint(ha_document_position(document, u, u->name_start).line, ==, 10);
  }
}

static void test_encodings_read_alike(void) {
  static const char *const encodings[][2] = {
      {"UTF-16LE", "\uFEFF"}, {"UTF-16BE", "\uFEFF"}, {"UTF-16LE", ""}, {"ISO-8859-1", ""}};
  for (guint i = 0; i < G_N_ELEMENTS(encodings); i++) {
    g_autofree char *text = g_strconcat(encodings[i][1], sample, NULL);
    gsize length = 0;
    g_autofree char *bytes = g_convert(text, -1, encodings[i][0], "UTF-8", NULL, &length, NULL);
    g_autoptr(HaDocument) document = ha_document_read(bytes, length, NULL);
    g_autofree char *written = ha_document_write(document);
    assert_read_as(document, sample_outline, 0);
    g_assert_cmpstr(written, ==, sample);
  }
  g_autoptr(HaDocument) windows = read_text("Se u(\x96"
                                            "1) \x93\x80\x94");
  assert_read_as(windows, "element Se u '€' (neg 1);", 0);
}

static void test_keywords_are_names_elsewhere(void) {
  assert_text_reads_as("R R(1)\nc C(R)\nparam state = 1\nI end(state)\n0 plot\nDe at at (1, 1)\n"
                       "end -> plot -> R, C\nplot end.f\nsignal input = output\ninput -> R\n",
                       "element R R 1;element C C R;param state 1;element I end state;element 0 "
                       "plot;element De at @1,1;"
                       "bonds end>plot plot>R plot>C;plot end.f;signal input output;bonds input>R;",
                       0);
}

static void test_faults_have_a_place_and_a_way_out(void) {
  static const struct {
    const char *text;
    int line, column;
    const char *words, *mended;
  } cases[] = {
      {"I m(1,5)", 1, 5, "decimal comma", "I m(1.5)"},
      {"param ω = 1,5e-3", 1, 11, "decimal comma", "param ω = 1.5e-3"},
      {"C c(1,\r\n  q0 = 0,125)", 2, 8, "decimal comma", "C c(1,\r\n  q0 = 0.125)"},
      {"simulate(stop = 2 * (0,5))", 1, 22, "decimal comma", "simulate(stop = 2 * (0.5))"},
      {"when t > 1 then x = 0,5", 1, 21, "decimal comma", "when t > 1 then x = 0.5"},
      {"Se u(sin(0,5 * t))", 1, 10, "decimal comma", "Se u(sin(0.5 * t))"},
      {"Se u(max(0,5, t), e = 1)", 1, 10, "decimal comma", "Se u(max(0.5, t), e = 1)"},
      {"R r(1,000)", 1, 5, "thousands", NULL},
      {"k = 5", 1, 1, "param", "param k = 5"},
      {"R r(2 kg)", 1, 7, "[kg]", NULL},
      {"R r(1e999)", 1, 5, "too large", NULL},
      {"R r(1", 1, 4, "never closed", NULL},
      {"title \"x", 1, 7, "closing quote", NULL},
      {"signal s = 0 < t < 1", 1, 18, "do not chain", NULL},
      {"signal s = if t = 1 then 1 else 0", 1, 17, "==", NULL},
      {"a, b -> c", 1, 2, "last step", NULL},
      {"a -> b.c.d", 1, 6, "ports", NULL},
      {"plot a + b", 1, 6, "signal", NULL},
      {"plot a, log = z", 1, 9, "no axis", NULL},
      {"plot a, log = y, b", 1, 18, "variables first", NULL},
      {"plot a, log = y, log = x", 1, 18, "only once", NULL},
      {"plot a, data = run", 1, 9, "quotes", NULL},
      {"plot a, colour = red", 1, 9, "no option", NULL},
      {"\n\tend", 2, 2, "closes no component", NULL},
      {"component A\nport a", 1, 11, "no end", NULL},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HaDocument) document = read_text(cases[i].text);
    g_autoptr(HaDiagnostics) faults = faults_of(document);
    g_assert_cmpuint(faults->len, ==, 1);
    const HaDiagnostic *fault = faults->pdata[0];
    g_test_message("%s", fault->message);
    g_assert_nonnull(strstr(fault->message, cases[i].words));
    g_assert_cmpint(fault->position.line, ==, cases[i].line);
    g_assert_cmpint(fault->position.column, ==, cases[i].column);
    g_assert_cmpstr(fault->fix.new_text, ==, cases[i].mended);
  }
}

static void test_a_fault_hides_nothing_else(void) {
  assert_text_reads_as(
      "R a(1 at (1, 2)\n# note\nC b(1 +,\n  q0 = ?, e0 = 3\n\n1 v\nI m((2)\nv -> a\n",
      "element! R a @1,2 1;blank;element! C b e0=3;blank;element 1 v;element! I m 2;bonds v>a;", 4);
}

static void test_a_newer_version_is_not_judged(void) {
  static const char text[] = "# new\nbondgraph 2\nR a{1}\ncomponent B\n";
  assert_text_reads_as(text, "blank;unreadable;blank;blank;", 1);
  g_autoptr(HaDocument) document = read_text(text);
  g_autoptr(HaDiagnostics) faults = faults_of(document);
  g_assert_nonnull(strstr(((HaDiagnostic *)faults->pdata[0])->message, "version 2"));
  g_assert_true(ha_edit_replace_statement(document, ha_document_statement(document, 1)->id,
                                          "bondgraph 1", NULL));
  assert_read_as(document, "blank;version;element! R a;component B;", 2);
}

static void test_damaged_text_is_kept_whole(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  static const char bytes[] = "()[]\",=.#->\n\r 1e\0\xFF";
  for (int round = 0; round < 400; round++) {
    g_autofree char *text = g_strdup(sample);
    for (int i = 0; i < 20; i++)
      text[g_rand_int_range(random, 4, strlen(sample))] =
          bytes[g_rand_int_range(random, 0, sizeof bytes - 1)];
    g_autoptr(HaDocument) document = ha_document_read(text, strlen(sample), NULL);
    g_autofree char *written = ha_document_write(document);
    g_autofree char *expected = outline(document);
    g_autoptr(HaDiagnostics) faults = faults_of(document);
    g_assert_cmpuint(strlen(written), >=, strlen(sample));
    assert_text_reads_as(written, expected, faults->len);
  }
}

static gpointer outline_snapshot(gpointer snapshot) {
  g_assert_nonnull(ha_document_find(snapshot, HA_NO_ID, "push"));
  return outline(snapshot);
}

static void test_a_snapshot_outlives_edits_and_its_document(void) {
  HaDocument *document = read_text(sample);
  g_autoptr(HaDocument) snapshot = ha_document_snapshot(document);
  GThread *threads[] = {g_thread_new(NULL, outline_snapshot, snapshot),
                        g_thread_new(NULL, outline_snapshot, snapshot)};
  ha_edit_delete(document, ha_document_find(document, HA_NO_ID, "push")->id);
  ha_document_free(document);
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++) {
    g_autofree char *found = g_thread_join(threads[i]);
    g_assert_cmpstr(found, ==, sample_outline);
  }
}

static void assert_file_holds(const char *path, const char *expected) {
  g_autofree char *found = NULL;
  g_assert_true(g_file_get_contents(path, &found, NULL, NULL));
  g_assert_cmpstr(found, ==, expected);
}

/* A limit on the size of files stands in for a full disk. */
static bool save_on_full_disk(HaDocument *document, const char *path, GError **error) {
  struct rlimit usual;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){3, usual.rlim_max}));
  bool saved = ha_document_save(document, path, error);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));
  return saved;
}

static void test_saving_is_whole_or_not_at_all(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "real.bgraph", NULL);
  g_autofree char *link = g_build_filename(folder, "link.bgraph", NULL);
  g_assert_true(g_file_set_contents(path, "1 v\n", -1, NULL));
  g_assert_no_errno(g_chmod(path, 0660));
  g_assert_no_errno(symlink("real.bgraph", link));
  g_autoptr(HaDocument) document = ha_document_load(link, NULL);
  ha_edit_set_title(document, "New");

  g_autoptr(GError) error = NULL;
  g_assert_false(save_on_full_disk(document, link, &error));
  g_assert_nonnull(strstr(error->message, "link.bgraph"));
  g_assert_false(ha_document_save(document, folder, NULL));
  g_assert_true(ha_edit_is_modified(document));
  assert_file_holds(path, "1 v\n");

  g_assert_true(ha_document_save(document, ha_document_path(document), NULL));
  g_assert_false(ha_edit_is_modified(document));
  assert_file_holds(path, "title \"New\"\n1 v\n");
  GStatBuf status;
  g_assert_no_errno(g_stat(path, &status));
  g_assert_cmpuint(status.st_mode & 0777, ==, 0660);
  g_assert_true(ha_edit_undo(document) && ha_edit_is_modified(document));

  g_assert_no_errno(g_unlink(path));
  g_assert_null(ha_document_load(link, NULL));
  g_assert_no_errno(g_unlink(link));
  g_assert_no_errno(g_rmdir(folder));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/document/expressions-bind-as-in-mathematics",
                  test_expressions_bind_as_in_mathematics);
  g_test_add_func("/document/length-is-free-and-depth-is-limited",
                  test_length_is_free_and_depth_is_limited);
  g_test_add_func("/document/spellings-read-alike-and-are-kept",
                  test_spellings_read_alike_and_are_kept);
  g_test_add_func("/document/encodings-read-alike", test_encodings_read_alike);
  g_test_add_func("/document/keywords-are-names-elsewhere", test_keywords_are_names_elsewhere);
  g_test_add_func("/document/faults-have-a-place-and-a-way-out",
                  test_faults_have_a_place_and_a_way_out);
  g_test_add_func("/document/a-fault-hides-nothing-else", test_a_fault_hides_nothing_else);
  g_test_add_func("/document/a-newer-version-is-not-judged", test_a_newer_version_is_not_judged);
  g_test_add_func("/document/damaged-text-is-kept-whole", test_damaged_text_is_kept_whole);
  g_test_add_func("/document/a-snapshot-outlives-edits-and-its-document",
                  test_a_snapshot_outlives_edits_and_its_document);
  g_test_add_func("/document/saving-is-whole-or-not-at-all", test_saving_is_whole_or_not_at_all);
  return g_test_run();
}
