"""Live runs and their traces, in both targets."""

import os
import signal
import subprocess
import sys
import tempfile
import time

import pytest

from pseudocc.ir.passes.events import EventReader, Need, Sites
from pseudocc.ir.passes.trace import Change
from pseudocc.judge import Limits, PythonJudge
from pseudocc.options import Options
from pseudocc.running import Ended, Failed, Input, Output, Waiting, prepare, trace_table

GAME = """\
DECLARE Name : STRING
DECLARE Guess : INTEGER
OUTPUT "Who?"
INPUT Name
REPEAT
    INPUT Guess
    WHILE Guess = -1
        OUTPUT "again"
    ENDWHILE
    WHILE Guess = -2
        Guess <- Guess
    ENDWHILE
    OUTPUT UCASE(LEFT(Name, 1)), LENGTH(Name), " ", 14 DIV Guess
UNTIL Guess = 7
"""
CALLS = """\
DECLARE Calls : INTEGER
Calls <- 0
FUNCTION Fact(N : INTEGER) RETURNS INTEGER
    Calls <- Calls + 1
    IF N <= 1 THEN
        RETURN 1
    ENDIF
    RETURN N * Fact(N - 1)
ENDFUNCTION
PROCEDURE Double(BYREF X : INTEGER)
    X <- X * 2
    OUTPUT "doubled"
ENDPROCEDURE
INPUT A
A <- Fact(A) + 1
CALL Double(A)
OUTPUT "is ", Fact(1) + A
"""


