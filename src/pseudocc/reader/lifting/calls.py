"""The subset's functions and methods."""

import ast
from typing import TYPE_CHECKING

from pseudocc.reader.lifting import loops
from pseudocc.reader.lifting.trees import INPUT, UnliftableError, appended, length, text
from pseudocc.semantics.trees import ONE, ZERO, difference
from pseudocc.syntax import tree as t

if TYPE_CHECKING:
    from pseudocc.reader.lifting.values import Lifter

Arguments = tuple[t.Expression, ...]
# For a name and a number of arguments, with a method's object as the first.
_BUILTINS = {
    (written, int(count)): meant or written
    for counts, names in {
        "0": "more_input read_line:input_line vague",
        "1": """len:length abs sqrt floor ceil factorial exp log log2 log10 sin cos tan sum sorted
            reversed ord:code chr:character upper lower strip:trim keys values clear sort reverse
            pop isdigit:is_digit isalpha:is_letter isupper:is_upper islower:is_lower
            isspace:is_space heappop:pop_least radians""",
        "12": "round split",
        "2": """gcd lcm randint:random append add:append remove count index:find find
            startswith:starts_with endswith:ends_with heappush:push_least""",
        "3": "insert replace:replaced",
        "123456789": "min max",
    }.items()
    for written, _, meant in (name.partition(":") for name in names.split())
    for count in counts
}
_TYPES = {"int": "long", "float": "real", "str": "string"}
TRUE, FALSE = t.Constant("true"), t.Constant("false")


def lifted(c: "Lifter", call: ast.Call) -> t.Expression:
    match call:
        case ast.Call(ast.Name(name), given, []) if name in c.functions:
            return t.Call(name, c.values(given))
        case ast.Call(ast.Name(name), [ast.GeneratorExp() | ast.ListComp() as each], []):
            if name in ("sum", "any", "all"):
                return _folded(c, name, each)
        case ast.Call(ast.Name("defaultdict"), [ast.Name(kind)]):
            values = t.Type(kind if kind in ("list", "set") else "unknown")
            return t.New(t.Type("map", (t.Type("unknown"), values)))
        case ast.Call(ast.Name("range")):
            counter = c.fresh("number")
            target = ast.Name(counter.text)
            return loops.collected(
                c, ast.ListComp(target, [ast.comprehension(target, call, [], 0)])
            )
    match call.func:
        case ast.Name(name):
            arguments = c.values(call.args)
        case ast.Attribute(base, name):
            arguments = c.values([base, *call.args])
        case _:
            raise UnliftableError(call)
    match call.keywords:
        case []:
            found = _plain(c, name, arguments) or _on_text(c, name, arguments)
        case [ast.keyword("reverse", ast.Constant(True))]:
            descending = t.Builtin("reversed", (t.Builtin("sorted", arguments),))
            found = {"sort": t.Builtin("sort_descending", arguments), "sorted": descending}.get(
                name
            )
        case [ast.keyword("key", ast.Name("len") | ast.Attribute(_, "get" | "count") as key)]:
            found = _best(c, name, arguments, key)
        case _:
            found = None
    if found is None:
        raise UnliftableError(call)
    return found


def _plain(c: "Lifter", name: str, arguments: Arguments) -> t.Expression | None:
    match name, arguments:
        case "read" | "read_word", ():
            return INPUT if name == "read" else text(INPUT)
        case "int" | "float" | "str", (value,):
            return t.Cast(t.Type(_TYPES[name]), value)
        case "pow", (base, exponent):
            return t.Binary("**", base, exponent)
        case "log", (value, base):
            return t.Binary("/", t.Builtin("log", (value,)), t.Builtin("log", (base,)))
        case "list" | "set", ():
            return t.New(t.Type(name))
        case "set", (items,):
            return loops.as_set(c, items)
        case "copy", (items,):
            return items
        case "list", (items,):
            found, item = c.fresh("items"), c.fresh("item")
            c.before += [t.Assign(found, t.ListOf())]
            c.before += [t.ForEach(item.text, items, (appended(found, item),))]
            return found
        case "pop", (items, t.Number("0")):
            return t.Builtin("dequeue", (items,))
        case "pop", (items, t.Unary("-", t.Number("1"))):
            return t.Builtin("pop", (items,))
        case "pop", (items, place):
            taken, place = c.fresh("taken"), c.once(place)
            c.before += taking(taken, items, place)
            return taken
        case "get", (table, key, default):
            key = c.once(key)
            return t.Conditional(t.Builtin("contains", (table, key)), t.Index(table, key), default)
        case "get", (table, key):
            return t.Index(table, key)
    meant = _BUILTINS.get((name, len(arguments)))
    return t.Builtin(meant, arguments) if meant else None


