#!/usr/bin/env python3
"""Goes past each limit of docs/limits.md, expects a refusal that says why, and reports in TAP.

usage: test_limits.py HALFARROW_CLI [--timed]

With --timed, each refusal is also timed under a 2 GiB cap, which a sanitized build cannot take.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

MIB = 1 << 20
DECAY = "0 n\nC c(1, q0 = 1)\nR r(1)\nn -> c, r\n"


@dataclass
class Case:
    name: str
    words: str
    model: str | int  # its text, or the size of a file that holds nothing
    arguments: list[str] = field(default_factory=list)
    status: int = 1
    beside: dict[str, str | int] = field(default_factory=dict)
    file: str = "m.bgraph"


def nest(levels: int, copies: int, name: str = "x") -> str:
    text = "component Level0\n  signal s = t\nend\n"
    for level in range(1, levels + 1):
        inner = "".join(f"  Level{level - 1} {name}{copy}\n" for copy in range(copies))
        text += f"component Level{level}\n{inner}end\n"
    return text + f"Level{levels} top\n"


def derivatives(count: int) -> str:
    chain = "".join(f"var x{i + 1}\nequation x{i + 1} = der(x{i})\n" for i in range(count))
    return f"var x0\nequation x0 = tan(exp(sin(t)) / (2 + cos(t * t)))\n{chain}"


def cases() -> list[Case]:
    used: dict[str, str | int] = {f"{i}.bgraph": f'use "{i + 1}.bgraph"\n' for i in range(1100)}
    deep = "(" * 100000 + "1" + ")" * 100000
    relay = "var x\nequation der(x) = 1\nwhen x > 1e-9 then x = 0\n"
    return [
        Case("size of a model", "larger than 256 MiB", 257 * MIB),
        Case("lines of a model", "more than 4000000 lines", "\n" * 4000001),
        Case("faults listed", "too many to list", "?\n" * 20000),
        Case(
            "size of data",
            "larger than 64 MiB",
            'signal s = data("d.csv", "x", t)\n',
            beside={"d.csv": 65 * MIB},
        ),
        Case("brackets", "more than 200 deep", f"signal s = {deep}\n"),
        Case("signs", "more than 200 deep", f"signal s = {'-' * 100000}1\n"),
        Case("powers", "more than 200 deep", f"signal s = {'1^' * 100000}1\n"),
        Case("depth of components", "more than 64 deep", nest(5000, 1)),
        Case("forty components of two", "2000000 declarations", nest(40, 2)),
        Case("long names in components", "MiB of names", nest(17, 2, "x" * 1000)),
        Case("used files", "at most 1000 files", 'use "0.bgraph"\n', beside=used),
        Case("derivatives of derivatives", "differentiated", derivatives(38)),
        Case("rows in the model", "1e12", DECAY + "simulate(points = 1e13)\n"),
        Case("rows by option", "1e12", DECAY, ["--points", "10000000000000"], 2),
        Case("steps", "1e12", DECAY, ["--method", "euler", "--step", "1e-13"], 2),
        Case("events that states cause", "fires without end", relay, status=3),
        Case(
            "events that time causes",
            "would not end",
            "var x\nequation der(x) = square(t, 1e-10, 0.5)\n",
            status=3,
        ),
        Case(
            "brackets in Modelica",
            "more than 100 deep",
            f"model M Real x; equation x = {deep}; end M;",
            file="m.mo",
        ),
    ]


def write(path: Path, content: str | int) -> None:
    path.write_text(content if isinstance(content, str) else "", "utf-8")
    if isinstance(content, int):
        os.truncate(path, content)


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2048 * MIB, 2048 * MIB))


def refuse(cli: Path, case: Case, timed: bool) -> tuple[bool, str]:
    with tempfile.TemporaryDirectory() as folder:
        files = {case.file: case.model, **case.beside}
        for name, content in files.items():
            write(Path(folder, name), content)
        verb = "import" if case.file.endswith(".mo") else "run"
        began = time.monotonic()
        done = subprocess.run(
            [str(cli), verb, case.file, *case.arguments],
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            preexec_fn=cap_memory if timed else None,
        )
        seconds = time.monotonic() - began
        wrote_nothing = set(os.listdir(folder)) == set(files)
    refused = done.returncode == case.status and case.words in done.stderr and wrote_nothing
    if not refused:
        print(f"{case.name}: status {done.returncode}\n{done.stderr[:600]}", file=sys.stderr)
    return refused, f", in {seconds:.2f} s" if timed else ""


def main() -> None:
    cli = Path(sys.argv[1]).resolve()
    every = cases()
    print(f"1..{len(every)}")
    for number, case in enumerate(every, 1):
        refused, note = refuse(cli, case, "--timed" in sys.argv[2:])
        print(f"{'ok' if refused else 'not ok'} {number} {case.name}{note}", flush=True)


if __name__ == "__main__":
    main()
