"""A reading in plain pseudocode, for telling the writer how a line was taken."""

from pseudocc.syntax import tree as t

_LEVELS = ("or", "and", "not", "== != < <= > >=", "| xor & ^", "<< >>", "+ -", "* / div mod", "**")
_LEVEL = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs.split()}
_ATOM = len(_LEVELS)
_SIGNS = {"==": "=", "!=": "≠", "**": "^", "div": "DIV", "mod": "MOD", "xor": "XOR"}
_UPDATES = {
    "+": "add {1} to {0}",
    "-": "subtract {1} from {0}",
    "*": "multiply {0} by {1}",
    "/": "divide {0} by {1}",
}
_PHRASES = {
    ("length", 1): "the length of {}",
    ("empty", 1): "{} is empty",
    ("contains", 2): "{1} is in {0}",
    ("first", 1): "the first of {}",
    ("last", 1): "the last of {}",
    ("max", 1): "the largest of {}",
    ("min", 1): "the smallest of {}",
    ("sum", 1): "the sum of {}",
    ("append", 2): "append {1} to {0}",
    ("prepend", 2): "put {1} at the start of {0}",
    ("remove", 2): "remove {1} from {0}",
    ("sort", 1): "sort {}",
    ("sort_descending", 1): "sort {} in descending order",
    ("reverse", 1): "reverse {}",
    ("swap", 2): "swap {} and {}",
    ("concatenate", 2): "{} & {}",
    ("div_floor", 2): "⌊{} / {}⌋",
    ("div_ceil", 2): "⌈{} / {}⌉",
    ("pointer_to", 1): "^{}",
    ("pointed", 1): "{}^",
    ("input", 0): "the next input",
    ("more_input", 0): "there is more input",
}
_TYPES = {"long": "integer", "char": "character", "unknown": "", "void": ""}


def worded(node: t.Node) -> str:
    if isinstance(node, t.Header):
        body = f": {'; '.join(map(worded, node.inline))}" if node.inline else ""
        return _header(node) + body
    if isinstance(node, t.Type):
        sizes = "".join(f"[{worded(each.size)}]" for each in node.dimensions if each.size)
        known = [worded(part) for part in node.parts]
        parts = " of " + " to ".join(known) if all(known) and known else ""
        return _TYPES.get(node.name, node.name.strip("<>")) + sizes + parts
    if isinstance(node, t.Variable):
        type_ = worded(node.type) if node.type else ""
        named = f"{node.name} as {type_}" if type_ else node.name
        return named + (f" = {worded(node.value)}" if node.value else "")
    return _value(node, 0) if isinstance(node, t.Expression) else _statement(node)


def _header(node: t.Header) -> str:
    match node:
        case t.If(test, _, chained):
            return f"{'else ' * chained}if {worded(test)}"
        case t.While(test):
            return f"while {worded(test)}"
        case t.For(name, start, stop, step, inclusive, down):
            end = f"{'down ' * down}to" if inclusive else "until just before"
            by = f" step {worded(step)}" if step else ""
            return f"for {name} from {worded(start)} {end} {worded(stop)}{by}"
        case t.ForEach(name, items):
            return f"for each {name} in {worded(items)}"
        case t.Repeat(count):
            return f"repeat {worded(count)} times"
        case t.Loop(setup, test, advance):
            parts = (_listed(setup), worded(test) if test else "", _listed(advance))
            return f"for ({'; '.join(parts)})"
        case t.Function(name, parameters):
            return f"function {name}({_listed(parameters)})"
        case t.Case(values):
            return f"case {_listed(values)}" if values else "otherwise"
    return "else" if isinstance(node, t.Else) else "repeat"


