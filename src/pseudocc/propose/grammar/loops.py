"""Loop headers as C++."""

from dataclasses import replace

from pseudocc.analyse import datatypes as d
from pseudocc.analyse.ranges import settled_range
from pseudocc.analyse.shapes import bare, constant, names_in, parts_of, shifted, split_offset
from pseudocc.propose.grammar import code as c
from pseudocc.propose.grammar.code import UnwritableError
from pseudocc.propose.grammar.containers import whole
from pseudocc.propose.grammar.writer import Writer
from pseudocc.pseudocode import tree as t


def _changed_inside(w: Writer, expression: t.Expression) -> bool:
    """Whether the loop's body changes something that the expression is made of."""
    names = names_in(expression)
    return bool(names) and any(
        name in names and role in ("set", "change")
        for step in w.program.steps_in.get(w.statement, ())
        for name, role in step.mentions
        if role != "change" or not _stores_element(step.action)
    )


def _stores_element(action: t.Action) -> bool:
    is_swap = isinstance(action, t.Evaluate) and getattr(action.expression, "name", "") == "swap"
    return is_swap or isinstance(action, t.Assign | t.Read)


def counter_type(w: Writer, name: str, *bounds: t.Expression) -> d.DataType | None:
    """The type to declare a loop's variable with, or None if it is declared already."""
    known = w.type(t.Name(name))
    declares = not w.sees(name) or known.kind == "string" or known.is_container
    if w.like_cpp and not declares and w.fork("own counter", -2.5):
        declares = True
    if not declares:
        return None
    symbol, start = w.routine.symbols.get(name), w.type(bounds[0]) if bounds else d.INT
    if start.kind in ("char", "iterator", "real") and (w.like_cpp or start.kind == "char"):
        return start
    if w.like_cpp:
        wide = any(w.type(bound).kind == "long" for bound in bounds)
        if not w.program.literal and not w.program.unread_words:
            wide = not (symbol and symbol.declared) or wide
        return d.LONG if wide != bool(w.fork("wide counter", -2.0)) else d.INT
    return symbol.type if symbol and symbol.type.is_number else d.LONG


def counting(w: Writer, written: t.For) -> str:
    loop = settled_range(w.program, written)
    is_open = written.inclusive is None and w.program.style.inclusive_to is None
    if is_open and w.fork("other end", -1.0 if w.like_cpp else -2.0):
        loop = replace(loop, inclusive=not loop.inclusive)
    name, stop, step = loop.variable, loop.stop, loop.step and bare(loop.step)
    new = counter_type(w, name, loop.start, stop)
    start = w.code(bare(loop.start), new or w.type(t.Name(name))).text
    setup = f"{w.spell(new)} {name} = {start}" if new else f"{name} = {start}"
    if new:
        w.declare(name, new)
    sign, inclusive = (">" if loop.down else "<"), loop.inclusive
    core, offset = split_offset(stop)
    whole_steps = w.type(t.Name(name)).is_integer and w.type(stop).is_integer
    if inclusive and not loop.down and core and offset == -1 and whole_steps:
        stop, inclusive = shifted(stop, 1), False
    limit = w.code(bare(stop), d.CHAR if w.type(t.Name(name)).kind == "char" else d.NUMBER)
    before = ""
    if not w.like_cpp and _changed_inside(w, stop):
        last = w.fresh("last", "limit")  # Pseudocode works its bounds out once.
        before = f"{w.spell(d.widened(w.type(stop)))} {last} = {limit.text}; "
        limit = c.Code(last)
    advance = f"{name}{'--' if loop.down else '++'}"
    if step is not None and constant(step) != 1:
        advance = f"{name} {'-' if loop.down else '+'}= {w.code(step).text}"
    test = f"{name} {sign}{'=' * bool(inclusive)} {limit.at(c.SHIFT)}"
    if w.routine.has_jumps and before:
        raise UnwritableError
    return f"{before}for ({setup}; {test}; {advance})"


def repeating(w: Writer, loop: t.Repeat) -> str:
    count = w.code(bare(loop.count), d.NUMBER)
    if w.like_cpp and isinstance(loop.count, t.Name) and w.fork("count down", -1.0):
        return f"while ({count.text}--)"
    if w.like_cpp and (name := _unbound_index(w, loop)):  # "read a[i] n times"
        start = t.Number(str(w.fork("from one", -1.0)))
        return counting(w, t.For(name, start, loop.count, inclusive=start.text == "1"))
    type_ = "int" if w.program.literal or constant(loop.count) is not None else "long long"
    plain = isinstance(bare(loop.count), t.Name | t.Number | t.Binary)
    if plain and not _changed_inside(w, loop.count):
        name = w.fresh("i", "j", "k", "turn")
        w.declare(name, d.INT)
        return f"for ({type_} {name} = 0; {name} < {count.at(c.SHIFT)}; {name}++)"
    name = w.fresh("remaining")
    w.declare(name, d.INT)
    return f"for ({type_} {name} = {count.text}; {name} > 0; {name}--)"


def _unbound_index(w: Writer, loop: t.Repeat) -> str | None:
    """The last index of a one-line body, if no loop around the line counts with it."""
    parts = (part for action in loop.inline[:1] for part in parts_of(action))
    index = next((part.index for part in parts if isinstance(part, t.Index)), None)
    if not isinstance(index, t.Name) or len(index.text) > 1:
        return None
    statement = w.program.parents.get(w.statement)
    while statement:
        if any(getattr(reading, "variable", "") == index.text for reading in statement.readings):
            return None
        statement = w.program.parents.get(statement)
    return index.text


def visiting(w: Writer, loop: t.ForEach) -> str:
    collection, name = bare(loop.collection), loop.variable
    type_ = w.type(collection)
    if type_.kind in d.ADAPTERS:
        raise UnwritableError
    if type_.kind == "map" and not w.like_cpp:
        items = w.code(t.Builtin("keys", (collection,))).text
    else:
        items = whole(w, collection).text
        if type_.kind == "list" and _changed_inside(w, collection):
            items = f"{w.spell(type_)}({items})"  # A copy: the list itself may move.
    member = d.CHAR if type_.is_number else type_.member
    if type_.is_integer and not w.like_cpp:  # Each digit of a number.
        items, member = c.call(w.helper("digits_of"), w.code(collection)).text, d.LONG
    symbol = w.routine.symbols.get(name)
    if symbol and member.is_number and symbol.type.kind == "real":
        member = d.REAL
    w.declare(name, member)
    if member.kind == "unknown" or (type_.kind == "map" and w.like_cpp):
        return f"for (auto {name} : {items})"
    by_reference = member.is_container or member.kind in ("record", "string")
    if by_reference and symbol and not symbol.is_changed and member.kind != "map":
        return f"for (const {w.spell(member)}& {name} : {items})"
    in_place = member.kind != "string" and by_reference and isinstance(collection, t.Name)
    return f"for ({w.spell(member)}{'&' * in_place} {name} : {items})"
