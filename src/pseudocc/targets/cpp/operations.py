"""Operations as C++: by the table of spellings, and the few that need more thought."""

import re
import string
from functools import lru_cache, reduce
from typing import TYPE_CHECKING

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant, difference, unconverted
from pseudocc.ir.effects import is_place
from pseudocc.ir.operations import COMPARISONS, OPERATIONS
from pseudocc.targets.cpp import code as c
from pseudocc.targets.cpp import routines
from pseudocc.targets.cpp.code import Code
from pseudocc.targets.cpp.spellings import FAMILIES, INFIX, PREFIXES, SPELLINGS

if TYPE_CHECKING:
    from pseudocc.targets.cpp.expressions import Speller

LOOSE_TRUTH = "loose"
"""The kind of `isalpha(c)` or `s.count(x)`, which hold as any number but 0."""
_LOOSE = ("is_upper", "is_lower", "is_digit", "is_letter", "is_space", "contains")
_ZEROS = {"real": "0.0", "number": "0.0L", "wide": "(__int128)0"}
_BRACKETED = re.compile(r"\([^()]*\)|<[^<> ]*( long)?>")
_WHOLE_OPERAND = ("items", "list", "map", "common")


def spelt(s: "Speller", node: ir.Op, as_statement: bool = False) -> Code:
    name, operands = node.name, node.operands
    kind = operands[0].type.kind if operands else ""
    family = FAMILIES.get(kind, kind)
    keys = [f"{name}!/{family}", f"{name}!"] * as_statement + [f"{name}/{family}"]
    if special := _special(s, node):
        return special
    template = next((SPELLINGS[key] for key in keys if key in SPELLINGS), None)
    if template is None and name in INFIX:
        return _arithmetic(s, node)
    code = filled(s, template or SPELLINGS[name], node)
    if name in _LOOSE and code.level == c.ATOM:
        return code._replace(kind=LOOSE_TRUTH)
    is_unsure = node.type.is_integer and OPERATIONS[name].gives in ("integer", "common", "real")
    is_exact = name in ("length", "fits", "within", "infinity") or code.text.startswith("(long")
    return code._replace(kind="other") if is_unsure and not is_exact else code


def _special(s: "Speller", node: ir.Op) -> Code | None:
    match node.name, node.operands:
        case name, (left, right) if name in COMPARISONS:
            return _comparison(s, COMPARISONS[name], left, right)
        case "and" | "or" as name, (left, right):
            return c.infix(s.test(left), "&&" if name == "and" else "||", s.test(right))
        case "not", (operand,):
            code = s.test(operand)
            if code.level == c.EQUALITY and code.text.endswith(" != string::npos"):
                found = code.text.removesuffix(" != string::npos")
                return Code(f"{found} == string::npos", code.level)
            return c.prefix("!", code)
        case name, (operand,) if name in PREFIXES:
            code = s.code(operand)
            return c.prefix(PREFIXES[name], code)._replace(kind=higher(code, code, node.type))
        case "concatenate", (left, right) if node.type.kind == "string":
            return _joined(s, left, right)
        case "address", (place,):
            code = c.prefix("&", s.code(place))
            return c.call(s.names.type(node.type), code) if s.names.checks_pointers else code
        case "offset", (index, origin):
            return s.code(difference(index, origin))
        case "max" | "min", _:
            return _extreme(s, node)
        case "abs", (operand,):
            return c.call(s.names.ours("abs"), s.typed(operand))
        case "power", (base, exponent) if constant(exponent) == 2 and _is_simple(unconverted(base)):
            return _arithmetic(s, ir.Op(node.type, "multiply", (base, base)))
        case "power", (base, exponent) if node.type.kind == "number":
            return c.call(s.names.ours("pow"), s.typed(base), s.code(exponent))
        case "repeat", (ir.Literal(_, str(letter)), times) if len(letter) == 1:
            return c.call("string", s.code(times), c.quoted(letter, "'"))
        case "repeat", (ir.Build(type_, (item,)), times):
            return s.code(ir.New(type_, (times,), item))
        case "count", (text, part) if text.type.kind == part.type.kind == "string":
            return filled(s, "occurrences({0}, {1})", node)
        case "substring", (text, _, ir.Op(_, "length", (same,))) if text == same:
            return filled(s, "{0:a}.substr({1})", node)
        case "linked", (items, separator):
            routine = "listed_reals" if items.type.element.is_fractional else "listed"
            is_usual = separator == ir.text(" ")
            return filled(s, routine + ("({0})" if is_usual else "({0}, {1})"), node)
        case "fill", (items, value):
            return _filling(s, items, value)
        case "input", () if s.takes_line_ends:
            return filled(s, "next_entry<{T}>()", node)
        case "read", targets:
            ending = f" >> {s.names.routine('line_end')}" * s.takes_line_ends
            places = " >> ".join(s.code(target).at(c.SUM) for target in targets)
            return Code(f"cin >> {places}{ending}", c.SHIFT, LOOSE_TRUTH)
        case "read_line", _:
            code = filled(s, "read_line({0})" if s.drops_returns else "getline(cin, {0})", node)
            return code._replace(kind=LOOSE_TRUTH)
    return None


