"""Paired intervals for the oracles."""

import pytest

from benchmarks.paired import gains


def test_a_gain_on_every_program_is_sure_however_much_the_programs_differ():
    first = {index: [2] + [1] * (index % 2) + [None] * (1 - index % 2) for index in range(40)}
    other = {index: [1, ranks[1]] for index, ranks in first.items()} | {99: [None]}
    assert gains(first, other, 1)["Line"] == (50, 50, 50)
    assert gains(first, other, 5) == {"Line": (0, 0, 0), "Program": (0, 0, 0)}


def test_a_gain_on_half_of_them_has_the_binomial_interval():
    first = {index: [None] for index in range(100)}
    other = {index: [1 if index % 2 else None] for index in first}
    assert gains(first, other, 1)["Program"] == pytest.approx((50, 40, 60), abs=1)
