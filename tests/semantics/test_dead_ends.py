"""A misspelt name that only ever feeds itself is forgiven or pointed out."""

import pytest

import pseudocc


def warnings(text):
    found = pseudocc.translate(text, check=False).diagnostics
    return [f"{d.message} {d.hint}" for d in found if d.severity == "warning"]


@pytest.mark.parametrize("start", ["count = 0", "create integers n, count = 0"])
@pytest.mark.parametrize(
    "slip", ["increment cuont", "increment coumt", "add 1 to counts", "cnt = cnt + 1"]
)
def test_the_meant_name_is_given(start, slip):
    text = f"{start}\nread n\nrepeat n times\n    {slip}\nprint count"
    assert any("mean `count`" in warning for warning in warnings(text))


def test_a_counter_that_is_used_is_left_alone():
    assert not warnings("read n\ncount = 0\nrepeat n times\n    increment count\nprint count")


@pytest.mark.parametrize("slip", ["increment cuont", "cnt = cnt + 1"])
def test_to_mend_a_contest_counter_is_a_departure(slip):
    text = f"create integers n, count = 0\nread n\nrepeat n times\n    {slip}\nprint count"
    strict = pseudocc.translate(text, [("3", "3")], strict=True, to="python")
    assert (strict.status, strict.passed_as_written) == ("failed", 0)
    assert strict.repairs[0].startswith("line 4: the tests pass if this line says `")
    lenient = pseudocc.translate(text, [("3", "3")], to="python")
    assert lenient.status == "passed"
    assert any("is taken to mean `count`" in each.message for each in lenient.diagnostics)
