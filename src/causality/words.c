#include "causality/words.h"

#include "base/i18n.h"
#include "model/domain.h"

static const struct {
  const char *between_efforts, *between_flows;
} buffers[HA_N_DOMAINS] = {
    [HA_DOMAIN_NONE] = {N_("an R or an I"), N_("an R or a C")},
    [HA_DOMAIN_TRANSLATIONAL] = {N_("a damper (R) or a mass (I)"),
                                 N_("a damper (R) or a spring (C)")},
    [HA_DOMAIN_ROTATIONAL] = {N_("friction (R) or an inertia (I)"),
                              N_("a slipping coupling (R) or a flexible shaft (C)")},
    [HA_DOMAIN_ELECTRICAL] = {N_("a resistor (R) or an inductor (I)"),
                              N_("a resistor (R) or a capacitor (C)")},
    [HA_DOMAIN_HYDRAULIC] = {N_("a restriction (R) or the fluid’s inertia (I)"),
                             N_("a leak (R) or an accumulator (C)")},
    [HA_DOMAIN_THERMAL] = {N_("a thermal resistance (R)"),
                           N_("a heat loss (R) or a heat capacity (C)")},
    [HA_DOMAIN_CHEMICAL] = {N_("a reaction or a membrane (R)"), N_("a store of the species (C)")},
    [HA_DOMAIN_MAGNETIC] = {N_("a magnetic loss (R)"), N_("a leakage path (C)")},
};

const char *ha_variable_word(const HaGraph *graph, guint bond, bool effort) {
  const HaDomainInfo *domain = ha_domain_info(graph->bonds[bond].domain);
  return _(effort ? domain->effort.name : domain->flow.name);
}

const char *ha_buffer_words(const HaGraph *graph, guint bond, bool efforts) {
  HaDomain domain = graph->bonds[bond].domain;
  return _(efforts ? buffers[domain].between_efforts : buffers[domain].between_flows);
}
