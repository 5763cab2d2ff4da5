"""Type inference: firm evidence first, then ever weaker hints, and at last the defaults."""

import re

from pseudocc.ir import types as d
from pseudocc.ir.operations import OPERATIONS
from pseudocc.semantics.choices import in_order
from pseudocc.semantics.model import Program, Symbol
from pseudocc.semantics.trees import COMPARISONS, is_builtin
from pseudocc.semantics.types.evidence import Evidence
from pseudocc.semantics.types.hints import follow_hints
from pseudocc.semantics.types.lattice import is_open, settled
from pseudocc.semantics.types.sentinels import mark_infinities, mark_numbers_or_messages
from pseudocc.semantics.types.wholeness import Marker, mark_integers
from pseudocc.syntax import tree as t

_TYPE_NAMES = {"integer": d.LONG, "number": d.NUMBER, "real": d.REAL, "string": d.STRING}


def choose_integer(program: Program) -> None:
    """An overflow passes small tests, so an "integer" has 64 bits unless the writer says `int`.

    SPoC's writers, whose declarations are all written, say `int` for `long long` too.
    """
    bits, statements = program.dialect.integer_bits, program.readings
    says_int = (re.search(r"(?i)\bints?\b", statement.text) for statement in statements)
    if bits[1:] and program.dialect.infers and any(says_int):
        bits = bits[::-1]
    options = in_order(*(f"{count} bits" for count in bits))
    span = next(iter(statements)).span
    chosen = program.chooser.choose("integers", span, "the width of integers", options)
    program.integer = d.INT if chosen == "32 bits" else d.LONG


def infer_types(program: Program) -> None:
    """Gives every symbol a type, and every `/` its meaning."""
    read_whole = _find_inputs(program)
    mark_infinities(program)
    marker = Marker(program)
    mark_integers(program, marker)
    inputs = [s for s in program.symbols if s.is_input and is_open(s.type)]
    if not any(is_open(symbol.type) for symbol in program.symbols):
        return
    mark_numbers_or_messages(program)
    evidence = Evidence(program)
    for symbol in inputs:
        if chosen := _TYPE_NAMES.get(program.chooser.answers.get(_key(symbol), "")):
            symbol.marks.add("chosen")
            if symbol in read_whole:
                evidence.raise_to(symbol, d.DataType(chosen.kind, fixed=True))
    evidence.settle()
    unfounded = follow_hints(program, evidence, inputs, read_whole)
    _make_inputs_real(program, evidence, marker, inputs)
    for symbol in inputs:
        _choose_type(program, evidence, symbol, symbol in unfounded)
    for _ in range(2):  # Defaults for the inputs reach results before those get defaults too.
        evidence.settle()
        for symbol in program.symbols:
            evidence.replace(symbol, settled(symbol.type))


def _key(symbol: Symbol) -> str:
    return f"type:{symbol.span.line}:{symbol.name}"


def _find_inputs(program: Program) -> set[Symbol]:
    """Marks what comes from outside, and returns the symbols that are read in one piece."""
    places = [
        (step.routine, target)
        for step, node in program.nodes()
        if isinstance(node, t.Read) or is_builtin(node, "read", "read_line")
        for target in getattr(node, "targets", None) or getattr(node, "arguments", ())
    ]
    places += [(x.into, x.target) for x in program.flows if is_builtin(x.value, "input")]
    whole = set()
    for routine, target in places:
        if symbol := program.root(routine, target):
            symbol.is_input = True
            if isinstance(target, t.Name):
                whole.add(symbol)
    called = {f.into for f in program.flows if f.is_argument and f.step.routine is not f.into}
    for routine in program.functions.values():
        for parameter in routine.parameters if routine not in called else ():
            parameter.is_input = True
    return whole


def _make_inputs_real(
    program: Program, evidence: Evidence, marker: Marker, inputs: list[Symbol]
) -> None:
    """An input that ends up in a real value is real, which may make more values real."""
    waiting = [
        symbol
        for symbol in inputs
        if symbol.type.innermost.kind in ("unknown", "numeric", "long")
        and not symbol.marks & {"whole", "counted", "chosen"}
    ]
    while waiting:
        _mark_fractions(program, evidence, marker)
        real = {symbol for symbol in waiting if "fractional" in symbol.marks}
        if not real:
            return
        for symbol in real:
            evidence.raise_to(symbol, symbol.type.with_innermost(d.REAL))
        evidence.settle()
        waiting = [symbol for symbol in waiting if symbol not in real]


def _mark_fractions(program: Program, evidence: Evidence, marker: Marker) -> None:
    for flow in program.flows:
        if evidence.typing[flow.into].of(flow.target).innermost.kind == "real":
            marker.spread(flow.step.routine, flow.value, "fractional")
    for step in program.steps:
        typing = evidence.typing[step.routine]
        rounded: set[int] = set()
        for node in step.nodes:
            operands: tuple[t.Expression, ...] = ()
            match node:
                case t.Builtin("floor" | "ceil", (operand,)) | t.Cast(t.Type("integer"), operand):
                    # Rounding a quotient is how integers are divided; rounding a name is not.
                    rounded.update(map(id, t.descend(operand)))
                    is_rounded = isinstance(operand, t.Name) and not isinstance(node, t.Cast)
                    operands = (operand,) if is_rounded else ()
                case t.Binary(operator, left, right) if id(node) not in rounded:
                    compared = operator in COMPARISONS
                    type_ = typing.common((left, right)) if compared else typing.of(node)
                    if type_.kind == "real":
                        operands = (left, right) if compared else (node,)
                case t.Builtin("sqrt" | "round" | "average", arguments):
                    operands = arguments if node.name == "average" else arguments[:1]
                case t.Builtin(name, arguments) if name in OPERATIONS:
                    sorts = zip(arguments, OPERATIONS[name].takes, strict=False)
                    operands = tuple(argument for argument, sort in sorts if sort == "real")
                case t.Print(items, decimals=decimals) if decimals is not None:
                    operands = items
            for operand in operands:
                marker.spread(step.routine, operand, "fractional")


def _choose_type(program: Program, evidence: Evidence, symbol: Symbol, unfounded: bool) -> None:
    inner = settled(symbol.type.innermost)
    chosen = "chosen" in symbol.marks
    if inner.kind not in ("long", "number", "real", "string") or (inner.fixed and not chosen):
        return
    is_known = inner.kind == "string" or (inner.kind == "long" and "whole" in symbol.marks)
    if symbol.passing or (is_known and not chosen):
        return
    unfounded = unfounded and "fractional" not in symbol.marks
    is_anything = inner.kind != "real" and not chosen and "counted" not in symbol.marks
    numbers = (d.describe(inner), "integer", "real")
    usual = program.dialect.untyped_inputs if is_anything else numbers
    options = in_order(*usual, *["string"] * (unfounded or chosen))
    about = f"the type of `{symbol.name}`"
    answer = program.chooser.choose(_key(symbol), symbol.span, about, options)
    evidence.raise_to(symbol, symbol.type.with_innermost(_TYPE_NAMES[answer]))
    if unfounded:
        message = f"nothing shows what type `{symbol.name}` has, so it is read as a number"
        hint = f'For text, declare it first: "declare {symbol.name} as string".'
        program.report("warning", message, symbol.span, hint)
