"""Declarations and function headers as C++."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant
from pseudocc.ir.walking import has, symbols_in
from pseudocc.targets.cpp.expressions import Speller
from pseudocc.targets.listing import Row, indented

_LARGE = 10_000
_ZEROS = {"boolean": "false", "char": r"'\0'"}


class Storage(Enum):
    """Where a variable lives, which says how it comes to start at zero."""

    STATIC = auto()
    """At file scope, or on a line that is shown by itself: there is nothing to add."""
    ONCE = auto()
    """Directly in main, where a large array can be kept off the stack."""
    LOCAL = auto()
    JUMPED_OVER = auto()
    """C++ lets no jump pass a declaration with a value."""


def declarations(
    s: Speller, run: Sequence[ir.Declare], storage: Storage, constants: set[ir.Symbol]
) -> list[str]:
    """Neighbours of one type share a statement."""
    statements = []
    for (is_constant, words), group in groupby(run, key=lambda each: _words(s, each)):
        group_ = list(group)
        if words.endswith("*") and group_[0].symbol.type.refers:  # A star holds for one name.
            statements += [f"{words} {_declarator(s, x, True, constants)};" for x in group_]
            continue
        arrays = [each.symbol for each in group_ if each.symbol.type.kind == "array"]
        is_static = storage is Storage.ONCE and any(_count(array) >= _LARGE for array in arrays)
        is_static = is_static and all(_has_fixed_size(array, constants) for array in arrays)
        is_static = is_static and not any(each.value and not each.symbol.sizes for each in group_)
        zeroes = storage in (Storage.ONCE, Storage.LOCAL) and not is_static
        names = ", ".join(_declarator(s, each, zeroes, constants) for each in group_)
        statements.append(f"{'static ' * is_static}{'const ' * is_constant}{words} {names};")
        for array in arrays if zeroes else ():
            if not _has_fixed_size(array, constants) and array.type.innermost.is_arithmetic:
                name = s.names.of(array.name)  # Clang takes no initialiser for such an array.
                statements.append(f"memset({name}, 0, sizeof({name}));")
    return statements


def _words(s: Speller, declaration: ir.Declare) -> tuple[bool, str]:
    return declaration.is_constant, s.names.type(_element(declaration.symbol.type))


def _element(type_: d.DataType) -> d.DataType:
    return _element(type_.element) if type_.kind == "array" else type_


def _count(array: ir.Symbol) -> int:
    """A size that is not a plain number is taken to be large."""
    return math.prod(constant(size) or _LARGE for size in array.sizes)


def _has_fixed_size(array: ir.Symbol, constants: set[ir.Symbol]) -> bool:
    return symbols_in(array.sizes) <= constants and not has(array.sizes, ir.Call, ir.Native)


def _declarator(
    s: Speller, declaration: ir.Declare, zeroes: bool, constants: set[ir.Symbol]
) -> str:
    symbol, value = declaration.symbol, declaration.value
    name, type_ = s.names.of(symbol.name), symbol.type
    if type_.kind == "array":
        if not symbol.sizes and value is None:
            return f"*{name}"  # It gets its room once its size is known.
        name += _brackets(s, symbol.sizes) or "[]"
        is_small = _has_fixed_size(symbol, constants) and _count(symbol) < 100 * _LARGE
        zero = " = {}" * (zeroes and is_small and type_.innermost.is_arithmetic)
        return f"{name} = {s.stored(value).text}" if value else name + zero
    if isinstance(value, ir.New) and value.sizes:
        return f"{name}({s.sizes(value)})"
    if value is not None:
        return f"{name} = {s.stored(value).item}"
    if zeroes and type_.refers:
        return f"{name} = nullptr"
    if zeroes and type_.is_arithmetic and type_.kind != "enumeration":
        return f"{name} = {_ZEROS.get(type_.kind, '0')}"
    return name + "{}" * (zeroes and type_.kind in ("record", "enumeration"))


def _brackets(s: Speller, sizes: Sequence[ir.Expression]) -> str:
    return "".join(f"[{s.code(size).text}]" for size in sizes)


def function_header(s: Speller, function: ir.Function, with_defaults: bool = True) -> str:
    owner, _, method = function.symbol.name.rpartition(".")
    listed = (_parameter(s, each, with_defaults) for each in function.parameters[bool(owner) :])
    name, parameters = s.names.of(function.symbol.name), ", ".join(listed)
    if owner and method == ir.CONSTRUCTOR and s.has_constructors:
        return "{0}::{0}({1})".format(s.names.of(owner), parameters)
    return f"{s.names.type(function.result)} {name}({parameters})"


def _parameter(s: Speller, parameter: ir.Parameter, with_default: bool) -> str:
    symbol, default = parameter.symbol, parameter.default
    name = s.names.of(symbol.name)
    if symbol.type.kind == "array":
        return f"{s.names.type(_element(symbol.type))} {name}[]{_brackets(s, symbol.sizes)}"
    words = s.names.type(symbol.type) + "&" * (parameter.passing != "value")
    value = f" = {s.stored(default).item}" if default and with_default else ""
    return f"{'const ' * (parameter.passing == 'view')}{words} {name}{value}"


def field_row(s: Speller, field: ir.Declare) -> Row:
    if not field.value:
        return Row(" ".join(declarations(s, [field], Storage.LOCAL, set())), field.span)
    name, words = s.names.of(field.symbol.name), s.names.type(field.symbol.type)
    return Row(f"{words} {name} = {s.code(field.value).text};", field.span)  # No parentheses here.


def shown_fields(s: Speller, fields: Sequence[ir.Declare]) -> str:
    """For a trace table."""
    shown = (f"{s.names.routine('shown')}({s.names.of(each.symbol.name)})" for each in fields)
    text = ' + ", " + '.join(shown) or '""'
    return f"string shown_fields() const {{ return {text}; }}"


def record(s: Speller, node: ir.Record, is_traced: bool) -> list[Row]:
    fields = [field_row(s, each) for each in node.fields]
    fields += [Row(shown_fields(s, node.fields))] if is_traced else []
    return [Row(f"struct {s.names.of(node.name)} {{", node.span), *indented(fields), Row("};")]


def enumeration(s: Speller, node: ir.Enumeration, is_printed: bool) -> list[str]:
    name = s.names.of(node.name)
    lines = [f"enum {name} {{ {', '.join(map(s.names.of, node.members))} }};"]
    names = ", ".join(f'"{member}"' for member in node.members)
    body = f"    const string names[] = {{{names}}};", "    return names[member];"
    return lines + [f"string name_of({name} member) {{", *body, "}"] * is_printed
