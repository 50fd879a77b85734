#!/usr/bin/env python3
"""Runs clang-tidy on every source and test, or on the files named.

usage: tidy.py BUILD_FOLDER [FILE…]

clang-tidy spends most of its time in the libraries' headers, so files whose private names do not
clash are checked together. The files that it complains of in a batch are checked again by themselves,
and that is the last word.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MOST_FILES_IN_BATCH = 24
# The analyser follows paths through a function until it has met this many states. Its own limit,
# 225,000, would take many times as long.
MOST_STATES = 10000
# These change what the headers declare, or define what other files do.
SIGNS_OF_A_LONER = [
    "_GNU_SOURCE",
    "void *malloc(",
    '#include "problem.h"',
    "<sys/socket.h>",
    "#define N_(",
    "LLVMFuzzerTestOneInput",
    "../app/harness",
]

# Formatted code begins each of these at the margin.
DEFINITIONS = [
    r"^(?:static|[A-Z_]{2,} )[^=;(]*?(\w+)\s*[(=;\[]",
    r"^(?:typedef )?(?:struct|union) (\w+) \{",
    r"^(?:typedef\b[^\n]*[ *]|\} )(\w+);",
    r"^typedef\b[^\n(]*(?:\(\*|[ *])(\w+)\)?\(",
    r"^#define (\w+)",
]
ENUMERATORS = r"^(?:typedef )?enum\b[^;]*?\{(.*?)\}"


def private_names(text: str) -> set[str]:
    names = {name for pattern in DEFINITIONS for name in re.findall(pattern, text, re.M)}
    for body in re.findall(ENUMERATORS, text, re.M | re.S):
        names.update(re.findall(r"\b[A-Z]\w+", body))
    for constants in re.findall(r"^static const \w+ ([^;{]*);", text, re.M):
        names.update(re.findall(r"(\w+) =", constants))
    return names


def owners(file: Path) -> dict[str, Path]:
    """The file that defines each name without a prefix: this one, or a test's helper beside it."""
    text = file.read_text("utf-8")
    found = dict.fromkeys(private_names(text), file)
    if file.suffix == ".h":
        found.update(dict.fromkeys(re.findall(r"^\w[^=;(\n]*?(\w+)\(", text, re.M), file))
    for name in re.findall(r'^#include "(.*)"', text, re.M):
        if (helper := (file.parent / name).resolve()).exists():
            found.update(owners(helper))
    return found


@dataclass
class Batch:
    kind: str
    files: list[Path] = field(default_factory=list)
    names: dict[str, Path] = field(default_factory=dict)


Flags = dict[Path, list[str]]


def read_flags(build: Path) -> Flags:
    """Only those that decide what the code means. In particular, no precompiled header."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        words = shlex.split(entry["command"])
        meaningful = [word for word in words if re.match(r"-(I|isystem|D|std=)", word)]
        flags[(build / entry["file"]).resolve()] = meaningful
    return flags


def make_batches(files: list[Path], flags: Flags) -> list[list[Path]]:
    batches: list[Batch] = []
    for file in files:
        text = file.read_text("utf-8")
        names = owners(file)
        alone = file.suffix != ".c" or any(sign in text for sign in SIGNS_OF_A_LONER)
        kind = str(file if alone else any("gtk-4.0" in flag for flag in flags[file]))
        fitting = (
            batch
            for batch in batches
            if batch.kind == kind
            and len(batch.files) < MOST_FILES_IN_BATCH
            and all(batch.names.get(name, owner) == owner for name, owner in names.items())
        )
        if not (batch := next(fitting, None)):
            batches.append(batch := Batch(kind))
        batch.files.append(file)
        batch.names |= names
    return sorted((batch.files for batch in batches), key=len, reverse=True)


def tidy(file: Path, flags: list[str], build: Path) -> str:
    """What it has to complain of."""
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(file), "--"]
    limit = ["-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={MOST_STATES}"]
    done = subprocess.run(command + flags + limit, cwd=build, capture_output=True, text=True)
    return "" if done.returncode == 0 else f"{file}:\n{done.stdout}{done.stderr}"


def tidy_together(files: list[Path], flags: Flags, build: Path) -> str:
    all_flags = list(dict.fromkeys(flag for file in files for flag in flags[file]))
    # By this name the analyser knows that what the file includes is not headers.
    with tempfile.NamedTemporaryFile("w", prefix="UnifiedSource", suffix=".c") as joined:
        for number, file in enumerate(files):
            joined.write(f"#define main(...) main_{number}(__VA_ARGS__)\n")
            joined.write(f'#include "{os.path.relpath(file, build)}" // NOLINT\n#undef main\n')
        joined.flush()
        return tidy(Path(joined.name), [*all_flags, "-iquote", "."], build)


def check(files: list[Path], flags: Flags, build: Path) -> str:
    if len(files) == 1:
        return tidy(files[0], flags[files[0]], build)
    if not (complaints := tidy_together(files, flags, build)):
        return ""
    places = re.findall(r"^(\S+):\d+:\d+: error", complaints, re.M)
    blamed = {(build / place).resolve() for place in places}
    if blamed and blamed <= set(files) and "clang-diagnostic-error" not in complaints:
        parts = [[file] for file in sorted(blamed)]
    else:
        parts = [files[: len(files) // 2], files[len(files) // 2 :]]
    return "".join(check(part, flags, build) for part in parts)


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    flags = read_flags(build)
    found = [file for top in ("src", "tests") for file in (ROOT / top).rglob("*.c*")]
    files = [Path(name).resolve() for name in sys.argv[2:]]
    files = files or sorted(file for file in found if file.suffix in (".c", ".cpp"))
    if unbuilt := [str(file) for file in files if file not in flags]:
        print("No meson.build lists:", *unbuilt, file=sys.stderr)
        return 1
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        batches = make_batches(files, flags)
        complaints = "".join(pool.map(lambda batch: check(batch, flags, build), batches))
    print(complaints, end="")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
