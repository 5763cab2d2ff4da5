"""Statements as IR."""

import re
from dataclasses import replace

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant, integer
from pseudocc.ir.joining import joined
from pseudocc.ir.types import DataType
from pseudocc.ir.walking import changed
from pseudocc.semantics.lowering import containers, declarations, files
from pseudocc.semantics.lowering.conversions import (
    as_text,
    common_type,
    convert,
    misfit,
    whole_number,
)
from pseudocc.semantics.lowering.expressions import Lowerer
from pseudocc.semantics.lowering.real_steps import exactly_stepped
from pseudocc.semantics.trees import ONE, bare, is_builtin
from pseudocc.semantics.types.wholeness import terms
from pseudocc.syntax import tree as t

_UNBOUNDED = ("unbounded_sum", "unbounded_product")


def statements(c: Lowerer, actions: tuple[t.Action, ...]) -> ir.Body:
    return joined(each for action in actions for each in _statement(c, action))


def _body(c: Lowerer, inline: tuple[t.Action, ...]) -> ir.Body:
    """In the scope that the header has entered."""
    if inline:
        return statements(c, inline)
    c.block = c.scope
    return (ir.Hole(),)


def _statement(c: Lowerer, action: t.Action) -> ir.Body:
    match action:
        case t.Assign(target, t.Builtin("get_record", (file,))):
            return files.getting(c, file, target)
        case t.Evaluate(t.Builtin("put_record", (file, value))):
            return files.putting(c, file, value)
        case t.Assign(target, t.Builtin("file_value", (file,))) if _is_record(c, target):
            return files.getting(c, file, target)
        case t.Evaluate(t.Builtin("write_line", (file, value))) if _is_record(c, value):
            return files.putting(c, file, value)
        case t.Assign(t.ListOf(targets), t.Builtin("file_values", (file,))):
            return files.splitting(c, file, targets)
        case t.Assign(t.ListOf(targets), value):
            return (_unpacking(c, targets, value),)
        case t.Assign():
            return (ir.Evaluate(c.lower(action)),)
        case t.Evaluate(t.Unary("x++" | "x--" as sign, operand)):
            return (ir.Evaluate(c.lower(t.Unary(f"{sign[1:]}x", operand))),)
        case t.Evaluate(expression):
            return (ir.Evaluate(c.lower(expression)),)
        case t.Declare(variables, is_constant):
            return tuple(declarations.declaration(c, each, is_constant) for each in variables)
        case t.Read():
            return (_read(c, action),)
        case t.Print(items, decimals=decimals):
            places = whole_number(c, c.lower(decimals)) if decimals else None
            return (ir.Print(tuple(_printed(c, item, places) for item in items)),)
        case t.Tail(test, until):
            return (ir.Tail(c.condition(t.Unary("not", bare(test)) if until else test)),)
        case t.Return(value):
            return (_return(c, value),)
        case t.Jump():
            return _jump(c, action)
        case t.Label(name):
            return (ir.Label(name),)
        case t.Sequence(actions, is_scope=True):
            with c.entering():
                return (ir.Block(statements(c, actions)),)
        case t.Sequence(actions):
            return statements(c, actions)
        case t.Opaque():
            return (_opaque(c, action),)
        case t.Case() | t.Switch() | t.Repeat() | t.Record() | t.Enumeration() | t.Alias():
            c.fault("form")
            return ()
    return (_header(c, action),)


def _is_record(c: Lowerer, node: t.Expression) -> bool:
    return c.type_of(node).kind == "record"


def _header(c: Lowerer, action: t.Header) -> ir.Statement:
    if isinstance(action, t.Function):
        return _function(c, action)
    with c.entering(loop=not isinstance(action, t.If | t.Else)):
        match action:
            case t.If(test, inline, chained):
                return ir.Select((ir.Branch(c.condition(test), _body(c, inline)),), chained)
            case t.Else(inline):
                return _else(_body(c, inline))
            case t.While(test, inline):
                condition = c.condition(test)
                is_endless = isinstance(condition, ir.Convert) and constant(condition.operand)
                return ir.While(ir.TRUE if is_endless else condition, _body(c, inline))
            case t.For():
                return _counting(c, action)
            case t.ForEach():
                return _visiting(c, action)
            case t.Loop(setup, test, advance, inline):
                first, goes_on = statements(c, setup), c.condition(test) if test else None
                steps = statements(c, advance)
                effects = tuple(each.expression for each in steps if isinstance(each, ir.Evaluate))
                if len(effects) < len(steps) or len({type(x) is ir.Declare for x in first}) > 1:
                    c.fault("form")
                return ir.Loop(first, goes_on, effects, _body(c, inline))
        return ir.DoWhile(_body(c, action.inline))


