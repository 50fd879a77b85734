#!/usr/bin/env python3
"""Times the whole way from a model's text to its CSV, beside OpenModelica.

OpenModelica runs at a tolerance of 1e-6. Halfarrow runs at its own default or tighter, until it has
at least as many correct digits.
"""

import argparse
import csv
import tempfile
from pathlib import Path

import models
from measures import (
    Rows,
    digits_of_curves,
    find_peers,
    print_heading,
    print_row,
    read_rows,
    run_process,
    show_time,
)

SCRIPT = """loadFile("Ladder.mo");
simulate(Ladder, stopTime = 0.01, numberOfIntervals = 1000, tolerance = 1e-6, outputFormat = "csv",
         variableFilter = "i1|v1", {solver});
"""


def run_ours(cli: Path, rtol: float, folder: Path) -> tuple[float, Rows]:
    usage = run_process([cli, "run", "ladder.bgraph", "--rtol", f"{rtol:g}"], folder)
    return usage.seconds, [row[1:] for row in read_rows(usage.output.splitlines()[1:])]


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
    reference = run_ours(cli, 1e-11, folder)[1]
    theirs, rows = run_openmodelica(prefix, sections, folder) if prefix else (0, [])
    wanted = digits_of_curves(rows, reference) if prefix else 0
    rtol = 1e-6
    while (digits := digits_of_curves(run_ours(cli, rtol, folder)[1], reference)) < wanted:
        rtol /= 10
    ours = min(run_ours(cli, rtol, folder)[0] for _ in range(10))
    peer = [f"{show_time(theirs)} ({wanted:.1f})", f"{theirs / ours:.0f}×"]
    print_row(f"{sections:,}", f"{show_time(ours)} ({digits:.1f})", *peer if prefix else ["skipped"] * 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=lambda path: Path(path).resolve())
    args = parser.parse_args()
    print_heading("Sections", "Halfarrow (digits)", "OpenModelica (digits)", "Ratio")
    for sections in 10, 100, 1000:
        with tempfile.TemporaryDirectory() as folder:
            compare(args.cli, find_peers("bin/omc"), sections, Path(folder))


if __name__ == "__main__":
    main()
