"""The judge of C++: sources and tests in, verdicts out."""

import contextlib
import functools
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import replace

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen
from pseudocc.judge.base import (
    BaseJudge,
    Optimise,
    clean_source,
    put_failure_first,
    session_for_tests,
)
from pseudocc.judge.builder import Builder, Built
from pseudocc.judge.cache import Cache, default_root
from pseudocc.judge.comparison import Comparison
from pseudocc.judge.compiler import INSTALL_ADVICE, Compiler, find_compiler
from pseudocc.judge.containment import Containment
from pseudocc.judge.folders import Access
from pseudocc.judge.headers import Headers
from pseudocc.judge.limits import Limits
from pseudocc.judge.sandbox import Sandbox
from pseudocc.judge.schedule import Schedule
from pseudocc.judge.session import Binary, Launch, Session
from pseudocc.judge.testcases import TestCase
from pseudocc.judge.verdicts import CompileError, Outcome, Run, Verdict

_REMEMBERED_BINARIES = 8
_OPEN_SESSIONS = 8
_NO_MAIN = (CompileError(0, "there is no main function to run"),)


@frozen
class _Terms:
    """How a program is to be judged."""

    tests: Sequence[TestCase]
    all_tests: bool
    limits: Limits
    optimise: Optimise
    access: Access


class Judge(BaseJudge):
    def __init__(
        self,
        comparison: Comparison | None = None,
        limits: Limits | None = None,
        compiler: Compiler | None = None,
        standard: str | None = None,
    ) -> None:
        compiler = compiler or find_compiler()
        if compiler is None:
            raise InputError("no C++ compiler was found", hint=INSTALL_ADVICE)
        super().__init__(comparison, limits)
        self.compiler = compiler.with_standard(standard) if standard else compiler
        self._cache = Cache(default_root())
        self._sandbox = Sandbox(self.compiler, self._cache)
        self._headers = Headers(self._sandbox, self._cache)
        self._builder = Builder(self._sandbox, self._headers)
        self._build_alone = functools.lru_cache(_REMEMBERED_BINARIES)(self._builder.alone)

    @property
    def containment(self) -> Containment:
        return self._sandbox.containment

    def judge(
        self,
        source: str,
        tests: Sequence[TestCase] = (),
        *,
        all_tests: bool = False,
        limits: Limits | None = None,
        optimise: Optimise = Optimise.IF_SLOW,
    ) -> Outcome:
        terms = _Terms(
            tests, all_tests, limits or self.limits, optimise, self._access([source], tests)
        )
        return self._judge_alone(clean_source(source), terms)

    def judge_batch(
        self,
        sources: Iterable[str],
        tests: Sequence[TestCase] = (),
        *,
        all_tests: bool = False,
        limits: Limits | None = None,
        optimise: Optimise = Optimise.IF_SLOW,
    ) -> Generator[Outcome, None, None]:
        given = list(sources)
        texts = [clean_source(source) for source in given]
        order = list(tests)
        terms = _Terms(
            order, all_tests, limits or self.limits, optimise, self._access(given, tests)
        )
        schedule = Schedule(texts, self._builder, self._headers)
        sessions: dict[Binary, Session] = {}
        with contextlib.ExitStack() as stack:
            for index, text in enumerate(texts):
                built = None if optimise is Optimise.AT_ONCE else schedule.place(index)
                if terms.access == "read" and self._access([given[index]], tests) == "write":
                    # It may not share a binary with programs that are not trusted to write.
                    outcome = self._judge_alone(text, replace(terms, access="write"))
                elif built is None:
                    outcome = self._judge_alone(text, terms)
                elif built.binary is None:
                    outcome = Outcome(Verdict.COMPILE_ERROR, errors=built.errors)
                else:
                    if built.binary not in sessions:
                        if len(sessions) == _OPEN_SESSIONS:
                            stack.close()
                            sessions.clear()
                        session = self._session(built.binary, terms)
                        sessions[built.binary] = stack.enter_context(session)
                    outcome = self._run_tests(sessions[built.binary], built.entry, order, all_tests)
                    outcome = self._optimised_if_slow(text, outcome, terms)
                if not all_tests:
                    put_failure_first(order, outcome)
                yield outcome

    def _launch(self, source: str) -> Launch | Outcome:
        built = self._build_alone(clean_source(source))
        if built.binary is None:
            return Outcome(Verdict.COMPILE_ERROR, errors=built.errors or _NO_MAIN)
        return Launch(self._sandbox, built.binary, built.entry)

    def _session(self, binary: Binary, terms: _Terms) -> contextlib.AbstractContextManager[Session]:
        return session_for_tests(self._sandbox, binary, terms.limits, terms.access)

    @functools.cached_property
    def _build_optimised(self) -> Callable[[str], Built]:
        sandbox = self._sandbox.optimising()
        builder = Builder(sandbox, Headers(sandbox, self._cache))
        return functools.lru_cache(_REMEMBERED_BINARIES)(builder.alone)

    def _judge_alone(self, source: str, terms: _Terms) -> Outcome:
        if terms.optimise is Optimise.AT_ONCE and (outcome := self._optimised(source, terms)):
            return outcome
        return self._optimised_if_slow(source, self._run(self._build_alone(source), terms), terms)

    def _optimised_if_slow(self, source: str, outcome: Outcome, terms: _Terms) -> Outcome:
        """Go on with an optimised build, from the test on which the time ran out."""
        if terms.optimise is not Optimise.IF_SLOW or not outcome.runs:
            return outcome
        *earlier, last = outcome.runs
        if not _was_too_slow(last, terms.limits):
            return outcome
        rest = self._optimised(source, replace(terms, tests=terms.tests[len(earlier) :]))
        return Outcome.of([*earlier, *rest.runs]) if rest else outcome

    def _optimised(self, source: str, terms: _Terms) -> Outcome | None:
        """None where the optimiser may be to blame: it turns a missing return into a crash."""
        outcome = self._run(self._build_optimised(source), terms)
        crashed = any(run.verdict is Verdict.RUNTIME_ERROR for run in outcome.runs)
        return None if crashed or outcome.errors else outcome

    def _run(self, built: Built, terms: _Terms) -> Outcome:
        if not terms.tests and not built.errors:
            return Outcome(Verdict.ACCEPTED)
        if built.binary is None:
            return Outcome(Verdict.COMPILE_ERROR, errors=built.errors or _NO_MAIN)
        with self._session(built.binary, terms) as session:
            return self._run_tests(session, built.entry, terms.tests, terms.all_tests)


def _was_too_slow(run: Run, limits: Limits) -> bool:
    """No optimiser helps a program that spent its time asleep."""
    allowed = min(limits.cpu_seconds, limits.wall_limit)
    return run.verdict is Verdict.TIME_LIMIT and run.cpu_seconds > allowed / 2
