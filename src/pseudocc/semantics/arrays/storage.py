"""How each array is held: in C's way, with a size worked out from a loop, growing, or sparse."""

from pseudocc.ir import types as d
from pseudocc.semantics.arrays.families import Access, Family
from pseudocc.semantics.mentions import ADDING
from pseudocc.semantics.model import Program, Step, Symbol
from pseudocc.semantics.names.once import has_effect
from pseudocc.semantics.ranges import usually_takes_end_in
from pseudocc.semantics.trees import (
    ZERO,
    constant,
    difference,
    extent,
    names_in,
    shifted,
    split_offset,
)
from pseudocc.syntax import tree as t


def choose_storage(program: Program, families: list[Family]) -> None:
    """Gives room to the arrays that the text stores into without ever giving them a size."""
    for family in families:
        first = family.symbols[0]
        if first.type.kind != "list" or any(s.name in program.unread_words for s in family.symbols):
            continue
        uses = family.whole_uses
        stores = [access for access in family.accesses if _is_store(access)]
        if not stores or uses & {*ADDING, "resize", "read", "+"} or _has_room(family):
            for symbol in _never_made(program, stores):
                symbol.grows = True
            continue
        if _size_from_loop(program, family, stores) or _size_from_start(program, family, stores):
            continue
        scattered = {each.depth for each in stores if each.depth and not _counter_of(each)}
        for symbol in family.symbols:
            levels = 0 if uses else min(family.depths_used_whole, default=symbol.type.depth)
            symbol.type = _sparse(symbol.type, range(levels), scattered)
            symbol.bases = (*[ZERO] * levels, *symbol.bases[levels:])
            symbol.grows = levels < symbol.type.depth


def _never_made(program: Program, stores: list[Access]) -> set[Symbol]:
    """Those that are stored into, but get no room of their own, whatever their family has."""
    stored = {program.root(each.step.routine, each.place) for each in stores if not each.depth}
    return {
        symbol
        for symbol in stored
        if symbol and not symbol.declared
        if all(
            role in ("use", "change") or name != symbol.name
            for step in program.steps_about(symbol.name)
            if step.routine.symbols.get(symbol.name) is symbol
            for name, role in step.mentions
        )
    }


def _has_room(family: Family) -> bool:
    if all(symbol.passing for symbol in family.symbols) and not family.sources:
        return True  # The caller is not in this file.
    values = (flow.value for flow in family.sources if not isinstance(flow.value, t.New))
    is_given = any(value != t.ListOf() and constant(value) is None for value in values)
    return is_given or any(extent(dimension) for shape in family.shapes for dimension in shape)


def _sparse(type_: d.DataType, depths: range, scattered: set[int]) -> d.DataType:
    """Its outer dimensions take any index. Rows that are not filled in order stay true maps."""
    if type_.kind != "list" or not depths:
        return type_
    parts = (d.LONG, _sparse(type_.element, depths[1:], scattered))
    return d.DataType("map", parts, "" if depths[0] in scattered else d.ONLY_INDEXED)


def _counter_of(access: Access) -> t.For | t.Number | None:
    """The loop whose counter the index is, give or take a constant; or the number that it is."""
    core, _ = split_offset(access.index)
    loops = (step.action for step in access.step.loops)
    counting = (x for x in loops if isinstance(x, t.For) and core == t.Name(x.variable))
    return ZERO if core is None else next(counting, None)


def _size_from_start(program: Program, family: Family, stores: list[Access]) -> bool:
    """Sizes an array that a loop starts off, as `for i in 1..n: p[i] = i` does, and whose other
    indices are then data, or stay within that loop's."""
    top = [store for store in stores if store.step.routine is program.top]
    if not top or family.sources or family.whole_uses or program.top.has_jumps:
        return False
    step, loop = top[0].step, _counter_of(top[0])
    symbol = program.root(step.routine, top[0].place)
    if symbol is None or symbol.declared or symbol.type.depth > 1 or not isinstance(loop, t.For):
        return False
    first_mention = next(s for s in program.steps_about(symbol.name) if s.routine is program.top)
    is_start = first_mention is step and len(step.loops) == 1 and not loop.down and not loop.step
    is_plain = top[0].index == t.Name(loop.variable) and constant(loop.start) in (0, 1)
    header = step.loops[0].statement
    if not (is_start and is_plain) or program.parents[header] or constant(loop.stop) is not None:
        return False
    for access in family.accesses:
        other, (core, offset) = _counter_of(access), split_offset(access.index)
        is_within = not isinstance(other, t.For) or other.stop == loop.stop
        if offset > (core is None) or not is_within or isinstance(core, t.Binary):
            return False
    if not _is_known_before(program, loop.stop, step):
        return False
    for each in family.symbols:
        each.bases = (ZERO, *each.bases[1:])
    size = shifted(loop.stop, usually_takes_end_in(program, loop))
    program.sized_before.setdefault(header, []).append((symbol, size))
    return True


def _is_store(access: Access) -> bool:
    for node in access.step.nodes:
        match node:
            case t.Assign(target) | t.Unary("x++" | "x--" | "++x" | "--x", target):
                targets: tuple[t.Expression, ...] = (target,)
            case t.Read(targets) | t.Builtin("read", targets):
                pass
            case t.Builtin(name, (target, *_)) if name in ADDING:
                targets = (target,)
            case _:
                continue
        for target in targets:
            while isinstance(target, t.Index | t.Member):
                if target is access.place:
                    return not access.in_string
                target = target.base
    return False


def _size_from_loop(program: Program, family: Family, stores: list[Access]) -> bool:
    """Sizes an array that is first filled by a loop over all its indices."""
    step = stores[0].step
    symbol = program.root(step.routine, stores[0].place)
    if symbol is None or symbol.passing or symbol.shared or symbol.declared or family.sources:
        return False
    first_mention = next(s for s in program.steps_about(symbol.name) if s.routine is step.routine)
    if first_mention is not step or step.routine.has_jumps:
        return False
    filling = sorted((store for store in stores if store.step is step), key=lambda s: s.depth)
    if [store.depth for store in filling] != list(range(symbol.type.depth)):
        return False
    # Only data that is read in is known to be all there; a table may be used past its first loop.
    if not isinstance(step.action, t.Read) and len(stores) > len(filling):
        return False
    if len(step.loops) != len(filling):
        return False
    sizes = []
    for store, around in zip(filling, step.loops, strict=True):
        loop = around.action
        if not isinstance(loop, t.For) or store.index != t.Name(loop.variable):
            return False
        if loop.down or not _is_known_before(program, loop.stop, step):
            return False
        base = symbol.bases[store.depth] if symbol.bases else ZERO
        sizes.append(difference(loop.stop, base, usually_takes_end_in(program, loop)))
    symbol.sizes = tuple(sizes)
    return True


def _is_known_before(program: Program, bound: t.Expression, step: Step) -> bool:
    """Whether the bound can be worked out an extra time, just before the loops."""
    outermost = step.loops[0]
    changed = {
        name
        for other in (outermost, *program.steps_in[outermost.statement])
        for name, role in other.mentions
        if role != "use"
    }
    return not names_in(bound) & changed and not has_effect(bound)
