"""The two targets give the same output, and report the same mistakes."""

from pathlib import Path

import pytest

from pseudocc.ir.verifying import faults_in
from pseudocc.judge import Limits, PythonJudge, TestCase
from tests.corpus.runs import checked, compiled, plain, run_through_both
from tests.corpus.samples import load
from tests.targets.python import generating

pytestmark = pytest.mark.xdist_group("agreement")
PROGRAMS = load(Path(__file__).with_name("programs.txt"))
MISTAKES = load(Path(__file__).with_name("mistakes.txt"))
RANDOM = [
    *((generating.structured, "ocr", seed) for seed in range(12)),
    *((generating.structured, "contest", seed) for seed in range(12, 16)),
    *((generating.jumping, "steps", seed) for seed in range(40)),
]


def runs_of(samples, source=plain):
    answers = [compiled(sample.text) for sample in samples]
    inputs = [[given for given, _ in sample.tests] for sample in samples]
    runs = run_through_both(answers, inputs, source)
    return dict(zip(samples, zip(answers, runs, strict=True), strict=True))


@pytest.fixture(scope="module")
def programs():
    return runs_of(PROGRAMS)


@pytest.fixture(scope="module")
def mistakes():
    return runs_of(MISTAKES, checked)


@pytest.fixture(scope="module")
def random_programs():
    answers = [compiled(write(seed), style) for write, style, seed in RANDOM]
    runs = run_through_both(answers, [[""]] * len(answers))
    return dict(zip(RANDOM, zip(answers, runs, strict=True), strict=True))


@pytest.mark.parametrize("sample", PROGRAMS, ids=lambda sample: sample.name)
def test_what_python_does_differently_does_not_show(sample, programs):
    answer, (cpp, python) = programs[sample]
    assert answer.translation.ok, answer.translation.diagnostics
    assert [run.shown for run in python] == [output for _, output in sample.tests]
    assert python == cpp


@pytest.mark.parametrize("sample", MISTAKES, ids=lambda sample: sample.name)
def test_a_mistake_is_reported_on_its_line(sample, mistakes):
    answer, (cpp, python) = mistakes[sample]
    source = checked(answer, "python")
    found = [source.report(run.errors).mistake for run in python]
    assert [f"{x.span.line}: {x.message}" for x in found] == [text for _, text in sample.tests]
    assert python == cpp


@pytest.mark.parametrize("case", RANDOM, ids=lambda case: f"{case[1]}-{case[2]}")
def test_a_random_program_runs_alike(case, random_programs):
    answer, ([cpp], [python]) = random_programs[case]
    assert answer.translation.ok, answer.translation.diagnostics
    assert faults_in(answer.program) == []
    assert cpp.output
    assert cpp.status == 0
    assert python == cpp, plain(answer, "python").text


def test_a_line_has_no_carriage_return():
    texts = ["INPUT S\n", "INPUT N\nINPUT S\n", "INPUT C\nINPUT S\n"]
    names = "DECLARE N : INTEGER\nDECLARE C : CHAR\nDECLARE S : STRING\n"
    answers = [compiled(f'{names}{text}OUTPUT S & "|"') for text in texts]
    inputs = [["a b\r\n"], ["1\r\na b\r\n"], ["x\r\na b\r\n"]]
    outputs = [run.output for both in run_through_both(answers, inputs) for [run] in both]
    assert outputs == ["a b|\n"] * 6


def test_the_judge_has_room_for_deep_calls_and_names_endless_ones():
    text = "function depth(n)\n    if n = 0 then return 0\n    return 1 + depth(n - 1)\n"
    source = checked(compiled(text + "read n\nprint depth(n)"), "python")
    tests = [TestCase("deep", "100000", "100000"), TestCase("endless", "-1", "")]
    deep, endless = (
        PythonJudge(limits=Limits(cpu_seconds=30)).judge(source.text, tests, all_tests=True).runs
    )
    assert deep.verdict == "accepted"
    mistake = source.report(endless.stderr).mistake
    assert (mistake.span.line, mistake.message) == (3, "these calls never stop calling themselves")
