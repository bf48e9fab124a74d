"""A textured mesh at 1024 x 1024, beside llvmpipe on as many threads, in CPU time."""

from harness import Bench

MOST_DIFFERENCE = 3  # of 255: each side rounds its weights and its blend

CASES = [
    ("one thread", ["bench_raster", 1], 2),
    ("two threads", ["bench_raster", 2], 2),
    ("one thread without AVX2", ["env", "SINEW_NO_SIMD=1", "bench_raster", 1], None),
]


def run(bench: Bench) -> None:
    differences, peer = [], ""
    for label, command, target in CASES:
        ours, theirs, difference, peer = bench.run(*command).strip().split(maxsplit=3)
        bench.compare(label, float(ours), float(theirs), at_least=target)
        differences.append(int(difference))
    largest = max(differences)
    bench.figure("the pictures differ by", largest, "of 255", at_most=MOST_DIFFERENCE, detail=peer)
