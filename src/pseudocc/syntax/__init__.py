"""Bytes to an outline of statements."""

from pseudocc.syntax.outline import is_function
from pseudocc.syntax.reader import read, readings_of

__all__ = ["is_function", "read", "readings_of"]
