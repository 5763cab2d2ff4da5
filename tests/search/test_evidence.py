import pseudocc
from pseudocc import api, syntax
from pseudocc.judge import TestCase

ROW = "create integer n\nread n\nfor i = 0 to n exclusive\n    print i\nprint n\n"


def search(text, tests, **options):
    cases = [TestCase(str(number), *test) for number, test in enumerate(tests)]
    return api.search_outline(syntax.read(text), cases, api.Options(**options))


def test_a_difference_in_white_space_points_to_the_prints():
    found = search(ROW, [("2", "0 1 2\n"), ("3", "0 1 2 3\n")], compare="exact", budget=10)
    assert found.passed and found.trials > 1


def test_an_overflow_widens_the_integers():
    text = "create integers a, b, c\nread a and b\nset c to a * b\nprint c\n"
    result = pseudocc.translate(text, [("100000 100000", "10000000000")], strict=True, budget=10)
    assert result.status == "passed" and "long long" in result.cpp


def test_two_slips_are_found_one_after_the_other():
    text = (
        "read n\ntotal = 0\nfor i = 1 to n exclusive\n    add i to total\n"
        'print total\nif n is even, print "evn"\n'
    )
    tests = [("2", "3 even"), ("3", "6"), ("4", "10 even"), ("5", "15")]
    assert search(text, tests).passed


def test_an_open_type_goes_to_the_search():
    text, tests = "read x\nprint x + x\n", [("1.25", "2.5")]
    result = pseudocc.translate(text, tests, strict=True, style="contest")
    assert result.status == "passed" and "double x" in result.cpp
    assert any("the tests settle" in each.message for each in result.diagnostics)
