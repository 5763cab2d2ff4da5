"""Failures set beside their gold programs, and sorted into kinds."""

import hashlib
from contextlib import closing
from typing import Any

from pseudocc import api
from pseudocc.spoc import solving
from pseudocc.spoc.candidate_file import CppLine
from pseudocc.spoc.dataset import Program
from pseudocc.spoc.gold import source_with
from pseudocc.spoc.problems import Problem, Task, protocol_judge
from pseudocc.spoc.protocols import without_gold
from pseudocc.spoc.records import Diagnosis, GoldResult, Result
from pseudocc.targets.cpp.text.canonical import canonical
from pseudocc.targets.cpp.text.parsing import parse, without_block_braces
from pseudocc.targets.cpp.text.tokens import tokenize

# A line is of the first kind whose words it has.
_KINDS_BY_WORD = {
    "input": {"cin", "scanf", "gets", "getchar"},
    "output": {"cout", "printf", "puts", "putchar"},
    "jump": {"return", "break", "continue", "goto"},
}
_KINDS_BY_FIRST_WORD = {"for": "loop", "while": "loop", "do": "loop", "if": "if", "else": "if"}


def source_digest(result: Result) -> str:
    return hashlib.sha256(result.source.encode(errors="replace")).hexdigest()[:12]


def diagnose(options: api.Options, task: Task[tuple[Result, GoldResult]]) -> list[Diagnosis]:
    return [_diagnose(program, *given, task.problem, options) for program, given in task.programs]


def side_by_side(program: Program, result: Result, diagnosis: Diagnosis | None) -> dict[str, Any]:
    """A failed program as the report shows it."""
    differing = _differing_lines(program, result)
    rows = [
        {
            "text": row.text,
            "indent": row.indent,
            "predicted": result.lines.get(str(line), "" if row.annotated else row.code),
            "gold": row.code,
            "differs": line in differing,
        }
        for line, row in enumerate(program.rows)
    ]
    blame = {"kind": diagnosis and diagnosis.kind, "line": diagnosis and diagnosis.line}
    identity = {"index": program.index, "probid": program.probid, "subid": program.subid}
    return {**identity, "outcome": _outcome(result), **blame, "rows": rows}


def kind_of(code: str, opens_block: bool) -> str:
    """The kind of statement that a gold line is."""
    tokens = tokenize(without_block_braces(code)) or [""]
    if tokens[0] in _KINDS_BY_FIRST_WORD:
        kind = _KINDS_BY_FIRST_WORD[tokens[0]]
        return f"{kind} header" if opens_block else f"one-line {kind}"
    if tokens[0] == "<<":
        return "output"
    for kind, words in _KINDS_BY_WORD.items():
        if words.intersection(tokens):
            return kind
    if opens_block:
        return "function header"
    tree = parse(without_block_braces(code))
    if tree and tree.parts and tree.parts[0].kind == "declaration":
        return "declaration"
    assigns = any(token.endswith("=") or token in ("++", "--") for token in tokens)
    return "assignment" if assigns else "call"


def _diagnose(
    program: Program, result: Result, gold: GoldResult, problem: Problem, options: api.Options
) -> Diagnosis:
    index, digest = program.index, source_digest(result)
    if result.error or result.refusal:
        return Diagnosis(index, digest, "none: our error" if result.error else "none: refused")
    if not gold.standard:
        return Diagnosis(index, digest, "none: the gold program fails too")
    line = _first_breaking_line(program, result, gold.standard, problem)
    if line is None:
        return Diagnosis(index, digest, "none: each line works alone")
    row = program.rows[line]
    candidates = solving.ranked_candidates(without_gold(program), options).get(line, ())
    hits = (rank for rank, c in enumerate(candidates, start=1) if _same(c.code, row.code))
    opens_block = not row.code.endswith((";", "}"))
    kind, chosen = kind_of(row.code, opens_block), result.lines.get(str(line), "")
    return Diagnosis(index, digest, kind, line, next(hits, None), row.text, chosen, row.code)


def _first_breaking_line(
    program: Program, result: Result, standard: str, problem: Problem
) -> int | None:
    lines = _differing_lines(program, result)
    sources = [source_with(program, n, CppLine(result.lines.get(str(n), ""))) for n in lines]
    with closing(protocol_judge(standard).judge_batch(sources, problem.tests)) as outcomes:
        return next((n for n, o in zip(lines, outcomes, strict=True) if not o.accepted), None)


def _differing_lines(program: Program, result: Result) -> list[int]:
    return [
        line
        for line in program.annotated_lines
        if (gold := program.rows[line].code) and not _same(result.lines.get(str(line), ""), gold)
    ]


def _same(code: str, gold: str) -> bool:
    return tokenize(canonical(code)) == tokenize(canonical(gold))


def _outcome(result: Result) -> str:
    if reason := result.error or result.refusal:
        return reason.splitlines()[0]
    if result.passed_public:
        return f"passed the public tests at trial {result.trials}, but failed a hidden one"
    return f"nothing passed by trial {result.trials}"
