"""Shorthands for asking the analysis about a small program."""

from textwrap import dedent

from pseudocc.ir.types import describe
from pseudocc.semantics import analyse
from pseudocc.syntax import read


def facts_of(text, style=None, choices=None):
    return analyse(read(dedent(text).strip("\n"), style), tuple((choices or {}).items()))


def symbol(text, name, style=None, choices=None):
    program = facts_of(text, style, choices)
    function, _, name = name.rpartition(".")
    return (program.functions[function] if function else program.top).symbols[name]


def type_of(text, name, style=None, choices=None):
    return describe(symbol(text, name, style, choices).type)


def messages(text, severity, style=None):
    found = facts_of(text, style).diagnostics
    return [(d.span.line, d.message) for d in found if d.severity == severity]
