"""Fits the ranker's weights for the built-in model, and writes them into the package."""

import argparse
import json
import random
from pathlib import Path

from pseudocc import api
from pseudocc.files import write_atomically
from pseudocc.propose import ranking
from pseudocc.spoc.dataset import read_split
from pseudocc.spoc.training.tuning import fit, lessons


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path, help="the development split")
    parser.add_argument("--sample", type=int, default=600, help="how many programs to use")
    parser.add_argument("--quick", action="store_true", help="keep the weights of the repairs")
    arguments = parser.parse_args()
    programs = read_split(arguments.split)
    chosen = random.Random(0).sample(programs, min(arguments.sample, len(programs)))
    repairs = not arguments.quick
    weights = fit(list(lessons(chosen, api.Options(), repairs)), ranking.weights(), repairs)
    path = Path(ranking.__file__).with_name(ranking.WEIGHTS_FILE)
    write_atomically(path, json.dumps(weights, indent=0) + "\n")


if __name__ == "__main__":
    main()
