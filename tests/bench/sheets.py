"""Rigs of any size for the benchmarks: sheets of cloth on chains of bones, and their swaying."""

import json
import math
from pathlib import Path
from typing import Any

from harness import PROJECT

Document = dict[str, Any]

PICTURE = PROJECT / "examples/fox/brows.png"
INFLUENCES = 4
RATE = 30


def save(path: Path, document: Document) -> None:
    path.write_text(json.dumps(document))


def chain(name: str, count: int, length: float, y: float) -> list[Document]:
    """Bones that lie end to end along x."""
    step = length / count
    first = {"name": f"{name}.0", "y": y, "length": step}
    return [first] + [
        {"name": f"{name}.{i}", "parent": f"{name}.{i - 1}", "x": step, "length": step}
        for i in range(1, count)
    ]


def spline_weights(bones: list[str], along: float) -> dict[str, float]:
    """A cubic B-spline's four weights, at a share of the way along the bones; none is zero."""
    place = along * (len(bones) - INFLUENCES + 1)
    first = int(place)
    u = min(max(place - first, 0.1), 0.9)
    sixths = [(1 - u) ** 3, 3 * u**3 - 6 * u**2 + 4, -3 * u**3 + 3 * u**2 + 3 * u + 1, u**3]
    return {bones[first + i]: sixth / 6 for i, sixth in enumerate(sixths)}


def sheet(name: str, bones: list[str], columns: int, rows: int, size: float, y: float) -> Document:
    """A grid `size` long and an eighth as wide."""
    cells = [(column, row) for row in range(rows) for column in range(columns)]
    uvs = [((column + 0.5) / columns, (row + 0.5) / rows) for column, row in cells]
    corners = [row * columns + column for column, row in cells if column and row]
    offsets = [0, 1, columns, 1, columns + 1, columns]
    return {
        "name": name,
        "image": str(PICTURE),
        "bones": bones,
        "mesh": {
            "vertices": [x for u, v in uvs for x in (u * size, y + (v - 0.5) * size / 8)],
            "uvs": [x for uv in uvs for x in uv],
            "triangles": [corner - offset for corner in corners for offset in offsets],
        },
        "weights": {"painted": [spline_weights(bones, u) for u, _ in uvs]},
    }


def sheets_rig(parts: int, bones_each: int, columns: int, rows: int) -> Document:
    """Each part has a chain of its own, and each vertex four of its bones. However many parts
    there are, they cover the same region, so that all are drawn at one scale."""
    size = 400
    rig: Document = {"schema": "sinew.rig/1", "bones": [], "parts": []}
    for index in range(parts):
        name, y = f"sheet{index}", index * size / 5 / parts
        bones = chain(name, bones_each, size, y)
        rig["bones"] += bones
        rig["parts"].append(sheet(name, [bone["name"] for bone in bones], columns, rows, size, y))
    return rig


def sway(rig: Document, frames: int) -> Document:
    """Turns every bone to and fro, with a key on each third frame."""

    def track(index: int, bone: Document) -> Document:
        times = [frame / RATE for frame in range(0, frames + 1, 3)]
        keys = [{"t": t, "v": round(2 * math.sin(2 * t + index / 8), 6)} for t in times]
        return {"bone": bone["name"], "property": "rotate", "keys": keys}

    return {
        "schema": "sinew.motion/1",
        "sampleRate": RATE,
        "duration": frames / RATE,
        "tracks": [track(index, bone) for index, bone in enumerate(rig["bones"])],
    }
