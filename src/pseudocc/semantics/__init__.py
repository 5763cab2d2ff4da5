"""Names, types and choices. `analyse` works them out, and a line is then settled and lowered."""

from pseudocc.semantics.analysis import analyse

__all__ = ["analyse"]
