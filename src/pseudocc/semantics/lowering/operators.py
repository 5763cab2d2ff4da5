"""Operators and assignments as operations, chosen by their operands' types and the dialect."""

from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant
from pseudocc.ir.effects import EffectFinder, root_of
from pseudocc.ir.operations import COMPARISONS
from pseudocc.semantics.lowering.conversions import (
    common_type,
    convert,
    is_c_string,
    misfit,
    unified,
    whole_number,
)
from pseudocc.semantics.trees import ON_SETS, ONE, bare
from pseudocc.semantics.types.lattice import join
from pseudocc.syntax import tree as t

if TYPE_CHECKING:
    from pseudocc.semantics.lowering.expressions import Lowerer

_COMPARISONS = {sign: name for name, sign in COMPARISONS.items()}
_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply"}
_BITWISE = {"&": "bit_and", "|": "bit_or", "xor": "bit_xor"}
_SHIFTS = {"<<": "shift_left", ">>": "shift_right"}
_IN_CPP = {"mod": "%", "div": "/", "xor": "^", "and": "&&", "or": "||", "not": "!"}
_UPDATES = frozenset(
    {*_ARITHMETIC.values(), *_BITWISE.values(), *_SHIFTS.values()}
    | {"div_real", "div_trunc", "mod_trunc"}
)
OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def binary(c: "Lowerer", node: t.Binary) -> ir.Expression:
    sign = node.operator
    if sign in ("and", "or"):
        return ir.truth(sign, c.condition(node.left), c.condition(node.right))
    if sign in _COMPARISONS:
        return _test(c, node)
    if sign in ON_SETS:
        return _on_sets(c, node)
    left, right = c.lower(node.left), c.lower(node.right)
    # Only beside a number does a text stand for a letter's code, or for the number in it.
    is_text = sign in ("+", "*") and c.dialect.converts_freely
    if not is_text and left.type.is_arithmetic != right.type.is_arithmetic:
        left, right = c.side_by_side((node.left, node.right))
    return _applied(c, sign, left, right)


def _on_sets(c: "Lowerer", node: t.Binary) -> ir.Expression:
    sides = (node.left, node.right)
    members = [c.type_of(side).element for side in sides if not isinstance(side, t.New)]
    type_ = c.concrete(d.list_of(reduce(join, members, d.UNKNOWN), "set"))
    return ir.Op(type_, node.operator, tuple(c.value(side, type_) for side in sides))


def _applied(c: "Lowerer", sign: str, left: ir.Expression, right: ir.Expression) -> ir.Expression:
    types = (left.type, right.type)
    is_pointer = sign in ("+", "-") and "array" in (left.type.kind, right.type.kind)
    if sign == "," or is_pointer or any(type_.is_native for type_ in types):
        return _native(c, sign, left, right)
    if sign in ("+", "*") and (joined := _on_sequences(c, sign, left, right)):
        return joined
    if sign == "xor" and left.type.kind == right.type.kind == "boolean":
        return ir.truth("unequal", left, right)
    type_ = common_type(c, *types)
    if sign in _SHIFTS or sign in _BITWISE:
        if type_.is_fractional and not c.dialect.converts_freely:
            misfit(c, left if left.type.is_fractional else right, "an integer")
        type_ = d.LONG if type_.is_fractional else type_
    if sign in _SHIFTS:
        type_ = type_ if c.dialect.converts_freely else common_type(c, left.type)
        return ir.Op(type_, _SHIFTS[sign], (convert(c, left, type_), whole_number(c, right)))
    name, type_ = _operation(c, sign, type_, right)
    result = ir.Op(type_, name, (convert(c, left, type_), convert(c, right, type_)))
    if sign == "div" and type_.is_fractional and c.dialect.converts_freely:
        return ir.Convert(d.LONG, ir.Op(d.REAL, "floor", (result,)))
    return result


