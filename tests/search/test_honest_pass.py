"""What may pass the tests, and what is said of a failure."""

import pytest

import pseudocc
from pseudocc import Limits
from pseudocc.judge import Run, TestCase, Verdict
from pseudocc.search import near_misses
from pseudocc.targets import languages
from pseudocc.targets.listing import Listing, Row

SUM = "read n\nset total to 0\nfor i from 1 to n\n    add i to total\nprint total\n"
DECLARED_SUM = "create integers n, total with total = 0\n" + SUM.replace("set total to 0\n", "")
MARKS = """\
DECLARE Marks : ARRAY[1:5] OF INTEGER
FOR I <- 1 TO 5
    INPUT Marks[I]
NEXT I
Total <- 0
FOR I <- 1 TO 6
    Total <- Total + Marks[I]
NEXT I
OUTPUT Total
"""
FACTORIAL = "INPUT N\nF <- 1\nFOR I <- 1 TO N\n    F <- F * I\nNEXT I\nOUTPUT F\n"
HALVES = [("7", "3"), ("9", "4")]
QUICK = Limits(cpu_seconds=0.5, output_mb=1)
both_languages = pytest.mark.parametrize("to", ["cpp", "python"])


def said(result, severity="error"):
    return [each for each in result.diagnostics if each.severity == severity]


def failure(text, tests, **options):
    """The one error."""
    (error,) = said(pseudocc.translate(text, tests, **{"budget": 1, "to": "python"} | options))
    return error


@pytest.mark.parametrize(
    ("text", "tests", "line", "words"),
    [
        (SUM, [("4", "6")], 3, "this loop goes to n - 1, not n"),
        (DECLARED_SUM, [("4", "6")], 3, "this loop goes to n - 1, not n"),
        ("DECLARE A : INTEGER\nINPUT A\nOUTPUT A / 2\n", HALVES, 3, "`A / 2` loses its fraction"),
        ("read a\nprint a / 2\n", HALVES, 2, "`a / 2` loses its fraction"),
        (MARKS, [("1 2 3 4 5", "15")], 6, "this loop goes to 5, not 6"),
        (
            'INPUT Name\nOUTPUT "Hello" & Name\n',
            [("Ann", "Hello Ann")],
            2,
            "this line prints other spaces or line ends",
        ),
    ],
    ids=["loop", "contest", "half", "english half", "marks", "space"],
)
def test_strict_fails_a_slip_and_says_in_pseudocode_what_would_pass(text, tests, line, words):
    result = pseudocc.translate(text, tests, strict=True, budget=25, to="python")
    assert (result.status, result.passed_as_written) == ("failed", 0)
    assert result.repairs == (f"line {line}: the tests pass if {words}",)
    assert [each.span.line for each in result.diagnostics if words in each.render()] == [line]


@both_languages
def test_a_read_out_of_bounds_fails_even_if_the_output_is_right(to):
    error = failure(MARKS, [("1 2 3 4 5", "15")], to=to)
    assert error.message == "on test 1, index 6 is out of bounds: `Marks` has the indices 1 to 5"
    assert (error.span.line, error.span.text[error.span.start : error.span.end]) == (7, "Marks[I]")


@both_languages
def test_an_overflow_is_found_on_its_line_and_never_passes_by_wrapping(to):
    error = failure(FACTORIAL, [("5", "0"), ("25", "7034535277573963776")], to=to)
    assert error.span.line == 4
    assert error.message.startswith("on test 2, this result is too large")


@both_languages
@pytest.mark.parametrize(("index", "line"), [(0, 3), (4, 3), (3, 4)])
def test_removing_and_inserting_out_of_range(to, index, line):
    text = "a ← [1, 2, 3]\ni ← INPUT()\nREMOVE(a, i)\nINSERT(a, i + 1, 9)\nDISPLAY(a[1])\n"
    error = failure(text, [(str(index), "1")], to=to)
    assert error.span.line == line and "out of bounds" in error.message


def test_contest_programs_are_tested_as_cpp_runs_them():
    text = "create integers a and b with b = 0\nread a\nread b\nprint a + b\n"
    result = pseudocc.translate(text, [("4", "4")], budget=1)
    assert (result.style, result.status) == ("contest", "passed")
    assert "the input ended" in failure(text, [("4", "4")], style="english").message


@pytest.mark.parametrize(
    ("text", "test", "note"),
    [
        ("read a\nprint a\n", ("hello", "hello"), "the type of `a`: string, not number"),
        (
            "read n\nfor i from 0 to n\n    read x\n    print x\n",
            ("1 7 8", "7 8"),
            "the end of this loop, n: taken in, not left out",
        ),
    ],
    ids=["type", "end"],
)
def test_a_choice_that_the_tests_settle_is_told(text, test, note):
    result = pseudocc.translate(text, [test], strict=True, to="python")
    assert (result.status, result.repairs) == ("passed", ())
    assert f"the tests settle {note}" in [each.message for each in said(result, "note")]


