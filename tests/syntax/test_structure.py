"""Blocks, steps and noise. In the tables, ` / ` stands for a line break."""

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.syntax import is_function, read
from pseudocc.syntax import tree as t
from tests.syntax.shape import layout, lines, meaning, outline


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("read n / if n > 0 /   print 1 / else /   print 2 / print 3", "1 2[3] 4[5] 6"),
        ("IF a THEN / IF b THEN / x = 1 / ENDIF / ELSE / x = 2 / ENDIF", "1[2[3]] 5[6]"),
        ("IF a THEN /   x = 1 / x = 2 /     ENDIF /   x = 3", "1[2 3] 5"),
        ("IF a /   THEN /     x = 1 /   ELSE /     x = 2 / ENDIF", "1[3] 4[5]"),
        ("IF a /   THEN x = 1 /   ELSE x = 2 / ENDIF / x = 3", "1[2] 3 5"),
        ("IF a THEN x = 1 / ELSE /   x = 2 / ENDIF", "1 2[3]"),
        ("IF a THEN / x = 1 / ELSE IF b THEN / x = 2 / ENDIF / ENDIF / x = 3", "1[2] 3[4] 7"),
        ("while a /   if b /     x = 1 /   x = 2 / end while / x = 3", "1[2[3] 4] 6"),
        ("REPEAT / x = 1 / UNTIL a / x = 2", "1[2] 3 4"),
        ("Do / x = 1 / While a / While b / x = 2 / End While", "1[2] 3 4[5]"),
        ("Do / While b / x = 2 / End While / While a", "1[2[3]] 5"),
        ("Do While a /   x = 1 / Loop / x = 2", "1[2] 4"),
        ("if (a) { / x = 1 / } else { / x = 2 / } / x = 3", "1[2] 3[4] 6"),
        ("IF (a) / { / IF (b) / { / x = 1 / } / } / ELSE / { / x = 2 / }", "1[3[5]] 8[10]"),
        ("do { /   x = 1 / } while (a); / x = 2", "1[2] 3 4"),
        ("while a do / begin / x = 1 / end / x = 2", "1[3] 5"),
        ("function f(a) /   return a / end / print f(1)", "1[2] 4"),
        ("ALGORITHM f(a) / while a do /   a = 0 / return a", "1[2[3] 4]"),
        ("for j ← 2 to n /   do x ← j /      y ← j / print x", "1[2 3] 4"),
        ("CASE OF x / 1 : y = 1 / y = 2 / 2 : y = 3 / OTHERWISE y = 4 / ENDCASE", "1[2[2 3] 4 5]"),
        ("switch x / case 1: / case 2: /   y = 1 /   break / default: /   y = 2", "1[3[4] 6[7]]"),
        ("CASE OF x /   1 : IF a THEN /     y = 1 /   ENDIF / ENDCASE", "1[2[2[3]]]"),
        ("Start / read x / print x / Stop", "2 3"),
        ("Module main() /   Call f() / End Module / Module f() /   x = 1 / End Module", "2 4[5]"),
        ("def main(): /   print 1 / main()", "2"),
        ("1. read n / 2. while n > 0 / 2.1 print n / 2.2 n = 0 / 3. print n", "1 2[3 4] 5"),
        ("1. read n / 2. if n > 0 /    a. print n /    b. n = 0 / 3. print n", "1 2[3 4] 5"),
        ("1- read n / 2-Print n", "1 2"),
        ("Input validation example / BEGIN / read n / print n / END", "3 4"),
        ("Input the radius / BEGIN / print radius / END", "1 3"),
        ("9. while a / 10.   x = 1 / 11. x = 2", "1[2] 3"),
        ("9  x = 0 / 10 while a / 11   x = 1 / 12 x = 2", "1 2[3] 4"),
        ("Step 1: If a /   print 1 / Else /   print 2 / Step 2: print 3", "1[2] 3[4] 5"),
        ("1. Repeat steps 2 to 3 while a / 2. x = 1 / 3. x = 2 / 4. x = 3", "1[2 3] 4"),
        ("- read n / - if n > 0: /   - print n / - print 0", "1 2[3] 4"),
        ('print "a", /     1 / x = [1, /   2]', "1 3"),
        ("while a /     if b / \t\tx = 1 / \tx = 2", "1[2[3] 4]"),
        (r"\State $x \gets 1$ / \If{$x$} \State $x \gets 2$ \EndIf / \State print $x$", "1 2[2] 3"),
    ],
)
def test_blocks(text, expected):
    assert layout(lines(text).statements) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("while a /   if b /     end loop /   x = 1", "1[2[3] 4]"),
        ("read a / if a /   print a /   end / print 0", "1 2[3 4] 5"),
        ("read a / if a /   stop / print 0", "1 2[3] 4"),
        ("start loop /   x = 1 / loop while x < 0", "1[2] 3"),
        ('print "YES" /   print newline / x = 1', "1 2 3"),
        ("read n / while n is 0 / if n /   print n", "1 2[] 3[4]"),
        ("mumble jumble int n / read n / print n", "1 2 3"),
        ("read n / whensoever n doth shrink /   print n / print 0", "1 2[3] 4"),
        ("read c / if c is # /   print #", "1 2[3]"),
    ],
)
def test_indented_english_loses_no_line_and_keeps_its_wording(text, expected):
    found = lines(text)
    assert (found.dialect.name, layout(found.statements)) == ("english", expected)
    assert [s.text for s in found.walk()] == [line.strip() for line in text.split(" / ")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("x ← 1 / IF x THEN / OUTPUT x / IF x THEN / OUTPUT 2 / ENDIF", 2, "IF is never closed"),
        ("x ← 1 / OUTPUT x / ENDWHILE", 3, "no open WHILE"),
        ("FOR i ← 1 TO 2 / IF i THEN / OUTPUT i / NEXT i / ENDIF", 5, "no open IF"),
        ("INPUT x / WHILE x /   ELSE /   OUTPUT x / ENDWHILE", 3, "belongs to no IF"),
        ("x ← 1 / REPEAT /   OUTPUT x / INPUT x", 2, "no UNTIL"),
        ("if (a) { / if (b) { / x = 1 / }", 1, "never closed"),
        ("1. read x / 2. go to step 9", 2, "no step 9"),
        ("read x / /* note / print x", 2, "comment is never closed"),
        ("CLASS Pet / OUTPUT 1 / ENDCLASS", 2, "neither a field nor a method"),
        ("CLASS Cat INHERITS Pet / ENDCLASS / OUTPUT 1", 1, "`Pet` is never defined"),
        ("CLASS A INHERITS B / ENDCLASS / CLASS B INHERITS A / ENDCLASS", 1, "from itself"),
        ("It was a dark night. / Nobody knew where the dog had gone.", 1, "prose"),
        (" / ".join(" " * depth + "if a" for depth in range(60)), 51, "50 levels"),
    ],
)
def test_broken_programs_are_refused_with_line_cause_and_remedy(text, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        lines(text)
    assert refusal.value.diagnostic.span.line == line
    assert refusal.value.diagnostic.hint


@pytest.mark.parametrize(
    ("text", "severity", "line", "cause"),
    [
        ("read x / if x > 0 / print 1 / print 2", "warning", 2, "unclear where"),
        ("read x / if x < 0, print a suitable message", "error", 2, "too vague"),
        ("read x / dispaly x", "warning", 2, '"dispaly" is read as "display"'),
        ("read x / print x is the largest", "warning", 2, "without the value of x"),
        ("prompt the user for x / read x / print x", "warning", 1, "no text for its prompt"),
    ],
)
def test_doubts_are_reported(text, severity, line, cause):
    (doubt,) = lines(text).diagnostics
    assert (doubt.severity, doubt.span.line) == (severity, line)
    assert cause in doubt.message


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("read n / for i = 0 to n /   print i", "english"),
        ("Step 1: read n / Step 2: print n", "steps"),
        ("DECLARE n : INTEGER / INPUT n", "cambridge"),
        ("n ← USERINPUT / OUTPUT n", "aqa"),
        ("n = input() / print(n)", "ocr"),
        ("loop I from 1 to 3 /   output I / end loop", "ib"),
        ("n ← INPUT() / DISPLAY(n)", "ap"),
        ("Declare Integer n / Input n / Display n", "textbook"),
        ("Declare Integer n = 7 / Display n", "textbook"),
        ("INPUT n / IF n > 0 THEN / PRINT n / END IF", "structured"),
        ("for i ← 9 downto 0 /   print i", "book"),
        (r"\State print $1$", "latex"),
    ],
)
def test_styles_are_detected_and_can_be_overruled(text, style):
    assert lines(text).dialect.name == style
    assert read(text.replace(" / ", "\n"), "aqa").dialect.name == "aqa"


