"""Writes the expected results of the frozen models, from their closed forms.

The models and their results never change. New syntax gets a new model, and an entry here.
"""

import math
from collections.abc import Callable
from math import exp, pi
from pathlib import Path

Row = dict[str, float]


def elements(t: float) -> Row:
    decay = exp(-t / 2)
    charge = 1 - 0.8 * decay
    braking = t / (1 + t) / (2 + charge)
    return {
        "c.q": charge, "c.energy": charge**2, "ammeter.f": 0.4 * decay, "loop.f": 0.4 * decay,
        "r.power": 4 * (0.4 * decay) ** 2, "coil.p": 12 - 10 * decay, "voltmeter.e": 5 * decay,
        "node.e": 5 * decay, "lever.e2": 3, "top.f2": 6, "tank.e": 1 + 3 * t,
        "lever.power1": 6 * (1 + 3 * t), "heater.f2": 4.5 / 300, "brake.e": (3 + t) * braking,
        "vessel.e": t**2 / 4, "wheel.f": 1.5 * t - 1, "drain.f": 6, "front.f": 1 + 2 * t,
    }


def laws(t: float) -> Row:
    return {
        "by_effort.f": 2, "by_flow.e": 9, "stiffening.e": t + t**3, "inverse.e": math.asinh(t),
        "swing.e": 2 * math.sin(t), "fast.f": math.sinh(t), "choke.f": math.atanh(t / 4),
        "quartic.f": t**3, "lamp.f2": 32 / 600, "wire.f2": 27 / 270, "bridge.f1": 1, "bridge.f2": 7,
        "beam.q1": 1 + t, "beam.e2": 7 + 7 * t, "coils.p2": 2 + 2 * t, "coils.f1": -3 - 3 * t,
        "magnet.e1": (3 + 2 * t) ** 2 / 2, "magnet.f2": (3 + 2 * t) * (2 + t),
    }


def signals(t: float) -> Row:
    z = 3 - 2 * exp(-2 * t)

    def reset_to(value: float) -> float:
        return value + t - 1.25 if t > 1.25 else t

    return {
        "u": 3, "error": 3 - z, "area": 3 * t, "twice": 2 * z, "slope": 4 * z * (3 - z),
        "y": (1 + t) ** -0.5, "root": -((1 + t) ** 0.5), "saw": t % 0.7, "count": t // 0.7,
        "level": reset_to(5), "by_q.q": reset_to(5), "by_e.q": reset_to(10),
        "by_p.p": reset_to(5), "by_f.p": reset_to(10),
    }


def functions(t: float) -> Row:
    called = {
        "sin": math.sin(t), "cos": math.cos(t), "tan": math.tan(t / 2), "asin": math.asin(t / 4),
        "acos": math.acos(t / 4), "atan": math.atan(t), "atan2": math.atan2(1 + t, -2),
        "sinh": math.sinh(t), "cosh": math.cosh(t), "tanh": math.tanh(t), "asinh": math.asinh(t),
        "atanh": math.atanh(t / 4), "exp": exp(t), "log": math.log(1 + t),
        "log10": math.log10(1 + t), "sqrt": math.sqrt(1 + t), "abs": abs(t - 0.75),
        "sign": math.copysign(1, t - 0.75), "floor": math.floor(t - 0.75),
        "ceil": math.ceil(t - 0.75), "mod": (t - 0.6) % 0.75, "min": min(t, 1.25, 2.25 - t),
        "max": max(t, 0.75), "step": t >= 1, "ramp": max(t - 0.75, 0), "pulse": 0.5 <= t < 1.5,
        "square": t % 1.25 < 0.625, "limit": min(max(t, 0.25), 1.75),
        "table": 1 + 2 * max(t - 0.25, 0) if t < 1.25 else min(2 * (t - 1.75), 0),
        "data": min(4 * t, 6 - 2 * t),
    }
    return {f"of_{name}": value for name, value in called.items()} | {
        "signs": 510 - t * t - (1 - t) * pi,
        "order": (t < 0.75) + 2 * (t <= 1.25) + 4 * (t > 0.25) + 8 * (t >= 1.75),
        "equal": (0.75 <= t < 1.75) + 2 * (t < 1.75),
        "logic": t < 0.25 or 0.75 <= t < 1.75,
        "choice": math.log(t - 1) if t > 1.25 else 2 if t > 0.25 else 3,
    }


