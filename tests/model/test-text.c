/* A document and an editor's text stay the same, whichever of them is changed. */
#include "model/edit.h"
#include "model/text.h"

#include <string.h>

static const char MODEL[] = "bondgraph 1\r\n"
                            "\r\n"
                            "component Motor(K = 1)\n"
                            "  port shaft\n"
                            "  R r(K)\n"
                            "end\n"
                            "R r(2)   at (0, 0)\n"
                            "C ω(1,  # soft\n"
                            "    q0 = 2)\n"
                            "1 v\n"
                            "v -> r, ω   # no line break";

static HaDocument *read_text(const char *text) {
  return ha_document_read(text, strlen(text), NULL);
}

static void assert_text(const HaDocument *document, const char *expected) {
  g_autofree char *text = ha_document_write(document);
  g_assert_cmpstr(text, ==, expected);
}

static void retype(HaDocument *document, const char *old, const char *new) {
  g_autofree char *written = ha_document_write(document);
  g_autoptr(GString) text = g_string_new(written);
  g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
  ha_edit_set_text(document, text->str);
  assert_text(document, text->str);
}

static HaId id_of(const HaDocument *document, const char *name) {
  return ha_document_find(document, HA_NO_ID, name)->id;
}

static void test_ids_survive_typing(void) {
  g_autoptr(HaDocument) document = read_text(MODEL);
  HaId r = id_of(document, "r"), v = id_of(document, "v");
  const HaStatement *untouched = ha_document_find(document, HA_NO_ID, "ω");
  HaId last_bond = ha_document_statement_on_line(document, 11)->bonds[1].id;
  ha_edit_set_text(document, MODEL);
  g_assert_null(ha_edit_undo_label(document));

  retype(document, "R r(2)", "R");
  retype(document, "R   at", "I mass(3) at");
  g_assert_cmpuint(id_of(document, "mass"), ==, r);
  retype(document, "1 v\n", "0 u\n\n1 v \"Speed\"\n");
  g_assert_cmpuint(id_of(document, "v"), ==, v);
  retype(document, "-> r, ω", "-> r, mass, ω");
  g_assert_cmpstr(ha_document_get_bond(document, last_bond, NULL)->to.name, ==, "ω");
  g_assert_true(ha_document_get(document, untouched->id) == untouched);

  retype(document, "end\nI mass(3) at (0, 0)\n", "I mass(3) at (0, 0)\nend\n");
  g_assert_cmpuint(ha_document_get(document, r)->scope, ==,
                   ha_document_find_component(document, "Motor")->id);
}

static void test_a_canvas_edit_changes_little(void) {
  g_autoptr(HaDocument) document = read_text("R ab(2) at (0, 0)\n# é\nv -> ab\n");
  g_autoptr(HaDocument) before = ha_document_snapshot(document);
  ha_edit_rename(document, id_of(document, "ab"), "aωb", NULL);
  g_autoptr(GArray) changes = ha_text_changes(before, document);
  const guint offsets[] = {3, 29};
  g_assert_cmpuint(changes->len, ==, G_N_ELEMENTS(offsets));
  for (guint i = 0; i < G_N_ELEMENTS(offsets); i++) {
    const HaTextChange *change = &g_array_index(changes, HaTextChange, i);
    g_assert_cmpuint(change->offset, ==, offsets[i]);
    g_assert_cmpuint(change->n_removed, ==, 0);
    g_assert_cmpstr(change->inserted, ==, "ω");
  }
}

static void splice(GString *text, glong offset, glong count, const char *inserted) {
  const char *start = g_utf8_offset_to_pointer(text->str, offset);
  gssize at = start - text->str;
  g_string_erase(text, at, g_utf8_offset_to_pointer(start, count) - start);
  g_string_insert(text, at, inserted);
}

