"""A line of C++ as a reading. What does not lift stays opaque, with the names that it has."""

import re
from functools import lru_cache

from pseudocc.syntax import tree as t
from pseudocc.targets.cpp.lifted_values import (
    UnliftableError,
    declared,
    expression,
    printing,
    type_of,
    variable,
)
from pseudocc.targets.cpp.text import library
from pseudocc.targets.cpp.text.declarations import split_declaration
from pseudocc.targets.cpp.text.parsing import BLOCK, Node, chain, is_header, parse, steps_of

_PASS = t.Jump("pass")
_ROLES = {"if_statement": "if", "function_definition": "function", "for_range_loop": "loop"}
_ROLES |= {f"{kind}_statement": "loop" for kind in ("for", "while", "switch")}


@lru_cache(maxsize=20_000)
def lift(code: str) -> t.Action | None:
    """None if the code is not C++. Uses of the library stay as calls."""
    line = parse(code)
    if line is None:
        return None
    try:
        actions = _line(list(line.parts))
    except UnliftableError:
        return opaque(code)
    return actions[0] if len(actions) == 1 else t.Sequence(actions)


def _line(parts: list[Node]) -> tuple[t.Action, ...]:
    if parts[:1] and parts[0].kind == "else":
        if parts[1:2] and parts[1].kind == "if_statement":
            first, *rest = _line(parts[1:])
            assert isinstance(first, t.If)
            return t.If(first.condition, first.inline, chained=True), *rest
        return t.Else(_body(parts[1]) if parts[1:] else ()), *_line(parts[2:])
    if parts[-2:-1] and parts[-2].kind == "do":
        return *_line(parts[:-2]), t.Do()
    return tuple(action for part in parts for action in _statement(part))


def _body(node: Node) -> tuple[t.Action, ...]:
    if node is BLOCK:
        return ()
    inner = node.parts[1:-1] if node.kind == "compound_statement" else (node,)
    return tuple(action for part in inner for action in _statement(part)) or (_PASS,)


def _statement(node: Node) -> tuple[t.Action, ...]:
    parts = node.parts
    match node.kind:
        case "expression_statement":
            return tuple(map(_effect, steps_of(parts[0]))) if len(parts) == 2 else ()
        case "declaration":
            return (declared(node),)
        case "if_statement":
            first = t.If(_condition(parts[1]), _body(parts[2]))
            return (first, *_line([*parts[3].parts])) if parts[3:] else (first,)
        case "while_statement":
            return (t.While(_condition(parts[1]), _body(parts[2])),)
        case "do_statement":
            return t.Do(_body(parts[1])), t.Tail(expression(parts[3].parts[1]), until=False)
        case "for_statement":
            return (_loop(node),)
        case "for_range_loop":
            colon = next(at for at, part in enumerate(parts) if part.text == ":")
            name = parts[colon - 1]
            aliases = name.kind == "reference_declarator" and "const" not in parts[2].tokens()
            name = name.parts[-1] if name.kind == "reference_declarator" else name
            if name.kind == "identifier":
                items = expression(parts[colon + 1])
                return (t.ForEach(name.text, items, _body(parts[-1]), aliases),)
        case "return_statement":
            return (t.Return(expression(parts[1]) if len(parts) == 3 else None),)
        case "break_statement" | "continue_statement":
            return (t.Jump(parts[0].text),)
        case "goto_statement":
            return (t.Jump("goto", parts[1].text),)
        case "labeled_statement":
            return t.Label(parts[0].text), *_statement(parts[-1])
        case "compound_statement":
            return (t.Sequence(_body(node), is_scope=True),)
        case "function_definition":
            return (_function(node),)
    raise UnliftableError


def _condition(clause: Node) -> t.Expression:
    if len(clause.parts) != 3:
        raise UnliftableError
    return expression(clause.parts[1])


def _effect(node: Node) -> t.Action:
    stream, *items = chain(node, "<<")
    if stream.text == "cout" and items:
        return printing(items)
    value = expression(node)
    if isinstance(value, t.Builtin) and value.name == "read" and value.arguments != (t.Name("ws"),):
        return t.Read(value.arguments)
    return value if isinstance(value, t.Assign) else t.Evaluate(value)