def test_only_steps_that_are_jumped_to_keep_their_labels():
    found = lines("1. Start / 2. read x / 3. if x go to step 5 / 4. go to step 2 / 5. Stop")
    assert [s.label for s in found.statements] == ["2", None, None, "5"]
    assert found.statements[-1].readings == (t.Jump("stop"),)


def test_repeating_earlier_steps_jumps_back():
    found = lines("1. read x / 2. print x / 3. Repeat steps 1 to 2 until x = 0")
    again = lines("1. read x / 2. print x / 3. if x != 0, go to step 1")
    assert meaning(found.statements) == meaning(again.statements)


def test_titles_descriptions_and_comments_are_kept_apart():
    found = outline("""
        Halve a number

        // first
        function half(n)
            Input: a whole number n
            return n // 2  # rounded down
        print "a // b # c" /* last */
        """)
    function, printing = found.statements
    assert found.title == ("Halve a number",)
    assert is_function(function) and not is_function(printing)
    assert function.comments == ("first",)
    assert function.body[0].comments == ("Input: a whole number n", "rounded down")
    assert function.body[0].readings[0].value.operator == "div"
    assert (printing.text, printing.comments) == ('print "a // b # c"', ("last",))


def test_the_programs_own_names_settle_its_other_lines():
    found = outline("""
        Add-Up(number of items, b)
            return number of items - b
        read a and b and c
        found = false
        if a is greater than b and c, print Add-Up(a, b)
        if a is greater than b and found, print zero
        print negative
        """)
    function, _, _, both, flag, _ = found.statements
    a, b, c = map(t.Name, "abc")
    greater = t.Binary(">", a, b)
    assert function.body[0].readings[0].value.left == t.Name("number_of_items")
    assert both.readings[0].condition == t.Binary("and", greater, t.Binary(">", a, c))
    assert both.readings[0].inline == (t.Print((t.Call("Add_Up", (a, b)),)),)
    assert flag.readings[0].condition == t.Binary("and", greater, t.Name("found"))
    assert flag.readings[0].inline == (t.Print((t.Text("zero", ""),)),)


