#!/usr/bin/python3
"""Times a sweep of 10,000 runs of a driven Duffing oscillator beside a SciPy loop, at equal error.

Ours is the whole process at the default tolerance. Each SciPy method gets the loosest tolerance at
which its final values are as exact as ours; it is timed on fifty of the cases, and that is scaled up.
The error is the largest over those cases, relative to the largest value, against DOP853 at 1e-13.
"""

import argparse
import importlib
import importlib.util
import math
import resource
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measures import (
    Rows,
    Solver,
    digits_of_curves,
    print_heading,
    print_row,
    run_process,
    show_time,
    time_for_digits,
)

MODEL = """param c = 0.3
param k3 = 1
Se push(0.5 * cos(1.2 * t))
1 v
I mass(1)
C spring(e = q + k3 * q^3, q0 = 1)
R damper(c)
push -> v -> mass, spring, damper
simulate(stop = 20)
"""
STOP = 20.0
GRID = ["--vary", "c=linspace(0.1,0.5,100)", "--vary", "k3=linspace(0.1,2,100)"]
STRIDE = 201  # prime to the grid's side, so that both parameters move
REPEATS = 3
SKIPPED = 77  # as Meson reads it


@dataclass
class Sweep:
    processor: float
    wall: float
    rows: Rows  # c, k3, then the measures


def processor_time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def sweep(cli: Path, folder: Path, measures: str, threads: int) -> Sweep:
    """The least times of a few repeats."""
    command = [str(cli), "sweep", "duffing.bgraph", *GRID, "--vars", "spring.q"]
    command += ["--measures", measures, "--threads", str(threads)]
    best = Sweep(math.inf, math.inf, [])
    for _ in range(REPEATS):
        began = processor_time_of_children()
        usage = run_process(command, folder)
        best.processor = min(best.processor, processor_time_of_children() - began)
        best.wall = min(best.wall, usage.seconds)
    lines = usage.output.splitlines()[1:]
    best.rows = [[float(cell or "nan") for cell in line.split(",")[1:-2]] for line in lines]
    return best


def rates_of(c: float, k3: float) -> Callable[[float, list[float]], list[float]]:
    def rates(t: float, x: list[float]) -> list[float]:
        q, p = x
        return [p, 0.5 * math.cos(1.2 * t) - c * p - q - k3 * q * q * q]

    return rates


def scipy_loop(method: str, cases: Rows) -> Solver:
    integrate = importlib.import_module("scipy.integrate")

    def final_value(case: list[float], rtol: float) -> float:
        rates, limits = rates_of(case[0], case[1]), {"rtol": rtol, "atol": rtol / 10}
        if method == "odeint":
            rows = integrate.odeint(rates, [1, 0], [0, STOP], tfirst=True, mxstep=10**6, **limits)
            return float(rows[-1, 0])
        return float(integrate.solve_ivp(rates, [0, STOP], [1, 0], method, **limits).y[0, -1])

    def solve(rtol: float, seconds: float) -> tuple[float, Rows]:
        least = math.inf
        for _ in range(REPEATS if seconds else 1):
            began = time.process_time()
            rows = [[final_value(case, rtol)] for case in cases]
            least = min(least, time.process_time() - began)
        return least, rows

    return solve


def compare_with_scipy(ours: Sweep) -> None:
    cases = ours.rows[::STRIDE]
    _, reference = scipy_loop("DOP853", cases)(1e-13, 0)

    def judge(rows: Rows) -> float:
        return digits_of_curves(rows, reference)

    digits = judge([[case[2]] for case in cases])
    print_heading(f"SciPy loop, at our {digits:.1f} digits", "Processor time", "Times ours")
    for method in ["RK45", "DOP853", "LSODA", "odeint"]:
        seconds = time_for_digits(scipy_loop(method, cases), judge, digits)
        seconds *= len(ours.rows) / len(cases)
        print_row(method, show_time(seconds), f"{seconds / ours.processor:.0f}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="an optimised halfarrow-cli")
    cli = parser.parse_args().cli.resolve()
    print_heading("Measures", "Processor time", "One thread", "Two threads", "Gain")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "duffing.bgraph").write_text(MODEL)
        for measures in ["final,peak,rms,settling", "final"]:
            one, two = sweep(cli, folder, measures, 1), sweep(cli, folder, measures, 2)
            times = [show_time(seconds) for seconds in (one.processor, one.wall, two.wall)]
            print_row(measures, *times, f"{one.wall / two.wall:.2f}")
    if not importlib.util.find_spec("scipy"):
        print("\nSciPy: skipped, since this Python does not have it.")
        return SKIPPED
    compare_with_scipy(one)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
