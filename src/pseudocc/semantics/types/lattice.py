"""Types ordered so that evidence about a name can only add up.

Besides `unknown`, two kinds are undecided. `numeric` is some number. A `sequence` is a string, a
list or a map, and has a key and an element as parts.
"""

from dataclasses import replace

from pseudocc.ir.types import CONTAINERS, LONG, STRING, UNKNOWN, DataType, common_class, list_of
from pseudocc.syntax.tree import Type

NUMERIC = DataType("numeric")
TYPE_NAMES = CONTAINERS | frozenset(
    "integer long real char boolean string void number unknown pair pointer iterator native".split()
)
TYPE_NAMES |= {"<address>", "<date>", "<file>", "<object>"}
_SCALARS = "unknown numeric boolean char int size long number real string".split()
_DEEPEST = 6  # `x = [x]` would otherwise grow for ever.


def is_open(type_: DataType) -> bool:
    """Whether any part of it is still undecided."""
    return type_.kind in ("unknown", "numeric", "sequence") or any(map(is_open, type_.parts))


def _nesting(type_: DataType) -> int:
    return 1 + max(map(_nesting, type_.parts)) if type_.parts else 0


def sequence_of(element: DataType, key: DataType = UNKNOWN) -> DataType:
    return DataType("sequence", (key, element))


def widened(type_: DataType) -> DataType:
    """The type of an undeclared variable that is given such a value."""
    if type_.is_integer:
        return LONG
    if type_.kind == "object":
        return replace(type_, fixed=False)
    return DataType(type_.kind) if type_.kind in _SCALARS else type_


def join(old: DataType, new: DataType) -> DataType:
    """The narrowest type that holds both. Where none does, the older evidence stands."""
    if old == new or new.kind == "unknown" or _nesting(new) > _DEEPEST:
        return old
    if old.is_container and new.is_container:
        return _join_containers(old, new)
    if old.fixed:
        return old
    if old.kind in ("unknown", "numeric") or (new.fixed and new.kind in _SCALARS):
        return new
    if "sequence" in (old.kind, new.kind) and (old.is_text or new.is_text):
        return STRING
    if old.kind == new.kind == "object":
        return common_class(old, new) or old
    if old.kind == new.kind == "address":
        return DataType("address", (join(old.element, new.element),))
    if old.kind == new.kind == "pair":
        return DataType("pair", tuple(map(join, old.parts, new.parts)))
    if (old.kind, new.kind) == ("sequence", "pair"):  # It was only seen to be indexed.
        return new
    if old.kind in _SCALARS and new.kind in _SCALARS:
        return max(old, new, key=lambda type_: _SCALARS.index(type_.kind))
    return old


def _join_containers(old: DataType, new: DataType) -> DataType:
    element = join(old.element, new.element)
    keys = [type_.parts[0] for type_ in (old, new) if len(type_.parts) == 2]
    key = join(keys[0], keys[-1]) if keys else UNKNOWN
    # A plain list gives way to any more particular container.
    shape = max(old, new, key=lambda t: (t.fixed, t.kind != "sequence", t.kind != "list"))
    if old.kind == new.kind == "priority_queue":  # `extract-min` says which kind was meant.
        shape = replace(shape, spelling=old.spelling or new.spelling)
    if shape.kind in ("list", "sequence") and not shape.fixed and key.kind in ("string", "pair"):
        return DataType("map", (key, element))
    return replace(shape, parts=(key, element) if len(shape.parts) == 2 else (element,))


def settled(type_: DataType) -> DataType:
    """The type with each undecided part given its default."""
    if not is_open(type_):
        return type_
    if type_.kind in ("unknown", "numeric"):
        return LONG
    parts = tuple(map(settled, type_.parts))
    if type_.kind == "sequence":
        return DataType("map", parts) if parts[0].is_text else list_of(parts[1])
    return replace(type_, parts=parts)


def declared_type(written: Type | None, integer: DataType = LONG) -> DataType:
    """What a declaration settles, where the word "integer" means `integer`."""
    if written is None or written.name == "unknown":
        return UNKNOWN
    name = written.name
    if name == "number":
        return NUMERIC
    if name in ("integer", "long", "real", "char", "boolean", "string", "void"):
        is_plain = name == "integer" and written.spelling in ("", "int")
        kind = integer.kind if is_plain else "int" if name == "integer" else name
        return DataType(kind, (), "" if is_plain else written.spelling, fixed=True)
    if name in ("<date>", "<file>"):
        return DataType(name.strip("<>"), fixed=True)
    if name in ("native", "<object>"):
        return DataType(name.strip("<>"), (), written.spelling, fixed=True)
    parts = tuple(declared_type(part, integer) for part in written.parts)
    if name in ("map", "pair"):
        if len(parts) == 1:
            parts *= 2
        return DataType(name, (*parts, UNKNOWN, UNKNOWN)[:2], written.spelling, fixed=True)
    result = parts[0] if parts else UNKNOWN
    if name in ("array", "list"):
        for _ in written.dimensions or (None,):
            result = list_of(result)
        return result
    if name in CONTAINERS or name in ("pointer", "iterator", "<address>"):
        return DataType(name.strip("<>"), (result,), written.spelling, fixed=True)
    if name.lower() == "collection":
        return DataType("collection", (result,), fixed=True)
    return DataType("record", (), name, fixed=True)
