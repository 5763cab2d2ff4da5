"""The built-in routines that give a value."""

from collections.abc import Callable

from pseudocc.analyse import datatypes as d
from pseudocc.analyse.mentions import CHANGING
from pseudocc.analyse.shapes import bare, constant, difference, is_builtin, shifted
from pseudocc.analyse.typing_rules import is_letter
from pseudocc.propose.grammar import code as c
from pseudocc.propose.grammar.code import Code, UnwritableError
from pseudocc.propose.grammar.containers import position, span, whole, whole_number
from pseudocc.propose.grammar.effects import effect, taken
from pseudocc.propose.grammar.operators import as_string
from pseudocc.propose.grammar.reading import input_test
from pseudocc.propose.grammar.writer import Writer
from pseudocc.pseudocode import tree as t

Arguments = tuple[t.Expression, ...]
_CHARACTER_TESTS = {
    "is_upper": "isupper",
    "is_lower": "islower",
    "is_digit": "isdigit",
    "is_letter": "isalpha",
    "is_space": "isspace",
}
_HELPERS = {"sorted": "sorted_copy", "reversed": "reversed_copy", "keys": "keys_of",
            "values": "values_of", "distinct": "without_repeats"}  # fmt: skip


def builtin(w: Writer, name: str, arguments: Arguments) -> Code:
    if name in ("read", "read_line", "more_input"):
        return input_test(w, name, arguments)
    if name in ("pop", "dequeue") and len(arguments) == 1:
        return taken(w, name, arguments[0])
    if name == "sorted" and w.type(arguments[0]).kind in ("map", *d.SETS):
        return w.code(arguments[0])  # It keeps itself in order.
    if name in CHANGING - {"get_next"} or name == "swap":
        return effect(w, name, arguments)
    groups: tuple[Callable[..., Code | None], ...] = (_on_collection, _on_numbers, _on_text)
    for group in groups:
        if code := group(w, name, arguments):
            return code
    raise UnwritableError


def _on_numbers(w: Writer, name: str, arguments: Arguments) -> Code | None:
    def number(argument: t.Expression) -> Code:
        return w.code(bare(argument), d.REAL if w.type(argument).kind == "string" else d.UNKNOWN)

    match name, arguments:
        case "pi", ():
            return Code("M_PI")
        case "abs" | "sqrt", (value,):
            return c.call(w.library(name), number(value))
        case "floor" | "ceil" | "round", (value,):
            return _rounded(w, name, bare(value))
        case "round", (value, t.Number("0")):
            return c.call(w.library("round"), number(value))
        case "money", (value,):
            return c.call(w.helper("as_money"), number(value))
        case "round", (value, places):
            digits = constant(places) or 0
            scale = Code(f"{10**digits}.0") if 0 < digits < 16 else None
            scale = scale or c.call(w.library("pow"), "10", number(places))
            return c.infix(
                c.call(w.library("round"), c.infix(number(value), "*", scale)), "/", scale
            )
        case "max" | "min", (_, _, *_):
            return _extreme(w, name, arguments)
        case "average", (_, _, *_):
            total: t.Expression = arguments[0]
            for argument in arguments[1:]:
                total = t.Binary("+", total, argument)
            return c.infix(w.code(total), "/", Code(f"{len(arguments)}.0"))
        case "gcd" | "lcm", (one, other):
            own = name in w.program.functions or (w.like_cpp and name in w.scope)
            function = name if own else w.library(name)
            return c.call(function, whole_number(w, one), whole_number(w, other))
        case "digits", (value,):
            return c.call(w.helper("digits_of"), w.code(value, d.LONG))
        case "random", (low, high):
            return c.call(w.helper("random_integer"), number(low), number(high))
        case "random_real", () | (_,):
            return c.call(w.helper("random_real"), number(arguments[0]) if arguments else "1")
        case "pair", (one, other):
            return c.call(w.library("make_pair"), w.code(one), w.code(other))
    return None


def _rounded(w: Writer, name: str, value: t.Expression) -> Code:
    if w.program.literal:
        return c.call(name, w.code(value))
    if name != "round" and (quotient := w.typing.integer_quotient(value)):
        one, other = w.code(quotient.left), w.code(quotient.right)
        is_position = name == "floor" and (
            quotient in w.routine.positions or is_builtin(quotient.left, "length")
        )
        if is_position or (w.like_cpp and w.fork("C's division", -1.0)):
            return c.infix(one, "/", other)
        return c.call(w.helper(f"{name}_div"), w.code(bare(quotient.left)), other)
    if w.type(value).is_integer:
        return w.code(value)
    if name == "round":
        return c.call("llround", w.code(value, d.REAL))
    return c.prefix("(long long)", c.call(w.library(name), w.code(value, d.REAL)))


