"""The printed IR shows all that a line was taken to mean."""

import pytest

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.printing import printed
from pseudocc.ir.walking import walk
from tests.ir.programs import program_of


def rows(text, style=None):
    return [" ".join(row.split()) for row in printed(program_of(text, style)).splitlines()]


def test_a_whole_program():
    text = """
        DECLARE Marks : ARRAY[1:3] OF INTEGER
        FOR I <- 1 TO 3
            INPUT Marks[I]
        NEXT I
        OUTPUT Marks[1] / 2
    """
    assert rows(text) == [
        "text: letters",
        "function main:function[int] ()",
        "declare Marks:list[long][3:long] value=New:list[long]((3:long)) @1:1-37",
        "for I 1:long 3:long 1:long @2:1-15",
        "read (Index:long(Marks, I, origin=1:long)) @3:5-18",
        "print (real_text:string(div_real:real(Convert:real(Index:long(Marks, 1:long,"
        ' origin=1:long)), Convert:real(2:long))), "\\n":string) @5:1-19',
    ]


@pytest.mark.parametrize(
    ("line", "style", "shown"),
    [
        ("print a mod 3", "english", "mod_floor:long"),
        ("print a mod 3", "contest", "mod_trunc:long"),
        ("print a / 3", "cambridge", "div_real:real"),
        ("print a / 3", "contest", "div_trunc:long"),
        ("print a ^ 3", "english", "power:long"),
        ("print a ^ 3", "spoc", "bit_xor:long"),
        ("for i = 0 to a\n  print i", "contest", "inclusive=false"),
        ("for i = 1 to 9 step a\n  print i", "english", "direction=by_sign"),
        ("declare s as string\nread s", "english", "unit=line"),
        ("procedure f(byref x)\n  x = 1\nf(a)", "english", "x:long by reference"),
    ],
)
def test_nothing_is_left_to_the_dialect(line, style, shown):
    assert shown in "\n".join(rows(f"declare a as integer\nread a\n{line}", style))


def test_an_expression_has_its_columns():
    program = program_of("read n\nprint 1 + 60 div (n - 2)")
    division = next(n for n in walk(program.statements) if getattr(n, "name", "") == "div_floor")
    span = division.span
    assert (span.line, span.text[span.start : span.end]) == (2, "60 div (n - 2)")


def test_what_the_verifier_finds_is_printed():
    main = ir.Function(ir.MAIN, (), (ir.Print((ir.Literal(d.LONG, 1),)),))
    assert printed(ir.Program((main,))).endswith("FAULT line 0: what is printed is not text\n")
