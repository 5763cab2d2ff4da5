"""Marking one answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.drafts import Draft
from pseudocc.marking.answers import Answer
from pseudocc.marking.calls import SELECTOR
from pseudocc.marking.listed import holds_worked_results, looks_results_up, written_in
from pseudocc.marking.marks import Marked, Note, Result
from pseudocc.marking.parts import Part, parts_of
from pseudocc.marking.reading import Doubts, Reading, read_answer
from pseudocc.marking.runs import CannotRunError, Ran
from pseudocc.marking.scheme import Scheme, Test
from pseudocc.marking.slips import likely_slips, note_on, plan_with
from pseudocc.search.plan import Plan
from pseudocc.source import source_of
from pseudocc.values.comparing import Finding, Output, text_of

_MOST_OUTPUT = 4_000
_MOST_OTHER_TYPES = 2
_MOST_DOUBTS = 3
_NOT_FOR_STUDENTS = ("C++", "Python", "--", "pseudocc")


@dataclass
class _Attempt:
    """A part of the task, as one plan of the answer does it."""

    part: Part
    plan: Plan
    results: list[Result]
    review: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    slips: list[Note] = field(default_factory=list)

    @property
    def failing(self) -> list[str]:
        return [each.test for each in self.results if each.status != "passed"]

    def doubt(self, tests: Iterable[str], reason: str) -> None:
        names = set(tests)
        self.results = [
            each._replace(status="unsure", score=0, reason=reason) if each.test in names else each
            for each in self.results
        ]


def mark_answer(scheme: Scheme, answer: Answer) -> Marked:
    """A bad file is a result here. Only a fault of the scheme's settings raises InputError."""
    text = ""
    try:
        if answer.fault:
            raise InputError(answer.fault)
        source = source_of(answer.content)
        text = "\n".join(source.lines)
        reading = read_answer(text, scheme.settings)
        marked = _marked(scheme, unmarked(scheme, answer, "", text), reading)
    except InputError as error:
        if error.file:
            raise
        fault = error.diagnostic
        return replace(unmarked(scheme, answer, _placed(fault), text), notes=(_note(fault),))
    except CannotRunError as error:
        line = f"line {error.args[0]}" if error.args[0] else "a line"
        return unmarked(scheme, answer, f"{line} cannot be run", text)
    return replace(marked, notes=(*map(_note, source.notes), *marked.notes))


def unmarked(scheme: Scheme, answer: Answer, reason: str, text: str = "") -> Marked:
    """The row of an answer that could not be run."""
    results = tuple(Result(test.name, "failed", 0, reason) for test in scheme.tests)
    names = answer.file, answer.student, answer.source or answer.file
    marked = Marked(*names, scheme.signature, text, results, (reason,))
    return replace(marked, checksum=answer.checksum, out_of=scheme.out_of)


def _marked(scheme: Scheme, blank: Marked, reading: Reading) -> Marked:
    tried: list[tuple[Draft, list[_Attempt]]] = []
    for draft in reading.drafts:
        parts = parts_of(draft, scheme.tests, scheme.settings, reading.last_line)
        tried.append((draft, [_attempt(scheme, part, part.draft.first) for part in parts]))
        if not any(each.failing for each in tried[-1][1]):
            break
    draft, attempts = min(tried, key=lambda pair: sum(len(each.failing) for each in pair[1]))
    attempts = [_checked(scheme, _explained(scheme, x, blank.text), reading) for x in attempts]
    by_name = {result.test: result for each in attempts for result in each.results}
    results = tuple(by_name[test.name] for test in scheme.tests)
    remarks = [*reading.notes, *filter(None, [reading.cut]), *draft.remarks]
    if not any(test.call == "" for test in scheme.tests):
        remarks = [each for each in remarks if not each.message.startswith("no line calls")]
    notes = list(map(_note, filter(_is_for_students, remarks)))
    notes += (note for each in attempts for note in each.notes)
    review = [*_doubts(reading, Doubts(draft), results), *(r for x in attempts for r in x.review)]
    marked = replace(
        blank,
        results=results,
        review=tuple(dict.fromkeys(review)),
        notes=tuple(sorted(dict.fromkeys(notes), key=lambda note: note.line)),
        slips=tuple(dict.fromkeys(slip for each in attempts for slip in each.slips)),
    )
    return _traced(marked, scheme, attempts)


def _attempt(scheme: Scheme, part: Part, plan: Plan, is_patient: bool = True) -> _Attempt:
    runs = part.run(plan, is_patient)
    outputs = [
        output if ran and (ran.mistake is None or ran.wants_input) else None
        for ran, output in (runs.get(test.name, (None, ())) for test in part.tests)
    ]
    attempt = _Attempt(part, plan, [], notes=list(part.notes))
    findings = scheme.expectations(part.tests).compare(outputs)
    for test, finding in zip(part.tests, findings, strict=True):
        if test.name in part.missing:
            attempt.results.append(Result(test.name, "failed", 0, part.missing[test.name]))
            continue
        ran, output = runs[test.name]
        finding = _with_ending(finding, ran, output)
        if ran.mistake and finding.status == "passed":
            attempt.notes.append(Note(finding.line, finding.reason))
        if ran.missing_file and not (test.files or scheme.model or attempt.review):
            attempt.review.append(f"{finding.reason}. {ran.missing_file}")
        line = finding.line if finding.line <= part.last_line else 0
        score = test.marks if finding.status == "passed" else 0
        printed = text_of(output)[:_MOST_OUTPUT]
        result = Result(test.name, finding.status, score, finding.reason, line, printed)
        attempt.results.append(result)
    return attempt


