"""Statements as C++."""

from typing import Any

from pseudocc.analyse import datatypes as d
from pseudocc.analyse.checks import gives_answer
from pseudocc.analyse.library import fold
from pseudocc.analyse.program import RESULT
from pseudocc.analyse.shapes import bare, is_builtin, names_in, parts_of, rewrite
from pseudocc.analyse.spelling import legal
from pseudocc.propose.grammar import loops
from pseudocc.propose.grammar.assignments import assignment, value_for
from pseudocc.propose.grammar.code import UnwritableError
from pseudocc.propose.grammar.declarations import declaration, function
from pseudocc.propose.grammar.effects import effect, looked_at
from pseudocc.propose.grammar.operators import condition, negation
from pseudocc.propose.grammar.printing import output
from pseudocc.propose.grammar.reading import read
from pseudocc.propose.grammar.writer import Writer
from pseudocc.pseudocode import tree as t
from pseudocc.pseudocode.outline import Statement


def label_name(label: str) -> str:
    return legal(f"step_{label}" if label[:1].isdigit() else fold(label))


def as_read(action: t.Action) -> t.Read | None:
    """`x = int(input("?"))` as a plain read."""
    if isinstance(action, t.Assign) and not action.operator:
        value = bare(action.value)
        value = bare(value.operand) if isinstance(value, t.Cast) else value
        if isinstance(value, t.Builtin) and value.name == "input":
            return t.Read((action.target,), value.arguments[0] if value.arguments else None)
    return None


def declares_by_assigning(action: t.Action) -> str | None:
    """The variable whose declaration this assignment could be."""
    match action:
        case t.Assign(t.Name(name), value, "") if name not in names_in(value):
            return None if as_read(action) else name
    return None


def line(w: Writer, action: t.Action, opens: bool) -> str:
    """A line's C++. If it `opens` a block, it ends with the header of that block."""
    if isinstance(action, t.Sequence):
        last = len(action.actions) - 1
        parts = []
        for number, inner in enumerate(action.actions):
            braces = last > 0 and isinstance(inner, t.If | t.Else | t.Do)
            is_header = isinstance(inner, t.Header) and not inner.inline
            parts.append(_one(w, inner, opens and number == last, braces or is_header))
        return " ".join(filter(None, parts))
    return _one(w, action, opens)


def _one(w: Writer, action: t.Action, opens: bool, braces: bool = False) -> str:
    if not isinstance(action, t.Header):
        if opens and not isinstance(action, t.Switch | t.Record | t.Label | t.Jump):
            if isinstance(action, t.Read) and w.like_cpp:
                return f"while ({w.code(t.Builtin('read', action.targets)).text})"
            if w.like_cpp and (test := _as_test(action)):  # The writer left out the `if`.
                return f"{('if', 'while')[w.fork('loop', -1.5)]} ({w.code(test).text})"
            w.faults += 1
        return _simple(w, action)
    head = _header(w, action)
    if not action.inline:
        if opens:
            return head
        w.faults += not isinstance(action, t.Function | t.While | t.Loop | t.Case)
        return f"{head};" if isinstance(action, t.Function) else f"{head} {{}}"
    if opens and len(action.inline) == 1 and isinstance(action.inline[0], t.Header):
        return f"{head} {line(w, action.inline[0], opens)}"
    w.faults += opens
    outside = dict(w.declared)
    body = line(w, t.Sequence(action.inline), opens=False)
    w.declared = outside
    alone = len(action.inline) == 1 and body.count(";") == 1 and not braces
    if alone and not isinstance(action, t.Function | t.Do):
        return f"{head} {body}"
    return f"{head} {{ {body} }}"


def _as_test(action: t.Action) -> t.Expression | None:
    if isinstance(action, t.Assign) and not action.operator:
        return t.Binary("==", action.target, action.value)
    return action.expression if isinstance(action, t.Evaluate) else None


