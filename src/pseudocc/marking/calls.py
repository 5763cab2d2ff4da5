"""Tests of functions: an answer's own functions under a main program that makes one call."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pseudocc import syntax
from pseudocc.diagnostics import InputError, Span
from pseudocc.dialects import DIALECTS, Dialect
from pseudocc.marking.marks import Note
from pseudocc.marking.scheme import Test
from pseudocc.semantics.names.library import fold
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Outline, Statement, is_function, nodes_in

SELECTOR = "test_to_run"
"""The main program reads this, and then runs the test of that number."""
_CALLED = re.compile(r'"[^"]*"|\b([^\W\d]\w*)(?=\s*\()')
_CALL_WORD = re.compile(r"^\s*call\s+", re.I)


@dataclass(frozen=True)
class Driver:
    outline: Outline
    missing: dict[str, str]
    """For each test that has no function to call, why."""
    notes: list[Note]


def check_call(text: str, file: str) -> None:
    if not any(_calls_in(text)):
        hint = "Write one such as Grade(70)."
        raise InputError("there is no call of a function here", hint=hint, file=file)


def with_selectors(tests: Sequence[Test]) -> list[Test]:
    return [replace(test, input=f"{at}\n{test.input}") for at, test in enumerate(tests)]


def driver_for(outline: Outline, tests: Sequence[Test], last_line: int) -> Driver:
    functions = {_header(each).name: each for each in outline.statements if is_function(each)}
    functions.pop("main", None)
    wanted = {call.name: call for test in tests for call in _calls_in(test.call)}
    names = {name: _function_for(call, functions, wanted) for name, call in wanted.items()}
    notes = [
        Note(functions[own].span.line, f"`{own}` is taken for the function `{name}`")
        for name, own in names.items()
        if own and fold(own) != fold(name)
    ]

    def line(text: str, action: t.Action, body: tuple[Statement, ...] | None = None) -> Statement:
        return Statement(text, Span(next(numbers), text), body, (action,))

    numbers = iter(range(last_line + 1, 10**9))
    selector = t.Variable(SELECTOR, t.Type("integer"))
    main = [
        line(f"declare {SELECTOR} as integer", t.Declare((selector,))),
        line(f"read {SELECTOR}", t.Read((t.Name(SELECTOR),))),
    ]
    missing = {}
    for at, test in enumerate(tests):
        calls = list(_calls_in(test.call))
        if not any(names[call.name] for call in calls):
            count = len(calls[0].arguments)
            takes = f"{count} value{'s' * (count != 1)}"
            missing[test.name] = f"there is no function `{calls[0].name}` that takes {takes}"
            continue
        text = _CALLED.sub(lambda found: names.get(found[1]) or found[0], test.call)
        is_chosen = t.Binary("==", t.Name(SELECTOR), t.Number(str(at)))
        header = line(f"if {SELECTOR} = {at}", t.If(is_chosen))
        actions = _actions(text, outline.dialect, functions)
        main.append(replace(header, body=tuple(line(*each) for each in actions)))
    statements = (*_definitions(outline, set(functions.values())), *main)
    driven = replace(outline, statements=statements, diagnostics=(), doubts=())
    return Driver(driven, missing, notes)


def _header(function: Statement) -> t.Function:
    header = function.readings[0]
    assert isinstance(header, t.Function)
    return header


def _parsed(text: str, dialect: Dialect) -> Iterator[tuple[str, t.Action]]:
    for row in filter(None, map(str.strip, text.splitlines())):
        row = _CALL_WORD.sub("", row)
        readings = syntax.readings_of(row, dialect, False)
        readings = readings or syntax.readings_of(row, DIALECTS["cambridge"], False)
        yield from ((row, each) for each in readings[:1])


def _calls_in(text: str) -> Iterator[t.Call]:
    for _, action in _parsed(text, DIALECTS["cambridge"]):
        yield from (node for node in t.descend(action) if isinstance(node, t.Call))


def _actions(
    text: str, dialect: Dialect, functions: dict[str, Statement]
) -> Iterator[tuple[str, t.Action]]:
    """A call on a line of its own prints its value, if it has one."""
    for row, action in _parsed(text, dialect):
        call = action.expression if isinstance(action, t.Evaluate) else None
        if isinstance(call, t.Call) and call.name in functions and _gives(functions[call.name]):
            yield f"print {row}", t.Print((call,))
        else:
            yield row, action


def _gives(function: Statement) -> bool:
    name = t.Name(_header(function).name)
    return any(
        (isinstance(node, t.Return) and node.value is not None)
        or (isinstance(node, t.Assign) and node.target == name)
        for node in nodes_in((function,))
    )


def _function_for(
    call: t.Call, functions: dict[str, Statement], wanted: dict[str, t.Call]
) -> str | None:
    """The one of that name, or else the only one that could be meant."""
    fitting = [x for x in functions if len(_header(functions[x]).parameters) == len(call.arguments)]
    if named := [each for each in fitting if fold(each) == fold(call.name)]:
        return named[0]
    own = {fold(each) for each in functions}
    rivals = [
        name
        for name, other in wanted.items()
        if fold(name) not in own and len(other.arguments) == len(call.arguments)
    ]
    fitting = [x for x in fitting if fold(x) not in map(fold, wanted) and "." not in x]
    helpers = {
        node.name
        for name in fitting
        for node in nodes_in((functions[name],))
        if isinstance(node, t.Call) and node.name != name
    }
    fitting = [each for each in fitting if each not in helpers]
    return fitting[0] if len(fitting) == 1 and rivals == [call.name] else None


def _definitions(outline: Outline, functions: set[Statement]) -> Iterator[Statement]:
    """The functions, and the types, constants and starting values that they may use."""
    has_begun = False
    for statement in outline.statements:
        first = statement.reading
        nodes = list(nodes_in((statement,)))
        is_quiet = not any(
            isinstance(node, t.Read | t.Print)
            or (isinstance(node, t.Call | t.Builtin) and "input" in node.name.lower())
            for node in nodes
        )
        is_start = isinstance(first, t.Declare | t.Assign | t.For) and is_quiet and not has_begun
        is_fixed = isinstance(first, t.Declare) and {t.Name, t.Call}.isdisjoint(map(type, nodes))
        is_type = isinstance(first, t.Record | t.Enumeration | t.Alias)
        if statement in functions or is_start or (is_fixed and is_quiet) or is_type:
            yield statement
        elif not is_function(statement):
            has_begun = has_begun or not isinstance(first, t.Print | None)
