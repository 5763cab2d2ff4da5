"""Marking answers by running them, whatever their wording. Nothing here prints.

    scheme = scheme_of({"1.in": b"...", "1.out": b"..."}, model=b"...")
    marks = [mark_answer(scheme, each) for each in answers_in({"class.zip": b"..."})]
    class_page(scheme, marks), student_page(scheme, marks[0]), marks_csv(scheme, marks)

A scheme, an answer and its mark can be pickled, so answers can be marked in other processes.
"""

# ruff: noqa: F401

from pseudocc.marking.answers import Answer, answers_at, answers_in
from pseudocc.marking.marker import mark_answer
from pseudocc.marking.marks import Marked, Note, Result
from pseudocc.marking.pages import class_page, student_page
from pseudocc.marking.scheme import Scheme, Settings, Test
from pseudocc.marking.setting import scheme_at, scheme_of
from pseudocc.marking.table import marks_csv
