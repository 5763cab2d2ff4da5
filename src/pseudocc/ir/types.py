"""The types of values."""

from dataclasses import field, replace

from pseudocc.frozen import frozen


@frozen
class DataType:
    """A kind, with the types that it is made of.

    The numbers are `int` (32 bits), `long` (64), `size` (C++'s unsigned length), `wide` (room for
    any product of two `long`s), `real`, and `number`: a real that holds every `long` exactly. An
    `array` is C's. A `pair` may have more than two parts. A `function` has its parameters, each
    perhaps a `reference`, and then its result. `native` and `unknown` values are C++'s own.
    An `object` and an `address` (pseudocode's pointer) refer to a value that others may share, or
    to none. A `file` is a handle.
    """

    kind: str
    parts: "tuple[DataType, ...]" = ()
    spelling: str = ""
    """C's words where the writer used them; the name of a record or an enumeration; or `min`, for
    a priority queue that gives its smallest element first. For an object, its class after that
    class's ancestors: `Pet.Cat`."""
    fixed: bool = False
    """For inference: whether the writer declared it, so that no evidence changes it."""
    depth: int = field(init=False, compare=False, repr=False)
    """How many containers lie in one another."""

    def __post_init__(self) -> None:
        inner = self.parts[-1].depth if self.parts else 0
        object.__setattr__(self, "depth", 1 + inner if self.kind in CONTAINERS else 0)

    @property
    def element(self) -> "DataType":
        """What indexing or calling gives."""
        if self.kind == "string":
            return CHAR
        return self.parts[-1] if self.parts else UNKNOWN

    @property
    def member(self) -> "DataType":
        """What a loop over it visits, and what `in` looks for: for a map, a key."""
        return self.parts[0] if self.kind == "map" else self.element

    @property
    def is_integer(self) -> bool:
        return self.kind in INTEGERS

    @property
    def is_number(self) -> bool:
        return self.kind in NUMBERS

    @property
    def is_fractional(self) -> bool:
        return self.kind in ("number", "real")

    @property
    def is_arithmetic(self) -> bool:
        """Whether it can stand in a sum, as letters and truths can."""
        return self.kind in RANKS

    @property
    def is_text(self) -> bool:
        return self.kind in ("char", "string")

    @property
    def is_container(self) -> bool:
        return self.kind in CONTAINERS

    @property
    def is_compound(self) -> bool:
        """Whether it has parts that can change in place, and so a copy of it can come to differ."""
        return self.is_container or self.kind == "record"

    @property
    def is_native(self) -> bool:
        """Whether only a C++ compiler knows what can be done with it."""
        return self.kind in ("unknown", "native", "iterator", "pointer")

    @property
    def refers(self) -> bool:
        """Whether a copy of it leads to the same value."""
        return self.kind in ("object", "address")

    @property
    def lineage(self) -> list[str]:
        """An object's classes, the oldest first."""
        return self.spelling.split(".") if self.kind == "object" else []

    @property
    def innermost(self) -> "DataType":
        return self.element.innermost if self.is_container else self

    def with_innermost(self, inner: "DataType") -> "DataType":
        if not self.is_container:
            return inner
        return replace(self, parts=(*self.parts[:-1], self.element.with_innermost(inner)))

    def __str__(self) -> str:
        if self.kind in ("record", "enumeration", "native", "object"):
            return self.spelling
        name = f"min_{self.kind}" if self.spelling == "min" else self.kind
        return f"{name}[{', '.join(map(str, self.parts))}]" if self.parts else name


ONLY_INDEXED = "array"
"""The spelling of a map that stands for an array with no bounds, and is never used as a whole."""
INTEGERS = frozenset({"int", "long", "size", "wide"})
NUMBERS = INTEGERS | {"numeric", "number", "real"}
ADAPTERS = frozenset({"stack", "queue", "priority_queue"})
SETS = frozenset({"set", "multiset"})
LISTS = frozenset({"list", "deque", "collection", "array"})
CONTAINERS = ADAPTERS | SETS | LISTS | {"sequence", "map"}
RANKS = {
    kind: rank
    for rank, kind in enumerate("boolean char enumeration int long size wide number real".split())
}
"""Arithmetic on two values is done in the type of the higher rank."""

INT_LIMIT = 2**31

UNKNOWN = DataType("unknown")
INT = DataType("int")
LONG = DataType("long")
SIZE = DataType("size")
WIDE = DataType("wide")
NUMBER = DataType("number")
REAL = DataType("real")
CHAR = DataType("char")
STRING = DataType("string")
BOOLEAN = DataType("boolean")
VOID = DataType("void")
DATE = DataType("date")
FILE = DataType("file")


def list_of(element: DataType, kind: str = "list") -> DataType:
    return DataType(kind, (element,))


def common_class(one: DataType, other: DataType) -> DataType | None:
    """The nearest class of which two objects both are."""
    shared = [a for a, b in zip(one.lineage, other.lineage, strict=False) if a == b]
    return DataType("object", (), ".".join(shared)) if shared else None


def describe(type_: DataType) -> str:
    """The type in a student's words."""
    if type_.is_container:
        return f"{'list' if type_.kind == 'sequence' else type_.kind} of {describe(type_.element)}"
    if type_.is_integer:
        return "integer"
    if type_.refers:
        return type_.lineage[-1] if type_.lineage else f"pointer to {describe(type_.element)}"
    named = type_.kind in ("record", "enumeration", "native")
    words = {"char": "character", "void": "nothing", "numeric": "number"}
    return (type_.spelling or "value") if named else words.get(type_.kind, type_.kind)
