import contextlib
import shutil
from pathlib import Path

import pytest

import pseudocc
from pseudocc import api, syntax
from pseudocc.diagnostics import InputError
from pseudocc.judge import Judge, load_tests
from pseudocc.models import BUILT_IN
from pseudocc.reader.training.pairs import read_programs

EXAMPLES = Path(__file__).parent.parent / "examples"
PRIMES = (EXAMPLES / "primes/program.txt").read_text()
PRIME_TESTS = EXAMPLES / "primes/tests"
REPAIR = "the tests pass if this loop goes to limit, not limit - 1"


@pytest.mark.parametrize("name", ["collatz", "grades"])
def test_examples_are_right_without_their_tests(name):
    result = pseudocc.translate((EXAMPLES / name / "program.txt").read_text())
    assert (result.status, result.trials) == ("compiled", 1)
    assert Judge().judge(result.cpp, load_tests(EXAMPLES / name / "tests")).accepted


@pytest.mark.parametrize("to", ["cpp", "python"])
def test_free_english_never_crashes_the_grammar(to):
    for program in read_programs(EXAMPLES.parent / "pairs/english/young-01.txt")[:12]:
        with contextlib.suppress(InputError):
            result = pseudocc.translate(program.text, check=False, to=to)
            assert result.ok or result.diagnostics


def test_the_model_alone_translates():
    text = "create integers a, b\nread a and b\nif a is greater than b, print a\nelse print b\n"
    tests = [pseudocc.TestCase("1", "3 4", "4"), pseudocc.TestCase("2", "9 4", "9")]
    options = api.Options(budget=1, without=frozenset({"grammar", "repairs"}))
    assert api.search_outline(syntax.read(text), tests, options).passed


def test_a_slip_is_repaired_and_reported():
    result = pseudocc.translate(PRIMES, PRIME_TESTS)
    assert result.status == "passed" and result.passed_as_written == 1
    assert [(line.number, line.departure) for line in result.lines if line.departure] == [
        (5, REPAIR)
    ]


@pytest.mark.parametrize("comments", [True, False])
def test_a_repair_is_marked_on_its_line_of_cpp(comments):
    cpp = pseudocc.translate(PRIMES, PRIME_TESTS, comments=comments).cpp
    (marked,) = [line for line in cpp.splitlines() if "REPAIRED" in line]
    assert "n <= limit" in marked
    assert marked.endswith(f"// REPAIRED: {REPAIR}")
    assert ("// for n from 2 to limit exclusive" in marked) == comments


@pytest.mark.parametrize(("to", "start"), [("python", "limit + 1):  #"), ("ir", "; @5")])
def test_a_repair_is_marked_in_the_other_targets(to, start):
    code = pseudocc.translate(PRIMES, PRIME_TESTS, to=to, comments=False).code
    (marked,) = [line for line in code.splitlines() if "REPAIRED" in line]
    assert marked.endswith(f"{start} REPAIRED: {REPAIR}")


def test_strict_keeps_the_slip():
    result = pseudocc.translate(PRIMES, PRIME_TESTS, strict=True)
    assert result.status == "failed" and "n < limit" in result.cpp
    assert result.cpp.startswith("// FAILED")
    assert result.repairs == (f"line 5: {REPAIR}",)
    assert [(t.expected.strip(), t.actual.strip()) for t in result.tests][1] == ("6", "5")
    assert [each.span.line for each in result.diagnostics if each.severity == "error"] == [5]


def test_a_budget_only_cuts_the_same_search_short():
    needed = pseudocc.translate(PRIMES, PRIME_TESTS).trials
    assert pseudocc.translate(PRIMES, PRIME_TESTS, budget=needed).trials == needed
    assert pseudocc.translate(PRIMES, PRIME_TESTS, budget=needed - 1).status == "failed"


def test_a_message_takes_the_spelling_of_the_tests():
    text = 'read n\nif n > 0\n    print "Postive"\nelse\n    print "negative"\n'
    result = pseudocc.translate(text, [("1", "Positive"), ("-1", "NEGATIVE")])
    assert result.status == "passed"
    assert sum(bool(line.departure) for line in result.lines) == 2


