import pytest

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.passes.checks import with_checks
from pseudocc.ir.passes.events import Sites
from pseudocc.ir.verifying import faults_in
from tests.corpus.samples import all_samples
from tests.ir.programs import program_of

N, OTHER = ir.Symbol("n", d.LONG, 1), ir.Symbol("other", d.LONG, 2)
TWICE = ir.Symbol("twice", d.DataType("function", (d.LONG, d.LONG)))
ONE, HALF = ir.Literal(d.LONG, 1), ir.Literal(d.REAL, 0.5)
TEXT, TRUE = ir.Literal(d.STRING, "ab"), ir.Literal(d.BOOLEAN, True)


def faults(*statements):
    twice = ir.Function(TWICE, (ir.Parameter(N),), (ir.Return(ir.variable(N)),))
    return faults_in(ir.Program((twice, ir.Function(ir.MAIN, (), (ir.Declare(N), *statements)))))


def test_a_sound_tree_has_no_faults():
    doubled = ir.Store(d.LONG, ir.variable(N), ir.Call(d.LONG, TWICE, (ONE,)))
    assert faults(ir.While(TRUE, (ir.Evaluate(doubled), ir.Jump("break")))) == []


@pytest.mark.parametrize(
    ("node", "words"),
    [
        (ir.variable(OTHER), "`other` is not in scope"),
        (ir.Op(d.LONG, "juggle", (ONE,)), "no operation `juggle`"),
        (ir.Op(d.LONG, "add", (ONE,)), "no operation `add` of 1"),
        (ir.Op(d.REAL, "add", (ONE, HALF)), "differ in type"),
        (ir.Op(d.REAL, "sqrt", (ONE,)), "has long for its real"),
        (ir.Op(d.LONG, "less", (ONE, ONE)), "has long for its truth"),
        (ir.Store(d.LONG, ir.variable(N), HALF), "real is stored in long"),
        (ir.Index(d.CHAR, TEXT, HALF), "an index is not an integer"),
        (ir.Call(d.LONG, TWICE, (TEXT,)), "`twice` is given string for long"),
        (ir.Literal(d.DataType("numeric"), 1), "undecided"),
        (ir.Declare(OTHER, TEXT), "string is stored in long"),
        (ir.While(ONE, ()), "a condition has the type long"),
        (ir.Print((ONE,)), "not text"),
        (ir.Jump("continue"), "outside a loop"),
        (ir.Jump("goto", "nowhere"), "no label `nowhere`"),
        (ir.Block((ir.Hole(),)), "a hole is left"),
        (ir.DoWhile(()), "not joined"),
        (ir.Select((ir.Branch(None, ()),), continues=True), "not joined"),
    ],
)
def test_a_bad_tree_is_rejected(node, words):
    (fault,) = faults(ir.Evaluate(node) if isinstance(node, ir.Expression) else node)
    assert words in fault


def test_a_variable_ends_with_its_block():
    block, use = ir.Block((ir.Declare(OTHER),)), ir.Evaluate(ir.variable(OTHER))
    assert faults(block, use) == ["line 0: `other` is not in scope"]


@pytest.mark.parametrize("style", ["cambridge", "ocr", "book", "meaning"])
def test_lowering_and_the_checks_make_sound_trees(style):
    samples = [each for each in all_samples() if each.name.startswith(f"{style}/")]
    assert samples
    for sample in samples[::2]:
        program = program_of(sample.text)
        assert faults_in(program) == [], sample.name
        assert faults_in(with_checks(program, Sites(), overflow=True)) == [], sample.name
