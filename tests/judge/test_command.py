import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pseudocc.cli import main
from tests.judge.programs import c, cpp


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tests").mkdir()
    Path("tests/1.in").write_bytes(b"21\r\n")
    Path("tests/1.out").write_bytes(b"42\r\n")
    Path("good.cpp").write_text(cpp("cout << 2 * n;"))
    Path("wrong.cpp").write_text(cpp("cout << n;"))
    Path("broken.cpp").write_text(cpp("cout << m;"))


@pytest.fixture
def run(capsys):
    def run(words):
        with pytest.raises(SystemExit) as ending:
            main(["judge", *words.split()])
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("flag", ["", "--alone"])
def test_json_has_a_line_for_each_file(run, flag):
    status, out, _ = run(f"good.cpp wrong.cpp broken.cpp --tests tests --json {flag}")
    assert [(row["file"], row["verdict"]) for row in map(json.loads, out.splitlines())] == [
        ("good.cpp", "accepted"),
        ("wrong.cpp", "wrong_answer"),
        ("broken.cpp", "compile_error"),
    ]
    assert status == 1


def test_plain_reports(run):
    assert run("good.cpp --tests tests")[:2] == (0, "good.cpp: accepted, passed 1 of 1\n")
    status, out, err = run("good.cpp --tests tests --compare exact")
    assert status == 1 and "only white space differs" in out and "expected:\n    42" in err
    assert "broken.cpp:8: error:" in run("broken.cpp --tests tests")[2]


def test_a_source_is_decoded_as_its_tests_are_and_judged_in_its_own_language(run):
    Path("tests/1.out").write_text("café", "cp1252")
    programs = {"cpp": cpp('cout << "café";'), "py": 'print("café")'}
    files = []
    for encoding in ("cp1252", "utf-16", "utf-8-sig"):
        for suffix, program in programs.items():
            files.append(f"{encoding}.{suffix}")
            Path(files[-1]).write_text(program, encoding)
    Path("wrong.py").write_text("print(1)")
    out = run(f"wrong.py {' '.join(files)} --tests tests --json")[1]
    verdicts = [json.loads(line)["verdict"] for line in out.splitlines()]
    assert verdicts == ["wrong_answer", *["accepted"] * 6]


def test_after_a_time_limit_the_other_tests_are_reported_as_not_run(run):
    Path("tests/2.in").write_text("1")
    Path("tests/2.out").write_text("2")
    Path("endless.cpp").write_text(cpp("for (;;);"))
    words = "endless.cpp --tests tests --time-limit 0.05"
    assert run(words)[1].endswith("passed 0 of 2, 1 not run\n")
    tests = json.loads(run(f"{words} --json")[1])["tests"]
    assert [test["verdict"] for test in tests] == ["time_limit", "not_run"]


@pytest.mark.parametrize(
    "words",
    [
        "absent.cpp --tests tests",
        "good.cpp --tests absent",
        "good.cpp --tests tests --time-limit 0",
    ],
)
def test_bad_input_exits_with_2(run, words):
    status, out, err = run(words)
    assert (status, out) == (2, "") and "error:" in err


def processes_using(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            words = (process / "cmdline").read_bytes() + bytes((process / "cwd").readlink())
        except OSError:
            continue
        if bytes(folder) in words:
            found.append(words)
    return found


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


SLOW_TO_COMPILE = "#define A(x) x x x x x x x x x x\nvoid f(int n) { A(A(A(A(A(A(n++;)))))) }"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("before", "number"),
    [("", signal.SIGINT), ("", signal.SIGKILL), (SLOW_TO_COMPILE, signal.SIGINT)],
    ids=["running", "killed", "compiling"],
)
def test_an_interrupt_leaves_no_process_and_no_file(judge, tmp_path, before, number):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    Path("slow.cpp").write_text(c("sleep(100);", before))
    judge.judge(c(""))
    code = "from pseudocc.cli import main; main()"
    command = [sys.executable, "-c", code, "judge", "slow.cpp", "--tests=tests", "--time-limit=60"]
    environment = os.environ | {"TMPDIR": str(scratch)}

    def has_begun():
        found = processes_using(scratch)
        return len(found) >= 2 and any(b"++" in words for words in found) == bool(before)

    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as process:
        wait_until(has_begun)
        time.sleep(0.3)
        process.send_signal(number)
        assert b"Traceback" not in process.communicate()[1]
    wait_until(lambda: not processes_using(scratch))
    assert list(scratch.iterdir()) == []
