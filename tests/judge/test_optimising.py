"""A program that is too slow at -O0 goes on in an optimised build."""

import platform

import pytest

from pseudocc.judge import Limits, Optimise, TestCase
from tests.judge.programs import DOUBLING, SILENCE, c, cpp

TIGHT = Limits(cpu_seconds=0.1)
# Days of work as written, and none for an optimiser.
COUNTING = cpp("long long k = 0; while (n > 1 && k < n * 10000000000000) k++; cout << 2 * n;")
TESTS = (*DOUBLING, TestCase("three", "3", "6"))


def test_a_right_program_gets_no_time_limit_for_want_of_an_optimiser(judge):
    alone = judge.judge(COUNTING, TESTS, limits=TIGHT)
    for outcome in (alone, *judge.judge_batch([COUNTING] * 2, TESTS, limits=TIGHT)):
        assert outcome.accepted
        assert [run.test.name for run in outcome.runs] == ["one", "two", "three"]
    plain = judge.judge(COUNTING, TESTS, limits=TIGHT, optimise=Optimise.NEVER)
    assert (plain.verdict, plain.passed) == ("time_limit", 1)


@pytest.mark.parametrize(
    ("main", "before"),
    [
        ("for (;;);", ""),
        ("for (unsigned i = getpid() * 2; i != 1; i += 2);", ""),
        ("for (int i = 0; i <= 2147483647; i++);", ""),
        ("f(); for (;;);", "int k; int f() { k++; }"),
    ],
)
def test_an_endless_loop_stays_one(judge, main, before):
    assert judge.judge(c(main, before), SILENCE, limits=TIGHT).verdict == "time_limit"


def test_a_program_that_sleeps_or_is_quick_is_never_optimised(judge, compiles):
    assert judge.judge(c("sleep(9);"), SILENCE, limits=Limits(2, 0.1)).verdict == "time_limit"
    assert judge.judge(c("return 0 * 5;"), SILENCE).accepted
    assert not any("-O2" in arguments for arguments in compiles)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="looks for an x86 instruction")
def test_a_loop_that_the_optimiser_shows_to_be_endless_is_not_waited_for(judge):
    source = cpp("int sum = 0, i = 0; while (i < n) sum += i; cout << sum;")
    run = judge.judge(source, DOUBLING, limits=Limits(5), optimise=Optimise.AT_ONCE).failure
    assert (run.verdict, run.detail) == ("time_limit", "entered a loop that never ends")
