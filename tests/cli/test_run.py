"""`pseudocc run`, with its checks and its trace table."""

import os
import subprocess
import sys

import pytest

from pseudocc.judge import Limits, TestCase
from pseudocc.judge.builder import Builder
from pseudocc.options import Options
from pseudocc.running import prepare
from tests.cli.commands import call

MISTAKES = """\
DECLARE Marks : ARRAY[1:3] OF INTEGER
FUNCTION Down(N : INTEGER) RETURNS INTEGER
    RETURN Down(N + 1) + 1
ENDFUNCTION
INPUT Choice
INPUT N
CASE OF Choice
    1 : Marks[N] <- 1
    2 : OUTPUT 10 DIV N
    3 : OUTPUT Down(N)
    4 : OUTPUT MID("abc", N, 2)
ENDCASE
"""


@pytest.fixture(scope="module", params=["cpp", "python"])
def report_for(request):
    runnable = prepare(MISTAKES, None, Options(to=request.param))
    assert runnable.language == request.param
    source, judge = runnable.checked(steps=12), runnable.judge(Limits(cpu_seconds=10))

    def run(given):
        (ended,) = judge.judge(source.text, [TestCase("1", given, "")]).runs
        return source.report(ended.stderr)

    return run


@pytest.mark.parametrize(
    ("given", "line", "words"),
    [
        ("1 4", 8, "index 4 is out of bounds: `Marks` has the indices 1 to 3"),
        ("1 0", 8, "index 0 is out of bounds"),
        ("2 0", 9, "division by zero"),
        ("2", 6, "the input ended"),
        ("x", 5, "not a number"),
        ("2 1.5", 6, "decimal point"),
        ("4 9", 11, "that the string does not have"),
    ],
)
def test_mistakes_are_reported_on_their_line(report_for, given, line, words):
    mistake = report_for(given).mistake
    assert mistake.span.line == line
    assert words in mistake.message


def test_a_sound_run_has_no_mistake(report_for):
    report = report_for("1 3")
    assert report.mistake is None
    assert report.table.rows[-1] == ("8", "", "", "[0, 0, 1]", "")


def test_the_table_is_bounded(report_for):
    report = report_for("3 1")
    assert report.mistake.span.line == 3
    assert report.table.is_cut_short
    assert len(report.trace.steps) == 12


def run_command(tmp_path, text, given, *options, **environment):
    path = tmp_path / "program.txt"
    path.write_text(text)
    command = [sys.executable, "-m", "pseudocc", "run", path, *options]
    return subprocess.run(
        command, input=given, text=True, capture_output=True, env=os.environ | environment
    )


def test_the_command_prints_output_and_then_the_table(tmp_path):
    text = "INPUT N\nT <- 0\nFOR I <- 1 TO N\n  T <- T + I DIV 2\nNEXT I\nOUTPUT T\n"
    done = run_command(tmp_path, text, "2\n", "--trace")
    first, *table = done.stdout.splitlines()
    rows = [[cell.strip() for cell in row.split("│")[1:-1]] for row in table if "│" in row]
    assert (done.returncode, first) == (0, "1")
    assert rows == [
        ["Line", "N", "T", "I", "Output"],
        ["1", "2", "", "", ""],
        ["2", "", "0", "", ""],
        ["3", "", "", "1", ""],
        ["3", "", "", "2", ""],
        ["4", "", "1", "", ""],
        ["6", "", "", "", "1"],
    ]


def test_the_command_fails_with_the_line_of_the_mistake(tmp_path):
    done = run_command(tmp_path, MISTAKES, "2 0\n")
    assert done.returncode == 1
    assert "program.txt:9: error: division by zero" in done.stderr


@pytest.mark.parametrize("options", [(), ("--trace",)])
def test_the_command_compiles_once(tmp_path, monkeypatch, capfd, options):
    built, alone = [], Builder.alone
    monkeypatch.setattr(Builder, "alone", lambda *both: built.append(both[1]) or alone(*both))
    (tmp_path / "program.txt").write_text("X <- 6\nOUTPUT X * 7\n")
    # Limits of its own get a judge of its own, which has built nothing.
    assert call("run", tmp_path / "program.txt", "--time-limit", 7 + len(options), *options) == 0
    assert capfd.readouterr().out.startswith("42\n")
    assert len(built) == 1 and "start_checks" in built[0]


def test_an_exam_program_loads_nothing_that_it_does_not_need(tmp_path):
    done = run_command(tmp_path, "X <- 6\nOUTPUT X * 7\n", "", PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout == "42\n" and "pseudocc.syntax.stages" in loaded
    heavy = "ctranslate2 numpy rich pylatexenc tree_sitter soupsieve.css_parser lxml.etree zipfile"
    own = ("reader", "values", "targets.python", "source.word", "judge.testcases.loading")
    assert not loaded & {*heavy.split(), *(f"pseudocc.{name}" for name in own)}


def test_the_command_reads_piped_crlf_as_lf(tmp_path):
    done = run_command(tmp_path, 'read a line s\nprint "<" + s + ">"\n', "a b\r\n")
    assert done.stdout == "<a b>\n"


def test_without_a_compiler_it_runs_in_python_and_says_so(tmp_path):
    done = run_command(tmp_path, MISTAKES, "2 5\n", "--trace", PATH=str(tmp_path), CXX="")
    assert (done.returncode, done.stdout.split()[0]) == (0, "2")
    assert "Choice" in done.stdout
    assert "no C++ compiler was found, so this program runs in Python" in done.stderr


def test_notes_are_shown(tmp_path):
    text = "read n\nfor i from 0 to n\n    read x\n    print x\n"
    done = run_command(tmp_path, text, "1 7 8\n")
    assert done.stdout == "7\n"
    assert "program.txt:2: note: this loop goes through n items" in done.stderr


COPYING = """\
DECLARE Name : STRING
DECLARE Line : STRING
INPUT Name
OPENFILE Name FOR READ
READFILE Name, Line
OPENFILE "copy.txt" FOR WRITE
WRITEFILE "copy.txt", Line
"""


def test_files_are_beside_the_program_and_a_missing_one_is_told_where_to_go(tmp_path):
    folder = tmp_path / "program.files"
    done = run_command(tmp_path, COPYING, "a.txt\n")
    assert 'program.txt:4: error: the file "a.txt" was not found' in done.stderr
    assert f"Put it in the folder {folder}," in done.stderr
    assert not folder.exists()
    folder.mkdir()
    (folder / "a.txt").write_text("one\ntwo\n")
    assert run_command(tmp_path, COPYING, "a.txt\n").returncode == 0
    assert (folder / "copy.txt").read_text() == "one\n"


def test_another_folder_can_be_named_and_cannot_be_left(tmp_path):
    (tmp_path / "private.txt").write_text("one\n")
    done = run_command(tmp_path, COPYING, "../private.txt\n", "--files", tmp_path / "own")
    assert """:4: error: the file "../private.txt" is outside the program's folder""" in done.stderr
    assert f"the folder {tmp_path / 'own'}" in done.stderr
