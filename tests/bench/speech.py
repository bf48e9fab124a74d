"""The labelled speech that the lip sync jobs share."""

import json
import sys
import wave
from pathlib import Path

from harness import Bench


def clips_in(bench: Bench) -> list[Path]:
    return sorted(bench.shared("data/speech").glob("*.wav"))


def words_of(clip: Path) -> list[str]:
    return clip.with_suffix(".txt").read_text().split()


def seconds_of(clip: Path) -> float:
    with wave.open(str(clip)) as sound:
        return sound.getnframes() / sound.getframerate()


def score(bench: Bench, cues: Path, labels: Path) -> dict[str, float]:
    scorer = bench.shared("checks/score_lipsync.py")
    return json.loads(bench.run(sys.executable, scorer, cues, labels, "--json"))


def join_clips(clips: list[Path], seconds: float, stem: Path) -> float:
    """Writes at least this much of the clips, round and round, with their text and labels."""
    time, words, labels, index = 0.0, [], [], 0
    with wave.open(str(stem.with_suffix(".wav")), "wb") as joined:
        joined.setparams((1, 2, 16000, 0, "NONE", ""))
        while time < seconds:
            clip = clips[index * 7 % len(clips)]  # a stride that mixes the speakers
            with wave.open(str(clip)) as sound:
                joined.writeframes(sound.readframes(sound.getnframes()))
            end = time + seconds_of(clip)
            for line in clip.with_suffix(".phones.tsv").read_text().splitlines():
                *times, phone = line.split()
                first, last = (min(time + float(value), end) for value in times)
                labels.append(f"{first:.3f}\t{last:.3f}\t{phone}\n")
            words += words_of(clip)
            time, index = end, index + 1
    stem.with_suffix(".txt").write_text(" ".join(words))
    stem.with_suffix(".phones").write_text("".join(labels))
    return time
