#!/usr/bin/env python3
"""Prints how many test cases passed and how many failed, given Meson's testlog.json."""

import json
import sys


def count_cases(result: str, output: str) -> tuple[int, int]:
    """Counts one program's TAP lines. One that crashed or leaked has failed at least once."""
    lines = output.splitlines()
    passed = sum(line.startswith("ok ") and "# SKIP" not in line for line in lines)
    failed = sum(line.startswith("not ok ") for line in lines)
    if result not in ("OK", "SKIP"):
        failed = max(failed, 1)
    return passed, failed


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as log:
        programs = [json.loads(line) for line in log]
    counts = [count_cases(program["result"], program["stdout"]) for program in programs]
    print(sum(passed for passed, _ in counts), sum(failed for _, failed in counts))


if __name__ == "__main__":
    main()
