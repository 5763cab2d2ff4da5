"""Expressions as IR."""

import re

from pseudocc.dialects import cpp_library
from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.effects import is_place
from pseudocc.ir.types import DataType
from pseudocc.semantics.lowering import calls, containers, operators
from pseudocc.semantics.lowering.context import Context
from pseudocc.semantics.lowering.conversions import convert, truth, unified
from pseudocc.semantics.trees import bare, is_builtin
from pseudocc.semantics.types.rules import whole_value
from pseudocc.syntax import tree as t

_BLANKS = {"newline": "\n", "space": " "}


class Lowerer(Context):
    """Lowers expressions. `wanted` gives a type to those, such as `[]`, that have none."""

    def value(self, node: t.Expression, wanted: DataType) -> ir.Expression:
        return convert(self, self.lower(node, wanted), wanted)

    def condition(self, node: t.Expression) -> ir.Expression:
        return truth(self, self.lower(node))

    def place(self, node: t.Expression) -> ir.Expression:
        """Something to store in."""
        node = bare(node)
        if isinstance(node, t.Index):
            found = containers.element(self, node, storing=True)
        elif isinstance(node, t.Member) and isinstance(node.base, t.Index):
            found = calls.member(self, node, self.place(node.base))
        else:
            found = self.lower(node)
        if not (is_place(found) or any(isinstance(n, ir.Native) for n in _spine(found))):
            self.fault("form")
        return found

    def type_of(self, node: t.Expression) -> DataType:
        """Without taking note of any fault."""
        count = len(self.faults)
        type_ = self.lower(node).type
        del self.faults[count:]
        return type_

    def lower(self, node: t.Expression, wanted: DataType = d.UNKNOWN) -> ir.Expression:
        match node:
            case t.Name(name):
                return self._name(name)
            case t.Number(text):
                return self._number(text)
            case t.Binary():
                return operators.binary(self, node)
            case t.Index():
                return containers.element(self, node)
            case t.Group(inner):
                return self.lower(inner, wanted)
            case t.Text():
                return self._text(node, wanted)
            case t.Builtin(name, arguments):
                return calls.built_in(self, name, arguments, wanted)
            case t.Constant(name):
                return self._constant(name, wanted)
            case t.Unary():
                return operators.unary(self, node)
            case t.Assign():
                return operators.store(self, node)
            case t.Call():
                return calls.call(self, node)
            case t.Member():
                return calls.member(self, node, self.lower(node.base))
            case t.Cast(written, operand):
                type_ = d.NUMBER if written.name == "number" else self._cast_type(written)
                return convert(self, self.lower(operand, type_), type_, is_written=True)
            case t.Conditional(test, then, otherwise):
                condition = self.condition(test)
                type_, both = unified(self, self.side_by_side((then, otherwise), wanted))
                return ir.Conditional(type_, condition, *both)
            case t.ListOf():
                return containers.built(self, node, wanted)
            case t.New():
                return containers.created(self, node, wanted)
            case t.Gather():
                self.fault("form")
                return self.lower(node.item)
            case t.Verbatim(code):
                return ir.Native(d.UNKNOWN, "verbatim", code)

    def side_by_side(
        self, nodes: tuple[t.Expression, ...], wanted: DataType = d.UNKNOWN
    ) -> list[ir.Expression]:
        """A value with no type of its own takes that of a neighbour."""
        typed = {at: self.lower(n, wanted) for at, n in enumerate(nodes) if not _adapts(n)}
        beside = next((value.type for value in typed.values()), wanted)
        return [typed.get(at) or self.lower(node, beside) for at, node in enumerate(nodes)]

    def _cast_type(self, written: t.Type) -> DataType:
        # A cast to `int` means 32 bits, even where declared integers have 64.
        is_int = written.spelling == "int" and self.dialect.knows_cpp
        return d.INT if is_int else self.concrete(self.written_type(written))

    def _name(self, name: str) -> ir.Expression:
        if symbol := self.find(name):
            return ir.variable(symbol)
        for enumeration, members in self.program.enumerations.items():
            if name in members:
                return ir.Literal(DataType("enumeration", (), enumeration), name)
        if (limit := cpp_library.LIMITS.get(name)) is not None:
            return ir.Literal(d.INT if abs(limit) <= d.INT_LIMIT else d.LONG, limit, name)
        is_bare = name in cpp_library.MANIPULATORS or name in ("tolower", "toupper")
        if not (name in cpp_library.VALUES or (is_bare and self.dialect.knows_cpp)):
            self.fault("undeclared", name)
        return ir.Native(d.UNKNOWN, "verbatim", name)

    def _number(self, text: str) -> ir.Literal:
        digits = re.sub(r"(?i)[ul]+$", "", text)
        is_hexadecimal = digits.lower().startswith("0x")
        # To C++, `1e9` is a real, and `010` is 8.
        value = whole_value(digits) if digits.isdecimal() or self.dialect.infers else None
        if is_hexadecimal or (value and digits[0] == "0" and not self.dialect.infers):
            value = int(digits, 16 if is_hexadecimal else 10 if set(digits) & set("89") else 8)
        if value is None or value >= 2**63:
            return ir.Literal(d.REAL, float(digits.rstrip("fF")), text if value is None else "")
        is_long = value >= d.INT_LIMIT or "l" in text.lower() or self.dialect.converts_freely
        spelt = text if is_hexadecimal or digits != text else ""
        return ir.Literal(d.LONG if is_long else d.INT, value, spelt)

    def _text(self, node: t.Text, wanted: DataType) -> ir.Literal:
        value, is_free = node.value, self.dialect.converts_freely
        if wanted.is_number and is_free and re.fullmatch(r"-?\d{1,18}(\.\d+)?", value):
            is_whole = "." not in value
            return ir.Literal(d.LONG, int(value)) if is_whole else ir.Literal(d.REAL, float(value))
        is_one = len(value if self.dialect.text == "letters" else value.encode()) == 1
        is_letter = wanted.kind == "char" or (wanted.is_number and not is_free)
        if is_one and (is_letter or (node.quote == "'" and wanted.kind != "string")):
            return ir.Literal(d.CHAR, value)
        if wanted.kind == "char" and not value:
            return ir.Literal(d.CHAR, "\0")
        return ir.text(value)

    def _constant(self, name: str, wanted: DataType) -> ir.Expression:
        if name in _BLANKS:
            return self._text(t.Text(_BLANKS[name]), wanted)
        if name == "infinity":
            is_int = wanted.kind == "int"
            return self._name("INT_MAX") if is_int else ir.Op(d.LONG, "infinity")
        if name != "null":
            return ir.Literal(d.BOOLEAN, name == "true")
        if wanted.is_text:
            return self._text(t.Text(""), wanted)
        if wanted.is_container or wanted.kind in ("record", "object", "address"):
            return ir.New(wanted)
        return self._number("0") if self.dialect.knows_cpp else ir.Op(d.LONG, "nil")


def _adapts(node: t.Expression) -> bool:
    node = bare(node)
    return is_builtin(node, "input") or isinstance(node, t.Text | t.Constant | t.ListOf | t.New)


def _spine(place: ir.Expression) -> list[ir.Expression]:
    return [place, *_spine(place.base)] if isinstance(place, ir.Index | ir.Field) else [place]
