#!/usr/bin/env python3
"""Follows the README and the manual as a reader would, and reports in TAP.

usage: test_manual.py HALFARROW_CLI CONTROLLER

Each page gets a folder with the examples, docs/files, and every block that any page says is
"saved as `NAME`". Its commands are run there, in order, and its models are simulated. What follows
a command with a prompt ($) is what it must print. Links must lead somewhere, and options exist.
"""

import math
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# Commands that are not run, by how they begin, and why.
NOT_RUN = {
    r"micromamba |HA_PEERS=": "installs or runs the peers",
    r"build-aux/|meson |sudo |dpkg-|flatpak|git ": "builds or installs the project",
    r"halfarrow ": "opens the window, which the tests of the application do",
    r"(python3 )?tests/bench/": "is a benchmark, of minutes",
    r"cc .*fmu/\*\.c": "compiles every solver again, for longer than this whole test",
    r".*--serial ": "needs a serial device",
}
# Commands that are run smaller than they are written.
SHORTENED = {r"--samples 1000+\b": "--samples 100", r"(--udp \d+ --stop) 3": r"\1 0.2"}
SLURM = {"SLURM_CPUS_PER_TASK": "2", "SLURM_ARRAY_TASK_ID": "7"}

NUMBER = r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)"


class Fault(Exception):
    pass


class NothingToRun(Exception):
    pass


@dataclass
class Block:
    line: int
    language: str
    text: str
    saved_as: str | None

    def is_model(self) -> bool:
        looks_so = re.search(r"^(\w+ -> |param |plot )", self.text, re.M)
        return self.language == "bgraph" or not self.language and bool(looks_so)

    def is_synopsis(self) -> bool:
        return self.text.startswith("halfarrow-cli") and " MODEL" in self.text

    def is_script(self) -> bool:
        looks_so = re.match(r"\$ |halfarrow-", self.text) and not self.is_synopsis()
        return self.language == "sh" or not self.language and bool(looks_so)


def blocks(text: str) -> Iterator[Block]:
    for match in re.finditer(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S):
        before = text[: match.start()]
        name = re.search(r"saved\sas\s`(.*?)`", before.rstrip().rpartition("\n\n")[2], re.I)
        yield Block(before.count("\n") + 1, match[1], match[2], name[1] if name else None)


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.M | re.S)


def shell(script: str, folder: Path) -> str:
    """What the script prints. Whatever it leaves running is stopped."""
    start = "trap 'for job in $(jobs -pr); do kill $job; done' EXIT\n"
    command = ["bash", "-e", "-o", "pipefail", "-c", start + script]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise Fault(f"status {done.returncode} from\n{script}\n{done.stderr}")
    return done.stdout


def says_the_same(shown: str, printed: str) -> bool:
    """The last digits, and numbers that are only the solver's error, may differ."""
    left, right = (re.split(NUMBER, " ".join(text.split())) for text in (shown, printed))
    return left[::2] == right[::2] and all(
        math.isclose(float(a), float(b), rel_tol=1e-3, abs_tol=1e-5)
        for a, b in zip(left[1::2], right[1::2])
    )


def free_port() -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def run_script(text: str, folder: Path) -> None:
    if text.startswith("$ "):
        for exchange in re.split(r"^\$ ", text, flags=re.M)[1:]:
            command, _, shown = exchange.partition("\n")
            if not says_the_same(shown, printed := shell(command, folder)):
                raise Fault(f"{command} prints\n{printed}")
        return
    kept = []
    for line in text.replace("\\\n", "").splitlines():
        if why := next((why for start, why in NOT_RUN.items() if re.match(start, line)), None):
            print(f"# not run, as it {why}: {line}")
        else:
            kept.append(line)
    script = "\n".join(kept)
    if not script.strip():
        raise NothingToRun
    for pattern, shorter in SHORTENED.items():
        script = re.sub(pattern, shorter, script)
    shell(re.sub(r"--udp \d+\b(?!\.)", f"--udp {free_port()}", script), folder)


