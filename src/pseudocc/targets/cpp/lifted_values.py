"""C++'s expressions, types and declarations as parts of a reading."""

import re
from dataclasses import replace

from pseudocc.syntax import tree as t
from pseudocc.targets.cpp.text.declarations import QUALIFIER_NODES, split_declaration
from pseudocc.targets.cpp.text.layout import spell
from pseudocc.targets.cpp.text.parsing import Node, chain
from pseudocc.targets.cpp.text.tokens import is_name

_SIGNS = {"%": "mod", "^": "xor", "&&": "and", "||": "or", "!": "not"}
_SCALARS = {"double": "real", "float": "real"}
_SCALARS |= dict.fromkeys(("long", "int64_t", "uint64_t", "size_t"), "long")
_SCALARS |= {"char": "char", "bool": "boolean", "void": "void"}
_USUAL = ("long long", "double", "char", "bool", "void")
_CONTAINERS = {"vector": "list", "unordered_map": "map", "unordered_set": "set"}
_CONTAINERS |= {
    name: name for name in "deque map multiset pair priority_queue queue set stack".split()
}
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\\": "\\", '"': '"', "'": "'", "?": "?"}
_NUMBER = re.compile(r"(?i)-?(0x[\da-f]+[ul]*|\d+[ul]*|[\d.]+(e[-+]?\d+)?f?)")


class UnliftableError(Exception):
    pass


def expression(node: Node) -> t.Expression:
    parts = node.parts
    match node.kind:
        case "identifier":
            return t.Constant("newline") if node.text == "endl" else t.Name(node.text)
        case "number_literal" if _NUMBER.fullmatch(node.text):
            digits = t.Number(node.text.removeprefix("-"))
            return t.Unary("-", digits) if node.text[0] == "-" else digits
        case "string_literal" | "char_literal":
            return _text(node.text)
        case "true" | "false":
            return t.Constant(node.kind)
        case "parenthesized_expression":
            return t.Group(expression(parts[1]))
        case "binary_expression" | "comma_expression":
            stream, *targets = chain(node, ">>")
            if stream.text == "cin" and targets:
                return t.Builtin("read", tuple(map(expression, targets)))
            sign = parts[1].text
            return t.Binary(_SIGNS.get(sign, sign), expression(parts[0]), expression(parts[2]))
        case "assignment_expression":
            sign = parts[1].text[:-1]
            return t.Assign(expression(parts[0]), expression(parts[2]), _SIGNS.get(sign, sign))
        case "unary_expression" | "pointer_expression":
            return t.Unary(_SIGNS.get(parts[0].text, parts[0].text), expression(parts[1]))
        case "update_expression":
            is_before = parts[0].text in ("++", "--")
            sign = f"{parts[0].text}x" if is_before else f"x{parts[1].text}"
            return t.Unary(sign, expression(parts[is_before]))
        case "subscript_expression" if len(parts[1].items) == 1:
            return t.Index(expression(parts[0]), expression(parts[1].items[0]))
        case "field_expression" if not parts[2].parts:
            return t.Member(expression(parts[0]), parts[2].text, None, parts[1].text == "->")
        case "call_expression":
            return _call(node)
        case "conditional_expression" if len(parts) == 5:
            return t.Conditional(*map(expression, parts[::2]))
        case "cast_expression" if len(parts[1].parts) == 1:
            return t.Cast(type_of(parts[1].parts), expression(parts[-1]))
        case "initializer_list":
            return t.ListOf(tuple(map(expression, node.items)))
        case "sizeof_expression" if parts[-1].kind in ("identifier", "parenthesized_expression"):
            return t.Call("sizeof", (expression(parts[-1]),))
        case "sizeof_expression" | "qualified_identifier" | "null":
            return t.Verbatim(spell(node))
    raise UnliftableError


def _text(literal: str) -> t.Text:
    def unescaped(found: re.Match[str]) -> str:
        if found[1] not in _ESCAPED:
            raise UnliftableError
        return _ESCAPED[found[1]]

    value = re.sub(r"\\(\d+|.)", unescaped, literal[1:-1])
    if literal[0] not in "\"'" or (literal[0] == "'" and len(value) != 1):
        raise UnliftableError
    return t.Text(value, literal[0])


def _call(node: Node) -> t.Expression:
    callee, arguments = node.parts[0], tuple(map(expression, node.parts[1].items))
    name = callee.text
    if callee.kind == "field_expression" and isinstance(owner := expression(callee), t.Member):
        return replace(owner, arguments=arguments)
    if callee.kind == "primitive_type" and len(arguments) == 1:
        return t.Cast(type_of((callee,)), arguments[0])
    if name == "string" and len(arguments) in (1, 2):
        return _constructed(t.Type("string"), arguments)
    if callee.kind == "template_function":
        name = callee.parts[0].text
        if name == "static_cast" and len(arguments) == 1:
            return t.Cast(type_of(callee.parts[1].items[0].parts), arguments[0])
        if name in _CONTAINERS:
            return _constructed(_template(callee), arguments)
        if name not in ("max", "min") and not arguments:
            return t.Verbatim(spell(node))
    if callee.kind == "qualified_identifier":
        name = spell(callee).removeprefix("std::")
    if not name or (callee.kind == "template_function" and name not in ("max", "min")):
        raise UnliftableError
    return t.Call(name, arguments)


