"""Mistakes that can be seen without running the program."""

from difflib import get_close_matches
from itertools import islice

from pseudocc.diagnostics import Severity
from pseudocc.dialects import cpp_library
from pseudocc.ir.operations import OPERATIONS
from pseudocc.semantics.lint.classes import as_member_or_class, check_classes
from pseudocc.semantics.lint.conventions import check_conventions
from pseudocc.semantics.lint.misreadings import check_dead_ends, check_misreadings
from pseudocc.semantics.lint.own_types import check_own_types
from pseudocc.semantics.lint.routines import check_routine
from pseudocc.semantics.lint.starting_values import check_starting_values
from pseudocc.semantics.model import RESULT, Flow, Program, Step, Symbol
from pseudocc.semantics.names.library import fold
from pseudocc.semantics.names.unquoted import check_messages
from pseudocc.semantics.ranges import seems_to_fall
from pseudocc.semantics.types.lattice import TYPE_NAMES
from pseudocc.semantics.types.rules import Typing
from pseudocc.syntax import tree as t


def check(program: Program) -> None:
    """Reports errors, and readings that the writer may not have meant."""
    _check_values(program)
    _check_jumps(program)
    _check_reach(program)
    check_messages(program)
    for step in program.steps:
        _check_action(program, step)
        for node in step.nodes:
            if isinstance(node, t.Call):
                _check_call(program, step, node)
            elif isinstance(node, t.Member | t.Type):
                _check_record(program, step, node)
            elif isinstance(node, t.Number) and not program.dialect.knows_cpp:
                _check_number(program, step, node.text)
    check_dead_ends(program)
    check_own_types(program)
    check_classes(program)
    if not program.dialect.declares:
        _check_divisions(program)
        _check_mixtures(program)
        check_misreadings(program)
        check_conventions(program)
        _check_constants(program)
        for routine in program.functions.values():
            check_routine(program, routine)
        check_starting_values(program)


def _gravity(program: Program) -> Severity:
    """A C++ programmer's line may have another meaning, which the model can still find."""
    return "warning" if program.dialect.declares else "error"


def _check_values(program: Program) -> None:
    for symbol, uses in program.uses.items():
        name, step = symbol.name, next((step for step, role in uses if role == "use"), None)
        idle = ("use",) if symbol.passing or symbol.type.is_container else ("use", "declare")
        if step is None or symbol.is_changed or any(role not in idle for _, role in uses):
            continue
        if program.dialect.declares and _may_need_no_value(program, symbol):
            continue
        hint = f'Read it in first ("read {name}") or give it a value ("set {name} to 0").'
        others = [x for x in islice(step.routine.symbols, 50) if x not in (name, RESULT.text)]
        if close := get_close_matches(name, others, 1, 0.75):
            hint = f"Did you mean `{close[0]}`? {hint}"
        if symbol.type.is_text:
            hint = f'If it is text, put it in quotes: "{name}". {hint}'
        hint = as_member_or_class(program, name) or hint
        message = f"`{name}` is never given a value"
        if name.count("_") > 1 and name not in step.statement.text:
            message = f"`{name.replace('_', ' ')}` is not understood, and is never given a value"
            hint = "Write it with operators, such as `a < b`, or give it a value first."
        elif name not in step.statement.text:
            message = message.replace(name, name.replace("_", " ").strip())
        is_plain_name = name in step.statement.text and len(program.readings[step.statement]) == 1
        program.report("error" if is_plain_name else _gravity(program), message, step.span, hint)


def _may_need_no_value(program: Program, symbol: Symbol) -> bool:
    """Whether it may be a word without quotes, or be set by a routine of C++'s library."""
    nodes = (node for _, node in program.nodes(symbol.name))
    return symbol.type.is_text or any(isinstance(node, t.Call | t.Member) for node in nodes)


def _check_jumps(program: Program) -> None:
    for routine in program.routines:
        if not routine.has_jumps:
            continue
        labels = {step.statement.label for step in routine.steps}
        labels |= {step.action.name for step in routine.steps if isinstance(step.action, t.Label)}
        known = {fold(label) for label in labels if label}
        for step in routine.steps:
            jump = step.action
            if isinstance(jump, t.Jump) and jump.kind == "goto" and fold(jump.label) not in known:
                message = f"there is no step {jump.label} to go to"
                hint = "Give the number or the label of a line in the same routine."
                program.report(_gravity(program), message, step.span, hint)


def _check_reach(program: Program) -> None:
    """Statements after the program's `End` never run, unless a jump leads there."""
    end = None
    for statement in program.outline.statements if not program.top.has_jumps else ():
        first = next(iter(program.readings[statement]), None)
        if first == t.Jump("stop") or isinstance(first, t.Return):
            end = end or statement
        elif end and isinstance(first, t.Read | t.Print | t.Assign | t.Evaluate | t.If | t.For):
            message = f"the program ends on line {end.span.line}, so this line never runs"
            program.report("warning", message, statement.span, "Move it above that line.")
            return


def _check_action(program: Program, step: Step) -> None:
    if program.dialect.declares:
        return
    match step.action:
        case t.For(down=False) as loop if (
            program.dialect.open_ends == "none" and _may_be_meant_to_fall(loop)
        ):
            message = "this loop counts up, so from these bounds it may never run"
            program.report("warning", message, step.span, "To count down, add STEP -1.")
        case t.Jump("break" | "continue" as kind) if not step.loops and not program.unread_words:
            parent = program.parents[step.statement]
            around = (step.statement, parent) if parent else (step.statement,)
            if not any(isinstance(r, t.Case) for s in around for r in program.readings[s][:1]):
                hint = 'Move it into the loop, or write "stop" to end the program.'
                program.report("error", f"`{kind}` is not inside a loop", step.span, hint)
        case t.Return(value) if step.routine is program.top and gives_answer(value):
            message = "outside a function, `return` prints its value and ends the program"
            program.report("warning", message, step.span, 'Write "print" or "stop" to be clear.')
        case t.Assign(target, value, ""):
            typing = Typing(program, step.routine)
            wanted = typing.of(target)
            if wanted.fixed and wanted.is_number and isinstance(value, t.Text) and value.value[1:]:
                hint = "Declare it as a string, or take the quotes away from a number."
                program.report("error", "text is stored in a number", step.span, hint)


