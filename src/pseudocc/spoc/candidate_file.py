"""Ranked candidates as JSON Lines, so that the oracles can score any system.

docs/benchmark.md describes the format.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pseudocc.batch.journal import VERSION
from pseudocc.diagnostics import InputError, Span
from pseudocc.files import refuse_newer
from pseudocc.spoc.dataset import Program
from pseudocc.spoc.records import Proposals


class CppLine(NamedTuple):
    """A candidate as text. `helpers` are the definitions that it needs at file scope."""

    code: str
    helpers: tuple[str, ...] = ()


Ranked = Mapping[int, Sequence[CppLine]]
"""A program's candidates, best first, by SPoC's `line` column."""

_HINT = (
    'Each line must be like {"version": 1, "index": 0, "probid": "1A", "subid": "7", '
    '"lines": {"1": ["int n;", "long long n;"]}}.'
)


def proposals_of(program: Program, ranked: Ranked) -> Proposals:
    """One program's line of the file."""
    lines = {str(line): list(map(_entry, candidates)) for line, candidates in ranked.items()}
    return Proposals(program.index, program.probid, program.subid, lines)


def _entry(candidate: CppLine) -> object:
    if candidate.helpers:
        return {"code": candidate.code, "helpers": list(candidate.helpers)}
    return candidate.code


def read_candidates(path: Path, split: Sequence[Program]) -> dict[int, Ranked]:
    """The candidates in a file, by program index, checked against the split."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", file=str(path)) from error
    found: dict[int, Ranked] = {}
    for number, line in enumerate(data.split(b"\n"), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if isinstance(record, dict):
                refuse_newer(record.get("version"), VERSION, path, Span(number))
            index, ranked = _decode(record, split)
            if index in found:
                raise ValueError(f"program {index} occurs twice")
        except (ValueError, RecursionError) as error:
            raise InputError(f"bad candidates: {error}", Span(number), _HINT, str(path)) from error
        found[index] = ranked
    return found


def _decode(record: Any, split: Sequence[Program]) -> tuple[int, Ranked]:
    if not isinstance(record, dict) or record.get("version") != VERSION:
        raise ValueError(f"this is not an object with `version` {VERSION}")
    index, lines = record.get("index"), record.get("lines")
    if not (isinstance(index, int) and 0 <= index < len(split)):
        raise ValueError(f"`index` must be from 0 to {len(split) - 1}")
    program = split[index]
    if (str(record.get("probid")), str(record.get("subid"))) != (program.probid, program.subid):
        raise ValueError(f"program {index} has probid {program.probid} and subid {program.subid}")
    if not isinstance(lines, dict):
        raise ValueError("`lines` must be an object")
    annotated = {str(line) for line in program.annotated_lines}
    for line, entries in lines.items():
        if line not in annotated:
            raise ValueError(f"program {index} has no annotated line {line[:20]}")
        if not isinstance(entries, list):
            raise ValueError(f"line {line} must have a list of candidates")
    return index, {int(line): tuple(map(_candidate, entries)) for line, entries in lines.items()}


def _candidate(entry: Any) -> CppLine:
    fields = entry if isinstance(entry, dict) else {"code": entry}
    code, helpers = fields.get("code"), fields.get("helpers", [])
    if not (isinstance(code, str) and isinstance(helpers, list)):
        raise ValueError("a candidate must be a string, or have `code` and a list of `helpers`")
    return CppLine(code, tuple(map(str, helpers)))