def _operation(
    c: "Lowerer", sign: str, type_: d.DataType, right: ir.Expression
) -> tuple[str, d.DataType]:
    rounding = "floor" if c.dialect.rounding == "down" else "trunc"
    match sign:
        case "/" | "div" if type_.is_fractional:
            return "div_real", d.REAL if type_.kind == "number" else type_
        case "/":
            return "div_trunc", type_
        case "div" | "mod":
            if type_.is_fractional and not c.dialect.infers:
                c.fault("type", "a real has no remainder")
            return f"{sign}_{rounding}", type_
        case "**":
            is_negative = (constant(right) or 0) < 0 or ir.is_op(right, "negate")
            is_real = is_negative or not c.dialect.infers
            return "power", d.REAL if is_real else common_type(c, type_, d.LONG)
    return _ARITHMETIC.get(sign) or _BITWISE[sign], type_


def _native(c: "Lowerer", sign: str, left: ir.Expression, right: ir.Expression) -> ir.Expression:
    types = (left.type, right.type)
    if sign == "**":
        return ir.Native(d.REAL, "call", "pow", (left, right))
    if left.type.is_native and right.type.kind in (*d.CONTAINERS - {"array"}, "void", "function"):
        misfit(c, right, "a plain value")
    moves = sign in ("+", "-") and (left.type.is_integer or right.type.is_integer)
    pointers = (type_ for type_ in types if moves and type_.kind in ("array", "iterator"))
    type_ = d.BOOLEAN if sign in _COMPARISONS else next(pointers, d.UNKNOWN)
    return ir.Native(type_, "infix", _IN_CPP.get(sign, sign), (left, right))


