"""Making a scheme from the teacher's tests, model answer and marks.toml."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from pseudocc import free_english
from pseudocc.diagnostics import InputError
from pseudocc.dialects import dialect_named
from pseudocc.ir.walking import operations_in
from pseudocc.judge import Comparison, TestCase
from pseudocc.judge.testcases import listing, spoc_file
from pseudocc.judge.testcases.listing import File
from pseudocc.judge.testcases.names import name_of
from pseudocc.judge.testcases.pairing import tests_in
from pseudocc.marking import weights
from pseudocc.marking.calls import check_call
from pseudocc.marking.listed import looks_results_up, written_in
from pseudocc.marking.parts import parts_of
from pseudocc.marking.reading import Reading, read_answer
from pseudocc.marking.runs import CannotRunError
from pseudocc.marking.scheme import Scheme, Settings, Test
from pseudocc.source import archive, source_of
from pseudocc.values.comparing import Output, text_of, verdict_in

MOST_TESTS = 500
MOST_EXPECTED = 50_000
_CALL = ".call"
_WRITING = ("write_line", "put_record")
_ONLY_PRINTED = "only what a program prints is compared"
_UNKNOWN = "\x1cThe model answer gives this."
_BEFORE_INPUT = "\x1cThe call ends here.\x1c"


def scheme_of(
    tests: Mapping[str, bytes] | None = None,
    model: bytes | str | None = None,
    settings: Settings | None = None,
    most_unpacked: int = listing.MAX_BYTES,
) -> Scheme:
    """`tests` are files in memory, by their names: those of a folder, a zip or a SPoC file."""
    files = [
        File(path, name, partial(bytes, data))
        for name, data in (tests or {}).items()
        if (path := PurePosixPath(name)).name and not listing.is_ignored(path)
    ]
    files = _unpacked(files, most_unpacked)
    return _scheme(files, model, "the model answer", settings or Settings())


def scheme_at(tests: Path | None, model: Path | None, settings: Settings) -> Scheme:
    """marks.toml may be among the tests, or beside their folder."""
    files: list[File] = []
    try:
        if tests and tests.is_dir():
            files = listing.in_folder(tests)
        elif tests:
            files = _unpacked([_on_disk(tests)], listing.MAX_BYTES)
        beside = tests and tests.absolute().parent / weights.FILE
        if beside and beside.is_file() and not any(map(_is_weights, files)):
            files.append(_on_disk(beside))
        if tests and all(map(_is_weights, files)):
            raise InputError("there are no tests here", hint=spoc_file.FORMATS, file=str(tests))
        return _scheme(files, listing.read_file(model) if model else None, str(model), settings)
    except OSError as error:
        raise InputError(f"cannot read this: {error.strerror}", file=str(error.filename)) from error


def files_of(tests: Sequence[Test]) -> dict[str, str]:
    """The tests as the files of a folder."""
    calls = {test.name + _CALL: f"{test.call}\n" for test in tests if test.call}
    inputs = {f"{test.name}.in": test.input for test in tests if not test.call}
    return calls | inputs | {f"{test.name}.out": test.expected for test in tests}


def _on_disk(path: Path) -> File:
    return File(PurePosixPath(path.name), str(path), partial(listing.read_file, path))


def _is_weights(file: File) -> bool:
    return file.path.name == weights.FILE and not listing.folder_of_files(file.path)


def _unpacked(files: list[File], most: int) -> list[File]:
    others = [each for each in files if not _is_weights(each)]
    if len(others) == 1 and (data := others[0].read()).startswith(archive.SIGNATURES):
        return [*filter(_is_weights, files), *listing.in_zip(data, others[0].shown, most)]
    return files


def _scheme(files: list[File], model: bytes | str | None, name: str, settings: Settings) -> Scheme:
    Comparison("values", settings.tolerance)
    free_english.check_reader(settings.reader)
    _ = settings.limits, settings.style and dialect_named(settings.style)
    others = [each for each in files if not _is_weights(each)]
    if not others and model is None:
        raise InputError("there is nothing to mark against", hint="Give tests or a model answer.")
    tests = _tests(others, model is not None)
    scheme = Scheme(tuple(tests), settings)
    if model is not None:
        try:
            scheme = _with_model(scheme, model)
        except InputError as error:
            error.file = error.file or name
            raise
    if not any(test.expected.strip() for test in scheme.tests):
        hint = "Have the task print its results, or the file that it writes."
        raise InputError(f"no test expects any output, and {_ONLY_PRINTED}", hint=hint)
    if large := next((x for x in scheme.tests if len(x.expected) > MOST_EXPECTED), None):
        message = f"test {large.name} expects over {MOST_EXPECTED:,} characters, too many to mark"
        raise InputError(message, hint="Use a smaller input.")
    for file in [*filter(_is_weights, files)][:1]:
        tests, words = weights.weighted(scheme.tests, file)
        scheme = replace(scheme, tests=tuple(tests), words=words)
        _check_words(scheme, file)
    return scheme


def _tests(files: list[File], has_model: bool) -> list[Test]:
    """The judge pairs the files. A call stands in for an input, and the model for an answer."""
    if len(files) == 1 and spoc_file.END_INPUT.encode() in files[0].read():
        cases = spoc_file.parse(files[0].text(), files[0].shown)
    else:
        files = _with_calls_as_inputs(files)
        cases = tests_in([*files, *_stand_ins(files)] if has_model else files)
    if files and not cases:
        raise InputError("there are no tests here", hint=spoc_file.FORMATS, file=files[0].shown)
    if len(cases) > MOST_TESTS:
        raise InputError(f"there are {len(cases):,} tests, and the limit is {MOST_TESTS}")
    return [*map(_test, cases)]


def _test(case: TestCase) -> Test:
    call, _, given = case.input.rpartition(_BEFORE_INPUT)
    return Test(case.name, given, case.expected, case.files, call.strip())


def _with_calls_as_inputs(files: list[File]) -> list[File]:
    by_path = {file.path: file for file in files}
    for file in files:
        if file.path.suffix == _CALL and not listing.folder_of_files(file.path):
            check_call(call := by_path.pop(file.path).text(), file.shown)
            path = file.path.with_suffix(".in")
            text = call + _BEFORE_INPUT + (by_path[path].text() if path in by_path else "")
            by_path[path] = File(path, file.shown, text.encode)
    return list(by_path.values())


def _stand_ins(files: list[File]) -> Iterator[File]:
    names = [(x, name_of(x.path)) for x in files if not listing.folder_of_files(x.path)]
    answered = {name.test for _, name in names if name.role == "answer"}
    for file, name in names:
        if name.role == "input" and name.is_certain and name.test not in answered:
            *folders, stem = name.test
            path = PurePosixPath(*folders, f"{stem}.out" if stem else "output.txt")
            yield File(path, file.shown, _UNKNOWN.encode)


def _with_model(scheme: Scheme, model: bytes | str) -> Scheme:
    text = "\n".join(source_of(model).lines)
    reading = read_answer(text, replace(scheme.settings, style=None))
    errors = [each for each in reading.drafts[0].remarks if each.severity == "error"]
    if fault := reading.cut or next(iter(errors), None):
        raise InputError(fault.message, fault.span, fault.hint)
    try:
        if not scheme.tests:
            from pseudocc.marking.proposing import proposed_tests

            tests = proposed_tests(reading, scheme.settings)
            tests = [replace(each, expected=_UNKNOWN) for each in tests]
            scheme = replace(scheme, tests=tuple(tests), is_proposed=True)
        return _run_model(replace(scheme, model=text), reading)
    except CannotRunError as error:
        raise InputError(f"line {error.args[0]} of the model answer cannot be run") from error


def _run_model(scheme: Scheme, reading: Reading) -> Scheme:
    printed: dict[str, Output] = {}
    warnings: list[str] = []
    tests, is_listed = {test.name: test for test in scheme.tests}, False
    for part in parts_of(reading.drafts[0], scheme.tests, scheme.settings, reading.last_line):
        runs = part.run(part.draft.first)
        for test in part.tests:
            ran, output = runs.get(test.name, (None, ()))
            mistake = ran.mistake if ran else None
            fault = mistake.message if mistake else part.missing.get(test.name)
            if fault and test.expected == _UNKNOWN:
                hint = "Mend the model answer or the test, or give the test its expected output."
                hint = ran.missing_file if ran and ran.missing_file else hint
                span = mistake.span if mistake and not test.call else None
                raise InputError(f"on test {test.name}, {fault}", span, hint)
            if not fault:
                printed[test.name] = output
            if test.expected == _UNKNOWN:
                tests[test.name] = replace(test, expected=text_of(output))
        own = [tests[test.name] for test in part.tests]
        findings = scheme.expectations(own).compare([printed.get(test.name) for test in own])
        warnings += (
            f"the model answer does not pass test {test.name}, whose own expected output is used"
            for test, finding in zip(own, findings, strict=True)
            if finding.status != "passed"
        )
        is_listed |= looks_results_up(part.program(part.draft.first), own, part.last_line)
    draft = reading.drafts[0]
    program = draft.account.assembler.program(draft.first)
    if operations_in(program.statements).intersection(_WRITING):
        warnings.append(f"the model answer writes a file, but {_ONLY_PRINTED}")
    return replace(
        scheme,
        tests=tuple(tests.values()),
        printed=printed,
        model_lists_results=is_listed,
        written_in_model=written_in(program, reading.last_line),
        warnings=tuple(warnings),
    )


def _check_words(scheme: Scheme, file: File) -> None:
    kinds = [[test for test in scheme.tests if bool(test.call) is each] for each in (False, True)]
    known = [
        x for tests in kinds if tests and scheme.words for x in scheme.expectations(tests).verdicts
    ]
    for name in scheme.words:
        if verdict_in(name) not in known:
            hint = f"The tests expect: {', '.join(each.text for each in known[:20]) or 'no words'}."
            raise InputError(f'no test expects "{name}"', hint=hint, file=file.shown)