def test_an_answer_is_never_copied_from_the_tests():
    result = pseudocc.translate('print "hello"\n', [("", "something else entirely")], budget=10)
    assert result.status == "failed"


def test_lines_point_into_the_cpp_and_offer_pins():
    result = pseudocc.translate("create integer n\nread n\nprint n\n", check=False)
    last = result.lines[-1]
    assert "// print n" in result.cpp.splitlines()[last.cpp_lines[0] - 1]
    assert 0.5 < last.confidence <= 1 and last.alternatives
    other = last.alternatives[0].cpp
    pinned = pseudocc.translate("create integer n\nread n\nprint n\n", pins={3: other}, check=False)
    assert (pinned.lines[-1].cpp, pinned.lines[-1].pinned) == (other, True)


@pytest.mark.parametrize("to", ["cpp", "python"])
@pytest.mark.parametrize(
    "text",
    [
        "INPUT a\nINPUT b\nr <- a MOD b\nOUTPUT r / 2\n",
        "DECLARE A : ARRAY[1:3] OF INTEGER\nINPUT I\nA[I] <- 4\nIF A[I] > 0\n  OUTPUT I\nENDIF\n",
    ],
    ids=["routines", "indices"],
)
def test_pinning_the_lines_on_show_changes_nothing(text, to):
    free = pseudocc.translate(text, check=False, to=to)
    pins = {line.number: line.cpp for line in free.lines}
    pinned = pseudocc.translate(text, check=False, to=to, pins=pins)
    assert pinned.ok and pinned.code == free.code
    assert all(line.pinned for line in pinned.lines)


@pytest.mark.parametrize("to", ["cpp", "python"])
@pytest.mark.parametrize("text", ["INPUT n\nOUTPUT n * 2", "Step 1: Read n\nStep 2: Go to step 1"])
def test_a_half_typed_line_never_crashes(text, to):
    for end in range(text.index("\n"), len(text)):
        assert pseudocc.translate(text[:end], check=False, to=to, reader="off").lines


def test_the_search_keeps_a_pin():
    pins = {5: "for (long long n = 2; n < limit; n++)"}
    result = pseudocc.translate(PRIMES, PRIME_TESTS, pins=pins, budget=10)
    assert pins[5] in result.cpp


@pytest.mark.parametrize("pins", [{9: "n++;"}, {1: "n +;"}, {1: '#include "x"\n;'}])
def test_bad_pins_are_refused(pins):
    with pytest.raises(pseudocc.InputError, match="pin"):
        pseudocc.translate("read n\nprint n\n", pins=pins)


@pytest.mark.parametrize("line", ["ponder upon the ineffable mysteries within", "frobnicate n"])
def test_a_line_that_is_not_understood_is_reported(line):
    result = pseudocc.translate(f"read n\n{line}\nprint n\n")
    assert not result.ok and line in result.cpp
    assert [each.span.line for each in result.diagnostics if each.severity == "error"] == [2]


def test_without_a_compiler(monkeypatch):
    monkeypatch.setattr("pseudocc.drafts.find_compiler", lambda: None)
    monkeypatch.setattr("pseudocc.judge.core.find_compiler", lambda: None)
    result = pseudocc.translate("print 1\n")
    assert result.status == "unchecked" and "cout << 1" in result.cpp
    assert "no C++ compiler" in result.diagnostics[-1].message
    tested = pseudocc.translate(PRIMES, PRIME_TESTS)
    assert (tested.status, tested.language, tested.code) == ("passed", "cpp", tested.cpp)
    assert "the tests ran this program in Python" in tested.diagnostics[-1].message


@pytest.mark.parametrize("name", ["model.bin", "pseudocc.json", "lexicon.json", "config.json"])
def test_a_damaged_model_is_refused(tmp_path, name):
    folder = shutil.copytree(BUILT_IN, tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:40])
    with pytest.raises(pseudocc.InputError, match="damaged"):
        pseudocc.translate("print 1\n", model=folder)


def test_progress_can_cancel():
    def stop(trials):
        raise TimeoutError(trials)

    with pytest.raises(TimeoutError, match="1"):
        pseudocc.translate(PRIMES, PRIME_TESTS, progress=stop)
