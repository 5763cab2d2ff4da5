"""Telling the user what became of each line."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pseudocc.diagnostics import Diagnostic
from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir.printing import printed
from pseudocc.judge import Run
from pseudocc.propose.ensemble import QUICK
from pseudocc.search.assembling import Assembler
from pseudocc.search.blame import blame
from pseudocc.search.plan import Plan
from pseudocc.search.remarks import confidence, remarks_on
from pseudocc.search.trials import Search, Tried
from pseudocc.syntax.wording import worded
from pseudocc.targets.cpp.program import spell_line
from pseudocc.targets.cpp.text.parsing import without_block_braces
from pseudocc.targets.languages import Language
from pseudocc.targets.listing import Key, Row, UnspeakableError, text_of
from pseudocc.translation import Alternative, Line, Status, Target, TestResult, Translation

_NEGLIGIBLE = math.log(0.001)
_MOST_ALTERNATIVES = 5
_BANNERS = {
    "error": "FAILED: the pseudocode has errors. This is the best attempt at it.",
    "compile": "FAILED: no program compiled. This is the best attempt.",
    "tests": "FAILED: no program passed the tests. This is the program as written.",
}


@frozen
class Compiled:
    """A translation, and what it takes to run it with checks."""

    translation: Translation
    program: ir.Program
    true: str
    checks_overflow: bool


@frozen
class Account:
    """`language` is the one in which programs are tried."""

    assembler: Assembler
    target: Target
    language: Language
    comments: bool
    strict: bool
    tells_of_lines: bool

    def remarks(self, plan: Plan, passed: bool = False) -> list[Diagnostic]:
        found = list(remarks_on(self.assembler.planner, plan, passed, self.strict))
        # A line with an error may have C++ that nobody wrote.
        return [*found, *(() if has_errors(found) else self.refusal(plan))]

    def refusal(self, plan: Plan) -> list[Diagnostic]:
        """Names a line that the language has no way to say."""
        try:
            if self.language != "cpp":
                self.assembler.listing(plan, self.language)
        except UnspeakableError as error:
            message = f"{error.what} cannot be written in Python"
            hint = "Word the line without C++, or use a C++ compiler."
            return [Diagnostic("error", message, error.span, hint)]
        return []

    def unchecked(self, plan: Plan, *extra: Diagnostic) -> Compiled:
        diagnostics = [*self.remarks(plan), *extra]
        return self._compiled(plan, "unchecked", "error" * has_errors(diagnostics), diagnostics)

    def checked(
        self, search: Search, found: Tried, repaired: Tried | None, *extra: Diagnostic
    ) -> Compiled:
        """`repaired` is what a search that may contradict the pseudocode found instead."""
        plan, accepted = found.plan, found.outcome.accepted
        passed = accepted and bool(search.tests)
        diagnostics = [*self.remarks(plan, passed), *extra]
        failure = "error" * has_errors(diagnostics)
        if not accepted:
            diagnostics += blame(search, found, self.assembler.planner, repaired)
            failure = "compile" if found.outcome.errors else "tests"
        diagnostics += [Diagnostic("warning", warning) for warning in search.warnings]
        runs = search.all_runs(found)
        as_written = search.all_runs(search.best_as_written()) if plan.departs else runs
        compiled = self._compiled(plan, "passed" if passed else "compiled", failure, diagnostics)
        translation = replace(
            compiled.translation,
            trials=search.trials,
            tests=tuple(map(_result, runs)),
            passed_as_written=sum(run.verdict == "accepted" for run in as_written),
            repairs=_repairs(repaired or found),
        )
        return replace(compiled, translation=translation)

    def _compiled(
        self, plan: Plan, status: Status, failure: str, diagnostics: list[Diagnostic]
    ) -> Compiled:
        planner, program = self.assembler.planner, self.assembler.program(plan)
        title = [
            *[_BANNERS.get(failure, "")] * bool(failure),
            *planner.outline.title * self.comments,
        ]
        cpp = code = self._file(plan, "cpp", title)
        if self.target == "python":
            code = self._file(plan, "python", title)
        translation = Translation(
            text_of(cpp),
            "failed" if failure else status,
            planner.outline.dialect.name,
            tuple(self._lines(plan, cpp, code)) if self.tells_of_lines else (),
            tuple(sorted(diagnostics, key=lambda d: d.span.line if d.span else math.inf)),
            has_main="main" in program.functions or any(map(_is_opaque_main, program.statements)),
            code=self._ir(plan, program) if self.target == "ir" else text_of(code),
            language=self.target,
        )
        true = planner.version(plan.answers).program.true
        return Compiled(translation, program, true, planner.outline.dialect.overflow == "error")

    def _ir(self, plan: Plan, program: ir.Program) -> str:
        """What must not go unsaid comes first, by its line."""
        captions = self.assembler.captions(plan, False, ";").items()
        remarks = (f"; @{line} {each.beside}\n" for (line, _), each in captions if each.beside)
        return "".join(remarks) + printed(program)

    def _file(self, plan: Plan, language: Language, title: Sequence[str]) -> list[Row]:
        try:
            listing = self.assembler.listing(plan, language)
        except UnspeakableError:
            return []
        return listing.lines(
            self.assembler.captions(plan, self.comments, listing.comment_mark), title
        )

    def _lines(self, plan: Plan, cpp: list[Row], code: list[Row]) -> Iterator[Line]:
        planner = self.assembler.planner
        own: dict[Key, list[str]] = defaultdict(list)
        for row in self.assembler.listing(plan, "cpp").rows:
            own[row.key] += [row.code.strip()] * (row.span.start < row.span.end)
        cpp_rows, code_rows = _numbers(cpp), _numbers(code)
        sharing = Counter(statement.span.line for statement in plan.steps)
        options = planner.options(plan, QUICK)
        for key, statement in self.assembler.statements.items():
            step = plan.steps[statement]
            # A pin holds for a whole source line.
            others = [
                Alternative(
                    spell_line(each.line.statements, step.scope), round(math.exp(each.score), 3)
                )
                for each in options[statement]
                if each.line.meaning != step.line.meaning and sharing[statement.span.line] == 1
                if not each.hoisted and each.score > _NEGLIGIBLE and each.line.statements
            ]
            yield Line(
                statement.span.line,
                statement.text,
                _pinnable(" ".join(own[key])),
                tuple(cpp_rows[key]),
                round(statement.sureness or confidence(step, options[statement]), 3),
                tuple(others[:_MOST_ALTERNATIVES]),
                step.candidate.departure if step.candidate else "",
                planner.pins.get(statement) is not None,
                tuple(code_rows[key]) if self.target != "ir" else (),
                worded(step.candidate.reading) if step.candidate and statement.sureness else "",
            )


def has_errors(diagnostics: Sequence[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in diagnostics)


def _pinnable(code: str) -> str:
    return without_block_braces(code.removesuffix(" {}"))


def _numbers(lines: list[Row]) -> dict[Key, list[int]]:
    numbers = defaultdict(list)
    for number, row in enumerate(lines, start=1):
        numbers[row.key].append(number)
    return numbers


def _is_opaque_main(node: ir.Statement) -> bool:
    return isinstance(node, ir.Opaque) and any(each.name == "main" for each in node.declares)


def _result(run: Run) -> TestResult:
    test = run.test
    outputs = (test.expected, run.output, run.only_white_space_differs)
    return TestResult(test.name, run.verdict.value, test.input, *outputs)


def _repairs(tried: Tried) -> tuple[str, ...]:
    departures = tried.plan.departures if tried.outcome.accepted else {}
    return tuple(f"line {statement.span.line}: {said}" for statement, said in departures.items())