def _else(body: ir.Body) -> ir.Select:
    """An `else` that holds only an `if` is an `else if`."""
    if len(body) == 1 and isinstance(body[0], ir.Select) and not body[0].continues:
        return ir.Select(body[0].branches, continues=True)
    return ir.Select((ir.Branch(None, body),), continues=True)


def _function(c: Lowerer, header: t.Function) -> ir.Function:
    symbol, types = declarations.signature(c, header)
    c.scope = c.scope.declare([symbol])
    with c.entering(symbol):
        pairs = zip(header.parameters, types, strict=True)
        parameters = tuple(declarations.parameter(c, each, type_) for each, type_ in pairs)
        return ir.Function(symbol, parameters, _body(c, header.inline))


def _counting(c: Lowerer, loop: t.For) -> ir.For:
    if loop.declares:
        type_ = declarations.type_for(c, t.Variable(loop.variable, loop.declares, loop.start))
    else:
        counter = c.lower(t.Name(loop.variable))
        type_ = counter.type
    if type_.kind == "enumeration":
        return _through_members(c, loop, type_)
    start = c.value(loop.start, type_)
    symbol = c.declare(loop.variable, type_) if loop.declares else c.find(loop.variable)
    counter = ir.variable(symbol or ir.Symbol(loop.variable, type_))
    stop, step = c.lower(loop.stop, type_), c.lower(loop.step or ONE, d.LONG)
    if not (type_.is_arithmetic or type_.is_native):
        misfit(c, counter, "a number")
    stop, step = (
        each if each.type.is_arithmetic else convert(c, each, common_type(c, type_, each.type))
        for each in (stop, step)
    )
    is_signed = not (loop.down or isinstance(step, ir.Literal) or c.dialect.knows_cpp)
    header = ir.For(
        counter,
        start,
        stop,
        step,
        _body(c, loop.inline),
        bool(loop.inclusive),
        "down" if loop.down else "by_sign" if is_signed else "up",
        declares=loop.declares is not None,
        live=loop.live and c.program.may_change_in(c.statement, loop.stop),
    )
    return header if c.dialect.knows_cpp else exactly_stepped(header)


def _through_members(c: Lowerer, loop: t.For, type_: DataType) -> ir.For:
    """A counter of our own goes past the last member, as the loop's variable could not."""
    own = c.free_name(f"{loop.variable}_number")
    setting = (
        t.Declare((t.Variable(loop.variable, t.Type(type_.spelling), t.Name(own)),))
        if loop.declares
        else t.Assign(t.Name(loop.variable), t.Name(own))
    )
    long = t.Type("long")
    first, last = (t.Cast(long, each) for each in (loop.start, loop.stop))
    numbers = replace(loop, variable=own, start=first, stop=last, declares=long, inline=())
    header, c.block = _counting(c, numbers), None
    return changed(header, body=statements(c, (setting,)) + _body(c, loop.inline))


def _visiting(c: Lowerer, loop: t.ForEach) -> ir.ForEach:
    items = containers.items_of(c, c.lower(loop.collection))
    if items.type.kind in d.ADAPTERS:
        misfit(c, items, "a list or a string")
    member = DataType("pair", items.type.parts) if items.type.kind == "map" else items.type.element
    known = c.known(loop.variable)
    if known and member.is_number and known.type.is_fractional:
        member = c.concrete(known.type)
    symbol = c.declare(loop.variable, member)
    return ir.ForEach(symbol, items, _body(c, loop.inline), loop.aliases)


def _unpacking(c: Lowerer, targets: tuple[t.Expression, ...], node: t.Expression) -> ir.Statement:
    places = tuple(map(c.place, targets))
    wanted = DataType("pair", tuple(place.type for place in places))
    value = c.lower(node, wanted if isinstance(bare(node), t.ListOf) else d.UNKNOWN)
    if isinstance(value, ir.Build) and len(places) == 2 and value.items == places[::-1]:
        return ir.Evaluate(ir.Op(d.VOID, "swap", places))
    parts = value.type.parts if value.type.kind == "pair" else (value.type.element,) * len(places)
    is_short = isinstance(value, ir.Build) and len(value.items) != len(places)
    if is_short or len(parts) != len(places) or value.type.kind not in (*d.LISTS, "pair"):
        c.fault("type", f"this does not give {len(places)} values")
    elif any(p.type.is_text != part.is_text for p, part in zip(places, parts, strict=True)):
        misfit(c, value, wanted)
    return ir.Unpack(places, value)


