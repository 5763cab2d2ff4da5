import random

import pytest

from pseudocc.ir.scope import Scope
from pseudocc.propose.departures import departure
from pseudocc.propose.lifted import in_cpp, reading_of
from pseudocc.propose.repairs import Line, mends, slips
from pseudocc.semantics.lowering import lower
from pseudocc.semantics.lowering.expressions import Lowerer
from pseudocc.semantics.trees import replaced
from pseudocc.spoc.training.inventing import INVENTED_SCOPE, invent
from pseudocc.targets.cpp.program import spell_line
from pseudocc.targets.cpp.text.canonical import canonical
from pseudocc.targets.cpp.text.parsing import parse
from tests.propose.lines import analysed, scope_of

SCOPE = scope_of(
    "int n, total, a[3]; long long big; string s; vector<int> v; char t[9], u[9];"
    "stringstream stream;"
)


def repaired(text, code, family, scope=SCOPE):
    """The kind and the C++ of each repair that has no fault."""
    (program, statement), reading = analysed(text), reading_of(code, scope)
    for repair in family(Line(text, reading, Lowerer(program, statement, scope))):
        line = lower(program, statement, replaced(reading, repair.changes), scope)
        if not line.faults:
            yield repair.kind, canonical(spell_line(line.statements, scope))


@pytest.mark.parametrize(
    ("text", "code", "mended"),
    [
        ("increment totl", "totl++;", "total++;"),
        ("print done", "cout << done;", 'cout << "done";'),
        ("x = n", "x = n;", "int x = n;"),
        ("integer n = 1", "int n = 1;", "n = 1;"),
        ("", "if (n) n = stream;", "if (n) stream >> n;"),
        ("sort a", "sort(a, a + m);", "sort(a, a + 3);"),
    ],
)
def test_mends(text, code, mended):
    fault = in_cpp(code, SCOPE).faults[0]
    assert mended in [code for _, code in repaired(text, code, lambda line: mends(line, fault))]


@pytest.mark.parametrize(
    ("code", "spelt"),
    [
        ("big = max(big, n);", "big = max<long long>(big, n);"),
        ('if (s[0] == "a")', "if (s[0] == 'a')"),
        ("v.push(n);", "v.push_back(n);"),
        ("sort(v, v + n);", "sort(v.begin(), v.begin() + n);"),
        ("if (t == u)", "if (strcmp(t, u) == 0)"),
    ],
)
def test_what_only_cpp_would_refuse_needs_no_mending(code, spelt):
    line = in_cpp(code, SCOPE)
    assert (line.faults, spell_line(line.statements, SCOPE)) == ((), spelt)


@pytest.mark.parametrize(
    ("text", "code", "kind", "right"),
    [
        ("", "for (n = 0; n < 9; n++)", "inclusive", "for (n = 0; n <= 9; n++)"),
        ("", "for (n = 0; n < 9; n++)", "until-equal", "for (n = 0; n != 9; n++)"),
        ("", "cout << n << big << endl;", "read-for-print", "cin >> n >> big;"),
        ("", "int x, y;", "widened", "long long x, y;"),
        ("", "cout << n << big;", "spaced", 'cout << n << " " << big;'),
        ("", "n = n + 1 / 2;", "regrouped", "n = (n + 1) / 2;"),
        ("", "if (s[0] == 1)", "digit-character", "if (s[0] == '1')"),
        ("print Not possible", "cout << n;", "message", 'cout << "Not possible";'),
    ],
)
def test_slips(text, code, kind, right):
    assert (kind, right) in repaired(text, code, slips)


def test_an_opaque_line_has_no_slips():
    assert list(repaired("", "int *p = new int[n + stream];", slips)) == []


def test_all_slips_without_a_fault_are_cpp():
    rng = random.Random(4)
    lines = [code for _ in range(40) if parse(code := canonical(invent("line", rng)))]
    codes = [code for line in lines for _, code in repaired("", line, slips, INVENTED_SCOPE)]
    assert len(codes) > 100
    assert [code for code in codes if parse(code) is None] == []


@pytest.mark.parametrize(
    ("written", "needed", "words"),
    [
        ("for (i = 0; i < n; i++)", "for (i = 0; i <= n; i++)", "this loop goes to n, not n - 1"),
        ("for (i = 0; i < n; i++)", "for (i = 1; i < n; i++)", "this loop starts at 1, not 0"),
        ("x = a + b;", "x = a - b;", "this line says `a - b`, not `a + b`"),
    ],
)
def test_departures_are_put_in_words(written, needed, words):
    readings = (reading_of(code, Scope()) for code in (written, needed))
    assert departure(*readings) == f"the tests pass if {words}"