def taking(target: t.Expression, items: t.Expression, place: t.Expression) -> list[t.Action]:
    removal = t.Evaluate(t.Builtin("remove_at", (items, place)))
    return [t.Assign(target, t.Index(items, place)), removal]


def _on_text(c: "Lifter", name: str, arguments: Arguments) -> t.Expression | None:
    if name in ("isalnum", "capitalize", "zfill") and arguments:
        arguments = (c.once(arguments[0]), *arguments[1:])
    match name, arguments:
        case "join", (separator, items):
            return t.Builtin("linked", (items, separator))
        case "isalnum", (_,):
            return t.Binary("or", *(t.Builtin(x, arguments) for x in ("is_letter", "is_digit")))
        case "capitalize", (word,):
            first = t.Builtin("upper", (t.Builtin("part", (word, ZERO, ONE)),))
            rest = t.Builtin("lower", (t.Builtin("part", (word, ONE, length(word))),))
            return t.Binary("+", first, rest)
        case "title", (words,):
            found, letter, is_inside = c.fresh("titled"), c.fresh("letter"), c.fresh("is_inside")
            lower, upper = (t.Builtin(case, (letter,)) for case in ("lower", "upper"))
            add = t.Assign(found, t.Conditional(is_inside, lower, upper), "+")
            note = t.Assign(is_inside, t.Builtin("is_letter", (letter,)))
            c.before += [t.Assign(found, t.Text("")), t.Assign(is_inside, FALSE)]
            c.before += [t.ForEach(letter.text, words, (add, note))]
            return found
        case "zfill", (digits, width):
            lacking = t.Builtin("max", (ZERO, difference(width, length(digits))))
            return t.Binary("+", t.Builtin("repeat", (t.Text("0"), lacking)), digits)
    return None


def _folded(c: "Lifter", name: str, each: ast.GeneratorExp | ast.ListComp) -> t.Expression:
    is_count = isinstance(each.elt, ast.Constant | ast.Compare)
    found = c.fresh({"sum": "count" if is_count else "total", "any": "found"}.get(name, "holds"))
    c.before.append(t.Assign(found, ZERO if name == "sum" else TRUE if name == "all" else FALSE))

    def step() -> list[t.Action]:
        value = c.value(each.elt)
        if name == "sum" and not isinstance(each.elt, ast.Compare):
            return [t.Assign(found, value, "+")]
        if name == "all":
            return [t.If(t.Unary("not", value), (t.Assign(found, FALSE),))]
        hit = t.Assign(found, TRUE) if name == "any" else t.Assign(found, ONE, "+")
        return [t.If(value, (hit,))]

    loops.for_each(c, each.generators, step)
    return found


def _best(c: "Lifter", name: str, arguments: Arguments, key: ast.expr) -> t.Expression | None:
    """The first of the items whose length, count or value in a table is largest or smallest."""
    if name not in ("min", "max") or len(arguments) != 1:
        return None

    def measure(item: t.Expression) -> t.Expression:
        match key:
            case ast.Attribute(table, "get"):
                return t.Index(c.value(table), item)
            case ast.Attribute(items, "count"):
                return t.Builtin("count", (c.value(items), item))
        return length(item)

    best, item, is_first = c.fresh("best"), c.fresh("item"), c.fresh("is_first")
    beats = t.Binary(">" if name == "max" else "<", measure(item), measure(best))
    keep = t.If(t.Binary("or", is_first, beats), (t.Assign(best, item), t.Assign(is_first, FALSE)))
    c.before += [t.Assign(is_first, TRUE), t.ForEach(item.text, arguments[0], (keep,))]
    return best
