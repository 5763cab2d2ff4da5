"""What the text of a Word file is read as."""

import random

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.source import source_of
from tests.source.documents import (
    STRICT,
    docx,
    equation,
    lines,
    math,
    paragraph,
    run,
    table,
    terms,
    w,
)

UP, DOWN = w("vertAlign", val="superscript"), w("vertAlign", val="subscript")
HALF = math("f", num="1", den="2")


def font(name):
    return w("rFonts", ascii=name, hAnsi=name)


def symbol(name, code):
    return w("r", w("sym", font=name, char=code))


def field(instruction, *result):
    begin, separate, end = (
        w("r", w("fldChar", fldCharType=x)) for x in ("begin", "separate", "end")
    )
    return (
        begin
        + w("r", w("instrText", instruction))
        + separate * bool(result)
        + "".join(result)
        + end
    )


def drawing(*content, place="x:inline"):
    return w("r", w("drawing", w(place, *content)))


def box(*texts, place="x:anchor"):
    """As Word saves it: once as a drawing, and once more for older programs."""
    content = w("txbxContent", *map(paragraph, texts))
    forms = w("x:Choice", w("drawing", w(place, content))), w("x:Fallback", w("pict", content))
    return w("r", w("x:AlternateContent", *forms))


def control(content, settings=""):
    return w("sdt", w("sdtPr", settings), w("sdtContent", content))


READINGS = [
    (["a", w("del", w("r", w("delText", " + 1"))), w("ins", run(" * 3"))], "a * 3"),
    ([w("moveFrom", run("b ")), "a", w("moveTo", run(" b"))], "a b"),
    (["a", w("ins", w("del", run("b")))], "a"),
    (["a", run("b", w("rPrChange", w("rPr", w("strike"))))], "ab"),
    (["a", control(run("b")), w("smartTag", run("c")), w("hyperlink", run("d"))], "abcd"),
    (["a", control(run("Click here"), w("showingPlcHdr"))], "a"),
    (["a", run("b", w("strike")), run("c", w("dstrike")), run("d", w("vanish"))], "a"),
    (["a", run("b", w("strike", val="0"))], "ab"),
    ([run('print "hi"', w("caps"))], 'PRINT "HI"'),
    (["a", w("r", w("noBreakHyphen"), w("softHyphen"), w("t", "1"))], "a-1"),
    (["a", symbol("Wingdings", "F0DF"), symbol("Symbol", "F0B9"), symbol("Arial", "2264")], "a←≠≤"),
    ([run("¬ £ p \uf0b3", font("Symbol")), run("ß", font("Wingdings")), "¬"], "← ≤ π ≥←¬"),
    (["3", run("2", UP), " + 1"], "3^2 + 1"),
    (["2", run("n", UP), run(" - 1 ", UP), "mod 7"], "2^(n - 1) mod 7"),
    (["2", run("3", w("position", val=8))], "2^3"),
    (["x", run("2", UP), "y"], "x^2 y"),
    (['print "1', run("st", UP), " m", run("2", UP), '", m', run("2", UP)], 'print "1st m²", m^2'),
    (["print 'CO", run("2", DOWN), "'"], "print 'CO₂'"),
    ([run("all small", UP)], "all small"),
    (["x", run("1", DOWN), " + v", run("max", DOWN)], "x1 + v_max"),
    (["a", run("1", DOWN), " + a", run("i+1", DOWN)], "a[1] + a[i+1]"),
    (["a", run("1", DOWN), " + a[2]"], "a[1] + a[2]"),
    (["3 + ", equation(math("f", num="n+2", den="4"))], "3 + ((n+2) / 4)"),
    ([equation("a", HALF, "b")], "a * (1 / 2) * b"),
    ([equation("Coun", math("sSup", e="t", sup="n-1"), "y")], "Count^(n-1) * y"),
    ([equation(math("sSubSup", e="a", sub="i", sup="2"))], "a[i]^2"),
    ([equation(math("sSup", e="2", sup=math("sSub", e="x", sub="1")))], "2^x1"),
    ([equation("2", math("rad", deg="", e="𝑥+1"))], "2 * sqrt(x+1)"),
    ([equation(math("rad", deg="3", e="x"))], "(x^(1.0 / 3))"),
    ([equation(math("d", w("m:begChr", val="⌊") + w("m:endChr", val="⌋"), e="x"))], "⌊x⌋"),
    ([equation(math("func", fName="sin", e="x"))], "sin(x)"),
    ([equation(math("func", fName="sin", e=math("d", e="x")))], "sin(x)"),
    ([equation("a", w("del", terms("+1")), w("ins", terms("+2")))], "a+2"),
    (
        [equation("a", w("m:r", w("del", w("m:t", "+1"))), w("m:r", w("ins", w("m:t", "+2"))))],
        "a+2",
    ),
    ([equation("a", w("m:r", w("rPr", w("strike")), w("m:t", "+1")))], "a"),
    (["go to step ", field("REF _Ref1 \\r", run("4"))], "go to step 4"),
    (["a", field('XE "index"'), w("fldSimple", run("7"), instr="=3+4")], "a7"),
    (["x = ", box("5", place="x:inline"), " + 1"], "x = 5 + 1"),
    (
        [
            "a",
            drawing(w("x:blip"), w("x:decorative", val=1)),
            w("r", w("pict", w("x:rect", hr="t"))),
        ],
        "a",
    ),
    (["a", w("del", drawing(w("x:blip")))], "a"),
]


