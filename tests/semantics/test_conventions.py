"""Where books and languages differ, a warning names the meaning. ` ; ` stands for a line break."""

import pytest

from tests.corpus.runs import checked, compiled, run_through_both
from tests.semantics.facts import messages, type_of

ARRAY = "read n ; let A[1..n] be a new array ; "


def warnings(text):
    return messages(text.replace(" ; ", "\n"), "warning")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("n ← 5 ; while n > 1 ;   n ← n / 2", 3, "keeps the fraction"),
        ("read a, m ; x ← a + a mod m ; print x", 2, "last term alone"),
        ("n ← 9 ; print ⌊log(n)⌋", 2, "natural logarithm"),
        ("A ← [1] ; B ← A ; B[1] ← 2 ; print A", 2, "makes a copy"),
        ("F(a, b) ;   return a and b ; x ← F(1, 2)", 2, "true or false"),
        ("F(a) ;   if a > 0 then return a ;   return NIL ; x ← 1 ; print F(x)", 5, "as -1"),
        ("x ← 1 ; if x > 0 then return 0 ; print x", 2, "prints nothing"),
        (ARRAY + "for i ← 1 to n ;   A[i] ← i ; for i ← n to 2 ;   print i", 5, "counts up"),
        (ARRAY + "for i ← 1 to n ;   A[i] ← A[i - 1] + 1", 4, "no element 0"),
        (ARRAY + "for i ← n downto 1 ;   A[i] ← A[i + 1] + 1", 4, "ends at n"),
        ("read n ; hi = 1e9 ; n += 1 ; print hi / n", 4, "drops the remainder"),
        ("x ← ∞ / 2 ; print x", 1, "only a large number"),
        ("read n ; hi = 1e9 ; n += hi ; print INF * n", 4, "only a large number"),
        ("n ← 2 ; for i ← 1 to n ;   n ← 4", 2, "worked out once"),
        ("F(x) ;   b ← x ;   print b ; b ← 0 ; F(4) ; print b", 2, "its own variable"),
        ("L ← [1] ; for each x in L ;   append x to L ; print L", 2, "does not visit"),
        ("INPUT N ; OUTPUT N + 1, Space", 2, "taken as a blank"),
        ("array a[2] ; a[0] = input() ; if a[0] < a[1] then a.sort()", 1, "read as a number"),
    ],
)
def test_the_meaning_is_named(text, line, words):
    assert [(at, words in message) for at, message in warnings(text)] == [(line, True)]


@pytest.mark.parametrize(
    "text",
    [
        "n ← 5 ; while n > 0.1 ;   n ← n / 2",
        "read a ; x ← a + a mod 10 ; print x",
        "n ← 9 ; print ⌊log(n) / log(2)⌋",
        "A ← [1] ; B ← A ; B.append(2) ; print A, B",
        "x ← 1 ; print x ; return 0",
        "read n ; fits(x) = sum(x * i for i in 1..n) <= 50 ; print fits(2)",
        "read n ; f(y, z) = y * y + z * y + z * z * z ; print f(n, 2)",
        "read k ; k += 1 ; row = 'abc' ; if 0 <= k < 3 and row[k] == 'b': print 1",
        ARRAY + "for i ← 1 to n ;   if i > 1 then A[i] ← A[i - 1] + 1",
        ARRAY + "for i ← 1 to n ;   for j ← 2 to i ;     A[j] ← A[i - 1]",
        ARRAY + "for i ← 1 to n - 1 ;   A[i] ← A[i + 1] + 1",
        "read n ; hi = 1e9 ; n += hi ; print n * (n + 1) / 2",
        "read n ; hi = 1e9 ; n += 1 ; print hi / n, hi // n",
    ],
)
def test_a_plain_meaning_gets_no_warning(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("text", "name", "type_"),
    [
        ("read n ; hi = 1e9 ; n += 1 ; q = hi / n", "q", "integer"),
        ("read n ; hi = 1e9 ; n += 1 ; q = hi / n + 0.5", "q", "real"),
        ("F(n) ;   if n = 1 then return 0 ;   return F(n / 2) ; x ← F(11)", "F.n", "integer"),
        ('a = input("A number") ; b = input() ; print(a < b)', "a", "number"),
    ],
)
def test_the_rest_of_the_program_settles_a_type(text, name, type_):
    assert type_of(text.replace(" ; ", "\n"), name) == type_


def test_an_unused_input_before_a_list_is_its_length():
    assert [at for at, _ in warnings("read n ; read a ; print sum(a)")] == [2]


def test_a_part_outside_its_array_is_an_error_unless_it_is_empty():
    answer = compiled("A ← ⟨4, 5, 6⟩\nread p, q\nprint sum(A[p..q]) + ⌊A[1] / 9⌋", "book")
    ((cpp, python),) = run_through_both([answer], [["2 3", "5 4", "2 4", "0 2"]], checked)
    assert python == cpp
    assert [run.output for run in cpp] == ["11\n", "0\n", "", ""]
    assert [run.errors.split("\x1f")[2:] for run in cpp[2:]] == [["4", "1 3\n"], ["0", "1 3\n"]]


def test_a_method_of_an_heir_is_an_error_on_any_other_object():
    answer = compiled(
        "class Shape\n  public name\nendclass\nclass Square inherits Shape\n"
        "  public function sides()\n    return 4\n  endfunction\nendclass\n"
        "shapes = [new Square(), new Shape()]\nfor i = 0 to 1\n  print(shapes[i].sides())\nnext i"
    )
    (((cpp,), (python,)),) = run_through_both([answer], [[""]], checked)
    assert python == cpp
    assert cpp.output == "4\n" and cpp.status and "has no such method" in cpp.errors
