"""Python's statements as the grammar's trees."""

import ast
from dataclasses import replace

from pseudocc.reader.answers import used_names
from pseudocc.reader.lifting import calls, loops
from pseudocc.reader.lifting.trees import INPUT, UnliftableError, draws, text
from pseudocc.reader.lifting.values import SIGNS, Lifter
from pseudocc.syntax import tree as t

_KINDS = {"read": "value", "read_word": "word", "read_line": "line"}


def lifted(c: Lifter, node: ast.stmt, is_chained: bool = False) -> list[t.Action]:
    """Of a compound statement, only the header, which comes last. `is_chained` makes an `elif`."""
    c.before = []
    own = [_header(c, node, is_chained)] if hasattr(node, "body") else _simple(c, node)
    if any(map(draws, c.before)) and (any(map(draws, own)) or _is_used_as_it_shrinks(node)):
        raise UnliftableError(node)  # What runs first may be out of its turn.
    return [*c.before, *own]


def _is_used_as_it_shrinks(node: ast.stmt) -> bool:
    """As in `print(len(xs), xs.pop(1))`."""
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    for call in ast.walk(node):
        match call:
            case ast.Call(ast.Attribute(items, "pop"), [place]) if not _is_end(place):
                own, shrinking = list(ast.walk(call)), used_names(ast.walk(items))
                if any(each.id in shrinking and each not in own for each in names):
                    return True
    return False


def with_reads_joined(actions: list[t.Action]) -> list[t.Action]:
    """Values that one line reads are read at once, which makes each string a word."""
    joined: list[t.Action] = []
    for action in actions:
        match joined[-1:], action:
            case [t.Read(first, None, False) as last], t.Read(more, None, False):
                joined[-1] = t.Read((*first, *more), kinds=(*last.kinds, *action.kinds))
            case _:
                joined.append(action)
    return joined


def _header(c: Lifter, node: ast.stmt, is_chained: bool) -> t.Action:
    match node:
        case ast.If(test):
            condition = c.value(test)
            if not (is_chained and c.before):  # Nothing can stand between two cases.
                return t.If(condition, chained=is_chained)
        case ast.While(test):
            needs, condition = c.apart(test)
            leaving = t.If(t.Unary("not", condition), (t.Jump("break"),))
            return t.While(calls.TRUE, (*needs, leaving)) if needs else t.While(condition)
        case ast.For(target, source):
            return loops.header(c, target, source)
        case ast.FunctionDef(name, ast.arguments([], names, None, [], [], None, [])):
            return t.Function(name, tuple(t.Variable(each.arg) for each in names))
    raise UnliftableError(node)


def _simple(c: Lifter, node: ast.stmt) -> list[t.Action]:
    match node:
        case ast.Assign([*others, target], value):
            first = _assignment(c, target, value)
            return [*first, *(t.Assign(c.value(each), c.value(target)) for each in others)]
        case ast.AugAssign(target, sign, value) if type(sign) in SIGNS:
            return [t.Assign(c.value(target), c.value(value), SIGNS[type(sign)])]
        case ast.Expr(ast.Call() as call):
            return _call(c, call)
        case ast.Return(value):
            return [t.Return(c.value(value) if value else None)]
        case ast.Break() | ast.Continue() | ast.Pass():
            return [t.Jump(type(node).__name__.lower())]
        case ast.Global(names):
            return [t.Declare(tuple(map(t.Variable, names)), is_global=True)]
        case ast.Delete([ast.Subscript(items, place)]) if not isinstance(place, ast.Slice):
            return [t.Evaluate(t.Builtin("remove_at", c.values([items, place])))]
    raise UnliftableError(node)


def _assignment(c: Lifter, target: ast.expr, value: ast.expr) -> list[t.Action]:
    mentioned = {part.id for part in ast.walk(value) if isinstance(part, ast.Name)}
    match target, value:
        case ast.Tuple(names), ast.Tuple(values) if len(names) == len(values):
            if all(map(_kind_read, values)):
                pairs = zip(names, values, strict=True)
                return [action for pair in pairs for action in _assignment(c, *pair)]
            places, given = c.values(names), c.values(values)
            if len(places) == 2 and places == given[::-1]:
                return [t.Evaluate(t.Builtin("swap", places))]
            return [t.Assign(t.ListOf(places), t.ListOf(given))]
        case ast.Tuple(names), _:
            return [t.Assign(t.ListOf(c.values(names)), c.value(value))]
        case _, _ if kind := _kind_read(value):
            return [t.Read((c.value(target),), whole_line=kind == "line", kinds=(kind,))]
        case ast.Name(name), _ if (
            name not in mentioned and (made := _made(c, name, value)) is not None
        ):
            return made
    return [t.Assign(c.value(target), c.value(value))]


