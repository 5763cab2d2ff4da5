"""A settled reading as IR. This is the one type checker: what does not fit is a fault."""

from pseudocc.semantics.lowering.context import Fault
from pseudocc.semantics.lowering.line import Lowered, lower

__all__ = ["Fault", "Lowered", "lower"]
