"""Meshing, weighing and linting a disc at 10,000 vertices and at 100,000, in CPU time."""

import json

from disc import spacing_for, write_disc
from harness import Bench, Command

# A plane mesh of n vertices takes n ** 1.5 steps to factorise, in any order.
MOST_SOLVING_GROWTH = round(10**1.5)


def steps_at(bench: Bench, vertices: int) -> list[Command]:
    spacing = 1.075 * spacing_for(vertices)  # the mesher's triangles are equilateral
    disc, built, solved = (f"{name}-{vertices}.json" for name in ("disc", "built", "solved"))
    write_disc(bench.folder / disc, {"spacing": spacing})
    build: Command = ["rig-build", disc, "-o", built]
    bench.run(*build)
    mesh = json.loads((bench.folder / built).read_text())["parts"][0]["mesh"]
    bench.figure("vertices", len(mesh["vertices"]) // 2)
    return [build, ["weights-solve", built, "-o", solved], ["weights-lint", solved]]


def run(bench: Bench) -> None:
    steps = zip(steps_at(bench, 10_000), steps_at(bench, 100_000))
    build, solve, lint = (bench.pair(usual, tenfold, exits=(0, 2)) for usual, tenfold in steps)
    bench.time_growth("rig-build", *build)
    bench.time_growth("weights-solve", *solve, at_most=MOST_SOLVING_GROWTH)
    bench.time_growth("weights-lint", *lint)
