#include "app/sameness.h"

#include <string.h>

static guint count_line_breaks(const char *text) {
  guint count = 0;
  for (const char *at = text; (at = strchr(at, '\n')); at++)
    count++;
  return count;
}

static bool same_arguments(const HaStatement *a, const HaStatement *b) {
  if (a->n_arguments != b->n_arguments)
    return false;
  for (guint i = 0; i < a->n_arguments; i++) {
    const HaArgument *x = &a->arguments[i], *y = &b->arguments[i];
    if (x->start != y->start || g_strcmp0(x->key, y->key) != 0 || g_strcmp0(x->text, y->text) != 0)
      return false;
  }
  return true;
}

static bool same_bond_ids(const HaStatement *a, const HaStatement *b) {
  if (a->n_bonds != b->n_bonds)
    return false;
  for (guint i = 0; i < a->n_bonds; i++)
    if (a->bonds[i].id != b->bonds[i].id)
      return false;
  return true;
}

static bool same_declaration(const HaStatement *a, const HaStatement *b) {
  if (a->kind == HA_STATEMENT_NOTE && b->kind == HA_STATEMENT_NOTE)
    return count_line_breaks(a->text) == count_line_breaks(b->text);
  return a->name && !a->faulty && !b->faulty && a->kind == b->kind && a->element == b->element &&
         a->name_start == b->name_start && g_strcmp0(a->name, b->name) == 0 &&
         g_strcmp0(a->type, b->type) == 0 && g_strcmp0(a->description, b->description) == 0 &&
         same_arguments(a, b) && count_line_breaks(a->text) == count_line_breaks(b->text);
}

static bool statements_study_alike(const HaStatement *a, const HaStatement *b) {
  if (a == b)
    return true;
  if (a->id != b->id || a->scope != b->scope || !same_bond_ids(a, b))
    return false;
  return strcmp(a->text, b->text) == 0 || same_declaration(a, b);
}

bool ha_documents_study_alike(const HaDocument *a, const HaDocument *b) {
  guint count = ha_document_n_statements(a);
  /* Used files and data are looked for beside the document. */
  if (count != ha_document_n_statements(b) ||
      g_strcmp0(ha_document_path(a), ha_document_path(b)) != 0)
    return false;
  for (guint i = 0; i < count; i++)
    if (!statements_study_alike(ha_document_statement(a, i), ha_document_statement(b, i)))
      return false;
  return true;
}