def test_no_line_is_named_for_one_test_passed_by_chance():
    text = "INPUT A\nINPUT B\nIF A > B THEN\n  OUTPUT 1\nELSE\n  OUTPUT 2\nENDIF\n"
    error = failure(text, [("1 1", "1"), ("1 2", "77"), ("2 1", "1")], budget=15)
    assert error.span is None and "nothing points to one line" in error.message


def test_a_line_is_named_for_several_tests_that_one_change_passes():
    text = "INPUT A\nINPUT B\nIF A > B THEN\n  OUTPUT 1\nELSE\n  OUTPUT 2\nENDIF\n"
    error = failure(text, [("1 1", "1"), ("3 3", "1"), ("1 2", "77"), ("2 1", "1")], budget=15)
    assert error.span.line == 3
    assert error.hint == "3 tests pass, not 1, if this line says `A >= B`, not `A > B`."


@pytest.mark.parametrize(
    ("text", "line", "to"),
    [
        (
            "INPUT N\nWHILE N > 5\n  N <- N - 1\nENDWHILE\nWHILE N > 0\n  OUTPUT 1000\nENDWHILE",
            5,
            "cpp",
        ),
        ("INPUT N\nREPEAT\n  N <- N + 0\nUNTIL N < 0\nOUTPUT N\n", 4, "python"),
        ("1. Read n\n2. If n = 0, go to step 4\n3. Go to step 2\n4. Print n\n", 3, "python"),
    ],
    ids=["while", "repeat", "goto"],
)
def test_the_loop_that_does_not_end_is_named(text, line, to):
    error = failure(text, [("9", "0")], limits=QUICK, to=to)
    assert error.span.line == line and "this loop goes round more than" in error.message


def test_a_pin_that_takes_no_checks_is_tested_without_them():
    text = "DECLARE N : INTEGER\nINPUT N\nOUTPUT N\nOUTPUT N + 1\n"
    pins = {3: 'static_assert(__LINE__ < 20); cout << N * 2 << " ";'}  # The checks come above it.
    result = pseudocc.translate(text, [("2", "4 3")], pins=pins, budget=1)
    assert result.status == "passed"
    assert "without the run-time checks" in said(result, "warning")[-1].message


def standing_in(monkeypatch, build, code):
    source = languages.Source(Listing((Row(code),), "#"))
    monkeypatch.setattr(f"pseudocc.{build}", lambda *_: source)
    return pseudocc.translate("OUTPUT 1\n", [("", "1")], budget=1, to="python", limits=QUICK)


def test_a_program_is_not_failed_for_the_time_that_its_checks_take(monkeypatch):
    result = standing_in(monkeypatch, "targets.languages.checked", "while True: pass")
    assert result.status == "passed" and "too slow" in said(result, "warning")[0].message


def test_the_program_that_is_handed_over_must_pass_too(monkeypatch):
    assert standing_in(monkeypatch, "search.trials.Search._plain", "print(2)").status == "failed"


def test_a_contest_array_that_is_too_small_is_told_in_words():
    text = (
        "create integer array a with size 2\ncreate integer n\nread n\nset a[n] to 7\nprint a[n]\n"
    )
    result = pseudocc.translate(text, [("900000", "7")], budget=10, to="python")
    assert result.repairs == ("line 1: the tests pass if `a` has room for more elements",)


@pytest.mark.parametrize(("expected", "hint"), [("8", "--no-prompts"), ("Which? 8", "Word the")])
def test_only_the_prompts_differ(expected, hint):
    error = failure('OUTPUT "Enter a number"\nINPUT N\nOUTPUT N * 2\n', [("4", expected)])
    assert error.message == "the tests fail, but only the prompts differ"
    assert error.span is None and hint in error.hint


@pytest.mark.parametrize(
    ("got", "expected", "what"),
    [
        ("Size\n8", "8", "prompts"),
        ("8", "Enter the size: 8", "prompts"),
        ("Size\n8", "Size 8\n", "white space"),
        ("Size\n9", "8", None),
        ("Size\n", "Is it prime?", None),
        ("Sizes", "s", None),
        ("YES", "Yes", "capitals"),
        ("mean 1.66666666667", "mean 1.67", "decimal places"),
        ("5", "5.00", "decimal places"),
        ("1.66", "1.68", None),
        ("3.4", "3", None),
        ("The total is 8", "8", "text around"),
        ("yes", "no", None),
    ],
)
def test_near_misses(got, expected, what):
    runs = [Run(TestCase("1", "", expected), Verdict.WRONG_ANSWER, got)]
    miss = near_misses.in_prompts(runs, ["Size"]) or near_misses.in_form(runs)
    assert what in miss.what if what else miss is None


def test_a_type_error_in_a_formal_notation_is_not_guessed_away():
    text = "DECLARE N : INTEGER\nDECLARE A : ARRAY[1:3] OF INTEGER\nN <- A + 1\nOUTPUT N\n"
    error = failure(text, None)
    assert error.span.line == 3 and "stands where an integer is needed" in error.message
