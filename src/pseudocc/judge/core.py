"""The judge: sources and tests in, verdicts out."""

import contextlib
import functools
import re
from collections.abc import Generator, Iterable, Sequence

from pseudocc.diagnostics import InputError
from pseudocc.judge.builder import Builder
from pseudocc.judge.cache import Cache, default_root
from pseudocc.judge.comparison import Comparison, as_bytes, only_white_space_differs
from pseudocc.judge.compiler import INSTALL_ADVICE, Compiler, find_compiler
from pseudocc.judge.headers import Headers
from pseudocc.judge.limits import Limits
from pseudocc.judge.sandbox import Containment, Sandbox
from pseudocc.judge.schedule import Schedule
from pseudocc.judge.session import KEPT_BYTES, Binary, Ending, Session
from pseudocc.judge.testcases import TestCase
from pseudocc.judge.verdicts import CompileError, Outcome, Run, Verdict

_REMEMBERED_BINARIES = 8
_OPEN_SESSIONS = 8
_LONE_SURROGATE = re.compile("[\ud800-\udc7f\udd00-\udfff]")
_NO_MAIN = (CompileError(0, "there is no main function to run"),)


class Judge:
    """Threads may share one. It keeps no process or temporary file between calls."""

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
        self.comparison = comparison or Comparison()
        self.limits = limits or Limits()
        self.compiler = compiler.with_standard(standard) if standard else compiler
        cache = Cache(default_root())
        self._sandbox = Sandbox(self.compiler, cache)
        self._headers = Headers(self._sandbox, cache)
        self._builder = Builder(self._sandbox, self._headers)
        self._build_alone = functools.lru_cache(_REMEMBERED_BINARIES)(self._builder.alone)

    @property
    def containment(self) -> Containment:
        return self._sandbox.containment

    @property
    def warning(self) -> str | None:
        """What to tell the user where the system can't contain programs."""
        return self.containment.warning

    def judge(
        self,
        source: str,
        tests: Sequence[TestCase] = (),
        *,
        all_tests: bool = False,
        limits: Limits | None = None,
    ) -> Outcome:
        """Judge one whole file by itself. With no tests, only check that it compiles.

        It stops at the first failing test; with `all_tests`, only at one that hits a limit.
        """
        return self._judge_alone(_clean(source), list(tests), all_tests, limits or self.limits)

    def judge_batch(
        self,
        sources: Iterable[str],
        tests: Sequence[TestCase] = (),
        *,
        all_tests: bool = False,
        limits: Limits | None = None,
    ) -> Generator[Outcome, None, None]:
        """Judge many files with few compiles, in order, and each only when it is asked for.

        Without `all_tests`, the test that failed last is tried first.
        """
        texts = [_clean(source) for source in sources]
        order = list(tests)
        limits = limits or self.limits
        schedule = Schedule(texts, self._builder, self._headers)
        sessions: dict[Binary, Session] = {}
        with contextlib.ExitStack() as stack:
            for index, text in enumerate(texts):
                built = schedule.place(index)
                if built is None:
                    yield self._judge_alone(text, order, all_tests, limits)
                elif built.binary is None:
                    yield Outcome(Verdict.COMPILE_ERROR, errors=built.errors)
                else:
                    if built.binary not in sessions:
                        if len(sessions) == _OPEN_SESSIONS:
                            stack.close()
                            sessions.clear()
                        session = Session(self._sandbox, built.binary, limits)
                        sessions[built.binary] = stack.enter_context(session)
                    yield self._run_tests(sessions[built.binary], built.entry, order, all_tests)

    def run_interactively(self, source: str) -> Outcome:
        """Run on this process's standard streams, with no limit on wall time or output.

        Unless it fails to compile, the outcome has one run.
        """
        built = self._build_alone(_clean(source))
        if built.binary is None:
            return Outcome(Verdict.COMPILE_ERROR, errors=built.errors or _NO_MAIN)
        with Session(self._sandbox, built.binary, self.limits, on_terminal=True) as session:
            run = self._assess(session.run(built.entry), TestCase("terminal", "", ""))
        return Outcome(run.verdict, (run,))

    def _judge_alone(
        self, source: str, order: list[TestCase], all_tests: bool, limits: Limits
    ) -> Outcome:
        built = self._build_alone(source)
        if not order and not built.errors:
            return Outcome(Verdict.ACCEPTED)
        if built.binary is None:
            return Outcome(Verdict.COMPILE_ERROR, errors=built.errors or _NO_MAIN)
        with Session(self._sandbox, built.binary, limits) as session:
            return self._run_tests(session, built.entry, order, all_tests)

    def _run_tests(
        self, session: Session, entry: int, order: list[TestCase], all_tests: bool
    ) -> Outcome:
        """Without `all_tests`, a test that fails moves to the front of `order`."""
        runs = []
        for position, test in enumerate(order):
            runs.append(self._assess(session.run(entry, as_bytes(test.input)), test))
            if runs[-1].verdict is not Verdict.ACCEPTED and not all_tests:
                order.insert(0, order.pop(position))
                break
            if runs[-1].verdict.is_limit:
                break
        failures = (run.verdict for run in runs if run.verdict is not Verdict.ACCEPTED)
        return Outcome(next(failures, Verdict.ACCEPTED), tuple(runs))

    def _assess(self, ending: Ending, test: TestCase) -> Run:
        ended_well = ending.verdict is Verdict.ACCEPTED
        wrong = ended_well and not self.comparison.matches(ending.output, test.expected)
        return Run(
            test,
            Verdict.WRONG_ANSWER if wrong else ending.verdict,
            output=ending.output[:KEPT_BYTES].decode(errors="replace"),
            cpu_seconds=ending.cpu_seconds,
            only_white_space_differs=wrong
            and only_white_space_differs(ending.output, test.expected),
            detail=ending.detail,
            stderr=ending.stderr.decode(errors="replace"),
        )


def _clean(source: str) -> str:
    """The text as the compiler reads it. Bytes that were escaped in decoding stay as they are."""
    text = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _LONE_SURROGATE.sub("\ufffd", text)
