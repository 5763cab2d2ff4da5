"""Gold programs, and candidates put into them. Only scoring may use this module."""

from functools import cache

from pseudocc.spoc.candidate_file import CppLine
from pseudocc.spoc.dataset import Program
from pseudocc.spoc.problems import protocol_judge
from pseudocc.targets.cpp.text.library import HEADER_OF
from pseudocc.targets.cpp.text.parsing import without_block_braces
from pseudocc.targets.cpp.text.tokens import tokenize

_WHOLE_LIBRARY = "bits/stdc++.h"


def gold_source(program: Program) -> str:
    return _source([row.code for row in program.rows])


def source_with(program: Program, line: int, candidate: CppLine) -> str:
    """The gold program with one row replaced."""
    rows = [row.code for row in program.rows]
    rows[line] = fitted(program, line, candidate.code)
    return _source([*candidate.helpers, *rows])


def is_gold(program: Program, line: int, candidate: CppLine) -> bool:
    """Whether the candidate, once in place, gives the gold program token for token."""
    gold = tokenize(program.rows[line].code)
    return not candidate.helpers and tokenize(fitted(program, line, candidate.code)) == gold


def fitted(program: Program, line: int, code: str) -> str:
    """The code with the layout of the gold row, which the pseudocode says nothing of.

    That is a block's braces, as in `} else {`, and one `cout` spread over several rows.
    """
    gold = program.rows[line].code
    following = program.rows[line + 1].code if line + 1 < len(program.rows) else ""
    code = without_block_braces(code)
    if gold.startswith("<<"):
        code = code.removeprefix("cout").lstrip()
    if following.startswith("<<"):
        code = code.removesuffix(";")
    return f"{'} ' if gold.startswith('}') else ''}{code}{' {' if gold.endswith('{') else ''}"


def _source(lines: list[str]) -> str:
    includes = [f"#include <{header}>" for header in _headers()]
    return "\n".join([*includes, "using namespace std;", *lines, ""])


@cache
def _headers() -> tuple[str, ...]:
    """The header that SPoC's programs were written for, or standard ones where it is missing."""
    probe = protocol_judge().judge(f"#include <{_WHOLE_LIBRARY}>\nint main() {{}}\n", ())
    return (_WHOLE_LIBRARY,) if probe.accepted else tuple(sorted(set(HEADER_OF.values())))
