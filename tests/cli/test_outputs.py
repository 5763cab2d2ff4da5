"""What `translate` may replace."""

import contextlib
import csv
import os
from pathlib import Path

import pytest

import pseudocc
from tests.cli.commands import call

ADD = "create integers a and b\nread a and b\nprint a + b\n"
TIMES = ADD.replace("+", "*")
FAILING = ("--tests", "tests", "--budget", "1")
MINE = "#include <iostream>\n\nint main() {\n    int a;  // the answer\n    a = 1;\n}\n"
UNSTAMPED = """#include <iostream>
using namespace std;

int main() {
    long long a = 0, b = 0;  // create integers a and b
    cin >> a >> b;           // read a and b
    cout << a - b << endl;   // print a - b
    return 0;
}
"""
TABLE_WITHOUT_SOURCES = (
    '\ufeff"file","status","passed_as_written","tests","repair","message","output"\r\n'
    '"x/task.txt","compiled",0,0,"","","task.cpp"\r\n'
)


class InProcess:
    def map(self, function, jobs):
        return ((job, function(job)) for job in jobs)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "pseudocc.batch.open_workers", lambda *_: contextlib.nullcontext(InProcess())
    )
    write({"add.txt": ADD, "times.txt": TIMES, "x/task.txt": ADD, "y/task.txt": TIMES})
    write({"tests/1.in": "30 4", "tests/1.out": "34", "mine.cpp": MINE})


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(pseudocc, "translate", lambda *_, **__: pytest.fail("work was begun"))


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def read(name):
    return Path(name).read_text()


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def table():
    with open("out/summary.csv", encoding="utf-8-sig") as file:
        return [(row["file"], row["status"], row["output"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o add.txt times.txt", "not C++ that pseudocc wrote"),
        ("-o empty.txt times.txt", "not C++ that pseudocc wrote"),
        ("add.txt -o mine.cpp", "not C++ that pseudocc wrote"),
        ("add.txt -o link.cpp", "not C++ that pseudocc wrote"),
        ("add.txt mine.txt -o .", "mine.cpp: error: the output would replace"),
        ("add.txt -o marks/", "not a class's table"),
        ("add.txt -o mine.cpp/a.cpp", "not a folder"),
        ("add.txt -o loop.cpp", "cannot write here"),
        ("add.txt -o hard.cpp --force", "would overwrite an input"),
        ("- -o add.txt --force", "would overwrite an input"),
        ("times.txt --pins pins -o pins --force", "would overwrite an input"),
        ("times.txt --tests tests -o tests/1.out --force", "would overwrite an input"),
        ("times.txt --tests tests -o answer --force", "would overwrite an input"),
    ],
)
def test_refusals_come_before_any_work(no_work, capsys, monkeypatch, arguments, message):
    write({"empty.txt": "", "mine.txt": ADD, "pins": "1: int a, b;", "marks/summary.csv": "a,b\n"})
    Path("link.cpp").symlink_to("mine.cpp")
    Path("loop.cpp").symlink_to("loop.cpp")
    os.link("add.txt", "hard.cpp")
    os.link("tests/1.out", "answer")
    before = everything()
    with open("add.txt") as redirected:
        monkeypatch.setattr("sys.stdin", redirected)
        assert call("translate", *arguments.split()) == 2
    assert message in capsys.readouterr().err
    assert everything() == before


def test_force_replaces_a_foreign_file_and_ours_needs_no_flag():
    assert call("translate", "add.txt", "-o", "mine.cpp", "--force", "--no-comments") == 0
    Path("mine.cpp").write_bytes(Path("mine.cpp").read_bytes().replace(b"\n", b"\r\n"))
    assert call("translate", "times.txt", "-o", "mine.cpp") == 0
    assert "a * b" in read("mine.cpp")
    assert list(Path().glob("*.old")) == []


@pytest.mark.parametrize(("first", "second"), [("cpp", "python"), ("python", "ir"), ("ir", "cpp")])
def test_a_program_in_another_language_is_of_another_kind(first, second):
    assert call("translate", "add.txt", "--to", first, "-o", "program") == 0
    before = everything()
    assert call("translate", "add.txt", "--to", second, "-o", "program") == 2
    assert everything() == before


def test_a_run_without_tests_erases_no_marks(capsys):
    into_class = ("--to", "python", "-o", "out/")
    assert call("translate", "add.txt", "--tests", "tests", *into_class) == 0
    assert call("translate", "times.txt", *into_class) == 0
    before = everything()
    assert call("translate", "times.txt", "add.txt", *into_class) == 2
    assert "would erase the marks of add.txt" in capsys.readouterr().err
    assert everything() == before
    assert call("translate", "add.txt", *into_class, "--force") == 0
    assert table()[0] == ("add.txt", "compiled", "add.py")


def test_an_edit_to_the_table_during_a_run_is_kept(monkeypatch):
    call("translate", "add.txt", "--to", "python", "-o", "out/")
    translate = pseudocc.translate

    def edit_and_translate(*arguments, **keywords):
        write({"out/summary.csv": read("out/summary.csv").replace("compiled", "excused")})
        return translate(*arguments, **keywords)

    monkeypatch.setattr(pseudocc, "translate", edit_and_translate)
    call("translate", "times.txt", "--to", "python", "-o", "out/")
    assert [status for _, status, _ in table()] == ["excused", "compiled"]


def test_an_empty_file_may_be_filled_and_a_program_may_lie_among_its_tests():
    write({"tests/a.cpp": ""})
    for _ in range(2):
        assert call("translate", "add.txt", "--tests", "tests", "-o", "tests/a.cpp") == 0
    assert "a + b" in read("tests/a.cpp")


@pytest.mark.parametrize("edit", [lambda t: t.replace("+", "-", 1), lambda t: t + "int f();\n"])
def test_an_edit_by_hand_is_kept(capsys, edit):
    call("translate", "add.txt", "-o", "a.cpp")
    write({"a.cpp": (edited := edit(read("a.cpp")))})
    assert call("translate", "add.txt", "-o", "a.cpp") == 2
    assert "edited after pseudocc wrote it" in capsys.readouterr().err
    assert read("a.cpp") == edited


def test_a_failed_attempt_replaces_only_another(capsys):
    assert call("translate", "times.txt", *FAILING, "-o", "a.cpp") == 1
    assert call("translate", "y/task.txt", *FAILING, "-o", "a.cpp") == 1
    assert "// Failed attempt by pseudocc from y/task.txt" in read("a.cpp")
    assert call("translate", "add.txt", "-o", "a.cpp") == 0
    good = read("a.cpp")
    assert call("translate", "times.txt", *FAILING, "-o", "a.cpp") == 1
    assert read("a.cpp") == good
    assert "a.cpp: note: kept as it was" in capsys.readouterr().err
    assert call("translate", "times.txt", *FAILING, "-o", "a.cpp", "--force") == 1
    assert read("a.cpp").startswith("// FAILED")


def test_our_cpp_without_a_stamp_is_set_aside_if_it_differs():
    write({"a.cpp": UNSTAMPED, "a.cpp.old": "older"})
    assert call("translate", "add.txt", "-o", "a.cpp") == 0
    assert "a + b" in read("a.cpp")
    assert (read("a.cpp.old"), read("a.cpp.old2")) == ("older", UNSTAMPED)


@pytest.mark.parametrize("flag", ["--comments", "--no-comments"])
def test_saved_standard_output_can_be_translated_again(capsys, flag):
    call("translate", "add.txt", flag)
    write({"a.cpp": capsys.readouterr().out})
    assert call("translate", "add.txt", flag, "-o", "a.cpp") == 0
    assert not Path("a.cpp.old").exists()


def test_a_later_run_adds_to_the_class(monkeypatch):
    assert call("translate", "x/task.txt", "add.txt", "-o", "out/") == 0
    first = read("out/task.cpp")
    with contextlib.chdir("y"):
        assert call("translate", "task.txt", "-o", "../out/", "--force") == 0
    assert call("translate", "./y/task.txt", "--tests", "tests", "--budget", "1", "-o", "out") == 1
    assert table() == [
        ("x/task.txt", "compiled", "task.cpp"),
        ("add.txt", "compiled", "add.cpp"),
        ("./y/task.txt", "failed", ""),
    ]
    assert read("out/task.cpp") == first
    assert "a * b" in read("out/y-task.cpp") and "FAILED" not in read("out/y-task.cpp")

    Path("add.txt").unlink()
    assert call("translate", "add.txt", "-o", "out") == 2
    assert table()[1] == ("add.txt", "compiled", "add.cpp")
    Path("out/summary.csv").unlink()
    assert call("translate", "y/task.txt", "-o", "out") == 0
    assert table() == [("y/task.txt", "compiled", "y-task.cpp")]


def test_a_class_without_stamps_is_known_by_its_table():
    write({"out/summary.csv": TABLE_WITHOUT_SOURCES, "out/task.cpp": "int main() {}\n"})
    assert call("translate", "y/task.txt", "-o", "out") == 0
    assert read("out/task.cpp") == "int main() {}\n"
    assert call("translate", "x/task.txt", "-o", "out") == 0
    assert table() == [
        ("x/task.txt", "compiled", "task.cpp"),
        ("y/task.txt", "compiled", "y-task.cpp"),
    ]
    assert read("out/task.cpp.old") == "int main() {}\n"


def test_control_codes_in_a_name_are_spelt_out(capsys):
    name, spelt = "a\x1b[2J\n\u202eb.txt", "a\\x1b[2J\\x0a\\u202eb.txt"
    write({name: ADD})
    for _ in range(2):
        assert call("translate", name, "-o", "out/") == 0
    assert table() == [(spelt, "compiled", "a_[2J__b.cpp")]
    messages = capsys.readouterr().err
    assert f"{spelt}: compiles" in messages
    assert not set("\x1b\u202e") & set(messages + read("out/a_[2J__b.cpp"))
