#!/usr/bin/env python3
"""Exported C compiles without a warning, and gives our results."""

from pathlib import Path

from exports import check_all, read_rows
from peers import Columns, call, find_peer, halfarrow

COMPILER = find_peer("cc")
FLAGS = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-DEXPORTED_MAIN"]


def run(model: Path, folder: Path) -> Columns:
    halfarrow("export", model, "-o", folder / "exported.c")
    call([COMPILER, *FLAGS, "exported.c", "-o", "exported", "-lm"], folder)
    return read_rows(call([folder / "exported"]))


check_all("in C", run)
