"""When the reader is asked, and how it works with the grammar."""

import pytest

import pseudocc
from pseudocc import free_english
from pseudocc.diagnostics import InputError
from pseudocc.reader import opening
from pseudocc.reader.checkpoint import UnavailableError
from tests.reader.scripted import Script, output, remarks

FREE = ("Whatever n comes to, holler thrice as much", "print(3 * n)")


@pytest.fixture
def reader(monkeypatch):
    """Installs a script as the built-in reader."""
    monkeypatch.delenv("PSEUDOCC_READER")
    monkeypatch.setattr(free_english, "_reported", set())

    def install(script):
        def open_reader(folder, announce):
            if isinstance(script, Exception):
                raise script
            return script

        monkeypatch.setattr(opening, "open_reader", open_reader)
        return script

    return install


def translate(text, *tests, **options):
    return pseudocc.translate(text, *tests, **{"to": "python", "check": bool(tests)} | options)


@pytest.mark.parametrize(
    "text",
    [
        "read n\nprint n * 2\n",
        "read d\nif d = 6 or 7 then\n    print d\n",
        "DECLARE N : INTEGER\nINPUT N\nIF N > THEN\n  OUTPUT N\nENDIF\n",
        'INPUT N\nIF N is even THEN\n  OUTPUT "it is the end"\nENDIF\nN ← * 2\n',
        "read n\nread a[1..n]\nprint the last one is a[n]\n",
        "// read n\n// print n\n",
        'DECLARE S : STRING\nS ← "it is big\nOUTPUT S\n',
        "a ← INPUT()\nIF (a > )\n{\nDISPLAY(a)\n}\n",
    ],
    ids=[
        *("certain", "a slip", "a syntax error", "and English elsewhere", "bounds", "two comments"),
        *("an open quotation", "braces"),
    ],
)
def test_it_is_not_opened_for(reader, text):
    def outcome(**options):
        try:
            return translate(text, **options)
        except InputError as error:
            return str(error)

    reader(AssertionError("the reader was opened"))
    assert outcome() == outcome(reader="off")


def test_it_reads_what_the_grammar_cannot(reader):
    script = reader(Script(("read n", "n = read()"), FREE))
    assert not translate(script.text, reader="off").ok
    assert output(translate(script.text), "4") == "12\n"
    assert script.searched == [f"# {FREE[0]}"]


def test_it_reads_a_line_of_english_in_an_exam_notation(reader):
    script = reader(
        Script(
            ("INPUT n", "n = read()"),
            ("IF the number given beats 3 THEN", "if n > 3:"),
            ("  OUTPUT n", "    print(n)"),
            ("ENDIF", ""),
        )
    )
    assert output(translate(script.text), "4") == "4\n"


def test_english_does_not_hide_a_slip_of_syntax_in_an_exam_notation(reader):
    script = reader(
        Script(
            ("INPUT n", "n = read()"),
            ("IF the number given beats 3 THEN", "if n > 3:"),
            ("  n ← (n * 2", "    n *= 2"),
            ("ENDIF", ""),
            ("OUTPUT n", "print(n)"),
        )
    )
    assert [line for _, line, text in remarks(translate(script.text)) if "style" in text] == [3]


def test_a_slip_that_the_grammar_reads_is_not_mended(reader):
    slip = {"if n < 3 and n > 8:": 0.9, "if n < 3 or n > 8:": 0.1}
    lines = ("read n", "n = read()"), ("if n < 3 && n > 8", slip), ("  print 1", "    print(1)")
    assert output(translate(reader(Script(*lines, FREE)).text), "2") == "6\n"


def test_a_plan_that_is_all_comments_is_read_with_a_warning(reader):
    script = reader(
        Script(
            ("// get n", "n = read()"),
            ("// twice:", "for _ in range(2):"),
            ("//   show n", "    print(n)"),
            ("// say bye", {'    print("bye")': 0.9, 'print("bye")': 0.1}),
        )
    )
    translation = translate(script.text)
    assert output(translation, "4").split() == ["4", "4", "bye"]
    assert any("every line is a comment" in text for _, _, text in remarks(translation))


def test_an_arrays_bounds_are_never_taken_in_silence(reader):
    bounded = ("read a[1..3]", "a = [read() for _ in range(3)]")
    script = reader(Script(bounded, ("Whatever comes first, holler it", "print(a[1])")))
    assert [line for _, line, text in remarks(translate(script.text)) if "doubtful" in text] == [1]


def test_the_grammars_sure_reading_outweighs_a_stray_guess(reader):
    stray = {"n = n + 7": 0.7, "n = n - 7": 0.2}
    script = reader(Script(("read n", "n = read()"), ("set n to n - 7", stray), FREE))
    assert output(translate(script.text), "10") == "9\n"


def test_both_outlines_share_the_budget(reader):
    script = reader(Script(("read n", "n = read()"), FREE))
    assert translate(script.text, [("4", "no such output")], budget=3).trials <= 3
    assert translate(script.text, [("4", "12")], budget=1).status == "passed"


def test_prose_that_does_nothing_is_still_refused(reader):
    lines = ["It was the best of all the summers we had known", "Nobody thought of the autumn"]
    script = reader(Script(*((line, "") for line in lines)))
    assert not translate(script.text).ok


def test_without_a_network_it_says_so_once_and_goes_on(reader):
    reader(UnavailableError("the base could not be downloaded"))
    text = f"read n\n{FREE[0]}\n"
    without = remarks(translate(text, reader="off"))
    warning = ("warning", None, "free English cannot be read: the base could not be downloaded")
    assert remarks(translate(text)) == [warning, *without]
    assert remarks(translate(text)) == without


def test_a_wrong_folder_is_reported_even_if_no_line_needs_it(tmp_path):
    with pytest.raises(InputError, match="not a model folder"):
        translate("print 1\n", reader=tmp_path)
