"""Making containers, and reaching into them."""

from pseudocc.analyse import datatypes as d
from pseudocc.analyse.datatypes import DataType
from pseudocc.analyse.program import Step
from pseudocc.analyse.ranges import settled_range
from pseudocc.analyse.shapes import ZERO, bare, constant, difference, extent, shifted
from pseudocc.propose.grammar import code as c
from pseudocc.propose.grammar.code import Code, UnwritableError
from pseudocc.propose.grammar.writer import Writer
from pseudocc.pseudocode import tree as t


def position(w: Writer, collection: t.Expression, index: t.Expression, plus: int = 0) -> Code:
    """An index as C++ counts it, from 0."""
    return whole_number(w, difference(index, w.base(collection), plus))


def whole_number(w: Writer, number: t.Expression) -> Code:
    number = bare(number)
    type_ = w.type(number)
    if type_.kind == "real" and not w.like_cpp:
        return w.code(t.Cast(t.Type("long"), number))
    return w.code(number, d.NUMBER if type_.kind == "string" else d.UNKNOWN)


def whole(w: Writer, collection: t.Expression) -> Code:
    """A collection whose methods can be called. A number stands for its digits."""
    type_ = w.type(collection)
    if isinstance(bare(collection), t.Text):
        return c.call("string", w.code(collection, d.STRING))
    if (type_.is_number or type_.kind == "char") and not w.like_cpp:
        return w.code(collection, d.STRING)
    w.faults += type_.is_number or type_.kind in ("char", "boolean")
    return w.code(collection)


def element(w: Writer, node: t.Index, storing: bool = False) -> Code:
    type_, base = w.type(node.base), node.base
    outer = element(w, base, storing) if isinstance(base, t.Index) else whole(w, base)
    if type_.kind == "map":
        return Code(f"{outer.at(c.ATOM)}[{w.code(node.index, type_.parts[0]).text}]")
    if type_.kind == "pair" and (offset := constant(difference(node.index, w.base(base)))) in (
        0,
        1,
    ):
        return Code(f"{outer.at(c.ATOM)}.{'second' if offset else 'first'}")
    if (constant(node.index) or 0) < 0 and constant(w.base(base)) == 0 and not w.like_cpp:
        from_end = shifted(t.Builtin("length", (base,)), constant(node.index) or 0)
        return Code(f"{outer.at(c.ATOM)}[{w.code(from_end).text}]")
    index = position(w, base, node.index)
    symbol = w.symbol(base)
    if storing and symbol and symbol.grows and type_.kind == "list":
        outer = c.call(w.helper("grown_to"), outer, index)
    return Code(f"{outer.at(c.ATOM)}[{index.text}]")


def literal_list(w: Writer, node: t.ListOf, wanted: DataType) -> Code:
    """Bare braces where the type is known from the place that they go to."""
    known = wanted.is_container or wanted.kind in ("pair", "record")
    type_ = wanted if known else d.settled(w.type(node))
    if wanted.kind == "string" and not node.items:
        return Code('""')
    types = [type_.element] * len(node.items)
    if type_.kind == "pair":
        types = list(type_.parts)
    elif type_.kind == "record":
        types = [field.type for field in w.program.records.get(type_.spelling, {}).values()]
    elif type_.kind == "map":
        types = [DataType("pair", type_.parts)] * len(node.items)
    if len(types) < len(node.items):
        raise UnwritableError
    items = [braced(w, item, part) for item, part in zip(node.items, types, strict=False)]
    if len(items) == 1 and items[0].startswith("{") and type_.element.kind == "list":
        items = [w.spell(type_.element) + items[0]]  # `{{"a", "b"}}` could be one string.
    text = f"{{{', '.join(items)}}}"
    if wanted.kind == "string":
        return c.call(w.helper("listed"), w.spell(type_) + text)
    return Code(text if known else w.spell(type_) + text)


