import pytest

from pseudocc.semantics.trees import constant
from tests.semantics.facts import symbol


@pytest.mark.parametrize(
    ("text", "style", "base"),
    [
        ("DECLARE A : ARRAY[5:9] OF INTEGER\nA[5] <- 1", "cambridge", 5),
        ("A <- [4, 5]\nDISPLAY(A[1])", "ap", 1),
        ("A <- [4, 5]\nOUTPUT A[1]", "aqa", 0),
        ("A = [4, 5]\nfor i = 1 to length(A)\n  print A[i]", "english", 1),
        ("A = [4, 5]\nfor i = 1 to length(A) - 1\n  print A[i] - A[i - 1]", "english", 0),
        ("A = [4, 5]\nfor i = 0 to 1\n  print A[i]", "book", 0),
        ("A = [4, 5]\nl = 0\nr = 1\nprint A[floor((l + r) / 2)]", "book", 0),
        ("read A\nfor i = 1 to length(A)\n  if i > 1 and A[i] = A[i-1] print i", "english", 1),
    ],
)
def test_the_first_index(text, style, base):
    assert constant(symbol(text, "A", style).bases[0]) == base


def test_an_array_that_is_never_made_gets_room():
    filled = symbol("read n\nfor i = 1 to n\n  read A[i]\nprint A[n]", "A")
    assert filled.sizes
    assert symbol("read k\nA[k] = 1\nprint A[k]", "A").type.kind == "map"
    assert symbol("read k\nA[k] = 1\nprint length of A", "A").grows


@pytest.mark.parametrize(
    "filling",
    [
        "read n, then read A[1..n]",
        "n = 1\nn = 3; for i = 1 to n: A[i] = i",
        "procedure setup()\n  global n\n  n = 3\nn = 0\nsetup(); read A[1..n]",
        "read n\nif n > 0 then read A[1..n]",
        "read n\nif n < 1 then print 0\nelse read A[1..n]",
        "for i = 1 to int(input())\n  read A[i]",
    ],
)
def test_no_size_is_worked_out_before_its_time(filling):
    filled = symbol(f"{filling}\nprint A[1]", "A")
    assert not filled.sizes
    assert filled.grows or filled.type.kind == "map"


@pytest.mark.parametrize(("body", "passing"), [("A[0] = 1", "reference"), ("print A[0]", "view")])
def test_arrays_are_passed_by_reference_through_other_calls(body, passing):
    text = f"function f(A)\n  g(A)\nfunction g(A)\n  {body}\nv = [2]\nf(v)"
    assert symbol(text, "f.A").passing == passing
