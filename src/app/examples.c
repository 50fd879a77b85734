#include "app/examples.h"

#include "base/i18n.h"

#include <gio/gio.h>

/* The space between a number and its unit is a no-break one. */
static const HaExample FIRST_ORDER[] = {
    {
        "rc-circuit",
        N_("Charging a capacitor"),
        N_("Electrical"),
        /* xgettext:no-c-format */
        N_("The voltage covers 63% of its way in the time constant R·C, here 1 s. At each instant "
           "the battery’s power is shared between the resistor and the capacitor."),
        N_("Double R, then C: either doubles the time, but only R lowers the peak of the power."),
    },
    {
        "cooling-block",
        N_("Cooling block"),
        N_("Thermal"),
        N_("The block nears the room’s temperature with the time constant Cp / G, here 300 s. More "
           "entropy reaches the room than leaves the block: cooling cannot be undone."),
        N_("Raise G, as a fan would. Then start the block colder than the room."),
    },
    {
        "skydiver",
        N_("Skydiver"),
        N_("Translational"),
        N_("The drag grows with the square of the speed until it equals the weight. The fall then "
           "goes on at a steady 56 m/s."),
        N_("Make c four times as large, and the final speed halves. What does the mass do?"),
    },
    {
        "draining-tank",
        N_("Draining tank"),
        N_("Hydraulic"),
        N_("The flow goes as the root of the level, so it falls in a straight line. Unlike a "
           "capacitor, the tank is truly empty after a finite time, 181 s."),
        N_("Start from a quarter of the level h0: it still takes half the time."),
    },
    {
        "reaction",
        N_("Reversible reaction"),
        N_("Chemical"),
        N_("A turns into B until their chemical potentials are equal, with three times as much B "
           "as A. The sum of the amounts never changes."),
        N_("Raise κ, as a catalyst would: the same end comes sooner. Only KA and KB change the "
           "final ratio."),
    },
};

static const HaExample SECOND_ORDER[] = {
    {
        "cart-on-spring",
        N_("Cart on a spring"),
        N_("Translational"),
        N_("A steady push starts after one second. The cart overshoots, rings at 5 rad/s, and "
           "settles F / k = 0.2 m away."),
        N_("Raise c to 20 N·s/m, and it just stops overshooting. Then compare the graph with that "
           "of the series RLC circuit."),
    },
    {
        "series-rlc",
        N_("Series RLC circuit"),
        N_("Electrical"),
        N_("Energy swings between the coil and the capacitor at about 1000 rad/s, and the resistor "
           "takes a share of each swing. The graph is that of the cart on a spring."),
        N_("Raise R: from 200 Ω on, the current rings no more."),
    },
    {
        "two-tanks",
        N_("Two tanks"),
        N_("Hydraulic"),
        N_("The second level lags behind the first, and both rise until the outlet passes all that "
           "is pumped. Two stores of one kind cannot ring."),
        N_("Lower Rp until the tanks act as one. Do the areas change the final levels?"),
    },
    {
        "pendulum",
        N_("Pendulum"),
        N_("Rotational"),
        N_("Let go near the top, the bob lingers there, and its wide swings take longer than its "
           "small ones. The second chart, speed against angle, spirals in as energy is lost."),
        N_("Lower θ0 to 20°, and the period is a steady 2 s. Then start beyond 180°: which way "
           "does it fall?"),
    },
    {
        "surge-tank",
        N_("Surge tank"),
        N_("Hydraulic"),
        N_("When the turbine shuts, the water in the tunnel cannot stop at once. It climbs the "
           "tank, far above the reservoir, and swings with a period of 155 s."),
        N_("Widen the tank with As until the level stays below 44 m."),
    },
};

static const HaExample HIGHER_ORDER[] = {
    {
        "geared-flywheel",
        N_("Geared flywheel"),
        N_("Rotational"),
        N_("The gear is a transformer: it trades speed for torque, and keeps the power. The "
           "flywheel nears 20 rad/s while the rotor rings against it through the shaft."),
        N_("Raise n: the rotor’s inertia counts n² times, so the ringing slows."),
    },
    {
        "quarter-car",
        N_("Quarter car"),
        N_("Translational"),
        N_("After the bump, the body floats at about 1.2 Hz, while the wheel hops at about 11 Hz, "
           "which shows in the tyre’s force."),
        N_("Lower c, and both last longer. Then raise u to 72 km/h: where the tyre’s force is "
           "below zero, a real wheel leaves the road."),
    },
    {
        "half-car",
        N_("Half car"),
        N_("Heave and pitch"),
        N_("The front axle climbs a step, and the rear one 0.26 s later. Each axle’s force both "
           "lifts the body and, through a transformer, pitches it."),
        N_("Vary the speed u. At some speeds the rear axle calms the pitching, and at others it "
           "feeds it."),
    },
};

