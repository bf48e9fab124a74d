"""Harmonic weights of 16 bones on a disc, beside SciPy's splu, on one thread, in CPU time."""

import json
import time
from typing import Any

import numpy as np
from disc import BONES, jittered_mesh, write_disc
from harness import Bench
from scipy import sparse
from scipy.sparse.linalg import splu

TARGETS = {10_000: 3, 100_000: 4}
MOST_DIFFERENCE = 1e-6

# What one who knows that the matrix is positive definite can ask of SuperLU.
SYMMETRIC = {
    "permc_spec": "MMD_AT_PLUS_A",
    "diag_pivot_thresh": 0,
    "options": {"SymmetricMode": True},
}


def laplacian(points: np.ndarray, triangles: np.ndarray) -> sparse.csr_matrix:
    """Cotangent weights, kept positive as in src/weights/harmonic.c."""
    first, second, apex = (np.roll(triangles, -turn, axis=1).ravel() for turn in range(3))
    u, v = points[first] - points[apex], points[second] - points[apex]
    halves = (u * v).sum(axis=1) / np.abs(np.cross(u, v)) / 2
    ends = (np.minimum(first, second), np.maximum(first, second))
    edges = sparse.csr_matrix((halves, ends), shape=(len(points), len(points)))
    edges.data = np.maximum(edges.data, 1e-3 * np.median(edges.data[edges.data > 0]))
    edges += edges.T
    return sparse.diags(np.asarray(edges.sum(axis=1)).ravel()).tocsr() - edges


def solve(part: dict[str, Any], settings: dict[str, Any]) -> tuple[np.ndarray, float]:
    """The weights for the handles of a solved part, and the CPU seconds that they took."""
    points = np.reshape(part["mesh"]["vertices"], (-1, 2))
    triangles = np.reshape(part["mesh"]["triangles"], (-1, 3))
    weights = np.zeros((len(points), BONES))
    for column, core in enumerate(part["skin"]["cores"].values()):
        weights[core["handles"], column] = 1
    free = ~weights.any(axis=1)

    start = time.process_time()
    rows = laplacian(points, triangles)[free]
    weights[free] = splu(rows[:, free].tocsc(), **settings).solve(-(rows @ weights))
    return weights, time.process_time() - start


def largest_difference(part: dict[str, Any], weights: np.ndarray) -> float:
    """Ours keep the heaviest few of each row, so theirs are scaled to sum to 1 over those."""
    largest = 0.0
    for ours, theirs in zip(part["skin"]["rows"], weights):
        kept = theirs[[int(name.removeprefix("bone")) for name in ours]]
        largest = max(largest, np.abs(kept / kept.sum() - list(ours.values())).max())
    return largest


def run(bench: Bench) -> None:
    for vertices, target in TARGETS.items():
        write_disc(bench.folder / "disc.json", jittered_mesh(vertices))
        bench.run("rig-build", "disc.json", "-o", "built.json")
        part = json.loads(bench.run("weights-solve", "built.json"))["parts"][0]
        ours, plain, tuned = [], [], []
        for _ in range(7 if vertices < 50_000 else 2):
            ours.append(float(bench.run("bench_weights", 2, "built.json")))
            weights, seconds = solve(part, {})
            plain.append(seconds)
            tuned.append(solve(part, SYMMETRIC)[1])
        bench.compare(f"{len(weights)} vertices", min(ours), min(plain), at_least=target)
        bench.compare("  beside splu in its symmetric mode", min(ours), min(tuned))
        difference = largest_difference(part, weights)
        bench.figure("  the weights differ by", difference, at_most=MOST_DIFFERENCE)
