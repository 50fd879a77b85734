#include "model/mentions.h"

#include "expr/lexer.h"
#include "model/edit.h"
#include "model/law.h"

#include <string.h>

static HaMention mention_new(const HaStatement *statement, HaMentionRole role, guint start,
                             const char *path) {
  gsize length = strcspn(path, ".");
  char *copy = g_strdup(path);
  return (HaMention){statement, role, start, g_strndup(path, length), copy, copy + length};
}

static void clear_mention(gpointer data) {
  HaMention *mention = data;
  g_free(mention->head);
  g_free(mention->path);
}

static void add(GArray *mentions, const HaStatement *statement, HaMentionRole role, guint start,
                const char *path) {
  HaMention mention = mention_new(statement, role, start, path);
  g_array_append_val(mentions, mention);
}

static void add_words(GArray *mentions, const HaStatement *statement) {
  const char *text = statement->text;
  guint start = statement->name ? statement->name_start + strlen(statement->name) : 0;
  for (HaToken token = ha_token_next(text, start), next; token.kind != HA_TOKEN_END; token = next) {
    next = ha_token_next(text, token.end);
    bool is_key = next.kind == HA_TOKEN_ASSIGN && statement->name;
    if (token.kind != HA_TOKEN_NAME || is_key || next.kind == HA_TOKEN_OPEN)
      continue;
    g_autofree char *word = g_strndup(text + token.start, token.end - token.start);
    if (!ha_is_own_variable(statement, word))
      add(mentions, statement, HA_MENTION_VALUE, token.start, word);
  }
}

static void add_uses(GArray *mentions, const HaStatement *statement) {
  g_autoptr(GPtrArray) names = ha_names_in_values(statement);
  for (guint i = 0; i < names->len; i++) {
    const HaSyntax *use = names->pdata[i];
    if (!ha_is_own_variable(statement, use->text))
      add(mentions, statement, HA_MENTION_VALUE, use->start, use->text);
  }
  for (guint i = 0; i < statement->n_arguments && statement->kind == HA_STATEMENT_WHEN; i++)
    if (statement->arguments[i].key)
      add(mentions, statement, HA_MENTION_RESET, statement->arguments[i].start,
          statement->arguments[i].key);
  for (guint i = 0; i < statement->n_bonds; i++) {
    const HaBondLine *bond = &statement->bonds[i];
    /* Every other start is the end of a bond before it. */
    if (i == 0)
      add(mentions, statement, HA_MENTION_BOND_END, bond->from.start, bond->from.name);
    add(mentions, statement, HA_MENTION_BOND_END, bond->to.start, bond->to.name);
  }
}

static int compare_mentions(gconstpointer first, gconstpointer second) {
  guint a = ((const HaMention *)first)->start, b = ((const HaMention *)second)->start;
  return (a > b) - (a < b);
}

GArray *ha_mentions_in(const HaStatement *statement) {
  GArray *mentions = g_array_new(FALSE, FALSE, sizeof(HaMention));
  g_array_set_clear_func(mentions, clear_mention);
  if (statement->type)
    add(mentions, statement, HA_MENTION_TYPE, ha_line_of(statement)->code.start, statement->type);
  if (statement->name)
    add(mentions, statement, HA_MENTION_DECLARATION, statement->name_start, statement->name);
  if (statement->faulty || statement->kind == HA_STATEMENT_UNREADABLE)
    add_words(mentions, statement);
  else
    add_uses(mentions, statement);
  g_array_sort(mentions, compare_mentions);
  return mentions;
}

static void replace_span(char **text, HaSpan span, const char *replacement) {
  g_autofree char *old = *text;
  *text = ha_splice_text(old, &span, 1, replacement);
}

char *ha_reword(const HaStatement *statement, HaRewording rewording, gpointer data,
                HaOffset shift) {
  char *text = g_strdup(statement->text);
  g_autoptr(GArray) mentions = ha_mentions_in(statement);
  HaSpan position = ha_line_of(statement)->position;
  bool moves = statement->placed && (shift.x != 0 || shift.y != 0);
  /* From the back, so that what is still to come stays where it was. */
  if (moves) {
    g_autofree char *moved = ha_format_position(statement->x + shift.x, statement->y + shift.y);
    replace_span(&text, position, moved);
  }
  for (guint i = mentions->len; i--;) {
    const HaMention *mention = &g_array_index(mentions, HaMention, i);
    if (moves && mention->start >= position.start)
      continue;
    g_autofree char *path = rewording(mention, data);
    if (path)
      replace_span(&text, (HaSpan){mention->start, mention->start + strlen(mention->path)}, path);
  }
  return text;
}

const char *ha_path_within(const HaDocument *document, HaId from, const char *path, HaId scope) {
  while (from != scope) {
    gsize length = strcspn(path, ".");
    g_autofree char *word = g_strndup(path, length);
    const HaStatement *instance = path[length] ? ha_document_find(document, from, word) : NULL;
    const HaStatement *component =
        instance && instance->type ? ha_document_find_component(document, instance->type) : NULL;
    if (!component)
      return NULL;
    from = component->id;
    path += length + 1;
  }
  return path;
}

