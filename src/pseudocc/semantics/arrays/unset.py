"""Arrays whose elements are tested for being null or undefined, and so must not start at zero."""

from dataclasses import replace

from pseudocc.ir.types import DataType
from pseudocc.semantics.arrays.families import Family
from pseudocc.semantics.model import Program
from pseudocc.syntax import tree as t


def mark_unset(program: Program, families: list[Family]) -> None:
    """An array with a size starts full of nulls, and a map is asked whether it has the key."""
    for family in families:
        type_ = family.symbols[0].type
        tests = [
            access.step
            for access in family.accesses
            for sign in ("==", "!=")
            if t.Binary(sign, access.place, t.NULL) in access.step.nodes
        ]
        if not tests or not type_.innermost.is_number:
            continue
        flows = (x for x in program.flows if program.target_of(x) in family.symbols)
        is_seen_to = any(t.NULL in t.descend(flow.value) for flow in flows)
        if type_.kind == "map" and is_seen_to:
            continue
        if any(symbol.grows for symbol in family.symbols) and not is_seen_to:
            message = f"an element of `{family.symbols[0].name}` that is not set is 0, and not NIL"
            program.report("warning", message, tests[0].span, "Set each element to NIL first.")
        for symbol in family.symbols:
            symbol.marks.add("unset")
            symbol.type = _with_keys(symbol.type)


def _with_keys(type_: DataType) -> DataType:
    """A map that is only indexed is held as an array, which keeps no record of its keys."""
    if type_.kind != "map":
        return type_
    return replace(type_, parts=(type_.member, _with_keys(type_.element)), spelling="")
