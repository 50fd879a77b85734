#!/usr/bin/env python3
"""Exported Octave gives our results."""

from pathlib import Path

from exports import check_all, output_names, read_rows
from peers import Columns, call, find_peer, halfarrow

OCTAVE = find_peer("octave-cli")
SCRIPT = "columns = struct2cell(exported()); dlmwrite('rows.csv', [columns{:}], 'precision', 15)"


def run(model: Path, folder: Path) -> Columns:
    halfarrow("export", model, "-o", folder / "exported.m")
    call([OCTAVE, "--norc", "--no-history", "--eval", SCRIPT], folder)
    header = ",".join(["time", *output_names(model, folder)])
    return read_rows(f"{header}\n{(folder / 'rows.csv').read_text()}")


check_all("in Octave", run)
