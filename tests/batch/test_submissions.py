import csv
from pathlib import Path

from pseudocc.batch.submissions import Mark, mark_of, marks_as_csv, output_paths
from pseudocc.diagnostics import InputError, Span
from pseudocc.translation import Translation


def test_no_two_inputs_share_an_output():
    files = ["ann/task.txt", "bo/task.txt", "c.txt", "C.docx", "c-2.txt", "d.e.txt"]
    names = [path.stem for path in output_paths(files, Path("out"))]
    assert names == ["ann-task", "bo-task", "c", "C-2", "c-2-2", "d.e"]


def test_a_repair_stands_apart_from_the_score():
    repair = "line 4: says exclusive"
    for status, marked in (("passed", "repaired"), ("failed", "failed")):
        translation = Translation("", status, "english", (), passed_as_written=1, repairs=(repair,))
        assert mark_of("a", translation, 3) == Mark("a", marked, 1, 3, repair)
    refused = mark_of("b", InputError("too long", Span(2)), 3)
    assert refused == Mark("b", "refused", 0, 3, message="line 2: too long")


def test_no_cell_is_a_formula():
    mark = Mark("=1+1", "failed", 0, 3, " \t@SUM(A1)", '-2,"x"\r\n=3', "Zoë.cpp")
    rows = list(csv.reader(marks_as_csv([mark]).decode("utf-8-sig").splitlines()))
    assert rows[1:] == [["'=1+1", "failed", "0", "3", "'@SUM(A1)", '\'-2,"x" =3', "Zoë.cpp"]]