def _extreme(w: Writer, name: str, arguments: Arguments) -> Code:
    """C++ wants all the arguments of `max` to have one type."""
    type_ = w.typing.common(arguments)
    exact = {(w.type(a).kind, w.type(a).spelling) for a in arguments}
    own = name in w.program.functions
    mixed = (len(exact) > 1 or type_.kind in ("string", "number")) and type_.kind != "unknown"
    function = name if own else w.library(name)
    if mixed and not own:
        function += f"<{w.spell(type_)}>"
    codes = [w.code(bare(a), type_ if isinstance(a, t.Constant) else d.UNKNOWN) for a in arguments]
    if len(codes) > 2 and not mixed and not own:
        return c.call(function, f"{{{', '.join(code.text for code in codes)}}}")
    result = codes[0]
    for code in codes[1:]:
        result = c.call(function, result, code)
    return result


def _on_text(w: Writer, name: str, arguments: Arguments) -> Code | None:
    if not arguments:
        return None
    text, *rest = arguments
    one_letter = w.type(text).kind != "string"
    match name, rest:
        case "upper" | "lower", [] if one_letter:
            converted = c.call(f"to{name}", w.code(text))
            return converted if w.program.literal else c.prefix("(char)", converted)
        case "upper" | "lower", []:
            return c.call(w.helper(f"to_{name}"), w.code(text))
        case _, [] if name in _CHARACTER_TESTS:
            test = _CHARACTER_TESTS[name]
            if one_letter:
                return c.call(test, w.code(text))
            return c.call(w.helper("all_are"), w.code(text), test)
        case "is_vowel", []:
            return c.call(w.helper(name), w.code(text, d.CHAR))
        case "is_number" | "trim", []:
            return c.call(w.helper("trimmed" if name == "trim" else name), w.code(text, d.STRING))
        case "code", []:
            return c.prefix("(int)", w.code(text, d.CHAR))
        case "character", []:
            return c.prefix("(char)", w.code(text))
        case "substr" | "substring", [start, *length]:
            first = whole_number(w, start) if name == "substr" else position(w, text, start)
            string = as_string(w, text)
            if length and constant(length[0]) == 1 and not w.like_cpp:
                return Code(f"{string.at(c.ATOM)}[{first.text}]")
            return c.method(string, "substr", first, *(whole_number(w, n) for n in length))
        case "right", [length]:
            return c.call(w.helper("right_part"), w.code(text, d.STRING), whole_number(w, length))
        case "split", [] | [t.Text(" ")]:
            return c.call(w.helper("words_of"), w.code(text, d.STRING))
        case "split", [mark]:
            return c.call(w.helper("split_at"), w.code(text, d.STRING), w.code(mark, d.STRING))
        case "linked", [mark] if w.type(text).is_container:
            return c.call(w.helper("listed"), w.code(text), w.code(mark, d.STRING))
        case "replaced", [_, _]:
            return c.call(w.helper(name), *(w.code(part, d.STRING) for part in arguments))
        case "starts_with", [start]:
            return c.infix(c.method(as_string(w, text), "find", w.code(start)), "==", Code("0"))
        case "ends_with", [end]:
            tail = t.Builtin("right", (text, t.Builtin("length", (end,))))
            return c.infix(w.code(tail), "==", w.code(end, d.STRING))
    return None


def _on_collection(w: Writer, name: str, arguments: Arguments) -> Code | None:
    if not arguments:
        return None
    collection, *rest = arguments
    type_ = w.type(collection)
    match name, rest:
        case "length", []:
            return _length(w, collection)
        case "first" | "second" | "last" | "top", []:
            return _end_element(w, name, collection)
        case "begin" | "end", []:
            return span(w, collection)[name == "end"]
        case "empty", []:
            return c.method(whole(w, collection), "empty")
        case "has_next" | "get_next", []:
            return c.method(w.code(collection), name.replace("_n", "N"))
        case _, [] if name in _HELPERS:
            copy = c.call(w.helper(_HELPERS[name]), whole(w, collection))
            return c.call("stoll", copy) if type_.is_integer else copy
        case "max" | "min" | "sum" | "average", [] if isinstance(
            bare(collection), t.Name | t.Index
        ):
            return _summary(w, name, collection)
        case "max" | "min" | "sum" | "average", []:
            # A temporary has to be made once, and not once for each of its ends.
            inner = _summary(w, name, _named(w, "items", type_))
            return Code(
                f"[](const auto& items) {{ return {inner.text}; }}({w.code(collection).text})"
            )
        case "contains" | "count" | "find", [value]:
            return _search(w, name, collection, value)
        case "slice", [low, high] if type_.kind == "string":
            first, length = position(w, collection, low), difference(high, low, 1)
            return c.method(whole(w, collection), "substr", first, whole_number(w, length))
        case "slice", [low, high]:
            past = shifted(high, 1)
            return c.call(
                w.spell(d.list_of(type_.element) if type_.kind == "array" else type_),
                *span(w, collection, low, past),
            )
    return None