def _statement(node: t.Node) -> str:
    match node:
        case t.Evaluate(expression):
            return worded(expression)
        case t.Declare(variables):
            return f"declare {_listed(variables)}"
        case t.Read(targets, _, whole_line):
            return f"read {'a line into ' * whole_line}{_listed(targets)}"
        case t.Print(items, _, _, decimals):
            shown = [item for item in items if item not in (t.Constant("newline"), t.Text(" "))]
            places = f" to {worded(decimals)} decimal places" if decimals else ""
            return f"print {_listed(tuple(shown) or items)}{places}"
        case t.Tail(test, until):
            return f"{'until' if until else 'while'} {worded(test)}"
        case t.Return(value):
            return f"return {worded(value)}" if value else "return"
        case t.Jump(kind, label):
            words = {"goto": f"go to {label.replace('_', ' ')}", "pass": "do nothing"}
            return words.get(kind, kind)
        case t.Sequence(actions):
            return "; ".join(map(worded, actions)) or "do nothing"
        case t.Opaque(code):
            return code
        case t.Switch(subject):
            return f"case of {worded(subject)}"
        case t.Record(name) | t.Enumeration(name) | t.Alias(name):
            return f"type {name}"
    return getattr(node, "name", "")


def _listed(nodes: tuple[t.Node, ...]) -> str:
    return ", ".join(map(worded, nodes))


def _value(node: t.Expression, least: int) -> str:
    text, level = _with_level(node)
    return text if level >= least else f"({text})"


def _with_level(node: t.Expression) -> tuple[str, int]:
    match node:
        case t.Binary("/", t.Cast(t.Type("real"), left), right):
            return _with_level(t.Binary("/", left, right))
        case t.Binary(sign, left, right):
            level = _LEVEL.get(sign, 0)
            words = _value(left, level), _SIGNS.get(sign, sign), _value(right, level + 1)
            return " ".join(words), level
        case t.Unary("not", operand):
            return f"not {_value(operand, _ATOM)}", _LEVEL["not"]
        case t.Unary(sign, operand):
            inner = _value(operand, _ATOM)
            return sign.replace("x", inner) if "x" in sign else sign + inner, _ATOM
        case t.Assign(target, value, sign):
            spelt = t.Binary(sign, target, value) if sign and sign not in _UPDATES else value
            return _UPDATES.get(sign, "set {0} to {1}").format(worded(target), worded(spelt)), 0
        case t.Conditional(test, then, otherwise):
            return f"{worded(then)} if {worded(test)}, else {worded(otherwise)}", 0
        case t.Builtin(name, arguments) if (name, len(arguments)) in _PHRASES:
            parts = (_value(argument, _LEVEL["+"]) for argument in arguments)
            return _PHRASES[name, len(arguments)].format(*parts), _LEVEL["+"]
        case t.Group(inner):
            return _with_level(inner)
    return _atom(node), _ATOM


def _atom(node: t.Expression) -> str:
    match node:
        case t.Name(text) | t.Number(text) | t.Verbatim(text) | t.Constant(text):
            return text
        case t.Text(value, quote):
            mark = quote or '"'
            return mark + value.replace("\n", "\\n") + mark
        case t.Index(base, index):
            return f"{_value(base, _ATOM)}[{worded(index)}]"
        case t.Member(base, name, arguments):
            given = "" if arguments is None else f"({_listed(arguments)})"
            return f"{_value(base, _ATOM)}.{name}{given}"
        case t.Call(name, (owner, *rest)) if name.startswith("."):
            return f"{_value(owner, _ATOM)}{name}({_listed(tuple(rest))})"
        case t.Call(name, arguments) | t.Builtin(name, arguments):
            return f"{name}({_listed(arguments)})"
        case t.ListOf(items):
            return f"[{_listed(items)}]"
        case t.Cast(type_, operand):
            return f"{worded(type_)}({worded(operand)})"
        case t.New(type_, fill):
            return f"a new {worded(type_) or 'list'}" + (f" full of {worded(fill)}" if fill else "")
        case t.Gather(item, heads, fold):
            rounds = " ".join(map(worded, (item, *heads)))
            return f"{fold}({rounds})" if fold else f"[{rounds}]"
    raise AssertionError(node)
