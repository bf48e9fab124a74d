"""Matching the outlines of 30 pairs of icons, beside flubber."""

from harness import PROJECT, Bench

RUNS = 9


def seconds_in(output: str) -> list[float]:
    return [int(microseconds) / 1e6 for microseconds in output.split()]


def run(bench: Bench) -> None:
    icons = bench.shared("data/morph")
    pairs = (icons / "pairs.tsv").read_text().splitlines()[1:]
    files = [icons / f"{name}.svg" for pair in pairs for name in pair.split()[:2]]
    median, slowest = seconds_in(bench.run("bench_morph", RUNS, *files))
    bench.time("the median pair", median, at_most=0.005)
    bench.npm("flubber@0.4.2")
    flubber = seconds_in(bench.run("node", PROJECT / "tests/bench/bench_flubber.js", RUNS, *files))
    bench.compare("the median pair, beside flubber", median, flubber[0])
    bench.compare("the slowest pair, beside flubber", slowest, flubber[1])