@pytest.fixture(scope="module", params=["cpp", "python"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def game(language):
    return prepare(GAME, None, Options(to=language))


@pytest.fixture(scope="module")
def calls(language):
    return prepare(CALLS, None, Options(to=language))


def until_it_pauses(run):
    """The events up to a wait or the end, with the pieces of output joined."""
    found = []
    while not (found and isinstance(found[-1], Waiting | Ended)):
        events = run.events(timeout=120)
        assert events, found
        for event in events:
            if isinstance(event, Output) and found and isinstance(found[-1], Output):
                event = Output(found.pop().text + event.text)
            found.append(event)
    return found


def test_a_conversation(game):
    with game.start(Limits(cpu_seconds=10, wall_seconds=0.01)) as run:
        assert until_it_pauses(run) == [Output("Who?\n"), Waiting(4)]
        assert run.events(timeout=0.1) == []
        run.send("éva b")
        assert until_it_pauses(run) == [Input("éva b"), Waiting(6)]
        run.send("")
        assert until_it_pauses(run) == [Input(""), Waiting(6)]
        run.send("2\r\n7\n")
        answers = [Input("2"), Output("É 5 7\n"), Input("7"), Output("É 5 2\n")]
        assert until_it_pauses(run) == [*answers, Ended("finished")]
        assert (run.events(), run.trace().steps) == ([], ())


@pytest.fixture(scope="module")
def quick_game():
    return prepare(GAME, None, Options(to="python"))


def test_the_end_of_input_fails_on_the_line_that_reads(game):
    with game.start() as run:
        run.send("a")
        run.end_input()
        *_, failed, ended = until_it_pauses(run)
    assert (failed.mistake.span.line, ended) == (6, Ended("failed"))
    assert "the input ended" in failed.mistake.message


@pytest.mark.parametrize(
    ("guess", "words"), [("-1", "wrote more than 0.01 MB"), ("-2", "used more than 0.2 s")]
)
def test_limits_hold(quick_game, guess, words):
    with quick_game.start(Limits(cpu_seconds=0.2, output_mb=0.01)) as run:
        run.send(f"a\n{guess}")
        events = list(run)
    assert words in events[-2].mistake.message
    assert sum(len(each.text) for each in events if isinstance(each, Output)) <= 0.01 * 2**20


@pytest.mark.parametrize("typed", [None, "a\n-2"])
def test_it_can_be_stopped_waiting_or_working(quick_game, typed):
    with quick_game.start() as run:
        until_it_pauses(run)
        if typed:
            run.send(typed)
        run.stop()
        events = list(run)
        run.send("late")
    assert events[-1] == Ended("stopped")
    assert not any(isinstance(event, Failed) for event in events)


def test_an_abandoned_run_ends_by_itself(quick_game, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    run = quick_game.start(idle_seconds=0.1, files=(("a", b"1"),))
    assert "was given no input" in list(run)[-2].mistake.message
    assert (list(tmp_path.iterdir()), run.files()) == ([], (("a", b"1"),))


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("PythonJudge", "import os; print(os.getpid()); input()"),
        (
            "Judge",
            "#include <stdio.h>\n#include <unistd.h>\n"
            'int main() { dprintf(1, "%d", getpid()); pause(); }',
        ),
    ],
    ids=["python", "cpp"],
)
def test_nothing_outlives_its_parent(kind, source, tmp_path):
    code = (
        f"import os; from pseudocc.judge import {kind}\n"
        f"process = {kind}().start({source!r}, (('a', b''),)); output = process.output()\n"
        f"os.write(1, next(filter(None, output))); os.kill(os.getpid(), {signal.SIGKILL:d})"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    child = int(subprocess.run([sys.executable, "-c", code], stdout=-1, env=environment).stdout)
    deadline = time.monotonic() + 60
    while list(tmp_path.iterdir()) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not list(tmp_path.iterdir())
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_a_line_is_added_after_a_last_line_that_has_no_end(language):
    text = 'OPENFILE "a" FOR APPEND\nWRITEFILE "a", 2\nWRITEFILE "a", 3'
    with prepare(text, None, Options(to=language)).start(files=(("a", b"1"),)) as run:
        assert list(run) == [Ended("finished")]
    assert run.files() == (("a", b"1\n2\n3\n"),)


def test_files_are_given_and_read_back_and_input_of_any_size_gets_through():
    source = "import sys; open('b', 'w').write(open('a').read() + str(len(sys.stdin.read())))"
    process = PythonJudge().start(source, (("a", b"size "),))
    process.write(b"." * 300_000, is_last=True)
    assert b"".join(process.output()) == b""
    assert process.files() == (("a", b"size "), ("b", b"size 300000"))


@pytest.fixture(scope="module")
def traces(calls):
    """While it waits, and at the end."""
    with calls.start(steps=100) as run:
        until_it_pauses(run)
        waiting = run.trace()
        run.send("2")
        assert until_it_pauses(run)[1:] == [Output("doubled\nis 7\n"), Ended("finished")]
    return waiting, run.trace()


def test_each_statement_condition_call_and_return_is_a_step(traces):
    waiting, trace = traces
    assert [step.line for step in waiting.steps] == [1, 2, 14]
    told = " ".join(f"{step.kind[:3]}{step.line}" + "'" * step.depth for step in trace.steps)
    assert told == (
        "sta1 sta2 sta14 sta15 cal3' sta4' con5' sta8' cal3'' sta4'' con5'' ret6'' ret8' res15 "
        "sta16 cal10' sta11' sta12' ret10' res16 sta17 cal3' sta4' con5' ret6' res17"
    )
    assert [step.returned for step in trace.steps if step.returned] == ["1", "2", "1"]
    assert trace.steps[9].changes == (Change("Calls", "2", 0),)
    assert not trace.is_cut_short


def test_each_frame_has_its_own_variables(traces):
    calls = [step.changes for step in traces[1].steps if step.kind == "call"]
    assert calls[:2] == [(Change("N", "2", 1),), (Change("N", "1", 2),)]


def test_the_table_shows_calls_depth_and_returned_values(traces):
    table = traces[1].table
    assert table.columns == ("Line", "Depth", "Call", "Calls", "A", "N", "X", "Returns", "Output")
    assert ["|".join(row) for row in table.rows] == [
        "2|0||0|||||",
        "14|0|||2||||",
        "3|1|Fact(2)|||2|||",
        "4|1||1|||||",
        "3|2|Fact(1)|||1|||",
        "4|2||2|||||",
        "6|2||||||1|",
        "8|1||||||2|",
        "15|0|||3||||",
        "10|1|Double(3)||||3||",
        "11|1|||||6||",
        "12|1|||||||doubled",
        "16|0|||6||||",
        "17|0|||||||is ",
        "3|1|Fact(1)|||1|||",
        "4|1||3|||||",
        "6|1||||||1|",
        "17|0|||||||7",
    ]


def test_the_table_of_an_endless_program_is_cut_short(quick_game):
    table = trace_table(quick_game, "a\n-1\n", steps=11)
    assert table.is_cut_short
    assert [row[-1] for row in table.rows] == ["Who?", "", "", "again", "again", "again"]


def test_a_loop_has_a_step_for_each_round_and_one_for_its_end():
    text = "for i = 1 to 3\n    if i == 1\n        continue\n    print i\nprint 0\n"
    with prepare(text, None, Options(to="python")).start(steps=100) as run:
        list(run)
    assert [step.line for step in run.trace().steps] == [1, 2, 3, 1, 2, 4, 1, 2, 4, 1, 5]


def test_methods_share_a_column_for_their_object():
    text = """\
CLASS Pet
    PRIVATE Age : INTEGER
    PUBLIC PROCEDURE NEW(Given : INTEGER)
        Age <- Given
    ENDPROCEDURE
    PUBLIC PROCEDURE Grow()
        Age <- Age + 1
    ENDPROCEDURE
ENDCLASS
P <- NEW Pet(3)
P.Grow()
"""
    table = trace_table(prepare(text, None, Options(to="python")))
    assert table.columns == ("Line", "Depth", "Call", "this", "Given", "P", "Output")
    assert [row[2] for row in table.rows if row[2]] == ["Pet.new(3)", "Pet.Grow()"]
    assert table.rows[-1] == ("11", "0", "", "", "", "Pet(4)", "")


def test_events_are_found_however_the_stream_is_cut():
    stream = "é\x1e \x1einput\x1f0\x1f\x1f\n\x1einput\x1f9\x1f\x1f\n\x1e".encode()
    reader = EventReader(Sites(), "true", is_live=True)
    parts = [part for byte in stream for part in reader.feed(bytes([byte]))]
    parts += reader.feed(b"", is_last=True)
    assert (
        "".join("?" if x == Need(0) else x for x in parts) == "é\x1e ?\x1einput\x1f9\x1f\x1f\n\x1e"
    )
