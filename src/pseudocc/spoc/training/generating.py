"""Turning examples into the trainer's pairs, and making more of them."""

import random
from collections.abc import Sequence
from dataclasses import replace

from pseudocc.ir.scope import Scope
from pseudocc.propose.lifted import in_cpp
from pseudocc.propose.model.context import Context
from pseudocc.propose.model.encoding import encode
from pseudocc.propose.model.lexicon import Lexicon
from pseudocc.propose.model.targets import to_target
from pseudocc.propose.words import words_of
from pseudocc.spoc.training.describing import NoWordingError, Writer
from pseudocc.spoc.training.examples import Example, containers_declared, names_declared
from pseudocc.spoc.training.inventing import INVENTED_SCOPE, invent
from pseudocc.spoc.training.varying import Varier
from pseudocc.targets.cpp.text.canonical import canonical
from pseudocc.targets.cpp.text.parsing import is_header, parse
from pseudocc.targets.cpp.text.tokens import names_in

_LONGEST_CODE = 170
_MOST_TARGET_TOKENS = 110


def as_pair(example: Example, lexicon: Lexicon) -> tuple[str, str] | None:
    line = encode(example.text, example.context, example.scope, lexicon)
    target = line.fits and to_target(example.code, line, lexicon.literals)
    if not target or len(target) > _MOST_TARGET_TOKENS:
        return None
    return " ".join(line.tokens), " ".join(target)


class Generator:
    """Makes the `varied` and `described` pools from the real lines."""

    def __init__(self, real: Sequence[Example], lexicon: Lexicon) -> None:
        self._real = real
        self._lexicon = lexicon
        self._varier = Varier(real, lexicon)

    def pairs(self, pool: str, count: int, seed: int) -> list[tuple[str, str]]:
        rng = random.Random(f"{pool} {seed}")
        made: list[tuple[str, str]] = []
        while len(made) < count:
            example = self._varier.vary(rng) if pool == "varied" else self._described(rng)
            if example is None or not parse(example.code):
                continue
            if pair := as_pair(replace(example, code=canonical(example.code)), self._lexicon):
                made.append(pair)
        return made

    def _described(self, rng: random.Random) -> Example | None:
        example = rng.choice(self._real) if rng.random() < 0.35 else _invented(rng)
        if example is None or not example.tree.parts:
            return None
        try:
            text = " ".join(Writer(rng).line(example.tree).split())
        except NoWordingError:
            return None
        effect = in_cpp(example.code, example.scope)
        declared = names_declared(effect)
        words = [word.text for word in words_of(text)]
        flags = [flag for flag in example.context.flags if not flag.startswith("says-")]
        for habit in ("inclusive", "exclusive"):
            flags += [f"says-{habit}"] * ("to" in words and (habit in words or rng.random() < 0.5))
        context = Context(
            tuple(flags),
            frozenset(word for word in words if rng.random() < (0.9 if word in declared else 0.3)),
            containers_declared(effect),
        )
        example = replace(example, text=text, context=context)
        return self._varier.mistyped(example, rng) if rng.random() < 0.2 else example


def _invented(rng: random.Random) -> Example | None:
    code = invent("line", rng)
    if len(code) > _LONGEST_CODE or not parse(code):
        return None
    code = canonical(code)
    used = names_in(code)
    visible = {
        n: symbol for n, symbol in INVENTED_SCOPE.names.items() if n in used or rng.random() < 0.1
    }
    scope = Scope(visible).enter(loop="break" in code or "continue" in code or rng.random() < 0.4)
    if any(fault.kind == "redeclared" for fault in in_cpp(code, scope).faults):
        return None
    is_outer = not scope.in_loop and rng.random() < 0.6
    return Example("", code, scope, Context(("opens",) * is_header(code) + ("outer",) * is_outer))