def _on_sequences(
    c: "Lowerer", sign: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression | None:
    lists = [side for side in (left, right) if side.type.is_container and c.dialect.converts_freely]
    if sign == "*" and [side.type.kind for side in lists] == ["set", "set"]:
        return ir.Op(left.type, "intersection", (left, convert(c, right, left.type)))
    if sign == "*":
        items, times = (right, left) if left.type.is_number else (left, right)
        is_written_out = isinstance(items, ir.Literal) and items.type.is_text
        if not (items in lists or (is_written_out and c.dialect.converts_freely)):
            return None
        items = items if lists else convert(c, items, d.STRING)
        return ir.Op(items.type, "repeat", (items, whole_number(c, times)))
    if lists:
        type_ = lists[0].type
        sides = (
            side if side in lists else ir.Build(type_, (convert(c, side, type_.element),))
            for side in (left, right)
        )
        name = "union" if type_.kind == "set" else "concatenate"
        return ir.Op(type_, name, tuple(convert(c, side, type_) for side in sides))
    if "string" not in (left.type.kind, right.type.kind):
        return None
    return ir.Op(d.STRING, "concatenate", (convert(c, left, d.STRING), convert(c, right, d.STRING)))


def _test(c: "Lowerer", node: t.Binary) -> ir.Expression:
    left, right = c.side_by_side((node.left, node.right))
    marks = c.marks_of(node.left) | c.marks_of(node.right)
    if "as typed" in marks and left.type.kind == right.type.kind == "string":
        left, right = ir.Op(d.LONG, "order_of", (left, right)), ir.Literal(d.LONG, 0)
    is_key = isinstance(left, ir.Index) and left.base.type.kind == "map" and "unset" in marks
    if is_key and isinstance(left, ir.Index) and node.right == t.Constant("null"):
        present = ir.truth("contains", left.base, left.index)
        return present if node.operator == "!=" else ir.truth("not", present)
    return _comparison(c, node.operator, left, right)


def _comparison(
    c: "Lowerer", sign: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression:
    one, other = left.type, right.type
    if one.is_native or other.is_native:
        return _native(c, sign, left, right)
    if one.kind == other.kind == "enumeration" and one.spelling != other.spelling:
        misfit(c, right, one)
    if one.kind == other.kind == "set" and sign not in ("==", "!=") and not c.dialect.knows_cpp:
        return _inclusion(c, sign, left, convert(c, right, one))
    is_mixed = "string" in (one.kind, other.kind) and (one.is_number or other.is_number)
    if is_mixed and c.dialect.converts_freely:
        type_ = d.STRING if sign in ("==", "!=") else d.REAL
        sides = [convert(c, side, type_) for side in (left, right)]
    elif is_c_string(one) and is_c_string(other):
        sides = [convert(c, side, d.STRING) for side in (left, right)]
    else:
        type_, sides = unified(c, [left, right])
        is_ordered = type_.refers and sign not in ("==", "!=")
        if is_ordered or type_.kind in ("array", "record", "function", "void", "file"):
            misfit(c, left, "something to compare")
    return ir.Op(d.BOOLEAN, _COMPARISONS[sign], tuple(sides))


def _inclusion(c: "Lowerer", sign: str, left: ir.Expression, right: ir.Expression) -> ir.Expression:
    if "=" not in sign:
        c.fault("type", "sets have no order: `<=` asks whether one lies within the other")
    rest = ir.Op(left.type, "without", (left, right) if sign[0] == "<" else (right, left))
    return ir.truth("empty", rest)


def unary(c: "Lowerer", node: t.Unary) -> ir.Expression:
    sign = node.operator
    if "x" in sign:
        stepped = store(c, t.Assign(node.operand, ONE, sign.strip("x")[0]), sign[0] == "x")
        if stepped.type.kind in ("string", "boolean") or stepped.type.is_container:
            misfit(c, stepped, "a number")
        return stepped
    if sign == "not":
        if isinstance(node.operand, t.Binary) and node.operand.operator in OPPOSITES:
            test = node.operand
            if c.dialect.knows_cpp or c.program.type_of(c.routine, test.left).kind != "set":
                return c.lower(t.Binary(OPPOSITES[test.operator], test.left, test.right))
        inner = c.condition(node.operand)
        if ir.is_op(inner, "not"):
            return inner.operands[0]
        return ir.truth("not", inner)
    operand = c.lower(node.operand)
    if sign in ("*", "&") or operand.type.is_native:
        if sign == "*" and not (operand.type.is_native or operand.type.kind == "array"):
            misfit(c, operand, "a pointer")
        type_ = operand.type.element if sign == "*" and operand.type.kind == "array" else d.UNKNOWN
        return ir.Native(type_, "prefix", sign, (operand,))
    if (
        sign == "-"
        and isinstance(operand, ir.Literal)
        and not isinstance(operand.value, str | bool)
    ):
        spelt = f"-{operand.text}" if operand.text[:1].isdigit() else ""
        return ir.Literal(operand.type, -operand.value, spelt)
    type_ = common_type(c, operand.type)
    number = convert(c, operand, type_)
    name = "negate" if sign == "-" else "bit_not"
    return number if sign == "+" else ir.Op(type_, name, (number,))


def store(c: "Lowerer", node: t.Assign, gives_old: bool = False) -> ir.Expression:
    target = c.place(node.target)
    type_, sign = target.type, node.operator
    if type_.kind in ("array", "function") or type_.spelling == "stringstream":
        misfit(c, target, "a variable")
    if type_.kind == "string" and sign in ("", "+"):
        added = c.lower(node.value, d.CHAR if sign and not c.dialect.converts_freely else type_)
        if added.type.is_integer and not c.dialect.converts_freely:
            added = ir.Convert(d.CHAR, added)
        return ir.Store(type_, target, convert(c, added, type_), "concatenate" * bool(sign))
    if not sign:
        made = node.value
        if isinstance(made, t.New):
            made = replace(made, fill=made.fill or c.first_value(node.target))
        return ir.Store(type_, target, c.value(made, type_))
    value = c.lower(node.value, type_ if type_.is_arithmetic else d.UNKNOWN)
    result = _applied(c, sign, target, value)
    if isinstance(result, ir.Native):
        if bare(node.value) == ONE and sign in ("+", "-"):
            return ir.Store(type_, target, value, _ARITHMETIC[sign], gives_old)
        return ir.Native(type_, "infix", f"{result.name}=", (target, value))
    if isinstance(result, ir.Op) and result.name in _UPDATES:
        is_plain = not (result.name == "mod_trunc" and result.type.is_fractional)
        if is_plain and type_.is_arithmetic and type_.kind != "enumeration":
            return ir.Store(type_, target, result.operands[1], result.name, gives_old)
    if EffectFinder().of([target]).changed - {root_of(target)}:
        c.fault("form")  # The target would be worked out twice.
    return ir.Store(type_, target, convert(c, result, type_))