def units(_: float) -> Row:
    pound_force = 0.45359237 * 9.80665
    coherent = "m s A K mol rad Hz N Pa J W C V F Ohm Ω S Wb T H Nm Ns Nms Pas Vs As Ws VA"
    named: Row = {name: 1 for name in coherent.split()} | {
        "g": 1e-3, "L": 1e-3, "M": 1e3, "bar": 1e5, "Wh": 3600, "Ah": 3600, "cal": 4.184,
        "eV": 1.602176634e-19, "rpm": pi / 30, "min": 60, "h": 3600, "d": 86400, "deg": pi / 180,
        "rev": 2 * pi, "t": 1e3, "cc": 1e-6, "atm": 101325, "mmHg": 13595.1 * 9.80665e-3,
        "in": 0.0254, "ft": 0.3048, "mph": 0.44704, "lb": 0.45359237, "lbf": pound_force,
        "psi": pound_force / 0.0254**2, "hp": 550 * 0.3048 * pound_force,
    }
    decades = [15, 12, 9, 6, 3, 2, 1, -1, -2, -3, -6, -6, -9, -12, -15, -18]
    for prefix, decade in zip("P T G M k h da d c m u µ n p f a".split(), decades):
        named[prefix + "V"] = 10.0**decade
    factors = {f"in_{name}": factor for name, factor in named.items()} | {
        "degree_sign": pi / 180, "per_cent": 0.01, "dot": 10, "star": 10, "middle_dot": 10,
        "space": 10, "caret": 1e-4, "digit": 1e-4, "superscript": 1e-4, "negative": 1e3,
        "half": 1e3, "fraction": 1e3, "per_second": 1e3, "bracket": 1e6, "two_slashes": 1e6,
        "milli_second": 1e-3, "metre_second": 1, "difference": 1, "turning": 2 * pi,
    }
    celsius, fahrenheit = 275.15, (2 + 459.67) * 5 / 9
    return {name: 2 * factor for name, factor in factors.items()} | {
        "in_degC": celsius, "celsius_sign": celsius,
        "in_degF": fahrenheit, "fahrenheit_sign": fahrenheit,
    }


def components(t: float) -> Row:
    return {
        "first.store.q": (1 - exp(-t / 2)) / 2, "first.near.f": exp(-t / 2) / 4,
        "second.loss.body.e": exp(-t), "varying.body.f": 0.5 / (1 + t),
        "gear.slow.power": 0.25 / (1 + t), "smooth.y": 3 * (1 - exp(-2 * t)),
    }


HALVES = [0, 0.5, 1, 1.5, 2]
MODELS: dict[str, tuple[list[float], Callable[[float], Row]]] = {
    "elements": (HALVES, elements),
    "laws": (HALVES, laws),
    "signals": (HALVES, signals),
    "functions": (HALVES, functions),
    "units": ([1], units),
    "components": (HALVES, components),
    "drawing": (HALVES, lambda t: {"store.q": 3 - 2 * exp(-t), "load.f": 2 * exp(-t), "sum": 36}),
    "steady": ([1 + t for t in HALVES], lambda t: {"x": 5 - 2 * exp(-max(t - 1.25, 0))}),
    "fixed-step": (HALVES, lambda t: {"x": 0.5 ** (2 * t)}),
    "fmu": (HALVES, lambda t: {"twice": 6 * (1 - exp(-2 * t))}),
    "spelling": (HALVES, lambda t: {"Träger.f": (2 * t - 1) / 4, "früh": t <= 1.25}),
}


def main() -> None:
    for name, (times, solution) in MODELS.items():
        rows = [{"time": t} | solution(t) for t in times]
        lines = [",".join(rows[0])] + [",".join(f"{v:.12g}" for v in row.values()) for row in rows]
        path = Path(__file__).with_name(f"{name}.expected.csv")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
