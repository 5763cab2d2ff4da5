"""Uses of C++'s library, as the built-in routines that mean the same."""

from pseudocc.semantics.trees import ONE, ZERO, bare, constant, names_in
from pseudocc.syntax import tree as t

Arguments = tuple[t.Expression, ...]
_FUNCTIONS = {
    **dict.fromkeys(("abs", "labs", "llabs"), ("abs", 1)),
    **dict.fromkeys(("gcd", "__gcd"), ("gcd", 2)),
    "lcm": ("lcm", 2),
    "swap": ("swap", 2),
    "make_pair": ("pair", 2),
    "toupper": ("upper", 1),
    "tolower": ("lower", 1),
    "isupper": ("is_upper", 1),
    "islower": ("is_lower", 1),
    "isdigit": ("is_digit", 1),
    "isalpha": ("is_letter", 1),
    "isspace": ("is_space", 1),
}
_METHODS = {
    (method, count): name
    for name, count, methods in (
        ("length", 0, "size length"),
        ("empty", 0, "empty"),
        ("first", 0, "front"),
        ("last", 0, "back"),
        ("top", 0, "top"),
        ("append", 1, "push_back push emplace_back insert append"),
        ("prepend", 1, "push_front"),
        ("pop", 0, "pop_back pop"),
        ("dequeue", 0, "pop_front"),
        ("clear", 0, "clear"),
        ("resize", 1, "resize"),
        ("count", 1, "count"),
        ("substr", 1, "substr"),
        ("substr", 2, "substr"),
    )
    for method in methods.split()
}
_CONVERSIONS = {"to_string": "string", "stoi": "integer", "stoll": "long", "stod": "real"}
_NOT_FOUND = (t.Verbatim("string::npos"), t.Unary("-", ONE))
_CIN = t.Name("cin")


def idiom(node: t.Node) -> t.Node:
    """What a node means whose parts have had their turn. The caller skips the user's functions."""
    match node:
        case t.Call(name, arguments):
            return _function(name, arguments) or node
        case t.Member(base, "first" | "second" as name, None, False):
            return t.Builtin(name, (base,))
        case t.Member(base, name, arguments, False) if arguments is not None and base != _CIN:
            return _method(base, name, arguments) or node
        case t.Unary("*", t.Call("max_element" | "min_element" as name, (first, past))):
            items = _range(first, past)
            return t.Builtin(name[:3], (items,)) if items else node
        case t.Binary("==" | "!=" as operator, t.Member(items, "find", (sought,)), end):
            if end in (*_NOT_FOUND, t.Member(items, "end", ()), t.Member(items, "npos")):
                found = t.Builtin("contains", (items, sought))
                return found if operator == "!=" else t.Unary("not", found)
        case t.Evaluate(t.Call("exit", (t.Number("0"),))):
            return t.Jump("stop")
        case t.Evaluate(t.Builtin("read_line", targets)):
            return t.Read(targets, whole_line=True)
        case t.Evaluate(t.Call("getline", (t.Builtin("read", (t.Name("ws"),)), target))):
            return t.Read((target,), whole_line=True, skips_blanks=True)
        case t.Loop((setup,), t.Binary() as test, (advance,)):
            return _counting(node, setup, test, advance) or node
    return node


def _function(name: str, arguments: Arguments) -> t.Expression | None:
    meaning, count = _FUNCTIONS.get(name, ("", -1))
    if count == len(arguments):
        return t.Builtin(meaning, arguments)
    match name, arguments:
        case "max" | "min", (t.ListOf((_, _, *_) as values),):
            return t.Builtin(name, values)
        case "max" | "min", (t.Binary("and", left, right),):
            return t.Builtin(name, (left, right))
        case "max" | "min", (_, _, *_):
            return t.Builtin(name, arguments)
        case "pow", (base, exponent):
            return t.Binary("**", base, exponent)
        case "fabs", (value,):
            return t.Builtin("abs", (t.Cast(t.Type("real"), value),))
        case _, (value,) if name in _CONVERSIONS:
            return t.Cast(t.Type(_CONVERSIONS[name]), value)
        case "getline", (t.Name("cin"), target):
            return t.Builtin("read_line", (target,))
        case "memset", (items, value, t.Call("sizeof", (sized,))) if bare(sized) == items:
            is_whole = constant(value) in (0, -1) or value == t.Constant("false")
            return t.Builtin("fill", (items, value)) if is_whole else None
        case "sort", (t.Member(items, "rbegin", ()), t.Member(same, "rend", ())) if items == same:
            return t.Builtin("sort_descending", (items,))
        case _, (first, past, *more) if part := _range(first, past):
            return _on_range(name, part, more)
    return None


