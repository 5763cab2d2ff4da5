"""One spelling for C++ that differs only in how it is written."""

from functools import lru_cache, reduce

from pseudocc.targets.cpp.text.layout import spell
from pseudocc.targets.cpp.text.parsing import (
    Node,
    binary,
    chain,
    compound,
    identifier,
    operator_of,
    parse,
    statement_of,
    steps_of,
    symbol,
    without_block_braces,
)

ARITHMETIC = frozenset("+ - * / %".split())
COMPARISONS = frozenset("< <= > >= == !=".split())
ENDL = identifier("endl")
ATOMS = frozenset(
    """identifier number_literal char_literal string_literal call_expression subscript_expression
    field_expression parenthesized_expression true false""".split()
)

_UPDATES = ARITHMETIC | {"<<", ">>", "&", "|", "^"}
_SYNONYMS = {"and": "&&", "or": "||", "not": "!", "xor": "^", "not_eq": "!="}
_LONG_LONG = Node("sized_type_specifier", (symbol("long"), symbol("long")))
_WHOLE_EXPRESSION_HOLDERS = frozenset(
    """condition_clause return_statement expression_statement argument_list init_declarator
    subscript_argument_list for_statement array_declarator""".split()
)


@lru_cache(maxsize=20_000)
def canonical(code: str) -> str:
    """The line without block braces, needless brackets, or rarer spellings such as `++i`."""
    code = without_block_braces(code)
    line = parse(code)
    return code if line is None else spell(line.rewritten(_respell))


def _respell(node: Node) -> Node:
    if not node.parts:
        return _respell_leaf(node)
    node = _without_needless_parentheses(node)
    parts = node.parts
    match node.kind:
        case "sized_type_specifier":
            return _respell_integer_type(node)
        case "declaration" | "function_definition":
            kept = [part for part in parts if part.tokens() not in (["register"], ["inline"])]
            return Node(node.kind, tuple(kept))
        case "assignment_expression" if parts[1].text == "=":
            operator = operator_of(parts[2])
            if operator in _UPDATES and parts[2].parts[0] == parts[0]:
                update = (parts[0], symbol(operator + "="), parts[2].parts[2])
                return _without_needless_parentheses(Node(node.kind, update))
        case "call_expression" if parts[0].parts[-1:] and parts[0].parts[-1].text == "length":
            method = Node(parts[0].kind, (*parts[0].parts[:-1], identifier("size")))
            return Node(node.kind, (method, parts[1]))
        case "expression_statement" if len(parts) == 2:
            each = tuple(statement_of(_respell_step(step)) for step in steps_of(parts[0]))
            return each[0] if len(each) == 1 else compound(each)
        case "return_statement" if parts[1].kind == "comma_expression":
            *steps, value = steps_of(parts[1])
            leading = (statement_of(_respell_step(step)) for step in steps)
            return compound((*leading, Node(node.kind, (parts[0], value, parts[2]))))
        case "for_statement":
            return Node(node.kind, (*parts[:-3], _respell_step(parts[-3]), *parts[-2:]))
        case "while_statement" if parts[1].tokens() == ["(", "1", ")"]:
            forever = Node("condition_clause", (symbol("("), symbol("true"), symbol(")")))
            return Node(node.kind, (parts[0], forever, parts[2]))
        case "compound_statement" if len(parts) == 3 and _needs_no_braces(parts[1]):
            return parts[1]
        case "line" if len(parts) == 1 and parts[0].kind == "compound_statement":
            if all(part.kind != "declaration" for part in parts[0].parts):
                return Node("line", parts[0].parts[1:-1])
    return node


def _respell_leaf(node: Node) -> Node:
    if node.text in _SYNONYMS:
        return symbol(_SYNONYMS[node.text])
    if node.kind == "primitive_type" and node.text == "int64_t":
        return _LONG_LONG
    return node


def _respell_integer_type(node: Node) -> Node:
    words = node.tokens()
    if "long" not in words or "double" in words:
        return node
    sign = (symbol("unsigned"),) if "unsigned" in words else ()
    return Node(node.kind, sign + _LONG_LONG.parts)


def _needs_no_braces(statement: Node) -> bool:
    return statement.kind.endswith("_statement") and symbol("if") not in statement.walk()


def _respell_step(node: Node) -> Node:
    """An expression whose value is not used."""
    parts = node.parts
    if node.kind == "comma_expression":
        return Node(node.kind, tuple(map(_respell_step, parts)))
    if node.kind == "update_expression" and parts[0].text in ("++", "--"):
        return Node(node.kind, parts[::-1]) if parts[1].kind in ATOMS else node
    if node.kind == "assignment_expression" and parts[0].kind in ATOMS:
        if parts[1].text in ("+=", "-=") and parts[2].text == "1":
            return Node("update_expression", (parts[0], symbol(parts[1].text[0] * 2)))
        return node
    if node.kind == "call_expression" and parts[0].text == "puts" and len(parts[1].items) == 1:
        if parts[1].items[0].kind not in ATOMS:
            return node
        node = binary(binary(identifier("cout"), "<<", parts[1].items[0]), "<<", ENDL)
    stream, *items = chain(node, "<<")
    if stream.text != "cout" or not items:
        return node
    pieces = [piece for item in items for piece in _printed_pieces(item)]
    return reduce(lambda left, right: binary(left, "<<", right), pieces or items, stream)


def _printed_pieces(item: Node) -> list[Node]:
    if item.kind == "parenthesized_expression" and operator_of(item.parts[1]) in ARITHMETIC:
        return [item.parts[1]]
    if item.kind not in ("string_literal", "char_literal") or item.text == "'\"'":
        return [item]
    if item.kind == "char_literal" and len(item.text) > 3 and item.text != r"'\n'":
        return [item]
    content = item.text[1:-1]
    ends_line = content.endswith(r"\n") and not content.endswith(r"\\n")
    content = content[:-2] if ends_line else content
    text = [Node("string_literal", (), f'"{content}"')] if content else []
    return [*text, ENDL] if ends_line else text


def _without_needless_parentheses(node: Node) -> Node:
    """Brackets inside arithmetic stay: the writer may have put them there for the reader."""
    if all(part.kind != "parenthesized_expression" for part in node.parts):
        return node
    parts = [
        part.parts[1]
        if part.kind == "parenthesized_expression" and _is_clear(part.parts[1], node, index)
        else part
        for index, part in enumerate(node.parts)
    ]
    return Node(node.kind, tuple(parts))


def _is_clear(inner: Node, parent: Node, position: int) -> bool:
    if inner.kind in ("comma_expression", "compound_statement"):
        return False
    if parent.kind in ("sizeof_expression", "field_expression", "call_expression"):
        return False
    if inner.kind in ATOMS or parent.kind in _WHOLE_EXPRESSION_HOLDERS:
        return True
    if parent.kind == "assignment_expression":
        return position == 2
    outer, operator = operator_of(parent), operator_of(inner)
    if outer in ("&&", "||") or parent.kind == "conditional_expression":
        return operator in ARITHMETIC | COMPARISONS or (operator == outer != "" and position == 0)
    return outer in COMPARISONS and operator in ARITHMETIC
