"""Builders for the types of declarations.lark."""

from dataclasses import replace
from typing import Any, NamedTuple

from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.build.expressions import ZERO, E
from pseudocc.syntax.grammar.chart import Doubt, Unfit

Dimensions = tuple[t.Dimension, ...]
Variables = tuple[t.Variable, ...]
_C_WORDS = {
    "integer": "int",
    "integral": "int",
    "character": "char",
    "boolean": "bool",
    "str": "string",
}
_C_WORDS |= {"text": "string", "ll": "long long", "decimal": "real"}
_SCALARS = {
    "int": "integer", "long long": "long", "real": "real", "char": "char", "bool": "boolean",
    "string": "string", "void": "void", "auto": "unknown",
}  # fmt: skip
_SPELT = {
    "long": "long", "double": "real", "float": "real", "long double": "real", "short": "integer",
    "int64_t": "long", "uint64_t": "long", "int32_t": "integer", "size_t": "long",
}  # fmt: skip
_CONTAINERS = {
    "vector": "list", "collection": "list", "dynamic_array": "list",
    "dictionary": "map", "hashmap": "map",
    "hash_map": "map", "hash_table": "map", "unordered_map": "map", "unordered_set": "set",
    "matrix": "array", "table": "array", "grid": "array",
}  # fmt: skip
_SEQUENCES = ("array", "list")


class Kind(NamedTuple):
    type: t.Type | None
    constant: bool = False
    is_global: bool = False


def scalar(*written: str) -> t.Type:
    words = [word.removesuffix("s") for word in written]
    words = " ".join(_C_WORDS.get(word, word) for word in words).split()
    unsigned = "unsigned" in words
    words = [word for word in words if word not in ("unsigned", "signed")] or ["int"]
    if words.count("int") > 1 or ("int" in words and {"long", "short"} & set(words)):
        words.remove("int")
    spelling = " ".join(words).replace("long long double", "long double")
    name = _SCALARS.get(spelling) or _SPELT.get(spelling)
    if name is None:
        raise Unfit
    if unsigned:
        return t.Type(name, spelling=f"unsigned {spelling}")
    return t.Type(name, spelling=spelling if spelling in _SPELT else "")


def named_type(name: str) -> t.Type:
    if name in ("a", "an", "empty", "new", "zeros", "zeroes", "ones", "to", "function", "output"):
        raise Unfit
    return t.Type(name)


def container(*words: str) -> t.Type:
    word = "_".join(words).removesuffix("s")
    if word in ("matrix", "table", "grid"):
        return t.Type("array", dimensions=(t.Dimension(), t.Dimension()))
    return t.Type(_CONTAINERS.get(word, word), spelling=word if "unordered" in word else "")


def container_of(holder: t.Type, *parts: t.Type) -> t.Type:
    if len(parts) == 1 and holder.name == parts[0].name == "array":
        inner = parts[0]
        dimensions = (holder.dimensions or (t.Dimension(),)) + (
            inner.dimensions or (t.Dimension(),)
        )
        return replace(inner, dimensions=dimensions)
    if len(parts) == 1 and holder.name in ("pair", "map"):
        parts *= 2
    return replace(holder, parts=parts)


def container_after(element: t.Type, holder: t.Type) -> t.Type:
    return container_of(holder, element)


def two_part_container(holder: t.Type, first: t.Type, second: t.Type) -> t.Type:
    if holder.name not in ("pair", "map"):
        raise Unfit
    return container_of(holder, first, second)


def two_parts_last(holder: t.Type, first: t.Type, second: t.Type) -> Doubt:
    """A `pair of int, int array` is likelier an array of pairs."""
    is_odd = holder.name == "pair" and second.name in _SEQUENCES and first.name not in _SEQUENCES
    return Doubt(two_part_container(holder, first, second), 2 * is_odd)


def of_pairs(holder: t.Type, first: t.Type, second: t.Type) -> t.Type:
    return container_of(holder, t.Type("pair", (first, second)))


def container_sized(
    holder: t.Type, a: Dimensions | None, b: Dimensions | None, of: t.Type
) -> t.Type:
    if (a is None) == (b is None):
        raise Unfit
    return container_sized_first(holder, a or b or (), of)


def container_sized_first(holder: t.Type, sizes: Dimensions, of: t.Type) -> t.Type:
    return container_of(replace(holder, dimensions=sizes), of)


def container_sized_last(holder: t.Type, of: t.Type, sizes: Dimensions) -> t.Type:
    if not all(isinstance(each.size, t.Number) for each in sizes):
        raise Unfit
    return container_sized_first(holder, sizes, of)


def two_parts_first(first: t.Type, second: t.Type, holder: t.Type) -> t.Type:
    return two_part_container(holder, first, second)


