from pseudocc.batch.submissions import Mark, mark_of
from pseudocc.diagnostics import InputError, Span
from pseudocc.translation import Translation


def test_a_repair_stands_apart_from_the_score():
    repair = "line 4: says exclusive"
    for status, marked in (("passed", "repaired"), ("failed", "failed")):
        translation = Translation("", status, "english", (), passed_as_written=1, repairs=(repair,))
        assert mark_of("a", translation, 3) == Mark("a", marked, 1, 3, repair)
    refused = mark_of("b", InputError("too long", Span(2)), 3)
    assert refused == Mark("b", "refused", 0, 3, message="line 2: too long")
