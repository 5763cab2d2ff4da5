"""Settling input: whether a string is a word or a line, and how much a list takes."""

from pseudocc.semantics.arrays.families import depth_of
from pseudocc.semantics.line_ends import is_space
from pseudocc.semantics.settling.context import UnsettledError
from pseudocc.semantics.settling.expressions import Settler
from pseudocc.semantics.settling.loops import first_index
from pseudocc.semantics.settling.printing import output
from pseudocc.semantics.trees import extent
from pseudocc.syntax import tree as t


def read(c: Settler, action: t.Read) -> list[t.Action]:
    found: list[t.Action] = []
    if action.prompt not in (None, t.Text("")) and action.prompt and c.prompts:
        found.append(output(c, t.Print((action.prompt,), newline=True)))
    if not action.targets:
        raise UnsettledError
    for target in action.targets:
        step, last = _one(c, action, target), found[-1] if found else None
        match last, step:
            case t.Read(earlier, whole_line=False), t.Read(later, whole_line=False):
                found[-1] = t.Read((*earlier, *later))
            case _:
                found.append(step)
    return found


def _one(c: Settler, action: t.Read, written: t.Expression) -> t.Action:
    if isinstance(written, t.Builtin) and written.name == "leading":
        return _leading(c, *written.arguments)
    target = c.value(written)
    type_ = c.type(target)
    if type_.kind == "string":
        return _text(c, action, target)
    if type_.kind in ("date", "enumeration"):
        return t.Assign(target, t.Cast(t.Type("string"), t.Builtin("input")))
    may_be_blank = type_.kind == "char" and c.dialect.knows_cpp
    if may_be_blank and c.choose("the letter", "the next that shows", any=2.0) == "any":
        return t.Assign(target, t.Call("getchar"))
    if type_.kind == "boolean" and c.dialect.converts_freely:
        return t.Assign(target, t.Builtin("input_truth"))
    if type_.kind == "list" and not _has_size(c, target):
        return t.Assign(target, t.Builtin("input_list"))
    is_c_string = type_.kind == "array" and type_.element.kind == "char"
    if type_.kind == "array" and not is_c_string and c.dialect.infers:
        c.doubts += 1
        return _leading(c, written, t.Builtin("length", (written,)))
    return _text(c, action, target) if is_c_string else t.Read((target,))


def _leading(c: Settler, items: t.Expression, count: t.Expression) -> t.Action:
    counter, array = c.fresh("i", "j", "k"), c.value(items)
    first = c.lowerer.origin(array, c.type(array))
    if c.dialect.knows_cpp and first == t.Number("0"):
        first = first_index(c, items, count)
    each = (t.Read((t.Index(array, t.Name(counter)),)),)
    inclusive = first != t.Number("0")
    return t.For(counter, first, c.value(count), None, inclusive, False, each, t.Type("integer"))


def _text(c: Settler, action: t.Read, target: t.Expression) -> t.Read:
    """A string is a line, unless it is said to be a word, is one of several, or fills a table."""
    has_spaces = len(action.targets) == 1 and not action.whole_line and _has_spaces(c, target)
    if action.whole_line:
        unit = "line"
    elif has_spaces:
        unit = c.choose_by_evidence("a string that is read", "word", "line", 2.0, True)
    else:
        is_word = len(action.targets) > 1 or depth_of(target) > 1 or c.reads_words()
        unit = c.choose_between("a string that is read", "line", "word", 4.0, is_word)
    skips = False
    if unit == "line" and c.dialect.knows_cpp:
        # After a value, the end of its line is still to come.
        reads = (step.action for step in c.program.steps if isinstance(step.action, t.Read))
        is_unsaid = c.dialect.infers or has_spaces
        follows_value = is_unsaid and any(not x.whole_line and x != action for x in reads)
        skips = (
            c.choose_between("the line", "the rest", "the next", 1.5, follows_value) == "the next"
        )
    return t.Read((target,), None, unit == "line", skips)


def _has_spaces(c: Settler, text: t.Expression) -> bool:
    """Whether the program looks for a space among its letters, which no word has."""
    if not (c.dialect.knows_cpp and isinstance(text, t.Name)):
        return False
    for _, node in c.program.nodes(text.text):
        match node:
            case t.Binary("==" | "!=", t.Index(base), other) if base == text and is_space(other):
                return True
            case t.Builtin("is_space", (t.Index(base),)) if base == text:
                return True
    return False


def _has_size(c: Settler, target: t.Expression) -> bool:
    known = c.known(target)
    if known is None or known.passing or any(map(extent, known.dimensions)):
        return True
    return any(
        isinstance(node, t.New) and any(map(extent, node.type.dimensions))
        for step in c.program.steps_about(known.name)
        for node in step.nodes
    )
