"""What the checks of exported models share. After halfarrow-cli they may be given the models to try."""

import math
import sys
import tempfile
import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path

from peers import EXAMPLES, ROOT, Columns, Report, halfarrow, read_columns

# The largest difference allowed, as a share of each variable's peak.
TOLERANCE = 1e-4
# Below this a variable is zero but for rounding.
NEGLIGIBLE = 1e-13
# Any two solvers part ways on these, so only the first of so many parts of the run is compared.
CHAOTIC = {"chua-circuit": 10}
# In Modelica its friction is a ramp, which is zero at the instant that the block is let go.
STARTS_ON_RAMP = {"dry-friction"}

SPECIAL = sorted((ROOT / "tests" / "exchange" / "models").glob("*.bgraph"))

# Writes the model at the path in a scratch folder, runs it, and gives the time and then its outputs.
Runner = Callable[[Path, Path], Columns]


def differences(ours: Columns, theirs: Columns) -> list[tuple[float, str]]:
    """By row: the largest, and the variable that has it."""
    shares = []
    for name, wanted in ours.items():
        size = max(abs(value) for value in wanted) + NEGLIGIBLE / TOLERANCE
        errors = [abs(a - b) / size for a, b in zip(theirs[name], wanted, strict=True)]
        shares.append([(math.inf if math.isnan(error) else error, name) for error in errors])
    return [max(row) for row in zip(*shares)]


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


def modelica_names(names: list[str]) -> list[str]:
    """As docs/modelica.md says, for the names that these models have."""
    reserved = {"time": "time_", "model": "model_", "flow": "flow_", "_": "v_"}
    spelt = ["".join(map(spell, name.replace(".", "_"))) for name in names]
    return [reserved.get(name, name) for name in spelt]


def spell(letter: str) -> str:
    if letter.isascii():
        return letter
    name = unicodedata.name(letter).split()[-1]
    return name.capitalize() if letter.isupper() else name.lower()


def compare(runner: Runner, ramps: bool, model: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        theirs = runner(model, Path(folder))
    ours = our_run(model, list(theirs)[1:])
    found = differences(ours, theirs)
    remark = ""
    if model.stem in CHAOTIC:
        found = found[: len(found) // CHAOTIC[model.stem]]
        remark = f" up to t = {ours['t'][len(found) - 1]:g}"
    if ramps and model.stem in STARTS_ON_RAMP:
        found[0] = (0, "")
        remark = " after the first row"
    for row, (error, name) in enumerate(found):
        if error > TOLERANCE:
            got, wanted = theirs[name][row], ours[name][row]
            raise ValueError(f"{name} is {got:.9g} at t = {ours['t'][row]:g}, not {wanted:.9g}")
    return f"differs by {max(found)[0]:.1e}{remark}"


def check_all(title: str, runner: Runner, ramps: bool = False) -> None:
    report = Report()
    for model in [Path(name).resolve() for name in sys.argv[2:]] or EXAMPLES + SPECIAL:
        report.check(f"{model.stem} {title}", partial(compare, runner, ramps, model))
    report.end()
