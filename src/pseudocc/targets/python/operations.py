"""Operations as Python: by the table of spellings, and the few that need more thought."""

from typing import TYPE_CHECKING

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant, difference, integer, shifted, split_offset, unconverted
from pseudocc.ir.effects import is_plain
from pseudocc.ir.operations import COMPARISONS, OPERATIONS
from pseudocc.ir.walking import changed
from pseudocc.targets.python import code as c
from pseudocc.targets.python import streams, values
from pseudocc.targets.python.code import Code, form
from pseudocc.targets.python.spellings import NEGATIONS, SPELLINGS, WITH_A_MARK, family

if TYPE_CHECKING:
    from pseudocc.targets.python.expressions import Speller

ROUNDINGS = ("floor", "ceil", "round")
"""Python gives these as an `int`."""
_OPPOSITES = {"equal": "unequal", "less": "at_least", "greater": "at_most"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_MAKES_A_LIST = ("sorted", "reversed", "distinct", "elements", "concatenate", "repeat")
_STAYS_WHOLE = "add subtract multiply power mod_floor mod_trunc".split()
_MAY_WRAP = "add subtract multiply negate bit_not shift_left".split()


def spelt(s: "Speller", node: ir.Op) -> Code:
    if special := _special(s, node):
        return special
    name, type_ = node.name, node.type
    sorts = OPERATIONS[name].sorts(len(node.operands)) or ()
    codes = [
        s.stored(operand) if sort == "element" else s.code(operand)
        for sort, operand in zip(sorts, node.operands, strict=True)
    ]
    if type_.kind == "real" and name in _STAYS_WHOLE and all(code.is_loose for code in codes):
        at = int(constant(node.operands[1]) is not None and name != "power")
        codes[at] = s.exact(node.operands[at])
    code = filled(s, spelling(s, node), node, codes)
    if name in _MAKES_A_LIST:
        return values.holding(type_, code)
    is_passed_on = name in ("negate", "abs", "nonzero") and codes[0].is_loose
    if is_passed_on or name in ROUNDINGS:
        return code._replace(is_loose=True)
    return wrapped(node, code) if name in _MAY_WRAP else code


def spelling(s: "Speller", node: ir.Op, mark: str = "") -> str:
    name, first = node.name + mark, family(node.operands[0].type) if node.operands else ""
    if name in WITH_A_MARK and first == "string" and _is_mark(node.operands[1]):
        return WITH_A_MARK[name]
    if name == "power" and node.type.is_fractional and not _may_be_complex(*node.operands):
        return SPELLINGS["power+"]
    keys = [f"{name}/{first}", *[f"{name}?"] * s.is_checked]
    if f"{name}+" in SPELLINGS and all(map(is_not_negative, node.operands[name == "power" :])):
        keys.append(f"{name}+")
    return next(SPELLINGS[key] for key in (*keys, name) if key in SPELLINGS)


def _may_be_complex(base: ir.Expression, exponent: ir.Expression) -> bool:
    return not (is_not_negative(base) or unconverted(exponent).type.is_integer)


def filled(s: "Speller", text: str, node: ir.Op, codes: list[Code]) -> Code:
    if "FACTORY" in text:
        text = text.replace("FACTORY", f"${len(codes)}")
        return form(text, *codes, values.factory(s, node.operands[0].type.element))
    template = c.template(text)
    if template.needs_plain_operands:
        is_reordered = sorted(slot.operand for slot in template.slots) == list(range(len(codes)))
        varying = [each for each in node.operands if not isinstance(each, ir.Literal)]
        if not is_reordered or (varying[1:] and s.effects.of(varying)):
            return s.once(node.operands, codes, template.filled)
    return template.filled(codes)


def _is_mark(node: ir.Expression) -> bool:
    inner = node.operand if isinstance(node, ir.Convert) else node
    return inner.type.kind == "char" or (isinstance(inner, ir.Literal) and inner.value != "")


def _special(s: "Speller", node: ir.Op) -> Code | None:
    match node.name, node.operands:
        case "not", (ir.Op(_, name, operands) as inner,) if name in NEGATIONS:
            return filled(s, NEGATIONS[name], inner, [s.code(each) for each in operands])
        case "and", (ir.Op(_, one, (low, middle)), ir.Op(_, other, (same, high))) if (
            {one, other} <= {"less", "at_most"} and middle == same and is_plain(middle)
        ):
            chain = f"$0 {COMPARISONS[one]} $1 {COMPARISONS[other]} $2"
            return form(chain, s.code(low), s.code(middle), s.code(high))
        case "address", (place,):
            return c.call("Pointer", s.reference_to(place))
        case "member_at", (number, count):
            members = Code(values.type_name(s, node.type))
            return c.call("member_at", members, s.code(number), s.code(count))
        case "equal" | "unequal", (value, ir.New(type_)) if type_.refers:
            return form("$0 is None" if node.name == "equal" else "$0 is not None", s.code(value))
        case "offset", (index, origin):
            return s.code(difference(index, origin))
        case "max" | "min", operands:
            codes = [s.code(each) for each in operands]
            return c.call(node.name, *codes)._replace(is_loose=any(x.is_loose for x in codes))
        case "sum", (items,) if items.type.element.kind == "char":
            return form("sum(map(ord, $0))", s.code(items))
        case "sum", (items,) if items.type.kind == "set" and node.type.is_fractional:
            return form("sum(sorted($0))", s.code(items))
        case "substring", (text, first, count) if not s.is_checked:
            return _substring(s, text, first, count)
        case "part", (items, *ends):
            first, past = ends if items.type.kind == "array" else map(_from_zero, ends)
            return values.holding(node.type, _slice(s, items, first, past))
        case "right", (text, count) if (length := constant(count) or 0) > 0:
            return form(f"$0[-{length}:]", s.code(text))
        case "fixed", (value, places) if (count_ := constant(places)) is not None and count_ >= 0:
            return form(f'format($0, ".{count_}f")', s.code(value))
        case "truth_text", (test, ir.Literal(_, "True"), ir.Literal(_, "False")):
            return c.call("str", s.code(test))
        case "member_name" | "member_names" as name, (value,):
            written = _members(s, value.type.innermost)
            if any(s.names.word(member) != member for member in written):
                texts = c.tuple_of([Code(c.quoted(member)) for member in written])
                spelt = "$0[$1]" if name == "member_name" else "[$0[member] for member in $1]"
                return form(spelt, texts, s.code(value))
        case "linked", (items, _):
            return filled(s, _linking(items.type), node, [s.code(each) for each in node.operands])
        case "input" | "input_line" | "input_list" | "prompted", _:
            return streams.value_read(s, node)
        case "note", (value, *rest):
            shape = Code(repr(shape_of(value.type)))
            return c.call("note_value", s.code(value), shape, *map(s.code, rest))
    return None


def _linking(type_: d.DataType) -> str:
    items = "sorted($0)" if type_.kind == "set" else "$0"
    if type_.element.is_text:
        return f"$1.join({items})"
    if type_.element.kind in ("boolean", "enumeration"):
        items = f"map(int, {items})"
    return f"$1.join(map({'to_text' if type_.element.is_fractional else 'str'}, {items}))"


def _members(s: "Speller", type_: d.DataType) -> tuple[str, ...]:
    enumerations = (each for each in s.program.statements if isinstance(each, ir.Enumeration))
    return next(each.members for each in enumerations if each.name == type_.spelling)


def shape_of(type_: d.DataType) -> tuple[object, ...]:
    """What a trace table must know of a value, and cannot tell by looking."""
    return (family(type_), *map(shape_of, type_.parts))


def _substring(
    s: "Speller", text: ir.Expression, first: ir.Expression, count: ir.Expression
) -> Code | None:
    if not is_plain(first):
        return None
    if unconverted(count) == ir.length(text):
        return _slice(s, text, first, count)
    if not is_not_negative(count):
        return None
    (start, before), (length, after) = split_offset(first), split_offset(count)
    if start is None:
        return _slice(s, text, first, shifted(count, before))
    if length is None:
        return _slice(s, text, first, shifted(first, after))
    return _slice(s, text, first, ir.Op(first.type, "add", (first, count)))


def _slice(s: "Speller", items: ir.Expression, first: ir.Expression, past: ir.Expression) -> Code:
    is_to_end = unconverted(past) == ir.length(items) and is_plain(items)
    spelling = f"$0[{'$1' * (constant(first) != 0)}:{'$2' * (not is_to_end)}]"
    return form(spelling, s.code(items), s.code(first), s.code(past))


def _from_zero(end: ir.Expression) -> ir.Expression:
    """Python would count a negative position from the other end."""
    end = difference(*end.operands) if ir.is_op(end, "offset") else end
    return end if is_not_negative(end) else ir.Op(end.type, "max", (end, integer(0, end.type)))


def is_not_negative(node: ir.Expression) -> bool:
    """What is not a number counts too."""
    match node:
        case ir.Literal(_, value):
            return isinstance(value, str) or value >= 0
        case ir.Convert(_, operand) if operand.type.is_number:
            return is_not_negative(operand)
        case ir.Op(_, "length" | "abs" | "count"):
            return True
        case ir.Op(_, "power", (_, exponent)) if constant(exponent) == 2:
            return True
        case ir.Op(_, "multiply", (one, other)) if one == other:
            return True
        case ir.Op(_, "add" | "multiply" | "div_floor" | "div_real" | "min", operands):
            return all(map(is_not_negative, operands))
    return not node.type.is_number


def wrapped(node: ir.Expression, code: Code) -> Code:
    """An unsigned number goes round."""
    type_ = node.type
    bits = 16 if "short" in type_.spelling else 32 if type_.kind == "int" else 64
    if "unsigned" not in type_.spelling:
        is_growing = ir.is_op(node, "add", "multiply")
        if type_.kind != "size" or is_growing or is_not_negative(node):
            return code
    elif isinstance(node, ir.Convert) and (value := constant(node.operand)) is not None:
        return Code(str(value % 2**bits))
    return form(f"$0 % 2**{bits}", code)


def negated(test: ir.Expression) -> ir.Expression:
    match test:
        case ir.Op(_, "not", (inner,)):
            return inner
        case ir.Op(_, "and", (ir.Op(_, "at") as here, inner)):
            return changed(test, operands=(here, negated(inner)))
        case ir.Op(_, name, _) if name in _OPPOSITES:
            return changed(test, name=_OPPOSITES[name])
        case ir.Convert(type_, operand) if operand.type.is_number:
            return ir.Op(type_, "equal", (operand, ir.Literal(operand.type, 0)))
    return ir.truth("not", test)
