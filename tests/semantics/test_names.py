import pytest

from pseudocc.semantics.names.spellings import legal, nearest
from tests.semantics.facts import facts_of, messages, symbol


def names(text):
    return set(facts_of(text).program.top.symbols)


def test_case_and_word_breaks_do_not_count():
    assert names("read hours worked\nprint HoursWorked + HOURS_WORKED") == {"hours_worked"}


def test_letters_that_are_both_set_stay_apart():
    assert names("read n\nN = 2 * n\nprint N, n") == {"n", "N"}
    assert names("read n\nprint N + 1") == {"n"}


def test_a_misspelling_is_forgiven_with_a_warning():
    text = "total = 5\nprint totl + 1"
    assert names(text) == {"total"}
    assert messages(text, "warning") == [(2, "`totl` is taken to mean `total`")]


@pytest.mark.parametrize(
    ("name", "other"), [("num1", "num2"), ("rate", "date"), ("tax_rate", "tax"), ("i", "j")]
)
def test_near_names_that_are_not_slips(name, other):
    assert nearest(name, [other]) is None


def test_only_the_words_of_cpp_are_renamed():
    assert [legal(name) for name in ("class", "index", "größe", "x'")] == [
        "class_",
        "index",
        "größe",
        "x_prime",
    ]


def test_a_function_that_sets_a_name_first_has_its_own():
    text = "function f(x)\n  t = x * 2\n  return t\nt = 1\nprint f(3) + t"
    assert not symbol(text, "f.t").shared


def test_a_function_that_only_updates_a_name_shares_it():
    assert symbol("function f()\n  t = t + 1\nt = 1\nf()\nprint t", "f.t").shared
