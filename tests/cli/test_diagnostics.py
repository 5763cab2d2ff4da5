import pytest

from pseudocc.control_codes import harmless
from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.serialise import diagnostic_to_json


def at(text, part):
    start = text.index(part)
    return Diagnostic("error", "wrong", Span(1, text, start, start + len(part)))


@pytest.mark.parametrize(
    ("text", "part", "carets"),
    [
        ("  x <- A[9] + 1", "A[9]", "     ^^^^"),
        ("\tx\t<- y", "y", "     ^"),
        ('print "合計", 数', "数", "              ^^"),
        ('print "e\u0301\x1b", y', "y", "               ^"),
    ],
)
def test_carets_stand_under_the_part(text, part, carets):
    assert harmless(at(text, part).render()).split("\n")[2] == f"    {carets}"


def test_a_whole_line_has_no_carets():
    whole = at("  print x", "print x")
    assert whole.render("f") == "f:1: error: wrong\n    print x"
    assert diagnostic_to_json(whole)["columns"] is None
    assert diagnostic_to_json(at("  print x", "x"))["columns"] == [9, 9]