static void type_at_random(GString *text, GRand *random) {
  static const char *const keys[] = {"",
                                     "\n",
                                     "\r\n",
                                     "(",
                                     ")",
                                     "\"",
                                     "#",
                                     "é",
                                     "è",
                                     " -> v",
                                     "\nend\n",
                                     "\nR r(2)\n",
                                     "\ncomponent G\n",
                                     "bondgraph 2\n",
                                     ", r"};
  int length = g_utf8_strlen(text->str, -1), offset = g_rand_int_range(random, 0, length + 1);
  int most = g_rand_int_range(random, 0, 8) ? 2 : 40;
  int count = g_rand_int_range(random, 0, MIN(length - offset, most) + 1);
  g_autofree char *cut = g_utf8_substring(text->str, offset, offset + count);
  splice(text, offset, count, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))]);
  if (g_rand_boolean(random))
    splice(text, g_rand_int_range(random, 0, length - count + 1), 0, cut);
}

static int line_of_id(const HaDocument *document, HaId id) {
  return id ? ha_document_position(document, ha_document_get(document, id), 0).line : 0;
}

static void assert_as_if_read(const HaDocument *document, const char *text) {
  g_autoptr(HaDocument) fresh = read_text(text);
  assert_text(document, text);
  g_assert_cmpuint(ha_document_n_statements(document), ==, ha_document_n_statements(fresh));
  for (guint i = 0; i < ha_document_n_statements(fresh); i++) {
    const HaStatement *a = ha_document_statement(document, i), *b = ha_document_statement(fresh, i);
    g_assert_cmpint(a->kind, ==, b->kind);
    g_assert_cmpint(line_of_id(document, a->scope), ==, line_of_id(fresh, b->scope));
    g_assert_true(ha_document_get(document, a->id) == a);
    g_assert_true(ha_document_statement_on_line(document, line_of_id(fresh, b->id)) == a);
    if (a->name && a->kind != HA_STATEMENT_COMPONENT)
      g_assert_cmpstr(ha_document_find(document, a->scope, a->name)->text, ==,
                      ha_document_find(fresh, b->scope, b->name)->text);
    for (guint k = 0; k < a->n_bonds; k++)
      g_assert_true(ha_document_get_bond(document, a->bonds[k].id, NULL) == &a->bonds[k]);
  }
}

static void follow(GString *text, const HaDocument *before, const HaDocument *after) {
  g_autoptr(GArray) changes = ha_text_changes(before, after);
  for (guint i = 0; i < changes->len; i++) {
    const HaTextChange *change = &g_array_index(changes, HaTextChange, i);
    splice(text, change->offset, change->n_removed, change->inserted);
  }
}

static void test_random_typing_undoes_to_the_same_bytes(void) {
  for (guint32 seed = 1; seed <= 30; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(HaDocument) document = read_text(MODEL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    follow(text, NULL, document);
    for (int i = 0; i < 70; i++) {
      g_autofree char *before = g_strdup(text->str);
      type_at_random(text, random);
      ha_edit_set_text(document, text->str);
      assert_as_if_read(document, text->str);
      if (!g_str_equal(before, text->str))
        g_ptr_array_add(texts, g_steal_pointer(&before));
    }
    for (guint i = texts->len; i--;) {
      g_autoptr(HaDocument) shown = ha_document_snapshot(document);
      g_assert_true(ha_edit_undo(document));
      assert_as_if_read(document, texts->pdata[i]);
      follow(text, shown, document);
      g_assert_cmpstr(text->str, ==, texts->pdata[i]);
    }
    assert_text(document, MODEL);
    g_assert_false(ha_edit_is_modified(document));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/text/ids-survive-typing", test_ids_survive_typing);
  g_test_add_func("/text/a-canvas-edit-changes-little", test_a_canvas_edit_changes_little);
  g_test_add_func("/text/random-typing-undoes-to-the-same-bytes",
                  test_random_typing_undoes_to_the_same_bytes);
  return g_test_run();
}