def _loop(node: Node) -> t.Loop:
    head = list(node.parts[2:-2])
    if head[0].kind == "declaration":
        setup: tuple[t.Action, ...] = (declared(head.pop(0)),)
    else:
        first = head[: [part.text for part in head].index(";") + 1]
        setup = tuple(_effect(step) for part in first[:-1] for step in steps_of(part))
        del head[: len(first)]
    test = expression(head.pop(0)) if head[0].text != ";" else None
    advance = tuple(_effect(step) for part in head[1:] for step in steps_of(part))
    return t.Loop(setup, test, advance, _body(node.parts[-1]))


def _function(node: Node) -> t.Function:
    specifiers, (head, *_) = split_declaration(node)
    if head.kind != "function_declarator" or head.parts[0].kind != "identifier":
        raise UnliftableError
    name = head.parts[0].text
    listed = (x for x in head.parts[1].items if x.tokens() != ["void"] and name != "main")
    parameters = tuple(map(_parameter, listed))
    return t.Function(name, parameters, type_of(specifiers), _body(node.parts[-1]))


def _parameter(node: Node) -> t.Variable:
    specifiers, nodes = split_declaration(node) if node.parts else ((), ())
    if not nodes:
        raise UnliftableError
    name, passing = nodes[0], "value"
    if name.kind == "reference_declarator":
        name, passing = name.parts[-1], "view" if "const" in node.tokens() else "reference"
    found = variable(name, type_of(specifiers), is_parameter=True)
    return t.Variable(found.name, found.type, expression(nodes[2]) if nodes[2:] else None, passing)


def opaque(code: str) -> t.Opaque:
    """The line as it is, with as much as its syntax shows."""
    line = parse(code) or Node("line")
    parts = [part for part in line.parts if part.kind not in ("else", ";")] or [line]
    last, nodes = parts[-1], list(line.walk())
    own = [each for part in parts for each in _names_declared(part)]
    inner = [
        each
        for node in nodes
        if node.kind.endswith(("declaration", "_loop"))
        and not any(node is part for part in parts if part.kind == "declaration")
        for each in _names_declared(node)
    ]
    hidden = {
        id(n)
        for node in nodes
        if node.kind in ("qualified_identifier", "lambda_expression", "field_declaration_list")
        for n in node.walk()
    }
    names = (node.text for node in nodes if node.kind == "identifier" and id(node) not in hidden)
    uses = (name for name in dict.fromkeys(names) if not library.is_library(name))
    return t.Opaque(
        code,
        tuple(own),
        tuple(inner),
        tuple(map(t.Name, uses)),
        _role(last, nodes),
        is_else=code.startswith("else") and not re.match(r"else\w", code),
        is_header=is_header(code),
    )


def _role(last: Node, nodes: list[Node]) -> str:
    while last.kind == "if_statement" and last.parts[-1].kind == "else_clause":
        last = last.parts[-1].parts[-1]
    if last is BLOCK and any(node.kind == "do" for node in nodes):
        return "do"
    is_declaration = last.kind == "declaration" or last.kind.endswith(("_specifier", "_definition"))
    return _ROLES.get(last.kind, "declaration" if is_declaration else "other")


def _names_declared(node: Node) -> list[t.Variable]:
    if node.kind in ("struct_specifier", "class_specifier", "enum_specifier"):
        return [t.Variable(node.parts[1].text)]
    if node.kind == "for_range_loop":
        colon = next(at for at, part in enumerate(node.parts) if part.text == ":")
        return [t.Variable(n.text) for n in node.parts[colon - 1].walk() if n.kind == "identifier"]
    if not node.kind.endswith(("declaration", "_definition")) or not node.parts:
        return []
    specifiers, declarators = split_declaration(node)
    found = []
    for declarator in declarators[: None if node.kind in ("declaration", "type_definition") else 1]:
        try:
            each = variable(declarator, type_of(specifiers))
            found.append(t.Variable(each.name, each.type))
        except UnliftableError:
            names = (n.text for n in declarator.walk() if n.kind.endswith("identifier"))
            found += [t.Variable(name) for name in list(names)[:1]]
    return found
