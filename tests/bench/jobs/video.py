"""The stock character at 1080p: PNG frames beside rsvg-convert, MP4, and two threads."""

import os

from harness import PROJECT, Bench, Command

FRAMES = 240
RATE = 30
FULL_HD = ["--width", 1920, "--height", 1080, "--background", "paper"]
PEER_TAKES_ONE_IN = 12  # frames, since it is slow


def film(bench: Bench) -> None:
    """The character walks on the spot and talks, so that every part moves in every frame."""
    bench.run("rig-build", "stock:humanoid", "-o", "rig.json")
    bench.run("walk-bake", "rig.json", "--in-place", "-o", "walk.json")
    motions = ["walk.json", PROJECT / "tests/bench/chatter.json"]
    timing = ["--fps", RATE, "--duration", (FRAMES - 1) / RATE]
    bench.run("pose-trace", "rig.json", *motions, *timing, "-o", "shot.json")


def render(output: str, *options: object) -> Command:
    return ["render-skin", "shot.json", *FULL_HD, "-o", output, *options]


def race_rsvg(bench: Bench) -> None:
    bench.run(*render("frame-%03d.svg", "--every", PEER_TAKES_ONE_IN))
    each = 'for frame in frame-*.svg; do rsvg-convert "$frame" -o "$frame.png"; done'
    ours, theirs = bench.race(render("frame-%03d.png", "--threads", 1), ["sh", "-ec", each])
    converted = FRAMES / PEER_TAKES_ONE_IN
    label = "a PNG frame, beside rsvg-convert"
    bench.compare(label, ours.cpu / FRAMES, theirs.cpu / converted, at_least=5)
    sizes = [(bench.folder / name).stat().st_size for name in ("frame-000.png", "frame-000.svg.png")]
    bench.figure("its size, beside rsvg-convert's", sizes[0] / sizes[1], "x")


def race_threads(bench: Bench) -> None:
    one, two = bench.pair(*(render("frame-%03d.png", "--threads", n) for n in (1, 2)), runs=9)
    bench.compare("two threads, PNG frames, wall time", two.wall, one.wall, at_least=1.7)


def race_the_clock(bench: Bench) -> None:
    """The encoder has threads of its own, so the cores are limited instead."""
    cores = [str(core) for core in sorted(os.sched_getaffinity(0))]
    limits = (["taskset", "-c", ",".join(cores[:count])] for count in (1, 2))
    one, two = bench.pair(*([*limit, *render("shot.mp4")] for limit in limits), runs=9)
    bench.compare("MP4 on two cores, beside its running time", two.wall, FRAMES / RATE, at_least=1)
    bench.compare("the same, beside one core", two.wall, one.wall, at_least=1.7)


def run(bench: Bench) -> None:
    bench.install("librsvg2-bin")
    film(bench)
    race_rsvg(bench)
    race_threads(bench)
    race_the_clock(bench)
