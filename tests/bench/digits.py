#!/usr/bin/env python3
"""Prints the correct digits that each stiff method reaches on four published problems.

The problems and their reference values, in published/, are from the Test Set for IVP Solvers
(F. Mazzia and C. Magherini, University of Bari). As there, the digits are -log10 of the largest
relative error among the variables at the stop time.
"""

import argparse
import csv
import math
import re
import resource
import signal
import subprocess
from pathlib import Path

PUBLISHED = Path(__file__).resolve().parent / "published"
PROBLEMS = ["hires", "robertson", "van-der-pol", "ring-modulator"]
METHODS = ["auto", "radau5", "esdirk", "rosenbrock", "bdf"]


def measure(cli: Path, problem: str, method: str, rtol: str, patience: int) -> str:
    """One cell of the table: the digits, and the steps in brackets."""
    names, wanted = csv.reader((PUBLISHED / f"{problem}.csv").read_text().splitlines())
    command = [str(cli), "run", str(PUBLISHED / f"{problem}.bgraph"), "--stats", "--points", "2"]
    command += ["--vars", ",".join(names[1:]), "--method", method, "--rtol", rtol]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (patience, patience)),
    )
    if done.returncode == -signal.SIGKILL:
        return f"over {patience} s"
    steps = re.search(r"(\d+) steps", done.stderr)
    if done.returncode or not steps:
        return "failed"
    got = done.stdout.splitlines()[-1].split(",")
    error = max(abs(float(a) / float(b) - 1) for a, b in zip(got[1:], wanted[1:], strict=True))
    return f"{-math.log10(error):.1f} ({int(steps[1]):,})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="an optimised halfarrow-cli")
    parser.add_argument("--rtol", nargs="+", default=["1e-6", "1e-10"])
    parser.add_argument("--patience", type=int, default=15, help="processor seconds for one run")
    args = parser.parse_args()

    print("| Method | `rtol` | " + " | ".join(PROBLEMS) + " |")
    print("|---" * (2 + len(PROBLEMS)) + "|")
    for rtol in args.rtol:
        for method in METHODS:
            cells = [measure(args.cli, name, method, rtol, args.patience) for name in PROBLEMS]
            print(f"| `{method}` | {rtol} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
