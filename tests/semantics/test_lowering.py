"""Lowering is the one type checker. Lines of C++ go through it too."""

import pytest

from pseudocc.ir import types as d
from pseudocc.ir.scope import Scope
from pseudocc.propose.lifted import in_cpp
from pseudocc.targets.cpp.program import spell_line
from tests.ir.programs import scope_after

SCOPE = scope_after(
    "int n, a[9]; long long big; string s; vector<int> v; char t[9], u[9]; double d;"
)


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("for (int i = 0; i < n; i++) cin >> a[i];", None),
        ("for (auto x : v) n += x;", None),
        ("sort(v.begin(), v.end(), greater<int>());", None),
        ("set<int>::iterator it;", None),
        ("int twice(int x);", None),
        ("m++;", "undeclared"),
        ("for (int i = 0; i < n; i++) ; i++;", "undeclared"),
        ("int n;", "redeclared"),
        ("n[0] = 1;", "type"),
        ("v.substr(1);", "type"),
        ("n = d % 2;", "type"),
        ("cin >> v;", "type"),
        ("break;", "form"),
    ],
)
def test_faults(code, fault):
    assert [each.kind for each in in_cpp(code, SCOPE).faults] == ([fault] if fault else [])


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ('if (s[0] == "a")', "if (s[0] == 'a')"),
        ("if (t == u)", "if (strcmp(t, u) == 0)"),
        ("v.push(1);", "v.push_back(1);"),
        ("n = t[0] + atoi(t);", "n = t[0] + atoi(t);"),
        ("n = max(n, big);", "n = max<long long>(n, big);"),
        ("int b[1e5];", "int b[(long long)1e5];"),
    ],
)
def test_a_line_is_spelt_as_it_is_meant(code, meant):
    line = in_cpp(code, SCOPE)
    assert (line.faults, spell_line(line.statements)) == ((), meant)


def test_what_does_not_lift_stays_as_it_is():
    assert [each.code for each in in_cpp("n = = 1;", SCOPE).statements] == ["n = = 1;"]


def test_a_counter_belongs_to_its_block():
    line = in_cpp("for (int i = 0; i < n; i++)", SCOPE)
    inside = line.inside(SCOPE)
    assert line.declared == ()
    assert inside.get("i") == d.INT and inside.in_loop


def test_a_function_is_known_inside_and_after():
    line = in_cpp("bool odd(int x)", Scope())
    assert [(each.name, each.type) for each in line.declared] == [
        ("odd", d.DataType("function", (d.INT, d.BOOLEAN)))
    ]
    assert in_cpp("return odd(x - 2);", line.inside(Scope())).faults == ()
    assert in_cpp("return odd(x, x);", line.inside(Scope())).faults != ()
