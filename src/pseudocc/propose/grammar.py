"""The grammar's readings of a line, settled in each likely way."""

from dataclasses import replace

from pseudocc.ir.scope import Scope
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.second_opinion import prints_message
from pseudocc.semantics.lowering import Lowered, lower
from pseudocc.semantics.model import Program
from pseudocc.semantics.settling import settlements
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement

_MOST_READINGS = 6
_MOST_CANDIDATES = 8
_PER_READING = 1.5
_PER_DOUBT = 6.0


def grammar_candidates(
    program: Program, statement: Statement, scope: Scope, prompts: bool = True
) -> list[Candidate]:
    """Best first. With `prompts` false, prompts are left out."""
    parent = program.parents.get(statement)
    above = program.readings[parent][:1] if parent else ()
    if program.dialect.infers and any(isinstance(reading, t.Record) for reading in above):
        return [Candidate(t.Jump("pass"), Lowered(), origin="grammar", defined=True)]
    found: dict[object, tuple[float, bool, Candidate]] = {}
    readings = program.rivalled.get(statement, program.readings[statement])
    rules = program.dialect.infers and statement not in program.rivalled
    rules = rules or prints_message(statement) or statement in program.reshaped
    for rank, reading in enumerate(readings[:_MOST_READINGS] if statement.readings else ()):
        for settled in settlements(program, statement, reading, scope, prompts):
            line = lower(program, statement, settled.reading, scope)
            doubts = max(settled.doubts, len(line.faults))
            cost = settled.cost + rank * _PER_READING + doubts * _PER_DOUBT
            if not program.dialect.declares and not found:
                cost = 0.0  # The analysis has chosen this reading, and built on it.
            if line.meaning not in found or cost < found[line.meaning][0]:
                candidate = Candidate(settled.reading, line, -cost, "grammar", settled.answers)
                candidate = replace(candidate, is_informed=settled.is_informed)
                found[line.meaning] = cost, not doubts, candidate
    ranked = sorted(found.values(), key=lambda each: each[0])[:_MOST_CANDIDATES]
    return [
        replace(each, score=ranked[0][0] - cost, defined=not at and is_sure and rules)
        for at, (cost, is_sure, each) in enumerate(ranked)
    ]
