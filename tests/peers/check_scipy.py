#!/usr/bin/env python3
"""Exported Python gives our results."""

from pathlib import Path

from exports import check_all, read_rows
from peers import Columns, call, halfarrow


def run(model: Path, folder: Path) -> Columns:
    halfarrow("export", model, "-o", folder / "exported.py")
    return read_rows(call(["/usr/bin/python3", "-W", "error", "exported.py"], folder))


check_all("in Python", run)
