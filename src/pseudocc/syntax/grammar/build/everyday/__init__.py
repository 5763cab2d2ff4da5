"""Builders for the everyday wordings. A negative Doubt beats the reading that C++ would give."""

from pseudocc.syntax.grammar.build.everyday import (
    changes,
    conditions,
    containers,
    control,
    input_output,
    values,
)

MODULES = (changes, conditions, containers, control, input_output, values)
