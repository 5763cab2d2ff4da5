import pytest

from pseudocc.semantics.names.spellings import legal, nearest
from tests.semantics.facts import facts_of, messages, symbol


def names(text):
    return set(facts_of(text).top.symbols)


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


def test_a_name_changes_only_as_far_as_an_identifier_needs():
    assert [legal(name) for name in ("class", "größe", "x'")] == ["class", "größe", "x_prime"]


def test_the_end_of_one_phrase_stands_for_it():
    text = "read exam mark\nif mark > 9, set mark to 9\nprint exam mark"
    assert names(text) == {"exam_mark"}
    assert (2, "`mark` is taken to mean `exam_mark`") in messages(text, "warning")


@pytest.mark.parametrize(
    "text",
    [
        "read exam mark\nmark = 5\nprint mark + exam mark",
        "read exam mark\nread test mark\nadd 5 to mark\nprint mark, exam mark, test mark",
        "read exam_mark\nadd 5 to mark\nprint mark, exam_mark",
    ],
)
def test_but_not_if_it_could_be_something_else(text):
    assert {"mark", "exam_mark"} <= names(text)


def test_a_function_that_sets_a_name_first_has_its_own():
    text = "function f(x)\n  t = x * 2\n  return t\nt = 1\nprint f(3) + t"
    assert not symbol(text, "f.t").shared


def test_a_function_that_only_updates_a_name_shares_it():
    assert symbol("function f()\n  t = t + 1\nt = 1\nf()\nprint t", "f.t").shared
