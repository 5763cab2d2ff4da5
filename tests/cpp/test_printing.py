import pytest
from pseudocc.cpp.pieces import Piece
from pseudocc.cpp.printing import print_program

from pseudocc.judge import Judge, TestCase


def run(pieces, given=""):
    source = print_program(pieces).text
    outcome = Judge().judge(source, [TestCase("only", given, "")])
    assert outcome.runs, (outcome.errors, source)
    return outcome.runs[0].output.split()


def test_layout_headers_and_line_map():
    source = print_program(
        [
            Piece("int n;", key=0, comment="create n"),
            Piece("do", (Piece("n++;", key=2),), key=1),
            Piece("while (n < 3);", key=3),
            Piece("if (n)", (Piece("cout << sqrt(n);", key=5),), key=4),
            Piece("else", (Piece("if (n) { n++; n--; }", key=7),), key=6),
        ]
    )
    assert source.text.splitlines() == [
        "#include <cmath>",
        "#include <iostream>",
        "using namespace std;",
        "",
        "int main() {",
        "    int n = 0;  // create n",
        "    do {",
        "        n++;",
        "    } while (n < 3);",
        "    if (n) {",
        "        cout << sqrt(n);",
        "    } else {",
        "        if (n) {",
        "            n++;",
        "            n--;",
        "        }",
        "    }",
        "    return 0;",
        "}",
    ]
    assert [line for line, key in source.keys().items() if key == 7] == [13, 14, 15, 16]


def test_functions_see_the_variables_that_they_use():
    pieces = [
        Piece("const int N = 4;"),
        Piece("int n, count = 5, fixed_size[N];"),
        Piece("cin >> n;"),
        Piece("int a[n][2], twice = 2 * n, own = n;"),
        Piece("fill_in();"),
        Piece('cout << a[n - 1][1] << " " << count << " " << fixed_size[3] << " " << own;'),
        Piece("void fill_in()", (Piece("a[n - 1][1] = twice; count++; fixed_size[3] = later();"),)),
        Piece("int later()", (Piece("return N;"),)),
    ]
    assert run(pieces, "3") == ["6", "6", "4", "3"]


def test_variables_start_at_zero_and_big_arrays_fit():
    pieces = [
        Piece("long long n, small[3], big[30000000 / 3];"),
        Piece("int sized[n + 2] = {0};"),
        Piece('cout << n << " " << small[2] << " " << big[9999999] << " " << sized[1];'),
    ]
    assert "static" in print_program(pieces).text
    assert run(pieces) == ["0"] * 4


@pytest.mark.parametrize("comment", ["ends in \\", "a */ b", "two\nlines", "a\rb", "odd ??/ "])
def test_comments_stay_comments(comment):
    assert run([Piece("cout << 1;", comment=comment), Piece("cout << 2;")]) == ["12"]


def test_functions_alone_have_no_main():
    source = print_program([Piece("int one()", (Piece("return 1;"),))])
    assert not source.has_main and "main" not in source.text
