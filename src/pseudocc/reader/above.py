"""The rows above a line, and what they show of its variables."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from pseudocc.reader.answers import Rows, functions_in, set_names

_GIVE_SEQUENCES = {"str", "chr", "read_word", "read_line", "sorted", "reversed", "list", "every"}
_GIVE_WHOLES = {"len", "range", "int", "ord", "randint", "count", "index", "find", "rounds"}


@dataclass(frozen=True)
class Above:
    rows: Rows = ()
    names: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    sequences: frozenset[str] = frozenset()
    """The variables that hold a text or a list, or an item of one."""
    wholes: frozenset[str] = frozenset()
    """Those that have only been given whole numbers."""

    def then(self, rows: Rows) -> "Above":
        names, sequences, wholes = set(self.names), set(self.sequences), set(self.wholes)
        for row in rows:
            given = list(_settings(row.node))
            sequences |= {name for name, value in given if is_sequence(value, sequences)}
            whole = {name for name, value in given if is_whole(value, wholes)}
            wholes = (wholes - (row.sets - whole)) | (whole - names)
            names |= row.sets
        kinds = map(frozenset, (names, self.functions | functions_in(rows), sequences, wholes))
        return Above(self.rows + rows, *kinds)


def is_sequence(node: ast.AST, sequences: Collection[str]) -> bool:
    """Whether it shows itself to be a text or a list."""
    match node:
        case ast.Constant(str()) | ast.JoinedStr() | ast.List() | ast.ListComp():
            return True
        case ast.Name(name):
            return name in sequences
        case ast.Call(ast.Name("enumerate" | "zip"), given):
            return any(is_sequence(each, sequences) for each in given)
        case ast.Call(ast.Name(name)):
            return name in _GIVE_SEQUENCES
        case ast.Call(ast.Attribute(base, name)) if name not in _GIVE_WHOLES:
            return is_sequence(base, sequences)
        case ast.Subscript(base, _):
            return is_sequence(base, sequences)
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return is_sequence(left, sequences) or is_sequence(right, sequences)
    return False


def is_whole(node: ast.AST, wholes: Collection[str]) -> bool:
    match node:
        case ast.Constant(int()) | ast.BinOp(_, ast.FloorDiv()):
            return True
        case ast.Name(name):
            return name in wholes
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in _GIVE_WHOLES
        case ast.BinOp(left, sign, right) if not isinstance(sign, ast.Div):
            return is_whole(left, wholes) and is_whole(right, wholes)
    return False


def _settings(node: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """Each variable that it sets, with where the value comes from."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            pairs = list(zip(targets, values, strict=False))
        case ast.Assign([target], ast.Call(ast.Name("initially"), [value])):
            pairs = [(target, value)]
        case ast.Assign([target], value) | ast.For(target, value):
            pairs = [(target, value)]
        case ast.AugAssign(target, sign, value):
            pairs = [(target, ast.BinOp(target, sign, value))]
        case _:
            return
    yield from ((name, value) for target, value in pairs for name in set_names(ast.walk(target)))
