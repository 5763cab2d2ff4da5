"""What a verdict says about where the fault lies."""

from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir.walking import declared_by, symbols_in, walk
from pseudocc.judge import Outcome, Run, Verdict
from pseudocc.propose.words import words_of
from pseudocc.search.edits import Edit
from pseudocc.search.plan import Plan
from pseudocc.semantics.lowering import Lowered
from pseudocc.syntax.outline import Statement

_NEARLY_RIGHT = 0.8
_ENDS_WELL = 0.1
_RULED_OUT = 12.0
_LOOPS = (ir.For, ir.While, ir.Loop, ir.ForEach, ir.DoWhile, ir.Tail)


@frozen
class Evidence:
    """A verdict, boiled down."""

    verdict: Verdict
    fitness: float
    """From 0 to 1 for the share of tests that are right or nearly; below 0 for compile errors."""
    behaviour: int
    """Equal for programs that did the same on the tests."""
    erring: tuple[Statement, ...] = ()
    """The lines of the compiler's errors."""
    only_white_space: bool = False
    some_white_space: bool = False
    in_gaps: frozenset[str] = frozenset()
    """The words of the lines that could not be translated."""


def evidence_of(
    outcome: Outcome, erring: tuple[Statement, ...], plan: Plan, tests: int
) -> Evidence:
    if outcome.verdict is Verdict.COMPILE_ERROR:
        return Evidence(outcome.verdict, -0.3 - 0.1 * min(len(erring), 5), hash(erring), erring)
    failed = [run for run in outcome.runs if run.verdict is not Verdict.ACCEPTED]
    return Evidence(
        outcome.verdict,
        sum(map(_credit, outcome.runs)) / max(tests, 1),
        hash(
            tuple((run.verdict, "" if run.verdict.is_limit else run.output) for run in outcome.runs)
        ),
        only_white_space=all(run.only_white_space_differs for run in failed),
        some_white_space=any(run.only_white_space_differs for run in failed),
        in_gaps=frozenset(word.text for gap in plan.gaps for word in words_of(gap.text)),
    )


def _credit(run: Run) -> float:
    if run.verdict is Verdict.ACCEPTED:
        return 1.0
    if run.only_white_space_differs:
        return _NEARLY_RIGHT
    if run.verdict is not Verdict.WRONG_ANSWER:
        return 0.0
    got, expected = run.output.split(maxsplit=200), run.test.expected.split(maxsplit=200)
    matching = sum(a == b for a, b in zip(got, expected, strict=False))
    shape = min(len(got), len(expected)) / max(len(got), len(expected), 1)
    return _ENDS_WELL + 0.1 * shape + 0.3 * matching / max(len(got), len(expected), 1)


def adjustment(edit: Edit, plan: Plan, evidence: Evidence) -> float:
    """How much less likely the verdict makes it that this edit is the one needed."""
    each = (_for_line(s, pick.line, edit, plan, evidence) for s, pick in edit.picks.items())
    return min(each, default=0.0)


def _for_line(
    statement: Statement, line: Lowered, edit: Edit, plan: Plan, evidence: Evidence
) -> float:
    now = plan.steps[statement].line
    if evidence.verdict is Verdict.COMPILE_ERROR and evidence.erring:
        first = evidence.erring[0]
        if statement is first:
            return -3.0
        declared = {symbol.name for node in walk(line.statements) for symbol in declared_by(node)}
        used = symbols_in(plan.steps[first].line.statements)
        return -1.0 if any(symbol.name in declared for symbol in used) else _RULED_OUT
    if any(symbol.name in evidence.in_gaps for symbol in line.declared):
        return -2.0  # Another type for this name may let a line that nothing fits be translated.
    prints = line.has(ir.Print) or now.has(ir.Print)
    is_cosmetic = line.essence == now.essence
    if evidence.only_white_space:
        return -3.0 if prints and is_cosmetic else 0.0 if prints else 5.0
    if prints and is_cosmetic:
        return -1.0 if evidence.some_white_space else 1.5
    # Widening every integer at once is tried early, which says most of what one line would.
    cost = 3.0 if is_cosmetic and not edit.habit else 0.0
    loops = line.has(*_LOOPS)
    if evidence.verdict in (Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT):
        sizes = any(symbol.sizes for symbol in line.declared)
        return cost - 1.5 * sizes - 0.7 * loops + 1.0 * prints
    if evidence.verdict in (Verdict.TIME_LIMIT, Verdict.OUTPUT_LIMIT):
        return cost - 1.5 * loops + 2.0 * prints
    return cost
