"""Small tasks, each with a model answer and inputs, and a quick way to compare an answer."""

import contextlib
import io
import sys
from functools import cache
from typing import NamedTuple
from unittest import mock

from pseudocc.drafts import drafts_of
from pseudocc.ir.passes.tagging import with_tags
from pseudocc.judge import TestCase
from pseudocc.options import Options
from pseudocc.targets import languages
from pseudocc.values.comparing import Expectations, text_of


class Task(NamedTuple):
    """An answer is `start` and then lines of its own. In both, `|` stands for a line end."""

    start: str
    model: str
    inputs: tuple[str, ...]


@cache
def outputs(text, inputs):
    """These programs are ours, so they need no judge."""
    options = Options(to="python", without=frozenset({"model"}))
    draft = drafts_of(text.replace("|", "\n"), "cambridge", (), options)[0][0]
    assert not draft.errors, draft.remarks
    tagged = with_tags(draft.account.assembler.program(draft.first))
    source = languages.Source(languages.speller("python")(tagged.program))
    code = compile(source.text, "", "exec")
    found = []
    for given in inputs:
        stdin = mock.patch.object(sys, "stdin", io.StringIO(given.replace("|", "\n") + "\n"))
        with stdin, contextlib.redirect_stdout(io.StringIO()) as screen:
            exec(code, {})
        found.append(tagged.pieces(screen.getvalue()))
    return found


def findings(task, answer, with_model=True, **settings):
    """An answer that starts with `!` does without the task's start."""
    model = outputs(f"{task.start}|{task.model}", task.inputs)
    tests = [
        TestCase(str(at), given.replace("|", "\n"), text_of(printed))
        for at, (given, printed) in enumerate(zip(task.inputs, model, strict=True))
    ]
    text = answer[1:] if answer.startswith("!") else f"{task.start}|{answer}"
    expectations = Expectations(tests, model if with_model else None, **settings)
    return expectations.compare(outputs(text, task.inputs))


def either(test, yes, no):
    return f"IF {test} THEN|OUTPUT {yes}|ELSE|OUTPUT {no}|ENDIF"


def when(test, message):
    return f"IF {test} THEN|OUTPUT {message}|ENDIF"