def _constructed(type_: t.Type, arguments: tuple[t.Expression, ...]) -> t.Expression:
    """`vector<int>(n, 0)`, `string(n, 'a')` or `pair<int, int>(a, b)`."""
    if not arguments:
        return t.New(type_)
    if type_.name == "pair" and len(arguments) == 2:
        return t.Builtin("pair", arguments)
    if type_.name == "string" and len(arguments) == 1:
        return t.Cast(type_, arguments[0])
    size, *fill = arguments
    is_iterator = any(part.name == "begin" for part in t.all_in(size, t.Member))
    if type_.name not in ("list", "deque", "string") or fill[1:] or is_iterator:
        raise UnliftableError
    if fill and isinstance(fill[0], t.New) and fill[0].type.name == type_.name == "list":
        inner = fill[0].type
        dimensions = (t.Dimension(size), *(inner.dimensions or (t.Dimension(),)))
        return t.New(t.Type("list", inner.parts, dimensions), fill[0].fill)
    return t.New(replace(type_, dimensions=(t.Dimension(size),)), fill[0] if fill else None)


def printing(items: list[Node]) -> t.Print:
    """`fixed` and `setprecision` before values say how many decimals those have."""
    values = list(map(expression, items))
    precisions = [x for x in values if isinstance(x, t.Call) and x.name == "setprecision"]
    rest = [each for each in values if each != t.Name("fixed") and each not in precisions]
    shows = any(not isinstance(each, t.Text | t.Constant) for each in rest)
    if t.Name("fixed") in values and len(precisions) == 1 and shows and precisions[0].arguments:
        return t.Print(tuple(rest), False, "", precisions[0].arguments[0])
    return t.Print(tuple(values), False, "")


def type_of(specifiers: tuple[Node, ...]) -> t.Type:
    node = next((each for each in specifiers if each.kind not in QUALIFIER_NODES), None)
    if node is None:
        raise UnliftableError
    words = spell(node)
    if node.kind in ("primitive_type", "sized_type_specifier"):
        name = next((name for word, name in _SCALARS.items() if word in node.tokens()), "integer")
        return t.Type(name, spelling="" if words in _USUAL else words)
    if node.kind == "template_type" and node.parts[0].text in _CONTAINERS:
        return _template(node)
    if words == "auto":
        return t.Type("unknown", spelling=words)
    if node.kind in ("struct_specifier", "class_specifier", "enum_specifier", "union_specifier"):
        raise UnliftableError
    return t.Type(words) if node.kind == "type_identifier" else t.Type("native", spelling=words)


def _template(node: Node) -> t.Type:
    word, arguments = node.parts[0].text, node.parts[1].items
    name, count = _CONTAINERS[word], 2 if word.endswith(("map", "pair")) else 1
    is_min = name == "priority_queue" and len(arguments) == 3 and "greater" in arguments[2].tokens()
    is_plain = all(each.kind == "type_descriptor" and len(each.parts) == 1 for each in arguments)
    if not is_plain or (len(arguments) != count and not is_min):
        return t.Type("native", spelling=spell(node))
    parts = tuple(type_of(each.parts) for each in arguments[:count])
    return t.Type(name, parts, spelling="min" if is_min else word * word.startswith("unordered"))


def declared(node: Node) -> t.Declare:
    specifiers, declarators = split_declaration(node)
    words = {word for each in specifiers if each.kind in QUALIFIER_NODES for word in each.tokens()}
    if words - {"const", "constexpr"}:
        raise UnliftableError
    type_ = type_of(specifiers)
    return t.Declare(tuple(variable(each, type_) for each in declarators), constant=bool(words))


def variable(node: Node, type_: t.Type, is_parameter: bool = False) -> t.Variable:
    """`v(n)` is a variable: only a definition declares a function."""
    parts = node.parts
    match node.kind:
        case "identifier" if is_name(node.text):
            return t.Variable(node.text, type_)
        case "array_declarator" | "pointer_declarator" if is_parameter or node.kind[0] == "a":
            is_array = node.kind == "array_declarator"
            found = variable(parts[0 if is_array else -1], type_, is_parameter)
            size = t.Dimension(expression(parts[2]) if is_array and len(parts) == 4 else None)
            before = found.type.dimensions if found.type and found.type.spelling == "c" else ()
            return t.Variable(found.name, t.Type("array", (type_,), (*before, size), "c"))
        case "init_declarator" if parts[-1].kind != "argument_list":
            return replace(variable(parts[0], type_), value=expression(parts[-1]))
        case "init_declarator" | "function_declarator" if parts[0].kind == "identifier":
            arguments = tuple(map(_argument, parts[-1].items))
            if type_.name in ("integer", "long", "real", "char", "boolean") and len(arguments) == 1:
                return t.Variable(parts[0].text, type_, arguments[0])
            if arguments:
                made = _constructed(type_, arguments)
                if isinstance(made, t.New):
                    return t.Variable(parts[0].text, made.type, made.fill)
                return t.Variable(parts[0].text, type_, made)
    raise UnliftableError


def _argument(node: Node) -> t.Expression:
    """In `vector<int> v(n)`, the parser takes `n` for a parameter's type."""
    if node.kind != "parameter_declaration":
        return expression(node)
    if len(node.parts) == 1 and node.parts[0].kind == "type_identifier":
        return t.Name(node.parts[0].text)
    raise UnliftableError
