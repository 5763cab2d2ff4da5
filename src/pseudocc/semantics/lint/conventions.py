"""Where books and programming languages differ, says which meaning a line has got."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pseudocc.semantics.mentions import ADDING
from pseudocc.semantics.model import RESULT, Flow, Program, Step
from pseudocc.semantics.trees import bare, constant, is_builtin, split_offset
from pseudocc.semantics.types.wholeness import ends_of_halving, terms
from pseudocc.syntax import tree as t

Doubts = Iterator[tuple[str, str]]
"""Messages, each with its hint."""
_INFINITIES = (t.Constant("infinity"), t.Unary("-", t.Constant("infinity")))
_STARTS = (t.Number("0"), t.Constant("false"), t.NULL, *_INFINITIES)


def check_conventions(program: Program) -> None:
    told = {each.span for each in program.outline.diagnostics if each.severity != "note"}
    found = [(flow.step, doubt) for flow in program.flows for doubt in _of_flow(program, flow)]
    found += [(step, x) for step, node in program.nodes() for x in _of_node(program, step, node)]
    for step, (message, hint) in found:
        if step.span not in told:
            program.report("warning", message, step.span, hint)


def _of_flow(program: Program, flow: Flow) -> Doubts:
    value = flow.value
    match value:
        case t.Binary("/", t.Name(name)) if ends_of_halving(program, flow):
            if program.type_of(flow.step.routine, value).is_fractional:
                message = f"`/` keeps the fraction here, so `{name}` may not stay whole"
                yield message, "Write DIV or ⌊ ⌋ to drop it."
        case t.Binary("+" | "-", _, t.Binary("mod", _, t.Name())) if program.dialect.is_from_books:
            if re.search(r"(?i)\bmod\b", flow.step.statement.text):
                yield "mod is taken of the last term alone, not of the whole sum", "Add brackets."
        case _ if _is_hidden(program, flow):
            message = (
                "this function has its own variable of this name, so the program's stays as it is"
            )
            yield message, "To share it, write `global` and the name first."
        case t.Name() | t.Index() if _is_wasted_copy(program, flow):
            message = "this makes a copy, so the changes to it do not reach the original"
            yield message, "Change the original by its own name."
        case t.Binary("and", left, right) if flow.target == RESULT:
            if not any(program.type_of(flow.into, x).kind == "boolean" for x in (left, right)):
                yield "`and` gives true or false here", "To return both, put a comma between them."


def _is_hidden(program: Program, flow: Flow) -> bool:
    """Whether a function sets its namesake of a variable that only ever has its starting value."""
    own = program.target_of(flow)
    outer = own and program.top.symbols.get(own.name)
    if not (own and outer) or own is outer or own.declared or flow.is_argument:
        return False
    if not isinstance(flow.step.action, t.Assign):
        return False  # A loop's counter is meant to be its own.
    given = [x for x in program.flows if program.target_of(x) is outer]
    steps = [x for x in program.steps_about(own.name) if x.routine is program.top]
    is_start = [x.step for x in given] == steps[:1] and any(x.value in _STARTS for x in given)
    is_first = flow is next(x for x in program.flows if program.target_of(x) is own)
    is_shown = bool(steps[1:]) and all(isinstance(x.action, t.Print | t.If) for x in steps[1:])
    return is_start and is_first and is_shown


def _is_wasted_copy(program: Program, flow: Flow) -> bool:
    """Whether a list is copied to a name that is then changed, but is not looked at."""
    copy = program.target_of(flow)
    if not (isinstance(flow.step.action, t.Assign) and isinstance(flow.target, t.Name) and copy):
        return False
    if flow.is_argument or copy.passing or not copy.type.is_compound:
        return False
    steps = (x for x in program.steps_about(copy.name) if x.routine.symbols.get(copy.name) is copy)
    roles = [{role for name, role in step.mentions if name == copy.name} for step in steps]
    is_taken_from = any(
        isinstance(node, t.Builtin) and node.name.startswith(("pop", "dequeue", "get_next"))
        for _, node in program.nodes(copy.name)
    )
    is_seen = is_taken_from or any("use" in each and "change" not in each for each in roles)
    return not is_seen and any("change" in each for each in roles)


def _of_node(program: Program, step: Step, node: t.Node) -> Doubts:
    dialect = program.dialect
    match node:
        case t.Constant("space") if dialect.logic == "operators":
            message = "`space` names no variable, so it is taken as a blank"
            yield message, 'Write " " for a blank, or put the word in quotes.'
        case t.Builtin("floor" | "ceil", (inner,)) if is_builtin(bare(inner), "log"):
            if not re.search(r"(?i)\bln\b", step.statement.text):
                yield "`log` is the natural logarithm", "Write lg, log2 or log10 for another base."
        case t.Binary() if _treats_infinity_as_number(program, node):
            message = "infinity is only a large number here, about 2.3 × 10^18"
            yield message, "Test for it first, or use a number of your own."
        case t.For(down=False, step=None) if _starts_at_a_size(step, node):
            message = "this loop counts up, so from these bounds it may never run"
            yield message, "To count down, write downto or STEP -1."
        case t.For() if dialect.logic == "English" and _moves_own_end(program, step, node):
            message = "the end of this loop is worked out once, although its block changes it"
            yield message, "Use `while` if the loop should see the new end."
        case t.ForEach(_, items) if _adds_to(program, step, items):
            message = "this loop does not visit what its block adds to the list"
            yield message, "To visit that too, use `while` and an index."
        case t.Return(t.Number("0")) if step.routine is program.top and dialect.is_from_books:
            if step is not program.top.steps[-1]:
                message = "outside a function, `return 0` ends the program and prints nothing"
                yield message, 'Write "print 0" before it, or "stop" in its place.'
        case t.Print(items):
            for item in items:
                yield from _of_printed(program, step, item)


def _treats_infinity_as_number(program: Program, node: t.Binary) -> bool:
    """Contest programmers halve it on purpose, but it has room to be taken only four times."""
    left, right = bare(node.left), bare(node.right)
    if program.dialect.infinity == "absorbs sums":
        return left in _INFINITIES and node.operator in ("/", "div", "mod", "^", "**", "<<")
    factors = [b for a, b in ((left, right), (right, left)) if a in _INFINITIES]
    return node.operator == "*" and any(constant(x) not in range(-4, 5) for x in factors)


def _starts_at_a_size(step: Step, loop: t.For) -> bool:
    """`n to 2` and `n to i + 1`, where other loops rise to n."""
    start, stop = split_offset(loop.start)[0], split_offset(loop.stop)[0]
    counters = {t.Name(x.action.variable) for x in step.loops if isinstance(x.action, t.For)}
    if start is None or start in counters or not (stop in counters or constant(loop.stop) == 2):
        return False
    others = (x.action for x in step.routine.steps if isinstance(x.action, t.For))
    ends = (split_offset(x.stop)[0] for x in others if constant(x.start) is not None and not x.down)
    return is_builtin(start, "length") or start in ends


def _adds_to(program: Program, loop: Step, items: t.Expression) -> bool:
    for step in program.steps_in.get(loop.statement, ()):
        match step.action if loop in step.loops else None:
            case t.Evaluate(t.Builtin(name, (whole, *_))) if whole == items and name in ADDING:
                return True
            case t.Assign(whole, _, "+") if whole == items:
                return True
    return False


def _moves_own_end(program: Program, step: Step, loop: t.For) -> bool:
    inner = [each for each in program.steps_in.get(step.statement, ()) if step in each.loops]
    measured = [getattr(x, "arguments", ()) for x in terms(loop.stop) if is_builtin(x, "length")]
    return any(
        (isinstance(node, t.Assign) and node.target in terms(loop.stop))
        or (isinstance(node, t.Builtin) and node.name in ADDING and node.arguments[:1] in measured)
        for each in inner
        for node in each.nodes
    )


def _of_printed(program: Program, step: Step, item: t.Expression) -> Doubts:
    if isinstance(item, t.Text) and not item.quote:
        names = re.findall(r"(\w+)[(\[]", item.value)
        if any(name in program.functions or name in step.routine.symbols for name in names):
            yield f'"{item.value}" is not understood, so it is printed as text', "Check its signs."
    symbol = program.root(step.routine, item)
    if symbol and symbol.type.innermost.is_number and not program.dialect.knows_cpp:
        flows = _untested_nulls(program)
        if any(program.target_of(flow) is symbol for flow in flows):
            yield "if this is NIL, it is printed as -1", "Test for NIL, and print a message for it."


@lru_cache(maxsize=1)  # Each printed number asks.
def _untested_nulls(program: Program) -> list[Flow]:
    steps = [each for each in program.steps if t.NULL in each.nodes]
    is_tested = any(isinstance(x, t.Binary) and x.right == t.NULL for s in steps for x in s.nodes)
    return [x for x in program.flows if x.value == t.NULL] if steps and not is_tested else []
