"""A tree as text, spaced as C++ is usually written."""

from pseudocc.targets.cpp.text.parsing import BLOCK, Node

INDENT = "    "

_SPACED = frozenset(
    """line binary_expression assignment_expression conditional_expression compound_statement
    if_statement while_statement do_statement else_clause declaration function_definition
    parameter_declaration optional_parameter_declaration return_statement switch_statement
    field_declaration field_declaration_list struct_specifier class_specifier""".split()
)
_BODIES = frozenset({"compound_statement", "field_declaration_list"})


def spell(node: Node) -> str:
    """The node on one line."""
    if not node.parts:
        return node.text
    text = ""
    previous = None
    for part in node.parts:
        if piece := spell(part):
            spaced = previous is not None and _is_spaced(node.kind, previous, part, text, piece)
            text += " " + piece if spaced else piece
            previous = part
    return text


def _is_spaced(kind: str, left: Node, right: Node, before: str, after: str) -> bool:
    if after in (";", ","):
        return False
    if kind in _SPACED or left.kind == "," or "=" in (left.kind, right.kind):
        return True
    if kind in ("for_statement", "for_range_loop"):
        return left.kind != "(" and right.kind != ")"
    if right.kind == "compound_statement" or (kind == "labeled_statement" and left.kind == ":"):
        return True
    joins_words = _is_word(before[-1]) and _is_word(after[0])
    return joins_words or (before[-1] == after[0] and after[0] in "+-&")


def _is_word(character: str) -> bool:
    return character.isalnum() or character == "_"


def lay_out(line: Node) -> list[str]:
    """A `line` node as lines of a file: one statement each, with inner blocks indented."""
    lead = ""
    rows: list[str] = []
    for statement in line.parts:
        if statement.kind == "else":
            lead = "else "
        elif statement is BLOCK:
            rows += [lead.strip()] if lead else []
        else:
            first, *rest = _rows(statement)
            rows += [lead + first, *rest]
            lead = ""
    return rows


def _rows(statement: Node) -> list[str]:
    if statement.kind in _BODIES:
        inner = [INDENT + row for part in statement.parts[1:-1] for row in _rows(part)]
        return ["{", *inner, "}"]
    controls = statement.kind.endswith(("_statement", "_loop", "_clause"))
    if not controls or not any(node.kind in _BODIES for node in statement.walk()):
        return [spell(statement)]
    first_nested = next(
        index
        for index, part in enumerate(statement.parts)
        if any(node.kind in _BODIES for node in part.walk())
    )
    rows = [spell(Node(statement.kind, statement.parts[:first_nested]))]
    for part in statement.parts[first_nested:]:
        first, *rest = _rows(part)
        rows[-1] += first if first == ";" else " " + first
        rows += rest
    return rows
