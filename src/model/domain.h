/* The physical domains: what their efforts, flows and element values are called and measured in. */
#pragma once

#include "model/graph.h"

/* The name is marked with N_(): pass it through _(). */
typedef struct {
  const char *name;
  const char *unit; /* SI; NULL if unknown */
} HaQuantity;

typedef struct {
  const char *keyword; /* as in domain = electrical; NULL for no domain */
  const char *title;   /* marked with N_() */
  HaQuantity effort, flow, displacement, momentum;
  HaQuantity resistance, compliance, inertance;
} HaDomainInfo;

/* HA_DOMAIN_NONE has the general names (effort, compliance), and no units. */
const HaDomainInfo *ha_domain_info(HaDomain domain);
/* The same for pseudo-bonds, which carry heat or mass flow; NULL if the domain has none. */
const HaDomainInfo *ha_domain_pseudo_info(HaDomain domain);
/* HA_DOMAIN_NONE if there is none of that keyword. */
HaDomain ha_domain_named(const char *keyword);
/* What the value of a kind is, given the domain of its first port: the mass of an I, in kg. NULL
 * for two-ports' moduli and for kinds without a value. */
const HaQuantity *ha_domain_value(const HaDomainInfo *info, HaKind kind);
/* The names and units on a bond, which may be a pseudo-bond. */
const HaDomainInfo *ha_domain_of_bond(const HaGraph *graph, guint bond);
