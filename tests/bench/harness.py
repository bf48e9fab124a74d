"""What a benchmark job is given: ways to run and time commands, and to print a figure.

A job is a module in jobs/ with a one-line docstring and a function run(bench). Commands run in
the job's own temporary folder, with Sinew's commands and the benchmark programs on the PATH.
"""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parents[2]
MOST_TIME_GROWTH = 12  # for ten times the input
MOST_MEMORY_GROWTH = 1.2  # where memory should not grow; the rest is the allocator's noise

Command = Sequence[object]


class Skipped(Exception):
    """The job needs something that is not on this machine."""


class Failed(Exception):
    """A command did not end as the job expected."""


class Cost(NamedTuple):
    cpu: float  # seconds, user and system, over all threads
    wall: float  # seconds
    megabytes: float  # peak resident memory


def least(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(min, zip(*costs)))


class Bench:
    def __init__(self, build: Path, folder: Path) -> None:
        self.folder = folder
        self.passed = True
        path = [str(build / "bin"), str(build / "tests/bench"), os.environ["PATH"]]
        self.environment = {**os.environ, "PATH": os.pathsep.join(path)}

    # What a job needs

    def shared(self, name: str) -> Path:
        """Outside data, which lies beside the checkout."""
        path = PROJECT.parent / "shared" / name
        if not path.exists():
            raise Skipped(f"../shared/{name} is not beside the checkout")
        return path

    def install(self, *packages: str) -> None:
        """Installs those Debian packages that are missing."""
        script = 'source "$0" && install_packages "$@"'
        self.run("bash", "-c", script, PROJECT / "scripts/setup.sh", *packages)

    def npm(self, *packages: str) -> None:
        """Installs packages in the job's folder, where node's require() finds them."""
        if not shutil.which("npm"):
            raise Skipped("npm is not installed")
        quietly = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts"]
        self.run("npm", "install", *quietly, "--prefix", self.folder, *packages)
        self.environment["NODE_PATH"] = str(self.folder / "node_modules")

    # Running

    def run(self, *command: object, exits: Sequence[int] = (0,)) -> str:
        """Returns the command's standard output."""
        result = self._spawn(command)
        self._expect(command, result.returncode, exits, result.stderr)
        return result.stdout

    def measure(self, *command: object, runs: int = 3, exits: Sequence[int] = (0,)) -> Cost:
        """The least cost of several runs of a whole process."""
        return self.race(command, runs=runs, exits=exits)[0]

    def race(self, *commands: Command, runs: int = 3, exits: Sequence[int] = (0,)) -> list[Cost]:
        """The least cost of each command. They take turns, so that a busy spell slows all."""
        rounds = [[self._cost(command, exits) for command in commands] for _ in range(runs)]
        return [least(costs) for costs in zip(*rounds)]

    def pair(
        self, first: Command, second: Command, *, runs: int = 5, exits: Sequence[int] = (0,)
    ) -> tuple[Cost, Cost]:
        """Of several turns of both commands, that with the median ratio of wall times. For a long
        run beside a short one: only the short one's least cost would come from a quiet spell."""
        turns = [(self._cost(first, exits), self._cost(second, exits)) for _ in range(runs)]
        return sorted(turns, key=lambda turn: turn[0].wall / turn[1].wall)[runs // 2]

    def _spawn(self, command: Command) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )

    def _expect(self, command: Command, code: int, exits: Sequence[int], messages: str) -> None:
        if code not in exits:
            raise Failed(f"{' '.join(map(str, command))} exited {code}\n{messages}")

    def _cost(self, command: Command, exits: Sequence[int]) -> Cost:
        result = self._spawn(["bench_cost", *command])
        self._expect(command, result.returncode, (0,), result.stderr)
        code, *figures = result.stdout.split()
        self._expect(command, int(code), exits, result.stderr)
        return Cost(*map(float, figures))

    # Figures

    def figure(
        self,
        label: str,
        value: float,
        unit: str = "",
        *,
        at_least: float | None = None,
        at_most: float | None = None,
        detail: str = "",
    ) -> None:
        """Prints a figure, and fails the run if it misses a limit."""
        number = f"{value:.0f}" if value >= 1000 else f"{value:.3g}"
        line = f"  {label:52} {number:>7} {unit:8}"
        if at_least is not None:
            line += self._verdict(value >= at_least, f"at least {at_least:g}")
        if at_most is not None:
            line += self._verdict(value <= at_most, f"at most {at_most:g}")
        print(f"{line} {detail}".rstrip(), flush=True)

    def time(self, label: str, seconds: float, *, at_most: float | None = None) -> None:
        limit = None if at_most is None else at_most * 1000
        self.figure(label, seconds * 1000, "ms", at_most=limit)

    def compare(
        self, label: str, ours: float, theirs: float, *, at_least: float | None = None
    ) -> None:
        """How many times as fast ours is; both are in seconds."""
        detail = f"({ours * 1000:.4g} ms against {theirs * 1000:.4g})"
        self.figure(label, theirs / ours, "x", at_least=at_least, detail=detail)

    def time_growth(
        self, label: str, usual: Cost, tenfold: Cost, *, at_most: float | None = MOST_TIME_GROWTH
    ) -> None:
        detail = f"({usual.cpu * 1000:.0f} to {tenfold.cpu * 1000:.0f} ms)"
        self.figure(label, tenfold.cpu / usual.cpu, "x time", at_most=at_most, detail=detail)

    def memory_growth(self, label: str, usual: Cost, tenfold: Cost) -> None:
        ratio = tenfold.megabytes / usual.megabytes
        detail = f"({usual.megabytes:.1f} to {tenfold.megabytes:.1f} MB)"
        self.figure(label, ratio, "x memory", at_most=MOST_MEMORY_GROWTH, detail=detail)

    def _verdict(self, passed: bool, limit: str) -> str:
        self.passed &= passed
        return f" {'pass' if passed else 'FAIL'}, {limit}"
