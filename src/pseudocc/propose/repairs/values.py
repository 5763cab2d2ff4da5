"""Slips in operators, numbers, names and ranges."""

import itertools
from collections.abc import Iterator

from pseudocc.ir.types import DataType
from pseudocc.propose.repairs.edits import Line, Repair, alter, put
from pseudocc.propose.words import is_one_slip_from
from pseudocc.semantics.settling.built_ins import sorted_with
from pseudocc.semantics.trees import ONE, ZERO, parts_of
from pseudocc.syntax import tree as t

_CONFUSED = {
    "reversed": {"<": ">", ">": "<", "<=": ">=", ">=": "<="},
    "negated": {"==": "!=", "!=": "=="},
    "and-or": {"and": "or", "or": "and"},
    "bitwise": {"and": "&", "or": "|"},
    "until-equal": {"<": "!=", ">": "!="},
    "sign": {"+": "-", "-": "+"},
    "power": {"xor": "**"},
    "operator": {"*": "+", "/": "mod", "mod": "/", "+": "*", "==": ">=", ">=": "=="},
}
_CONFUSED_UPDATES = {
    "sign": {"+": "-", "-": "+"},
    "update": {"": "+", "+": "", "*": ""},
    "operator": {"/": "mod"},
}
_LOOSER = {"+": ("*", "/", "mod"), "-": ("*", "/", "mod", "+", "-"), "or": ("and",)}
_OPPOSITES = {"min": "max", "true": "false", "first": "second"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_LOOKALIKES = ("1", "i", "l")
_NAMES_TRIED = 6
_LONG, _REAL = t.Type("long"), t.Type("real")


def slips(line: Line) -> Iterator[Repair]:
    for family in (_operators, _updates, _widths, _numbers, _letters, _names, _ranges):
        yield from family(line)


def _operators(line: Line) -> Iterator[Repair]:
    for node in line.nodes(t.Binary):
        sign, left, right = node.operator, node.left, node.right
        for kind, table in _CONFUSED.items():
            if sign in table:
                yield alter(kind, node, operator=table[sign])
        if sign in ("+", "-") and right == ONE:
            yield put("one-dropped", node, left)
        # Brackets that the writer left out.
        if isinstance(right, t.Binary) and right.operator in _LOOSER.get(sign, ()):
            yield put(
                "regrouped",
                node,
                t.Binary(right.operator, t.Binary(sign, left, right.left), right.right),
            )
        if isinstance(left, t.Binary) and left.operator in _LOOSER.get(sign, ()):
            yield put(
                "regrouped",
                node,
                t.Binary(left.operator, left.left, t.Binary(sign, left.right, right)),
            )
    for unary in line.nodes(t.Unary):
        if unary.operator in ("not", "-", "~"):
            yield put("negated", unary, unary.operand)
    for member in line.nodes(t.Member):
        if line.type_of(member.base).is_native:
            yield alter("arrow", member, arrow=not member.arrow)
    for call in line.nodes(t.Builtin):
        if call.name in _OPPOSITES:
            yield alter("opposite", call, name=_OPPOSITES[call.name])
        if call.name in ("first", "second") and line.type_of(call.arguments[0]).is_native:
            yield put("arrow", call, t.Member(call.arguments[0], call.name, None, arrow=True))
    for truth in line.nodes(t.Constant):
        if truth.name in _OPPOSITES:
            yield alter("opposite", truth, name=_OPPOSITES[truth.name])


def _updates(line: Line) -> Iterator[Repair]:
    for node in line.nodes(t.Assign):
        sign, target, value = node.operator, node.target, node.value
        for kind, table in _CONFUSED_UPDATES.items():
            if sign in table and not isinstance(target, t.ListOf):
                yield alter(kind, node, operator=table[sign])
        if sign in ("+", "*") and isinstance(value, t.Binary) and value.operator == "mod":
            reduced = t.Binary("mod", t.Binary(sign, target, value.left), value.right)
            yield put("modulo-last", node, t.Assign(target, reduced))
        if isinstance(value, t.Name | t.Index):
            yield put("sides-swapped", node, t.Assign(value, target, sign))
    unused = {id(statement.expression) for statement in line.nodes(t.Evaluate)}
    for step in line.nodes(t.Unary):
        if "x" in step.operator:
            yield alter("sign", step, operator=step.operator.translate(str.maketrans("+-", "-+")))
            if id(step) not in unused:
                yield alter("before-after", step, operator=step.operator[::-1])


def _widths(line: Line) -> Iterator[Repair]:
    for node in line.nodes(t.Binary):
        kind = line.type_of(node).kind if node.operator in ("*", "<<", "/") else ""
        if node.operator != "/" and kind == "int":
            yield put("widened-product", node.left, t.Cast(_LONG, node.left))
        if node.operator == "/" and kind in ("int", "long"):
            yield put("real-division", node.left, t.Cast(_REAL, node.left))
        if node.operator == "**":
            yield put("truncated", node, t.Cast(_LONG, node))
    calls: list[t.Call | t.Builtin] = [*line.nodes(t.Call), *line.nodes(t.Builtin)]
    for call in calls:
        if call.name in ("sqrt", "ceil", "floor"):
            yield put("truncated", call, t.Cast(_LONG, call))
        elif call.name in ("min", "max") and line.type_of(call).is_native:
            yield alter("one-type", call, arguments=tuple(t.Cast(_LONG, x) for x in call.arguments))
    for name in line.nodes(t.Name):
        if (type_ := line.scope.get(name.text)) and type_.is_native:
            yield put("dereferenced", name, t.Unary("*", name))


def _numbers(line: Line) -> Iterator[Repair]:
    sizes = {id(part) for size in line.nodes(t.Dimension) for part in parts_of(size)}
    for node in line.nodes(t.Number):
        if node in (ZERO, ONE) and id(node) not in sizes:
            yield put("zero-one", node, ONE if node == ZERO else ZERO)
        elif node.text.isdecimal() and len(node.text) < 19 and id(node) not in sizes:
            for step in (-1, 1):
                yield put("off-by-one", node, t.Number(str(max(0, int(node.text) + step))))
    # On the page, 1, i and l look alike.
    atoms: list[t.Number | t.Name] = [*line.nodes(t.Number), *line.nodes(t.Name)]
    for atom in atoms:
        for other in _LOOKALIKES if atom.text in _LOOKALIKES else ():
            if other != atom.text and (other == "1" or other in line.scope):
                yield put("lookalike", atom, ONE if other == "1" else t.Name(other))


def _letters(line: Line) -> Iterator[Repair]:
    pairs = [(node.left, node.right) for node in line.nodes(t.Binary)]
    pairs += [(node.target, node.value) for node in line.nodes(t.Assign)]
    digits = {
        id(value): t.Text(value.text, "'")
        for beside, value in pairs
        if isinstance(value, t.Number) and len(value.text) == 1
        if any(
            isinstance(p, t.Name | t.Index) and line.type_of(p).kind == "char"
            for p in parts_of(beside)
        )
    }
    if digits:
        yield Repair("digit-character", digits)
    for letter in line.nodes(t.Text):
        if letter.quote == "'" and len(letter.value) == 1 and letter.value.isalnum():
            if letter.value.isdecimal():
                yield put("digit-number", letter, t.Number(letter.value))
            else:
                yield alter("letter-case", letter, value=letter.value.swapcase())


def _names(line: Line) -> Iterator[Repair]:
    """Another name of the same sort."""
    names = list(itertools.islice(line.scope, 30))
    uses = [node for node in line.nodes(t.Name) if node.text in line.scope]
    written = [node.text for node in uses]
    for node in uses:
        name, sort = node.text, _sort(line.scope.get(node.text))
        others = [each for each in names if each != name and _sort(line.scope.get(each)) == sort]
        others.sort(key=lambda other: not _is_alike(name, other))
        for other in others[:_NAMES_TRIED]:
            kind = (
                "wrong-name"
                if name.lower().split("_")[0] in line.said or name.lower() in line.said
                else "guessed-name"
            )
            kind += "-alike" * _is_alike(name, other) + "-repeated" * (written.count(name) > 1)
            yield put(kind, node, t.Name(other))
            if written.count(name) > 1 and other[0] == name[0]:
                yield line.renamed("wrong-name-throughout", name, t.Name(other))


def _sort(type_: DataType | None) -> str:
    if type_ is None:
        return ""
    return "number" if type_.is_arithmetic else "list" if type_.kind == "array" else type_.kind


def _is_alike(name: str, other: str) -> bool:
    if len(name) == len(other) == 1:
        groups = ("ijk", "nm", "ab", "xy")
        return name.lower() == other.lower() or any({name, other} <= set(g) for g in groups)
    return is_one_slip_from(name, other) or name.startswith(other) or other.startswith(name)


def _ranges(line: Line) -> Iterator[Repair]:
    for call in line.nodes(t.Builtin):
        match call:
            case t.Builtin("sort" | "reverse", (t.Builtin("part", (items, first, past)) as part,)):
                ends = (t.Binary("+", end, ONE) if end != ZERO else ONE for end in (first, past))
                yield alter("range-from-one", part, arguments=(items, *ends))
                if (length := line.length_of(items)) and len(getattr(length, "text", "")) < 3:
                    yield alter("whole-array", part, arguments=(items, first, length))
            case t.Builtin("substr", (text, start, end)):
                length = t.Binary("-", end, start)
                for count in (length, t.Binary("+", length, ONE)):
                    yield alter("substring-end", call, arguments=(text, start, count))
        if call.name == "sort":
            yield alter("descending", call, name="sort_descending")
            yield from _comparators(line, call)


def _comparators(line: Line, call: t.Builtin) -> Iterator[Repair]:
    for name in line.scope if line.lowerer.dialect.knows_cpp else ():
        if (type_ := line.scope.get(name)) and type_.kind == "function" and len(type_.parts) == 3:
            yield put("comparator", call, sorted_with(call.arguments[0], t.Name(name)))
