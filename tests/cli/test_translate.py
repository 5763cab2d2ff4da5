import csv
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import docx
import pytest

from pseudocc.cli import progress
from pseudocc.cli.app import COMMANDS
from pseudocc.cli.messages import say
from tests.cli.commands import call, start

ADD = "create integers a and b\nread a and b\nprint a + b\n"
WRONG = "create integers a and b\nread a and b\nprint a\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tests").mkdir()
    files = {"add.txt": ADD, "wrong.txt": WRONG, "empty.txt": ""}
    files |= {"tests/1.in": "5 0", "tests/1.out": "5", "tests/2.in": "30 4", "tests/2.out": "34"}
    for name, text in files.items():
        Path(name).write_text(text)


def test_only_cpp_goes_to_standard_output(capsys):
    assert call("translate", "add.txt", "--tests", "tests") == 0
    out, err = capsys.readouterr()
    assert out.startswith("#include")
    assert "// print a + b" in out
    assert "add.txt: passed 2 of 2 tests" in err


def test_standard_input_pins_json_and_an_output_file(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ADD.encode())))
    Path("pins").write_text("3: cout << 77 << endl;\n")
    assert call("translate", "-", "--pins", "pins", "--json", "--no-comments", "-o", "a.cpp") == 0
    data = json.loads(capsys.readouterr().out)
    assert (
        Path("a.cpp")
        .read_text()
        .startswith(data["cpp"] + "\n// Written by pseudocc from <stdin> (")
    )
    assert "77" in data["cpp"]
    assert "//" not in data["cpp"]
    assert [line["pinned"] for line in data["lines"]] == [False, False, True]


def output_of(program, given):
    return subprocess.check_output([sys.executable, program], input=given, text=True)


def test_a_name_in_py_gives_python_and_is_protected_like_cpp(capsys):
    for _ in range(2):
        assert call("translate", "add.txt", "--tests", "tests", "-o", "add.py", "--json") == 0
        data = json.loads(capsys.readouterr().out)
    assert output_of("add.py", "30 4") == "34\n"
    assert data["language"] == "python" and "cout" in data["cpp"]
    assert Path("add.py").read_text().startswith(data["code"] + "\n# Written by pseudocc")
    assert "# print a + b" in data["code"].splitlines()[data["lines"][-1]["code_lines"][0] - 1]
    Path("mine.py").write_text("print(1)\n")
    assert call("translate", "add.txt", "-o", "mine.py") == 2
    assert Path("mine.py").read_text() == "print(1)\n"


def test_a_class_in_python():
    assert (
        call("translate", "add.txt", "wrong.txt", "--to", "python", "-o", "out", "--jobs", 1) == 0
    )
    assert sorted(os.listdir("out")) == ["add.py", "summary.csv", "wrong.py"]
    assert output_of("out/wrong.py", "30 4") == "30\n"


def test_the_ir_is_printed(capsys):
    assert call("translate", "add.txt", "--to", "ir") == 0
    last = capsys.readouterr().out.splitlines()[-1]
    assert "add:long(a, b)" in last and last.endswith("@3:1-11")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_pins_are_read_in_any_encoding(capsys, encoding):
    Path("pins").write_text('3: cout << "é";\n', encoding)
    assert call("translate", "add.txt", "--pins", "pins", "--to", "python") == 0
    assert '"é"' in capsys.readouterr().out


def test_a_failure_shows_the_test_and_still_writes_the_attempt(capsys):
    assert call("translate", "wrong.txt", "--tests", "tests", "--budget", "1") == 1
    out, err = capsys.readouterr()
    assert "int main" in out
    assert "input:\n    30 4\n  expected:\n    34\n  actual:\n    30\n" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere.txt", "nowhere.txt: error: cannot read"),
        ("empty.txt", "empty.txt"),
        ("tests", "Name the files in it"),
        ("add.txt wrong.txt", "need a folder"),
        ("add.txt -o ./add.txt", "would overwrite an input"),
        ("add.txt -o link", "would overwrite an input"),
        ("add.txt --tests tests -o tests/1.out", "would overwrite an input"),
        ("add.txt --tests nowhere", "cannot read the tests"),
        ("add.txt --model tests", "model"),
        ("add.txt --style klingon", "klingon"),
        ("add.txt wrong.txt -o out --style klingon", "klingon"),
        ("add.txt --time-limit 0", "time limit"),
        ("add.txt --budget 0", "budget"),
        ("add.txt --to java", "java"),
        ("add.txt --to cpp -o add.py", "this name is for Python"),
        ("add.txt --to python -o add.cpp", "this name is for C++"),
        ("add.txt wrong.txt -o all.py", "--to python -o out/"),
    ],
)
def test_bad_input_exits_with_2(capsys, arguments, message):
    Path("link").symlink_to("add.txt")
    assert call("translate", *arguments.split()) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert message in err
    assert Path("add.txt").read_text() == ADD


def test_a_class_at_once(capsys):
    document = docx.Document()
    for line in ADD.splitlines():
        document.add_paragraph(line)
    document.save("=add.docx")
    files = ["add.txt", "empty.txt", "nowhere.txt", "wrong.txt", "=add.docx"]
    flags = ["--tests", "tests", "-o", "out", "--budget", "1", "--jobs", "1", "--json"]
    assert call("translate", *files, *flags) == 2
    out, err = capsys.readouterr()
    assert [json.loads(line)["file"] for line in out.splitlines()] == files
    with open("out/summary.csv", encoding="utf-8-sig") as file:
        rows = [(r["file"], r["status"], r["passed_as_written"]) for r in csv.DictReader(file)]
    assert rows == [
        ("add.txt", "passed", "2"),
        ("empty.txt", "refused", "0"),
        ("nowhere.txt", "refused", "0"),
        ("wrong.txt", "failed", "1"),
        ("'=add.docx", "passed", "2"),
    ]
    assert "1/2" in err
    assert sorted(os.listdir("out")) == ["=add.cpp", "add.cpp", "summary.csv", "wrong.cpp"]


def test_a_closed_pipe_is_quiet_and_heavy_libraries_stay_unloaded(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    reading, writing = os.pipe()
    os.close(reading)
    with start(
        "translate", "add.txt", stdout=writing, stderr=subprocess.PIPE, text=True
    ) as process:
        os.close(writing)
        lines = process.communicate()[1].splitlines()
    assert process.returncode == 1
    assert all(line.startswith("import time:") for line in lines)
    loaded = {line.split("|")[-1].strip() for line in lines}
    assert "typer" in loaded
    assert not loaded & {"rich", "torch", "transformers", "matplotlib", "distributed", "fastapi"}


def test_a_long_wait_is_explained_on_a_terminal_and_then_erased(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    deadline = time.monotonic() + 30
    with progress.search_status() as count:
        count(3)
        while "Tried 3 programs" not in terminal.getvalue() and time.monotonic() < deadline:
            time.sleep(0.05)
    *_, last, erased, rest = terminal.getvalue().split("\r")
    assert last.startswith("Tried 3 programs")
    assert (erased, rest) == (" " * len(last), "")


def test_help_lists_every_command(capsys):
    assert call("--help") == 0
    words = capsys.readouterr().out.split()
    assert set(COMMANDS) <= set(words)
    assert "compiles and passes your tests." in " ".join(words)
    assert "<bool>" not in words


def test_messages_cannot_steer_the_terminal(capsys):
    say("a\x1b[2Jb")
    assert capsys.readouterr().err == "a\\x1b[2Jb\n"
