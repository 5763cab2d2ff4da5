"""Repairs for a reading that cannot stand as it is."""

import difflib
import itertools
from collections.abc import Iterator

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.propose.model.targets import UNMENTIONED
from pseudocc.propose.repairs.edits import Line, Repair, alter, put
from pseudocc.propose.words import is_one_slip_from
from pseudocc.semantics.lowering import Fault
from pseudocc.semantics.trees import ONE, ZERO, actions_in, names_in
from pseudocc.syntax import tree as t

_NAMES_SEARCHED = 40
_NAMES_TRIED = 8
_HOISTED = 1000
"""A depth that no block has: each line that asks for the variable gets the same symbol."""


def mends(line: Line, fault: Fault) -> Iterator[Repair]:
    kind, name = fault
    if kind == "undeclared":
        yield from _other_names(line, name)
        if name != UNMENTIONED:
            for mend in (_as_text, _declared, _looped):
                yield from mend(line, name)
    elif kind == "redeclared":
        yield from _not_declared_again(line, name)
    elif kind == "type":
        for family in (_other_literals, _indexed, _streamed, _called):
            yield from family(line)


def _other_names(line: Line, name: str) -> Iterator[Repair]:
    names = list(itertools.islice(line.scope, _NAMES_SEARCHED))
    near = [
        other
        for other in names
        if other.lower() == name.lower() or (len(name) > 2 and is_one_slip_from(name, other))
    ]
    near = near or difflib.get_close_matches(name, names, 2, 0.7)
    for other in near:
        yield line.renamed("misspelt", name, t.Name(other))
    used = {node.text for node in line.nodes(t.Name)}
    is_indexed = any(node.base == t.Name(name) for node in line.nodes(t.Index))
    unused = [
        other
        for other in names
        if other not in near and other not in used and other != "main"
        if not is_indexed or ((type_ := line.scope.get(other)) and not type_.is_arithmetic)
    ]
    kind = "unmentioned" if name.lower() not in line.said else "other-name"
    for rank, other in enumerate(unused[:_NAMES_TRIED]):
        is_alike = other[0].lower() == name[0].lower() and name != UNMENTIONED
        label = "-alike" if is_alike else "-latest" if rank < 2 else ""
        yield line.renamed(kind + label, name, t.Name(other))
    lengths = map(line.length_of, line.nodes(t.Name)) if kind == "unmentioned" else ()
    for length in dict.fromkeys(filter(None, lengths)):
        yield line.renamed("array-length", name, length)


def _as_text(line: Line, name: str) -> Iterator[Repair]:
    if name.lower() in line.said and t.Name(name) not in (x.base for x in line.nodes(t.Index)):
        yield line.renamed("quoted", name, t.Text(name))
        if len(name) == 1:
            yield line.renamed("quoted-letter", name, t.Text(name, "'"))


def _declared(line: Line, name: str) -> Iterator[Repair]:
    type_ = d.LONG
    for loop in line.nodes(t.For):
        if loop.variable == name and not loop.declares:
            yield alter("declared", loop, declares=t.Type("integer"))
    for node in [each for each in line.nodes(t.Assign) if each.target == t.Name(name)][:1]:
        type_ = line.type_of(node.value)
        type_ = line.lowerer.integer if type_.kind in ("int", "size") else type_
        setups = [loop.setup[0] for loop in line.nodes(t.Loop) if len(loop.setup) == 1]
        firsts = (line.reading, *getattr(line.reading, "actions", ())[:1], *setups)
        if (
            any(node is each for each in firsts)
            and not node.operator
            and name not in names_in(node.value)
        ):
            written = (
                t.Type("integer")
                if type_ == line.lowerer.integer
                else t.Type("unknown", spelling="auto")
            )
            yield put("declared", node, t.Declare((t.Variable(name, written, node.value),)))
    owners = (
        *(node.base for node in line.nodes(t.Index)),
        *(node.base for node in line.nodes(t.Member)),
    )
    owners += tuple(
        each
        for node in line.nodes(t.Builtin)
        if node.name not in _ON_SCALARS
        for each in node.arguments[:1]
    )
    is_called = any(call.name == name for call in line.nodes(t.Call))
    if (type_.is_arithmetic or type_.is_text) and t.Name(name) not in owners and not is_called:
        yield Repair("hoisted", {}, (ir.Symbol(name, type_, _HOISTED),))