@pytest.mark.parametrize(("content", "text"), READINGS, ids=[text for _, text in READINGS])
def test_a_line_is_read_as_it_is_shown(content, text):
    assert lines(paragraph(*content)) == [text]
    assert lines(paragraph(*content), namespaces=STRICT, main="document2.xml") == [text]


@pytest.mark.parametrize(
    ("part", "name"),
    [
        (drawing(w("x:blip")), "a picture"),
        (w("r", w("pict", w("x:imagedata"))), "a picture"),
        (drawing(w("x:chart")), "a chart"),
        (drawing(w("x:relIds")), "a SmartArt diagram"),
        (drawing(w("x:wsp")), "a drawn shape"),
        (drawing(w("x:wgp", w("txbxContent", paragraph("a")))), "a group of shapes"),
        (box("a") + box("b"), "the order of these floating text boxes"),
        (w("r", w("object", w("x:OLEObject", ProgID="Excel.Sheet"))), "an embedded object"),
        (w("r", w("object", w("x:OLEObject", ProgID="Equation.3"))), "Equation Editor"),
        (w("r", w("contentPart")), "handwriting"),
        (w("subDoc"), "an embedded document"),
        (symbol("Webdings", "F033"), 'symbol 51 of the font "Webdings"'),
        (symbol("Mystery", "F033"), 'symbol 51 of the font "Mystery"'),
        (field("EQ \\f(1,2)"), "the EQ field"),
        (field("FORMDROPDOWN", ""), "the FORMDROPDOWN field"),
        (field("FORMCHECKBOX", ""), "the FORMCHECKBOX field"),
        (w("fldSimple", instr="SYMBOL 172"), "the SYMBOL field"),
        (equation(math("nary", e="i")), "a sum, product or integral sign"),
        (equation(math("m")), "a matrix"),
        (equation(math("bar", e="x")), "a bar"),
        (equation(math("f", w("m:type", val="noBar"), num="n", den="k")), "binomial"),
        (equation("2", HALF), "a mixed number"),
        (run("1010") + run("2", DOWN), "a subscript on a number"),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_a_part_with_no_reading_is_refused_by_name_and_line(part, name):
    with pytest.raises(InputError, match=f"{name}.* cannot be read") as refusal:
        lines(table(["read x"], [""]) + paragraph("print ", part) + paragraph("print x"))
    assert refusal.value.diagnostic.span.line == 3


def test_a_field_that_never_ends_does_not_swallow_the_rest():
    with pytest.raises(InputError, match="a field that never ends"):
        lines(paragraph("a", w("r", w("fldChar", fldCharType="begin"))) + paragraph("b"))


def test_each_part_that_is_left_out_is_named():
    body = paragraph(field("TOC \\o", run("Task 1"))) + paragraph(run("x = 1", w("strike")))
    body += paragraph("print 2", w("r", w("rPr", UP), w("footnoteReference", id=2)))
    body += paragraph("print 3", run("0", w("vanish")), w("r", w("commentReference", id=0)))
    parts = {
        "footnotes": w("footnote", paragraph("or 4"), id=2),
        "comments": w("comment", paragraph("Why?"), id=0),
        "header": paragraph("Ann Lee"),
        "footer": paragraph("1"),
    }
    source = source_of(docx(body, **parts))
    assert source.lines == ("", "", "print 2", "print 3")
    assert [(note.span and note.span.line, note.message) for note in source.notes] == [
        (None, 'the page header is not part of the program: "Ann Lee"'),
        (1, 'the table of contents is not part of the program: "Task 1"'),
        (2, 'struck-out text is not part of the program: "x = 1"'),
        (3, 'the footnote is not part of the program: "or 4"'),
        (4, 'the comment is not part of the program: "Why?"'),
        (4, 'hidden text is not part of the program: "0"'),
    ]


def test_a_step_in_a_headings_style_does_not_vanish_in_silence():
    heading = w("pStyle", val="Heading2")
    body = paragraph("x = 1") + paragraph(settings=heading) + paragraph("x = 2", settings=heading)
    (note,) = source_of(docx(body)).notes
    assert note.span.line == 3 and "read as a title" in note.message


def test_styles_strike_hide_and_raise_too():
    styles = (
        w("style", w("rPr", w("strike")), styleId="Gone")
        + w("style", w("basedOn", val="Gone"), styleId="Child")
        + w("style", w("rPr", w("vanish")), w("basedOn", val="Secret"), styleId="Secret")
        + w("style", w("rPr", UP), styleId="Power")
        + w("style", w("name", val="heading 1"), styleId="berschrift1")
    )
    gone, secret, power = (w("rStyle", val=name) for name in ("Gone", "Secret", "Power"))
    body = paragraph("Task", settings=w("pStyle", val="berschrift1"))
    body += paragraph("2", run("1", gone), run("5", secret), run("3", power))
    kept = run("b", w("strike", val="false")), run("c", gone)
    body += paragraph("a", *kept, settings=w("pStyle", val="Child"))
    assert lines(body, styles=styles) == ["# Task", "2^3", "bc"]


def test_a_deleted_paragraph_mark_joins_two_lines():
    joined = paragraph("print a", settings=w("rPr", w("del"))) + paragraph(" + 1")
    assert lines(joined) == ["print a + 1"]


def test_boxes_and_controls_are_read_once_and_in_place():
    body = paragraph("a", box("b", "c")) + control(paragraph("d")) + paragraph(box("e"))
    body += paragraph(w("m:oMathPara", equation("f"), equation("g")))
    assert lines(body + paragraph("h", w("r", w("br")), "i")) == list("abcdefghi")


def test_a_tab_is_as_wide_as_the_indent_that_word_makes_of_it():
    body = paragraph(w("r", w("tab")), "a") + paragraph("b", settings=w("ind", firstLine=720))
    body += paragraph("c", settings=w("ind", start="36pt"))
    body += paragraph("d", settings=w("pStyle", val="Inner"))
    styles = w("style", w("pPr", w("ind", left=720)), styleId="Inner")
    assert lines(body, styles=styles) == [" " * 8 + letter for letter in "abcd"]


def test_a_table_keeps_its_line_numbers_its_indents_and_its_values():
    rows = ["1", "if a", ""], ["2", "", "go to 1"], ["", "x =", "5"]
    assert lines(table(*rows)) == ["1.  if a", "2.      go to 1", "    x =", "    5"]
    assert lines(table(["a"], ["5"])) == ["a", "5"]
    numbers, code = paragraph("01") + paragraph("02"), paragraph("a") + paragraph("b")
    assert lines(table([numbers, code])) == ["1.  a", "2.  b"]
    with pytest.raises(InputError, match="line numbers that do not match"):
        lines(table([numbers, code + code]))


def test_a_deleted_row_is_not_read():
    row = w("tr", w("trPr", w("del")), w("tc", paragraph("a")))
    assert lines(w("tbl", row, control(w("tr", w("tc", paragraph("b")))))) == ["b"]


def test_no_way_of_editing_a_text_changes_it():
    chance = random.Random(1)
    wrappers = ["ins", "moveTo", "hyperlink", "smartTag", "customXml", "dir", "newerThanUs"]
    unseen = [w("del", run("x")), run("x", w("strike")), run("x", w("vanish")), w("proofErr")]
    unseen += [field("XE x"), w("moveFrom", equation("x")), ""]

    def edited(text):
        if len(text) > 1 and chance.random() < 0.7:
            cut = chance.randrange(1, len(text))
            inner = edited(text[:cut]) + chance.choice(unseen) + edited(text[cut:])
        else:
            inner = run(text, chance.choice(["", w("b"), font("Consolas")]))
        return chance.choice([inner, control(inner), w(chance.choice(wrappers), inner)])

    def placed(block):
        return chance.choice([block, control(block), table([block]), w("ins", block)])

    for _ in range(150):
        texts = chance.choices(["read n", "  x ← x + 1", 'print "a < b"', "12"], k=4)
        assert lines("".join(placed(paragraph(edited(text))) for text in texts)) == texts
