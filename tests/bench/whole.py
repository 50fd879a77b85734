#!/usr/bin/env python3
"""Times the whole way from a model's text to its CSV, beside OpenModelica.

OpenModelica runs at a tolerance of 1e-6. Halfarrow is timed at as many correct digits, and at its
default tolerance.
"""

import argparse
import csv
import functools
import tempfile
from pathlib import Path

import models
from measures import (
    Rows,
    Solver,
    digits_of_curves,
    find_peers,
    print_heading,
    print_row,
    read_rows,
    run_process,
    show_time,
    time_for_digits,
)

DEFAULT_RTOL = 1e-6
REPEATS = 10
SCRIPT = """loadFile("Ladder.mo");
simulate(Ladder, stopTime = 0.01, numberOfIntervals = 1000, tolerance = 1e-6, outputFormat = "csv",
         variableFilter = "i1|v1", {solver});
"""


def ours(cli: Path, folder: Path) -> Solver:
    def solve(rtol: float, seconds: float) -> tuple[float, Rows]:
        command: list[str | Path] = [cli, "run", "ladder.bgraph", "--rtol", f"{rtol:g}"]
        runs = [run_process(command, folder) for _ in range(REPEATS if seconds else 1)]
        rows = read_rows(runs[0].output.splitlines()[1:])
        return min(run.seconds for run in runs), [row[1:] for row in rows]

    return solve


def run_openmodelica(prefix: Path, sections: int, folder: Path) -> tuple[float, Rows]:
    solver = 'method = "ida", simflags = "-idaLS=klu"' if sections > 100 else 'method = "dassl"'
    (folder / "Ladder.mo").write_text(models.ladder_in_modelica(sections))
    (folder / "run.mos").write_text(SCRIPT.format(solver=solver))
    usage = run_process([prefix / "bin/omc", "run.mos"], folder, {"CC": "gcc", "CXX": "g++"})
    with open(folder / "Ladder_res.csv") as file:
        rows = [[float(row["i1"]), float(row["v1"])] for row in csv.DictReader(file)]
    return usage.seconds, rows[:1001]


def compare(cli: Path, prefix: Path | None, sections: int, folder: Path) -> None:
    (folder / "ladder.bgraph").write_text(models.ladder(sections))
    solve = ours(cli, folder)
    judge = functools.partial(digits_of_curves, reference=solve(1e-11, 0)[1])
    seconds, rows = solve(DEFAULT_RTOL, 1)
    by_default = f"{show_time(seconds)} ({judge(rows):.1f})"
    if not prefix:
        print_row(f"{sections:,}", *["skipped"] * 3, by_default)
        return
    theirs, rows = run_openmodelica(prefix, sections, folder)
    seconds = time_for_digits(solve, judge, judge(rows))
    peer = f"{show_time(theirs)} ({judge(rows):.1f})"
    print_row(f"{sections:,}", peer, show_time(seconds), f"{theirs / seconds:.0f}×", by_default)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=lambda path: Path(path).resolve())
    args = parser.parse_args()
    print_heading("Sections", "OpenModelica (digits)", "Ours at those digits", "Ratio", "By default")
    for sections in 10, 100, 1000:
        with tempfile.TemporaryDirectory() as folder:
            compare(args.cli, find_peers("bin/omc"), sections, Path(folder))


if __name__ == "__main__":
    main()
