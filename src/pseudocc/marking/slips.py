"""Looking for the one small change with which a failing answer would pass."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pseudocc.ir import nodes as ir
from pseudocc.ir.passes.tagging import with_tags
from pseudocc.ir.passes.variants import can_merge, merged, reading_version
from pseudocc.ir.walking import all_in, operations_in
from pseudocc.marking.marks import Note
from pseudocc.marking.parts import Part
from pseudocc.marking.runs import CannotRunError
from pseudocc.marking.scheme import Test
from pseudocc.propose import repairs
from pseudocc.propose.candidate import Candidate
from pseudocc.propose.departures import difference
from pseudocc.propose.repairs.edits import Line, Repair, alter, put
from pseudocc.search.plan import Plan
from pseudocc.semantics.lowering import lower
from pseudocc.semantics.lowering.expressions import Lowerer
from pseudocc.semantics.trees import ONE, replaced
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement
from pseudocc.values.comparing import Expectations, text_of

_KINDS = """or-equal and-or inclusive exclusive inclusive-against-text exclusive-against-text
loop-shifted loop-start loop-end real fraction reversed negated sides-swapped else-added
else-dropped opposite sign zero-one off-by-one one-dropped regrouped operator update
dropped loop-start-off wrong-name-alike wrong-name""".split()
"""Those of the repairs that students need, the likeliest first."""
_MOST_VERSIONS = 64
_MOST_APART = 3
_MOST_PLANS = 3
_CPU_SECONDS = 0.25


class Slip(NamedTuple):
    statement: Statement
    candidate: Candidate


def likely_slips(part: Part, expectations: Expectations, failing: Sequence[Test]) -> Iterator[Slip]:
    """A few that may well make it pass. The caller tries them."""
    plan = part.draft.first
    slips = _slips(part)
    fits = [
        can_merge(plan.steps[x.statement].line.statements, x.candidate.line.statements)
        for x in slips
    ]
    together = [slip for slip, merges in zip(slips, fits, strict=True) if merges][:_MOST_VERSIONS]
    apart = [slip for slip, merges in zip(slips, fits, strict=True) if not merges]
    yield from _sifted(part, expectations, failing, together)[:_MOST_PLANS]
    yield from apart[:_MOST_APART]


def plan_with(part: Part, slip: Slip) -> Plan:
    planner = part.draft.account.assembler.planner
    return planner.revise(part.draft.first, {slip.statement: slip.candidate})


def note_on(slip: Slip, text: str) -> Note:
    """`text` is the whole answer, whose notation the note follows."""
    assert slip.candidate.contradicts
    change = difference(slip.candidate.contradicts, slip.candidate.reading)
    if slip.candidate.reading == t.Jump("pass"):
        change = "this line is left out, or moved"
    said = re.sub(
        r"`[^`]+`", lambda code: _as_written(code[0], slip.statement.span.text, text), change
    )
    return Note(slip.statement.span.line, f"the tests pass if {said}")


def _as_written(code: str, line: str, text: str) -> str:
    if re.search(r"\b(?:AND|OR|NOT|IF|WHILE|UNTIL)\b", text):
        words = r'"[^"]*"|\b(and|or|not|if|else|while|until|return|true|false)\b'
        code = re.sub(words, lambda word: word[0].upper() if word[1] else word[0], code)
    code = code.replace(" = ", " == ") if "==" in text else code
    code = code.replace("≠", next((sign for sign in ("<>", "!=") if sign in text), "≠"))
    arrow = re.search(r"←|<--?|:=|=", line)
    return re.sub(r"^`set (\S+) to ", rf"`\1 {arrow[0]} ", code) if arrow else code


def _slips(part: Part) -> list[Slip]:
    plan = part.draft.first
    program = part.draft.account.assembler.planner.version(plan.answers).program
    truncated = _truncated(part.program(plan))
    found: list[tuple[int, Slip]] = []
    for statement, (written, old, scope, place, _) in plan.steps.items():
        if written is None or statement.span.line > part.last_line:
            continue
        line = Line(statement.text, written.reading, Lowerer(program, statement, scope))
        known = {old.meaning}
        for kind, changes, hoisted in (*_own_repairs(line, truncated), *repairs.slips(line)):
            kind = kind.removesuffix("-repeated")
            is_wholesale = (
                kind == "real" and len(list(line.nodes(t.Variable))) > 1 and len(changes) > 1
            )
            if kind not in _KINDS or hoisted or is_wholesale or (kind == "real" and not truncated):
                continue
            if kind == "else-added" and place.after != "if":
                continue
            reading = replaced(written.reading, changes)
            new = lower(program, statement, reading, scope)
            if not new.faults and new.meaning not in known and not new.has(ir.Native, ir.Opaque):
                known.add(new.meaning)
                candidate = Candidate(
                    reading, new, 0, "repair", contradicts=written.reading, defined=True
                )
                found.append((_KINDS.index(kind), Slip(statement, candidate)))
    return [slip for _, slip in sorted(found, key=lambda pair: pair[0])]


def _truncated(program: ir.Program) -> set[str]:
    """The integers in which a quotient is stored."""
    return {
        store.target.symbol.name
        for store in all_in(program.statements, ir.Store)
        if isinstance(store.target, ir.Variable) and store.type.is_integer
        if any(name.startswith("div") for name in operations_in([store.value]))
    }


def _own_repairs(line: Line, truncated: set[str]) -> Iterator[Repair]:
    if isinstance(line.reading, t.Assign) and line.scope.in_loop:
        yield put("dropped", line.reading, t.Jump("pass"))
    for loop in line.nodes(t.For):
        yield alter("loop-end", loop, stop=t.Binary("+", loop.stop, ONE))
    for node in line.nodes(t.Binary):
        if node.operator == "div":
            yield put(
                "fraction", node, t.Binary("/", t.Cast(t.Type("real"), node.left), node.right)
            )
    for variable in line.nodes(t.Variable):
        if variable.name in truncated and variable.type:
            yield alter("real", variable, type=t.Type("real"))


def _sifted(
    part: Part, expectations: Expectations, failing: Sequence[Test], slips: list[Slip]
) -> list[Slip]:
    """Those that seem to mend the first tests that fail, and to spoil no other."""
    plan, lines = part.draft.first, defaultdict[Statement, dict[int, ir.Body]](dict)
    for number, slip in enumerate(slips):
        lines[slip.statement][number] = slip.candidate.line.statements
    steps = dict(plan.steps)
    for statement, versions in lines.items():
        old = steps[statement].line
        line = replace(old, statements=merged(old.statements, versions))
        steps[statement] = steps[statement]._replace(line=line)
    tagged = with_tags(reading_version(part.program(replace(plan, steps=steps))), part.last_line)
    limits = replace(part.runner.limits, cpu_seconds=min(_CPU_SECONDS, part.settings.cpu_seconds))
    names = {test.name for test in failing}
    order = sorted(
        (at for at, case in enumerate(part.cases) if case.name not in part.missing),
        key=lambda at: (part.cases[at].name not in names, len(part.cases[at].input)),
    )
    left = list(range(len(slips)))
    try:
        run = replace(part.runner, limits=limits).prepared(tagged.program)
        for places in (order[:1], order[1:3], order[3:12]):
            trials = [(number, at) for number in left for at in places]
            cases = [
                replace(part.cases[at], input=f"{n}\n{part.cases[at].input}") for n, at in trials
            ]
            verdicts: dict[tuple[int, str], bool] = {}
            for (number, at), ran in zip(trials, run(cases), strict=True):
                pieces = tagged.pieces(ran.output) if ran.mistake is None else None
                key = at, text_of(pieces or ())
                if pieces is not None and key not in verdicts:
                    verdicts[key] = expectations.could_pass(at, pieces)
                if number in left and not (pieces is not None and verdicts[key]):
                    left.remove(number)
            left = left[:12]
    except CannotRunError:
        return []
    return [slips[number] for number in left]
