"""A batch must give each member the verdict that it gets alone."""

import random
import shutil
import subprocess

import pytest

from pseudocc.judge import Judge, Limits, find_compiler
from pseudocc.judge.headers import split_includes
from pseudocc.judge.members import admit
from pseudocc.targets.cpp.text.tokens import tokenize
from tests.judge.programs import DOUBLING, cpp

RIGHT = "cout << 2 * n << endl;"
LOUD = 'struct Loud { Loud() { cout << "in "; } ~Loud() { cout << " out"; } };'
# Each is a way in which a namespace, or a neighbour, could change a verdict.
BATCHED = {
    "main returns 0 by itself": (cpp("cout << 2 * n; abs(n + 5);"), "accepted"),
    "a global clashes with std": (
        cpp("count = 2 * n; cout << count;", "int count;"),
        "compile_error",
    ),
    "a global clashes with C": (cpp(RIGHT, "int y1;"), "compile_error"),
    "a local hides std": (cpp("int count = 2 * n; cout << count;"), "accepted"),
    "a function overloads std": (
        cpp("cout << max(2.0 * n, 0.5);", "int max(int a, int b) { return -1; }"),
        "accepted",
    ),
    "a function overloads C": (
        cpp("cout << pow(2.0 * n, 1.0);", "int pow(int a, int b) { return -1; }"),
        "accepted",
    ),
    "a global prints": (cpp(RIGHT, f"{LOUD} Loud loud;"), "wrong_answer"),
    "a global named like a scalar": (
        cpp(RIGHT, f"{LOUD} typedef Loud a_t; a_t a;"),
        "wrong_answer",
    ),
    "a global crashes": (cpp(RIGHT, "struct A { A() { abort(); } } a[2];"), "runtime_error"),
    "globals are constructed": (
        cpp(
            "cout << n * (s.size() + v[N - 1]);",
            'const int N = 9; string s = "x"; vector<int> v(N, 1);',
        ),
        "accepted",
    ),
    "prototypes": (
        cpp("cout << f(n);", "string f(int x);\nstring f(int x) { return to_string(2 * x); }"),
        "accepted",
    ),
    "a huge array": (cpp("a[n] = 2 * n; cout << a[n];", "int a[100000000];"), "accepted"),
    "a huge array in use": (
        cpp("fill(a, a + 20000000, 1);", "long long a[20000000];"),
        "memory_limit",
    ),
    "state from the last test": (cpp("static int k; cout << n * (++k + 1);"), "accepted"),
    "an endless loop": (cpp("for (;;) cout << n;"), "output_limit"),
    "an exception": (cpp("vector<int>().at(n);"), "runtime_error"),
    "a syntax error": (cpp("cout << 2 * n cout << endl;"), "compile_error"),
    "a template fails": (cpp("sort(n, n);"), "compile_error"),
    "the same template fails": (cpp("\nsort(n, n);"), "compile_error"),
    "an innocent": (cpp(RIGHT), "accepted"),
}
EJECTED = {
    "a C variable is defined": (cpp(RIGHT, "int signgam;"), "accepted"),
    "a global clashes with a namespace": (cpp(RIGHT, "int std;"), "compile_error"),
    "a C function is defined again": (
        cpp("cout << rand() * n;", "int rand() { return 2; }"),
        "accepted",
    ),
    "a function is never defined": (cpp("f();", "void f();"), "compile_error"),
    "a macro": (cpp("cout << 2 * n;", "#define endl 7"), "accepted"),
    "a brace too many": (cpp(RIGHT + "}"), "compile_error"),
    "an open comment": (cpp(RIGHT + "/*"), "compile_error"),
    "an open raw string": (cpp('cout << R"(a";'), "compile_error"),
    "a message that looks like an error": (
        cpp('static_assert(false, "\\nmember0:1:1: error: no");'),
        "compile_error",
    ),
    "an if without a body": (cpp(RIGHT + "if (n)"), "compile_error"),
    "a global is named with ::": (cpp("int k = 0; cout << ::k * n;", "int k = 2;"), "accepted"),
    "an initialiser reads": (cpp(RIGHT, "int first = cin.get();"), "wrong_answer"),
    "a pointer to a class": (cpp("cout << 2 * n + !!p;", "string *p, *q;"), "accepted"),
    "a last innocent": (cpp(RIGHT + ";"), "accepted"),
}
LIMITS = Limits(memory_mb=32, output_mb=0.1)


def summary(outcome):
    first_error = [error.line for error in outcome.errors[:1]]
    return outcome.verdict, first_error, [(run.verdict, run.output) for run in outcome.runs]


