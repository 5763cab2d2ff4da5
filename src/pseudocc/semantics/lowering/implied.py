"""The statements that no line asks for: types, inferred declarations and labels."""

from dataclasses import replace
from functools import partial

from pseudocc.ir import nodes as ir
from pseudocc.ir.scope import Scope
from pseudocc.ir.types import LONG, VOID
from pseudocc.semantics.lowering.declarations import (
    inferred_declaration,
    parameter,
    record,
    signature,
)
from pseudocc.semantics.lowering.expressions import Lowerer
from pseudocc.semantics.model import Program, Step
from pseudocc.semantics.names.overriding import borrowed_methods
from pseudocc.semantics.names.spellings import label_name
from pseudocc.semantics.trees import declares_by_assigning
from pseudocc.syntax import tree as t
from pseudocc.syntax.outline import Statement


def at_file_scope(program: Program) -> tuple[ir.Body, Scope]:
    """Types, and the variables that routines share although no line declares them for all."""
    c = Lowerer(program, program.outline.statements[0], Scope())
    c.routine = program.top
    shared = [each for each in program.symbols if each.shared and each.hoisted]
    found: list[ir.Statement] = [ir.Enumeration(*item) for item in program.enumerations.items()]
    found += [record(c, name, program.records[name]) for name in _parts_first(program)]
    found += [inferred_declaration(c, each) for each in shared]
    calls = borrowed_methods(program).items()
    refusals = [_refusal(program, *named, steps, c.scope) for named, steps in calls]
    return (*found, *refusals), c.scope.declare(each.symbol for each in refusals)


def _refusal(
    program: Program, owner: str, name: str, calls: list[Step], scope: Scope
) -> ir.Function:
    """A method that only some heirs have overrides this one, which runs for all other objects."""
    model = program.functions[program.nearest_methods(program.classes[owner], name)[0]]
    first = model.steps[0]
    assert isinstance(first.action, t.Function)
    pairs = zip(first.action.parameters, model.parameters, strict=True)
    given = [replace(each, passing=known.passing) for each, known in pairs]
    c = Lowerer(program, first.statement, scope)
    like, types = signature(c, replace(first.action, parameters=tuple(given)))
    this = program.classes[owner].type
    type_ = replace(like.type, parts=(this, *like.type.parts[1:]))
    symbol = ir.Symbol(f"{owner}.{name}", type_, like.depth, sizes=like.sizes)
    with c.entering(symbol):
        parameters = tuple(map(partial(parameter, c), given, (this, *types[1:])))
    span = first.span if calls[1:] else calls[0].span
    message = ir.text(f"`{name}` is called on an object whose class has no such method")
    body: ir.Body = (ir.Evaluate(ir.Op(VOID, "give_up", (message,), span=span), span=span),)
    if type_.element.kind != "void":
        body += (ir.Return(ir.New(type_.element), span=span),)
    return ir.Function(symbol, parameters, body, span=span)


def _parts_first(program: Program) -> list[str]:
    """The records, each after those that it holds, and then the classes."""
    found: dict[str, None] = {}

    def visit(name: str, within: tuple[str, ...]) -> None:
        if name in program.records and name not in (*found, *within, *program.classes):
            for field in program.records[name].values():
                visit(field.type.innermost.spelling, (*within, name))
            found[name] = None

    for name in program.records:
        visit(name, ())
    return [*found, *program.classes]


def before(program: Program, statement: Statement, scope: Scope) -> tuple[ir.Body, Scope]:
    """What goes before a statement whichever candidate wins, and the scope after that."""
    needed = program.declare_before.get(statement, ())
    sized = program.sized_before.get(statement, ())
    if not needed and not sized and not statement.label:
        return (), scope
    c = Lowerer(program, statement, scope)
    first = next(iter(program.readings[statement]), None)
    first = first.actions[0] if isinstance(first, t.Sequence) and first.actions else first
    is_own = first and statement.readings and not c.routine.has_jumps
    by_itself = declares_by_assigning(first) if first and is_own else None
    found: list[ir.Statement] = [
        inferred_declaration(c, each)
        for each in needed
        if not c.find(each.name) and each.name != by_itself
    ]
    for symbol, size in sized:
        array = c.lower(t.Name(symbol.name))
        found.append(ir.Evaluate(ir.Op(VOID, "resize", (array, c.value(size, LONG)))))
    found += [ir.Label(label_name(statement.label))] if statement.label else []
    return tuple(found), c.scope
