#!/usr/bin/python3
"""bench_lipsync.py LIPSYNC SHARED [JOB...]: scores lipsync on labelled speech, and times it.

The jobs are those of JOBS, and "long". Exits 2 if a figure misses its limit.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import wave
from pathlib import Path
from typing import NamedTuple


class Limits(NamedTuple):
    score: float = 0
    cpu: float = float("inf")  # seconds for each second of audio
    closures: float = 0


JOBS = {
    "text": Limits(0.96, 0.05, 0.96),
    "audio": Limits(0.90, 0.25),
    "phonetic": Limits(),
    "words": Limits(0.95),
    "wrong": Limits(0.89),
    "cut": Limits(0.89),
}
MOST_SHORT_CUES = 0.02
MOST_GROWTH = 1.2
MOST_MEGABYTES = 300


def run(*command: object) -> tuple[float, float]:
    """Returns the command's CPU seconds and peak megabytes."""
    child = subprocess.Popen([str(word) for word in command])
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def words_of(clip: Path) -> list[str]:
    return clip.with_suffix(".txt").read_text().split()


def seconds_of(clip: Path) -> float:
    with wave.open(str(clip)) as sound:
        return sound.getnframes() / sound.getframerate()


def inputs_for(job: str, clip: Path, vocabulary: list[str], folder: Path) -> list[object]:
    if job == "words":
        return [clip.with_suffix(".words.tsv")]
    if job in ("audio", "phonetic"):
        return [clip, "-r", "phonetic" if job == "phonetic" else "pocketSphinx"]
    words = words_of(clip)
    if job == "cut":
        words = words[: round(len(words) * 2 / 3)]
    if job == "wrong":
        chance = random.Random(clip.name)
        for index in chance.sample(range(len(words)), round(len(words) / 5)):
            words[index] = chance.choice([word for word in vocabulary if word != words[index]])
    (folder / "text.txt").write_text(" ".join(words))
    return [clip, "-d", folder / "text.txt"]


def score(shared: Path, cues: Path, labels: Path) -> dict[str, float]:
    scorer = shared / "checks/score_lipsync.py"
    return json.loads(subprocess.check_output([sys.executable, scorer, cues, labels, "--json"]))


def bench_clips(job: str, lipsync: str, shared: Path, clips: list[Path], folder: Path) -> bool:
    vocabulary = [word for clip in clips for word in words_of(clip)]
    cpu = 0.0
    for clip in clips:
        inputs = inputs_for(job, clip, vocabulary, folder)
        cpu += run(lipsync, *inputs, "-q", "-o", folder / f"{clip.stem}.tsv")[0]
    cpu /= sum(map(seconds_of, clips))
    found, limits = score(shared, folder, clips[0].parent), JOBS[job]
    passed = (
        found["score"] >= limits.score
        and cpu <= limits.cpu
        and found["closure_recall"] >= limits.closures
        and found["short_cue_share"] < MOST_SHORT_CUES
    )
    print(
        f"  {job:9} score {found['score']:.3f}, closures {found['closure_recall']:.1%}, short cues "
        f"{found['short_cue_share']:.1%}, {cpu:.3f} CPU s a second: {'pass' if passed else 'FAIL'}"
    )
    return passed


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


def bench_long(lipsync: str, shared: Path, clips: list[Path], folder: Path) -> bool:
    costs, megabytes, stem = [], 0.0, folder / "joined"
    for minutes in (1, 30):
        seconds = join_clips(clips, 60 * minutes, stem)
        audio, text, cues, labels = map(stem.with_suffix, (".wav", ".txt", ".tsv", ".phones"))
        cpu, megabytes = run(lipsync, audio, "-d", text, "-q", "-o", cues)
        costs.append(cpu / seconds)
        print(
            f"  {minutes:2} min    score {score(shared, cues, labels)['score']:.3f}, "
            f"{costs[-1]:.3f} CPU s a second, {megabytes:.0f} MB",
            flush=True,
        )
    passed = costs[1] <= MOST_GROWTH * costs[0] and megabytes < MOST_MEGABYTES
    print(f"  long      {costs[1] / costs[0]:.2f} times the cost: {'pass' if passed else 'FAIL'}")
    return passed


def main() -> int:
    lipsync, shared = sys.argv[1], Path(sys.argv[2])
    clips = sorted((shared / "data/speech").glob("*.wav"))
    passed = True
    for job in sys.argv[3:] or [*JOBS, "long"]:
        with tempfile.TemporaryDirectory() as folder:
            where = (lipsync, shared, clips, Path(folder))
            passed &= bench_long(*where) if job == "long" else bench_clips(job, *where)
    return 0 if passed else 2


if __name__ == "__main__":
    sys.exit(main())
