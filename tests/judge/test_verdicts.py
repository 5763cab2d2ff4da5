from concurrent.futures import ThreadPoolExecutor

import pytest

from pseudocc.judge import Limits, TestCase, Verdict
from tests.judge.programs import DOUBLING, SILENCE, c, cpp

TIGHT = Limits(cpu_seconds=1, wall_seconds=1, memory_mb=32, output_mb=0.1)


@pytest.mark.parametrize(
    ("main", "verdict", "detail"),
    [
        ("", "accepted", ""),
        ('fputs("noise", stderr);', "accepted", ""),
        ("static char unused[1 << 30]; unused[5] = 1;", "accepted", ""),
        ("char deep[20 << 20]; memset(deep, 1, sizeof deep);", "accepted", ""),
        ('puts("\\xff");', "wrong_answer", ""),
        ("return 3;", "runtime_error", "exit status 3"),
        ("*(volatile int*)8 = 1;", "runtime_error", "SIGSEGV"),
        ("abort();", "runtime_error", "SIGABRT"),
        ("for (;;) memset(malloc(1 << 20), 1, 1 << 20);", "memory_limit", "32 MB"),
        ("char* volatile p = new char[1LL << 40];", "memory_limit", "32 MB"),
        ('for (;;) puts("y");', "output_limit", "0.1 MB"),
        ('signal(SIGXFSZ, SIG_IGN); for (int i = 99999; i--;) puts("y");', "output_limit", "MB"),
    ],
)
def test_verdicts(judge, main, verdict, detail):
    outcome = judge.judge(c(main), SILENCE, limits=TIGHT)
    assert outcome.verdict == verdict
    assert detail in outcome.runs[0].detail


def test_cpu_time_and_wall_time_are_limited_apart(judge):
    spinning = c(
        "sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0); for (;;) getpid();"
    )
    run = judge.judge(spinning, SILENCE, limits=Limits(0.05)).failure
    assert (run.verdict, run.detail) == ("time_limit", "used more than 0.05 s of CPU time")
    napping = c("usleep(300000);")
    assert judge.judge(napping, SILENCE, limits=Limits(0.05)).accepted
    run = judge.judge(napping, SILENCE, limits=Limits(wall_seconds=0.05)).failure
    assert (run.verdict, run.detail) == ("time_limit", "had not ended after 0.05 s")


def test_a_run_reports_what_it_saw(judge):
    outcome = judge.judge(cpp('cout << n / 10 << " " << n % 10; cerr << "é";'), DOUBLING[1:])
    assert (outcome.failure.output, outcome.failure.stderr) == ("2 1", "é")
    spaced = judge.judge(cpp('cout << n / 10 << " " << n % 10;'), [TestCase("t", "42", "42")])
    assert spaced.failure.only_white_space_differs


def test_all_tests_goes_on_after_a_failure_but_not_after_a_limit(judge):
    source = cpp("while (n == 3) cout << n; cout << 42;")
    tests = [*DOUBLING, TestCase("three", "3", ""), *DOUBLING]
    assert len(judge.judge(source, tests).runs) == 1
    outcome = judge.judge(source, tests, all_tests=True, limits=TIGHT)
    assert [run.verdict for run in outcome.runs] == ["wrong_answer", "accepted", "output_limit"]
    assert (outcome.verdict, outcome.passed) == ("wrong_answer", 1)


def test_large_input_and_output_pass_whole(judge):
    text = "1234567\n" * 400_000
    echo = c("for (int byte; (byte = getchar()) != EOF;) putchar(byte);")
    assert judge.judge(echo, [TestCase("big", text, text), TestCase("small", "1", "1")]).accepted


def test_a_value_that_was_never_set_is_not_zero_by_luck(judge):
    assert not judge.judge(cpp("int sum; sum += 2 * n; cout << sum;"), DOUBLING).accepted


def test_errors_name_the_programs_own_line_also_from_inside_a_template(judge):
    outcome = judge.judge(
        cpp("missing = 1;\nvector<P> v(2);\nsort(v.begin(), v.end());", "struct P {};")
    )
    assert outcome.verdict is Verdict.COMPILE_ERROR
    assert [error.line for error in outcome.errors] == [8, 10]
    assert "missing" in outcome.errors[0].message


def test_a_missing_header_is_an_error(judge):
    assert judge.judge(cpp("std::deque<int> d;")).errors[0].line == 8
    assert judge.judge("\n#include <no_such_header>\nint main() {}").errors[0].line == 2


def test_without_main_a_file_compiles_but_cannot_run(judge):
    assert judge.judge("int g(); int f() { return g(); }").accepted
    assert "no main" in judge.judge("int f() { return 1; }", SILENCE).errors[0].message
    assert (
        "undefined" in judge.judge("int g(); int main() { return g(); }").errors[0].message.lower()
    )


def test_a_program_may_replace_parts_of_the_library(judge):
    counting = "int calls; void* operator new(size_t size) { calls++; return malloc(size); }"
    main = "string s(99, 'x'); vector<int> v(n); sort(v.begin(), v.end()); cout << calls * n;"
    assert judge.judge(cpp(main, counting), DOUBLING).accepted


def test_odd_text_is_judged_not_refused(judge):
    source = "\ufeff" + cpp("cout << 2 * n; // \udce9 \ud800").replace("\n", "\r\n")
    assert judge.judge(source, DOUBLING).accepted


def test_the_same_source_is_built_once(judge, compiles):
    source = cpp("cout << n + n; // built once")
    assert judge.judge(source).accepted and judge.judge(source, DOUBLING).accepted
    assert len(compiles) == 1


def test_threads_share_a_judge(judge):
    with ThreadPoolExecutor(4) as pool:
        outcomes = pool.map(lambda n: judge.judge(c(f"return {n};"), SILENCE), range(4))
    details = [outcome.runs[0].detail for outcome in outcomes]
    assert details == ["", "exit status 1", "exit status 2", "exit status 3"]


def test_running_interactively_uses_our_own_streams(judge, capfd):
    outcome = judge.run_interactively(c('puts("hello"); return 7;'))
    assert (outcome.runs[0].detail, capfd.readouterr().out) == ("exit status 7", "hello\n")