def _named(w: Writer, name: str, type_: d.DataType) -> t.Name:
    w.declare(name, type_)
    return t.Name(name)


def _length(w: Writer, collection: t.Expression) -> Code:
    type_ = w.type(collection)
    if type_.kind == "array" and type_.element.kind == "char":
        size = c.call("strlen", w.code(collection))
    elif type_.kind == "array":
        size = c.call(w.library("size"), w.code(collection))
    else:
        size = c.method(whole(w, collection), "size")
    # Signed, so that `length - 1` is below 0 for an empty one.
    unsigned = w.program.literal and not w.fork("signed length", -3.0)
    return size if unsigned else c.prefix("(int)", size)


def _end_element(w: Writer, name: str, collection: t.Expression) -> Code:
    kind, code = w.type(collection).kind, whole(w, collection)
    if kind == "pair" or (
        kind in ("unknown", "record", "iterator") and name in ("first", "second")
    ):
        dot = "->" if kind != "pair" and isinstance(collection, t.Name) else "."
        return Code(f"{code.at(c.ATOM)}{dot}{'first' if name == 'first' else 'second'}")
    if kind in ("stack", "priority_queue"):
        return c.method(code, "top")
    if kind in d.SETS or kind == "map":
        return c.prefix("*", c.method(code, "rbegin" if name == "last" else "begin"))
    if name == "second" or (
        name == "first" and (kind == "array" or (w.like_cpp and kind != "queue"))
    ):
        return Code(f"{code.at(c.ATOM)}[{int(name == 'second')}]")
    if kind == "array":
        return Code(f"{code.at(c.ATOM)}[{_length(w, collection).text} - 1]")
    front = name == "first" or (name == "top" and kind in ("queue", "deque"))
    return c.method(code, "front" if front else "back")


def _summary(w: Writer, name: str, collection: t.Expression) -> Code:
    if w.type(collection).kind == "map":
        return w.code(t.Builtin(name, (t.Builtin("values", (collection,)),)))
    ends = span(w, collection)
    if name in ("max", "min"):
        return c.prefix("*", c.call(w.library(f"{name}_element"), *ends))
    real = name == "average" or w.type(collection).element.kind == "real"
    total = c.call(w.library("accumulate"), *ends, "0.0" if real else "0LL")
    return total if name == "sum" else c.infix(total, "/", _length(w, collection))


def _search(w: Writer, name: str, collection: t.Expression, value: t.Expression) -> Code:
    type_, literal = w.type(collection), bare(collection)
    options = literal.items if isinstance(literal, t.ListOf) else ()
    if name == "contains" and 0 < len(options) <= 5 and isinstance(value, t.Name | t.Index):
        test: t.Expression = t.Binary("==", value, options[0])
        for option in options[1:]:
            test = t.Binary("or", test, t.Binary("==", value, option))
        return w.code(test)
    items = whole(w, collection)
    in_text = type_.is_text or type_.is_number
    if in_text and name != "count":
        found = c.method(items, "find", w.code(value, d.CHAR if is_letter(value) else d.UNKNOWN))
        if name == "contains":
            return c.infix(found, "!=", Code("string::npos"))
        return _from_base(w, collection, c.prefix("(long long)", found))
    wanted = w.code(value, d.CHAR if in_text else type_.member)
    if type_.kind in d.SETS or type_.kind == "map":
        return c.method(items, "find" if name == "find" else "count", wanted)
    if name == "find":
        return _from_base(w, collection, c.call(w.helper("position_of"), items, wanted))
    if name == "contains" and type_.kind != "array":
        return c.call(w.helper("has_item"), items, wanted)
    if not isinstance(literal, t.Name | t.Index | t.Member):
        raise UnwritableError
    return c.call(w.library("count"), *span(w, collection), wanted)


def _from_base(w: Writer, collection: t.Expression, offset: Code) -> Code:
    """A position as the text counts it. "Not found" is then one below the first."""
    base = w.base(collection)
    return offset if constant(base) == 0 else c.infix(offset, "+", w.code(base))
