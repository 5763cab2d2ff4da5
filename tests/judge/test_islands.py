"""An index that is out of bounds has the same effect in company as alone."""

import sys

import pytest

from tests.judge.programs import DOUBLING, cpp

RIGHT = "cout << 2 * n << endl;"
ROOMY = cpp(RIGHT, 'int big[300000] = {42}, blank[300000]; const char* word = "neighbour";')
DUMP = "for (int i = -40; i < 200; i++) cout << (int)p[i] << ' ';"
ZEROS = "int count_zeros(int* p, int k) { return count(p, p + k, 0); }"
STRAYS = {
    "writes far past": (cpp("a[105000] = 1;" + RIGHT, "int a[10];"), "runtime_error"),
    "writes far before": (cpp("a[-105000] = 1;" + RIGHT, "int a[10] = {1};"), "runtime_error"),
    "a static local": (cpp("static int a[10]; a[105000] = 1;" + RIGHT), "runtime_error"),
    "in a constructor": (
        cpp(RIGHT, "int a[10]; struct A { A() { a[105000] = 1; } } one;"),
        "runtime_error",
    ),
    "looks for a neighbour's value": (
        cpp("int i = 0; while (a[i] != 42) i++;" + RIGHT, "int a[1] = {1};"),
        "runtime_error",
    ),
    "looks for a neighbour's string": (
        cpp("const char* p = \"x\"; while (*p != 'n') p++;" + RIGHT),
        "runtime_error",
    ),
    "reads far past a constant": (
        cpp("cout << 2 * n + (a[105000 + n] == 7);", "const int a[2] = {1, 2};"),
        "runtime_error",
    ),
    "writes to a string": (cpp('char* p = (char*)"x"; *p = 1;' + RIGHT), "runtime_error"),
    "is out by one": (cpp("a[-1] = a[10] = n; cout << a[-1] + a[10];", "int a[10];"), "accepted"),
    "runs into its own": (cpp("a[8] = 2 * n; cout << b[0];", "int a[8], b[8];"), "accepted"),
    "never sets new arrays of any size": (
        cpp("for (int k = 1; k < 999; k++) n += k - count_zeros(new int[k], k);" + RIGHT, ZEROS),
        "accepted",
    ),
    "prints around its data": (
        cpp(DUMP, "char p[3] = {1}; int blank[4]; static short s = 5; double d = sqrt(2);"),
        "wrong_answer",
    ),
    "prints around its strings": (
        cpp(f'const char* p = "b"; cout << "neighbour" << "a"; {DUMP}'),
        "wrong_answer",
    ),
}
# Each kind of static data must survive the move.
SOUND = {
    "pointers": cpp(
        "static int* q = &one; cout << n * (*q + names[1][1] - 'd' + !L\"wide\"[4]);",
        'int one = 1; const char* const names[] = {"ab", "cd", ".LC0"};',
    ),
    "statics of templates and classes": cpp(
        "cout << n * (f<int>() + A::k + g().size());",
        "template <class T> T f() { static T t = 1; return t; } struct A { static int k; };"
        'int A::k; inline string& g() { static string s = "x"; return s; }',
    ),
    "virtual calls and exceptions": cpp(
        'try { throw "up"; } catch (const char* s) { A* a = &b; cout << n * a->f() * (*s / 117); }',
        "struct A { virtual int f() = 0; }; struct B : A { int f() { return 2; } } b;",
    ),
    "alignment": cpp(
        "static char e; alignas(64) static char y = 1;"
        "cout << n * (int)x + (long)&y % 64 + (long)&x % 16 + (long)&z % 8 + c - 1;",
        "char c = 1; long double x = 2; char d; static char f; static long z;",
    ),
    "scalars that are computed": cpp(
        "cout << n * (int)root;", "const double four = 4.5; double root = sqrt(four);"
    ),
    "a switch": cpp(
        'switch (n % 7) { case 0: case 1: cout << 2 * n; break; case 2: cout << "b"; case 3: n++;'
        "case 4: n--; case 5: n += 2; case 6: n = 0; }"
    ),
}


def seen(outcome):
    return [(run.verdict, run.output) for run in outcome.runs]


def check_alone_and_in_company(judge):
    cases = STRAYS | {name: (source, "accepted") for name, source in SOUND.items()}
    sources = [each for source, _ in cases.values() for each in (ROOMY, source)]
    together = list(judge.judge_batch([*sources, ROOMY], DOUBLING, all_tests=True))
    assert all(outcome.accepted for outcome in together[::2])
    for (name, (source, verdict)), outcome in zip(cases.items(), together[1::2], strict=True):
        assert outcome.verdict == verdict, name
        assert seen(outcome) == seen(judge.judge(source, DOUBLING, all_tests=True)), name
    return len(cases)


@pytest.mark.skipif(sys.platform != "linux", reason="only ELF binaries get islands")
def test_verdicts_and_output_are_the_same_and_the_batch_takes_one_compile(judge, compiles):
    alone = check_alone_and_in_company(judge)
    assert len(compiles) == 1 + alone
