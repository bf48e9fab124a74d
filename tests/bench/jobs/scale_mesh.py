"""Meshing, weighing and linting a disc at 10,000 vertices and at 100,000, in CPU time."""

import json

from disc import spacing_for, write_disc
from harness import Bench, Cost

# A plane mesh of n vertices takes n ** 1.5 steps to factorise, in any order.
MOST_SOLVING_GROWTH = round(10**1.5)


def costs_at(bench: Bench, vertices: int) -> list[Cost]:
    spacing = 1.075 * spacing_for(vertices)  # the mesher's triangles are equilateral
    write_disc(bench.folder / "disc.json", {"spacing": spacing})
    costs = bench.race(
        ["rig-build", "disc.json", "-o", "built.json"],
        ["weights-solve", "built.json", "-o", "solved.json"],
        ["weights-lint", "solved.json"],
        exits=(0, 2),
    )
    mesh = json.loads((bench.folder / "built.json").read_text())["parts"][0]["mesh"]
    bench.figure("vertices", len(mesh["vertices"]) // 2)
    return costs


def run(bench: Bench) -> None:
    build, solve, lint = zip(costs_at(bench, 10_000), costs_at(bench, 100_000))
    bench.time_growth("rig-build", *build)
    bench.time_growth("weights-solve", *solve, at_most=MOST_SOLVING_GROWTH)
    bench.time_growth("weights-lint", *lint)
