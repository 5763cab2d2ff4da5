import pytest

from tests.semantics.facts import facts_of, messages, type_of


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("read x\nprint x + 1", "x", "number"),
        ("read x\ny = x * 0.5\nprint y", "x", "real"),
        ("read x\nt = 0\nt = t + x\nprint t / 4", "x", "number"),
        ("read x\nt = 0\nt = t + x\nprint t * 0.25", "x", "real"),
        ("read x\nprint x ^ 30 / 7", "x", "real"),
        ("read x\nprint x mod 2\nprint x * 0.5", "x", "integer"),
        ("read n\nfor i = 1 to n\n  print i / n", "n", "integer"),
        ("read w\nprint length of w", "w", "string"),
        ("read n\nprint length of n\nprint n * 2", "n", "integer"),
        ('read w\nif w = "yes" print 1', "w", "string"),
        ('read who\nprint "Hi " + who', "who", "string"),
        ('print "Your name?"\nread x\nprint x', "x", "string"),
        ("read price\nprint price", "price", "real"),
        ("read w\nfor each c in w\n  print c", "c", "character"),
        ("v = []\nappend 1.5 to v\nprint v", "v", "list of real"),
        ("read word\nseen[word] = true\nprint seen[word]", "seen", "map of boolean"),
        ("function f(a)\n  return a[0] / 2\nread x\nprint f([x])", "f.a", "list of number"),
        ('function f(a)\n  return a\ny = f("s")\nprint y', "y", "string"),
    ],
)
def test_types_follow_use(text, name, expected):
    assert type_of(text, name, "english") == expected


def test_an_input_without_evidence_is_any_number_with_a_warning():
    text = "read x\nprint x"
    assert type_of(text, "x") == "number"
    assert [line for line, _ in messages(text, "warning")] == [1]


def test_a_choice_overrules_the_default():
    text = "read x\ny = x\nprint y"
    (choice,) = facts_of(text).chooser.met.values()
    assert list(choice.options) == ["number", "integer", "string"]
    for option in choice.options:
        assert type_of(text, "y", choices={choice.key: option}) == option


@pytest.mark.parametrize(
    ("text", "style", "expected"),
    [
        ("read a, b\nq = a / b\nprint q", "english", "real"),
        ("read a\nq = a / 2\nprint q, a mod 2", "english", "real"),
        ("read a\nv = [1, 2]\nq = a / 2\nprint v[q]", "english", "integer"),
        ("DECLARE a : INTEGER\nINPUT a\nq <- a / 2\nOUTPUT q", "cambridge", "real"),
        ("Declare Integer a\nInput a\nSet q = a / 2\nDisplay q", "textbook", "integer"),
    ],
)
def test_what_a_slash_means(text, style, expected):
    assert type_of(text, "q", style) == expected


def test_tests_may_overrule_a_division():
    text = "declare a as integer\nread a\nq = a / 2\nprint q"
    key = next(c.key for c in facts_of(text, "book").chooser.met.values() if "`/`" in c.about)
    assert type_of(text, "q", "book") == "integer"
    assert type_of(text, "q", "book", {key: "real division"}) == "real"


def test_tests_cannot_make_a_real_division_drop_its_fraction():
    choices = facts_of("read a, b\nq = a / b\nprint q").chooser.met.values()
    assert not any("`/`" in choice.about for choice in choices)
