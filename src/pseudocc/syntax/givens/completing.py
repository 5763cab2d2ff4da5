"""Adds the input and output that a program only describes."""

from dataclasses import replace

from pseudocc.diagnostics import Diagnostic
from pseudocc.syntax import tree as t
from pseudocc.syntax.givens import naming, printing
from pseudocc.syntax.givens.printing import Block
from pseudocc.syntax.givens.reading import given_inputs
from pseudocc.syntax.lines import vocabulary
from pseudocc.syntax.lines.descriptions import Description, in_comments
from pseudocc.syntax.lines.entries import Entry, likeliest_readings
from pseudocc.syntax.outline import Outline, Statement, is_function, nodes_in, walk


def given_names(descriptions: list[Description], entries: list[Entry]) -> tuple[str, ...]:
    """The names that `Input:` lines bring in, by the likeliest readings so far."""
    inputs = [each.words for each in descriptions if each.is_input]
    names = naming.names_of(likeliest_readings(entries) if inputs else [])
    named = (each for words in inputs for each in naming.inputs_in(words, names)[0])
    found = ((x.name, x.alias, x.length, *x.beside, *x.sizes) for x in named)
    return tuple(name for each in found for name in each if name)


def complete(outline: Outline, descriptions: list[Description], entries: list[Entry]) -> Outline:
    statements, doubts = outline.statements, list(outline.diagnostics)
    is_uncalled = not any(map(_is_step, statements))
    descriptions = descriptions or (in_comments(entries) if is_uncalled else [])
    own, chosen = _of_program(descriptions, statements, is_uncalled)
    names = _names(statements) if own else None
    outputs = [each for each in own if not each.is_input]
    if names:
        inputs, notes = given_inputs(own, entries, names, outline.dialect)
        doubts += notes
        if is_uncalled and inputs:
            statements += _call(chosen, inputs, outputs)
        statements = _with_inputs(statements, inputs)
    is_silent = not printing.prints(statements)
    returned = printing.returned(statements)
    may_answer = bool(descriptions) or not outline.dialect.knows_cpp
    # In a program that prints, a `return 0` with no other is an exit status.
    if may_answer and returned - {t.Number("0")}:
        if is_silent or (own and not returned & printing.printed(statements)):
            statements = printing.printing_returns(statements)
    elif is_silent:
        last = [r for each in filter(_is_step, statements) for r in each.readings[:1]][-1:]
        if names and outputs and last and last != [t.Return(t.Number("0"))]:
            statements, notes = printing.given_outputs(outputs, statements, names, outline.dialect)
            doubts += notes
        if may_answer and returned:
            statements = printing.printing_returns(statements)
    functions = [statement for statement in statements if is_function(statement)]
    if functions and not any(map(_is_step, statements)) and not any(map(_is_main, functions)):
        message = "no line calls a function, so the program does nothing"
        hint = "Add the steps that read its values, call it and print the result."
        is_whole = any(isinstance(node, t.Read) for node in nodes_in(statements))
        is_whole = is_whole or any(each.is_input for each in descriptions)
        span = functions[0].span
        doubts.append(Diagnostic("warning" if is_whole else "note", message, span, hint))
    statements = _said_once(statements, descriptions)
    return replace(outline, statements=statements, diagnostics=tuple(doubts))


def _with_inputs(statements: Block, inputs: list[Statement]) -> Block:
    """They go before the first step. A declaration waits for the inputs that give its size."""
    start = next((n for n, s in enumerate(statements) if _is_step(s)), len(statements))
    head, reading = list[Statement](), list(inputs)
    for statement in reversed(statements[:start]):
        needed = vocabulary.uses(statement.readings[0]) if _declares(statement) else set()
        givers = (at for at, each in enumerate(reading, 1) if needed & _defined(each))
        if place := max(givers, default=0):
            reading.insert(place, statement)
        else:
            head.append(statement)
    return (*reversed(head), *reading, *statements[start:])


def _defined(statement: Statement) -> set[str]:
    return {name.lower() for name, _ in vocabulary.definitions(statement.readings[0])}


def _said_once(statements: Block, descriptions: list[Description]) -> Block:
    """A description that has become a statement is no longer a comment."""
    spans = {statement.span for statement in statements}
    texts = {each.entry.text for each in descriptions if each.entry.span in spans}

    def without(line: Statement) -> Statement:
        comments = tuple(comment for comment in line.comments if comment not in texts)
        return replace(line, comments=comments, body=line.body and tuple(map(without, line.body)))

    return tuple(map(without, statements)) if texts else statements


def _declares(statement: Statement) -> bool:
    first = statement.reading
    if isinstance(first, t.Declare):
        return first.constant or not any(variable.value for variable in first.variables)
    return isinstance(first, t.Record | t.Enumeration)


def _is_step(statement: Statement) -> bool:
    return not is_function(statement) and not _declares(statement)


def _is_main(function: Statement) -> bool:
    header = function.readings[0]
    return isinstance(header, t.Function) and header.name.lower() == "main"


def _names(statements: Block) -> naming.Names:
    def readings(block: Block) -> list[t.Action]:
        return [reading for statement in walk(block) for reading in statement.readings[:1]]

    top = readings(tuple(each for each in statements if not is_function(each)))
    return naming.names_in_scopes(top, [readings((s,)) for s in statements if is_function(s)])


def _of_program(
    descriptions: list[Description], statements: Block, is_uncalled: bool
) -> tuple[list[Description], Block]:
    """The descriptions of the whole program, and the functions that it may run, likeliest first."""
    functions = tuple(filter(is_function, statements)) if descriptions else ()
    under = {id(d): next((f for f in functions if _is_under(d, f)), None) for d in descriptions}
    if not is_uncalled:
        return [each for each in descriptions if not under[id(each)]], ()

    def owner(each: Description) -> Statement | None:
        below = (f for f in functions if f.span.line >= each.entry.span.line)
        return under[id(each)] or next(below, None)

    described = {owner(each) for each in descriptions}
    ranked = sorted(functions, key=lambda f: (_is_called(f, functions), f not in described))
    first = next((function for function in ranked if function in described), None)
    return [each for each in descriptions if owner(each) in (first, None)], tuple(ranked)


def _is_under(description: Description, function: Statement) -> bool:
    last = max(statement.span.line for statement in walk((function,)))
    return function.span.line <= description.entry.span.line <= last


def _is_called(function: Statement, functions: Block) -> bool:
    header = function.readings[0]
    others = nodes_in(tuple(each for each in functions if each is not function))
    called = {node.name.lower() for node in others if isinstance(node, t.Call)}
    return isinstance(header, t.Function) and header.name.lower() in called


def _call(functions: Block, inputs: list[Statement], outputs: list[Description]) -> Block:
    """A text that is only functions runs the first one that takes just what is read."""
    given = {naming.key(n) for s in inputs for n, _ in vocabulary.definitions(s.readings[0])}
    for statement in functions:
        header = statement.readings[0]
        if not isinstance(header, t.Function):
            continue
        if {naming.key(parameter.name) for parameter in header.parameters} <= given:
            call = t.Call(header.name, tuple(t.Name(each.name) for each in header.parameters))
            nodes = nodes_in((statement,))
            gives = any(isinstance(node, t.Return) and node.value for node in nodes)
            line = outputs[0].entry if outputs else inputs[-1]
            action = t.Print((call,)) if gives else t.Evaluate(call)
            return (Statement(line.text, line.span, None, (action,)),)
    return ()
