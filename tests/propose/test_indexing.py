import pytest

import pseudocc
from pseudocc import syntax
from pseudocc.propose.indexing import Indexing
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
    assert Indexing(outline).is_too_flat(outline.statements[1], symbol) is is_too_flat


def test_a_table_is_declared_as_it_is_indexed():
    text = "a,b,c=array of 11 by 111 int\nread a[1][2], b[1][2], c[1][2]\n"
    assert "b[11][111]" in pseudocc.translate(text, style="spoc", check=False).cpp
