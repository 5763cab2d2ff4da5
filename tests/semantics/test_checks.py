import random
import re

import pytest

from pseudocc import api
from pseudocc.diagnostics import InputError
from pseudocc.dialects import DIALECTS
from pseudocc.options import Options
from pseudocc.search.assembling import Assembler
from pseudocc.syntax import read
from pseudocc.targets.cpp.program import spell
from tests.corpus.samples import all_samples
from tests.semantics.facts import facts_of, messages


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("read a\nprint a + b", 2, "`b` is never given a value"),
        ("read a\nprint total", 2, "`total` is never given a value"),
        ("create integer a\nread a\nprint total", 3, "`total` is never given a value"),
        ("read price\ntax = price * tax rate\nprint tax", 2, "`tax rate` is never given"),
        ("read a\nprint triple_it(a)", 2, "`triple_it` is never defined"),
        ("function f(a)\n  return a\nprint f(1, 2)", 3, "takes 1 value, but is given 2"),
        ("function f(a)\n  print a\nx = f(1)\nprint x", 3, "returns nothing"),
        ("CONSTANT Size = 3\nSize <- 4\nOUTPUT Size", 2, "`Size` is a constant"),
        ("DECLARE Born : Calendar\nOUTPUT 1", 1, "`Calendar` is not known"),
        ("read a\nif a > 1\n  break", 3, "not inside a loop"),
    ],
)
def test_errors_name_the_cause_and_the_line(text, line, words):
    ((found_line, message),) = messages(text, "error")
    assert found_line == line
    assert words in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("FOR I <- 5 TO 1\n  OUTPUT I\nNEXT I", "may never run"),
        ("Module main()\nDeclare Integer a = 1\nDeclare Real r = a / 2\nEnd Module", "dropped"),
        ("procedure f(a)\n  a = 2\nx = 1\nf(x)\nprint x", "the caller will not see"),
        ("function f(a)\n  if a > 0\n    return 1\nprint f(1)", "without returning"),
        ("A = [1, 2, 3]\nprint A[1]", "where `A` starts"),
        ("print 99999999999999999999", "last digits are lost"),
        ("create integer n\nread n\nif n\n  create integer x = 5\nprint x", "block that has ended"),
    ],
)
def test_doubts_are_warnings(text, words):
    assert any(words in message for _, message in messages(text, "warning"))
    assert not messages(text, "error")


def test_a_first_index_that_the_tests_settle_is_no_longer_in_doubt():
    text = "A = [1, 2, 3]\nprint A[1]"
    key = next(key for key in facts_of(text).chooser.met if key.startswith("base"))
    assert not facts_of(text, choices={key: "1"}).diagnostics


def test_a_variable_that_is_assigned_somewhere_starts_at_zero():
    assert not messages("read x\ntotal = total + x\nprint total", "error")


def test_damaged_programs_never_crash_the_analysis_lowering_or_spelling():
    chance = random.Random(5)
    samples = all_samples()
    analysed = 0
    for _ in range(90):
        text = chance.choice(samples).text
        words = [*re.findall(r"\w+", text), "[]", "1.5", '"s"', "x[1][2]", "f(x)", "[1, [2]]"]
        for _ in range(3):
            spot = chance.choice(list(re.finditer(r"\w+", text)))
            text = text[: spot.start()] + chance.choice(words) + text[spot.end() :]
        try:
            outline = read(text, chance.choice([None, *DIALECTS]))
        except InputError:
            continue
        planner = api.planner_for(outline, Options(without=frozenset({"model"})))
        assert spell(Assembler(planner).program(planner.best())).rows
        analysed += 1
    assert analysed > 60
