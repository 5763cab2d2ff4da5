"""What judging finds."""

from collections.abc import Sequence
from enum import StrEnum

from pseudocc.frozen import frozen
from pseudocc.judge.testcases import TestCase


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong_answer"
    COMPILE_ERROR = "compile_error"
    RUNTIME_ERROR = "runtime_error"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    NOT_RUN = "not_run"  # Only of a test, after another hit a limit.

    @property
    def is_limit(self) -> bool:
        return self in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)


@frozen
class CompileError:
    """An error on a line of the program's own source, counted from 1; 0 if it has no line."""

    line: int
    message: str


@frozen
class Run:
    """One run on one test. `output` keeps the first megabyte, and `stderr` the last."""

    test: TestCase
    verdict: Verdict
    output: str = ""
    cpu_seconds: float = 0.0
    only_white_space_differs: bool = False
    detail: str = ""
    stderr: str = ""


@frozen
class Outcome:
    """The verdict on a program: that of its first failing run, if it compiled and has one."""

    verdict: Verdict
    runs: tuple[Run, ...] = ()
    errors: tuple[CompileError, ...] = ()

    @classmethod
    def of(cls, runs: Sequence[Run]) -> "Outcome":
        failures = (run.verdict for run in runs if run.verdict is not Verdict.ACCEPTED)
        return cls(next(failures, Verdict.ACCEPTED), tuple(runs))

    def runs_on(self, tests: Sequence[TestCase]) -> list[Run]:
        """The runs on `tests`, with NOT_RUN for those not reached. Empty if it did not compile."""
        skipped = tests[len(self.runs) :] if self.runs else ()
        return [*self.runs, *(Run(test, Verdict.NOT_RUN) for test in skipped)]

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.ACCEPTED

    @property
    def passed(self) -> int:
        return sum(run.verdict is Verdict.ACCEPTED for run in self.runs)

    @property
    def failure(self) -> Run | None:
        return next((run for run in self.runs if run.verdict is not Verdict.ACCEPTED), None)
