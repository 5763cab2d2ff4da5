"""Numbers and texts that are passed by reference, which Python cannot do.

A procedure returns their new values instead: `a, b = swap(a, b)`. Where that could give another
result, because a variable has two names at once, such variables live in a `Ref`.
"""

from dataclasses import replace
from itertools import combinations
from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import split_offset
from pseudocc.ir.effects import EffectFinder, pointed_at, root_of
from pseudocc.ir.walking import all_in, changed, declared_in, rewritten, symbols_in, walk
from pseudocc.targets.python.copies import whole_of


def _is_lent(parameter: ir.Parameter) -> bool:
    return parameter.passing == "reference" and not parameter.symbol.type.is_compound


def boxed_in(program: ir.Program) -> dict[str, set[ir.Symbol]]:
    """For each function, the variables that must live in a `Ref`."""
    functions, found = program.functions, {}
    for name, function in functions.items():
        found[name] = {each.symbol for each in function.parameters if _is_lent(each)}
        found[name] |= {x.symbol for x in pointed_at(function.body) if isinstance(x, ir.Variable)}
        for call in all_in(function.body, ir.Call):
            pairs = zip(call.arguments, functions[call.function.name].parameters, strict=False)
            lent = (argument for argument, parameter in pairs if _is_lent(parameter))
            found[name] |= {each.symbol for each in lent if isinstance(each, ir.Variable)}
    outermost = declared_in(program.statements)
    shared = {symbol for own in found.values() for symbol in own & outermost}
    return {name: found.get(name, set()) | shared for name in (*found, "main")}


def with_values_returned(program: ir.Program) -> ir.Program:
    functions = program.functions
    lenders = [name for name, each in functions.items() if any(map(_is_lent, each.parameters))]
    if not lenders or any("." in name for name in lenders) or pointed_at(program.statements):
        return program
    effects = EffectFinder(functions.values())
    returned = {
        name: [
            at
            for at, each in enumerate(function.parameters)
            if _is_lent(each) and each.symbol in effects.of(function.body).changed
        ]
        for name, function in functions.items()
    }
    for caller in functions.values():
        for call in all_in(caller.body, ir.Call):
            if not _is_safe(call, caller, program, returned, effects):
                return program

    def rewrite(node: Any) -> Any:
        match node:
            case ir.Call(_, symbol):
                return changed(node, function=_by_value(symbol))
            case ir.Evaluate(ir.Call(_, symbol, arguments) as call) if returned[symbol.name]:
                places = tuple(arguments[at] for at in returned[symbol.name])
                call = changed(call, type=_together(places).type)
                if places[1:]:
                    return ir.Unpack(places, call, span=node.span)
                return changed(node, expression=ir.Store(call.type, places[0], call))
            case ir.Function():
                return _returning(node, returned[node.symbol.name])
        return node

    return replace(program, statements=rewritten(program.statements, rewrite))


def _together(values: tuple[ir.Expression, ...]) -> ir.Expression:
    type_ = d.DataType("pair", tuple(value.type for value in values))
    return ir.Build(type_, values) if values[1:] else values[0]


def _by_value(function: ir.Symbol) -> ir.Symbol:
    parts = tuple(
        each.element if each.kind == "reference" and not each.element.is_compound else each
        for each in function.type.parts
    )
    return ir.Symbol(function.name, d.DataType("function", parts), function.depth)


def _returning(function: ir.Function, returned: list[int]) -> ir.Function:
    parameters = tuple(
        changed(x, passing="value") if _is_lent(x) else x for x in function.parameters
    )
    body = function.body
    if returned:
        result = _together(tuple(ir.variable(parameters[at].symbol) for at in returned))
        body += (ir.Return(),) * (not isinstance(body[-1], ir.Return))
        body = rewritten(body, lambda x: changed(x, value=result) if type(x) is ir.Return else x)
    return changed(function, symbol=_by_value(function.symbol), parameters=parameters, body=body)


def _is_safe(
    call: ir.Call,
    caller: ir.Function,
    program: ir.Program,
    returned: dict[str, list[int]],
    effects: EffectFinder,
) -> bool:
    function = program.functions[call.function.name]
    pairs = list(zip(call.arguments, function.parameters, strict=False))
    lent = [argument for argument, parameter in pairs if _is_lent(parameter)]
    if not lent:
        return True
    places = [call.arguments[at] for at in returned[function.symbol.name]]
    has_value = any(isinstance(x, ir.Return) and x.value for x in walk(function.body))
    steps = list(walk(caller.body))
    is_statement = (
        ir.Evaluate(call) in steps
        and ir.Return(call) not in steps
        and ir.Return(call) not in walk(caller.body)
    )
    if places and (has_value or not is_statement or not all(map(root_of, places))):
        return False
    changes = effects.of([call]).changed
    if effects.of(call.arguments) or any(changes & _index_symbols(place) for place in places):
        return False
    borrowed = {x.symbol for x in caller.parameters if x.passing != "value" and not _is_lent(x)}
    reached = [ir.variable(each) for each in effects.of([]).seen_by.get(function.symbol.name, ())]
    others = [x for x, to in pairs if to.passing != "value" and not _is_lent(to)] + reached
    meetings = [*combinations(lent, 2), *((one, other) for one in lent for other in others)]
    return not any(_may_meet(one, other, borrowed) for one, other in meetings)


def _index_symbols(place: ir.Expression) -> set[ir.Symbol]:
    return symbols_in(node.index for node in all_in([place], ir.Index))


def _may_meet(one: ir.Expression, other: ir.Expression, borrowed: set[ir.Symbol]) -> bool:
    """Whether two places may overlap. A `borrowed` container may be any other."""
    roots = root_of(one), root_of(other)
    if roots[0] is None or roots[1] is None:
        return False
    if roots[0] != roots[1]:
        return not borrowed.isdisjoint(roots) and all(x and x.type.is_compound for x in roots)
    if whole_of(one) == whole_of(other):
        if isinstance(one, ir.Field) and isinstance(other, ir.Field):
            return one.name == other.name
        if isinstance(one, ir.Index) and isinstance(other, ir.Index):
            (first, offset), (second, other_offset) = map(split_offset, (one.index, other.index))
            return first != second or offset == other_offset
    return True
