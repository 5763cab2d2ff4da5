"""Which answers say the same, so that their probabilities can be added."""

import ast
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pseudocc.reader.accounting import set_names
from pseudocc.reader.answers import Row

# Inference and the rules of meaning tell these apart better than the network does.
_READS = dict.fromkeys(("read_word", "read_line"), "read")


class Meaning(NamedTuple):
    says: str
    depth: int | None


def meaning_of(rows: Sequence[Row], known: Collection[str]) -> Meaning:
    """New names, the order of a sum, and `+=` against `+` make no difference."""
    names = (name for row in rows for name in set_names(list(ast.walk(row.node))))
    new = dict.fromkeys(name for name in names if name not in known)
    aliases = {name: f"new{at}" for at, name in enumerate(new)} | _READS

    def spelt(node: object) -> str:
        match node:
            case ast.Name(name) | ast.arg(name):
                return aliases.get(name, name)
            case ast.Constant(str(text)):
                return repr(text.strip())
            case ast.AugAssign(target, sign, value):
                return spelt(ast.Assign([target], ast.BinOp(target, sign, value), None))
            case ast.BinOp(left, ast.Add() | ast.Mult() as sign, right):
                return f"{spelt(sign)}{sorted(map(spelt, (left, right)))}"
            case ast.AST():
                fields = (value for name, value in ast.iter_fields(node) if name != "ctx")
                return f"{type(node).__name__}({','.join(map(spelt, fields))})"
            case list():
                return f"[{','.join(map(spelt, node))}]"
        return repr(node)

    depth = rows[0].depth if rows else None
    says = (f"{row.depth - (depth or 0)}{row.word}{spelt(row.node)}" for row in rows)
    return Meaning(";".join(says), depth)