def _header(w: Writer, action: t.Header) -> str:
    match action:
        case t.If(test, _, chained):
            return f"{'else ' * chained}if ({condition(w, bare(test)).text})"
        case t.Else():
            return "else"
        case t.While(test):
            return f"while ({condition(w, bare(test)).text})"
        case t.Do():
            return "do" if _has_tail(w) else "while (true)"
        case t.For():
            return loops.counting(w, action)
        case t.Repeat():
            return loops.repeating(w, action)
        case t.ForEach():
            return loops.visiting(w, action)
        case t.Loop(setup, test, advance):
            return _three_parts(w, setup, test, advance)
        case t.Case():
            return _case(w, action)
        case t.Function():
            return function(w, action)


def _siblings(w: Writer) -> tuple[Statement, ...]:
    parent = w.program.parents.get(w.statement)
    return (parent.body or ()) if parent else w.program.outline.statements


def _has_tail(w: Writer) -> bool:
    siblings = _siblings(w)
    here = siblings.index(w.statement)
    own = (node for reading in w.statement.readings[:1] for node in t.descend(reading))
    if any(isinstance(node, t.Tail) for node in own) or w.program.literal:
        return True
    return any(
        not after.readings or isinstance(after.readings[0], t.Tail)
        for after in siblings[here + 1 : here + 2]
    )


def _three_parts(
    w: Writer,
    setup: tuple[t.Action, ...],
    test: t.Expression | None,
    advance: tuple[t.Action, ...],
) -> str:
    match setup, test, advance:
        case (), t.Binary(">" | "!=", counter, t.Number("0")), (t.Evaluate(t.Unary("x--", same)),):
            if counter == same and w.like_cpp and not w.fork("decrement last", -1.5):
                return f"while ({w.code(counter).text}--)"
    starts, type_ = [], None
    for number, action in enumerate(setup):
        name = declares_by_assigning(action)
        if name and isinstance(action, t.Assign):
            type_ = loops.counter_type(w, name, action.value) if number == 0 else type_
            if type_:
                w.declare(name, type_)
        starts.append(_simple(w, action).removesuffix(";"))
    first = f"{w.spell(type_)} {', '.join(starts)}" if type_ else ", ".join(starts)
    middle = f" {condition(w, bare(test)).text}" if test else ""
    last = ", ".join(_simple(w, action).removesuffix(";") for action in advance)
    if ";" in first + last:
        raise UnwritableError
    return f"for ({first};{middle};{' ' * bool(last)}{last})"


def _case(w: Writer, case: t.Case) -> str:
    """A link of an if/else chain, so that `break` still means the loop around it."""
    parent = w.program.parents.get(w.statement)
    switch = next(iter(w.program.readings[parent]), None) if parent else None
    if not isinstance(switch, t.Switch):
        raise UnwritableError
    subject = bare(switch.subject)
    is_first = _siblings(w)[0] is w.statement

    def matches(value: t.Expression) -> t.Expression:
        if isinstance(value, t.Builtin) and value.name == "range":
            low, high = value.arguments
            return t.Binary("and", t.Binary(">=", subject, low), t.Binary("<=", subject, high))
        if any(is_builtin(part, "subject") for part in parts_of(value)):
            return rewrite(value, lambda node: subject if is_builtin(node, "subject") else node)
        is_test = isinstance(value, t.Binary) and w.type(value).kind == "boolean"
        return value if is_test else t.Binary("==", subject, value)

    test: Any = None
    for value in case.values:
        test = t.Binary("or", test, matches(value)) if test else matches(value)
    if test is None:
        return "if (true)" if is_first else "else"
    return f"{'else ' * (not is_first)}if ({w.code(test).text})"


def _simple(w: Writer, action: t.Action) -> str:
    match action:
        case t.Assign():
            return _assignment(w, action)
        case t.Evaluate(expression):
            return _evaluation(w, bare(expression))
        case t.Declare():
            return declaration(w, action)
        case t.Read():
            return read(w, action)
        case t.Print():
            return (
                "" if not w.prompts and w.statement in w.conventions.prompts else output(w, action)
            )
        case t.Tail(test, until):
            code = negation(w, bare(test)) if until else condition(w, bare(test))
            return f"while ({code.text});"
        case t.Return(value):
            return _return(w, value)
        case t.Jump():
            return _jump(w, action)
        case t.Label(name):
            return f"{label_name(name)}:;"
        case t.Sequence():
            return line(w, action, opens=False)
        case t.Switch() | t.Record() | t.Enumeration() if not w.program.literal:
            return ""
    raise UnwritableError


