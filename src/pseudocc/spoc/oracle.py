"""Which gold programs pass, and which candidates can stand in for a gold line."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pseudocc.judge import Limits, Optimise
from pseudocc.spoc.candidate_file import CppLine, Ranked
from pseudocc.spoc.dataset import Program
from pseudocc.spoc.gold import gold_source, is_gold, source_with
from pseudocc.spoc.problems import Problem, Task, protocol_judge
from pseudocc.spoc.records import GoldResult, OracleResult
from pseudocc.spoc.scores import RANKS

# The data was checked with GCC 5.5: some programs use `gets`, or globals named `size` or `data`.
STANDARDS = ("gnu++17", "gnu++11")
# Each round tries the ranks up to one of these, on all lines that have no hit yet.
_ROUNDS = (2, 10, 40, RANKS[-1])
_SLOWDOWN_ALLOWED = 4
_LEAST_CPU_SECONDS = 0.05


@dataclass
class _Line:
    program: Program
    number: int
    untried: Sequence[CppLine]
    """The candidates that rank above the first known hit, and have not been judged."""
    rank: int | None


def check_gold(task: Task[None]) -> list[GoldResult]:
    passing: dict[int, str] = {}
    for standard in STANDARDS:
        if programs := [program for program, _ in task.programs if program.index not in passing]:
            sources = map(gold_source, programs)
            outcomes = list(protocol_judge(standard).judge_batch(sources, task.problem.tests))
            for program, outcome in zip(programs, outcomes, strict=True):
                if outcome.accepted:
                    passing[program.index] = standard
    return [GoldResult(p.index, passing.get(p.index, "")) for p, _ in task.programs]


def rank_hits(task: Task[tuple[GoldResult, Ranked]]) -> list[OracleResult]:
    """The rank of each line's first working candidate. Where gold fails, no line has one."""
    lines: dict[int, list[_Line]] = {}
    by_standard: dict[str, list[_Line]] = defaultdict(list)
    for program, (gold, ranked) in task.programs:
        usable = ranked if gold.standard else {}
        lines[program.index] = [
            _line(program, number, usable.get(number, ())) for number in program.annotated_lines
        ]
        by_standard[gold.standard] += lines[program.index]
    for standard, group in by_standard.items():
        open_programs = {line.program.index: line.program for line in group if line.untried}
        if not open_programs:
            continue
        limits = _limits_beside(open_programs.values(), standard, task.problem)
        for done, last in zip((0, *_ROUNDS), _ROUNDS, strict=False):
            _try_ranks(group, range(done + 1, last + 1), standard, task.problem, limits)
    return [OracleResult(index, [line.rank for line in own]) for index, own in lines.items()]


def _line(program: Program, number: int, candidates: Sequence[CppLine]) -> _Line:
    for place, candidate in enumerate(candidates[: RANKS[-1]]):
        if is_gold(program, number, candidate):  # Known to pass, with no compile.
            return _Line(program, number, candidates[:place], place + 1)
    return _Line(program, number, candidates, None)


def _limits_beside(programs: Iterable[Program], standard: str, problem: Problem) -> Limits:
    """Endless loops would take most of the time, so a candidate must be about as quick as gold."""
    sources, judge = map(gold_source, programs), protocol_judge(standard)
    outcomes = judge.judge_batch(sources, problem.tests, optimise=Optimise.NEVER)
    slowest = max((run.cpu_seconds for outcome in outcomes for run in outcome.runs), default=0)
    allowed = max(_LEAST_CPU_SECONDS, _SLOWDOWN_ALLOWED * slowest)
    return Limits(cpu_seconds=min(allowed, Limits.cpu_seconds))


def _try_ranks(
    lines: list[_Line], ranks: range, standard: str, problem: Problem, limits: Limits
) -> None:
    trials = []
    for line in lines:
        for rank, candidate in zip(ranks, line.untried, strict=False):
            trials.append((line, rank, source_with(line.program, line.number, candidate)))
        line.untried = line.untried[len(ranks) :]
    if not trials:
        return
    sources = [source for _, _, source in trials]
    outcomes = protocol_judge(standard).judge_batch(
        sources, problem.tests, limits=limits, optimise=Optimise.NEVER
    )
    for (line, rank, _), outcome in zip(trials, outcomes, strict=True):
        if outcome.accepted and (line.rank is None or rank < line.rank):
            line.rank, line.untried = rank, ()
