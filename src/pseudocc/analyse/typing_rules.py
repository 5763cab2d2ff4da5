"""The type of an expression, given the types of its names."""

from collections.abc import Callable
from functools import reduce

from pseudocc.analyse import datatypes as d
from pseudocc.analyse.datatypes import DataType
from pseudocc.analyse.library import REAL_FUNCTIONS
from pseudocc.analyse.program import ELEMENTS, RESULT, Program, Routine
from pseudocc.analyse.shapes import COMPARISONS, bare, constant
from pseudocc.pseudocode import tree as t

_RESULTS = {
    name: type_
    for type_, names in {
        d.BOOLEAN: """empty contains is_upper is_lower is_digit is_letter is_vowel is_space
            is_number starts_with ends_with read read_line more_input has_next""",
        d.LONG: "gcd lcm random count find",
        d.INT: "code",
        d.REAL: "sqrt average random_real pi",
        d.STRING: "right trim money replaced linked",
        d.CHAR: "character",
        d.list_of(d.STRING): "split",
        d.list_of(d.LONG): "digits",
    }.items()
    for name in names.split()
}
_CPP_RESULTS = {
    **dict.fromkeys((*REAL_FUNCTIONS, "floor", "ceil", "round", "stod", "atof"), d.REAL),
    **dict.fromkeys(("strlen", "sizeof"), d.SIZE),
    **dict.fromkeys(("stoi", "atoi", "tolower", "toupper", "getchar", "rand"), d.INT),
    **dict.fromkeys(("stoll", "atoll", "llabs"), d.LONG),
    **dict.fromkeys(("to_string", "substr"), d.STRING),
}
_CONSTANTS = {"true": d.BOOLEAN, "false": d.BOOLEAN, "newline": d.CHAR, "space": d.CHAR}
_INT_LIMIT = 2**31


def is_letter(expression: t.Expression) -> bool:
    """Whether it is a literal that C++ can hold in one `char`."""
    if not isinstance(expression, t.Text):
        return False
    value = expression.value
    return value.isascii() and (len(value) == 1 or value in ("\\n", "\\t", "\\0", "\\\\"))


def whole_value(text: str) -> int | None:
    """The value of a number that is written without a decimal point, as `12` or `1e9` are."""
    digits, _, exponent = text.lower().partition("e")
    if digits.isdecimal() and len(digits) < 40 and (exponent or "0").isdecimal():
        return int(digits) * 10 ** min(int(exponent[:3] or 0), 40)
    return None


def arithmetic(left: DataType, right: DataType) -> DataType:
    """The type of a sum or a product."""
    for kind in ("real", "number", "unknown", "long", "size", "string"):
        if kind in (left.kind, right.kind):
            if kind in ("number", "unknown"):
                return d.LONG if left.is_integer or right.is_integer else d.NUMBER
            return d.LONG if kind == "string" else DataType(kind)
    return d.INT


