"""Inputs that take a model answer through each of its branches, and to each of its boundaries."""

import json
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pseudocc.diagnostics import InputError
from pseudocc.ir import nodes as ir
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.passes.sampling import Sampler, Value
from pseudocc.ir.walking import called_in, operations_in
from pseudocc.marking.pools import Pools
from pseudocc.marking.reading import Reading
from pseudocc.marking.runs import Runner
from pseudocc.marking.scheme import Settings, Test

_TRIES = 200
_MOST_VALUES = 40
_FEWEST_TESTS, _MOST_TESTS = 6, 16
_MOST_OUTPUT = 200_000
_EVENT = re.compile(r"\x02([rt]) ([^\n]*)")


class _Sample(NamedTuple):
    values: tuple[Value, ...]
    outcomes: frozenset[str]


def proposed_tests(reading: Reading, settings: Settings) -> list[Test]:
    """Of the main program or, if there is none, of each function that no other one calls."""
    draft = reading.drafts[0]
    program = draft.account.assembler.program(draft.first)
    if any(OPERATIONS[name].effect == "random" for name in operations_in(program.statements)):
        raise InputError("the model answer uses chance or the date, so it has no one right output")
    rng, runner = random.Random(0), Runner(settings.limits, checks_overflow=True)
    pools = Pools(program, rng)
    tests: list[Test] = []
    for function in _entries(program):
        sampler = Sampler(pools.for_read)
        sampled = sampler.program(program)
        if function:
            values = [
                (x.symbol.type, pools.of(x.symbol.name, x.symbol.type)) for x in function.parameters
            ]
            sampled = _calling(sampled, function, [sampler.drawn(*each) for each in values])
        count = len(function.parameters) if function else 0
        for sample in _covering(_samples(sampled, sampler, runner, rng)):
            given = "".join(f"{_typed(value)}\n" for value in sample.values[count:])
            arguments = ", ".join(map(_written, sample.values[:count]))
            call = f"{function.symbol.name}({arguments})" if function else ""
            tests.append(Test(str(len(tests) + 1), given, "", call=call))
    if not tests:
        hint = "Write a few inputs as NAME.in, and give their folder with --tests."
        raise InputError(
            "the model answer ran well on none of the inputs made up for it", hint=hint
        )
    return tests


def _entries(program: ir.Program) -> list[ir.Function | None]:
    if "main" in program.functions:
        return [None]
    functions = program.functions.items()
    called = {other for name, each in functions for other in called_in(each.body) - {name}}
    return [each for name, each in functions if name not in called and "." not in name]


def _calling(program: ir.Program, function: ir.Function, values: list[ir.Expression]) -> ir.Program:
    given = [
        ir.Declare(ir.Symbol(f"given_{at}", x.type, 1, True), x) for at, x in enumerate(values)
    ]
    call = ir.Call(function.result, function.symbol, tuple(ir.variable(x.symbol) for x in given))
    main = ir.Function(ir.MAIN, (), (*given, ir.Evaluate(call)))
    return replace(program, statements=(*program.statements, main))


def _samples(
    program: ir.Program, sampler: Sampler, runner: Runner, rng: random.Random
) -> Iterator[_Sample]:
    tries = _TRIES if sampler.pools else 1
    tapes = [[rng.randrange(10**6) for _ in range(_MOST_VALUES)] for _ in range(tries)]
    cases = [Test(str(at), " ".join(map(str, tape)), "") for at, tape in enumerate(tapes)]
    for tape, ran in zip(tapes, runner.prepared(program)(cases), strict=True):
        if ran.mistake is None and len(ran.output) < _MOST_OUTPUT:
            events = _EVENT.findall(ran.output)
            pools = [sampler.pools[int(place)] for kind, place in events if kind == "r"]
            values = tuple(pool[pick % len(pool)] for pool, pick in zip(pools, tape, strict=False))
            yield _Sample(values, frozenset(what for kind, what in events if kind == "t"))


def _covering(samples: Iterable[_Sample]) -> list[_Sample]:
    """Few and short, the shortest first."""
    left = list({each.values: each for each in samples}.values())
    chosen: list[_Sample] = []
    covered: set[str] = set()
    while left and len(chosen) < _MOST_TESTS:
        best = max(left, key=lambda each: len(each.outcomes - covered) / (8 + len(each.values)))
        if best.outcomes <= covered:
            if len(chosen) >= _FEWEST_TESTS:
                break
            best = max(left, key=lambda each: _novelty(each, chosen))
        left.remove(best)
        chosen.append(best)
        covered |= best.outcomes
    return sorted(chosen, key=lambda each: len(each.values))


def _novelty(sample: _Sample, chosen: Sequence[_Sample]) -> float:
    seen = {value for each in chosen for value in each.values}
    return len(set(sample.values) - seen) / (4 + len(sample.values))


def _typed(value: Value) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_typed, value))
    return str(value).upper() if isinstance(value, bool) else str(value)


def _written(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_written, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else _typed(value)
