"""Tracing, gating and rendering at ten times the frames, the parts and the vertices."""

from harness import PROJECT, Bench, Command
from sheets import save, sheets_rig, sway

Steps = dict[str, Command]


def steps_of(name: str, *tracing: object) -> Steps:
    trace = f"{name}.trace.json"
    render = ["render-skin", trace, "--width", 320, "--height", 240]
    return {
        "pose-trace": ["pose-trace", *tracing, "-o", trace],
        "motion-metrics": ["motion-metrics", trace],
        "render-skin, PNG": [*render, "-o", f"{name}-%d.png"],
        "render-skin, MP4": [*render, "-o", f"{name}.mp4"],
    }


def character(seconds: int) -> Steps:
    motions = ["walk.json", PROJECT / "tests/bench/chatter.json"]
    return steps_of(f"{seconds}s", "rig.json", *motions, "--fps", 24, "--duration", seconds)


def sheets(bench: Bench, parts: int, columns: int) -> Steps:
    name = f"{parts}x{columns}"
    rig = sheets_rig(parts, bones_each=4, columns=columns, rows=10)
    save(bench.folder / "sheets.json", rig)
    save(bench.folder / f"{name}.motion.json", sway(rig, frames=60))
    bench.run("rig-build", "sheets.json", "-o", "built.json")
    bench.run("weights-solve", "built.json", "-o", f"{name}.json")
    return steps_of(name, f"{name}.json", f"{name}.motion.json")


def grow(bench: Bench, label: str, usual: Steps, tenfold: Steps, *, keeps_memory: bool) -> None:
    for step in usual:
        costs = bench.pair(usual[step], tenfold[step], runs=3, exits=(0, 2))
        bench.time_growth(f"{label}: {step}", *costs)
        if keeps_memory:
            bench.memory_growth(f"{label}: {step}", *costs)


def run(bench: Bench) -> None:
    bench.run("rig-build", "stock:humanoid", "-o", "rig.json")
    bench.run("walk-bake", "rig.json", "--in-place", "-o", "walk.json")
    grow(bench, "6 s to a minute", character(6), character(60), keeps_memory=True)
    usual = sheets(bench, parts=20, columns=20)
    grow(bench, "20 parts to 200", usual, sheets(bench, 200, 20), keeps_memory=False)
    grow(bench, "4,000 vertices to 40,000", usual, sheets(bench, 20, 200), keeps_memory=False)
