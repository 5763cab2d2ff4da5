"""Files as they are saved, bad input, and seeded properties of the whole reader."""

import contextlib
import io
import random
import re

import docx
import pytest
from docx.shared import Pt

import pseudocc
from pseudocc.diagnostics import InputError
from pseudocc.syntax import read
from pseudocc.syntax.grammar import rules
from tests.syntax.shape import layout, meaning

PROGRAMS = (
    """read n
größe = 0
for i from 1 to n
    if i is even
        add i - 1 to größe
    otherwise
        print "Café: it's odd"
print größe""",
    """DECLARE n : INTEGER
INPUT n
REPEAT
    CASE OF n
        1 : OUTPUT 'a'
        OTHERWISE : n <- n - 1
    ENDCASE
UNTIL n <= 1""",
    """1. Start
2. Read n
3. If n > 9 then
    1. Print "big"
4. If n < 0, go to step 2
5. Stop""",
    """PROCEDURE f(a)
{
    RETURN (a - 1)
}
DISPLAY(f(2))""",
)


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


def outside_strings(change):
    return lambda text: re.sub(r"(\"[^\"]*\"|'.')|[^\"']+", lambda m: m[1] or change(m[0]), text)


def with_keywords(case):
    keywords = rules.load(True).terminals

    def change(match):
        return case(match[0]) if match[0].lower() in keywords and len(match[0]) > 1 else match[0]

    return outside_strings(lambda text: re.sub(r"\w+", change, text))


# In the order in which they can be combined.
RETYPINGS = (
    with_keywords(str.upper),
    with_keywords(str.lower),
    outside_strings(lambda text: text.replace(" - ", " – ")),
    outside_strings(lambda text: re.sub(r"(?<=\S) |^ ", "\u00a0", text, flags=re.M)),
    lambda text: re.sub(r'"([^"]*)"', lambda m: "“" + m[1].replace("'", "’") + "”", text),
    lambda text: text.replace("    ", "\t"),
    lambda text: text.replace("    ", "  "),
    each_line(lambda line: "   " + line),
    each_line(lambda line: line + "  "),
    lambda text: text.replace("\n", "\n\n"),
    lambda text: f"```\n{text}\n```\n",
    lambda text: f"My homework for Monday\n\n{text}",
)


@pytest.mark.parametrize("program", PROGRAMS)
def test_saving_another_way_changes_nothing(program):
    clean, rng = read(program), random.Random(program)
    assert all(statement.readings for statement in clean.walk())
    singles = [[retype] for retype in RETYPINGS]
    for chosen in singles + [[r for r in RETYPINGS if rng.random() < 0.4] for _ in range(25)]:
        text = program
        for retype in chosen:
            text = retype(text)
        text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
        saved = read(text.encode(encoding))
        assert saved.dialect is clean.dialect, text
        assert meaning(saved.statements) == meaning(clean.statements), text


@pytest.mark.parametrize("quotes", ['""', "“”", "''"])
def test_a_no_break_space_stays_in_a_string_and_is_a_space_elsewhere(quotes):
    text = f"if 1 < 2\n\u00a0\u00a0print\u00a0{quotes[0]}10\u00a0km{quotes[1]}"
    assert '"10\u00a0km"' in pseudocc.translate(text.encode("cp1252"), check=False).cpp


def saved_document(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def test_word_files_keep_their_indents():
    document = docx.Document()
    document.add_heading("Evens and odds")
    for line in PROGRAMS[0].split("\n"):
        paragraph = document.add_paragraph(line.strip())
        paragraph.paragraph_format.left_indent = Pt(9 * (len(line) - len(line.lstrip())))
    found = read(saved_document(document))
    assert meaning(found.statements) == meaning(read(PROGRAMS[0]).statements)


def test_word_lists_get_their_numbers_back():
    document = docx.Document()
    for text in ("read n", "if n > 0", "print n", "if n < 0, go to step 2"):
        document.add_paragraph(text, "List Number 2" if text == "print n" else "List Number")
    found = read(saved_document(document))
    assert layout(found.statements) == "1 2[3] 4"
    assert found.statements[1].label == "2"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n\t", "empty"),
        (b"// only a comment", "no statements"),
        (bytes(range(256)), "binary"),
        (b"read n\r\nprint n\0", "2: error: the line has the control character U.0000"),
        (b"%PDF-1.7 ...", "PDF"),
        (b"PK\x03\x04 damaged", "not a readable .docx"),
        (b"x" * 1_000_001, "1 MB"),
        (b"x = 1\n" * 5_001, "limit is 5,000"),
        (b"x = " + b"1" * 1_000, "limit is 1,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused(source, cause):
    with pytest.raises(InputError, match=cause):
        read(source)


def test_the_reader_never_crashes_on_damaged_programs():
    rng = random.Random(1)
    words = [*rules.load(True).terminals]
    words += "x y 1 2.5 \" ' // /* \\If{ } \\State 3. \n \t".split(" ")
    lines = [line for program in PROGRAMS for line in program.split("\n")]
    lines += ["ELSE", "ENDIF", "end", "do", "while x", "}", "{", "begin", "NEXT", "case 1:", "THEN"]
    lines += ["2. Repeat steps 3 to 4 until x", "function f(a)", "x:", "go to x", "Input: a list"]
    outlines = 0
    for _ in range(600):
        program = rng.choice(PROGRAMS).split("\n")
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(program))
            parts = program[at].split(" ")
            parts.insert(rng.randint(0, len(parts)), rng.choice(words))
            program[at : at + rng.randint(0, 1)] = [
                rng.choice([" ".join(parts), rng.choice(lines)])
            ]
        with contextlib.suppress(InputError):
            outlines += bool(read("\n".join(program)).statements)
    assert outlines > 200


def test_random_words_and_bytes_never_crash():
    rng = random.Random(2)
    words = [*rules.load(True).terminals, *["x", "y", "1", '"s"', ",", "and", "=", "of", "to"] * 30]
    for _ in range(500):
        text = "read x\n" + " ".join(rng.choices(words, k=rng.randint(1, 9)))
        for source in (text, rng.randbytes(rng.randint(1, 30))):
            with contextlib.suppress(InputError):
                assert read(source).statements