def test_a_batch_gives_the_verdicts_of_its_members_alone(judge):
    cases = BATCHED | EJECTED
    sources = [source for source, _ in cases.values()]
    together = judge.judge_batch(sources, DOUBLING, all_tests=True, limits=LIMITS)
    for (name, (source, verdict)), outcome in zip(cases.items(), together, strict=True):
        alone = judge.judge(source, DOUBLING, all_tests=True, limits=LIMITS)
        assert summary(outcome) == summary(alone), name
        assert outcome.verdict == verdict, name


def test_ordinary_programs_stay_in_the_batch_whatever_their_errors(judge, compiles):
    outcomes = list(judge.judge_batch([s for s, _ in BATCHED.values()], DOUBLING, limits=LIMITS))
    assert all("-S" in arguments for arguments in compiles)
    assert len(compiles) <= 3
    assert not any("pseudocc" in error.message for one in outcomes for error in one.errors)


@pytest.mark.skipif(not shutil.which("clang++"), reason="needs clang++")
def test_clang_gives_the_same_verdicts(monkeypatch):
    monkeypatch.setenv("CXX", "clang++")
    judge = Judge()
    assert judge.compiler.is_clang and judge.containment.compiler
    outcomes = list(judge.judge_batch([s for s, _ in BATCHED.values()], DOUBLING, limits=LIMITS))
    assert [outcome.verdict for outcome in outcomes] == [verdict for _, verdict in BATCHED.values()]
    assert outcomes[list(BATCHED).index("the same template fails")].errors[0].line == 9
    assert judge.judge(cpp(RIGHT), DOUBLING).accepted


def mutants(seed, count):
    """A small program with a token or two dropped, doubled or swapped, one statement a line."""
    original = tokenize(
        "typedef long long ll; const int N = 2; struct P { int x; P() { x = N; } } p; ll sum;"
        "int twice(int k) { return k * p.x; }"
        'int main() { int n = 0; scanf("%d", &n); if (n > 0) { sum += twice(n); } else sum = 0;'
        'printf("%d", (int)sum); }'
    )
    chance = random.Random(seed)
    for _ in range(count):
        tokens = list(original)
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(tokens))
            spare = chance.choice([token for token in original if token not in "(){}"])
            if tokens[at] not in "(){}":
                tokens[at : at + 1] = chance.choice([[], [spare], [tokens[at], spare]])
        yield "#include <cstdio>\n" + " ".join(tokens).replace(";", ";\n") + "\n"


def test_mutants_compile_in_a_batch_just_when_a_plain_compiler_takes_them(judge):
    sources = list(mutants(seed=1, count=60))
    plain = [*find_compiler().command, "-std=gnu++17", "-w", "-fsyntax-only", "-x", "c++", "-"]
    taken = []
    for source, outcome in zip(sources, judge.judge_batch(sources), strict=True):
        taken.append(
            subprocess.run(plain, input=source.encode(), capture_output=True).returncode == 0
        )
        assert outcome.accepted == (taken[-1] and "main" in source), source
    assert any(taken) and not all(taken)


def test_admission_never_crashes():
    chance = random.Random(2)
    words = tokenize(split_includes(BATCHED["globals are constructed"][0])[1])
    words += "struct template typedef using enum const static operator , :: < > * } {".split()
    for _ in range(3000):
        text = " ".join(chance.choices(words, k=chance.randrange(9))) + "; int main() { }"
        if member := admit(text):
            assert member.text(0).count("return 0;") == 1


def test_arrays_too_large_for_one_binary_split_the_batch(judge, compiles):
    sources = [cpp(f"a[n] = {k} * n; cout << a[n];", "int a[100000000];") for k in range(6)]
    assert [one.accepted for one in judge.judge_batch(sources, DOUBLING)].index(True) == 2
    assert len(compiles) == 3


def test_work_is_lazy_and_the_last_failing_test_goes_first(judge, compiles):
    sources = [cpp("cout << 2;"), cpp("cout << n + 1;"), cpp(RIGHT, "#define ALONE")]
    outcomes = judge.judge_batch(sources, DOUBLING)
    assert [run.test.name for run in next(outcomes).runs] == ["one", "two"]
    assert [run.test.name for run in next(outcomes).runs] == ["two"]
    outcomes.close()
    assert len(compiles) == 1


def test_a_header_is_not_borrowed_from_a_neighbour(judge):
    body = 'int main() { return strlen(""); }'
    sources = [f"#include <{header}>\n{body}" for header in ("cstring", "cstdio") * 2]
    assert [one.accepted for one in judge.judge_batch(sources)] == [True, False] * 2