def braced(w: Writer, value: t.Expression, wanted: DataType) -> str:
    """A value for braces, in which C++ allows no narrowing."""
    found = w.type(value)
    code = w.code(value, d.UNKNOWN if found.is_number and wanted.is_number else wanted)
    narrows = found.is_number and wanted.is_number and found.kind != wanted.kind
    if narrows and constant(value) is None and (found.kind, wanted.kind) != ("int", "long"):
        return c.prefix(f"({w.spell(wanted)})", code).text
    return code.text


def created(w: Writer, node: t.New, wanted: DataType) -> Code:
    type_ = wanted if wanted.is_container or wanted.kind == "string" else d.settled(w.type(node))
    if type_.kind == "map" and isinstance(node.fill, t.ListOf):
        code = literal_list(w, node.fill, type_)
        return code if wanted.is_container else Code(w.spell(type_) + code.text)
    sizes = w.sizes(node.type.dimensions)
    return Code(f"{w.spell(type_)}({arguments(w, type_, sizes, node.fill)})")


def arguments(
    w: Writer, type_: DataType, sizes: list[t.Expression | None], fill: t.Expression | None
) -> str:
    """What a container's constructor is given: `rows, vector<int>(columns, 0)`."""
    if not sizes or sizes[0] is None or type_.kind not in ("list", "deque", "string", "collection"):
        return ""
    size = whole_number(w, sizes[0]).text
    if inner := arguments(w, type_.element, sizes[1:], fill):
        return f"{size}, {w.spell(type_.element)}({inner})"
    if fill is None or type_.element.is_container:
        return f"{size}, ' '" if type_.kind == "string" else size
    return f"{size}, {w.code(fill, type_.element).text}"


def span(w: Writer, collection: t.Expression, *ends: t.Expression) -> tuple[Code, Code]:
    """Iterators to a collection's first element and past its last, or to the given positions."""
    code, in_c = whole(w, collection), w.type(collection).kind == "array"
    begin = code if in_c else c.method(code, "begin")

    def at(index: t.Expression) -> Code:
        if w.type(index).kind in ("iterator", "array"):
            return w.code(index)
        offset = position(w, collection, index)
        return begin if offset.text == "0" else Code(f"{begin.text} + {offset.at(c.SUM)}", c.SUM)

    if len(ends) == 2:
        return at(ends[0]), at(ends[1])
    size = _declared_size(w, collection) if w.like_cpp else None
    used = _used_part(w, collection) if in_c or size else None
    if used and (in_c or used != (ZERO, size)) and not w.fork("whole array", -2.5):
        return at(used[0]), at(used[1])
    if in_c and w.program.literal and w.sees("n") and not w.fork("all of it", -1.5):
        return begin, Code(f"{begin.text} + n", c.SUM)
    if in_c and size:
        return begin, Code(f"{begin.text} + {w.code(size).at(c.SUM)}", c.SUM)
    if in_c:
        return c.call(w.library("begin"), code), c.call(w.library("end"), code)
    return begin, c.method(code, "end")


def _steps_about(w: Writer, array: t.Expression) -> list[Step]:
    return w.program.steps_about(array.text) if isinstance(array, t.Name) else []


def _used_part(w: Writer, array: t.Expression) -> tuple[t.Expression, t.Expression] | None:
    """The positions that a loop reads in. A C array is often made larger than it has to be."""
    for step in _steps_about(w, array):
        loop = step.loops[-1].action if step.loops else None
        for target in step.action.targets if isinstance(step.action, t.Read) else ():
            if isinstance(target, t.Builtin) and target.arguments[:1] == (array,):
                return ZERO, target.arguments[-1]
            if isinstance(loop, t.For) and target == t.Index(array, t.Name(loop.variable)):
                loop = settled_range(w.program, loop)
                return None if loop.down else (loop.start, shifted(loop.stop, bool(loop.inclusive)))
    return None


def _declared_size(w: Writer, array: t.Expression) -> t.Expression | None:
    for step in _steps_about(w, array):
        for variable in step.action.variables if isinstance(step.action, t.Declare) else ():
            if t.Name(variable.name) == array and variable.type and variable.type.dimensions:
                return extent(variable.type.dimensions[0])
    return None