_ON_SCALARS = ("read", "max", "min", "abs", "gcd", "swap")


def _looped(line: Line, name: str) -> Iterator[Repair]:
    """`read a[i]` where there is no `i`: the writer left out the loop."""
    is_index = any(node.index == t.Name(name) for node in line.nodes(t.Index))
    if is_index and isinstance(line.reading, t.Assign | t.Evaluate | t.Read | t.Print):
        limit = t.Name("n" if "n" in line.scope else UNMENTIONED)
        for start in (ZERO, ONE):
            loop = t.For(
                name,
                start,
                limit,
                None,
                start == ONE,
                False,
                (line.reading,),
                t.Type("integer"),
                True,
            )
            yield put(f"looped-from-{start.text}", line.reading, loop)


def _not_declared_again(line: Line, name: str) -> Iterator[Repair]:
    for node in line.nodes(t.Declare):
        if again := next((each for each in reversed(node.variables) if each.name == name), None):
            others = tuple(each for each in node.variables if each is not again)
            is_set = again.value is not None and not (again.type and again.type.dimensions)
            setting = [t.Assign(t.Name(name), again.value)] if again.value and is_set else []
            rest: list[t.Action] = [t.Declare(others, node.constant)] if others else []
            yield put("not-declared-again", node, t.Sequence((*rest, *setting)))


def _other_literals(line: Line) -> Iterator[Repair]:
    """A number that stands for its digits."""
    sides = [side for node in line.nodes(t.Binary) for side in (node.left, node.right)]
    sides += [node.value for node in line.nodes(t.Assign)]
    sides += [node.value for node in line.nodes(t.Variable) if node.value]
    if changes := {id(side): t.Text(side.text) for side in sides if isinstance(side, t.Number)}:
        yield Repair("other-literal", changes)


def _called(line: Line) -> Iterator[Repair]:
    """A function's name where its result was meant."""
    for node in line.nodes(t.Name):
        if line.type_of(node).kind == "function":
            yield put("other-method", node, t.Call(node.text))


def _streamed(line: Line) -> Iterator[Repair]:
    """Whatever moves a value to or from a string stream."""
    moves: list[tuple[t.Node, t.Expression, t.Expression]] = [
        *((node, node.target, node.value) for node in line.nodes(t.Assign)),
        *((n, n.arguments[0], n.arguments[1]) for n in line.nodes(t.Builtin) if n.arguments[1:]),
    ]
    for node, target, value in moves:
        for sign, stream, other in (("<<", target, value), (">>", value, target)):
            if line.type_of(stream).spelling == "stringstream":
                moved = t.Binary(sign, stream, other)
                is_statement = any(node is action for action in actions_in(line.reading))
                yield put("other-method", node, t.Evaluate(moved) if is_statement else moved)


def _indexed(line: Line) -> Iterator[Repair]:
    """A whole array where one element was meant, or an index on what has none."""
    elements = list(line.nodes(t.Index))
    for node in elements:
        if line.type_of(node.base).is_arithmetic:
            yield put("index-dropped", node, node.base)
            root = node.base
            while isinstance(root, t.Index):
                root = root.base
            for repair in _other_names(line, root.text) if isinstance(root, t.Name) else ():
                yield repair._replace(kind="other-name")
    counters = [loop.variable for loop in line.nodes(t.For)][:1] or ["i", "j"]
    indexed = {id(node.base) for node in elements}
    for name in line.nodes(t.Name):
        if line.type_of(name).kind in ("array", "list", "string") and id(name) not in indexed:
            for counter in counters:
                yield put("index-added", name, t.Index(name, t.Name(counter)))
