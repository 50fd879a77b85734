#!/usr/bin/env python3
"""Times derivation and implicit solves at two sizes, and shows that a long run needs no memory."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import models
from measures import peak_memory, print_heading, print_row, run_process, show_time

# Each at about 10,000 and 100,000 elements.
FAMILIES: dict[str, tuple[Callable[[int], str], int, int]] = {
    "linear ladder": (models.ladder, 1667, 16667),
    "nonlinear ladder": (lambda size: models.ladder(size, "nonlinear"), 1667, 16667),
    "resistive mesh": (models.mesh, 45, 142),
    "rigid gear train": (models.gear_train, 3333, 33333),
}


def derivation(stopwatch: Path, folder: Path) -> None:
    print_heading("Read, assign and derive", "10,000 elements", "100,000", "Ratio", "Memory")
    for title, (write, *sizes) in FAMILIES.items():
        times = []
        for size in sizes:
            (folder / "model.bgraph").write_text(write(size))
            output = run_process([stopwatch, "derive", "model.bgraph", "4"], folder).output
            times.append(float(output.split()[0]))
        memory = peak_memory([stopwatch, "derive", "model.bgraph", "0"], folder)
        print_row(title, *map(show_time, times), f"{times[1] / times[0]:.1f}", memory)


def implicit_solves(stopwatch: Path, folder: Path) -> None:
    print_heading("Solve by `radau5`", "10,000 elements", "100,000", "Ratio")
    stiff = [models.ladder(size, "stiff") for size in (1667, 16667)]
    meshes = [models.mesh(side) for side in (45, 142)]
    for title, texts, name in ("stiff ladder", stiff, "l1.f"), ("resistive mesh", meshes, "store.e"):
        times = []
        for text in texts:
            (folder / "model.bgraph").write_text(text)
            command = ["solve", "model.bgraph", "2", "2", "radau5", "1e-4", name]
            times.append(float(run_process([stopwatch, *command], folder).output.split()[0]))
        print_row(title, *map(show_time, times), f"{times[1] / times[0]:.1f}")


def long_run(cli: Path, folder: Path) -> None:
    print_heading("Rows of CSV", "Memory")
    (folder / "model.bgraph").write_text(models.ladder(2))
    for rows in 10**4, 10**8:
        command = ["run", "model.bgraph", "--points", str(rows), "-o", "/dev/null"]
        print_row(f"{rows:,}", peak_memory([cli, *command], folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stopwatch", type=lambda path: Path(path).resolve())
    parser.add_argument("cli", type=lambda path: Path(path).resolve())
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        long_run(args.cli, Path(folder))
        derivation(args.stopwatch, Path(folder))
        implicit_solves(args.stopwatch, Path(folder))


if __name__ == "__main__":
    main()
