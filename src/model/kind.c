#include "model/kind.h"

#include "base/i18n.h"

#include <string.h>

static const HaKindInfo kinds[HA_N_KINDS] = {
    [HA_KIND_SE] = {"Se", N_("Effort Source"), N_("Imposes a force, a voltage or a pressure"),
                    "e = E", N_("Effort"), "Se", 'e', HA_PORTS_ONE_EITHER_WAY, HA_IMPOSES_EFFORT},
    [HA_KIND_SF] = {"Sf", N_("Flow Source"), N_("Imposes a velocity, a current or a flow rate"),
                    "f = F", N_("Flow"), "Sf", 'f', HA_PORTS_ONE_EITHER_WAY, HA_IMPOSES_FLOW},
    [HA_KIND_R] = {"R", N_("Resistor"), N_("Dissipates power, like a damper or a valve"), "e = r·f",
                   N_("Resistance"), "R", 'r', HA_PORTS_ONE_IN_OR_FIELD, HA_PREFERS_NOTHING},
    [HA_KIND_C] = {"C", N_("Capacitor"), N_("Stores displacement, like a spring or a tank"),
                   "e = q / c", N_("Capacitance"), "C", 'c', HA_PORTS_ONE_IN_OR_FIELD,
                   HA_PREFERS_GIVING_EFFORT},
    [HA_KIND_I] = {"I", N_("Inertia"), N_("Stores momentum, like a mass or a coil"), "f = p / m",
                   N_("Inertance"), "I", 'i', HA_PORTS_ONE_IN_OR_FIELD, HA_PREFERS_GIVING_FLOW},
    [HA_KIND_TF] = {"TF", N_("Transformer"), N_("Scales effort and flow, like a lever or a gear"),
                    "e1 = n·e2, f2 = n·f1", N_("Ratio"), "TF", 't', HA_PORTS_IN_AND_OUT,
                    HA_PREFERS_NOTHING},
    [HA_KIND_GY] = {"GY", N_("Gyrator"), N_("Turns flow into effort, like a motor"),
                    "e1 = r·f2, e2 = r·f1", N_("Ratio"), "GY", 'g', HA_PORTS_IN_AND_OUT,
                    HA_PREFERS_NOTHING},
    [HA_KIND_ZERO] = {"0", N_("0-Junction"),
                      N_("Its bonds share one effort, and their flows balance"), "Σf = 0", NULL,
                      "n", '0', HA_PORTS_ANY, HA_PREFERS_NOTHING},
    [HA_KIND_ONE] = {"1", N_("1-Junction"),
                     N_("Its bonds share one flow, and their efforts balance"), "Σe = 0", NULL, "j",
                     '1', HA_PORTS_ANY, HA_PREFERS_NOTHING},
    [HA_KIND_IC] = {"IC", N_("Mixed Field"),
                    N_("Stores momentum and displacement together, like a solenoid"),
                    "f = ∂E/∂p, e = ∂E/∂q", N_("Energy"), "IC", 0, HA_PORTS_FIELD,
                    HA_PREFERS_NOTHING},
    [HA_KIND_RS] = {"RS", N_("Heating Resistor"),
                    N_("Passes the power that it dissipates on as heat"),
                    "e1 = r·f1, e2·f2 = e1·f1", N_("Resistance"), "RS", 0, HA_PORTS_IN_AND_OUT,
                    HA_PREFERS_NOTHING},
    [HA_KIND_DE] = {"De", N_("Effort Detector"), N_("Measures an effort, and draws no power"),
                    "f = 0", NULL, "De", 0, HA_PORTS_ONE_IN, HA_IMPOSES_FLOW},
    [HA_KIND_DF] = {"Df", N_("Flow Detector"), N_("Measures a flow, and draws no power"), "e = 0",
                    NULL, "Df", 0, HA_PORTS_ONE_IN, HA_IMPOSES_EFFORT},
};

const HaKindInfo *ha_kind_info(HaKind kind) {
  g_assert(kind < HA_N_KINDS);
  return &kinds[kind];
}

HaKind ha_kind_named(const char *word, gsize length) {
  bool modulated = length > 1 && g_ascii_toupper(*word) == 'M';
  word += modulated;
  length -= modulated;
  for (HaKind kind = 0; kind < HA_N_KINDS; kind++)
    if (strlen(kinds[kind].keyword) == length &&
        !g_ascii_strncasecmp(word, kinds[kind].keyword, length))
      return modulated && !kinds[kind].value_title ? HA_N_KINDS : kind;
  return HA_N_KINDS;
}
