"""Objects and pointers as IR."""

from typing import TYPE_CHECKING

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.semantics.lowering.conversions import misfit
from pseudocc.syntax import tree as t

if TYPE_CHECKING:
    from pseudocc.semantics.lowering.expressions import Lowerer


def call(c: "Lowerer", node: t.Call) -> ir.Expression:
    """Of a class, of `.method`, or of a parent's `Class.method`."""
    if made := c.program.classes.get(node.name):
        owner: ir.Expression = ir.Build(made.type)
        name, given = made.method(ir.CONSTRUCTOR), node.arguments
        if name is None:
            if given:
                c.fault("type", f"`{made.name}` has no constructor to take these values")
            return owner
    elif not node.arguments:
        c.fault("form", node.name)
        return ir.New(d.VOID)
    else:
        owner, name, given = c.lower(node.arguments[0]), node.name, node.arguments[1:]
        if node.name.startswith("."):
            found, method = c.program.class_of(owner.type), node.name[1:]
            is_callable = found and method != ir.CONSTRUCTOR
            name = (found.method(method) or found.name + node.name) if found and is_callable else ""
    symbol = c.scope.symbol(name or "")
    if symbol is None:
        c.fault("type", f"{d.describe(owner.type)} has no `{node.name.rpartition('.')[2]}`")
        return owner
    _, *parameters, result = symbol.type.parts
    if len(parameters) != len(given):
        c.fault("type", f"`{node.name.rpartition('.')[2]}` takes {len(parameters)} values")
    wanted = (each.element if each.kind == "reference" else each for each in parameters)
    arguments = (owner, *map(c.value, given, wanted))
    return ir.Call(made.type if made else result, symbol, arguments, "." in node.name[1:])


def address(c: "Lowerer", node: t.Expression) -> ir.Expression:
    place = c.place(node)
    is_packed = isinstance(place, ir.Index) and (
        place.base.type.kind == "string" or place.type.kind == "boolean"
    )
    if place.type.is_container or is_packed:
        message = "no pointer can lead to a whole array, or into a string or a list of truths"
        c.fault("type", message)
    return ir.Op(d.DataType("address", (place.type,)), "address", (place,))


def pointed(c: "Lowerer", node: t.Expression) -> ir.Expression:
    pointer = c.lower(node)
    if pointer.type.kind != "address":
        return misfit(c, pointer, "a pointer")
    return ir.Field(pointer.type.element, pointer, ir.POINTED)
