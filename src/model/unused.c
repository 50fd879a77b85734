/* Checks the names within a component that has no instance yet. It cannot harm a run, so its faults
 * are warnings. */
#include "model/unused.h"

#include "base/i18n.h"
#include "model/spelling.h"

typedef struct {
  HaBuilder *builder;
  HaSite site;
  GHashTable *declared;
} Checker;

static void check_name(const Checker *checker, const char *path, guint start) {
  g_autofree char *name = g_strndup(path, strcspn(path, "."));
  if (g_hash_table_contains(checker->declared, name))
    return;
  HaNearest nearest = {.wanted = name};
  if (ha_builder_may_search(checker->builder)) {
    const HaComponent *component = checker->site.scope->component;
    for (guint i = 0; i < component->n_parameters; i++)
      ha_nearest_consider(&nearest, component->parameters[i].name);
    for (guint i = 0; i < component->n_body; i++)
      if (component->body[i]->name)
        ha_nearest_consider(&nearest, component->body[i]->name);
  }
  HaDiagnostic *diagnostic = ha_builder_report(
      checker->builder, HA_SEVERITY_WARNING, checker->site, start, NULL,
      _("“%s” is not declared in the component “%s”."), name, checker->site.scope->component->name);
  ha_site_suggest(checker->site, diagnostic, start, name, nearest.best,
                  _("Declare it there, or add it to the component’s parameters."));
}

static void check_use(const HaSyntax *name, gpointer data) {
  const Checker *checker = data;
  HaOwnName own;
  if (g_str_equal(name->text, "t") || g_str_equal(name->text, "pi") ||
      (checker->site.statement->kind == HA_STATEMENT_ELEMENT &&
       ha_own_name_parse(name->text, &own)))
    return;
  check_name(checker, name->text, name->start);
}

static void check_statement(Checker *checker, const HaStatement *statement) {
  if (statement->kind == HA_STATEMENT_SIMULATE || statement->kind == HA_STATEMENT_PLOT)
    return;
  checker->site.statement = statement;
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    if (statement->kind == HA_STATEMENT_WHEN && argument->key)
      check_name(checker, argument->key, argument->start);
    if (argument->value &&
        !(statement->kind == HA_STATEMENT_ELEMENT && g_strcmp0(argument->key, "domain") == 0))
      ha_syntax_visit_names(argument->value, check_use, checker);
  }
  for (guint i = 0; i < statement->n_bonds; i++) {
    check_name(checker, statement->bonds[i].from.name, statement->bonds[i].from.start);
    check_name(checker, statement->bonds[i].to.name, statement->bonds[i].to.start);
  }
}

void ha_builder_check_unused(HaBuilder *builder, const HaComponent *component) {
  g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
  bool readable = !component->statement->faulty;
  for (guint i = 0; i < component->n_parameters; i++)
    g_hash_table_add(declared, (gpointer)component->parameters[i].name);
  for (guint i = 0; i < component->n_body; i++) {
    const HaStatement *statement = component->body[i];
    readable &=
        statement->kind != HA_STATEMENT_UNREADABLE && statement->kind != HA_STATEMENT_COMPONENT;
    if (statement->name)
      g_hash_table_add(declared, (gpointer)statement->name);
  }
  if (!readable)
    return;
  HaScope *scope = ha_arena_array(builder->scratch, HaScope, 1);
  *scope = (HaScope){"", component, .document = component->document};
  Checker checker = {builder, {scope, NULL}, declared};
  check_statement(&checker, component->statement);
  for (guint i = 0; i < component->n_body; i++)
    check_statement(&checker, component->body[i]);
}
