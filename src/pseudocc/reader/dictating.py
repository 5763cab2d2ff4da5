"""The grammar's reading of a line in the reader's Python, so that the two can be weighed."""

import json

from pseudocc.reader.subset import FUNCTIONS
from pseudocc.semantics.trees import ONE, ZERO, bare, shifted
from pseudocc.syntax import tree as t

_LEVELS = ("or", "and", "not", "== != < <= > >= in", "+ -", "* / // %", "sign", "**")
_LEVEL = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs.split()}
_ATOM = len(_LEVELS)
_SIGNS = {"div": "//", "mod": "%", "^": "**"}
_CONSTANTS = {"true": "True", "false": "False", "infinity": "inf"}
_CALLS = {"length": "len", "random": "randint", "code": "ord"}
_METHODS = ("append", "remove", "sort", "reverse", "upper", "lower", "pop", "count")
_JUMPS = {"break": "break", "continue": "continue", "stop": "stop()"}


class _UnsayableError(Exception):
    pass


def dictated(reading: t.Action) -> list[str] | None:
    """Rows, indented only against one another. None for what the subset says in other ways."""
    try:
        return _rows(reading)
    except _UnsayableError:
        return None


def _rows(action: t.Action) -> list[str]:
    if isinstance(action, t.Header):
        return [_header(action), *(f"    {row}" for a in action.inline for row in _rows(a))]
    match action:
        case t.Sequence(actions):
            return [row for each in actions for row in _rows(each)]
        case t.Assign(target, value, sign):
            return [f"{_value(target)} {_SIGNS.get(sign, sign)}= {_value(bare(value))}"]
        case t.Evaluate(t.Unary("x++" | "x--" as sign, target)):
            return [f"{_value(target)} {sign[1]}= 1"]
        case t.Evaluate(t.Builtin("swap", (one, other))):
            return [f"{_listed(one, other)} = {_listed(other, one)}"]
        case t.Evaluate(t.Call() | t.Builtin() as call):
            return [_value(call)]
        case t.Declare(variables) if all(each.value for each in variables):
            return [f"{each.name} = {_value(each.value or ZERO)}" for each in variables]
        case t.Read(targets, prompt, whole_line):
            reads = [f"{_value(each)} = read{'_line' * whole_line}()" for each in targets]
            return [f"print({_value(prompt)})", *reads] if prompt else reads
        case t.Print(items, None, None, None):
            return [f"print({_listed(*items)})"]
        case t.Return(value):
            return [f"return {_value(value)}" if value else "return"]
        case t.Tail(test, until):
            return [f"if {_value(test if until else t.Unary('not', test))}:", "    break"]
        case t.Jump(kind) if kind in _JUMPS:
            return [_JUMPS[kind]]
        case t.Jump("goto", label) if label.isdecimal():
            return [f"goto({label})"]
    raise _UnsayableError


def _header(header: t.Header) -> str:
    match header:
        case t.If(test, _, chained):
            return f"{'el' * chained}if {_value(bare(test))}:"
        case t.Else():
            return "else:"
        case t.While(test):
            return f"while {_value(bare(test))}:"
        case t.Do():
            return "while True:"
        case t.Repeat(count):
            return f"for _ in range({_value(count)}):"
        case t.ForEach(name, items):
            return f"for {name} in {_value(items)}:"
        case t.For(name, start, stop, step, inclusive, down):
            past = shifted(stop, 0 if inclusive is False else -1 if down else 1)
            steps = [t.Unary("-", step or ONE)] if down else [step] if step else []
            bounds = [start, past, *steps][start == ZERO and not steps :]
            return f"for {name} in range({_listed(*bounds)}):"
        case t.Function(name, parameters):
            return f"def {name}({', '.join(each.name for each in parameters)}):"
    raise _UnsayableError


def _listed(*values: t.Expression) -> str:
    return ", ".join(map(_value, values))


def _value(node: t.Expression, least: int = 0) -> str:
    match node:
        case t.Binary(sign, left, right) if (sign := _SIGNS.get(sign, sign)) in _LEVEL:
            level, to_right = _LEVEL[sign], sign == "**"
            text = f"{_value(left, level + to_right)} {sign} {_value(right, level + 1 - to_right)}"
        case t.Unary("not", operand):
            level = _LEVEL["not"]
            text = f"not {_value(operand, _ATOM)}"
        case t.Unary("-", operand):
            level = _LEVEL["sign"]
            text = f"-{_value(operand, level)}"
        case t.Builtin("contains", (items, value)):
            level = _LEVEL["in"]
            text = f"{_value(value, level + 1)} in {_value(items, level + 1)}"
        case _:
            return _atom(node)
    return text if level >= least else f"({text})"


def _atom(node: t.Expression) -> str:
    match node:
        case t.Name(text) | t.Number(text):
            return text
        case t.Text(value, quote) if quote:
            return json.dumps(value, ensure_ascii=False)
        case t.Constant(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case t.Group(inner):
            return f"({_value(inner)})"
        case t.Index(base, index):
            return f"{_value(base, _ATOM)}[{_value(index)}]"
        case t.ListOf(items):
            return f"[{_listed(*items)}]"
        case t.Builtin(name, (base, *others)) if name in _METHODS:
            return f"{_value(base, _ATOM)}.{name}({_listed(*others)})"
        case t.Builtin(name, arguments) if _CALLS.get(name, name) in FUNCTIONS:
            return f"{_CALLS.get(name, name)}({_listed(*arguments)})"
        case t.Call(name, arguments):
            return f"{name}({_listed(*arguments)})"
    raise _UnsayableError
