"""Shorthand of books and contests that has no sure meaning. ` / ` stands for a line break."""

import pytest

from tests.syntax.shape import doubts, lines, told


@pytest.mark.parametrize("series", ["1, 2, 5, ..., n", "1, 4, 8, ..., n^2"])
def test_a_series_with_unequal_steps_has_no_reading(series):
    header = lines(f"n ← 9 / for i = {series} do /     print i").statements[1]
    assert header.readings == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("print argmin(i - j for i in 1..n for j in 1..n)", "argmin takes one variable"),
        (
            "repeat /     if n = 3 then continue /     n ← n - 1 / until sum(i for i in 1..n) < 4",
            "a comprehension cannot stand in this test",
        ),
    ],
)
def test_what_cannot_be_spelt_out_is_refused(text, message):
    assert message in str(doubts(f"n ← 9 / {text}"))


@pytest.mark.parametrize(
    ("others", "part", "end", "is_warned"),
    [
        ("B ← A[1 : n]", "p : q", "q", False),
        ("B ← A[q + 1 : n]", "p : q", "q", False),
        ("B ← A[:p]", "p : q", "q - 1", False),
        ("B ← A[q : n]", "p : q", "q - 1", False),
        ("B ← A", "p : q", "q", True),
        ("B ← A", "p : p + q", "p + q - 1", True),
    ],
)
def test_other_lines_show_whether_a_colon_takes_its_end_in(others, part, end, is_warned):
    start = f"A ← [4, 5, 6] / read n, p, q / {others} / print A"
    assert told(f"{start}[{part}]").endswith(f"print slice(A, p, {end})")
    assert bool(doubts(f"{start}[{part}]")) == is_warned


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("h ← ⌊lg n⌋ + log₁₀ n", "h ← ⌊lg(n)⌋ + log_10(n)"),
        ("A ← ⟨n, 2⟩", "A ← [n, 2]"),
        ("F(x) /     return failure", 'F(x) /     return "failure"'),
        ("A[0] ← 1 / copy A[0..n] to B[1..n + 1]", "A[0] ← 1 / B[1..n + 1] ← A[0..n]"),
        ("A ← [n] / A ← rest(A)", "A ← [n] / A ← A[1:]"),
        (
            "A ← [n] / for each x with index i in A /     print i",
            "A ← [n] / for (i, x) in enumerate(A) /     print i",
        ),
        (
            "Let q and r be the quotient and remainder, respectively, of n divided by 7",
            "(q, r) ← [n div 7, n mod 7]",
        ),
        (
            "Algorithm F(X) /     Input array X of numbers /     Output its size /     return n",
            "Algorithm F(X) /     return n",
        ),
        (
            "procedure f((u, v)) /     print u",
            "procedure f(u_v_tuple) /     (u, v) = u_v_tuple /     print u",
        ),
    ],
)
def test_a_notation_of_books_has_a_plain_equal(written, plain):
    assert told(f"n ← 9 / {written}") == told(f"n ← 9 / {plain}")
