"""What the checks against other tools share. Each is given halfarrow-cli, and prints TAP."""

import csv
import io
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = sorted((ROOT / "data" / "examples").glob("*.bgraph"))

Columns = dict[str, list[float]]


def find_peer(program: str) -> Path:
    """Ends the check as skipped if the program is absent."""
    folders = os.environ.get("PATH", "")
    if os.environ.get("HA_PEERS"):
        folders = f"{os.environ['HA_PEERS']}/bin{os.pathsep}{folders}"
    found = shutil.which(program, path=folders)
    if not found:
        print(f"1..0 # SKIP {program} is not on PATH or in $HA_PEERS/bin")
        sys.exit(0)
    return Path(found)


def call(command: Sequence[str | Path], folder: Path | None = None) -> str:
    """Gives what the command prints. OpenModelica looks for its own compilers unless told."""
    environment = {**os.environ, "CC": "gcc", "CXX": "g++"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"{Path(command[0]).name} failed: {done.stderr or done.stdout}")
    return done.stdout


def halfarrow(*arguments: str | Path) -> str:
    return call([Path(sys.argv[1]).resolve(), *arguments])


def read_columns(text: str) -> Columns:
    names, *rows = csv.reader(io.StringIO(text))
    return {name: [float(row[i]) for row in rows] for i, name in enumerate(names)}


class Report:
    """A case gives a remark if it passes, and raises if it does not."""

    def __init__(self) -> None:
        self.count = 0

    def check(self, name: str, case: Callable[[], str]) -> None:
        self.count += 1
        try:
            print(f"ok {self.count} {name}: {case()}", flush=True)
        except Exception as fault:
            print(f"not ok {self.count} {name}: {' '.join(str(fault).split())}", flush=True)

    def end(self) -> None:
        print(f"1..{self.count}")
