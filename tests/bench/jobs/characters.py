"""Building, correcting and playing characters, as whole processes, in CPU time."""

from harness import PROJECT, Bench

SOURCES = {
    "stock:humanoid": ["stock:humanoid"],
    "data/sheet.svg": [PROJECT / "data/sheet.svg", "--view", "side"],
    "a Figma export": [PROJECT / "tests/fixtures/characters/figma.svg"],
}


def play_a_minute(bench: Bench) -> None:
    here, minute = PROJECT / "tests/bench", ["--duration", 60]
    bench.run("rig-build", "stock:humanoid", "-o", "rig.json")
    bench.run("walk-bake", "rig.json", "--in-place", "-o", "walk.json")
    talking, baking, tracing = bench.race(
        ["pose-trace", "rig.json", "walk.json", here / "chatter.json", *minute, "-o", "shot.json"],
        ["rig-act", "rig.json", here / "minute.txt", *minute, "-o", "acting.json"],
        ["pose-trace", "rig.json", "acting.json", "-o", "shot.json"],
    )
    bench.time("pose-trace, a minute of walking and talking", talking.cpu, at_most=1)
    bench.time("rig-act and pose-trace, a minute of acting", baking.cpu + tracing.cpu, at_most=1)


def correct_a_limb(bench: Bench) -> None:
    bench.run("rig-build", bench.shared("data/skin/limb/width-12.json"), "-o", "limb.json")
    cost = bench.measure("weights-solve", "--correct", "limb.json")
    bench.time("weights-solve --correct, the widest plain limb", cost.cpu, at_most=2)


def run(bench: Bench) -> None:
    for label, source in SOURCES.items():
        cost = bench.measure("rig-build", *source, runs=9)
        bench.time(f"rig-build, {label}", cost.cpu, at_most=0.2)
    play_a_minute(bench)
    correct_a_limb(bench)
