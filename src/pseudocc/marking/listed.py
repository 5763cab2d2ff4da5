"""Telling a program that works its results out from one that lists those of the tests."""

import re
from collections.abc import Iterable, Sequence

from pseudocc.ir import nodes as ir
from pseudocc.ir.walking import walk
from pseudocc.marking.scheme import Test

Values = frozenset[str | float]
_VALUE = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+")
_LEAST_TESTS = 3
_SHARE = 0.75
_LARGEST_COMMON = 12


def written_in(program: ir.Program, last_line: int) -> Values:
    return _values(node for node in walk(program.statements) if node.span.line <= last_line)


def looks_results_up(program: ir.Program, tests: Sequence[Test], last_line: int) -> bool:
    """Whether it looks for most tests' own input, and has all their results in its text."""
    nodes = (node for node in walk(program.statements) if node.span.line <= last_line)
    written, sought = written_in(program, last_line), _values(walk(filter(_seeks, nodes)))
    given = [_given(test) for test in tests]
    own = [
        values.difference(*given[:at], *given[at + 1 :]) or values - values.intersection(*given)
        for at, values in enumerate(given)
    ]
    listed = [
        values & sought
        for values, test in zip(own, tests, strict=True)
        if values & sought and (results := _results(test)) and results <= written
    ]
    keys: Values = frozenset().union(*listed)
    are_all_there = all(
        results <= written and any(map(_is_uncommon, results)) for results in map(_results, tests)
    )
    count = len(listed) + are_all_there  # One test's result may stand under an ELSE.
    return _is_most(count, tests) and not _is_table(keys, sought, tests)


def holds_worked_results(written: Values, in_model: Values, tests: Sequence[Test]) -> bool:
    """Whether its text has, for most tests, a number of their own that the model works out."""
    worked = {
        frozenset(x for x in results - in_model - _given(test) if _is_uncommon(x))
        for test in tests
        if (results := _results(test)) <= written
    }
    return _is_most(len(worked - {frozenset()}), tests)


def _is_table(keys: Values, sought: Values, tests: Sequence[Test]) -> bool:
    """As the right answer is, where a task asks for a day's name or for a letter's price."""
    if all(isinstance(key, str) and len(key) == 1 for key in keys):
        return True
    run = {0.0}
    while len(run) in sought:
        run.add(float(len(run)))
    gives_words = all(isinstance(x, str) for test in tests for x in _results(test))
    return keys <= run and (gives_words or bool(run - keys - {0.0}))


def _seeks(node: ir.Node) -> bool:
    """A list of constants may be searched for the input."""
    is_item = isinstance(node, ir.Store) and isinstance(node.target, ir.Index)
    is_test = ir.is_op(node, "equal")
    return is_item or is_test or isinstance(node, ir.Build)


def _is_most(count: int, tests: Sequence[Test]) -> bool:
    return count >= max(_LEAST_TESTS, _SHARE * len(tests))


def _is_uncommon(value: str | float) -> bool:
    return isinstance(value, float) and (value > _LARGEST_COMMON or not value.is_integer())


def _values(nodes: Iterable[ir.Node]) -> Values:
    return _in(" ".join(str(node.value) for node in nodes if isinstance(node, ir.Literal)))


def _in(text: str) -> Values:
    return frozenset(float(x) if x[0].isdecimal() else x.casefold() for x in _VALUE.findall(text))


def _given(test: Test) -> Values:
    return _in(f"{test.call} {test.input}")


def _results(test: Test) -> Values:
    values = _in(test.expected)
    return frozenset(each for each in values if isinstance(each, float)) or values
