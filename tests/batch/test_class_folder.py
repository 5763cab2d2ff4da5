import csv
import threading

from pseudocc.batch.class_folder import program_names, taking_turns
from pseudocc.batch.class_table import ClassTable
from pseudocc.batch.submissions import Mark


def names(files, owners):
    return list(program_names({file: file for file in files}, owners, ".cpp").values())


def rows(table):
    return list(csv.reader(table.as_csv().decode("utf-8-sig").splitlines()))


def test_no_two_inputs_share_an_output():
    files = ["ann/task.txt", "bo/task.txt", "c.txt", "C.docx", "c-2.txt", "d.e.txt"]
    expected = ["ann-task.cpp", "bo-task.cpp", "c.cpp", "C-2.cpp", "c-2-2.cpp", "d.e.cpp"]
    assert names(files, {}) == expected


def test_a_submission_keeps_its_name_and_takes_no_other():
    owners = {"Task.cpp": "x/Task.txt", "y-task.cpp": "y/task.txt", "z-task.cpp": "old/z/task.txt"}
    assert names(["y/task.txt"], owners) == ["y-task.cpp"]
    assert names(["z/task.txt"], owners) == ["z-task-2.cpp"]
    assert names(["w/task.txt", "x/Task.txt"], owners) == ["w-task.cpp", "Task.cpp"]


def test_no_cell_is_a_formula_or_holds_a_control_code(tmp_path):
    table = ClassTable(tmp_path / "summary.csv")
    table.put(Mark("=1\x1b\n", "failed", 0, 3, " \t@SUM(A1)", '-2,"x"\r\n=3\x07', "Zoë.cpp"), "a")
    assert rows(table)[1:] == [
        ["'=1\\x1b\\x0a", "failed", "0", "3", "'@SUM(A1)", '\'-2,"x" =3\\x07', "Zoë.cpp", "a"]
    ]


def test_a_table_saved_from_a_spreadsheet_keeps_the_teachers_columns(tmp_path):
    (tmp_path / "summary.csv").write_text(
        "grade,file,status,passed_as_written,tests,repair,message,output\n"
        "=D2*5,a.txt,failed,1,2,,,a.cpp\n"
        "B,'=b.txt,failed,0,2\n"
    )
    table = ClassTable(tmp_path / "summary.csv")
    table.put(Mark("./=b.txt", "passed", 2, 2, output="b.cpp"), "../b")
    assert rows(table)[1:] == [
        ["=D2*5", "a.txt", "failed", "1", "2", "", "", "a.cpp", ""],
        ["B", "./=b.txt", "passed", "2", "2", "", "", "b.cpp", "../b"],
    ]


def test_runs_into_one_folder_take_turns(tmp_path):
    order, waiting = [], threading.Event()

    def second():
        with taking_turns(tmp_path, waiting.set):
            order.append("second")
        waiting.set()

    thread = threading.Thread(target=second)
    with taking_turns(tmp_path, waiting.set):
        thread.start()
        waiting.wait()
        order.append("first")
    thread.join()
    assert order == ["first", "second"]
