"""Lip sync on long recordings: two threads beside one, and the cost of more audio."""

from harness import Bench, Command
from speech import clips_in, join_clips, score

MOST_GROWTH = 1.2  # in the cost of a second, from one minute to thirty
MOST_MEGABYTES = 300


def record(bench: Bench, minutes: int) -> float:
    """Writes MINUTES.wav with its text and labels, and returns its length in seconds."""
    return join_clips(clips_in(bench), 60 * minutes, bench.folder / str(minutes))


def with_text(minutes: int) -> Command:
    return ["lipsync", f"{minutes}.wav", "-d", f"{minutes}.txt", "-q", "-o", f"{minutes}.tsv"]


def race_threads(bench: Bench, label: str, command: Command) -> None:
    one, two = bench.pair([*command, "--threads", 1], [*command, "--threads", 2], runs=9)
    bench.compare(f"two threads, {label}, wall time", two.wall, one.wall, at_least=1.7)


def run(bench: Bench) -> None:
    seconds = {minutes: record(bench, minutes) for minutes in (1, 3, 30)}
    race_threads(bench, "3 minutes with text", with_text(3))
    race_threads(bench, "1 minute without", ["lipsync", "1.wav", "-q"])

    costs = {minutes: bench.measure(*with_text(minutes), runs=1) for minutes in seconds}
    rates = {minutes: cost.cpu / seconds[minutes] for minutes, cost in costs.items()}
    bench.time_growth("from 3 minutes to 30", costs[3], costs[30])
    bench.figure("1 minute: cost", rates[1], "s/s")
    bench.figure("30 minutes: cost", rates[30], "s/s", at_most=round(MOST_GROWTH * rates[1], 3))
    bench.figure("30 minutes: memory", costs[30].megabytes, "MB", at_most=MOST_MEGABYTES)
    found = score(bench, bench.folder / "30.tsv", bench.folder / "30.phones")
    bench.figure("30 minutes: score", found["score"])
