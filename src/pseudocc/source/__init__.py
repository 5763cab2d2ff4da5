"""Files as people save them, to lines of text."""

from pseudocc.source.decoding import decode
from pseudocc.source.lines import Source, source_of

__all__ = ["Source", "decode", "source_of"]
