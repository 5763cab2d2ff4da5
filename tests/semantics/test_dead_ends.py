"""A misspelt name that only ever feeds itself is forgiven or pointed out."""

import re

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
    assert any(re.search(r"mean `[^`]*\bcount\b", warning) for warning in warnings(text))


def test_a_counter_that_is_used_is_left_alone():
    assert not warnings("read n\ncount = 0\nrepeat n times\n    increment count\nprint count")