def map_iterator(holder: t.Type, first: t.Type, second: t.Type) -> t.Type:
    return iterator_after(two_part_container(holder, first, second))


def counted_type(size: E, type_: t.Type) -> t.Type:
    return sized(type_, dimensions(size))


def container_counted(holder: t.Type, sizes: Dimensions) -> t.Type:
    return replace(holder, dimensions=sizes)


def sized(type_: t.Type | None, sizes: Dimensions | None) -> Any:
    """The type with these sizes: a sequence takes them, and anything else becomes an array."""
    if not sizes:
        return type_
    if type_ and type_.name in _SEQUENCES and all(d == t.Dimension() for d in type_.dimensions):
        return replace(type_, dimensions=sizes + type_.dimensions[len(sizes) :])
    return _array_of(type_, sizes)


def _array_of(type_: t.Type | None, sizes: Dimensions) -> t.Type:
    return container_of(t.Type("array", dimensions=sizes), *([type_] if type_ else []))


def array_after(element: t.Type) -> t.Type:
    return container_of(t.Type("array"), element)


def pointer_after(element: t.Type) -> t.Type:
    return t.Type("pointer", (element,))


def iterator_after(holder: t.Type) -> t.Type:
    return t.Type("iterator", (holder,))


def rank(count: str | t.Number) -> int:
    text = count if isinstance(count, str) else count.text
    if text not in ("1", "2", "3", "4", "5"):
        raise Unfit
    return int(text)


def ranked(count: int, type_: t.Type) -> t.Type:
    if type_.name not in _SEQUENCES:
        raise Unfit
    return replace(type_, dimensions=(*type_.dimensions, *[t.Dimension()] * count)[:count])


def ranked_after(element: t.Type, count: int, holder: t.Type) -> t.Type:
    return ranked(count, container_of(holder, element))


def grid(rows: E, columns: E, type_: t.Type) -> t.Type:
    return sized(ranked(2, type_), dimensions(rows, columns))


def dimension(size: E) -> t.Dimension:
    return t.Dimension(size)


def dimension_range(low: E, high: E) -> t.Dimension:
    return t.Dimension(None, low, high)


def dimensions(*sizes: E) -> Dimensions:
    if any(isinstance(getattr(size, "base", size), t.ListOf) for size in sizes):
        raise Unfit  # The brackets of `size [4][5]` hold bounds.
    return tuple(map(t.Dimension, sizes))


def brackets(*bounds: t.Dimension | None) -> Dimensions:
    return tuple(bound or t.Dimension() for bound in bounds)


def kind(*parts: str | t.Type) -> Kind:
    type_ = next((part for part in parts if isinstance(part, t.Type)), None)
    constant = any(part in ("constant", "constants", "const", "final") for part in parts)
    if (
        type_ is None
        and not constant
        and not {"var", "variable", "variables", "global", "local"} & set(parts)
    ):
        raise Unfit
    return Kind(type_, constant, "global" in parts)


def number_kind(*qualifiers: str) -> Kind:
    return kind(*qualifiers, t.Type("number"))


def named_kind(*parts: str) -> Kind:
    return kind(*parts[:-1], named_type(parts[-1]))


def fresh(type_: t.Type, sizes: Dimensions | None, fill: E | None) -> E:
    if type_.name == "string" and not sizes:
        return t.Text("")
    return fresh_container(type_, sizes, fill)


def fresh_container(type_: t.Type, sizes: Dimensions | None, fill: E | None) -> E:
    type_ = sized(type_, sizes)
    if type_.name in _SCALARS.values():
        raise Unfit
    return t.New(type_, fill)


def fresh_called(type_: t.Type, size: E | None) -> E:
    return fresh_container(type_, dimensions(size) if size else None, None)


def fresh_record(name: str) -> E:
    return t.New(t.Type(name))


def fresh_empty() -> E:
    return t.New(t.Type("list"))


def filled_grid(rows: E, columns: E, holder: t.Type, fill: E) -> E:
    return t.New(grid(rows, columns, holder), fill)


def zeros(holder: t.Type, sizes: Dimensions, *_: str) -> E:
    return filled(holder, sizes, ZERO)


def filled(holder: t.Type, sizes: Dimensions, fill: E) -> E:
    return t.New(sized(holder, sizes), fill)


def record(name: str, fields: Variables = ()) -> t.Record:
    return t.Record(name, fields)


def enumeration(name: str, members: tuple[str, ...]) -> t.Enumeration:
    return t.Enumeration(name, members)


def entry(key: E, value: E) -> t.ListOf:
    return t.ListOf((key, value))


def map_of(*entries: E) -> t.New:
    return t.New(t.Type("map"), t.ListOf(entries))
