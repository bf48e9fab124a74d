"""A painted disc with sixteen short bones in it, for the jobs that weigh a mesh."""

import json
import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy.spatial import Delaunay

SIDE = 1024  # pixels, and units of the world
RADIUS = 500
BONES = 16


def spacing_for(vertices: int) -> float:
    """The side of the square that each vertex has to itself."""
    return RADIUS * math.sqrt(math.pi / vertices)


def jittered_mesh(vertices: int) -> dict[str, list[float]]:
    """The Delaunay mesh of a shaken grid, inside a ring of rim points."""
    spacing = spacing_for(vertices)
    steps = np.arange(-RADIUS, RADIUS, spacing)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    grid += np.random.default_rng(1).uniform(-0.3, 0.3, grid.shape) * spacing
    angles = np.linspace(0, 2 * math.pi, round(2 * math.pi * RADIUS / spacing), endpoint=False)
    rim = RADIUS * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    inside = grid[np.hypot(*grid.T) < RADIUS - spacing / 2]
    points = np.round(np.concatenate([rim, inside]) + SIDE / 2, 4)
    triangles = Delaunay(points).simplices
    return {"vertices": points.ravel().tolist(), "triangles": triangles.ravel().tolist()}


def write_disc(path: Path, mesh: dict[str, object] | dict[str, list[float]]) -> None:
    """Writes the rig, and its picture beside it."""
    picture = Image.new("RGBA", (SIDE, SIDE))
    margin = SIDE / 2 - RADIUS
    ImageDraw.Draw(picture).ellipse([margin, margin, SIDE - margin, SIDE - margin], fill="teal")
    picture.save(path.with_name("disc.png"))
    bones = [
        {"name": f"bone{i}", "x": 230 + 180 * (i % 4), "y": 242 + 180 * (i // 4), "length": 24}
        for i in range(BONES)
    ]
    part = {
        "name": "disc",
        "image": "disc.png",
        "bones": [bone["name"] for bone in bones],
        "mesh": mesh,
        "weights": {"handleRadius": 10, "coreInset": 0},
    }
    path.write_text(json.dumps({"schema": "sinew.rig/1", "bones": bones, "parts": [part]}))