def _read(c: Lowerer, action: t.Read) -> ir.Read:
    targets = tuple(map(c.place, action.targets))
    for target in targets:
        type_ = target.type.innermost
        is_plain = type_.is_arithmetic or type_.kind == "string" or type_.is_native
        is_held = target.type.kind in ("list", "deque", "collection") and c.dialect.infers
        is_word = target.type.kind == "array" and target.type.element.kind == "char"
        if not is_plain or (target.type.is_container and not (is_held or is_word)):
            misfit(c, target, "a number or a string")
        elif action.whole_line and not (type_.kind == "string" or type_.is_native or is_word):
            misfit(c, target, "a string")
    if not action.whole_line:
        return ir.Read(targets)
    if not c.dialect.knows_cpp:
        return ir.Read(targets, "line")
    return ir.Read(targets, "next" if action.skips_blanks else "rest")


def _printed(c: Lowerer, node: t.Expression, places: ir.Expression | None) -> ir.Expression:
    is_written = isinstance(node, t.Text | t.Constant) and node != t.NULL
    value = c.lower(node, d.STRING if is_written else d.UNKNOWN)
    if places is not None and value.type.is_fractional:
        return ir.Op(d.STRING, "fixed", (convert(c, value, d.REAL), places))
    if isinstance(node, t.Binary) and (kind := c.program.type_of(c.routine, node)).kind == "record":
        value = convert(c, value, c.concrete(kind))  # `Spring + 1` is a season.
    may_be_infinite = any(
        "infinite" in c.marks_of(term) or term == t.INFINITY or is_builtin(term, *_UNBOUNDED)
        for term in terms(node)
    )
    return _with_infinity(c, value) if may_be_infinite else as_text(c, value)


def _with_infinity(c: Lowerer, value: ir.Expression) -> ir.Expression:
    """Infinity is held as a large number, and is printed as the program spells it."""
    shown = as_text(c, value)
    if not value.type.innermost.is_number or c.dialect.infinity != "absorbs sums":
        return shown
    lines = " ".join(step.statement.text for step in c.program.steps if t.INFINITY in step.nodes)
    spelt = re.search(r"(?i)∞|\b(?:infinity|infty|inf|oo)\b", lines)
    return ir.Op(d.STRING, "with_infinity", (shown, ir.text(spelt[0] if spelt else "∞")))


def _return(c: Lowerer, node: t.Expression | None) -> ir.Return:
    function = c.scope.function
    result = function.type.element if function else d.INT
    if node is None:
        if result.kind == "void" or result.is_native:
            return ir.Return()
        return ir.Return(integer(0, d.INT) if c.scope.in_main else ir.New(result))
    if result.kind != "void":
        return ir.Return(c.value(node, result))
    value = c.lower(node)
    if value.type.kind != "void" and not value.type.is_native:
        c.fault("type", "a procedure gives no value")
    return ir.Return(value)


def _jump(c: Lowerer, jump: t.Jump) -> ir.Body:
    match jump.kind:
        case "stop":
            return (ir.Return(integer(0, d.INT)) if c.scope.in_main else ir.Jump("stop"),)
        case "goto":
            return (ir.Jump("goto", jump.label),)
        case "break" | "continue":
            if not c.scope.in_loop:
                c.fault("form", jump.kind)
            return (ir.Jump("break" if jump.kind == "break" else "continue"),)
    return ()


def _opaque(c: Lowerer, line: t.Opaque) -> ir.Opaque:
    names = [name for name in line.uses if isinstance(name, t.Name)]  # Not what became a constant.
    uses = tuple(filter(None, (c.find(name.text) for name in names)))
    own = {each.name for each in (*line.declared, *line.inner)}
    for name in names:
        if name.text not in own and not c.find(name.text):
            c.fault("undeclared", name.text)

    def declare(variable: t.Variable) -> ir.Symbol:
        type_ = c.written_type(variable.type)
        return c.declare(variable.name, d.UNKNOWN if type_.kind == "unknown" else c.concrete(type_))

    declared = tuple(map(declare, line.declared))
    is_function = line.role == "function"
    if not line.is_header:
        return ir.Opaque(line.code, declared, uses, None, is_function)
    function = declared[0] if is_function and declared else None
    with c.entering(function, loop=line.role in ("loop", "do")):
        inner = tuple(map(declare, line.inner))
        return ir.Opaque(line.code, declared + inner, uses, _body(c, ()), is_function)
