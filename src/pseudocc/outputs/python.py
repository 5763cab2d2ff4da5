"""Python as an output."""

from pseudocc.outputs.programs import Language

PYTHON = Language("Python", ".py", "#")
