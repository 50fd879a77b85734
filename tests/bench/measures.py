"""What the benchmarks share: finding peers, timing processes, and times at equal error."""

import itertools
import math
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
Rows = list[list[float]]


def find_peers(probe: str) -> Path | None:
    """The prefix that holds `probe`: HA_PEERS, or that of the omc on the path."""
    omc = shutil.which("omc")
    prefix = os.environ.get("HA_PEERS") or (omc and Path(omc).parent.parent)
    return Path(prefix) if prefix and (Path(prefix) / probe).exists() else None


@dataclass
class Usage:
    seconds: float
    output: str


def run_process(
    command: Sequence[str | Path], folder: Path, settings: Mapping[str, str] | None = None
) -> Usage:
    began = time.perf_counter()
    environment = {**os.environ, **(settings or {})}
    done = subprocess.run(command, stdout=subprocess.PIPE, cwd=folder, env=environment, check=True)
    return Usage(time.perf_counter() - began, done.stdout.decode())


def peak_memory(command: Sequence[str | Path], folder: Path) -> str:
    """By GNU time: a child of this process would be charged with Python's own memory."""
    gnu_time = shutil.which("time")
    if not gnu_time:
        return "skipped"
    run_process([gnu_time, "-f", "%M", "-o", "peak", *command], folder)
    return f"{int((folder / 'peak').read_text()) / 1024:.0f} MB"


def read_rows(lines: Sequence[str]) -> Rows:
    return [[float(cell) for cell in line.split(",")] for line in lines]


def digits_of_curves(rows: Rows, reference: Rows) -> float:
    """From the largest error in any row, relative to its curve's peak."""
    peaks = [max(abs(row[k]) for row in reference) for k in range(len(reference[0]))]
    errors = [
        abs(a - b) / peak
        for got, wanted in zip(rows, reference, strict=True)
        for a, b, peak in zip(got, wanted, peaks, strict=True)
    ]
    return -math.log10(max(*errors, 1e-16))


def digits_at_end(rows: Rows, reference: Rows) -> float:
    errors = [abs(a / b - 1) for a, b in zip(rows[-1], reference[-1], strict=True)]
    return -math.log10(max(*errors, 1e-16))


# Takes rtol and the seconds to spend on repeats. Gives the least time and the rows.
Solver = Callable[[float, float], tuple[float, Rows]]


def timed_program(command: Callable[[str, str], Sequence[str | Path]]) -> Solver:
    def solve(rtol: float, seconds: float) -> tuple[float, Rows]:
        done = subprocess.run(command(f"{rtol:g}", f"{seconds:g}"), capture_output=True, text=True)
        lines = done.stdout.splitlines()
        return (math.inf, []) if done.returncode else (float(lines[0]), read_rows(lines[1:]))

    return solve


def time_for_digits(solve: Solver, judge: Callable[[Rows], float], digits: float) -> float:
    """The time at which the digits are reached for good, between two tolerances half a decade apart.

    Errors do not fall steadily, and a lucky loose tolerance is no use to anyone. So the next tighter
    one must be as good.
    """
    tries: list[tuple[float, float]] = []
    for half_decades in itertools.count(4):
        rtol = 10 ** (-half_decades / 2)
        if rtol < 1e-13:
            return math.inf
        _, rows = solve(rtol, 0)
        tries.append((rtol, judge(rows) if rows else 0))
        if len(tries) >= 2 and min(tries[-1][1], tries[-2][1]) >= digits:
            break
    tight, reached = tries[-2]
    longer = solve(tight, 0.5)[0]
    if len(tries) == 2 or tries[-3][1] == 0:
        return longer
    loose, missed = tries[-3]
    shorter = solve(loose, 0.5)[0]
    return shorter * math.pow(longer / shorter, (digits - missed) / (reached - missed))


def show_time(seconds: float) -> str:
    if math.isinf(seconds):
        return "not reached"
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def print_heading(*titles: str) -> None:
    print("\n| " + " | ".join(titles) + " |\n" + "|---" * len(titles) + "|")


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
