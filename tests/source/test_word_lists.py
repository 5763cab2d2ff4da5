"""The numbers and the nesting of Word's lists."""

import pytest

from pseudocc.syntax import read
from tests.source.documents import docx, lines, paragraph, w
from tests.syntax.shape import layout


def definition(key, *levels):
    def level(at, form, text, *others):
        indent = w("pPr", w("ind", left=720 * (at + 1), hanging=360))
        return w("lvl", *others, w("numFmt", val=form), w("lvlText", val=text), indent, ilvl=at)

    return w("abstractNum", *(level(at, *x) for at, x in enumerate(levels)), abstractNumId=key)


def instance(key, defined_by, *overrides):
    return w("num", w("abstractNumId", val=defined_by), *overrides, numId=key)


USUAL = ("decimal", "%1."), ("lowerLetter", "%2."), ("lowerRoman", "%3.")
NUMBERING = "".join(
    [
        definition(1, *USUAL),
        definition(2, *USUAL),
        definition(3, ("decimal", "Step %1:", w("start", val=5)), ("decimal", "%1.%2")),
        definition(4, ("bullet", "o"), ("bullet", "o")),
        definition(5, ("upperRoman", "%1."), ("decimal", "%2)", w("lvlRestart", val=0))),
        *(instance(key, key) for key in range(1, 6)),
        instance(6, 1),
        instance(7, 1, w("lvlOverride", w("startOverride", val=1), ilvl=0)),
    ]
)


def item(text, key, level=0, others=""):
    return paragraph(text, settings=w("numPr", w("ilvl", val=level), w("numId", val=key)) + others)


@pytest.mark.parametrize(
    ("items", "labels"),
    [
        ([(1, 0), (1, 0), (2, 0), (1, 0)], "1. 2. 1. 3."),
        ([(1, 0), (6, 0), (7, 0), (7, 0)], "1. 2. 1. 2."),
        ([(1, 0), (1, 1), (1, 2), (1, 2), (1, 1), (1, 0), (1, 1)], "1. a. i. ii. b. 2. a."),
        ([(3, 0), (3, 1), (3, 1), (3, 0), (3, 1)], "5. 5.1. 5.2. 6. 6.1."),
        ([(1, 0), (4, 0), (0, 0), (1, 0)], "1. - x 2."),
        ([(5, 0), (5, 1), (5, 0), (5, 1)], "1. 1. 2. 2."),
        ([(99, 0), (99, 0)], "1. 2."),
    ],
)
def test_each_list_counts_as_word_counts_it(items, labels):
    body = "".join(item("x", *place) for place in items)
    assert [line.split()[0] for line in lines(body, numbering=NUMBERING)] == labels.split()


def test_an_empty_item_takes_a_number_and_a_deleted_one_does_not():
    body = item("a", 1) + item("", 1) + item("", 1, others=w("rPr", w("del"))) + item("b", 1)
    assert [line.strip() for line in lines(body, numbering=NUMBERING)] == ["1. a", "2.", "3. b"]


@pytest.mark.parametrize("key", [1, 3, 4, 5, 99])
def test_levels_are_blocks(key):
    steps = [("read n", 0)] * 9 + [("if n > 0", 0), ("print n", 1), ("print 1", 1), ("print 2", 0)]
    body = "".join(item(text, key, level) for text, level in steps) + item("", key)
    found = read(docx(body, numbering=NUMBERING))
    assert layout(found.statements) == "1 2 3 4 5 6 7 8 9 10[11 12] 13"


@pytest.mark.parametrize("key", [1, 4])
def test_a_list_may_stand_among_plain_lines(key):
    body = paragraph("read n") + item("if n > 0", key) + item("print n", key, 1)
    found = read(docx(body + item("print 1", key) + paragraph("print 2"), numbering=NUMBERING))
    assert layout(found.statements) == "1 2[3] 4 5"
    assert not found.diagnostics


def test_a_jump_goes_to_the_step_that_the_writer_sees():
    body = item("Author: Ann", 2) + item("read n", 1) + item("if n > 0", 1)
    body += item("print n", 1, 1) + item("print 0", 1, 1) + item("if n < 0, go to step 2", 1)
    found = read(docx(body, numbering=NUMBERING))
    assert [(s.span.line, s.label) for s in found.walk() if s.label] == [(3, "2")]
