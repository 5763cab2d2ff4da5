"""Empty values, new containers, and the names of types."""

from typing import TYPE_CHECKING

from pseudocc.ir import nodes as ir
from pseudocc.ir.effects import is_plain
from pseudocc.ir.types import DataType
from pseudocc.targets.python.code import Code, call, form, listed, tuple_of
from pseudocc.targets.python.spellings import family

if TYPE_CHECKING:
    from pseudocc.targets.python.expressions import Speller

_ZEROS = {"real": "0.0", "boolean": "False", "char": r'"\0"', "string": '""'}
_ZEROS |= {"date": "datetime.date.min", "object": "None", "address": "None", "file": "None"}
_CLASSES = {
    **dict.fromkeys(("real", "number"), "float"),
    **dict.fromkeys(("char", "string"), "str"),
    "boolean": "bool",
    "pair": "tuple",
    "map": "dict",
    "set": "set",
    "queue": "deque",
    "collection": "Collection",
    "date": "datetime.date",
    "file": "File",
    "address": "Pointer",
    "lifetime": "Lifetime",
}
_FACTORIES = {"0": "int", "0.0": "float", "False": "bool", '""': "str", "[]": "list"}
_FROM_ITEMS = {
    "set": "set($0)",
    "queue": "deque($0)",
    "collection": "Collection($0)",
    **dict.fromkeys(("multiset", "ranking", "heap"), "sorted($0)"),
}


def type_name(s: "Speller", type_: DataType) -> str:
    if type_.kind in ("record", "enumeration"):
        return s.names.word(type_.spelling)
    if type_.kind == "object":
        return s.names.word(type_.lineage[-1])
    return _CLASSES.get(type_.kind, "list" if type_.is_container else "int")


def zero(s: "Speller", type_: DataType) -> Code:
    match type_.kind:
        case "pair":
            return tuple_of([zero(s, part) for part in type_.parts])
        case "map":
            return call("defaultdict", factory(s, type_.element))
        case "enumeration":
            return call(type_name(s, type_), Code("0"))
        case "record" | "set" | "queue" | "collection" | "lifetime":
            return call(type_name(s, type_))
    return Code(_ZEROS.get(type_.kind, "[]" if type_.is_container else "0"))


def factory(s: "Speller", type_: DataType) -> Code:
    """A function that makes an empty value."""
    text = zero(s, type_).text
    if text.endswith("()") and text[:-2].isidentifier():
        return Code(text[:-2])
    return Code(_FACTORIES[text]) if text in _FACTORIES else form("lambda: $0", Code(text))


def holding(type_: DataType, items: Code) -> Code:
    """A container of the type, from a list of its elements."""
    return form(_FROM_ITEMS.get(family(type_), "$0"), items)


def built(s: "Speller", node: ir.Build) -> Code:
    type_ = node.type
    if type_.kind == "object":
        return call(type_name(s, type_))
    if not node.items:
        return zero(s, type_)
    if type_.kind == "map":
        return _map(s, node)
    items = [s.stored(item) for item in node.items]
    match type_.kind:
        case "pair":
            return tuple_of([*items, *(zero(s, part) for part in type_.parts[len(items) :])])
        case "record":
            return call(type_name(s, type_), *items)
        case "set":
            return Code(f"{{{listed(items)}}}")
        case "string":
            return Code(f'"".join([{listed(items)}])')
    return holding(type_, Code(f"[{listed(items)}]"))


def _map(s: "Speller", node: ir.Build) -> Code:
    """Of two entries with one key, the first counts."""
    empty = factory(s, node.type.element)
    pairs = [item.items for item in node.items if isinstance(item, ir.Build)]
    keys = {pair[0] for pair in pairs if len(pair) == 2 and isinstance(pair[0], ir.Literal)}
    if len(keys) < len(node.items):
        entries = listed([s.stored(item) for item in node.items])
        return call("defaultdict", empty, Code(f"[{entries}][::-1]"))
    entries = ", ".join(f"{s.stored(key).text}: {s.stored(value).text}" for key, value in pairs)
    return call("defaultdict", empty, Code(f"{{{entries}}}"))


def created(s: "Speller", node: ir.New) -> Code:
    if not node.sizes:
        return zero(s, node.type)
    sizes = [s.code(size) for size in node.sizes]
    sizes = [call("sized", size) for size in sizes] if s.is_checked else sizes
    operands = [*node.sizes, *[node.fill] * (node.fill is not None)]
    codes = [*sizes, *(s.exact(fill) for fill in operands[len(sizes) :] if fill)]

    def whole(codes: list[Code]) -> Code:
        return _full(s, node.type, codes[: len(sizes)], codes[-1] if node.fill else None)

    is_flat = len(sizes) == 1 and not s.sharing.changes(node.type.element)
    is_flat = is_flat and (node.fill is None or is_plain(node.fill))
    return whole(codes) if is_flat else s.once([x for x in operands if x], codes, whole)


def _full(s: "Speller", type_: DataType, sizes: list[Code], fill: Code | None) -> Code:
    if not sizes:
        return s.sharing.copy(fill, type_) if fill else zero(s, type_)
    if type_.kind == "string":
        return form("$0 * $1", fill or Code('" "'), sizes[0])
    each = _full(s, type_.element, sizes[1:], fill)
    is_shared = not sizes[1:] and not s.sharing.changes(type_.element)
    spelling = "[$0] * $1" if is_shared else "[$0 for _ in range($1)]"
    return holding(type_, form(spelling, each, sizes[0]))


def initial(s: "Speller", node: ir.Declare) -> Code:
    """What a variable or a field starts as."""
    type_, sizes = node.symbol.type, node.symbol.sizes
    if type_.kind != "array" or not sizes:
        return s.stored(node.value) if node.value else zero(s, type_)
    room = created(s, ir.New(type_, sizes))
    return form("laid_over($0, $1)", room, s.stored(node.value)) if node.value else room