def _may_be_meant_to_fall(loop: t.For) -> bool:
    """A step in a variable may be below zero."""
    return seems_to_fall(loop) and (loop.step is None or isinstance(loop.step, t.Number))


def gives_answer(value: t.Expression | None) -> bool:
    """Whether a top-level `return` has a result to show, rather than an exit status."""
    return value is not None and value != t.Number("0")


def _check_call(program: Program, step: Step, call: t.Call) -> None:
    name = call.name
    if name.startswith(".") and not program.callee(step.routine, call):
        return  # Lowering says what the value lacks.
    if routine := program.callee(step.routine, call):
        is_made = name in program.classes
        wanted = len(routine.parameters) - ("." in routine.name)
        found, name = len(call.arguments) - ("." in name), name.rpartition(".")[2]
        if wanted != found and routine.header:
            message = f"`{name}` takes {wanted} value{'s' * (wanted != 1)}, but is given {found}"
            hint = f"Line {routine.header.span.line} defines it."
            program.report(_gravity(program), message, step.span, hint)
        is_statement = isinstance(step.action, t.Evaluate | t.Return)
        if routine.symbols[RESULT.text].type.kind == "void" and not (is_statement or is_made):
            message = f"`{name}` returns nothing, but its value is used"
            program.report(_gravity(program), message, step.span, 'End it with "return ...".')
    elif not (_is_built_in(name) or name in program.records or name in program.unread_words):
        hint = f'Define it ("function {name}(...)"), or write out its steps here.'
        hint = as_member_or_class(program, name) or hint
        program.report(_gravity(program), f"`{name}` is never defined", step.span, hint)


def _check_number(program: Program, step: Step, text: str) -> None:
    if text.isdecimal() and int(text) >= 2**63 and float(text) != int(text):
        message = f"`{text}` is too large for an integer, so its last digits are lost"
        program.report("warning", message, step.span, "An integer holds up to 18 digits.")


def _is_built_in(name: str) -> bool:
    is_on_reals = name in OPERATIONS and "real" in OPERATIONS[name].takes
    return is_on_reals or name in cpp_library.FUNCTIONS


def _check_record(program: Program, step: Step, node: t.Member | t.Type) -> None:
    if program.dialect.declares or node.name in program.unread_words:
        return
    if isinstance(node, t.Member):
        if not program.field_named(node.name) and node.name not in cpp_library.ANY_METHOD:
            hint = "Define a record with this field, or use a variable of its own."
            message = f"`{node.name}` is neither a field nor a built-in routine"
            program.report("error", message, step.span, hint)
    elif fold(node.name) not in map(fold, TYPE_NAMES) and node.name not in program.names:
        hint = "Define it as a record, or use integer, real, string, char or boolean."
        program.report("error", f"the type `{node.name}` is not known", step.span, hint)


def _check_mixtures(program: Program) -> None:
    for flow in program.flows:
        symbol = program.target_of(flow)
        if symbol is None or symbol.type.kind != "string" or not isinstance(flow.target, t.Name):
            continue
        is_number = program.type_of(flow.step.routine, flow.value).is_number
        if is_number and "either" not in symbol.marks:
            name = flow.into.name if flow.target == RESULT else symbol.name
            message = f"`{name}` is text elsewhere, so this number becomes text"
            program.report("warning", message, flow.step.span, "Use one name for each type.")


def _check_constants(program: Program) -> None:
    constants: set[Symbol | None] = set()
    for step in program.steps:
        changed = [name for name, role in step.mentions if role in ("set", "change")]
        if isinstance(step.action, t.Declare):
            constants.update(map(step.routine.symbols.get, changed if step.action.constant else ()))
            continue
        for name in changed:
            if name in step.routine.symbols and step.routine.symbols[name] in constants:
                hint = "Make it a variable, or store the new value under another name."
                program.report("error", f"`{name}` is a constant", step.span, hint)


def _check_divisions(program: Program) -> None:
    """Warns where a quotient loses its fraction although the text suggests that it has one."""
    for flow in program.flows:
        value = flow.value
        if not (isinstance(value, t.Binary) and value.operator == "/") or flow.is_argument:
            continue
        typing = Typing(program, flow.into)
        target, quotient = typing.of(flow.target), typing.of(value)
        if target.kind == "real" and target.fixed and quotient.is_integer:
            message = "both sides of `/` are integers, so the remainder is dropped"
            program.report("warning", message, flow.step.span, "Declare one of them as real.")
        elif target.is_integer and quotient.kind == "real" and not _is_exact(program, flow, value):
            message = "`/` gives a real number, which loses its fraction in an integer"
            program.report("warning", message, flow.step.span, "Write DIV if that is meant.")


def _is_exact(program: Program, flow: Flow, quotient: t.Binary) -> bool:
    """Whether the test right above it has shown that nothing remains."""
    test = t.Binary("==", t.Binary("mod", quotient.left, quotient.right), t.Number("0"))
    around = filter(None, (flow.step.statement, program.parents[flow.step.statement]))
    headers = (reading for statement in around for reading in program.readings[statement][:1])
    return any(isinstance(each, t.If | t.While) and each.condition == test for each in headers)