static const HaExample HARD_CASES[] = {
    {
        "loaded-divider",
        N_("Loaded voltage divider"),
        N_("Algebraic loop"),
        N_("Neither the battery nor the capacitor settles the causality of the resistors. The "
           "marked one is a free choice, and their equations are solved together."),
        N_("Follow the choice in the Causality pane. Then bond a C to the junction “tap”, and the "
           "loop is gone."),
    },
    {
        "winch",
        N_("Winch"),
        N_("Dependent store"),
        N_("Drum and load move as one, so two inertias make only one state. The marked one is in "
           "derivative causality. The rope pulls more than the weight while the load gains speed."),
        N_("Raise m beyond 61 kg, and the load sinks. Look for J + m·r² in the Equations pane."),
    },
    {
        "slider-crank",
        N_("Slider-crank"),
        N_("Modulated transformer"),
        N_("The crank’s angle modulates the transformer. Twice in each turn the piston takes "
           "energy and gives it back, so a steady torque makes an unsteady speed."),
        N_("Raise J, and the flywheel smooths the speed. Raise m, and it is rougher."),
    },
    {
        "stiff-circuit",
        N_("Stiff circuit"),
        N_("Stiff"),
        N_("The cable settles within 5 ms, and the capacitor within 5 s. Long after the fast part "
           "has died away, it still holds an explicit method to short steps."),
        N_("Zoom in on the very start of the chart to see it. Then run Euler’s method with steps "
           "of 1.9 ms and 2.1 ms."),
    },
    {
        "chua-circuit",
        N_("Chua’s circuit"),
        N_("Chaotic"),
        N_("The voltages circle one of two points, and leap to the other at times that never "
           "repeat. The first chart is the double scroll."),
        N_("Change U0 by a hair: the leaps are soon all different, but the shape stays. Raise R to "
           "1950 Ω, and one scroll is left."),
    },
};

static const HaExample SWITCHING[] = {
    {
        "dry-friction",
        N_("Dry friction"),
        N_("Sticking"),
        N_("The peaks fall along a straight line, not an exponential. After 5 s the block sticks "
           "for good, and friction holds just what the spring pulls."),
        N_("Raise F, and it sticks sooner. The period stays the same."),
    },
    {
        "rectifier",
        N_("Rectifier"),
        N_("Diode"),
        N_("The diode conducts only near each peak of the supply, in short, tall pulses. In "
           "between, the capacitor feeds the load, and its voltage sags."),
        N_("Raise C: the ripple shrinks, but the first surge of current grows."),
    },
    {
        "buck-converter",
        N_("Buck converter"),
        N_("Switch and diode"),
        N_("The switch chops 12 V, and the load gets the mean: D times the supply, less a little "
           "for the diode. The coil’s current ramps up and down in each period."),
        N_("Vary D. Then raise R to 30 Ω: the current now stops in each period, and the voltage "
           "rises."),
    },
};

static const HaExample SEVERAL_DOMAINS[] = {
    {
        "motor",
        N_("DC motor"),
        N_("Electromechanical"),
        N_("The gyrator turns current into torque, and speed into back voltage, which chokes the "
           "current as the motor speeds up. A load at 1.5 s slows it from 231 to 192 rad/s."),
        N_("Lower Ra: the load matters less, but the starting current grows."),
    },
    {
        "motor-control",
        N_("Motor with speed control"),
        N_("Feedback"),
        N_("Signals carry the speed back to the supply, and no power. The integral of the error "
           "raises the voltage until the speed is right, with the load as without it."),
        N_("Lower ki, and the speed only creeps back. Raise it to 10, and the speed rings; at 16 "
           "the loop is unstable."),
    },
    {
        "loudspeaker",
        N_("Loudspeaker"),
        N_("Electromechanical"),
        N_("The tone is close to the cone’s resonance, 41 Hz. Once the cone is moving, its back "
           "voltage opposes the amplifier, and the current falls."),
        N_("Move ν up or down, and the current grows either way. Above the resonance, the cone’s "
           "travel shrinks fast."),
    },
    {
        "hydraulic-lift",
        N_("Hydraulic lift"),
        N_("Hydromechanical"),
        N_("The piston is a transformer, and the platform rises at Q / A = 0.1 m/s. Oil is a "
           "spring, so the load bounces when the pump starts and stops."),
        N_("Lower β, as air in the oil would, and the bounce is slower. Widen A: less pressure, "
           "and less speed."),
    },
    {
        "thermostat",
        N_("Hotplate with thermostat"),
        N_("Electrothermal"),
        N_("All the heater’s electrical power becomes heat. The thermostat switches it off 5 K "
           "above the set temperature and on 5 K below, each at its exact instant."),
        N_("Narrow ΔT, and it switches more often. Raise Tset, and the heater is on for more of "
           "the time."),
    },
};

static const HaExampleGroup GROUPS[] = {
    {N_("First Order"), FIRST_ORDER, G_N_ELEMENTS(FIRST_ORDER)},
    {N_("Second Order"), SECOND_ORDER, G_N_ELEMENTS(SECOND_ORDER)},
    {N_("Higher Order"), HIGHER_ORDER, G_N_ELEMENTS(HIGHER_ORDER)},
    {N_("Loops, Dependent Stores, Stiffness and Chaos"), HARD_CASES, G_N_ELEMENTS(HARD_CASES)},
    {N_("Friction and Switches"), SWITCHING, G_N_ELEMENTS(SWITCHING)},
    {N_("Several Domains"), SEVERAL_DOMAINS, G_N_ELEMENTS(SEVERAL_DOMAINS)},
};

const HaExampleGroup *ha_example_groups(guint *count) {
  *count = G_N_ELEMENTS(GROUPS);
  return GROUPS;
}

const HaExample *ha_example_find(const char *name) {
  for (const HaExampleGroup *group = GROUPS; group < GROUPS + G_N_ELEMENTS(GROUPS); group++)
    for (guint i = 0; i < group->n_examples; i++)
      if (strcmp(group->examples[i].name, name) == 0)
        return &group->examples[i];
  return NULL;
}

HaDocument *ha_example_read(const HaExample *example) {
  g_autofree char *path =
      g_strdup_printf("/org/halfarrow/Halfarrow/examples/%s.bgraph", example->name);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  return ha_document_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
}