class Typing:
    """Types the expressions of one routine. `named` overrules what the routine's symbols say."""

    def __init__(
        self,
        program: Program,
        routine: Routine,
        named: Callable[[str], DataType | None] = lambda _: None,
    ) -> None:
        self._program = program
        self._routine = routine
        self._named = named

    def of(self, expression: t.Expression) -> DataType:
        match expression:
            case t.Name(text):
                symbol = self._routine.symbols.get(text)
                return self._named(text) or (symbol.type if symbol else d.UNKNOWN)
            case t.Number(text):
                return self._number(text)
            case t.Binary():
                return self._binary(expression)
            case t.Index(base):
                return self.of(base).element
            case t.Text(_, quote):
                quoted_so = quote == "'" and self._program.style.name != "aqa"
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
                return d.NUMBER if name == "infinity" else _CONSTANTS.get(name, d.UNKNOWN)
            case t.Conditional(_, then, otherwise):
                return self.common((then, otherwise))
            case t.Call():
                return self._call(expression)
            case t.Member():
                return self._member(expression)
            case t.ListOf(items):
                return d.list_of(d.widened(self.common(items)))
            case t.Cast(written):
                type_ = d.declared_type(written, self._program.integer)
                return d.REAL if type_.kind == "number" else type_
            case t.New(written, fill):
                type_ = d.declared_type(written, self._program.integer)
                if type_.kind == "map" and isinstance(fill, t.ListOf):
                    rows = (row.items for row in fill.items if isinstance(row, t.ListOf))
                    parts = [d.widened(self.common(column)) for column in zip(*rows, strict=False)]
                    return DataType("map", tuple(parts)) if len(parts) == 2 else type_
                if fill is None or not type_.is_container:
                    return type_
                return d.join(type_, type_.with_innermost(d.widened(self.of(fill))))
        return d.UNKNOWN

    def common(self, expressions: tuple[t.Expression, ...]) -> DataType:
        types = (self.of(expression) for expression in expressions)
        loose = (type_ if type_.parts or not type_.fixed else _loose(type_) for type_ in types)
        return reduce(d.join, loose, d.UNKNOWN)

    def is_whole_division(self, division: t.Binary) -> bool:
        """Whether `/` is C++'s own here."""
        division_rule = self._program.style.division
        if division_rule == "real":
            return False
        return self._program.divides_as_c or division in self._routine.whole_divisions

    def integer_quotient(self, expression: t.Expression) -> t.Binary | None:
        """The expression, if it is a `/` between two integers."""
        inner = bare(expression)
        if not (isinstance(inner, t.Binary) and inner.operator == "/"):
            return None
        return inner if self.of(inner.left).is_integer and self.of(inner.right).is_integer else None

    def joins(self, node: t.Binary, left: DataType, right: DataType) -> bool:
        """Whether a `+` or `&` puts texts together."""
        if node.operator == "&":
            rule = self._program.style.ampersand
            return rule == "join" or (rule == "join_or_and" and "string" in (left.kind, right.kind))
        if node.operator != "+" or left.is_container or right.is_container:
            return False
        if "string" in (left.kind, right.kind):
            return True
        if self._program.like_cpp:
            return False
        signs = (isinstance(s, t.Text) and not s.value.isalnum() for s in (node.left, node.right))
        return left.kind == right.kind == "char" or any(signs)

    def _number(self, text: str) -> DataType:
        value = whole_value(text)
        if value is not None and (text.isdecimal() or not self._program.literal):
            return d.INT if value < _INT_LIMIT else d.LONG if value < 2**63 else d.REAL
        if text.lower().endswith("l") and "." not in text:
            return d.LONG
        return d.INT if text.lower().startswith("0x") or text.lower().endswith("u") else d.REAL

    def _binary(self, node: t.Binary) -> DataType:
        operator = node.operator
        if operator in COMPARISONS or operator in ("and", "or"):
            return d.BOOLEAN
        left, right = self.of(node.left), self.of(node.right)
        if self.joins(node, left, right):
            return d.STRING
        if operator in ("+", "*") and (left.is_container or right.is_container):
            if left.kind == right.kind:
                return d.join(left, right)
            return left if left.is_container else right
        if operator == "+" and left.kind == right.kind == "unknown":
            return d.UNKNOWN
        if operator == "*" and left.is_text and isinstance(bare(node.left), t.Text):
            return arithmetic(left, right) if self._program.like_cpp else d.STRING
        if operator == "/" and not self.is_whole_division(node):
            return d.REAL
        if operator == "div" and not self._program.like_cpp:
            return d.LONG
        if operator == "**" or (operator == "^" and self._program.style.caret != "xor"):
            inverse = (constant(node.right) or 0) < 0 or isinstance(bare(node.right), t.Unary)
            real = inverse or self._program.literal or "real" in (left.kind, right.kind)
            return d.REAL if real else d.LONG
        if operator == "xor" and left.kind == right.kind == "boolean":
            return d.BOOLEAN
        return arithmetic(left, right)

    def _builtin(self, name: str, arguments: tuple[t.Expression, ...]) -> DataType:
        first = self.of(arguments[0]) if arguments else d.UNKNOWN
        if first.kind == "pair" and name in ("first", "second"):
            return first.parts[name == "second"] if len(first.parts) == 2 else d.UNKNOWN
        if name in ELEMENTS or name == "second":
            return first.member if name == "member" else first.element
        match name:
            case "length":
                return d.SIZE if self._program.literal else d.INT
            case "substr" | "substring":
                one = len(arguments) == 3 and constant(arguments[2]) == 1
                return d.CHAR if one and not self._program.like_cpp else d.STRING
            case "max" | "min":
                return first.element if len(arguments) == 1 else self.common(arguments)
            case "sum":
                return arithmetic(d.LONG, first.element)
            case "floor" | "ceil" | "round":
                return d.REAL if len(arguments) > 1 or self._program.literal else d.LONG
            case "abs" | "slice" | "sorted" | "distinct" | "reversed" | "upper" | "lower":
                return first
            case "keys" | "values":
                return d.list_of(first.member if name == "keys" else first.element)
            case "pair":
                return DataType("pair", tuple(d.widened(self.of(a)) for a in arguments))
            case "begin" | "end":
                return DataType("iterator", (first.element,))
        return d.UNKNOWN

    def _call(self, call: t.Call) -> DataType:
        program = self._program
        if (type_ := self._named(call.name)) and type_.kind == "function":
            return type_.element
        if call.name in program.records:
            return DataType("record", (), call.name, fixed=True)
        if routine := program.functions.get(call.name):
            result = routine.symbols.get(RESULT.text)
            return result.type if result else d.UNKNOWN
        if call.name in ("gcd", "__gcd", "lcm"):
            return self.common(call.arguments)
        return _CPP_RESULTS.get(call.name, d.UNKNOWN)

    def _member(self, member: t.Member) -> DataType:
        base = self.of(member.base)
        fields = self._program.records.get(base.spelling, {})
        if field := fields.get(member.name) or self._program.field_named(member.name):
            return field.type
        if member.name in ("first", "second", "front", "back", "at"):
            return self._builtin("second" if member.name == "second" else "first", (member.base,))
        return _CPP_RESULTS.get(member.name, d.UNKNOWN)


def _loose(type_: DataType) -> DataType:
    return type_ if type_.kind == "record" else DataType(type_.kind, type_.parts)
