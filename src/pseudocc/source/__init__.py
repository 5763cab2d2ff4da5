"""Files as people save them, to lines of text."""

from pseudocc.source.decoding import decode
from pseudocc.source.lines import lines_of

__all__ = ["decode", "lines_of"]
