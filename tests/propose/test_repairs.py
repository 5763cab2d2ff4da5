import random

import pytest
from pseudocc.cpp.checking import check
from pseudocc.cpp.scope import Scope

from pseudocc.propose.departures import departure
from pseudocc.propose.repairs import Line, mends, slips
from pseudocc.spoc.training.inventing import INVENTED_SCOPE, invent
from pseudocc.targets.cpp.text.canonical import canonical
from pseudocc.targets.cpp.text.parsing import parse

DECLARATIONS = "int n, total, a[3]; long long big; string s; vector<int> v; char t[9], u[9];"
SCOPE = Scope().declare(check(DECLARATIONS, Scope()).declared)


@pytest.mark.parametrize(
    ("text", "code", "mended"),
    [
        ("increment totl", "totl++;", "total++;"),
        ("print done", "cout << done;", 'cout << "done";'),
        ("x = n", "x = n;", "int x = n;"),
        ("integer n = 1", "int n = 1;", "n = 1;"),
        ("big = max of big and n", "big = max(big, n);", "big = max<long long>(big, n);"),
        ('if s[0] is "a"', 'if (s[0] == "a")', "if (s[0] == 'a')"),
        ("push n on v", "v.push(n);", "v.push_back(n);"),
        ("sort v", "sort(v, v + n);", "sort(v.begin(), v.end());"),
        ("sort a", "sort(a, a + m);", "sort(a, a + 3);"),
        ("if t is u", "if (t == u)", "if (strcmp(t, u) == 0)"),
    ],
)
def test_mends(text, code, mended):
    found = mends(Line(text, code, SCOPE), check(code, SCOPE).faults)
    assert mended in [canonical(repair.code) for repair in found]
    assert check(mended, SCOPE).faults == ()


@pytest.mark.parametrize(
    ("text", "code", "kind", "repaired"),
    [
        ("", "for (n = 0; n < 9; n++)", "inclusive", "for (n = 0; n <= 9; n++)"),
        ("", "int x, y;", "widened", "long long x, y;"),
        ("", "cout << n << big;", "spaced", 'cout << n << " " << big;'),
        ("", "n = n + 1 / 2;", "regrouped", "n = (n + 1) / 2;"),
        ("", "if (s[0] == 1)", "digit-character", "if (s[0] == '1')"),
        ("print Not possible", "cout << n;", "message", 'cout << "Not possible";'),
    ],
)
def test_slips(text, code, kind, repaired):
    found = slips(Line(text, code, SCOPE))
    assert (kind, repaired) in [(repair.kind, canonical(repair.code)) for repair in found]


def test_nearly_all_slips_are_cpp():
    rng = random.Random(4)
    lines = [Line("", canonical(invent("line", rng)), INVENTED_SCOPE) for _ in range(40)]
    codes = [repair.code for line in lines for repair in slips(line)]
    assert sum(parse(code) is not None for code in codes) > 0.98 * len(codes) > 0


def test_departures_are_put_in_words():
    loops = "for (i = 0; i < n; i++)", "for (i = 0; i <= n; i++)"
    assert departure("for i = 0 to n exclusive", *loops) == (
        "says exclusive, but the tests pass only with inclusive"
    )
    assert "exclusive" not in departure("for i = 0 to n - 1", *loops)
    assert departure("x = a + b", "x = a + b;", "x = a - b;") == (
        "says `+`, but the tests pass only with `-`"
    )
