"""A reading with all that it leaves open settled: one tree for one meaning, ready to lower."""

from pseudocc.semantics.settling.line import Settled, settlements

__all__ = ["Settled", "settlements"]