def _assignment(w: Writer, action: t.Assign) -> str:
    if (reading := as_read(action)) and not isinstance(action.target, t.ListOf):
        return read(w, reading)
    value, after = bare(action.value), ""
    if isinstance(value, t.Builtin) and value.name in ("pop", "dequeue") and value.arguments:
        after = f" {effect(w, value.name, value.arguments).text};"
        action = t.Assign(
            action.target, looked_at(w, value.name, value.arguments[0]), action.operator
        )
    name = declares_by_assigning(action)
    may_shadow = w.like_cpp and name not in w.scope.names
    if name and (not w.sees(name) or (may_shadow and w.fork("shadow", -4.0))):
        return declaration(w, t.Declare((t.Variable(name, None, action.value),))) + after
    code = assignment(w, action).text
    return (code if code.startswith("{") else f"{code};") + after


def _evaluation(w: Writer, expression: t.Expression) -> str:
    match expression:
        case t.Builtin("pop" | "dequeue" as name, arguments):
            return f"{effect(w, name, arguments).text};"
        case t.Builtin("upper" | "lower" | "sorted" | "reversed" | "abs", (changed,)):
            return f"{assignment(w, t.Assign(changed, expression)).text};"
        case t.Binary("+", t.Name() as text, _) if w.type(text).kind == "string":
            return f"{assignment(w, t.Assign(text, expression)).text};"
        case t.Name(name) if name in w.program.functions or w.type(expression).kind == "function":
            return f"{name}();"
        case t.Name() | t.Number() | t.Text() | t.Binary() | t.Index():
            w.faults += 1
    return f"{w.code(expression).text};"


def _return(w: Writer, value: t.Expression | None) -> str:
    routine = w.routine
    if routine.is_main and not w.like_cpp and gives_answer(value) and value is not None:
        return f"{output(w, t.Print((value,)))} return 0;"
    result = routine.symbols[RESULT.text].type if RESULT.text in routine.symbols else d.UNKNOWN
    if value is None:
        gives = w.scope.result is not None and w.scope.result.kind != "void"
        if routine.is_main and (gives or not w.program.unread_words):
            return "return 0;"
        return "return {};" if result.kind not in ("void", "unknown") else "return;"
    if result.kind == "void" and not isinstance(value, t.Call):
        w.faults += 1
    return f"return {value_for(w, bare(value), result).text};"


def _jump(w: Writer, jump: t.Jump) -> str:
    kind = jump.kind
    if kind == "stop" and w.like_cpp and w.scope.in_loop:
        # To a C++ programmer a bare "stop" in a loop is nearly always `break`.
        alone = w.statement.text.lower().rstrip(". ").endswith("stop")
        kind = "break" if alone != bool(w.fork("stop", -1.5)) else kind
    if kind == "stop":
        return "return 0;" if w.routine.is_main else f"{w.library('exit')}(0);"
    if kind == "break" and _ends_case(w):
        return ""
    if kind == "goto":
        return f"goto {label_name(jump.label)};"
    return "" if kind == "pass" else f"{kind};"


def _ends_case(w: Writer) -> bool:
    """Whether a `break` only keeps a case from falling through, as it does in C."""
    parents, case = w.program.parents, w.statement
    if not isinstance(case.readings[0], t.Case):
        if not isinstance(case.readings[0], t.Jump):
            return False
        case = parents.get(case) or case
    if not (case.readings and isinstance(case.readings[0], t.Case)):
        return False
    switch = parents.get(case)
    return not w.scope.in_loop or (switch is not None and "switch" in switch.text.lower())
