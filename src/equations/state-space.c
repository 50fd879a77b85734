/* Sets a linear model out: as matrices, or where those would be too large entry by entry. */
#include "equations/state-space.h"

#include "base/i18n.h"
#include "expr/walk.h"

enum { LARGEST_MATRIX = 12 };

/* A matrix, as a part of the rows. */
typedef struct {
  const char *letter;
  guint first_row, n_rows;
  const GPtrArray *columns; /* NULL for the part that depends on neither states nor inputs */
} Part;

typedef struct {
  HaWriting *writing;
  const HaStateSpace *space;
  bool as_entries;
  bool beside;
} Setter;

static guint n_columns(Part part) {
  return part.columns ? part.columns->len : 1;
}

static const HaExpr *entry_at(const Setter *it, Part part, guint row, guint column) {
  return g_hash_table_lookup(it->space->rows->pdata[part.first_row + row],
                             part.columns ? part.columns->pdata[column] : NULL);
}

static bool is_shown(const Setter *it, Part part) {
  for (guint row = 0; !part.columns && row < part.n_rows; row++)
    if (entry_at(it, part, row, 0))
      return true;
  return part.columns && part.columns->len > 0 && part.n_rows > 0;
}

static void write_entry(Setter *it, const char *letter, guint row, guint column,
                        const HaExpr *value) {
  HaWriting *writing = it->writing;
  writing->sheet->cut_short |= writing->sheet->lines->len >= writing->most;
  if (writing->sheet->cut_short)
    return;
  g_autofree char *place = column == HA_NONE ? g_strdup_printf("%u", row + 1)
                                             : g_strdup_printf("%u,%u", row + 1, column + 1);
  g_autofree char *name = g_strdup_printf("%s(%s)", letter, place);
  const HaExpr *left = ha_vocabulary_coin(
      writing->words, (HaSymbol){.name = name, .letter = letter, .subscript = place});
  ha_write_line(
      writing,
      (HaWorkLine){.kind = HA_WORK_EQUATION, .beside = it->beside, .sides = {left, value}});
  it->beside = true;
}

static void write_matrix(Setter *it, const char *letter, guint n_rows, guint columns,
                         const HaExpr *const *entries) {
  ha_write_line(it->writing,
                (HaWorkLine){.kind = HA_WORK_MATRIX,
                             .text = letter,
                             .beside = it->beside,
                             .n_rows = n_rows,
                             .n_columns = columns,
                             .entries = ha_arena_copy(it->writing->sheet->arena, entries,
                                                      sizeof *entries * n_rows * columns)});
  it->beside = true;
}

static void write_vector(Setter *it, const char *letter, const GPtrArray *symbols) {
  if (symbols->len && !it->as_entries)
    write_matrix(it, letter, symbols->len, 1, (const HaExpr *const *)symbols->pdata);
  it->beside &= !it->as_entries;
  for (guint i = 0; it->as_entries && i < symbols->len; i++)
    write_entry(it, letter, i, HA_NONE, symbols->pdata[i]);
}

static void write_part(Setter *it, Part part) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  for (guint row = 0; row < part.n_rows; row++) {
    it->beside &= !it->as_entries;
    for (guint column = 0; column < n_columns(part); column++) {
      const HaExpr *entry = entry_at(it, part, row, column);
      if (!it->as_entries)
        g_ptr_array_add(entries, (gpointer)(entry ? entry : ha_number(it->writing->pool, 0)));
      else if (entry)
        write_entry(it, part.letter, row, part.columns ? column : HA_NONE, entry);
    }
  }
  if (!it->as_entries)
    write_matrix(it, part.letter, part.n_rows, n_columns(part),
                 (const HaExpr *const *)entries->pdata);
}

/* `parts` are those for the states, the inputs and the rest. */
static void write_form(Setter *it, const char *left, const Part parts[3]) {
  static const char *const factors[] = {" x", " u", ""};
  g_autoptr(GString) form = g_string_new(left);
  const char *sign = "=";
  for (guint i = 0; i < G_N_ELEMENTS(factors); i++)
    if (is_shown(it, parts[i])) {
      g_string_append_printf(form, " %s %s%s", sign, parts[i].letter, factors[i]);
      sign = "+";
    }
  if (parts[0].n_rows == 0)
    return;
  g_string_append(form, *sign == '=' ? " = 0" : "");
  ha_write_line(it->writing,
                (HaWorkLine){.kind = HA_WORK_FORM,
                             .text = ha_arena_strdup(it->writing->sheet->arena, form->str),
                             .beside = it->beside});
  it->beside = true;
}

void ha_write_state_space(HaWriting *writing, const HaStateSpace *space) {
  guint n = space->states->len;
  guint m = space->outputs->len;
  const Part parts[] = {{"A", 0, n, space->states}, {"B", 0, n, space->inputs}, {"w", 0, n, NULL},
                        {"C", n, m, space->states}, {"D", n, m, space->inputs}, {"v", n, m, NULL}};
  Setter it = {writing, space,
               writing->wish->as_entries || MAX(MAX(n, m), space->inputs->len) > LARGEST_MATRIX,
               false};
  write_form(&it, (const char[]){'x', HA_FORM_DOT, '\0'}, parts);
  write_form(&it, "y", parts + 3);
  if (it.as_entries)
    ha_write_remark(writing, _("These entries are not zero:"));
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    if (is_shown(&it, parts[i]))
      write_part(&it, parts[i]);
  it.beside = false;
  write_vector(&it, "x", space->states);
  write_vector(&it, "u", space->inputs);
  write_vector(&it, "y", space->outputs);
  if (is_shown(&it, parts[2]) || is_shown(&it, parts[5]))
    ha_write_remark(writing,
                    _("A last term, w or v, holds what depends on neither states nor inputs."));
}
