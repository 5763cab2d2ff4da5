"""The type of an expression, given the types of its names."""

from functools import reduce

from pseudocc.dialects import cpp_library
from pseudocc.ir import types as d
from pseudocc.ir.operations import OPERATIONS
from pseudocc.ir.types import DataType
from pseudocc.semantics.model import ELEMENTS, RESULT, Program, Routine
from pseudocc.semantics.trees import (
    COMPARISONS,
    ON_SETS,
    bare,
    constant,
    is_builtin,
    operands_of,
    shifted,
)
from pseudocc.semantics.types.lattice import NUMERIC, declared_type, join, widened
from pseudocc.syntax import tree as t

SORTS = {
    "integer": d.LONG,
    "position": d.LONG,
    "real": d.REAL,
    "truth": d.BOOLEAN,
    "letter": d.CHAR,
    "text": d.STRING,
    "date": d.DATE,
    "file": d.FILE,
    "[integer]": d.list_of(d.LONG),
    "[text]": d.list_of(d.STRING),
}
"""The sorts of the table of operations that are one type, whatever the operands."""
_RESULTS = {
    **{name: SORTS[each.gives] for name, each in OPERATIONS.items() if each.gives in SORTS},
    "code": d.INT,
    "average": d.REAL,
    "character": d.CHAR,
}
for _name in ("length", "substring", "floor", "ceil", "round", "random"):
    del _RESULTS[_name]  # Pseudocode means a little more by these than the operations do.
_CPP_TYPES = {"integer": d.INT, "size": d.SIZE, "long": d.LONG, "real": d.REAL}
_CPP_TYPES |= {"boolean": d.BOOLEAN, "string": d.STRING}
_CONSTANTS = {"true": d.BOOLEAN, "false": d.BOOLEAN, "newline": d.CHAR, "space": d.CHAR}


def is_letter(expression: t.Expression) -> bool:
    """Whether it is a literal of one letter."""
    if not isinstance(expression, t.Text):
        return False
    value = expression.value
    return len(value) == 1 or value in ("\\n", "\\t", "\\0", "\\\\")


def cpp_result(name: str) -> DataType:
    """What a function of C++'s library gives."""
    return _CPP_TYPES.get(cpp_library.FUNCTIONS.get(name, ""), d.UNKNOWN)


def whole_value(text: str) -> int | None:
    """The value of a number that is written without a decimal point, as `12` or `1e9` are."""
    digits, _, exponent = text.lower().partition("e")
    if digits.isdecimal() and len(digits) < 40 and (exponent or "0").isdecimal():
        return int(digits) * 10 ** min(int(exponent[:3] or 0), 40)
    return None


def arithmetic(left: DataType, right: DataType) -> DataType:
    """The type of a sum or a product."""
    for kind in ("real", "number", "numeric", "unknown", "long", "size", "string"):
        if kind in (left.kind, right.kind):
            if kind in ("numeric", "unknown"):
                return d.LONG if left.is_integer or right.is_integer else NUMERIC
            return d.LONG if kind == "string" else DataType(kind)
    return d.INT


