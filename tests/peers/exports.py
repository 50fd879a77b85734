"""What the checks of exported models share. After halfarrow-cli they may be given the models to try."""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from peers import EXAMPLES, ROOT, Columns, Report, halfarrow, read_columns

# The largest difference allowed, as a share of each variable's peak.
TOLERANCE = 1e-4
# Below this a variable is zero but for rounding.
NEGLIGIBLE = 1e-13

SPECIAL = sorted((ROOT / "tests" / "exchange" / "models").glob("*.bgraph"))

# Writes the model at the path in a scratch folder, runs it, and gives the time and then its outputs.
Runner = Callable[[Path, Path], Columns]


def largest_difference(ours: Columns, theirs: Columns) -> float:
    worst = 0.0
    for name, wanted in ours.items():
        got = theirs[name]
        if len(got) != len(wanted):
            raise ValueError(f"{len(got)} rows, not {len(wanted)}")
        allowed = max(map(abs, wanted)) + NEGLIGIBLE / TOLERANCE
        for time, a, b in zip(ours["t"], got, wanted):
            if not abs(a - b) <= TOLERANCE * allowed:
                raise ValueError(f"{name} is {a:.9g} at t = {time:g}, not {b:.9g}")
            worst = max(worst, abs(a - b) / allowed)
    return worst


def read_rows(text: str) -> Columns:
    """A variable may be called time, too."""
    return read_columns("t" + text.removeprefix("time"))


def our_run(model: Path, names: list[str]) -> Columns:
    return read_rows(halfarrow("run", model, "--rtol", "1e-10", "--vars", ",".join(names)))


def output_names(model: Path, folder: Path) -> list[str]:
    """As every export lists them."""
    halfarrow("export", model, "-o", folder / "names.py")
    listed = (folder / "names.py").read_text(encoding="utf-8").split("\nOUTPUTS = [\n")[1]
    return [line.split('"')[1] for line in listed.split("\n]\n")[0].splitlines()]


def compare(runner: Runner, model: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        theirs = runner(model, Path(folder))
    return f"differs by {largest_difference(our_run(model, list(theirs)[1:]), theirs):.1e}"


def check_all(runners: dict[str, Runner]) -> None:
    report = Report()
    for model in [Path(name).resolve() for name in sys.argv[2:]] or EXAMPLES + SPECIAL:
        for title, runner in runners.items():
            report.check(f"{model.stem} {title}", partial(compare, runner, model))
    report.end()