typedef struct {
  const HaDocument *document;
  HaId scope;
  HaRewording rewording;
  gpointer data;
} Reach;

static char *reword_within(const HaMention *mention, gpointer data) {
  const Reach *reach = data;
  const char *within = ha_mention_is_use(mention)
                           ? ha_path_within(reach->document, ha_scope_of_values(mention->statement),
                                            mention->path, reach->scope)
                           : NULL;
  if (!within)
    return NULL;
  int skipped = (int)(within - mention->path);
  HaMention inner =
      mention_new(mention->statement, mention->role, mention->start + skipped, within);
  g_autofree char *path = reach->rewording(&inner, reach->data);
  clear_mention(&inner);
  return path ? g_strdup_printf("%.*s%s", skipped, mention->path, path) : NULL;
}

void ha_reword_uses(HaDocument *document, HaId scope, HaRewording rewording, gpointer data) {
  Reach reach = {document, scope, rewording, data};
  for (guint i = 0; i < document->lines->len; i++) {
    const HaLine *line = ha_document_line(document, i);
    g_autofree char *text = ha_reword(&line->statement, reword_within, &reach, (HaOffset){0, 0});
    if (!g_str_equal(text, line->statement.text))
      ha_splice_replace_at(document, i, ha_splice_parse(document, text));
  }
}

static char *variable_of_element(const HaStatement *element, const char *name, const char *port,
                                 bool inward, const char *variable) {
  HaPorts ports = ha_kind_info(element->element)->ports;
  if (ports == HA_PORTS_IN_AND_OUT)
    return g_strdup_printf("%s.%s%d", name, variable, inward ? 1 : 2);
  if (ports == HA_PORTS_ANY && !g_str_equal(variable, element->element == HA_KIND_ZERO ? "e" : "f"))
    return NULL;
  HaLaw law;
  bool may_be_field = ports == HA_PORTS_FIELD || ports == HA_PORTS_ONE_IN_OR_FIELD;
  if (!may_be_field || (ha_law_read(element, &law) && !law.numbered))
    return g_strdup_printf("%s.%s", name, variable);
  return port && g_str_has_prefix(port, "port")
             ? g_strdup_printf("%s.%s%s", name, variable, port + strlen("port"))
             : NULL;
}

char *ha_variable_at_end(const HaStatement *statement, const char *name, const char *port,
                         bool inward, const char *variable) {
  if (!statement || statement->faulty)
    return NULL;
  if (statement->kind == HA_STATEMENT_ELEMENT)
    return variable_of_element(statement, name, port, inward, variable);
  if (statement->kind == HA_STATEMENT_INSTANCE && port)
    return g_strdup_printf("%s.%s.%s", name, port, variable);
  return statement->kind == HA_STATEMENT_PORT ? g_strdup_printf("%s.%s", name, variable) : NULL;
}

struct HaNamer {
  const HaDocument *document;
  HaId scope;
  GHashTable *taken;   /* a set of names */
  GHashTable *numbers; /* from stem to the last number tried */
};

HaNamer *ha_namer_new(const HaDocument *document, HaId scope) {
  HaNamer *namer = g_new(HaNamer, 1);
  *namer = (HaNamer){document, scope, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return namer;
}

void ha_namer_free(HaNamer *namer) {
  g_hash_table_unref(namer->taken);
  g_hash_table_unref(namer->numbers);
  g_free(namer);
}

void ha_namer_avoid(HaNamer *namer, const char *name) {
  if (!g_hash_table_contains(namer->taken, name))
    g_hash_table_add(namer->taken, g_strdup(name));
}

static const char *claim(HaNamer *namer, const char *name) {
  if (g_hash_table_contains(namer->taken, name) ||
      (namer->document && !ha_check_new_name(namer->document, namer->scope, false, name, NULL)))
    return NULL;
  ha_namer_avoid(namer, name);
  return g_hash_table_lookup(namer->taken, name);
}

const char *ha_namer_take(HaNamer *namer, const char *wish) {
  const char *name = claim(namer, wish);
  return name ? name : ha_namer_vary(namer, wish);
}

const char *ha_namer_vary(HaNamer *namer, const char *wish) {
  int length = (int)strlen(wish);
  while (length > 1 && g_ascii_isdigit(wish[length - 1]))
    length--;
  /* In some elements' brackets, e2 would be the element's own variable. */
  char *stem =
      g_strdup_printf("%.*s%s", length, wish, length == 1 && strchr("efpq", *wish) ? "_" : "");
  guint number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(namer->numbers, stem)), 1);
  const char *name = NULL;
  while (!name) {
    g_autofree char *numbered = g_strdup_printf("%s%u", stem, ++number);
    name = claim(namer, numbered);
  }
  g_hash_table_insert(namer->numbers, stem, GUINT_TO_POINTER(number));
  return name;
}
