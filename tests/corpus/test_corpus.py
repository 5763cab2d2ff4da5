"""Each program of the corpus is right at the first answer, with no tests to lean on.

It is so in both targets, and with its run-time checks, and both tell the same story of its run.
"""

import shutil
import subprocess

import pytest

from pseudocc.ir import nodes as ir
from pseudocc.ir.algebra import constant
from pseudocc.ir.verifying import faults_in
from pseudocc.ir.walking import walk
from tests.corpus.runs import checked, compiled, plain, run_through_both
from tests.corpus.samples import all_samples, combined

SAMPLES = all_samples()
pytestmark = pytest.mark.xdist_group("corpus")
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)


@pytest.fixture(scope="module")
def answers():
    return {sample: compiled(sample.text) for sample in SAMPLES}


def traced(answer, language):
    """Only checked, if its trace is never the same twice, or it may run for millions of steps."""
    nodes = list(walk(answer.program.statements))
    is_random = any(isinstance(node, ir.Op) and "random" in node.name for node in nodes)
    is_long = any(isinstance(x, ir.Literal) and (constant(x) or 0) > 10**6 for x in nodes)
    return checked(answer, language, 0 if is_random or is_long else 60)


def runs_of(answers, source):
    """A program that failed to translate must not keep the others from being tested."""
    samples = [sample for sample in SAMPLES if answers[sample].translation.ok]
    inputs = [[given for given, _ in sample.tests] for sample in samples]
    runs = run_through_both([answers[sample] for sample in samples], inputs, source)
    return dict(zip(samples, runs, strict=True))


@pytest.fixture(scope="module")
def plain_runs(answers):
    return runs_of(answers, plain)


@pytest.fixture(scope="module")
def traced_runs(answers):
    return runs_of(answers, traced)


@each_sample
def test_first_answer_is_right(sample, answers, plain_runs):
    answer = answers[sample]
    assert answer.translation.ok, answer.translation.diagnostics
    assert faults_in(answer.program) == []
    assert sample.tests
    cpp, python = plain_runs[sample]
    expected = [output for _, output in sample.tests]
    assert [run.shown for run in cpp] == expected, answer.translation.cpp
    assert python == cpp


@each_sample
def test_checks_change_no_output_and_both_targets_report_alike(sample, plain_runs, traced_runs):
    cpp, python = traced_runs[sample]
    assert [(run.output, run.status) for run in cpp] == [
        (run.output, run.status) for run in plain_runs[sample][0]
    ]
    assert python == cpp


@pytest.mark.skipif(shutil.which("clang++") is None, reason="needs clang++")
def test_clang_accepts_them_all(answers):
    source = combined([each.translation.cpp for each in answers.values() if each.translation.ok])
    command = ["clang++", "-std=gnu++17", "-w", "-fsyntax-only", "-xc++", "-"]
    done = subprocess.run(command, input=source, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr[:2000]
