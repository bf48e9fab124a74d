"""The pelican's checks from rig-build to motion-metrics, as whole processes, in CPU time."""

from harness import Bench

ORIGINAL = 9.0  # CPU seconds, as stated for open-game-skills' scripts; not measured here


def run(bench: Bench) -> None:
    pelican = bench.shared("data/skin/pelican")
    chain = [
        ["rig-build", pelican / "rig.json", "-o", "built.json"],
        ["weights-solve", "built.json", "-o", "solved.json"],
        ["weights-lint", "solved.json"],
        ["pose-trace", "solved.json", pelican / "motion.json", "-o", "trace.json"],
        ["motion-metrics", "trace.json"],
    ]
    costs = bench.race(*chain, runs=15)
    for command, cost in zip(chain, costs):
        bench.time(str(command[0]), cost.cpu)
    total = sum(cost.cpu for cost in costs)
    bench.compare("all five, beside the original's stated time", total, ORIGINAL, at_least=100)
