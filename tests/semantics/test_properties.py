"""Changes that leave a program's meaning alone leave its output alone. The programs are random."""

import io
import random
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cache
from unittest.mock import patch

import pytest

from pseudocc.targets.languages import Source, speller
from tests.ir.programs import program_of

FORMS = {
    "english": ("read {0}", "{0} = {1}", "print {0}"),
    "book": ("read {0}", "{0} <- {1}", "print {0}"),
    "contest": ("create integer {0}\nread {0}", "set {0} to {1}", "print {0}"),
    "cambridge": ("DECLARE {0} : INTEGER\nINPUT {0}", "{0} <- {1}", "OUTPUT {0}"),
    "textbook": ("Declare Integer {0}\nInput {0}", "Set {0} = {1}", "Display {0}"),
}
INPUTS = ("p", "q")
OPERATORS = ("+", "-", "*", "/", "/", "mod", "div")
OTHER_NAMES = ("left", "Class", "int_", "y1", "power", "to_text", "None_", "größe", "value_1")
CASES = [(style, seed) for style in FORMS for seed in (*range(6), 15, 29)]


@dataclass(frozen=True)
class Program:
    """Each step is a name and its value, or None and what is printed."""

    style: str
    steps: tuple

    def text(self, names=None, before=(), after=()):
        def spelt(value):
            if isinstance(value, tuple):
                return f"({spelt(value[1])} {value[0]} {spelt(value[2])})"
            return (names or {}).get(value, value)

        read, store, show = FORMS[self.style]
        lines = [*(read.format(spelt(name)) for name in INPUTS), *before]
        for name, value in self.steps:
            said = spelt(value)[1:-1] if isinstance(value, tuple) else spelt(value)
            lines.append(store.format(spelt(name), said) if name else show.format(said))
        return "\n".join((*lines, *after))

    def output(self, **changes):
        return output_of(self.text(**changes), self.style)


@cache
def output_of(text, style):
    code = compile(Source(speller("python")(program_of(text, style))).text, "program", "exec")
    with (
        patch.object(sys, "stdin", io.StringIO("-7\n4\n9\n")),
        redirect_stdout(io.StringIO()) as out,
    ):
        exec(code, {"__name__": "__main__"})
    assert out.getvalue()
    return out.getvalue()


def expression(chance, names, depth):
    if not depth:
        return chance.choice(names)
    operator, left = chance.choice(OPERATORS), expression(chance, names, depth - 1)
    if operator in ("+", "-", "*") and chance.random() < 0.6:
        return operator, left, expression(chance, names, chance.randrange(depth))
    return operator, left, chance.choice("2357")


def invented(style, seed):
    chance = random.Random(f"{style} {seed}")
    steps = [("u", expression(chance, INPUTS, 2))]
    steps += [(None, expression(chance, (*INPUTS, "u"), depth)) for depth in (2, 3)]
    steps.append((None, (">", *(expression(chance, INPUTS, 1) for _ in "ab"))))
    return Program(style, tuple(steps)), chance


def with_part_named(value, chance):
    """An inner expression, and the whole with `part` in its place."""
    at = chance.choice([at for at in (1, 2) if isinstance(value[at], tuple)])
    part, stand_in = value[at], "part"
    if isinstance(part[1], tuple) and chance.random() < 0.5:
        part, stand_in = with_part_named(part, chance)
    return part, (*value[:at], stand_in, *value[at + 1 :])


@pytest.mark.parametrize(("style", "seed"), CASES)
def test_naming_a_subexpression(style, seed):
    program, chance = invented(style, seed)
    at = chance.randrange(len(program.steps))
    name, value = program.steps[at]
    part, rest = with_part_named(value, chance)
    steps = (*program.steps[:at], ("part", part), (name, rest), *program.steps[at + 1 :])
    changed = replace(program, steps=steps)
    assert changed.output() == program.output(), changed.text()


@pytest.mark.parametrize(("style", "seed"), CASES)
def test_renaming_the_variables(style, seed):
    program, chance = invented(style, seed)
    names = dict(zip((*INPUTS, "u"), chance.sample(OTHER_NAMES, 3), strict=True))
    assert program.output(names=names) == program.output(), program.text(names)


@pytest.mark.parametrize(("style", "seed"), CASES)
def test_adding_an_unrelated_line(style, seed):
    program, chance = invented(style, seed)
    read, store, _ = FORMS[style]
    values = ("0.5", '"text"', "[1, 2]", "9 mod 4", "3 > 2", "6 | 1")
    lines = {"before": [store.format("spare", chance.choice(values))], "after": [read.format("w")]}
    assert program.output(**lines) == program.output(), program.text(**lines)


@pytest.mark.parametrize(
    ("text", "addition"),
    [
        ("read p, q\nprint p > q", "read c"),
        ("p = 7\nprint p / 2", "v = [1, 2, 3, 4]\nspare = v[p / 2]"),
        ("p = 7\nprint p / 2", "spare = p mod 2"),
        ("function bump(v)\n  v[0] = v[0] + 1\nw = [1, 2]\nbump(w)\nprint w[0]", "bump([7, 8])"),
    ],
)
def test_a_later_line_leaves_an_earlier_one_alone(text, addition):
    assert output_of(f"{text}\n{addition}", None) == output_of(text, None)