def run_model(text: str, folder: Path) -> None:
    (folder / "block.bgraph").write_text(text, "utf-8")
    shell("halfarrow-cli run block.bgraph --allow-fmus --points 3", folder)


def check_mentions(page: Path, helps: dict[str, str], folder: Path) -> None:
    spans = re.findall(r"`([^`]+)`", prose(page))
    synopses = [block for block in blocks(page.read_text("utf-8")) if block.is_synopsis()]
    for span in spans + [line for block in synopses for line in block.text.splitlines()]:
        command = re.match(r"halfarrow-cli ([a-z]+)", span)
        if command and command[1] not in helps:
            raise Fault(f"there is no such command as in `{span}`")
        if command or span.startswith("--"):
            known = re.findall(r"--[\w-]+", helps[command[1]] if command else "".join(helps.values()))
            if unknown := set(re.findall(r"--[a-z][\w-]*", span)) - set(known):
                raise Fault(f"there is no option {unknown.pop()}, as in `{span}`")
        if command and ".bgraph" in span:
            shell(span.replace("\n", " "), folder)


def check_links(page: Path) -> None:
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]+`", "", prose(page))):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        if not file.exists():
            raise Fault(f"there is no {name}")
        headings = re.findall(r"^#+ (.*)", prose(file), re.M) if anchor else [""]
        if anchor not in [re.sub(r"[^\w\- ]", "", h.lower()).replace(" ", "-") for h in headings]:
            raise Fault(f"there is no heading for {target}")


def furnish(folder: Path) -> None:
    shutil.copytree(ROOT / "data/examples", folder / "data/examples")
    shutil.copytree(ROOT / "data/examples", folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "docs/files", folder, dirs_exist_ok=True)
    (folder / "src").symlink_to(ROOT / "src")
    for page in PAGES:
        for block in blocks(page.read_text("utf-8")):
            if block.saved_as:
                (folder / block.saved_as).write_text(block.text, "utf-8")


def read_helps(folder: Path) -> dict[str, str]:
    overview = shell("halfarrow-cli --help", folder)
    names = re.findall(r"^  (\w+)  ", overview.split("Commands:\n")[1].split("\n\n")[0], re.M)
    helps = {name: shell(f"halfarrow-cli {name} --help", folder) for name in names}
    return {**helps, "": overview + shell("halfarrow-motor-controller --help", folder)}


class Report:
    def __init__(self) -> None:
        self.count = 0

    @contextmanager
    def case(self, name: str) -> Iterator[None]:
        self.count += 1
        try:
            yield
            print(f"ok {self.count} {name}")
        except NothingToRun:
            print(f"ok {self.count} {name} # SKIP")
        except Fault as fault:
            print(f"not ok {self.count} {name}")
            print(f"{name}: {fault}", file=sys.stderr)


def follow(page: Path, folder: Path, helps: dict[str, str], report: Report) -> None:
    name = page.relative_to(ROOT)
    for block in blocks(page.read_text("utf-8")):
        if block.is_model():
            with report.case(f"{name}:{block.line} model"):
                run_model(block.text, folder)
        elif block.is_script():
            with report.case(f"{name}:{block.line} commands"):
                run_script(block.text, folder)
    with report.case(f"{name} links and options"):
        check_links(page)
        check_mentions(page, helps, folder)


def main() -> None:
    folders = [str(Path(program).resolve().parent) for program in sys.argv[1:]]
    os.environ.update(SLURM, PATH=os.pathsep.join([*folders, os.environ["PATH"]]))
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, XDG_DATA_HOME=scratch, XDG_CONFIG_HOME=scratch)
        furnished = Path(scratch, "furnished")
        furnish(furnished)
        helps = read_helps(furnished)
        for page in PAGES:
            folder = Path(shutil.copytree(furnished, Path(scratch, page.stem), symlinks=True))
            follow(page, folder, helps, report)
    print(f"1..{report.count}")


if __name__ == "__main__":
    main()
