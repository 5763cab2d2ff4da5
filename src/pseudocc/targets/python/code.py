"""Pieces of Python that know how tightly they bind, and templates that put them together."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

CHOICE, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT = range(11)
PREFIX, POWER, ATOM = 11, 12, 13
_LEVELS: dict[type, int] = {
    node: level
    for level, nodes in {
        CHOICE: (ast.IfExp, ast.Lambda),
        OR: (ast.Or,),
        AND: (ast.And,),
        NOT: (ast.Not,),
        COMPARISON: (ast.Compare,),
        BIT_OR: (ast.BitOr,),
        BIT_XOR: (ast.BitXor,),
        BIT_AND: (ast.BitAnd,),
        SHIFT: (ast.LShift, ast.RShift),
        SUM: (ast.Add, ast.Sub),
        PRODUCT: (ast.Mult, ast.Div, ast.FloorDiv, ast.Mod),
        PREFIX: (ast.USub, ast.Invert),
        POWER: (ast.Pow,),
    }.items()
    for node in nodes
}
_LAZY = (ast.ListComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)


class Code(NamedTuple):
    text: str
    level: int = ATOM
    is_loose: bool = False
    """Whether it may be an `int` where the IR has a real."""

    def at(self, level: int) -> str:
        """The text, in parentheses unless it binds at least as tightly as `level`."""
        return self.text if self.level >= level else f"({self.text})"


class Slot(NamedTuple):
    """A place for an operand, after some text."""

    before: str
    operand: int
    least: int
    chains: int
    """A level that needs no parentheses here, though it is below the `least`."""
    is_lazy: bool
    """Whether it is in a comprehension, where it may be worked out any number of times."""


class Template(NamedTuple):
    slots: tuple[Slot, ...]
    ending: str
    level: int

    def filled(self, codes: Sequence[Code]) -> Code:
        if not (self.ending or self.slots[1:] or self.slots[0].before):
            return codes[self.slots[0].operand]
        text = ""
        for slot in self.slots:
            code = codes[slot.operand]
            is_chained = code.level == slot.chains
            text += slot.before + (code.text if is_chained else code.at(slot.least))
        return Code(text + self.ending, self.level)

    @property
    def needs_plain_operands(self) -> bool:
        """Whether it may not work each operand out once, and in order."""
        order = [slot.operand for slot in self.slots]
        return order != sorted(set(order)) or any(slot.is_lazy for slot in self.slots)


@lru_cache(maxsize=1000)
def template(spelling: str) -> Template:
    """From an expression with `$0`, `$1` and so on for its operands."""
    text = spelling.replace("$", "_")
    tree = ast.parse(text, mode="eval").body
    slots, done = [], 0
    for name, parent, is_lazy in sorted(_names(tree, None, False), key=lambda x: x[0].col_offset):
        if spelling[name.col_offset] == "$":
            before = text[done : name.col_offset]
            slots.append(Slot(before, int(name.id[1:]), *_demands(parent, name), is_lazy))
            done = name.col_offset + len(name.id)
    return Template(tuple(slots), text[done:], ATOM if tree.col_offset else _level(tree))


def _names(
    node: ast.AST, parent: ast.AST | None, is_lazy: bool
) -> Iterator[tuple[ast.Name, ast.AST | None, bool]]:
    if isinstance(node, ast.Name):
        yield node, parent, is_lazy
    for part in ast.iter_child_nodes(node):
        yield from _names(part, node, is_lazy or isinstance(node, _LAZY))


def _level(node: ast.AST | None) -> int:
    return _LEVELS.get(type(getattr(node, "op", node)), ATOM)


def _demands(parent: ast.AST | None, name: ast.Name) -> tuple[int, int]:
    """The parentheses that Python needs, and those that a reader does."""
    level = _level(parent)
    match parent:
        case ast.Attribute(value) | ast.Subscript(value) if value is name:
            return ATOM, ATOM
        case ast.BinOp(left, ast.Pow()):
            return ATOM if left is name else PREFIX, ATOM
        case ast.BinOp(left):
            return max(level + 1, PRODUCT), level if left is name else ATOM
        case ast.BoolOp():
            return NOT, level
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return SUM, ATOM
        case ast.UnaryOp():
            return POWER, ATOM
        case ast.IfExp(_, _, otherwise) if otherwise is name:
            return CHOICE, ATOM
        case ast.IfExp() | ast.comprehension() | ast.Slice():
            return OR, ATOM
    return CHOICE, ATOM


def form(spelling: str, *codes: Code) -> Code:
    return template(spelling).filled(codes)


def call(name: str, *arguments: Code) -> Code:
    return Code(f"{name}({listed(arguments)})")


def listed(codes: Sequence[Code]) -> str:
    return ", ".join(code.text for code in codes)


def tuple_of(codes: Sequence[Code]) -> Code:
    return Code(f"({listed(codes)}{',' * (len(codes) == 1)})")


def quoted(value: str) -> str:
    """A literal that holds exactly the text."""
    quote = "'" if '"' in value and "'" not in value else '"'
    return quote + escaped(value, quote) + quote


def escaped(value: str, quote: str = '"') -> str:
    body = "".join(f"\\{each}" if each == quote else repr(each)[1:-1] for each in value)
    return r"\0" if re.fullmatch(r"\\x00", body) else body
