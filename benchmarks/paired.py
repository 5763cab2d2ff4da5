"""By how much each run's oracles beat the first's: python benchmarks/paired.py FIRST RUN...

Each is the --out folder of `pseudocc benchmark --candidates` or `--oracle`. The 95% intervals come
from drawing the same programs again for both runs, since a program's lines are not independent.
"""

import json
import sys
from pathlib import Path

import numpy as np

from pseudocc.spoc.scores import RANKS
from pseudocc.spoc.steps import ORACLE

DRAWS = 10_000
Ranks = dict[int, list[int | None]]


def ranks_of(run: Path) -> Ranks:
    records = map(json.loads, (run / ORACLE).read_text("utf-8").splitlines())
    return {record["index"]: record["ranks"] for record in records}


def gains(first: Ranks, other: Ranks, k: int) -> dict[str, tuple[float, float, float]]:
    """For each oracle at k, the gain in points and the ends of its interval."""
    shared = sorted(first.keys() & other.keys())
    sizes = np.array([len(first[index]) for index in shared])
    before, after = (
        np.array([sum(rank is not None and rank <= k for rank in run[index]) for index in shared])
        for run in (first, other)
    )
    drawn = np.random.default_rng(0).integers(len(shared), size=(DRAWS, len(shared)))
    found = {}
    for name, gained, whole in (
        ("Line", after - before, sizes),
        ("Program", 1.0 * (after == sizes) - (before == sizes), np.ones(len(shared))),
    ):
        low, high = np.percentile(gained[drawn].sum(1) / whole[drawn].sum(1), [2.5, 97.5])
        found[name] = 100 * gained.sum() / whole.sum(), 100 * low, 100 * high
    return found


def main(first: Path, *runs: Path) -> None:
    baseline = ranks_of(first)
    for run in runs:
        ranks = ranks_of(run)
        if not (shared := len(baseline.keys() & ranks.keys())):
            sys.exit(f"{run} and {first} have no program in common")
        print(f"{run}, on {shared} programs")
        for k in RANKS:
            for name, (gain, low, high) in gains(baseline, ranks, k).items():
                print(f"  {name} Oracle at {k}: {gain:+.1f} ({low:+.1f} to {high:+.1f})")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
