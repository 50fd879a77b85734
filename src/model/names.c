/* What a name in an expression means, and what to say when it means nothing. */
#include "base/i18n.h"
#include "model/builder.h"

void ha_syntax_visit_names(const HaSyntax *syntax, HaNameVisitor visit, gpointer data) {
  if (syntax->kind == HA_SYNTAX_NAME)
    visit(syntax, data);
  for (guint i = 0; i < syntax->n_args; i++)
    ha_syntax_visit_names(syntax->args[i], visit, data);
}

HaEntity *ha_builder_find(const HaBuilder *builder, const HaScope *scope, const char *name) {
  g_autofree char *path = *scope->prefix ? g_strconcat(scope->prefix, name, NULL) : NULL;
  return g_hash_table_lookup(builder->graph->index->entities, path ? path : name);
}

static bool is_in_element(const HaContext *context) {
  return context->owner && context->owner->kind == HA_ENTITY_ELEMENT;
}

static HaLookup resolve_own(const HaBuilder *builder, const HaEntity *entity, const char *text,
                            HaVariable *variable) {
  HaOwnName name;
  if (!ha_own_name_parse(text, &name) || (name.number && !entity->numbered))
    return HA_LOOKUP_UNKNOWN;
  /* The law of an RS is that of its first port. */
  if (!name.number && builder->graph->elements[entity->index].kind == HA_KIND_RS)
    name.number = 1;
  return ha_graph_own_variable(builder->graph, entity->index, name, &variable->symbol);
}

HaLookup ha_builder_resolve(const HaBuilder *builder, const HaContext *context, const char *name,
                            HaVariable *variable, const HaEntity **owner) {
  *variable = (HaVariable){0};
  *owner = NULL;
  if (g_str_equal(name, "t")) {
    variable->symbol = builder->graph->time;
    return HA_LOOKUP_FOUND;
  }
  if (is_in_element(context)) {
    HaLookup lookup = resolve_own(builder, context->owner, name, variable);
    if (lookup != HA_LOOKUP_UNKNOWN) {
      *owner = context->owner;
      return lookup;
    }
  }
  const HaScope *scope = context->site.scope;
  g_autofree char *path = *scope->prefix ? g_strconcat(scope->prefix, name, NULL) : NULL;
  HaLookup lookup = ha_graph_look_up(builder->graph, path ? path : name, variable, owner);
  /* The instance that the scope lies in is not within it. */
  if (*owner && !g_str_has_prefix((*owner)->path, scope->prefix)) {
    *owner = NULL;
    return HA_LOOKUP_UNKNOWN;
  }
  return lookup;
}

/* NULL unless the name looks like an element's own variable. */
static char *explain_own_name(const HaBuilder *builder, const HaContext *context,
                              const char *text) {
  HaOwnName name;
  if (!ha_own_name_parse(text, &name) ||
      (name.number && !(is_in_element(context) && context->owner->numbered)))
    return NULL;
  if (!is_in_element(context) && name.letter == 'e')
    return g_strdup(_("“e” is an effort, and only within an element’s brackets. Here, name the "
                      "element, as in spring.e, or write exp(1) for Euler’s number."));
  if (!is_in_element(context))
    return g_strdup_printf(_("“%s” stands alone only within an element’s brackets. Here, name the "
                             "element too, as in name.%s."),
                           text, text);
  const HaElement *element = &builder->graph->elements[context->owner->index];
  if (!name.number && element->n_ports > 1)
    return g_strdup_printf(_("“%s” has several ports, so say which is meant, as in %s1."),
                           context->path, text);
  if (name.number > element->n_ports)
    return g_strdup_printf(_("“%s” has no port %u, so there is no “%s”."), context->path,
                           name.number, text);
  return g_strdup_printf(
      _("“%s” has no “%s”: a C stores q, an I stores p, and an IC either at each "
        "port."),
      context->path, text);
}

static void offer_parameter(HaSite site, HaDiagnostic *diagnostic, const char *name) {
  if (ha_site_own_id(site, site.statement->id) == HA_NO_ID)
    return;
  g_autofree char *label = g_strdup_printf(_("Add Parameter “%s”"), name);
  ha_diagnostic_offer(diagnostic, HA_FIX_ADD_PARAMETER, site.statement->id, label, NULL, name);
}

void ha_builder_report_unknown(HaBuilder *builder, const HaContext *context, const char *name,
                               guint start) {
  HaSite site = context->site;
  const char *path = context->owner ? context->path : NULL;
  if (ha_builder_is_unread(builder, name))
    return;
  g_autofree char *own = explain_own_name(builder, context, name);
  if (own) {
    ha_builder_error(builder, site, start, path, "%s", own);
    return;
  }
  const HaEntity *named = ha_builder_find(builder, site.scope, name);
  if (site.scope->component && !named &&
      ha_builder_find(builder, builder->scopes->pdata[0], name)) {
    ha_builder_error(
        builder, site, start, path,
        _("“%s” is declared outside the component “%s”, which sees only its own names. "
          "Add it to the component’s parameters, and pass it in."),
        name, site.scope->component->name);
    return;
  }
  g_autofree char *nearest = NULL;
  g_autofree char *reason = ha_graph_explain_name(builder->graph, site.scope->prefix, name,
                                                  ha_builder_may_search(builder), &nearest);
  if (!nearest && g_str_equal(name, "time"))
    nearest = g_strdup("t");
  bool declarable = !named && !strchr(name, '.') && !context->is_target;
  HaDiagnostic *diagnostic = ha_builder_error(builder, site, start, path, "%s", reason);
  ha_site_suggest(site, diagnostic, start, name, nearest,
                  declarable ? _("Declare it as a parameter, or write a number.") : NULL);
  if (declarable && !nearest)
    offer_parameter(site, diagnostic, name);
}
