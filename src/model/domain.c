#include "model/domain.h"

#include "base/i18n.h"

static const HaDomainInfo domains[HA_N_DOMAINS] = {
    [HA_DOMAIN_NONE] = {NULL,
                        N_("None"),
                        {N_("effort"), NULL},
                        {N_("flow"), NULL},
                        {N_("displacement"), NULL},
                        {N_("momentum"), NULL},
                        {N_("resistance"), NULL},
                        {N_("compliance"), NULL},
                        {N_("inertance"), NULL}},
    [HA_DOMAIN_TRANSLATIONAL] = {"translational",
                                 N_("Translational"),
                                 {N_("force"), "N"},
                                 {N_("velocity"), "m/s"},
                                 {N_("displacement"), "m"},
                                 {N_("momentum"), "N·s"},
                                 {N_("damping"), "N·s/m"},
                                 {N_("compliance"), "m/N"},
                                 {N_("mass"), "kg"}},
    [HA_DOMAIN_ROTATIONAL] = {"rotational",
                              N_("Rotational"),
                              {N_("torque"), "N·m"},
                              {N_("angular velocity"), "rad/s"},
                              {N_("angle"), "rad"},
                              {N_("angular momentum"), "N·m·s"},
                              {N_("damping"), "N·m·s/rad"},
                              {N_("compliance"), "rad/(N·m)"},
                              {N_("moment of inertia"), "kg·m²"}},
    [HA_DOMAIN_ELECTRICAL] = {"electrical",
                              N_("Electrical"),
                              {N_("voltage"), "V"},
                              {N_("current"), "A"},
                              {N_("charge"), "C"},
                              {N_("flux linkage"), "Wb"},
                              {N_("resistance"), "Ω"},
                              {N_("capacitance"), "F"},
                              {N_("inductance"), "H"}},
    [HA_DOMAIN_HYDRAULIC] = {"hydraulic",
                             N_("Hydraulic"),
                             {N_("pressure"), "Pa"},
                             {N_("volume flow"), "m³/s"},
                             {N_("volume"), "m³"},
                             {N_("pressure momentum"), "Pa·s"},
                             {N_("resistance"), "Pa·s/m³"},
                             {N_("capacitance"), "m³/Pa"},
                             {N_("inertance"), "kg/m⁴"}},
    [HA_DOMAIN_THERMAL] = {"thermal",
                           N_("Thermal"),
                           {N_("temperature"), "K"},
                           {N_("entropy flow"), "W/K"},
                           {N_("entropy"), "J/K"},
                           {N_("momentum"), "K·s"},
                           {N_("resistance"), "K²/W"},
                           {N_("capacitance"), "J/K²"},
                           {N_("inertance"), "K²·s/W"}},
    [HA_DOMAIN_CHEMICAL] = {"chemical",
                            N_("Chemical"),
                            {N_("chemical potential"), "J/mol"},
                            {N_("molar flow"), "mol/s"},
                            {N_("amount"), "mol"},
                            {N_("momentum"), "J·s/mol"},
                            {N_("resistance"), "J·s/mol²"},
                            {N_("capacitance"), "mol²/J"},
                            {N_("inertance"), "J·s²/mol²"}},
    [HA_DOMAIN_MAGNETIC] = {"magnetic",
                            N_("Magnetic"),
                            {N_("magnetomotive force"), "A"},
                            {N_("flux rate"), "Wb/s"},
                            {N_("flux"), "Wb"},
                            {N_("momentum"), "A·s"},
                            {N_("resistance"), "A·s/Wb"},
                            {N_("permeance"), "Wb/A"},
                            {N_("inertance"), "A·s²/Wb"}},
};

static const HaDomainInfo pseudo_domains[HA_N_DOMAINS] = {
    [HA_DOMAIN_HYDRAULIC] = {"hydraulic",
                             N_("Hydraulic"),
                             {N_("pressure"), "Pa"},
                             {N_("mass flow"), "kg/s"},
                             {N_("mass"), "kg"},
                             {N_("pressure momentum"), "Pa·s"},
                             {N_("resistance"), "Pa·s/kg"},
                             {N_("capacitance"), "kg/Pa"},
                             {N_("inertance"), "1/m"}},
    [HA_DOMAIN_THERMAL] = {"thermal",
                           N_("Thermal"),
                           {N_("temperature"), "K"},
                           {N_("heat flow"), "W"},
                           {N_("heat"), "J"},
                           {N_("momentum"), "K·s"},
                           {N_("resistance"), "K/W"},
                           {N_("heat capacity"), "J/K"},
                           {N_("inertance"), "K·s/W"}},
};

const HaDomainInfo *ha_domain_pseudo_info(HaDomain domain) {
  return pseudo_domains[domain].keyword ? &pseudo_domains[domain] : NULL;
}

const HaDomainInfo *ha_domain_info(HaDomain domain) {
  g_assert(domain < HA_N_DOMAINS);
  return &domains[domain];
}

HaDomain ha_domain_named(const char *keyword) {
  for (HaDomain domain = HA_DOMAIN_NONE + 1; domain < HA_N_DOMAINS; domain++)
    if (g_str_equal(keyword, domains[domain].keyword))
      return domain;
  return HA_DOMAIN_NONE;
}

const HaQuantity *ha_domain_value(const HaDomainInfo *info, HaKind kind) {
  switch (kind) {
  case HA_KIND_SE:
    return &info->effort;
  case HA_KIND_SF:
    return &info->flow;
  case HA_KIND_R:
  case HA_KIND_RS:
    return &info->resistance;
  case HA_KIND_C:
    return &info->compliance;
  case HA_KIND_I:
    return &info->inertance;
  default:
    return NULL;
  }
}

const HaDomainInfo *ha_domain_of_bond(const HaGraph *graph, guint bond) {
  return &(graph->bonds[bond].pseudo ? pseudo_domains : domains)[graph->bonds[bond].domain];
}
