#!/usr/bin/env python3
"""An FMU that OpenModelica exports runs as a block, and converges on the single model."""

import tempfile
from functools import partial
from pathlib import Path

from peers import ROOT, Columns, Report, call, find_peer, halfarrow, read_columns

MOTOR = """
model Motor
  parameter Real Ra(unit = "Ohm") = 5;
  parameter Integer gear = 1;
  input Real voltage(unit = "V");
  input Boolean loaded;
  output Real speed(unit = "rad/s");
  output Real geared;
  output Boolean fast = speed > 50;
  output Integer sense = if voltage < 0 then -7 else 7;
  Real i(start = 0, fixed = true), w(start = 0, fixed = true);
equation
  0.01 * der(i) = voltage - Ra * i - 0.05 * w;
  5e-4 * der(w) = 0.05 * i - 1e-4 * w - (if loaded then 0.1 else 0);
  speed = w;
  geared = gear * w;
end Motor;
"""

SCRIPT = """
loadFile("Motor.mo");
buildModelFMU(Motor, version = "2.0", fmuType = "cs", platforms = {"static"});
getErrorString();
"""

HOST = """
fmu plant("Motor.fmu", step = 0.001, Ra = 1, gear = 3, loaded = t >= 1.5,
          voltage = 0.1 * (100 - plant.speed) + 1.5 * z)
state z(der = 100 - plant.speed)
simulate(stop = 3, points = 151)
"""


def run(folder: Path, names: str, *options: str) -> Columns:
    host = folder / "host.bgraph"
    return read_columns(halfarrow("run", host, "--allow-fmus", "--vars", names, *options))


def converge(folder: Path, coupling: str) -> str:
    example = ROOT / "data" / "examples" / "motor-control.bgraph"
    whole = read_columns(halfarrow("run", example, "--vars", "speed", "--points", "151"))["speed"]
    errors = []
    for step in (0.001, 0.0005, 0.00025):
        split = run(folder, "plant.speed", "--coupling", coupling, "--set", f"plant.step={step}")
        errors.append(max(abs(a - b) for a, b in zip(whole, split["plant.speed"])) / max(whole))
    assert all(1.7 < a / b < 2.3 for a, b in zip(errors, errors[1:])), errors
    assert errors[-1] < 0.005, errors
    return ", ".join(f"{error:.1e}" for error in errors)


def carry_other_types(folder: Path) -> str:
    seen = run(folder, "plant.speed,plant.geared,plant.fast,plant.sense")
    assert seen["plant.fast"] == [float(speed > 50) for speed in seen["plant.speed"]]
    assert seen["plant.geared"] == [3 * speed for speed in seen["plant.speed"]]
    assert seen["plant.sense"][-1] == 7
    return "integers and Booleans, in and out"


def main(folder: Path) -> None:
    omc = find_peer("omc")
    for name, text in {"Motor.mo": MOTOR, "build.mos": SCRIPT, "host.bgraph": HOST}.items():
        (folder / name).write_text(text, encoding="utf-8")
    said = call([omc, "build.mos"], folder)
    assert (folder / "Motor.fmu").exists(), said
    report = Report()
    for coupling in ("gauss-seidel", "jacobi"):
        report.check(coupling, partial(converge, folder, coupling))
    report.check("types", partial(carry_other_types, folder))
    report.end()


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
