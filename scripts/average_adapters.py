"""Averages two stages of one run: python scripts/average_adapters.py EARLIER LATER OUT."""

import sys

import torch

from pseudocc.seq2seq import load_model, save_model
from pseudocc.seq2seq.weights import distinct_weights


def main(earlier: str, later: str, out: str) -> None:
    others = distinct_weights(load_model(earlier).network.model)
    model = load_model(later)
    with torch.no_grad():
        for name, weight in distinct_weights(model.network.model).items():
            weight.lerp_(others[name], 0.5)
    save_model(model, out, int8=True)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