def test_latex_means_what_it_prints():
    found = outline(r"""
        \begin{algorithmic}[1] % a remark
        \Require $n \geq 0$
        \For{$i \gets 1$ \textbf{to} $n$}
        \State $a_i \gets \lfloor a_{i-1} \cdot 3 \bmod n \rfloor$ \Comment{step}
        \EndFor
        \State print ``50\%'', \Call{F}{$n$}
        \end{algorithmic}
        """)
    plain = lines('read n / for i = 1 to n /   a[i] = ⌊a[i-1] * 3 % n⌋ / print "50%", F(n)')
    assert meaning(found.statements) == meaning(plain.statements)
    assert found.statements[1].body[0].comments == ("step",)


def test_a_stray_word_or_bracket_is_guessed_at_only_among_declarations():
    for slip in ("x = max(x, 1", "x = max(x, 1) straightaway"):
        found = lines(f"create integer x / {slip}")
        assert found.statements[1].readings[0] == lines("x = max(x, 1)").statements[0].readings[0]
        assert [(d.severity, d.span.line) for d in found.diagnostics] == [("warning", 2)]
    assert lines("read x / x = max(x, 1").statements[1].readings == ()


@pytest.mark.parametrize("spare", ["straightaway", "(the new record)"])
def test_a_spare_word_is_left_out_and_named(spare):
    found = lines(f"read x / x = max(x, 1) {spare}")
    assert found.statements[1].readings[0] == lines("x = max(x, 1)").statements[0].readings[0]
    assert [d.message for d in found.diagnostics] == [f'this line is read without "{spare}"']


def test_words_before_a_counter_are_left_out_with_a_warning():
    found = lines("for each prime p from 2 to 9 /     print p")
    assert found.statements[0].readings[0].variable == "p"
    assert [d.message for d in found.diagnostics] == ['"prime p" is read as "p"']


def test_pronouns_are_resolved():
    found = lines("read a, b / if a > b, swap them / read c / if it is odd, print c")
    named = lines("read a, b / if a > b, swap a and b / read c / if c is odd, print c")
    assert meaning(found.statements) == meaning(named.statements)
    assert [doubt.message for doubt in found.diagnostics] == [
        '"them" is read as a and b',
        '"it" is read as c',
    ]


def test_a_line_to_the_left_of_a_numbered_step_is_not_part_of_it():
    text = "set n to 2\nwhile n > 0:\n    1.1 print n\n    1.2 set n to n - 1\nprint 9\n"
    assert [each.text for each in read(text).statements][-1] == "print 9"
