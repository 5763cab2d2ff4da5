"""Real lines with the surroundings that the model will see."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from pseudocc.ir.scope import Scope
from pseudocc.ir.types import BOOLEAN, CHAR, INT, LONG, STRING, UNKNOWN, DataType
from pseudocc.propose.lifted import in_cpp
from pseudocc.propose.model.context import Context, contexts_of
from pseudocc.propose.words import words_of
from pseudocc.semantics.lowering import Lowered
from pseudocc.spoc.dataset import Program, Row
from pseudocc.spoc.protocols import outline_of
from pseudocc.syntax.outline import Statement
from pseudocc.targets.cpp.text import library
from pseudocc.targets.cpp.text.canonical import canonical
from pseudocc.targets.cpp.text.parsing import Node, is_header, operator_of, parse

_PAIR = DataType("pair", (INT, INT))
_OWNER_OF_METHOD = {
    **dict.fromkeys("substr length c_str append compare at npos".split(), STRING),
    **dict.fromkeys("first second".split(), _PAIR),
    **dict.fromkeys("insert count".split(), DataType("set", (INT,))),
    **dict.fromkeys("push pop top".split(), DataType("stack", (INT,))),
    "front": DataType("queue", (INT,)),
    "push_back": DataType("list", (INT,)),
}


@dataclass(frozen=True)
class Example:
    """A line of pseudocode, its canonical C++, and its surroundings."""

    text: str
    code: str
    scope: Scope
    context: Context

    @property
    def tree(self) -> Node:
        line = parse(self.code)
        assert line is not None
        return line


def examples_of(program: Program) -> list[Example]:
    outline = outline_of(program, readings=False)
    contexts = contexts_of(outline)

    def visit(block: tuple[Statement, ...], scope: Scope) -> Iterator[Example]:
        for statement in block:
            code = whole_statement(statement.given or program.rows[statement.span.line - 1].code)
            effect = in_cpp(code, scope)
            if statement.given is None and parse(code):
                yield Example(statement.text, code, scope, contexts[statement])
            yield from visit(statement.body or (), effect.inside(scope))
            scope = scope.declare(effect.declared)

    return list(visit(outline.statements, Scope()))


def example_of_pair(row: Row, rng: random.Random) -> Example | None:
    """A line that comes without its program, in surroundings that fit its code."""
    code = whole_statement(row.code)
    line = parse(code)
    if line is None or not code:
        return None
    effect = in_cpp(code, Scope())
    missing = [fault.subject for fault in effect.faults if fault.kind == "undeclared"]
    scope = Scope.of({name: _guess_type(name, line, rng) for name in missing})
    jumps = "break" in code or "continue" in code
    scope = scope.enter(loop=jumps or (not effect.declared and rng.random() < 0.4))
    declared = names_declared(effect)
    is_outer = not scope.in_loop and rng.random() < 0.7
    words = [word.text for word in words_of(row.text)]
    habits = [f"says-{word}" for word in ("inclusive", "exclusive") if word in words]
    context = Context(
        ("opens",) * is_header(code) + ("outer",) * is_outer + tuple(habits),
        frozenset(word for word in words if rng.random() < (0.95 if word in declared else 0.3)),
        containers_declared(effect),
    )
    return Example(row.text, code, scope, context)


def names_declared(line: Lowered) -> dict[str, DataType]:
    """For the lines after it, and for its own block."""
    inner = line.block.names.values() if line.block else ()
    return {symbol.name: symbol.type for symbol in (*line.declared, *inner)}


def containers_declared(line: Lowered) -> frozenset[str]:
    declared = {} if line.shape.role == "function" else names_declared(line)
    return frozenset(name for name, type_ in declared.items() if type_.parts)


def whole_statement(code: str) -> str:
    """Canonical code, with a print that runs over two rows made into two statements."""
    if code.startswith("<<"):
        code = f"cout {code}"
    if code.startswith("cout") and not code.endswith(";"):
        code += ";"
    return canonical(code)


def _guess_type(name: str, line: Node, rng: random.Random) -> DataType:
    parents = {id(part): node for node in line.walk() for part in node.parts}
    guesses = [_by_use(node, parents, rng) for node in line.walk() if node.text == name]
    return next((guess for guess in guesses if guess), rng.choices((INT, LONG), (4, 1))[0])


def _by_use(node: Node, parents: dict[int, Node], rng: random.Random) -> DataType | None:
    parent = parents[id(node)]
    heads = parent.parts[0] is node
    if parent.kind == "subscript_expression" and heads:
        element = _by_use(parent, parents, rng) or INT
        if element == CHAR and rng.random() < 0.75:
            return STRING
        return DataType(rng.choices(("array", "list"), (4, 1))[0], (element,))
    if parent.kind == "field_expression" and heads:
        usual = rng.choice((STRING, DataType("list", (INT,))))
        method = parent.parts[-1].text
        return _OWNER_OF_METHOD.get(method, usual if parent.parts[1].text == "." else UNKNOWN)
    if parent.kind == "call_expression" and heads:
        return DataType("function", (INT,) * (len(parent.parts[1].items) + 1))
    if operator_of(parent) == "+" and heads and parents[id(parent)].kind == "argument_list":
        parent = parents[id(parent)]
    if parent.kind == "argument_list":
        return _by_callee(parents[id(parent)].parts[0].text, node in parent.items[0].walk())
    if parent.kind in ("binary_expression", "assignment_expression"):
        other = parent.parts[2 if heads else 0]
        by_partner = {
            "char_literal": CHAR,
            "string_literal": STRING,
            "true": BOOLEAN,
            "false": BOOLEAN,
        }
        return by_partner.get(other.kind)
    return None


def _by_callee(callee: str, is_first: bool) -> DataType | None:
    if callee in ("sort", "reverse", "memset", "fill", "max_element", "min_element") and is_first:
        return DataType("array", (INT,))
    by_header = {"cstring": DataType("array", (CHAR,)), "cctype": CHAR}
    if callee == "getline":
        return STRING
    return None if callee == "memset" else by_header.get(library.HEADER_OF.get(callee, ""))