def higher(one: Code, other: Code, type_: d.DataType) -> str:
    """The kind that C++ gives to arithmetic on the two."""
    if "other" in (one.kind, other.kind) and type_.is_integer:
        return "other"
    kinds = [kind for kind in (one.kind, other.kind, "int") if kind in d.RANKS]
    if "number" in kinds:
        return "number"
    return max(kinds, key=d.RANKS.__getitem__) if type_.is_arithmetic else type_.kind


def _arithmetic(s: "Speller", node: ir.Op) -> Code:
    name, type_, (first, second) = node.name, node.type, node.operands
    left, right = s.code(first), s.code(second)
    kind = higher(left, left if name.startswith("shift") else right, type_)
    is_narrow = d.RANKS.get(kind, 0) < d.RANKS.get(type_.kind, 0) and kind != "number"
    if is_narrow and (name == "div_real" or _may_overflow(name, first, second)):
        if name == "div_real" and constant(second) is not None and constant(first) is None:
            right = s.typed(second)
        else:
            left = s.typed(first)
        kind = type_.kind
    return _infix(s, node.operands, left, INFIX[name], right)._replace(kind=kind)


def _infix(
    s: "Speller", nodes: tuple[ir.Expression, ...], left: Code, sign: str, right: Code
) -> Code:
    commutes = sign in ("+", "*") and nodes[0].type.is_arithmetic
    return s.in_order(nodes, [left, right], lambda both: c.infix(both[0], sign, both[1]), commutes)


def _may_overflow(name: str, first: ir.Expression, second: ir.Expression) -> bool:
    one, other = constant(first), constant(second)
    if name == "shift_left":
        return one is None or other is None or one << min(abs(other), 64) >= 2**31
    if name == "multiply" and (one is None or other is None):
        is_letter = any(each.type.kind == "char" for each in map(_source, (first, second)))
        return not is_letter or max(abs(one or 0), abs(other or 0)) > 1000
    if one is None or other is None:
        return False
    return (abs(one * other) if name == "multiply" else abs(one) + abs(other)) >= 2**31


def _source(value: ir.Expression) -> ir.Expression:
    return value.operand if isinstance(value, ir.Convert) else value


def _comparison(s: "Speller", sign: str, first: ir.Expression, second: ir.Expression) -> Code:
    sources = [_source(each) for each in (first, second)]
    if {each.type.kind for each in sources if not isinstance(each, ir.Literal)} == {"array"}:
        return c.infix(c.call("strcmp", *map(s.code, sources)), sign, Code("0"))
    spell = s.typed if first.type.kind == "object" else s.code
    left, right = spell(first), spell(second)
    # A `long double` beside a `double` that is written out would never equal it.
    needs_type = (LOOSE_TRUTH, "number") if first.type.kind != "number" else ()
    left = s.typed(first) if left.kind in needs_type or left.kind == right.kind == "chars" else left
    right = s.typed(second) if right.kind in needs_type else right
    return _infix(s, (first, second), left, sign, right)


def without_text_conversion(value: ir.Expression) -> ir.Expression:
    """A letter can be added to a string as it is."""
    is_letter = isinstance(value, ir.Convert) and value.operand.type.kind == "char"
    return _source(value) if is_letter else value


def _joined(s: "Speller", first: ir.Expression, second: ir.Expression) -> Code:
    """C++ adds a letter or a literal only to a `string`."""
    left, right = (
        s.typed(x) if x.type.kind == "char" else s.code(x)
        for x in map(without_text_conversion, (first, second))
    )
    if "string" not in (left.kind, right.kind):
        left = s.typed(first)
    return _infix(s, (first, second), left, "+", right)


def _extreme(s: "Speller", node: ir.Op) -> Code:
    """C++ wants all the arguments of `max` to have one type."""
    codes = [s.code(operand) for operand in node.operands]
    spellings = {_source(operand).type.spelling for operand in node.operands}
    is_mixed = any(code.kind != node.type.kind for code in codes) or len(spellings) > 1
    name = s.names.ours(node.name) + f"<{s.names.type(node.type)}>" * is_mixed
    if len(codes) > 2 and not is_mixed:
        return c.call(name, f"{{{', '.join(code.item for code in codes)}}}")
    return s.in_order(
        node.operands, codes, lambda all_: reduce(lambda a, b: c.call(name, a, b), all_), True
    )


