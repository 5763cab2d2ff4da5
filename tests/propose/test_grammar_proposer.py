import pytest

import pseudocc
from pseudocc.ir import nodes as ir
from pseudocc.ir.types import STRING
from pseudocc.propose.grammar import grammar_candidates
from pseudocc.targets.cpp.program import spell_line
from pseudocc.targets.cpp.text.parsing import without_block_braces
from tests.propose.lines import analysed, scope_of


def written(text, style=None, prompts=True):
    """The lines of main, without their blocks' braces."""
    cpp = pseudocc.translate(text, style=style, prompts=prompts, comments=False, check=False).cpp
    rows = cpp.partition("int main() {")[2].splitlines()
    return list(filter(None, map(without_block_braces, rows)))[:-1]


def spoc(text, declarations="", opens=False):
    scope = scope_of(declarations)
    found = grammar_candidates(*analysed(text, opens), scope)
    assert not any(candidate.defined for candidate in found)
    return [spell_line(candidate.line.statements, scope) for candidate in found]


def test_a_first_assignment_is_the_declaration():
    assert written("steps = 0\nprint steps")[0] == "long long steps = 0;"


def test_a_value_set_in_both_branches_is_declared_before_them():
    lines = written("read x\nif x > 0\n  y = 1\nelse\n  y = 2\nprint y")
    assert lines[2:4] == ["long long y = 0;", "if (x > 0)"]


def test_only_values_that_outlive_a_round_are_declared_outside_the_loop():
    lines = written("for i = 1 to 3\n  d = i * i\n  s = s + d\n  print s")
    assert lines[:3] == [
        "long long s = 0;",
        "for (long long i = 1; i <= 3; i++)",
        "long long d = i * i;",
    ]


@pytest.mark.parametrize(
    ("header", "test"),
    [
        ("for i = 0 to n", "i <= n"),
        ("for i = 1 to n", "i <= n"),
        ("for i = 0 to n - 1", "i < n"),
        ("for i = 0 to n inclusive", "i <= n"),
        ("for i = n to 1", "i >= 1"),
    ],
)
def test_english_ranges(header, test):
    assert f"; {test};" in written(f"n = 3\n{header}\n  print i", "english")[1]


def test_a_contest_programmers_range_from_zero_leaves_its_end_out():
    assert "; i < n;" in written("n = 3\nfor i = 0 to n\n  print i", "contest")[1]


def test_a_bound_that_the_body_changes_is_worked_out_once():
    header = written("N <- 3\nFOR I <- 1 TO N\n  N <- N + 1\nNEXT I")[1]
    assert header == "for (long long I = 1, last = N; I <= last; I++)"


def test_prompts_can_be_left_out():
    text = 'print "Age?"\nread a\nb = input("More?")\nprint "Sum", a + b'
    assert sum("?" in line for line in written(text)) == 2
    assert not any("?" in line for line in written(text, prompts=False))
    assert "Sum" in written(text, prompts=False)[-1]


def test_library_names_survive_a_variable_of_the_same_name():
    assert written("max = 1\nmax = max(max, max + 1)")[1] == "max = std::max(max, max + 1);"


def test_a_logic_slip_stays():
    assert written("x = 1\nif x > 1 and x < 0\n  print x")[1] == "if (x > 1 && x < 0)"


def test_a_function_that_is_called_void_but_gives_a_value_has_its_type():
    text = "declare solve with no arguments, returning void\n  return false\nrun solve"
    assert "bool solve()" in pseudocc.translate(text, style="contest", check=False).cpp


def test_text_stays_text():
    text = ir.Print((ir.Literal(STRING, 'a"b\\n??/\x01'),))
    assert spell_line((text,)) == r'cout << "a\"b\\n?\?/\001";'
    assert written('OUTPUT "C:\\new"', "cambridge") == [r'cout << "C:\\new" << endl;']


def test_spoc_offers_both_ends_of_an_open_range():
    found = spoc("for i = 0 to n", "int n;", opens=True)
    assert found[:2] == ["for (int i = 0; i < n; i++)", "for (int i = 0; i <= n; i++)"]


@pytest.mark.parametrize(
    ("text", "declarations", "first"),
    [
        ("print YES", "", 'cout << "YES" << endl;'),
        ("print YES", "int YES;", "cout << YES << endl;"),
        ("if s[i] is r, increment i", "string s; int i;", "if (s[i] == 'r') i++;"),
        (
            "insert c at position s.begin() + 1 of s",
            "string s; char c;",
            "s.insert(1, string() + c);",
        ),
        ("set a to a / 2", "int a;", "a = a / 2;"),
        ("create integer array a of size 10", "", "int a[10];"),
        ("set m to max of m and 0", "long long m;", "m = max<long long>(m, 0);"),
    ],
)
def test_spoc_follows_the_scope(text, declarations, first):
    assert spoc(text, declarations)[0] == first
