#!/usr/bin/env python3
"""FMPy validates our FMUs, builds their sources, and reproduces our results in all four forms."""

import contextlib
import importlib
import importlib.util
import io
import math
import os
import re
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path
from typing import Any

from peers import EXAMPLES, Columns, Report, call, find_peer, halfarrow, read_columns

# The largest difference allowed, as a share of each variable's peak.
TOLERANCE = 1e-4
# Both sides integrate this closely, so that what differs is the model and not the solver.
RTOL = 1e-10
# The share of the run before rounding errors have grown to any size.
CHAOTIC = {"chua-circuit": 0.1}
FORMS = ("CoSimulation", "ModelExchange")

# What the examples have too little of.
SPECIAL = {
    "bouncing": "state h(der = v, x0 = 1)\nstate v(der = -9.81)\nwhen h < 0 then v = -0.8 * v\n"
    "simulate(stop = 3)\nplot h",
    "tied-stores": "input u = 5 * step(t - 0.35) + sin(t)\nSe s(u)\n1 j\nC a(1)\n0 k\nC b(3)\n"
    "R r(2)\ns -> j -> a, k\nk -> b, r\nplot b.e, a.q",
    "changing-states": "var x(x0 = 1)\nvar y(guess = 0)\nvar u\nvar v(x0 = -6)\nvar pull\n"
    "equation der(x) = u\nequation der(y) = v\nequation der(u) = -x * pull\n"
    "equation der(v) = -y * pull - 9.81\nequation x^2 + y^2 = 1\nsimulate(stop = 2)\nplot x, y",
    "nonlinear-loop": "Se s(2 + sin(t))\n1 j\nR a(e = f + f^3)\n0 k\nR b(f = tanh(e) + e^3)\n1 m\n"
    "R c(2)\nC d(1)\ns -> j -> a, k\nk -> b, m\nm -> c, d\nplot d.q, a.f",
    "no-states": "output y = square(t + 0.001, 2, 0.5) * t",
    "stiff-ladder": "Se n0(1)\n"
    + "".join(
        f"1 s{i}\nR r{i}(1)\n0 n{i}\nC c{i}({10.0 ** -(i % 7)})\n"
        f"n{i - 1} -> s{i} -> r{i}, n{i}\nn{i} -> c{i}\n"
        for i in range(1, 61)
    )
    + "plot c5.e, c20.e",
    "odd-text": 'title "<a> & \\"b\\" */ ??/ %s"\nparam time = 2 [N.m] "1 < 2 & \\\\"\n'
    "state ω(der = time - ω)\noutput int = ω",
}


def load_fmpy() -> Any:
    """Starts again under the Python that FMPy's command uses, if this one lacks it."""
    if not importlib.util.find_spec("fmpy"):
        python = find_peer("fmpy").resolve().with_name("python3")
        if python.resolve() != Path(sys.executable).resolve():
            os.execv(python, [str(python), *sys.argv])
    return importlib.import_module("fmpy")


fmpy = load_fmpy()


def simulate(fmu: Path, form: str, ours: Columns, **options: Any) -> Any:
    times = ours["time"]
    return fmpy.simulate_fmu(
        str(fmu),
        fmi_type=form,
        output=list(ours)[1:],
        output_interval=(times[-1] - times[0]) / (len(times) - 1),
        relative_tolerance=RTOL,
        record_events=False,
        stop_time=times[-1],
        timeout=30,
        **options,
    )


def compare(ours: Columns, theirs: Any) -> str:
    """FMPy may leave out a row at an event, so rows are matched by their times."""
    times = ours["time"]
    interval = (times[-1] - times[0]) / (len(times) - 1)
    matched: dict[int, Any] = {}
    for row in theirs:
        index = round((row["time"] - times[0]) / interval)
        if index < len(times) and abs(row["time"] - times[index]) < 1e-6 * interval:
            matched[index] = row
    assert len(matched) >= 0.98 * len(times), f"only {len(matched)} of {len(times)} rows"
    worst = 0.0
    for name, values in list(ours.items())[1:]:
        peak = max(abs(value) for value in values) or 1
        error, index = max((abs(row[name] - values[i]) / peak, i) for i, row in matched.items())
        assert error <= TOLERANCE, f"{name} is off by {error:.1e} at t = {times[index]}"
        worst = max(worst, error)
    return f"within {worst:.1e}"


def run_ours(model: Path, *options: str) -> Columns:
    """Rows are a power of two apart: FMPy can stall on an interval that has rounding errors."""
    start, stop = read_columns(halfarrow("run", model, "--points", "2"))["time"]
    span = (stop - start) * CHAOTIC.get(model.stem, 1)
    interval = 2.0 ** math.floor(math.log2(span / 500))
    count = math.floor(span / interval)
    grid = ["--stop", repr(start + count * interval), "--points", str(count + 1)]
    return read_columns(halfarrow("run", model, "--rtol", str(RTOL), *grid, *options))


def export(model: Path, version: str, folder: Path) -> Path:
    fmu = folder / f"{model.stem}-{version}.fmu"
    if not fmu.exists():
        halfarrow("export", model, "--fmi", version, "-o", fmu)
    return fmu


def validate(model: Path, version: str, folder: Path) -> str:
    validation = importlib.import_module("fmpy.validation")
    problems = validation.validate_fmu(str(export(model, version, folder)))
    assert not problems, problems
    return "valid"


def reproduce(model: Path, version: str, form: str, folder: Path) -> str:
    ours = run_ours(model)
    return compare(ours, simulate(export(model, version, folder), form, ours))


def take_values(version: str, form: str, folder: Path) -> str:
    model = next(example for example in EXAMPLES if example.stem == "motor")
    ours = run_ours(model, "--set", "Ra=2.5", "--set", "U=7")
    fmu = export(model, version, folder)
    return compare(ours, simulate(fmu, form, ours, start_values={"Ra": 2.5, "voltage": 7}))


def build_sources(version: str, folder: Path) -> str:
    model = next(example for example in EXAMPLES if example.stem == "dry-friction")
    bare = folder / f"sources-{version}.fmu"
    with zipfile.ZipFile(export(model, version, folder)) as whole:
        binary = next(name for name in whole.namelist() if name.endswith(".so"))
        needed = re.findall(r"\[(lib.*|ld.*)\]", call(["readelf", "-d", whole.extract(binary, folder)]))
        assert set(needed) <= {"libc.so.6", "libm.so.6"}, needed
        with zipfile.ZipFile(bare, "w") as copy:
            for name in set(whole.namelist()) - {binary}:
                copy.writestr(name, whole.read(name))
    with contextlib.redirect_stdout(io.StringIO()):
        importlib.import_module("fmpy.util").compile_platform_binary(str(bare))
    ours = run_ours(model)
    return ", ".join(compare(ours, simulate(bare, form, ours)) for form in FORMS)


def main(folder: Path) -> None:
    for name, text in SPECIAL.items():
        (folder / f"{name}.bgraph").write_text(text + "\n", encoding="utf-8")
    report = Report()
    for version in "23":
        for model in EXAMPLES + sorted(folder.glob("*.bgraph")):
            name = f"{model.stem} FMI {version}"
            report.check(name, partial(validate, model, version, folder))
            for form in FORMS:
                report.check(f"{name} {form}", partial(reproduce, model, version, form, folder))
        for form in FORMS:
            report.check(f"values FMI {version} {form}", partial(take_values, version, form, folder))
        report.check(f"sources FMI {version}", partial(build_sources, version, folder))
    report.end()


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
