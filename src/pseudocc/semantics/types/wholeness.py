"""Which numbers are used as integers, and so what each `/` means."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeGuard

from pseudocc.ir.operations import OPERATIONS
from pseudocc.semantics.choices import in_order
from pseudocc.semantics.model import Flow, Program, Routine, Step, Symbol
from pseudocc.semantics.trees import ZERO, bare, constant, is_builtin, operands_of, split_offset
from pseudocc.syntax import tree as t

Place = tuple[Routine, t.Expression]
_ARITHMETIC = frozenset({"+", "-", "*", "/", "**", "^"})
_ON_INTEGERS = frozenset({"mod", "div", "<<", ">>", "xor", "|"})
_OF_A_REAL = re.compile(r"(?i)prob|expect|av(era)?g|mean|ratio|slope|percent|^eps|^ev$")
_SAME_SCALE = ("abs", "min", "max", "sum", "average")


def terms(expression: t.Expression, divided: bool = True) -> Iterator[t.Expression]:
    """The expression, and all that it is worked out from by plain arithmetic.

    Without `divided`, the sides of a `/` are left out, unless they hold a power.
    """
    yield expression
    match expression:
        case t.Binary("/") if not (divided or any(map(_is_power, terms(expression)))):
            return
        case t.Binary(operator, left, right) if operator in _ARITHMETIC:
            inner: Iterable[t.Expression] = (left,) if operator in ("**", "^") else (left, right)
        case t.Group(operand) | t.Unary("-" | "+", operand):
            inner = (operand,)
        case t.Conditional(_, then, otherwise):
            inner = (then, otherwise)
        case t.Builtin(name, arguments) if name in _SAME_SCALE:
            inner = arguments
        case t.ListOf(items):
            inner = items
        case _:
            inner = ()
    for part in inner:
        yield from terms(part, divided)


def _is_power(term: t.Expression) -> bool:
    """One that is divided, as in a series, soon outgrows an integer."""
    return isinstance(term, t.Binary) and term.operator in ("**", "^")


class Marker:
    """Carries a mark from an expression back to all the variables that feed it."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.sources: dict[Symbol, list[Place]] = {}
        for flow in program.flows:
            if target := program.target_of(flow):
                self.sources.setdefault(target, []).append((flow.step.routine, flow.value))
                source = program.source_of(flow)
                if flow.is_argument and source and target.passing == "reference":
                    self.sources.setdefault(source, []).append((flow.into, flow.target))

    def spread(self, routine: Routine, expression: t.Expression, mark: str) -> None:
        pending = [(routine, expression)]
        # A quotient has a fraction whatever was divided, and a real would lose a long integer.
        divided = mark != "fractional" or "number" not in self._program.dialect.untyped_inputs
        while pending:
            routine, expression = pending.pop()
            for term in terms(expression, divided):
                if mark == "whole" and _is_division(term):
                    routine.whole_divisions.add(operands_of(term))
                symbol = self._program.root(routine, term)
                if symbol and mark not in symbol.marks:
                    symbol.marks.add(mark)
                    pending += self.sources.get(symbol, ())


def _is_division(term: t.Node) -> TypeGuard[t.Binary]:
    return isinstance(term, t.Binary) and term.operator == "/"


def mark_integers(program: Program, marker: Marker) -> None:
    """Marks the symbols that are used as integers, and settles the divisions."""
    for step in program.steps:
        for expression, marks in _integer_uses(program, step):
            for mark in marks:
                marker.spread(step.routine, expression, mark)
            if marks == ("counted",):
                divisions = filter(_is_division, terms(expression))
                step.routine.whole_divisions.update(map(operands_of, divisions))
    for flow in program.flows:
        # A fraction would miss the end that a halving is tested for.
        has_exact_end = any(x.operator in ("==", "!=") for x in ends_of_halving(program, flow))
        if has_exact_end or _steps_past_middle(program, marker, flow):
            marker.spread(flow.step.routine, flow.value, "whole")
        elif _counts_down(flow):
            marker.spread(flow.step.routine, flow.value, "counted")
    for symbol, sources in marker.sources.items():
        if all(_is_copy_of_integer(program, routine, value) for routine, value in sources):
            symbol.marks.update(() if symbol.is_input else ("whole",))
    is_all_whole = program.dialect.reals_are_shown and not any(map(_shows_reals, program.steps))
    for step, node in program.nodes():
        if isinstance(node, t.Assign) and node.operator == "/":
            node = t.Binary("/", node.target, node.value)
        if _is_division(node):
            _settle(program, marker, step, node, is_all_whole)


