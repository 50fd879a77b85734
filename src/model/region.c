#include "model/region.h"

#include "base/i18n.h"
#include "model/domain.h"
#include "model/spelling.h"

static void flood(const HaGraph *graph, guint seed, HaRegions *regions, GArray *stack, bool *seen) {
  regions->of_bond[seed] = regions->count;
  g_array_append_val(stack, graph->bonds[seed].from);
  g_array_append_val(stack, graph->bonds[seed].to);
  while (stack->len) {
    guint index = g_array_index(stack, guint, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    const HaElement *element = &graph->elements[index];
    if (seen[index] || !ha_kind_is_junction(element->kind))
      continue;
    seen[index] = true;
    for (guint i = 0; i < element->n_ports; i++) {
      const HaBond *bond = &graph->bonds[element->ports[i].bond];
      regions->of_bond[element->ports[i].bond] = regions->count;
      guint neighbour = bond->from == index ? bond->to : bond->from;
      g_array_append_val(stack, neighbour);
    }
  }
  regions->count++;
}

static HaDomain read_domain(HaBuilder *builder, const HaEntity *entity) {
  const HaArgument *argument = ha_statement_argument(entity->site.statement, "domain");
  if (!argument || entity->excused)
    return HA_DOMAIN_NONE;
  HaDomain domain = ha_domain_named(argument->text);
  if (domain != HA_DOMAIN_NONE)
    return domain;
  const char *keywords[HA_N_DOMAINS] = {0};
  for (guint i = 1; i < HA_N_DOMAINS; i++)
    keywords[i - 1] = ha_domain_info(i)->keyword;
  g_autofree char *list = ha_quote_names(keywords, HA_N_DOMAINS - 1);
  g_autofree char *advice = g_strdup_printf(_("The domains are %s."), list);
  HaDiagnostic *diagnostic =
      ha_builder_error(builder, entity->site, argument->text_start, entity->path,
                       _("There is no domain “%s”."), argument->text);
  ha_site_suggest(entity->site, diagnostic, argument->text_start, argument->text,
                  ha_nearest_of(argument->text, keywords), advice);
  return HA_DOMAIN_NONE;
}

static void declare(HaBuilder *builder, HaRegion *region, const HaEntity *entity, HaDomain domain) {
  if (!region->declarer) {
    region->declarer = entity;
    region->domain = domain;
  }
  if (region->domain == domain || region->clashes)
    return;
  region->clashes = true;
  const HaEntity *other = region->declarer;
  HaDiagnostic *diagnostic = ha_builder_report(
      builder, HA_SEVERITY_WARNING, entity->site, entity->site.statement->name_start, entity->path,
      _("“%s” is %s, but is joined to “%s”, which is %s. Put a transformer or a gyrator between "
        "them, or correct a domain."),
      entity->path, ha_domain_info(domain)->keyword, other->path,
      ha_domain_info(region->domain)->keyword);
  ha_site_concern(other->site, diagnostic, other->path);
}

static void read_element(HaBuilder *builder, const HaRegions *regions, const HaEntity *entity) {
  const HaElement *element = &builder->graph->elements[entity->index];
  HaDomain domain = read_domain(builder, entity);
  for (guint i = 0; i < element->n_ports; i++) {
    if (element->ports[i].bond == HA_NONE)
      continue;
    HaRegion *region = &regions->regions[regions->of_bond[element->ports[i].bond]];
    bool certain =
        element->n_ports == 1 || ha_kind_is_junction(element->kind) || element->kind == HA_KIND_RS;
    if (element->kind == HA_KIND_RS && i == 1)
      declare(builder, region, entity, HA_DOMAIN_THERMAL);
    else if (domain != HA_DOMAIN_NONE && certain)
      declare(builder, region, entity, domain);
    else if (region->fallback == HA_DOMAIN_NONE)
      region->fallback = domain;
  }
}

HaRegions ha_builder_find_regions(HaBuilder *builder) {
  const HaGraph *graph = builder->graph;
  HaRegions regions = {.of_bond = ha_arena_array(builder->scratch, guint, graph->n_bonds)};
  for (guint i = 0; i < graph->n_bonds; i++)
    regions.of_bond[i] = HA_NONE;
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint));
  bool *seen = ha_arena_array(builder->scratch, bool, graph->n_elements);
  for (guint i = 0; i < graph->n_bonds; i++)
    if (regions.of_bond[i] == HA_NONE)
      flood(graph, i, &regions, stack, seen);
  regions.regions = ha_arena_array(builder->scratch, HaRegion, regions.count);
  for (guint i = 0; i < builder->elements->len; i++)
    read_element(builder, &regions, builder->elements->pdata[i]);
  return regions;
}
