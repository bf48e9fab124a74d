"""Reading and gating 50 MB of BVH beside assimp, and solving a take, in CPU time."""

from harness import Bench


def read_a_clip(bench: Bench) -> None:
    walk = bench.shared("data/mocap/cmu_12_01_walk.bvh")
    bench.install("assimp-utils")
    (bench.folder / "large.bvh").write_text(bench.run("bench_bvh", "make", walk, 50))
    assimp, reading, gating = bench.race(
        ["assimp", "info", "large.bvh", "-r"],
        ["bench_bvh", "read", "large.bvh"],
        ["motion-metrics", "large.bvh"],
        exits=(0, 2),  # the clip jumps back to its start each time that it repeats
    )
    bench.compare("reading, beside assimp", reading.cpu, assimp.cpu, at_least=4)
    bench.compare("motion-metrics, beside the same", gating.cpu, assimp.cpu, at_least=1.5)


def solve_a_take(bench: Bench) -> None:
    take = bench.shared("data/mocap/keypoints_pose2sim")
    views, cameras = sorted(take.glob("cam?_json")), take / "Calib_qualisys.toml"
    cost = bench.measure("take-solve", *views, "--cameras", cameras, "--fps", 60, runs=9)
    bench.time("take-solve, 100 frames from four cameras", cost.cpu)


def run(bench: Bench) -> None:
    read_a_clip(bench)
    solve_a_take(bench)
