"""The reader's 8-bit graph beside the same weights in float32, on the answers of paired programs.

python benchmarks/reader_precision.py pairs/held-out/tuning-01.txt [--programs N]
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from pseudocc import seq2seq
from pseudocc.reader.network import Memory
from pseudocc.reader.opening import BUILT_IN, open_reader
from pseudocc.reader.training.task import load
from pseudocc.seq2seq.training.turns import encode_turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--programs", type=int, default=50)
    given = parser.parse_args()
    data = load({"folder": str(given.pairs.parent), "train": [given.pairs.name]})
    reader, exact = open_reader(None, print), seq2seq.load_model(BUILT_IN).network.model
    texts, places = encode_turns(reader.words, data.pools["programs"][: given.programs])
    losses, agreements = [], []
    for text, learnt in zip(texts.rows(), places.rows(), strict=True):
        before, wanted = np.array(learnt) - 1, np.array(text)[learnt]
        with torch.no_grad():
            full = exact(input_ids=torch.tensor([text])).logits[0].log_softmax(-1).numpy()[before]
        quick = Memory(reader.network).follow(text)[1][before]
        losses += zip(*(-each[range(len(wanted)), wanted] for each in (full, quick)), strict=True)
        agreements += list(full.argmax(1) == quick.argmax(1))
    in_full, in_8_bits = np.mean(losses, axis=0)
    print(f"{len(losses):,} tokens: loss {in_full:.4f} in float32, {in_8_bits:.4f} in 8 bits")
    print(f"the same likeliest token: {np.mean(agreements):.2%}")


if __name__ == "__main__":
    main()
