#!/usr/bin/env python3
"""Times solves beside Dormand–Prince and CVODE with compiled equations, at equal correct digits."""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import models
from measures import (
    HERE,
    Rows,
    Solver,
    digits_at_end,
    digits_of_curves,
    find_peers,
    print_heading,
    print_row,
    read_rows,
    show_time,
    time_for_digits,
    timed_program,
)

DIGITS = 5
SIZES = [10, 100, 1000]
SUNDIALS = ["cvode", "sunlinsolklu", "core"]


def compile_peer(name: str, problem: str, sections: int, folder: Path, flags: list[str]) -> Solver:
    program = folder / f"{name}-{problem}-{sections}"
    choice = [f"-DPROBLEM={problem.upper().replace('-', '_')}", f"-DSECTIONS={sections}"]
    source = HERE / "peers" / f"{name}.c"
    subprocess.run(["cc", "-O3", *choice, source, "-o", program, *flags, "-lm"], check=True)
    return timed_program(lambda rtol, seconds: [program, rtol, seconds])


def ours(stopwatch: Path, model: Path, points: int, method: str, names: list[str]) -> Solver:
    return timed_program(
        lambda rtol, seconds: [stopwatch, "solve", model, seconds, str(points), method, rtol, *names]
    )


def write_ladder(kind: str, sections: int, folder: Path) -> Path:
    model = folder / f"{kind}-{sections}.bgraph"
    model.write_text(models.ladder(sections, kind))
    return model


def compare(title: str, peer: Solver, solvers: list[Solver], judge: Callable[[Rows], float]) -> None:
    theirs = time_for_digits(peer, judge, DIGITS)
    times = [time_for_digits(solver, judge, DIGITS) for solver in solvers]
    print_row(title, show_time(theirs), *(f"{show_time(t)} ({t / theirs:.2f}×)" for t in times))


def compare_on_ladder(
    stopwatch: Path, kind: str, sections: int, peer: Solver, methods: list[str], folder: Path
) -> None:
    model = write_ladder(kind, sections, folder)
    reference = peer(1e-11, 0)[1]
    solvers = [ours(stopwatch, model, 1001, method, models.LADDER_OUTPUTS) for method in methods]
    compare(f"{kind} ladder, {sections:,}", peer, solvers, lambda r: digits_of_curves(r, reference))


def beside_compiled(stopwatch: Path, folder: Path) -> None:
    print_heading("Model", "Compiled Dormand–Prince", "`dopri5`", "`auto`")
    for kind in "linear", "nonlinear":
        for sections in SIZES:
            peer = compile_peer("dopri5", kind, sections, folder, [])
            compare_on_ladder(stopwatch, kind, sections, peer, ["dopri5", "auto"], folder)


def beside_cvode(stopwatch: Path, folder: Path) -> None:
    prefix = find_peers("include/cvode/cvode.h")
    if not prefix:
        print("\nCVODE: skipped, as HA_PEERS names no SUNDIALS.")
        return
    flags = [f"-I{prefix}/include", f"-I{prefix}/include/suitesparse", f"-L{prefix}/lib"]
    flags += [f"-Wl,-rpath,{prefix}/lib", *(f"-lsundials_{name}" for name in SUNDIALS)]
    methods = ["auto", "bdf"]
    print_heading("Model", "CVODE", *(f"`{method}`" for method in methods))
    for problem in "robertson", "hires", "van-der-pol":
        header, values = (HERE / "published" / f"{problem}.csv").read_text().splitlines()
        model, reference = HERE / "published" / f"{problem}.bgraph", [read_rows([values])[0][1:]]
        solvers = [ours(stopwatch, model, 2, method, header.split(",")[1:]) for method in methods]
        peer = compile_peer("cvode", problem, 0, folder, flags)
        compare(problem, peer, solvers, lambda rows: digits_at_end(rows, reference))
    for sections in SIZES:
        peer = compile_peer("cvode", "stiff", sections, folder, flags)
        compare_on_ladder(stopwatch, "stiff", sections, peer, methods, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stopwatch", type=lambda path: Path(path).resolve())
    parser.add_argument("--only", choices=["compiled", "cvode"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.only != "cvode":
            beside_compiled(args.stopwatch, Path(folder))
        if args.only != "compiled":
            beside_cvode(args.stopwatch, Path(folder))


if __name__ == "__main__":
    main()
