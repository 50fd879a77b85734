#include "exchange/sources.h"

#include "model/fmu-block.h"

#include <glib/gstdio.h>

typedef struct {
  const char *folder;
  GStatBuf wanted;
} FileSearch;

static bool is_wanted(const FileSearch *search, const char *name) {
  g_autofree char *path = g_canonicalize_filename(name, search->folder);
  GStatBuf found;
  return g_stat(path, &found) == 0 && found.st_dev == search->wanted.st_dev &&
         found.st_ino == search->wanted.st_ino;
}

static bool reads_data(const FileSearch *search, const HaSyntax *syntax) {
  if (syntax->kind == HA_SYNTAX_CALL && syntax->n_args > 0 &&
      syntax->args[0]->kind == HA_SYNTAX_STRING && is_wanted(search, syntax->args[0]->text))
    return true;
  for (guint i = 0; i < syntax->n_args; i++)
    if (reads_data(search, syntax->args[i]))
      return true;
  return false;
}

static bool statement_reads(const FileSearch *search, const HaStatement *statement) {
  if (statement->kind == HA_STATEMENT_USE && statement->description)
    return is_wanted(search, statement->description);
  if (ha_statement_fmu(statement))
    return is_wanted(search, ha_statement_fmu(statement));
  const HaArgument *overlaid =
      statement->kind == HA_STATEMENT_PLOT ? ha_statement_argument(statement, "data") : NULL;
  if (overlaid)
    return is_wanted(search, overlaid->value->text);
  for (guint i = 0; i < statement->n_arguments; i++)
    if (statement->arguments[i].value && reads_data(search, statement->arguments[i].value))
      return true;
  return false;
}

bool ha_is_source_of(const HaDocument *document, const char *path) {
  if (!ha_document_path(document))
    return false;
  g_autofree char *own = g_canonicalize_filename(ha_document_path(document), NULL);
  g_autofree char *folder = g_path_get_dirname(own);
  FileSearch search = {.folder = folder};
  if (g_stat(path, &search.wanted) != 0 || !S_ISREG(search.wanted.st_mode))
    return false;
  bool found = is_wanted(&search, own);
  for (guint i = 0; !found && i < ha_document_n_statements(document); i++)
    found = statement_reads(&search, ha_document_statement(document, i));
  return found;
}

bool ha_is_same_file(const char *path, const char *other) {
  FileSearch search = {0};
  return g_stat(path, &search.wanted) == 0 && S_ISREG(search.wanted.st_mode) &&
         is_wanted(&search, other);
}
