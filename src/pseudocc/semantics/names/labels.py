"""The names of the places that jumps go to."""

from pseudocc.semantics.names.library import fold
from pseudocc.semantics.names.spellings import legal


def label_name(label: str) -> str:
    return legal(f"step_{label}" if label[:1].isdigit() else fold(label))
