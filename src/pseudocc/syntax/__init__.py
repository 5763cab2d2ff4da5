"""Bytes to an outline of statements."""

from pseudocc.syntax.outline import is_function
from pseudocc.syntax.stages import is_well_formed, read, readings_of, strain_of, written

__all__ = ["is_function", "is_well_formed", "read", "readings_of", "strain_of", "written"]
