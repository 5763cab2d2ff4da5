import pytest

from pseudocc.drafts import drafts_of
from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.options import Options
from pseudocc.web.examples import load_examples
from pseudocc.web.flowchart import MOST_BOXES, flowcharts


def charts_of(text, style=None):
    (draft, *_), _ = drafts_of(text, style, (), Options(check=False))
    assembler = draft.account.assembler
    return flowcharts(assembler.program(draft.first), assembler.statements)


def arrows(chart):
    words = [box["text"] for box in chart["boxes"]]
    return {f"{words[a['from']]} -{a['label']}> {words[a['to']]}" for a in chart["arrows"]}


def test_until_goes_round_on_no_and_a_line_of_several_statements_is_taken_apart():
    text = "REPEAT\n  INPUT n // any\n  IF n > 2 THEN OUTPUT n MOD 2 ELSE n ← n + 1\nUNTIL n = 0\n"
    assert arrows(charts_of(text)[0]) == {
        "Start -> INPUT n",
        "INPUT n -> n > 2?",
        "n > 2? -yes> output n MOD 2",
        "n > 2? -no> n ← n + 1",
        "output n MOD 2 -> n = 0?",
        "n ← n + 1 -> n = 0?",
        "n = 0? -no> INPUT n",
        "n = 0? -yes> End",
    }


def test_jumps_are_arrows():
    text = (
        "for i from 1 to 9\n    if i = 2\n        continue\n    if i = 5\n        break\n"
        "    print i\nprint 0\n"
    )
    assert arrows(charts_of(text)[0]) >= {
        "i = 2? -yes> for i from 1 to 9",
        "i = 5? -yes> print 0",
        "print i -> for i from 1 to 9",
        "for i from 1 to 9 -done> print 0",
    }
    steps = "1. Read n\n2. If n = 0, go to step 5\n3. n ← n - 1\n4. Go to step 2\n5. Print n\n"
    assert arrows(charts_of(steps)[0]) >= {"n = 0? -yes> Print n", "n ← n - 1 -> n = 0?"}


def test_each_routine_has_a_chart_after_the_main_program():
    text = (
        "FUNCTION Twice(X : INTEGER) RETURNS INTEGER\n  RETURN 2 * X\nENDFUNCTION\nOUTPUT Twice(4)"
    )
    main, twice = charts_of(text)
    assert (main["name"], arrows(twice)) == ("Main program", {"Twice(X) -> RETURN 2 * X"})
    assert [box["line"] for box in twice["boxes"]] == [1, 2]


@pytest.mark.parametrize("example", load_examples(), ids=lambda example: example["style"])
def test_every_box_of_an_example_is_reached_and_has_its_ways_out(example):
    for chart in charts_of(example["text"], example["style"]):
        assert {arrow["to"] for arrow in chart["arrows"]} == set(range(1, len(chart["boxes"])))
        for at, box in enumerate(chart["boxes"][1:], start=1):
            ways = {"decision": 2, "loop": 2, "terminal": 0}.get(box["shape"], 1)
            assert sum(arrow["from"] == at for arrow in chart["arrows"]) == ways, box


def test_an_unknown_kind_of_statement_is_a_step_and_a_huge_chart_is_left_out():
    @frozen
    class Novel(ir.Statement):
        body: ir.Body

    def chart(*body):
        return flowcharts(ir.Program((ir.Function(ir.MAIN, (), body),)), {})[0]

    novel = Novel((ir.Return(),), span=ir.Span(1, "with care"))
    assert arrows(chart(novel)) == {"Start -> with care", "with care -> return"}
    assert chart(*[ir.Print(())] * MOST_BOXES)["boxes"] == []