_LENGTH = "DECLARE P : STRING|INPUT P|Good <- LENGTH(P) >= 8"
VALID = Task(
    _LENGTH, either("Good", '"Valid"', '"Invalid"'), ("abc", "abcdefgh", "x1", "long enough")
)
TRUTH = VALID._replace(model="OUTPUT Good")
_YEAR = "DECLARE Y : INTEGER|INPUT Y|Good <- Y MOD 4 = 0"
LEAP = Task(_YEAR, either("Good", '"Leap year"', '"Not a leap year"'), ("1996", "2001", "4", "7"))
LEAP_IN_WORDS = LEAP._replace(
    model=either("Good", 'Y, " is a leap year"', 'Y, " is not a leap year"')
)
PARITY = Task(
    "DECLARE N : INTEGER|INPUT N", either("N MOD 2 = 0", '"Even"', '"Odd"'), ("2", "7", "0")
)
GRADE = Task(
    'DECLARE M : INTEGER|INPUT M|G <- "C"|IF M >= 50 THEN|G <- "B"|ENDIF'
    '|IF M >= 70 THEN|G <- "A"|ENDIF|IF M >= 90 THEN|G <- "A*"|ENDIF',
    "OUTPUT G",
    ("10", "50", "70", "95"),
)
SUMS = Task(
    "DECLARE N, X, I : INTEGER|Total <- 0|Best <- -99|INPUT N|FOR I <- 1 TO N|INPUT X"
    "|Total <- Total + X|IF X > Best THEN|Best <- X|ENDIF|NEXT I|Mean <- ROUND(Total / N, 1)",
    "OUTPUT Total|OUTPUT Best|OUTPUT Mean",
    ("3|4|9|7", "2|900|150", "1|5", "3|-4|-9|-1"),
)
SUMS_IN_WORDS = SUMS._replace(
    model='OUTPUT "Results, out of 100"|OUTPUT "Total of ", N, " marks: ", Total'
    '|OUTPUT "Best: ", Best|OUTPUT "The mean is ", Mean, "."'
)
THIRD = Task("DECLARE N : INTEGER|INPUT N", "OUTPUT N / 3", ("10", "6", "200"))
_THREE = "DECLARE A, B, C : INTEGER|INPUT A|INPUT B|INPUT C"
LARGEST = Task(_THREE, "OUTPUT MAX(A, MAX(B, C))", ("9|2|3", "1|8|4", "2|3|7"))
_WORD = "DECLARE W : STRING|INPUT W"
SHOUT = Task(_WORD, "OUTPUT UCASE(W)", ("hello there", "Abc", "no, thanks"))
BACKWARDS = Task(
    _WORD,
    'R <- ""|FOR I <- 1 TO LENGTH(W)|R <- MID(W, I, 1) & R|NEXT I|OUTPUT R',
    ("stop", "Robot", "ab"),
)
_STARS = 'FOR I <- 1 TO N|Row <- ""|FOR J <- 1 TO {}|Row <- Row & "*"|NEXT J|OUTPUT Row|NEXT I'
TRIANGLE = Task("DECLARE N : INTEGER|INPUT N", _STARS.format("I"), ("1", "3", "4"))
SQUARE_OF_STARS = _STARS.format("N")
TRADE = Task(
    "DECLARE A, B : INTEGER|INPUT A|INPUT B|D <- ABS(A - B)",
    either("A > B", '"Profit: ", D', '"Loss: ", D'),
    ("9|2", "1|7", "30|10", "5|50"),
)
SEARCH = Task(
    'DECLARE W : STRING|INPUT W|At <- 0|FOR I <- 1 TO LENGTH(W)|IF MID(W, I, 1) = "x" THEN'
    "|At <- I|ENDIF|NEXT I",
    either("At > 0", "At", '"Not found"'),
    ("box", "cat", "xi", "dog"),
)
CLOCK = Task(
    "DECLARE T : INTEGER|INPUT T|H <- T DIV 60|M <- T MOD 60",
    either("M < 10", 'H, ":0", M', 'H, ":", M'),
    ("65", "90", "600"),
)
RETRY = Task(
    "DECLARE A : INTEGER|INPUT A",
    'WHILE A < 0|OUTPUT "Invalid age, try again"|INPUT A|ENDWHILE|'
    + either("A >= 18", '"Adult"', '"Child"'),
    ("5", "-1|30", "-3|-4|17", "18"),
)
_EACH = "DECLARE Name : STRING|Top <- 0|Count <- 0|FOR I <- 1 TO 2|INPUT Name|INPUT T"
RECORD = "IF T > Top THEN|Top <- T|Who <- Name|ENDIF|IF T >= 50 THEN|Count <- Count + 1|ENDIF"


def race(each, last):
    return f"{each}|{RECORD}|NEXT I|{last}"


RACE = Task(
    _EACH,
    race("OUTPUT Name|" + either("T >= 50", '"Qualified"', '"Out"'), "OUTPUT Who|OUTPUT Count"),
    ("Ann|60|Bo|20", "Cy|10|Di Lee|49", "Ed|50|Flo|90"),
)
CHECK = Task(
    _WORD,
    'IF LENGTH(W) < 3 THEN|OUTPUT "Too short"|ELSE|'
    + either("LENGTH(W) > 6", '"Too long"', '"Accepted"')
    + "|ENDIF",
    ("ab", "abcd", "abcdefgh", "abc"),
)
FIZZ = Task(
    "DECLARE N : INTEGER|INPUT N",
    "FOR I <- 1 TO N|" + either("I MOD 3 = 0", '"Fizz"', "I") + "|NEXT I",
    ("2", "4", "7"),
)
GUESS = Task(
    "DECLARE G : INTEGER|INPUT G",
    "WHILE G <> 7|"
    + either("G > 7", '"Too high"', '"Too low"')
    + '|INPUT G|ENDWHILE|OUTPUT "Correct"',
    ("7", "9|7", "1|8|3|7"),
)