def _with_ending(finding: Finding, ran: Ran, output: Output) -> Finding:
    """A last `Play again?` costs nothing. Reading once too often in a loop may be a mistake."""
    if ran.mistake is None:
        return finding
    line = ran.mistake.span.line if ran.mistake.span else 0
    if not ran.wants_input:
        return Finding("failed", ran.mistake.message, line)
    if finding.status == "failed":
        return Finding("failed", "it asks for more input than there is", line)
    reason = "after its results, it asks for more input than the task gives"
    reads = [piece.tag for piece in output if piece.tag.reads]
    is_new = bool(reads) and reads.count(reads[-1]) == 1 < len(reads)
    if finding.status == "passed":
        return Finding("passed" if is_new else "unsure", reason, line)
    return finding


def _explained(scheme: Scheme, attempt: _Attempt, text: str) -> _Attempt:
    """Under another type for an input whose type the text leaves open; or with its likely slip."""
    part = attempt.part
    pairs = zip(part.tests, attempt.results, strict=True)
    failed = [test for test, x in pairs if x.status == "failed" and test.name not in part.missing]
    if not failed or attempt.plan.gaps or part.draft.account.refusal(attempt.plan):
        return attempt

    def passing(plan: Plan) -> _Attempt | None:
        try:
            other = None if plan.gaps else _attempt(scheme, part, plan, is_patient=False)
        except CannotRunError:
            return None
        return other if other and set(other.failing) <= set(part.missing) else None

    planner = part.draft.account.assembler.planner
    choices = planner.version(()).program.chooser.met.values()
    types = [
        (cost, choice.key, option)
        for choice in choices
        if choice.about.startswith("the type of")
        for option, cost in choice.options.items()
        if option != choice.usual and "string" in (option, choice.usual)
    ]
    for _, key, option in sorted(types)[:_MOST_OTHER_TYPES]:
        if other := passing(planner.best(((key, option),))):
            return other
    for slip in likely_slips(part, scheme.expectations(part.tests), failed):
        if passing(plan_with(part, slip)):
            attempt.slips = [note_on(slip, text)]
            break
    return attempt


def _checked(scheme: Scheme, attempt: _Attempt, reading: Reading) -> _Attempt:
    """Tests that pass earn nothing if the program that passed them may not be the student's."""
    part, passed = attempt.part, [x.test for x in attempt.results if x.status == "passed"]
    lines = [x.span.line for x in Doubts(part.draft).in_effect if x.span.line <= part.last_line]
    if lines:
        attempt.doubt(passed, f"line {lines[0]} is not understood, and may bear on its results")
    elif reading.is_output_cut and not part.tests[0].call:
        attempt.doubt(passed, "the lines that cannot be run may print more")
    elif passed and _lists_results(scheme, attempt):
        attempt.doubt(passed, "it seems to list the tests' results, and not to work them out")
        if not scheme.model:
            attempt.review.append("if the task is to look them up, give a model answer")
    return attempt


def _lists_results(scheme: Scheme, attempt: _Attempt) -> bool:
    part = attempt.part
    program = part.program(attempt.plan)
    if not scheme.model_lists_results and looks_results_up(program, part.tests, part.last_line):
        return True
    written = written_in(program, part.last_line)
    return bool(scheme.model) and holds_worked_results(written, scheme.written_in_model, part.tests)


def _doubts(reading: Reading, doubts: Doubts, results: Sequence[Result]) -> Iterator[str]:
    unsure = [each for each in results if each.status == "unsure"]
    if unsure:
        others = f" and {len(unsure) - 1} more" * (len(unsure) > 1)
        yield f"test {unsure[0].test}{others}: {unsure[0].reason}"
    if reading.cut:
        yield f"{_placed(reading.cut)}, so only the lines before it are run"
    yield from map(_placed, [*doubts.outline.doubts, *doubts.guesses][:_MOST_DOUBTS])
    if any(each.status != "passed" for each in results):
        yield from map(_placed, filter(_is_for_students, doubts.errors[:_MOST_DOUBTS]))
        yield from (_placed(each) for each in reading.notes if each.span is None)


def _traced(marked: Marked, scheme: Scheme, attempts: Sequence[_Attempt]) -> Marked:
    test = first_failing(scheme, marked)
    attempt = next((each for each in attempts if test in each.part.tests), None)
    if test is None or attempt is None or test.name in attempt.part.missing:
        return marked
    part = attempt.part
    table = part.runner.trace(part.program(attempt.plan), part.cases[part.tests.index(test)])
    if table is None or not table.rows:
        return marked
    kept = [at for at, name in enumerate(table.columns) if name != SELECTOR]
    rows = [[row[at] for at in kept] for row in (table.columns, *table.rows)]
    for row in rows[1:]:
        row[0] = row[0] if not row[0].isdecimal() or int(row[0]) <= part.last_line else ""
    trace = tuple(tuple(row) for row in rows if any(row[1:]))
    return replace(marked, trace=trace, is_trace_cut_short=table.is_cut_short)


def first_failing(scheme: Scheme, marked: Marked) -> Test | None:
    """Of those that the student may see."""
    pairs = zip(scheme.tests, marked.results, strict=True)
    return next((x for x, result in pairs if result.status != "passed" and not x.is_hidden), None)


def _is_for_students(remark: Diagnostic) -> bool:
    return "C++" not in remark.message and "in Python" not in remark.message


def _note(remark: Diagnostic) -> Note:
    hint = "" if any(word in remark.hint for word in _NOT_FOR_STUDENTS) else remark.hint
    return Note(remark.span.line if remark.span else 0, remark.message, hint)


def _placed(remark: Diagnostic) -> str:
    return f"line {remark.span.line}: {remark.message}" if remark.span else remark.message
