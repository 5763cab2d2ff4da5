import random

import pytest
from pseudocc.cpp.meaning import gist, meaning

from pseudocc.spoc.training.inventing import invent
from pseudocc.targets.cpp.text.canonical import canonical
from pseudocc.targets.cpp.text.parsing import parse
from pseudocc.targets.cpp.text.tokens import tokenize


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("} else if ((a<b) and not c) {", "else if (a < b && !c)"),
        (
            "for(register long int i=0;i<s.length();++i){",
            "for (long long i = 0; i < s.size(); i++)",
        ),
        ("x = x + 1;", "x++;"),
        ("x = x * (a + b);", "x *= a + b;"),
        ("x = x - a - b;", "x = x - a - b;"),
        (r'cout << "YES\n";', 'cout << "YES" << endl;'),
        (r'cout << "a\\n";', r'cout << "a\\n";'),
        ("cout << (a < b) << (a + b);", "cout << (a < b) << a + b;"),
        ("if (a) { b++; }", "if (a) b++;"),
        ("if (a) { if (b) c++; } else d++;", "if (a) { if (b) c++; } else d++;"),
        ("if (a) b = 1, c = 2;", "if (a) { b = 1; c = 2; }"),
        ('if (a) return puts("no"), 0;', 'if (a) { cout << "no" << endl; return 0; }'),
        ("y = a - -b;", "y = a - -b;"),
        ("y = ++x;", "y = ++x;"),
        ("do {", "do"),
        ("not C++ at all", "not C++ at all"),
    ],
)
def test_one_spelling(written, expected):
    assert canonical(written) == expected


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("if (x != 0)", "if (x)", True),
        ("if (!x)", "if (x == false)", True),
        ("while (i <= n - 1)", "while (n > i)", True),
        ("while (i <= s.size() - 1)", "while (i < s.size())", False),
        ("int a, b = 0;", "int b, a;", True),
        ("int a = 1, b = a;", "int b = a, a = 1;", False),
        ("x = (a + b) / 2;", "x = a + b / 2;", False),
        ("x = (a * b) + c;", "x = a * b + c;", True),
    ],
)
def test_meaning(one, other, same):
    assert (meaning(one) == meaning(other)) == same


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("int n;", "long long n;", True),
        ('cout << a << " " << b << endl;', "cout << a << b;", True),
        ("int n;", "double n;", False),
        ("x = (a + b) / 2;", "x = a + b / 2;", False),
        ("if (a < b)", "if (a <= b)", False),
        ('cout << "yes";', 'cout << "YES";', False),
    ],
)
def test_gist(one, other, same):
    assert (gist(one) == gist(other)) == same


def test_respelling_parses_and_keeps_the_meaning():
    rng = random.Random(1)
    for _ in range(300):
        code = invent("line", rng)
        assert parse(canonical(code)) is not None, code
        assert meaning(canonical(code)) == meaning(code)


def test_token_soup_never_crashes():
    rng = random.Random(2)
    pool = tokenize("""for (int i = 0; i < n; i++) { else do if x[1] ? "a" : 'b' return , . } #""")
    for _ in range(1500):
        code = " ".join(rng.choices(pool, k=rng.randint(0, 7)))
        assert isinstance(meaning(code), str) and isinstance(gist(code), tuple)
