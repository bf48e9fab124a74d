"""Lip sync on 40 labelled clips: its scores, and CPU seconds for each second of audio."""

import random
from pathlib import Path
from typing import NamedTuple

from harness import Bench
from speech import clips_in, score, seconds_of, words_of


class Limits(NamedTuple):
    score: float | None = None
    cpu: float | None = None  # seconds for each second of audio
    closures: float | None = None


INPUTS = {
    "text": Limits(0.96, 0.05, 0.96),
    "audio": Limits(0.90, 0.25),
    "phonetic": Limits(),
    "words": Limits(0.95),
    "wrong": Limits(0.89),  # a fifth of the words
    "cut": Limits(0.89),  # the text lacks its last third
}
MOST_SHORT_CUES = 0.02


def inputs_for(kind: str, clip: Path, vocabulary: list[str], folder: Path) -> list[object]:
    if kind == "words":
        return [clip.with_suffix(".words.tsv")]
    if kind in ("audio", "phonetic"):
        return [clip, "-r", "phonetic" if kind == "phonetic" else "pocketSphinx"]
    words = words_of(clip)
    if kind == "cut":
        words = words[: round(len(words) * 2 / 3)]
    if kind == "wrong":
        chance = random.Random(clip.name)
        for index in chance.sample(range(len(words)), round(len(words) / 5)):
            words[index] = chance.choice([word for word in vocabulary if word != words[index]])
    (folder / "text.txt").write_text(" ".join(words))
    return [clip, "-d", folder / "text.txt"]


def run(bench: Bench) -> None:
    clips = clips_in(bench)
    vocabulary = [word for clip in clips for word in words_of(clip)]
    for kind, limits in INPUTS.items():
        cpu = 0.0
        for clip in clips:
            inputs = inputs_for(kind, clip, vocabulary, bench.folder)
            cpu += bench.measure("lipsync", *inputs, "-q", "-o", f"{clip.stem}.tsv", runs=1).cpu
        found = score(bench, bench.folder, clips[0].parent)
        bench.figure(f"{kind}: score", found["score"], at_least=limits.score)
        bench.figure(f"{kind}: closures found", found["closure_recall"], at_least=limits.closures)
        bench.figure(f"{kind}: short cues", found["short_cue_share"], at_most=MOST_SHORT_CUES)
        bench.figure(f"{kind}: cost", cpu / sum(map(seconds_of, clips)), "s/s", at_most=limits.cpu)
