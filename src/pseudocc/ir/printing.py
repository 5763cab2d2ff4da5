"""The IR as text, for people who work on the compiler."""

import dataclasses
import json
from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir.types import DataType
from pseudocc.ir.verifying import faults_in

_INDENT = "  "
_BODIES = ("setup", "body", "branches", "fields", "tail")
_COLUMN = 72


def printed(program: ir.Program) -> str:
    """A statement on each row, followed by its line and columns, counted from 1.

    Whatever the verifier finds comes last.
    """
    rows = [f"text: {'letters' if program.counts_letters else 'bytes'}"]
    for statement in program.statements:
        rows += _rows(statement, "")
    rows += [f"FAULT {fault}" for fault in faults_in(program)]
    return "".join(f"{row}\n" for row in rows)


def _rows(node: ir.Node, margin: str) -> list[str]:
    span = node.span
    head = f"{margin}{type(node).__name__.lower()} {' '.join(_settings(node))}".rstrip()
    columns = f":{span.start + 1}-{span.end}" if span.start < span.end else ""
    rows = [f"{head.ljust(_COLUMN)}  @{span.line}{columns}" if span.line else head]
    for name in _BODIES:
        inner = getattr(node, name, None) or ()
        for part in inner if isinstance(inner, tuple) else (inner,):
            rows += _rows(part, margin + _INDENT)
    return rows


def _settings(node: ir.Node) -> list[str]:
    """Its fields in order. One that has a default is named, or left out if it holds that."""
    found = []
    for field in dataclasses.fields(node):
        value = getattr(node, field.name)
        if field.compare and field.name not in (*_BODIES, "type") and value != field.default:
            is_named = field.default is not dataclasses.MISSING and not isinstance(value, tuple)
            found.append(f"{field.name}=" * is_named + _text(value))
    return found


def _text(value: Any) -> str:
    match value:
        case ir.Variable(_, symbol):
            return symbol.name
        case ir.Literal(type_, constant):
            return f"{json.dumps(constant, ensure_ascii=False)}:{type_}"
        case ir.Op(type_, name, operands):
            return f"{name}:{type_}{_text(operands)}"
        case ir.Symbol(name, type_):
            return f"{name}:{type_}" + "".join(f"[{_text(size)}]" for size in value.sizes)
        case ir.Expression(type_):
            return f"{type(value).__name__}:{type_}({', '.join(_settings(value))})"
        case ir.Parameter(symbol, passing):
            return f"{_text(symbol)} by {passing}"
        case tuple():
            return f"({', '.join(map(_text, value))})"
    return str(value) if isinstance(value, DataType | str) else json.dumps(value)
