"""Plot accuracy against data: python benchmarks/data_curve.py OUT.png SEEN=RIGHT...

SEEN is the number of programs that an adapter was trained on. RIGHT is how many of 100 programs
benchmarks/english.py finds right with it.
"""

import sys
from math import sqrt

from matplotlib.figure import Figure


def plot(out: str, points: list[tuple[int, ...]]) -> None:
    seen, right = zip(*sorted(points), strict=True)
    errors = [sqrt(each * (100 - each) / 100) for each in right]
    figure = Figure(figsize=(5.5, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.errorbar(seen, right, errors, marker="o", capsize=3)
    axes.set(xlabel="Programs seen in training", ylabel="Right of 100, ± a standard error")
    axes.set(xlim=(0, None), ylim=(0, 100))
    axes.grid(alpha=0.3)
    figure.savefig(out, dpi=110)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    plot(sys.argv[1], [tuple(map(int, each.split("="))) for each in sys.argv[2:]])