def _shows_reals(step: Step) -> bool:
    """Whoever rounds a quotient, or has another sign for that, means a fraction by `/`."""
    for node in step.nodes:
        match node:
            case t.Number(text) if "." in text or "e-" in text.lower():
                return True
            case t.Type("real") | t.Binary("div") | t.Assign(operator="div"):
                return True
            case t.Builtin("floor" | "ceil" | "round" | "average" | "sqrt" | "pi" | "random_real"):
                return True
            case t.Print(decimals=decimals) if decimals:
                return True
            case t.Name(text) if _OF_A_REAL.search(text):
                return True
    return False


def ends_of_halving(program: Program, flow: Flow) -> list[t.Binary]:
    """If a loop or a recursion takes `n` to `n / 2`, the tests of `n` against a whole number."""
    value, step = bare(flow.value), flow.step
    if not (_is_division(value) and value.left == flow.target and constant(value.right)):
        return []
    is_recursion = flow.is_argument and flow.into is step.routine
    steps = step.routine.steps if is_recursion else () if flow.is_argument else step.loops[-1:]
    tests = (node for each in steps for node in each.nodes if isinstance(node, t.Binary))
    return [
        test
        for test in tests
        if test.operator in ("==", "!=", ">", "<=") and test.left == flow.target
        if constant(test.right) is not None and program.dialect.division == "by declaration"
    ]


def _integer_uses(program: Program, step: Step) -> Iterator[tuple[t.Expression, tuple[str, ...]]]:
    for node in step.nodes:
        match node:
            case t.Binary(operator, left, right) | t.Assign(left, right, operator):
                if operator in _ON_INTEGERS:
                    yield from ((side, ("whole",)) for side in (left, right))
                elif isinstance(node, t.Assign) and _strips_digits(program, step, node):
                    yield left, ("whole",)
            case t.Index(base, index) if not _is_map(program, base):
                yield index, ("whole", "position")
            case t.Builtin("substr" | "substring" | "slice" | "right", (_, *positions)):
                yield from ((position, ("whole", "position")) for position in positions)
            case t.Builtin("character", (code,)):
                yield code, ("whole",)
            case t.Builtin(name, arguments) if name in OPERATIONS:
                sorts = zip(arguments, OPERATIONS[name].sorts(len(arguments)) or (), strict=False)
                yield from ((x, ("whole",)) for x, sort in sorts if sort in ("integer", "position"))
            case t.Unary("x--" | "--x", counter):
                yield counter, ("counted",)
            case t.Dimension(size, low, high):
                yield from ((bound, ("counted",)) for bound in (size, low, high) if bound)
            case t.Repeat(times):
                yield times, ("counted",)
            case t.For(_, start, stop, increment) if increment is None or constant(increment):
                yield from ((bound, ("counted",)) for bound in (start, stop))


def _is_map(program: Program, items: t.Expression) -> bool:
    """A key may be anything."""
    steps = program.steps_about(items.text) if isinstance(items, t.Name) else ()
    return any(
        isinstance(value := step.action.value, t.New) and value.type.name == "map"
        for step in steps[:3]
        if isinstance(step.action, t.Assign) and step.action.target == items
    )