def _filling(s: "Speller", items: ir.Expression, value: ir.Expression) -> Code | None:
    even = (0,) if items.type.innermost.is_fractional else (0, -1)
    is_bytewise = constant(_source(value)) in even or s.stored(value).text in ("false", r"'\0'")
    is_whole_array = items.type.kind == "array" and not ir.is_op(items, "part")
    if is_whole_array and is_place(items) and is_bytewise:
        return filled(s, "memset({0}, {1}, sizeof({0}))", ir.Op(d.VOID, "fill", (items, value)))
    if items.type.depth <= 1:
        return None
    row = ir.Symbol(s.names.fresh("row"), items.type.element)
    inner = s.code(ir.Op(d.VOID, "fill", (ir.variable(row), value)))
    return Code(f"for (auto& {row.name} : {s.code(items).text}) {inner.text}", c.COMMA)


def _is_simple(node: ir.Expression) -> bool:
    """Whether writing it twice does no harm."""
    match node:
        case ir.Index(_, base, index):
            return _is_simple(base) and isinstance(unconverted(index), ir.Variable | ir.Literal)
        case ir.Field(_, base):
            return _is_simple(base)
    return isinstance(node, ir.Variable)


def filled(s: "Speller", template: str, node: ir.Op) -> Code:
    pieces, repeated, level = _parsed(template)
    operands = list(node.operands)
    if repeated and not _may_be_repeated(s, operands[0]):
        # It has to be made once, and not once for each of its ends.
        items = ir.variable(ir.Symbol("items_", operands[0].type))
        inner = filled(s, template, ir.Op(node.type, node.name, (items, *operands[1:])))
        return Code(f"[&](auto&& items_) {{ return {inner.text}; }}({s.typed(operands[0]).item})")
    sorts = OPERATIONS[node.name].sorts(len(operands)) or ("any",) * len(operands)
    is_template = "template <" in routines.definitions().get(template.partition("(")[0], "")
    codes = [
        s.typed(operand)
        if _needs_type(sort, operand, at, template, is_template)
        else s.code(operand)
        for at, (sort, operand) in enumerate(zip(sorts, operands, strict=True))
    ]

    def whole(codes: list[Code]) -> Code:
        texts = (s.names.ours(text) + _field(s, node, codes, *field) for text, *field in pieces)
        return Code("".join(texts), level)

    is_call = level == c.ATOM and not repeated and node.name != "prompted"
    if is_call and OPERATIONS[node.name].effect != "changes":
        return s.in_order(node.operands, codes, whole)
    return whole(codes)


def _may_be_repeated(s: "Speller", items: ir.Expression) -> bool:
    whole = items.operands[0] if ir.is_op(items, "part") else items
    return whole.type.is_native or (is_place(whole) and not s.effects.of([whole]))


def _needs_type(
    sort: str, operand: ir.Expression, at: int, template: str, is_template: bool
) -> bool:
    if operand.type.kind == "string":
        return f"{{{at}:a}}." in template or (at == 0 and (is_template or sort in _WHOLE_OPERAND))
    return operand.type.kind == "char" and sort != "writing"


@lru_cache(maxsize=1000)
def _parsed(template: str) -> tuple[list[tuple[str, str, str]], bool, int]:
    """Its pieces; whether it has the first operand more than once; and how tightly it binds."""
    parsed = string.Formatter().parse(template)
    pieces = [(text, name or "", form or "") for text, name, form, _ in parsed]
    uses = sum(1 + (form == "r") for _, name, form in pieces if name == "0")
    outside = template
    while (shorter := _BRACKETED.sub("_", outside)) != outside:
        outside = shorter
    signs = [c.PRECEDENCE.get(word, c.ASSIGNMENT) for word in outside.split()[1::2]]
    is_prefixed = template[0] == "*" or (template[0] == "(" and outside[1:2] not in ("", "."))
    return pieces, uses > 1, min(signs, default=c.PREFIX if is_prefixed else c.ATOM)


def _field(s: "Speller", node: ir.Op, codes: list[Code], name: str, form: str) -> str:
    match name:
        case "":
            return ""
        case "Z":
            return _ZEROS.get(node.type.kind, "0LL")
        case "T" | "R":
            return s.names.type(node.type if name == "T" else node.type.element)
        case "E":
            return s.names.type(node.operands[0].type.element)
    code = codes[int(name)]
    if form == "r":
        return _range(s, node.operands[int(name)], code)
    return code.at({"a": c.ATOM, "s": c.SUM}.get(form, c.ASSIGNMENT))


def _range(s: "Speller", items: ir.Expression, code: Code) -> str:
    if not ir.is_op(items, "part"):
        if items.type.kind == "array":
            return f"{s.names.ours('begin')}({code.text}), {s.names.ours('end')}({code.text})"
        return f"{code.at(c.ATOM)}.begin(), {code.at(c.ATOM)}.end()"
    whole, *limits = items.operands
    owner = s.code(whole).at(c.ATOM)
    begin = owner if whole.type.kind == "array" or whole.type.is_native else f"{owner}.begin()"
    ends = (begin if constant(x) == 0 else f"{begin} + {s.code(x).at(c.SUM)}" for x in limits)
    return ", ".join(ends)
