"""C++ as an output."""

import re

from pseudocc.outputs.programs import Language

_FURTHEST_COMMENT = 56
_COMMENTED = re.compile(r'(?P<code>(?:[^"]|"(?:[^"\\]|\\.)*")*?[;{}]) {2,}(?P<comment>// )')


def _looks_printed(text: str) -> bool:
    """Whether most statements have a comment beside them, in the column that our printer picks."""
    lines = text.splitlines()
    code = [line for line in lines if line.strip() and not line.lstrip().startswith(("//", "#"))]
    # Helpers and hoisted declarations have no pseudocode, and come first.
    matches = [_COMMENTED.match(line) for line in code if line.strip() not in ("}", "return 0;")]
    commented = [match for match in matches if match]
    if not commented:
        return False
    widths = [match.end("code") for match in commented]
    column = max((width for width in widths if width <= _FURTHEST_COMMENT), default=0)
    is_aligned = all(m.start("comment") == max(column, m.end("code")) + 2 for m in commented)
    start = matches.index(commented[0])
    return is_aligned and 2 * len(commented) > len(matches) - start


CPP = Language("C++", ".cpp", "//", _looks_printed)
