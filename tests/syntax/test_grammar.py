"""Single lines: each wording against a tree, or against a plainer wording of the same thing."""

import re

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.syntax import read
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar import build, rules
from pseudocc.syntax.grammar.parser import MAX_READINGS
from pseudocc.syntax.phrases import PHRASES
from tests.syntax.shape import readings

A, B, C, N, S, X = map(t.Name, "abcnsx")
ONE, INTEGER = t.Number("1"), t.Type("integer")


def pairs(table):
    return [tuple(map(str.strip, row.split(" ~ "))) for row in table.strip().splitlines()]


def best(text, style="english", opens_block=False):
    found = readings(text, style, opens_block)
    assert found, f"no reading of {text!r}"
    return found[0]


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("x = a + b * c", t.Assign(X, t.Binary("+", A, t.Binary("*", B, C)))),
        ("x = a - b - c", t.Assign(X, t.Binary("-", t.Binary("-", A, B), C))),
        ("x = -a ^ b", t.Assign(X, t.Unary("-", t.Binary("^", A, B)))),
        ("x <- a = b", t.Assign(X, t.Binary("==", A, B))),
        ("x = a = b", t.Assign(X, t.Assign(A, B))),
        ("x += 1", t.Assign(X, ONE, "+")),
        ("a[b, c] = 1", t.Assign(t.Index(t.Index(A, B), C), ONE)),
        ("read a, b", t.Read((A, B))),
        ("read a line into s", t.Read((S,), whole_line=True)),
        ('INPUT "Age?", a', t.Read((A,), t.Text("Age?"))),
        ('print "a", a and a new line', t.Print((t.Text("a"), A), newline=True)),
        ("print x to 1 decimal place", t.Print((X,), decimals=ONE)),
        ("print Enter a number", t.Print((t.Text("Enter a number", ""),))),
        (r'print "C:\dir\"', t.Print((t.Text("C:\\dir\\"),))),
        (r'print "say \"hi\""', t.Print((t.Text('say "hi"'),))),
        ("if a then x = 1", t.If(A, (t.Assign(X, ONE),))),
        ("go to step 4", t.Jump("goto", "4")),
        ("int a, b = 1", t.Declare((t.Variable("a", INTEGER), t.Variable("b", INTEGER, ONE)))),
        ("total cost = 1", t.Assign(t.Name("total_cost"), ONE)),
        ("größe = 1", t.Assign(t.Name("größe"), ONE)),
        ("sort a", t.Evaluate(t.Builtin("sort", (A,)))),
        (
            "DECLARE a : ARRAY[1:n] OF INTEGER",
            t.Declare(
                (t.Variable("a", t.Type("array", (INTEGER,), (t.Dimension(None, ONE, N),))),)
            ),
        ),
    ],
)
def test_line_has_tree(text, tree):
    assert best(text) == tree


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("for x = 1 to n", t.For("x", ONE, N)),
        ("FOR x ← n TO 1 STEP -a", t.For("x", N, ONE, A, down=True)),
        ("for x in range(1, n)", t.For("x", ONE, N, inclusive=False)),
        ("for each character c in s", t.ForEach("c", S)),
        ("repeat n times", t.Repeat(N)),
        ("otherwise, if a", t.If(A, chained=True)),
        (
            "PROCEDURE f(BYREF a : INTEGER, b : INTEGER, BYVAL c : INTEGER)",
            t.Function(
                "f",
                (
                    t.Variable("a", INTEGER, None, "reference"),
                    t.Variable("b", INTEGER, None, "carried"),
                    t.Variable("c", INTEGER, None, "value"),
                ),
            ),
        ),
    ],
)
def test_header_has_tree(text, tree):
    assert best(text, opens_block=True) == tree


@pytest.mark.parametrize(
    ("text", "plainer"),
    pairs("""
    Set x to 1.                                     ~ x = 1
    x ← a × b − c                                   ~ x = a * b - c
    store a plus b in x                             ~ x = a + b
    let x be the sum of a and b                     ~ x = a + b
    add a and b and assign the result to x          ~ x = a + b
    calculate x by dividing a by b                  ~ x = a / b
    set x to the remainder when a is divided by b   ~ x = a % b
    set a and b to 0                                ~ a = 0, b = 0
    a, b = b, a                                     ~ swap a and b
    increase x by one                               ~ x += 1
    subtract a from x                               ~ x -= a
    divide n by 10, discarding the remainder        ~ n //= 10
    x = the ith element of a                        ~ x = a[i]
    x = 2n + 1                                      ~ x = 2 * n + 1
    x = ⌊n / 2⌋                                     ~ x = floor of n / 2
    ask the user for their age                      ~ read age
    read a read b                                   ~ read a, b
    Display(x)                                      ~ print x
    print "NO" print newline                        ~ print "NO" and a new line
    push x onto s                                   ~ append x to s
    exchange a[i] with a[j]                         ~ swap a[i] and a[j]
    create integers a and b with b = 1              ~ int a, b = 1
    a, b = long longs with a and b = 0              ~ long long a = 0, b = 0
    let a be an array of n integers                 ~ int a[n]
    declare character array s size 2 by 9           ~ char s[2][9]
    m = map from string to integer                  ~ map<string, int> m
    N = const int with N = 5                        ~ const int N = 5
    x = 1 if a > b                                  ~ if a > b, x = 1
    for i = 0 to n exclusive, read a[i]             ~ for i in range(n): read a[i]
    pritn x                                         ~ print x
    """),
)
def test_wordings_of_a_statement_agree(text, plainer):
    assert best(text) == best(plainer)


