import pytest
from pseudocc.cpp.checking import check
from pseudocc.cpp.scope import Scope
from pseudocc.cpp.types import INT, CppType

DECLARATIONS = "int n, a[9]; long long big; string s; vector<int> v; char t[9], u[9]; double d;"
SCOPE = Scope().declare(check(DECLARATIONS, Scope()).declared)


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
        ("n = max(n, big);", "mixed"),
        ("n[0] = 1;", "type"),
        ('if (s[0] == "a")', "type"),
        ("if (t == u)", "type"),
        ("v.push(1);", "type"),
        ("n = d % 2;", "type"),
        ("cin >> v;", "type"),
        ("int b[1e5];", "type"),
        ("break;", "syntax"),
        ("n = = 1;", "syntax"),
    ],
)
def test_faults(code, fault):
    assert [each.kind for each in check(code, SCOPE).faults] == ([fault] if fault else [])


def test_a_counter_belongs_to_its_block():
    effect = check("for (int i = 0; i < n; i++)", SCOPE)
    inside = effect.inside(SCOPE)
    assert effect.declared == ()
    assert inside.get("i") == INT and inside.in_loop


def test_a_function_is_known_inside_and_after():
    effect = check("bool odd(int x)", Scope())
    assert dict(effect.declared) == {"odd": CppType("function", (INT, CppType("bool")))}
    assert check("return odd(x - 2);", effect.inside(Scope())).faults == ()
    assert check("return odd(x, x);", effect.inside(Scope())).faults != ()
