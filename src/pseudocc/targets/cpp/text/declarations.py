"""The parts of a declaration's parse tree."""

from typing import NamedTuple

from pseudocc.targets.cpp.text.parsing import Node

QUALIFIER_NODES = ("type_qualifier", "storage_class_specifier")


class Declarator(NamedTuple):
    """One name of a declaration."""

    name: str
    node: Node
    values: tuple[Node, ...]
    """The expressions in it: sizes, constructor arguments, the initial value."""


def split_declaration(declaration: Node) -> tuple[tuple[Node, ...], tuple[Node, ...]]:
    """The nodes that spell the type, and the declarators."""
    parts = declaration.parts
    count = 1 + next(i for i, part in enumerate(parts) if part.kind not in QUALIFIER_NODES)
    while count < len(parts) and parts[count].kind in QUALIFIER_NODES:
        count += 1
    return parts[:count], tuple(part for part in parts[count:] if part.text not in (",", ";"))


def declarators(declaration: Node) -> list[Declarator]:
    """What a declaration or a parameter declares."""
    nodes = split_declaration(declaration)[1]
    return [*map(_declarator, nodes if declaration.kind == "declaration" else nodes[:1])]


def _declarator(whole: Node) -> Declarator:
    values: list[Node] = []
    node = whole
    while node.parts:
        parts = node.parts
        if node.kind == "array_declarator":
            values += parts[2:-1]
        elif node.kind == "init_declarator":
            values.append(parts[-1])
        elif node.kind == "function_declarator":
            values += [Node("identifier", (), t) for t in parts[1].tokens() if t.isidentifier()]
        prefixed = node.kind in ("pointer_declarator", "reference_declarator")
        node = parts[-1] if prefixed else parts[1] if parts[0].text == "(" else parts[0]
    return Declarator(node.text, whole, tuple(values))
