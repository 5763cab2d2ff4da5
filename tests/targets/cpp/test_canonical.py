import random

import pytest

from pseudocc.propose.lifted import in_cpp
from pseudocc.spoc.training.inventing import INVENTED_SCOPE, invent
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


def test_respelling_parses_and_keeps_the_meaning():
    rng = random.Random(1)
    for _ in range(300):
        code = invent("line", rng)
        assert parse(canonical(code)) is not None, code
        respelt, written = (in_cpp(each, INVENTED_SCOPE) for each in (canonical(code), code))
        assert respelt.meaning == written.meaning, code


def test_token_soup_never_crashes():
    rng = random.Random(2)
    pool = tokenize("""for (int i = 0; i < n; i++) { else do if x[1] ? "a" : 'b' return , . } #""")
    for _ in range(1500):
        code = " ".join(rng.choices(pool, k=rng.randint(0, 7)))
        line = in_cpp(canonical(code), INVENTED_SCOPE)
        assert isinstance(line.meaning, tuple) and isinstance(line.essence, tuple)
