"""A prefix model's candidates for whole programs, in the format that the oracles read."""

import dataclasses
import json
from collections.abc import Callable, Sequence

from pseudocc.batch.journal import VERSION
from pseudocc.propose.model.prefix import PrefixModel, format_code, format_input
from pseudocc.spoc.candidate_file import CppLine, proposals_of
from pseudocc.spoc.dataset import Program
from pseudocc.targets.cpp.text.tokens import tokenize

Ranked = dict[int, list[CppLine]]


def rank_lines(
    model: PrefixModel,
    programs: Sequence[Program],
    width: int,
    gold_prefix: bool = False,
    progress: Callable[[int], None] | None = None,
) -> list[Ranked]:
    """Each program's candidates by line. A prefix of code holds the model's own best guesses.

    With `gold_prefix` it holds the gold code instead, as in the paper. No user has that.
    """
    ranked: list[Ranked] = [{} for _ in programs]
    texts: list[list[str]] = [[] for _ in programs]
    code: list[list[str]] = [[] for _ in programs]
    lines = [program.annotated_lines for program in programs]
    # All programs advance together, so that each call decodes a full batch.
    for place in range(max(map(len, lines), default=0)):
        rows = {i: programs[i].rows[own[place]] for i, own in enumerate(lines) if place < len(own)}
        inputs = [format_input(model.settings, texts[i], code[i], rows[i].text) for i in rows]
        for (i, row), found in zip(rows.items(), model.decode_inputs(inputs, width), strict=True):
            ranked[i][lines[i][place]] = [CppLine(line) for line, _ in found]
            texts[i].append(row.text)
            guess = found[0][0] if found else ""
            code[i].append(format_code(tokenize(row.code)) if gold_prefix else guess)
        if progress:
            progress(sum(map(len, ranked)))
    return ranked


def as_json_lines(programs: Sequence[Program], ranked: Sequence[Ranked], gold_prefix: bool) -> str:
    records = (
        {"version": VERSION, "gold_prefix": gold_prefix, **dataclasses.asdict(proposals_of(*pair))}
        for pair in zip(programs, ranked, strict=True)
    )
    return "".join(json.dumps(record) + "\n" for record in records)
