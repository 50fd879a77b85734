#!/usr/bin/env python3
"""What scripts and other tools read is the same in each language, under a decimal comma.

usage: test_languages.py HALFARROW_CLI
"""

import json
import locale
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOCALE = "de_DE.UTF-8"
MODEL = """param m = 2.5 [kg]
Se push(10.5 * step(t - 0.25))
1  v
I  mass(m)
C  spring(1 / 50.5)
R  damper(e = 1.5 * f + data("d.csv", "y", t))
push -> v -> mass, spring, damper
plot spring.q
simulate(stop = 1.5, points = 4)
"""
FILES = {
    "m.bgraph": MODEL,
    "d.csv": "time,y\n0,0.25\n0.5,0.3\n1,0.2\n1.5,0.35\n",
    "m.mo": "model M parameter Real k = 0.5; Real x(start = 1.5); equation der(x) = -k * x; end M;",
}


def without_comments(text: str) -> str:
    """Of C, Python, Octave, Modelica and TeX alike."""
    text = re.sub(r'/\*.*?\*/|""".*?"""', "", text, flags=re.S)
    return " ".join(re.sub(r"(//|# |% ).*", "", text).split())


def without_messages(text: str) -> str:
    return repr(json.loads(text, object_hook=lambda fields: {**fields, "message": None}))


def outlines(text: str) -> str:
    return " ".join(re.findall(r' d="[^"]*"', text))


# A command, and the part of its output that must not change.
COMMANDS: dict[str, Callable[[str], str]] = {
    "run m.bgraph --units --set m=0.5 --rtol 1.5e-7": str,
    "run m.bgraph --decimal comma": str,
    "sweep m.bgraph --vary m=1.5,2.5": str,
    "sweep m.bgraph --vary m=normal(2.5,0.1) --samples 5 --bands 2.5,50": str,
    "linearize m.bgraph --response --points 3 --from 0.5 --to 2.5": str,
    "realtime m.bgraph --speed max --step 0.125 --stop 0.5": str,
    "check m.bgraph --json": without_messages,
    "energy m.bgraph --json": without_messages,
    "linearize m.bgraph --at 0.5 --json": without_messages,
    "fit m.bgraph --data d.csv --params m --column spring.q=y --json": without_messages,
    "import m.mo": without_comments,
    "export m.bgraph -o out.c": without_comments,
    "export m.bgraph -o out.py": without_comments,
    "export m.bgraph -o out.m": without_comments,
    "export m.bgraph -o out.mo": without_comments,
    "export m.bgraph -o out.tex": without_comments,
    "export m.bgraph -o out.svg": outlines,
}


def call(cli: Path, folder: Path, command: str, language: str) -> str:
    settings = {"LC_ALL": LOCALE, "LANGUAGE": language} if language else {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        [str(cli), *command.split()],
        cwd=folder,
        env={**os.environ, **settings, "HALFARROW_LOCALEDIR": str(folder)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    return (folder / command.split()[-1]).read_text("utf-8") if " -o " in command else done.stdout


def furnish(folder: Path, languages: list[str]) -> None:
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    for language in languages:
        catalogue = folder / language / "LC_MESSAGES/halfarrow.mo"
        catalogue.parent.mkdir(parents=True)
        subprocess.run(["msgfmt", "-o", catalogue, ROOT / f"po/{language}.po"], check=True)


def main() -> None:
    try:
        locale.setlocale(locale.LC_NUMERIC, LOCALE)
    except locale.Error:
        print("1..0 # SKIP there is no German locale")
        return
    cli = Path(sys.argv[1]).resolve()
    languages = sorted(path.stem for path in ROOT.glob("po/*.po"))
    print(f"1..{len(COMMANDS) + 1}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        furnish(folder, languages)
        helps = {call(cli, folder, "--help", language) for language in ["", *languages]}
        print("ok" if len(helps) == len(languages) + 1 else "not ok", "1 each language is spoken")
        for number, (command, part) in enumerate(COMMANDS.items(), 2):
            outputs = {part(call(cli, folder, command, language)) for language in ["", *languages]}
            same = len(outputs) == 1 and all(outputs)
            print("ok" if same else "not ok", number, command)
            if not same:
                print(*outputs, sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main()
