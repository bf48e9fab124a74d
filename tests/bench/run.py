"""run.py BUILD [JOB...]: runs the named jobs of jobs/, or all, on the programs built in BUILD.

Exits 2 if a figure misses its limit, and 1 if a job could not be finished.
"""

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Bench, Failed, Skipped

JOBS = sorted(path.stem for path in (Path(__file__).parent / "jobs").glob("*.py"))


def run_job(name: str, build: Path) -> bool:
    """False if a figure missed its limit."""
    job = importlib.import_module(f"jobs.{name}")
    print(f"{name}: {(job.__doc__ or '').splitlines()[0]}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(build, Path(folder))
        try:
            job.run(bench)
        except Skipped as reason:
            print(f"  SKIPPED: {reason}")
    print()
    return bench.passed


def main() -> int:
    build, names = Path(sys.argv[1]).resolve(), sys.argv[2:] or JOBS
    for name in names:
        if name not in JOBS:
            sys.exit(f"bench: there is no job {name}; choose from {', '.join(JOBS)}")
    try:
        missed = [name for name in names if not run_job(name, build)]
    except Failed as failure:
        sys.exit(f"bench: {failure}")
    if missed:
        print(f"Limits were missed in: {', '.join(missed)}")
    return 2 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
