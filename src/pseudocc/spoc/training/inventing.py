"""Random, well-typed lines of C++, longer and rarer than most real ones."""

import random
import re
import tomllib
from functools import cache
from importlib import resources

from pseudocc.ir.scope import Scope
from pseudocc.ir.types import BOOLEAN, CHAR, INT, LONG, REAL, STRING, DataType

_INTS = DataType("array", (INT,))
_VARIABLES = {
    "int": (INT, "a b c i j k n m x y l r t ans cnt sum count total value number result first"),
    "long": (LONG, "p q res mod best product"),
    "real": (REAL, "d avg"),
    "char": (CHAR, "ch letter"),
    "bool": (BOOLEAN, "ok flag found"),
    "string": (STRING, "s str word name"),
    "array": (_INTS, "arr dp vis values"),
    "grid": (DataType("array", (_INTS,)), "g mat"),
    "vector": (DataType("list", (INT,)), "v vec numbers"),
    "set": (DataType("set", (INT,)), "st seen"),
    "map": (DataType("map", (INT, INT)), "mp"),
    "stack": (DataType("stack", (INT,)), "stk"),
    "queue": (DataType("queue", (INT,)), "que"),
    "pair": (DataType("pair", (INT, INT)), "pr"),
    "unary": (DataType("function", (INT, INT)), "f check"),
    "binary": (DataType("function", (INT, INT, INT)), "solve gcd"),
}
INVENTED_SCOPE = Scope.of(
    {name: type_ for type_, names in _VARIABLES.values() for name in names.split()}
)
_NEW_NAMES = """aa bb cc u w z e h num tmp cur len idx pos low high left right size length index
    answer maximum minimum max min second last start end step input output A B N M""".split()

_SYMBOL = re.compile(r"\$(\w+)(:\d)?")
_DEEPEST = 9


@cache
def _grammar() -> dict[str, tuple[list[str], list[int]]]:
    """Each rule's expansions, and their weights."""
    rules = tomllib.loads((resources.files(__package__) / "inventions.toml").read_text("utf-8"))
    grammar = {}
    for name, expansions in rules.items():
        found = [m for each in expansions if (m := re.fullmatch(r"(?:(\d+)\*)?(.*)", each))]
        grammar[name] = [m.group(2) for m in found], [int(m.group(1) or 1) for m in found]
    return grammar


def invent(symbol: str, rng: random.Random, depth: int = 0) -> str:
    """C++ for a symbol of inventions.toml, such as `line` or `sum`, in `INVENTED_SCOPE`."""
    if symbol == "new":
        return rng.choice(_NEW_NAMES)
    if symbol in _VARIABLES:
        return rng.choice(_VARIABLES[symbol][1].split())
    expansions, weights = _grammar()[symbol]
    chosen = expansions[0] if depth > _DEEPEST else rng.choices(expansions, weights)[0]
    repeated: dict[str, str] = {}

    def expand(found: re.Match[str]) -> str:
        if found.group(2) is None or found.group() not in repeated:
            repeated[found.group()] = invent(found.group(1), rng, depth + 1)
        return repeated[found.group()]

    return _SYMBOL.sub(expand, chosen)
