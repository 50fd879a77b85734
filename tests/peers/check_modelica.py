#!/usr/bin/env python3
"""OpenModelica simulates our exports to our results."""

import bisect
from pathlib import Path

from exports import check_all, modelica_names, output_names
from peers import Columns, call, find_peer, halfarrow, read_columns

OMC = find_peer("omc")
SCRIPT = """loadFile("Exported.mo");
simulate(Exported, outputFormat = "csv", simflags = "-alarm=60"); getErrorString();
"""


def run(model: Path, folder: Path) -> Columns:
    halfarrow("export", model, "-o", folder / "Exported.mo")
    (folder / "script.mos").write_text(SCRIPT)
    said = call([OMC, "script.mos"], folder)
    if "The simulation finished successfully" not in said:
        raise RuntimeError(said[said.find("messages") :])
    theirs = read_columns((folder / "Exported_res.csv").read_text())
    names = output_names(model, folder)
    times = read_columns(halfarrow("run", model, "--vars", names[0]).replace("time", "t", 1))["t"]
    # Events add rows. Of those at one of our times, the last is after the event.
    slack = 1e-8 * (times[-1] - times[0])
    rows = [bisect.bisect_right(theirs["time"], time + slack) - 1 for time in times]
    columns = {"t": [theirs["time"][row] for row in rows]}
    for name, spelling in zip(names, modelica_names(names)):
        columns[name] = [theirs[spelling][row] for row in rows]
    return columns


check_all("in OpenModelica", run, ramps=True)
