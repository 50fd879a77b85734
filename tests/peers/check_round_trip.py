#!/usr/bin/env python3
"""Our Modelica exports import again to the same results."""

from pathlib import Path

from exports import check_all, modelica_names, our_run, output_names
from peers import Columns, halfarrow


def run(model: Path, folder: Path) -> Columns:
    halfarrow("export", model, "-o", folder / "Exported.mo")
    halfarrow("import", folder / "Exported.mo", "-o", folder / "imported.bgraph")
    names = output_names(model, folder)
    return dict(zip(["t", *names], our_run(folder / "imported.bgraph", modelica_names(names)).values()))


check_all("exported and imported", run, ramps=True)