def _made(c: Lifter, name: str, value: ast.expr) -> list[t.Action] | None:
    """Builds or takes a value in the variable itself. None for any other value."""
    items = t.Name(name)
    match value:
        case ast.ListComp() | ast.SetComp() | ast.DictComp():
            found = loops.collected(c, value, items)
            return [] if found == items else [t.Assign(items, found)]
        case ast.BinOp(ast.List() as start, ast.Add(), ast.ListComp() as rest):
            c.before.append(t.Assign(items, c.value(start)))
            loops.add_each(c, rest, items)
            return []
        case ast.Call(ast.Attribute(source, "pop"), [place]) if not _is_end(place):
            taking = calls.taking(items, c.value(source), c.once(c.value(place)))
            c.before += taking
            return []
    return None


def _kind_read(value: ast.expr) -> str | None:
    match value:
        case ast.Call(ast.Name(name), [], []):
            return _KINDS.get(name)
    return None


def _is_end(place: ast.expr) -> bool:
    return ast.unparse(place) in ("0", "-1")


def _call(c: Lifter, call: ast.Call) -> list[t.Action]:
    match call:
        case ast.Call(ast.Name(name)) if name in c.functions:
            pass
        case ast.Call(ast.Name("print")):
            return [_print(c, call)]
        case ast.Call(ast.Name("stop"), []):
            return [t.Jump("stop")]
        case ast.Call(ast.Name("goto"), [ast.Constant(int() | float() | str() as step)]):
            return [t.Jump("goto", str(step))]
        case _ if kind := _kind_read(call):
            return [t.Read((c.fresh("skipped"),), whole_line=kind == "line", kinds=("word",))]
        case ast.Call(ast.Attribute(items, "append" | "add"), [value]):
            return loops.stored(c, c.value(value), c.value(items))
        case ast.Call(ast.Attribute(items, "extend"), [more]):
            return [t.Assign(c.value(items), c.value(more), "+")]
        case ast.Call(ast.Attribute(items, "pop"), [place]) if not _is_end(place):
            return [t.Evaluate(t.Builtin("remove_at", c.values([items, place])))]
        case ast.Call(ast.Attribute(items, "discard"), [value]):
            both = c.values([items, value])
            return [t.If(t.Builtin("contains", both), (t.Evaluate(t.Builtin("remove", both)),))]
    return [t.Evaluate(c.value(call))]


def _print(c: Lifter, call: ast.Call) -> t.Print:
    marks = {"sep": " ", "end": "\n"}
    for keyword in call.keywords:
        match keyword:
            case ast.keyword("sep" | "end" as name, ast.Constant(str(mark))):
                marks[name] = mark
            case _:
                raise UnliftableError(call)
    pieces: list[t.Expression] = []
    for at, item in enumerate(call.args):
        is_spaced = marks["sep"] == " " and pieces and _ends_in_space(pieces[-1])
        pieces += [t.Text(marks["sep"])] * bool(at and not is_spaced)
        pieces += _pieces(c, item, marks["sep"])
    pieces += [t.Text(marks["end"].removesuffix("\n"))]
    return t.Print(_merged(pieces), marks["end"].endswith("\n"), "")


def _pieces(c: Lifter, item: ast.expr, separator: str) -> list[t.Expression]:
    match item:
        case ast.JoinedStr(parts):
            return [c.piece(part) for part in parts]
        case ast.Starred(items):
            return [t.Builtin("linked", (c.value(items), t.Text(separator)))]
    value = c.value(item)
    return [text(value) if value == INPUT else value]


def _ends_in_space(piece: t.Expression) -> bool:
    return isinstance(piece, t.Text) and piece.value.endswith(" ")


def _merged(pieces: list[t.Expression]) -> tuple[t.Expression, ...]:
    merged: list[t.Expression] = []
    for piece in pieces:
        match merged[-1:], piece:
            case [t.Text(start) as last], t.Text(more):
                merged[-1] = replace(last, value=start + more)
            case _ if piece != t.Text(""):
                merged.append(piece)
    return tuple(merged)