@pytest.mark.parametrize(
    ("text", "plainer"),
    pairs("""
    a = b                                ~ a == b
    a <> b                               ~ a != b
    a is greater than or equal to b      ~ a >= b
    a<-1                                 ~ a < -1
    0 < x ≤ 9                            ~ 0 < x && x <= 9
    x is between 60 and 69               ~ x >= 60 && x <= 69
    x is divisible by 3 and 5            ~ x % 3 == 0 && x % 5 == 0
    x is divisible by 4 but not by 100   ~ x % 4 == 0 && x % 100 != 0
    x is odd                             ~ x % 2 != 0
    x is not a multiple of n             ~ x % n != 0
    c is 'a' or 'e'                      ~ c == 'a' || c == 'e'
    c is not 'a' or 'e'                  ~ c != 'a' && c != 'e'
    x >= 13 and <= 19                    ~ x >= 13 && x <= 19
    a and b are both even                ~ a % 2 == 0 && b % 2 == 0
    NOT a AND b                          ~ !a && b
    a is false                           ~ !a
    s contains x                         ~ x is in s
    c is +                               ~ c == '+'
    """),
)
def test_wordings_of_a_condition_agree(text, plainer):
    assert best(f"if {text}", opens_block=True) == best(f"if {plainer}", opens_block=True)


def test_ambiguous_lines_have_every_reading_likeliest_first():
    def values(text):
        return [reading.value for reading in readings(f"x = {text}", "spoc", False)]

    assert values("length of s - 1")[0] == t.Binary("-", t.Builtin("length", (S,)), ONE)
    assert values("max of a and b + 1")[:2] == [
        t.Builtin("max", (A, t.Binary("+", B, ONE))),
        t.Binary("+", t.Builtin("max", (A, B)), ONE),
    ]
    assert values("a + b modulo c")[:2] == [
        t.Binary("+", A, t.Binary("mod", B, C)),
        t.Binary("mod", t.Binary("+", A, B), C),
    ]


def test_the_style_decides_what_a_caret_is():
    def operators(style):
        return [reading.value.operator for reading in readings("x = a ^ b", style, False)]

    assert operators("cambridge") == ["^"]
    assert operators("english") == ["^", "xor"]
    assert operators("spoc")[0] == "xor"


@pytest.mark.parametrize("word", "a sum max count length number list end first in".split())
def test_keywords_may_be_names(word):
    name = t.Name(word)
    assert best(f"set {word} to {word} + 1") == t.Assign(name, t.Binary("+", name, ONE))


def test_long_lines_compose():
    condition = " or ".join(f"a[{n}] is greater than {n}" for n in range(20))
    header = best(f"if {condition}", "spoc", opens_block=True)
    assert sum(isinstance(node, t.Index) for node in t.descend(header)) == 20
    assert len(best(f"x = [{', '.join('7' * 300)}]").value.items) == 300


def test_hard_lines_end_with_few_readings_or_none():
    for text in ("x = " + "(" * 400 + "1" + ")" * 400, "x = " + "max of a and " * 70 + "b"):
        assert len(readings(text, "english", False)) <= MAX_READINGS


def test_nonsense_has_no_reading():
    assert readings("frobnicate the widgets thoroughly", "english", False) == ()
    assert readings("print x", "english", True) == ()


def test_unknown_style_is_refused():
    with pytest.raises(InputError, match="cambridge"):
        read("print x", "klingon")


def in_grammar(pattern):
    """The matches in all .lark files, outside their keywords and comments."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in rules.FOLDER.rglob("*.lark"))
    found = set(re.findall(pattern, re.sub(r'"(?:[^"\\\n]|\\.)*"|//.*', "", text)))
    assert found
    return found


def test_every_rule_has_its_builder():
    for name in in_grammar(r"-> (\w+)"):
        assert callable(build.BUILDERS[name])


def test_no_builder_hides_another():
    for name in {name.removesuffix("_flipped") for name in in_grammar(r"-> (\w+)")}:
        found = {vars(module).get(each) for module in build._MODULES for each in (name, f"{name}_")}
        assert len(found - {None}) + (name in build.CONSTANTS) + (name in PHRASES) <= 1, name


def test_no_keyword_replaces_a_declared_terminal():
    """Lark names a keyword's terminal after its text, so "anything" would become ANYTHING."""
    declared = {name for names in in_grammar(r"%declare (.+)") for name in names.split()}
    assert declared - rules.load(True).terminals.keys() == rules._COSTS.keys()


def test_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    compiled, builds = rules.load(False), []
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path)
    monkeypatch.setattr(rules, "compile_rules", lambda _: builds.append(1) or compiled)
    rules.load.__wrapped__(False)
    assert rules.load.__wrapped__(False).terminals == compiled.terminals
    assert len(builds) == 1
    (cached,) = tmp_path.iterdir()
    cached.write_bytes(cached.read_bytes()[:100])
    assert rules.load.__wrapped__(False).terminals == compiled.terminals
    assert len(builds) == 2
