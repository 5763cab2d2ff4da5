import pytest

import pseudocc
from pseudocc import syntax
from pseudocc.propose.later_uses import LaterUses
from pseudocc.propose.words import words_of
from tests.propose.lines import scope_of


@pytest.mark.parametrize(
    ("declaration", "is_too_flat"),
    [
        ("int a;", True),
        ("int a[9];", True),
        ("int a[9][9];", False),
        ("string a[9];", False),
        ("int b[9];", False),
        ("int c;", False),
    ],
)
def test_only_later_indices_count_against_a_declaration(declaration, is_too_flat):
    outline = syntax.read("print c[1]\nprint 2\nprint a[b[1]][2]\n")
    (symbol,) = scope_of(declaration).names.values()
    flaws = LaterUses(outline).flaws(outline.statements[1], [], scope_of(""), [symbol])
    assert ("too-flat" in flaws) is is_too_flat


@pytest.mark.parametrize(
    ("declaration", "flaws"),
    [
        ("int n, w, a[9];", {}),
        ("int n[9], w, a[9];", {"too-deep": 1}),
        ("int n, w, a[9][9];", {"too-deep": 1}),
        ("int n, a[9];", {"left-undeclared": 1}),
        ("int n, w, a[9], size;", {"never-used": 1}),
    ],
)
def test_a_declaration_is_held_to_the_later_uses(declaration, flaws):
    outline = syntax.read("create integers n, w and array a of size 9\nread n, w\nprint a[n]\n")
    first, declared = outline.statements[0], [*scope_of(declaration).names.values()]
    assert LaterUses(outline).flaws(first, words_of(first.text), scope_of(""), declared) == flaws


def test_a_table_is_declared_as_it_is_indexed():
    text = "a,b,c=array of 11 by 111 int\nread a[1][2], b[1][2], c[1][2]\n"
    assert "b[11][111]" in pseudocc.translate(text, style="spoc", check=False).cpp
