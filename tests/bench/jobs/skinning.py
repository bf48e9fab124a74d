"""Skinning 100,000 vertices with 4 influences each, beside three.js and memcpy, in CPU time."""

import json

from harness import PROJECT, Bench
from sheets import save, sheets_rig, sway

MOST_MISS = 1e-3  # on a sheet 400 units long, since both sides keep float32
TURNS = 5


def take_turns(bench: Bench) -> list[float]:
    """Seconds for our pose, for memcpy and for three.js, and how far that lands from us."""
    ours = bench.run("bench_skinning", "rig.json", "sway.json")
    peer = bench.run("node", PROJECT / "tests/bench/bench_three.js", "trace.json")
    return [float(figure) for figure in (ours + peer).split()]


def run(bench: Bench) -> None:
    rig = sheets_rig(parts=1, bones_each=32, columns=400, rows=250)
    save(bench.folder / "source.json", rig)
    save(bench.folder / "sway.json", sway(rig, frames=9))
    bench.run("rig-build", "source.json", "-o", "built.json")
    bench.run("weights-solve", "built.json", "-o", "rig.json")
    bench.run("pose-trace", "rig.json", "sway.json", "-o", "trace.json")
    versions = json.loads((PROJECT / "tests/runtimes/package.json").read_text())["dependencies"]
    bench.npm(f"three@{versions['three']}")

    ours, copying, theirs, miss = map(min, zip(*(take_turns(bench) for _ in range(TURNS))))
    bench.compare("a whole pose, beside three.js", ours, theirs, at_least=20)
    bench.compare("the same, beside memcpy of the bytes that it reads", ours, copying)
    bench.figure("the farthest vertex from three.js's", miss, "units", at_most=MOST_MISS)
