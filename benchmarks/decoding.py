"""Times beam search on CTranslate2 beside Transformers' `generate`, on the built-in weights."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import torch
from latency import varied_program

from pseudocc import api, syntax
from pseudocc.models import BUILT_IN
from pseudocc.propose.model.context import contexts_of
from pseudocc.propose.model.decoder import END, LineDecoder, Tokens
from pseudocc.propose.model.encoding import encode
from pseudocc.seq2seq.model import load_model

WEIGHTS = Path(__file__).parent.parent / "weights" / "builtin"
LINES_AT_ONCE = 8


def distinct_lines(decoder: LineDecoder, count: int) -> list[Tokens]:
    outline = syntax.read(varied_program(4 * count))
    contexts, steps = contexts_of(outline), api.planner_for(outline, api.Options()).best().steps
    lines = (encode(s.text, contexts[s], step.scope, decoder.lexicon) for s, step in steps.items())
    return list(dict.fromkeys(line.tokens for line in lines))[:count]


def transformers_search(width: int) -> Callable[[list[Tokens]], list[Tokens]]:
    model = load_model(WEIGHTS)
    network, tokenizer = model.network.model, model.source.tokenizer
    end = tokenizer.token_to_id(END)
    start = tokenizer.token_to_id(model.manifest.target.start)

    def search(lines: list[Tokens]) -> list[Tokens]:
        ids = [torch.tensor([*tokenizer.encode(" ".join(line)).ids, end]) for line in lines]
        source = torch.nn.utils.rnn.pad_sequence(ids, batch_first=True, padding_value=-1)
        outputs = network.generate(
            source.clamp(min=0),
            attention_mask=source >= 0,
            decoder_start_token_id=start,
            eos_token_id=end,
            pad_token_id=end,
            forced_eos_token_id=None,
            num_beams=width,
            num_return_sequences=width,
            length_penalty=0.0,
            early_stopping=True,
            max_new_tokens=min(120, 20 + 2 * max(map(len, lines))),
        )
        best = (row[1:].tolist() for row in outputs[::width])
        return [tuple(map(tokenizer.id_to_token, row[: [*row, end].index(end)])) for row in best]

    return search


def timed(
    search: Callable[[list[Tokens]], list[Tokens]], lines: list[Tokens]
) -> tuple[float, list[Tokens]]:
    search(lines[:1])
    start = time.perf_counter()
    batches = (lines[at : at + LINES_AT_ONCE] for at in range(0, len(lines), LINES_AT_ONCE))
    best = [target for batch in batches for target in search(batch)]
    return len(lines) / (time.perf_counter() - start), best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=40)
    parser.add_argument("--beams", type=int, nargs="+", default=[5, 20, 100])
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    decoder = LineDecoder(BUILT_IN)
    lines = distinct_lines(decoder, arguments.lines)
    for width in arguments.beams:
        ours, best = timed(lambda b, w=width: [h[0][0] for h in decoder.search(b, w)], lines)
        theirs, reference = timed(transformers_search(width), lines)
        same = sum(a == b for a, b in zip(best, reference, strict=True))
        print(
            f"beam {width}: {ours:.1f} lines/s against {theirs:.1f}, {ours / theirs:.1f} times; "
            f"the best line is the same for {same} of {len(lines)}"
        )


if __name__ == "__main__":
    main()
