"""Refusing input that is past a limit, with 1 GB of address space, in wall time."""

import statistics
import sys

from harness import PROJECT, Bench


def run(bench: Bench) -> None:
    cases = bench.run(sys.executable, PROJECT / "tests/faults/oversize.py").splitlines()
    commands = [case.split("\t")[1] for case in cases]
    walls = {
        command: bench.measure("bash", "-c", f"ulimit -v 1048576; {command}", exits=(1,)).wall
        for command in commands
    }
    slowest = max(commands, key=walls.__getitem__)
    bench.time(f"the median of {len(walls)} cases", statistics.median(walls.values()))
    bench.time(f"the slowest: {slowest}", walls[slowest], at_most=1)
