"""One line of C++ as a small immutable tree, read by tree-sitter."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from threading import get_ident
from typing import TYPE_CHECKING, NamedTuple

from pseudocc.targets.cpp.text.tokens import tokenize

if TYPE_CHECKING:
    import tree_sitter


class Node(NamedTuple):
    """A tree-sitter node. Leaves have `text`; punctuation and keywords are their own `kind`."""

    kind: str
    parts: "tuple[Node, ...]" = ()
    text: str = ""

    def walk(self) -> "Iterator[Node]":
        yield self
        for part in self.parts:
            yield from part.walk()

    def tokens(self) -> list[str]:
        return [node.text for node in self.walk() if node.text]

    def rewritten(self, rewrite: "Callable[[Node], Node]") -> "Node":
        """The tree with `rewrite` applied to each node, from the leaves up."""
        if not self.parts:
            return rewrite(self)
        parts = tuple([part.rewritten(rewrite) for part in self.parts])
        return rewrite(self if parts == self.parts else Node(self.kind, parts))

    @property
    def items(self) -> "tuple[Node, ...]":
        """What a bracketed list holds."""
        return tuple(part for part in self.parts[1:-1] if part.kind != ",")


BLOCK = Node("block")
"""Stands for the indented lines that follow a header."""

_BLOCK_TEXT = b"{block__;}"
_LEAVES = frozenset({"string_literal", "char_literal", "raw_string_literal"})
_DEEPEST = 150


class _TooDeepError(Exception):
    pass


def symbol(text: str) -> Node:
    return Node(text, (), text)


def identifier(name: str) -> Node:
    return Node("identifier", (), name)


def binary(left: Node, operator: str, right: Node) -> Node:
    return Node("binary_expression", (left, symbol(operator), right))


def statement_of(expression: Node) -> Node:
    return Node("expression_statement", (expression, symbol(";")))


def compound(statements: tuple[Node, ...]) -> Node:
    return Node("compound_statement", (symbol("{"), *statements, symbol("}")))


def operator_of(node: Node) -> str:
    """The operator of a binary expression, or nothing for any other node."""
    return node.parts[1].text if node.kind == "binary_expression" else ""


def chain(node: Node, operator: str) -> list[Node]:
    """The operands of `a op b op c`."""
    operands = []
    while operator_of(node) == operator:
        operands.append(node.parts[2])
        node = node.parts[0]
    return [node, *reversed(operands)]


def steps_of(node: Node) -> list[Node]:
    """The expressions of `a, b, c`."""
    is_list = node.kind == "comma_expression"
    return steps_of(node.parts[0]) + steps_of(node.parts[2]) if is_list else [node]


def is_header(code: str) -> bool:
    """Whether the code is waiting for a block."""
    return bool(code) and not code.endswith((";", "}", ":"))


def without_block_braces(code: str) -> str:
    """`} else if (x) {` as `else if (x)`: block braces come from the indentation."""
    return code.strip().removeprefix("}").removesuffix("{").strip()


@lru_cache(maxsize=16)
def _parser(_thread: int) -> "tree_sitter.Parser":
    import tree_sitter
    import tree_sitter_cpp

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))


@lru_cache(maxsize=20_000)
def parse(code: str) -> Node | None:
    """A `line` node holding the statements of `code`, or None if it is not C++.

    A leading `else` is the line's first part, and a header's missing block is `BLOCK`.
    """
    tokens = tokenize(code)
    lead: tuple[Node, ...] = ()
    if tokens[:1] == ["else"]:
        lead, code = (symbol("else"),), code.replace("else", "", 1)
    if tokens[-1:] == ["do"]:
        before = parse(code.rstrip().removesuffix("do"))
        return before and Node("line", (*lead, *before.parts, symbol("do"), BLOCK))
    tail = _BLOCK_TEXT if tokens and is_header(tokens[-1]) else b""
    if tokens[-1:] == [":"]:
        tail = b";"
    source = b"void f(){" + code.encode(errors="replace") + b"\n" + tail + b"}"
    root = _parser(get_ident()).parse(source).root_node
    if root.has_error or root.child_count != 1:
        return None
    try:
        return Node("line", lead + _convert(root.children[0].children[-1], 0).parts[1:-1])
    except _TooDeepError:
        return None


def _convert(node: "tree_sitter.Node", depth: int) -> Node:
    if depth > _DEEPEST:
        raise _TooDeepError
    kind, children = node.type, node.children
    if kind in _LEAVES or not children:
        return _leaf(kind, node.text or b"")
    if kind == "compound_statement" and node.text == _BLOCK_TEXT:
        return BLOCK
    parts = [_convert(child, depth + 1) for child in children]
    return Node(kind, tuple([part for part in parts if part.kind != "comment"]))


@lru_cache(maxsize=4096)
def _leaf(kind: str, text: bytes) -> Node:
    return Node(kind, (), text.decode())