class Typing:
    """Types the expressions of one routine, by what is known of its symbols so far."""

    def __init__(self, program: Program, routine: Routine) -> None:
        self._program = program
        self._dialect = program.dialect
        self._routine = routine

    def of(self, expression: t.Expression) -> DataType:
        match expression:
            case t.Name(text):
                symbol = self._routine.symbols.get(text)
                return symbol.type if symbol else self._member_named(text)
            case t.Number(text):
                return self._number(text)
            case t.Binary():
                return self._binary(expression)
            case t.Index(base, index):
                whole = self.of(base)
                is_tuple = whole.kind == "pair"
                place = constant(shifted(index, -self._program.tuple_base)) if is_tuple else None
                is_part = place in range(len(whole.parts))
                return whole.parts[place or 0] if is_part else whole.element
            case t.Text(_, quote):
                quoted_so = quote == "'" and self._dialect.single_quotes == "letter"
                return d.CHAR if quoted_so and is_letter(expression) else d.STRING
            case t.Builtin(name, arguments):
                return _RESULTS.get(name) or self._builtin(name, arguments)
            case t.Unary("not"):
                return d.BOOLEAN
            case t.Unary("*", operand):
                return self.of(operand).element
            case t.Group(inner) | t.Unary(_, inner) | t.Assign(inner):
                return self.of(inner)
            case t.Constant(name):
                return NUMERIC if name == "infinity" else _CONSTANTS.get(name, d.UNKNOWN)
            case t.Conditional(_, then, otherwise):
                return self.common((then, otherwise))
            case t.Call():
                return self._call(expression)
            case t.Member():
                return self._member(expression)
            case t.ListOf(items):
                return d.list_of(widened(self.common(items)))
            case t.Cast(written):
                type_ = declared_type(written, self._program.integer)
                return d.NUMBER if type_.kind == "numeric" else type_
            case t.New(written, fill):
                type_ = declared_type(written, self._program.integer)
                if type_.kind == "map" and isinstance(fill, t.ListOf):
                    rows = (row.items for row in fill.items if isinstance(row, t.ListOf))
                    parts = [widened(self.common(column)) for column in zip(*rows, strict=False)]
                    return DataType("map", tuple(parts)) if len(parts) == 2 else type_
                if fill is None or not type_.is_container:
                    return type_
                return join(type_, type_.with_innermost(widened(self.of(fill))))
        return d.UNKNOWN

    def common(self, expressions: tuple[t.Expression, ...]) -> DataType:
        types = (self.of(expression) for expression in expressions)
        loose = (type_ if type_.parts or not type_.fixed else _loose(type_) for type_ in types)
        return reduce(join, loose, d.UNKNOWN)

    def _is_whole_division(self, division: t.Binary) -> bool:
        """Whether `/` drops the fraction here, if both sides are integers."""
        if self._dialect.division == "by declaration":
            return operands_of(division) in self._routine.whole_divisions
        return self._dialect.division == "by type"

    def joins(self, node: t.Binary, left: DataType, right: DataType) -> bool:
        """Whether a `+` or `&` puts texts together."""
        if node.operator == "&":
            if self.appends(node, left):
                return False
            rule = self._program.dialect.ampersand
            return rule == "join" or (rule == "join or and" and "string" in (left.kind, right.kind))
        if node.operator != "+" or self.adds_numbers(node):
            return False
        if left.is_container or right.is_container:  # A text cannot be an element of numbers.
            element = (left if left.is_container else right).element
            has_text = "string" in (left.kind, right.kind) and self._dialect.converts_freely
            return has_text and element.is_arithmetic and not element.is_text
        if "string" in (left.kind, right.kind):
            return True
        if not self._dialect.converts_freely:
            return False
        signs = (isinstance(s, t.Text) and not s.value.isalnum() for s in (node.left, node.right))
        return left.kind == right.kind == "char" or any(signs)

    def appends(self, node: t.Binary, left: DataType) -> bool:
        """Whether a `&` adds to a list."""
        is_list = left.kind == "list" or (isinstance(node.right, t.ListOf) and not left.is_text)
        return node.operator == "&" and self._dialect.appends_to_lists and is_list

    def adds_numbers(self, node: t.Binary) -> bool:
        """Whether a side is a number or else a message, and the other is surely no text."""
        sides = (node.left, node.right)
        symbols = (self._program.root(self._routine, side) for side in sides)
        is_either = [bool(symbol and "either" in symbol.marks) for symbol in symbols]
        return any(is_either) and all(
            either or self.of(side).is_number for either, side in zip(is_either, sides, strict=True)
        )

    def _member_named(self, name: str) -> DataType:
        owners = (each for each, members in self._program.enumerations.items() if name in members)
        return next((DataType("record", (), owner, fixed=True) for owner in owners), d.UNKNOWN)

    def _number(self, text: str) -> DataType:
        value = whole_value(text)
        if value is not None:
            return d.INT if value < d.INT_LIMIT else d.LONG if value < 2**63 else d.REAL
        if text.lower().endswith("l") and "." not in text:
            return d.LONG
        return d.INT if text.lower().startswith("0x") or text.lower().endswith("u") else d.REAL

    def _binary(self, node: t.Binary) -> DataType:
        operator = node.operator
        if operator in COMPARISONS or operator in ("and", "or"):
            return d.BOOLEAN
        left, right = self.of(node.left), self.of(node.right)
        if operator in ON_SETS or (operator in ("-", "div") and left.depth and right.depth):
            return d.list_of(join(left.element, right.element), "set")
        if self.joins(node, left, right):
            return d.STRING
        if self.appends(node, left):
            return join(left, right if right.kind == "list" else d.list_of(widened(right)))
        if operator in ("+", "-") and left.spelling in self._program.enumerations:
            return d.LONG if right.kind == "record" else left
        if operator in ("+", "*") and (left.is_container or right.is_container):
            if left.kind == right.kind:
                return join(left, right)
            return left if left.is_container else right
        if operator == "+" and left.kind == right.kind == "unknown":
            return d.UNKNOWN
        is_written_out = isinstance(bare(node.left), t.Text) or is_builtin(node.left, "character")
        if operator == "*" and left.is_text and is_written_out:
            return d.STRING if self._dialect.converts_freely else arithmetic(left, right)
        if operator == "/" and not self._is_whole_division(node):
            return d.REAL
        if operator == "/" and "number" in (left.kind, right.kind):
            return d.REAL
        if operator == "div" and self._dialect.converts_freely:
            return d.LONG
        if operator == "**" or (operator == "^" and self._dialect.carets[0] != "xor"):
            inverse = (constant(node.right) or 0) < 0 or isinstance(bare(node.right), t.Unary)
            if inverse or "real" in (left.kind, right.kind):
                return d.REAL
            return d.NUMBER if "number" in (left.kind, right.kind) else d.LONG
        if operator == "xor" and left.kind == right.kind == "boolean":
            return d.BOOLEAN
        return arithmetic(left, right)

    def _builtin(self, name: str, arguments: tuple[t.Expression, ...]) -> DataType:
        first = self.of(arguments[0]) if arguments else d.UNKNOWN
        if first.kind == "pair" and name in ("first", "second"):
            return first.parts[name == "second"]
        if name in ELEMENTS or name == "second":
            return first.member if name == "member" else first.element
        match name:
            case "length":
                return d.INT
            case "substr" | "substring":
                one = len(arguments) == 3 and constant(arguments[2]) == 1
                return d.CHAR if one and self._dialect.converts_freely else d.STRING
            case "max" | "min":
                return first.element if len(arguments) == 1 else self.common(arguments)
            case "sum":
                return arithmetic(d.LONG, first.element)
            case "floor" | "ceil" | "round":
                return d.REAL if len(arguments) > 1 else d.LONG
            case "random":
                return d.REAL if self.common(arguments).kind == "real" else d.LONG
            case "abs" if first.is_container:  # |S|
                return d.INT
            case "entries" if first.kind == "map":
                return d.list_of(DataType("pair", first.parts))
            case "sorted" if first.kind in ("map", *d.SETS):
                return d.list_of(first.member)
            case "abs" | "slice" | "entries":
                return first
            case "keys" | "values":
                return d.list_of(first.member if name == "keys" else first.element)
            case "pair":
                return DataType("pair", tuple(widened(self.of(a)) for a in arguments))
            case "unpacked" if first.kind == "pair":
                return first.parts[(constant(arguments[1]) or 0) % len(first.parts)]
            case "unpacked":
                return first.element if first.is_container else first
            case "pointer_to":
                return DataType("address", (first,))
            case "pointed":
                return first.element
            case "begin" | "end":
                return DataType("iterator", (first.element,))
        gives = OPERATIONS[name].gives if name in OPERATIONS else ""
        by_sort = {"same": first, "element": first.element, "member": first.member}
        return self.common(arguments) if gives == "common" else by_sort.get(gives, d.UNKNOWN)

    def _call(self, call: t.Call) -> DataType:
        program = self._program
        if call.name in program.classes:
            return program.classes[call.name].type
        if call.name in program.records:
            return DataType("record", (), call.name, fixed=True)
        if routine := program.callee(self._routine, call):
            result = routine.symbols.get(RESULT.text)
            return result.type if result else d.UNKNOWN
        return _RESULTS.get(call.name) or cpp_result(call.name)

    def _member(self, member: t.Member) -> DataType:
        if field := self._program.field_of(self._routine, member):
            return field.type
        if member.name in ("first", "second", "front", "back", "at"):
            return self._builtin("second" if member.name == "second" else "first", (member.base,))
        return cpp_result(member.name)


def _loose(type_: DataType) -> DataType:
    if type_.kind == "object":
        return widened(type_)
    return type_ if type_.kind == "record" else DataType(type_.kind)