def _strips_digits(program: Program, step: Step, assignment: t.Assign) -> bool:
    """Whether a loop divides a number until it is zero, which only an integer ever is."""
    value, target = bare(assignment.value), assignment.target
    divides = assignment.operator == "/" or (
        isinstance(value, t.Binary) and value.operator == "/" and value.left == target
    )
    if not divides or not isinstance(target, t.Name):
        return False
    tests = [t.Binary(operator, target, ZERO) for operator in (">", "!=", "==", "<=")]
    return any(
        test in other.nodes
        for other in program.steps_about(target.text)
        if isinstance(other.action, t.While | t.Tail) or step.routine.has_jumps
        for test in tests
    )


def _steps_past_middle(program: Program, marker: Marker, flow: Flow) -> bool:
    """Whether this is the `high = middle - 1` of a binary search, which only integers need."""
    core, offset = split_offset(flow.value)
    middle = program.root(flow.step.routine, core) if isinstance(core, t.Name) else None
    if middle is None or abs(offset) != 1 or core == flow.target:
        return False
    parts = [term for _, value in marker.sources.get(middle, [])[:2] for term in terms(value)]
    return flow.target in parts and any(map(_is_division, parts))


def _counts_down(flow: Flow) -> bool:
    """Whether it is `n = n - 1` in a loop, or the `n - 1` that a function gives to its own `n`."""
    core, offset = split_offset(flow.value)
    repeats = flow.is_argument or bool(flow.step.loops) or flow.into.has_jumps
    return offset == -1 and core == flow.target and flow.into is flow.step.routine and repeats


def _is_copy_of_integer(program: Program, routine: Routine, value: t.Expression) -> bool:
    value = bare(value)
    if isinstance(value, t.Name):
        symbol = program.root(routine, value)
        return symbol is not None and "whole" in symbol.marks
    return is_builtin(value, "length") or (
        isinstance(value, t.Binary) and value.operator in _ON_INTEGERS
    )


def _declared(program: Program, marker: Marker, place: Place, depth: int = 3) -> Iterator[bool]:
    """Whether each term's type is declared. A name for one value is as that value is."""
    routine, value = place
    for term in terms(value):
        symbol = program.root(routine, term)
        if symbol is None:
            yield from [True] * isinstance(term, t.Cast)
        else:
            sources = marker.sources.get(symbol, [])
            is_shorthand = len(sources) == 1 and not (symbol.is_input or symbol.type.fixed)
            follows = is_shorthand and depth > 0
            votes = set(_declared(program, marker, sources[0], depth - 1)) if follows else ()
            yield from votes or [symbol.type.innermost.fixed]


def _is_triangular(division: t.Binary) -> bool:
    """`n * (n + 1) / 2` has no fraction to lose."""
    match bare(division.left), division.right:
        case t.Binary("*", left, right), t.Number("2"):
            (one, up), (other, down) = split_offset(left), split_offset(right)
            return one == other and (up - down) % 2 == 1
    return False


def _settle(
    program: Program, marker: Marker, step: Step, division: t.Binary, is_all_whole: bool
) -> None:
    """That an operand is an integer elsewhere says nothing of what this `/` is for."""
    routine, chooser = step.routine, program.chooser
    if program.dialect.division != "by declaration":
        return
    votes = set(_declared(program, marker, (routine, division)))
    operands = operands_of(division)
    is_whole = operands in routine.whole_divisions or votes == {True}
    options = ("integer division", "real division")
    keys = (f"division:{step.span.line}:{position}" for position in count())
    key = next(key for key in keys if key not in chooser.met)
    if is_all_whole and not (is_whole or _is_triangular(division) or key in chooser.answers):
        message = "nothing in the program is a real, so `/` drops the remainder"
        hint = "Write `//` to say so, or `1.0 * a / b` to keep the fraction."
        program.report("warning", message, step.span, hint)
    is_whole = is_whole or is_all_whole
    ordered = in_order(*(options if is_whole else options[1:]))  # Nothing else drops a fraction.
    if chooser.choose(key, step.span, "what `/` means", ordered) == options[0]:
        routine.whole_divisions.add(operands)
        program.whole_quotients.add((step.statement, division))
        if not is_whole:  # The answer is evidence that its inputs are integers.
            marker.spread(routine, division, "counted")
    else:
        routine.whole_divisions.discard(operands)
