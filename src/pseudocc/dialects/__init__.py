"""One declarative record for each notation, and their detection. Users call them styles."""

from pseudocc.dialects.catalogue import DIALECTS, dialect_named
from pseudocc.dialects.record import Dialect

__all__ = ["DIALECTS", "Dialect", "dialect_named"]