def _on_range(name: str, items: t.Expression, more: list[t.Expression]) -> t.Expression | None:
    match name, more:
        case "sort" | "reverse", []:
            return t.Builtin(name, (items,))
        case "sort", [t.Verbatim(order)] if order.startswith("greater<"):
            return t.Builtin("sort_descending", (items,))
        case "fill" | "count", [value]:
            return t.Builtin(name, (items, value))
        case "accumulate", [t.Number("0" | "0LL" | "0ll")]:
            return t.Builtin("sum", (items,))
    return None


def _method(base: t.Expression, name: str, arguments: Arguments) -> t.Expression | None:
    place = _iterator(arguments[0]) if arguments else None
    position = place[1] if place and place[0] == base else None
    match name, arguments:
        case "erase", (_,) if position:
            return t.Builtin("remove_at", (base, position))
        case "insert", (_, value) if position and not _iterator(value):
            return t.Builtin("insert", (base, position, value))
        case "at", (index,):
            return t.Index(base, index)
    meaning = _METHODS.get((name, len(arguments)))
    return t.Builtin(meaning, (base, *arguments)) if meaning else None


def _iterator(
    node: t.Expression, pointers: bool = False
) -> tuple[t.Expression, t.Expression] | None:
    """The container and the position, from 0, that an iterator stands for."""
    match bare(node):
        case t.Member(items, "begin", (), False) | t.Builtin("begin", (items,)):
            return items, ZERO
        case t.Member(items, "end", (), False) | t.Builtin("end", (items,)):
            return items, t.Builtin("length", (items,))
        case t.Binary("+" | "-" as sign, left, right) if found := _iterator(left, pointers):
            items, position = found
            is_plain = position == ZERO and sign == "+"
            return items, right if is_plain else t.Binary(sign, position, right)
        case t.Name() | t.Index() as array if pointers:
            return array, ZERO
    return None


def _range(first: t.Expression, past: t.Expression) -> t.Expression | None:
    start, end = _iterator(first, pointers=True), _iterator(past, pointers=True)
    if not (start and end and start[0] == end[0]) or first == past:
        return None
    items = start[0]
    if (start[1], end[1]) == (ZERO, t.Builtin("length", (items,))):
        return items
    return t.Builtin("part", (items, start[1], end[1]))


def _counting(loop: t.Loop, setup: t.Action, test: t.Binary, advance: t.Action) -> t.For | None:
    """A loop in three parts that only counts."""
    match setup:
        case t.Declare((t.Variable(name, declared, start),)) if start:
            declared = declared or t.Type("unknown")
        case t.Assign(t.Name(name), start, ""):
            declared = None
        case _:
            return None
    counter = t.Name(name)
    match advance:
        case t.Evaluate(t.Unary("x++" | "++x" | "x--" | "--x" as sign, stepped)):
            step, down = None, "-" in sign
        case t.Assign(stepped, step, "+" | "-" as sign):
            down = sign == "-"
        case _:
            return None
    signs = (">", ">=") if down else ("<", "<=")
    if not (stepped == counter == test.left and test.operator in signs):
        return None
    if name in names_in(test.right) | names_in(step or ONE):
        return None
    inclusive = test.operator == signs[1]
    return t.For(name, start, test.right, step, inclusive, down, loop.inline, declared, live=True)
