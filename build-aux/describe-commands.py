#!/usr/bin/env python3
"""Writes the man pages and shell completions, all from what the programs say to --help.

usage: describe-commands.py OUTPUT_FOLDER DATE PROGRAM…
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

SUMMARIES = {
    "halfarrow": "draw a bond graph and watch it simulate",
    "halfarrow-cli": "simulate, analyse and export bond graphs",
    "halfarrow-motor-controller": "control Halfarrow's motor example over a real-time link",
}
OPTION = re.compile(r"  (-.*?)  +(\S.*)")
TERM = re.compile(r"  (\S.*?)  +(\S.*)")
HEADING = re.compile(r"([A-Z][\w ]*):")
PATHS = ("FILE", "DEVICE")


@dataclass
class Option:
    name: str
    value: str
    meaning: str


@dataclass
class Command:
    name: str  # empty for the program itself
    help: str

    def options(self) -> list[Option]:
        found = []
        for names, meaning in OPTION.findall(self.help):
            value = "".join(re.split(r"--[\w-]+[= ]?", names)[-1:])
            found += [Option(name, value, meaning) for name in re.findall(r"(?<!\S)--?[\w-]+", names)]
        return found

    def terms(self, heading: str) -> dict[str, str]:
        """The first column of the list under a heading, and the second."""
        section = re.search(rf"^{heading}:\n((?:  .*\n)+)", self.help, re.M)
        return dict(re.findall(r"  (\S+) +(.*)", section[1])) if section else {}


class Program:
    def __init__(self, path: str) -> None:
        def ask(*words: str) -> str:
            english = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "", "ASAN_OPTIONS": "detect_leaks=0"}
            return subprocess.check_output([path, *words, "--help"], env=english, encoding="utf-8")

        self.name = Path(path).name
        self.itself = Command("", ask())
        self.summaries = self.itself.terms("Commands")
        self.commands = [Command(name, ask(name)) for name in self.summaries] or [self.itself]

    def choices(self, command: Command, option: Option) -> str:
        """An option such as --method has its values listed under a heading such as Methods."""
        heading = option.name.lstrip("-").capitalize() + "s"
        return " ".join(command.terms(heading) or self.itself.terms(heading))


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + "".join(c if c.isascii() else rf"\[u{ord(c):04X}]" for c in text)


def man_body(text: str, heading_form: str) -> list[str]:
    """`heading_form` is the roff for a heading, with {} for its words."""
    lines = []
    for paragraph in re.split(r"\n\n+", text.strip("\n")):
        first, *rest = paragraph.splitlines()
        heading = HEADING.fullmatch(first)
        lines.append(heading_form.format(heading[1].upper()) if heading else ".PP")
        for line in rest if heading else [first, *rest]:
            term = (TERM if heading else OPTION).fullmatch(line)
            if term:
                lines += [".TP", rf"\fB{roff(term[1])}\fR", roff(term[2])]
            elif line.startswith("  "):
                lines += [".nf", roff(line), ".fi"]
            else:
                lines.append(roff(line))
    return lines


def man_page(program: Program, date: str) -> str:
    usage, _, rest = program.itself.help.partition("\n\n")
    lines = [f'.TH {program.name.upper()} 1 {date} Halfarrow', ".SH NAME"]
    lines += [f"{program.name} \\- {SUMMARIES[program.name]}", ".SH SYNOPSIS"]
    lines += [roff(usage.removeprefix("Usage:").strip()), ".SH DESCRIPTION"]
    lines += man_body(rest, ".SH {}")[1:]
    for command in program.commands:
        if command.name:
            shared = program.itself.help.split("\n\n")
            own = [part for part in command.help.split("\n\n")[1:] if part not in shared]
            lines.append(f".SH THE {command.name.upper()} COMMAND")
            lines += man_body("\n\n".join(own), ".SS {}")[1:]
    others = ", ".join(rf"\fB{name}\fR(1)" for name in SUMMARIES if name != program.name)
    lines += [".SH SEE ALSO", others, ".PP", "F1 in the window of Halfarrow opens the whole manual."]
    return "\n".join(lines).replace(".fi\n.nf\n", "") + "\n"


def bash(program: Program) -> str:
    function = "_" + program.name.replace("-", "_")
    cases = ""
    for command in program.commands:
        options = command.options()
        cases += f"  {command.name or '*'})\n"
        cases += f"    [[ $word == -* ]] && words='{' '.join(option.name for option in options)}'\n"
        cases += "    case $previous in\n"
        for option in options:
            if option.value and option.value not in PATHS:
                cases += f"    {option.name}) words='{program.choices(command, option)} ' ;;\n"
        cases += "    esac\n    ;;\n"
    first = " ".join([*program.summaries, "--help", "--version"])
    first_word = f"  ((COMP_CWORD == 1)) && words='{first}'\n" if program.summaries else ""
    return f"""# shellcheck shell=bash
{function}() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  # Bash splits --option=value in three.
  [[ $word == = ]] && word=
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case ${{COMP_WORDS[1]}} in
{cases}  esac
{first_word}  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  [[ -n $words ]] || compopt -o default
}}
complete -F {function} {program.name}
"""


def quoted(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"


def zsh(program: Program) -> str:
    def specification(command: Command, option: Option) -> str:
        meaning = re.sub(r"([\[\]:])", r"\\\1", option.meaning)
        if not option.value:
            return f"{option.name}[{meaning}]"
        choices = program.choices(command, option)
        action = "_files" if option.value in PATHS else f"({choices})" if choices else " "
        joined = "=" if f"{option.name}=" in command.help else ""
        return f"*{option.name}{joined}[{meaning}]:value:{action}"

    text = f"#compdef {program.name}\n"
    if program.summaries:
        listed = " ".join(quoted(f"{name}:{summary}") for name, summary in program.summaries.items())
        text += f"if ((CURRENT == 2)); then\n  local -a names=({listed})\n  _describe command names\n"
        text += "  return\nfi\nshift words\n((CURRENT--))\n"
    text += "case $words[1] in\n"
    for command in program.commands:
        specifications = [specification(command, option) for option in command.options()] + ["*:file:_files"]
        text += f"{command.name or '*'}) _arguments " + " \\\n  ".join(map(quoted, specifications)) + " ;;\n"
    return text + "esac\n"


def fish(program: Program) -> str:
    start = f"complete -c {program.name}"
    text = ""
    for name, summary in program.summaries.items():
        text += f"{start} -f -n __fish_use_subcommand -a {name} -d {quoted(summary)}\n"
    for command in program.commands:
        when = f" -n '__fish_seen_subcommand_from {command.name}'" if command.name else ""
        for option in command.options():
            kind = "-l" if option.name.startswith("--") else "-s"
            value = f" -x -a '{program.choices(command, option)}'" if option.value else ""
            value = " -r" if option.value in PATHS else value
            text += f"{start}{when} {kind} {option.name.lstrip('-')}{value} -d {quoted(option.meaning)}\n"
    return text


def main() -> None:
    folder, date = Path(sys.argv[1]), sys.argv[2]
    for path in sys.argv[3:]:
        program = Program(os.path.abspath(path))
        (folder / f"{program.name}.1").write_text(man_page(program, date), "utf-8")
        (folder / program.name).write_text(bash(program), "utf-8")
        (folder / f"_{program.name}").write_text(zsh(program), "utf-8")
        (folder / f"{program.name}.fish").write_text(fish(program), "utf-8")


if __name__ == "__main__":
    main()
