"""Pieces of the IR in a few words, for the boxes of a flowchart that have no line to themselves."""

from pseudocc.ir import nodes as ir
from pseudocc.ir.algebra import constant

_LEVELS = (
    {"or": "OR"},
    {"and": "AND"},
    {"equal": "=", "unequal": "≠", "less": "<", "at_most": "≤", "greater": ">", "at_least": "≥"},
    {"add": "+", "subtract": "-", "concatenate": "&"},
    {"multiply": "*", "div_real": "/", "div_floor": "DIV", "div_trunc": "DIV"}
    | {"mod_floor": "MOD", "mod_trunc": "MOD"},
    {"power": "^"},
)
_SIGNS = {name: (sign, at) for at, row in enumerate(_LEVELS) for name, sign in row.items()}
_PREFIXES = {"not": "NOT ", "negate": "-"}
_ONLY_FORMATS = ("real_text", "short_real", "truth_text", "member_name")
# These count positions from 0, which would puzzle a writer who counts from 1.
_SHIFTED = ("substring", "part", "find", "insert", "remove_at", "offset")


class _NoWordsError(Exception):
    pass


def words_for(node: ir.Node) -> str | None:
    """None for what has no plain form, and for kinds of node that are not known here."""
    try:
        return _value(node) if isinstance(node, ir.Expression) else _statement(node)
    except _NoWordsError:
        return None


def _statement(node: ir.Node) -> str:
    match node:
        case ir.Evaluate(expression):
            return _value(expression)
        case ir.Declare(symbol=symbol, value=ir.Expression() as value):
            return f"{symbol.name} ← {_value(value)}"
        case ir.Read(targets):
            return f"input {_listed(targets)}"
        case ir.Print(items):
            shown = [x for x in items if not (isinstance(x, ir.Literal) and x.value in (" ", "\n"))]
            return f"output {_listed(tuple(shown)) or 'a new line'}"
        case ir.Return(value):
            return f"return {_value(value)}" if value else "return"
        case ir.For(counter, start, stop, step):
            end = "down to" if node.direction == "down" else "to"
            end += "" if node.inclusive else " just before"
            by = "" if constant(step) == 1 else f" step {_value(step)}"
            return f"for {_value(counter)} from {_value(start)} {end} {_value(stop)}{by}"
        case ir.ForEach(symbol, collection):
            return f"for each {symbol.name} in {_value(collection)}"
    raise _NoWordsError


def _listed(nodes: tuple[ir.Expression, ...]) -> str:
    return ", ".join(map(_value, nodes))


def _value(node: ir.Expression, least: int = 0) -> str:
    match node:
        case ir.Op(name=name, operands=(left, right)) if name in _SIGNS:
            sign, level = _SIGNS[name]
            text = f"{_value(left, level + (name == 'power'))} {sign} {_value(right, level + 1)}"
            return text if level >= least else f"({text})"
        case ir.Op(name=name, operands=(operand,)) if name in _PREFIXES:
            text = _PREFIXES[name] + _value(operand, len(_LEVELS))
            return f"({text})" if least >= len(_LEVELS) - 1 else text
        case ir.Op(name=name, operands=(operand, *_)) if name in _ONLY_FORMATS:
            return _value(operand, least)
        case ir.Op(name=name, operands=operands) if name not in _SHIFTED:
            return f"{name}({_listed(operands)})"
        case ir.Convert(operand=operand):
            loses_fraction = node.type.is_integer and operand.type.kind == "real"
            return f"INT({_value(operand)})" if loses_fraction else _value(operand, least)
        case ir.Store(target=target, value=value, operation=operation) if not least:
            whole = ir.Op(node.type, operation, (target, value)) if operation else value
            return f"{_value(target)} ← {_value(whole)}"
    return _atom(node)


def _atom(node: ir.Expression) -> str:
    match node:
        case ir.Literal(type=type_, value=value, text=text):
            if type_.kind == "boolean":
                return "TRUE" if value else "FALSE"
            is_text = type_.kind in ("string", "char")
            return '"' + str(value).replace("\n", "↵") + '"' if is_text else text or str(value)
        case ir.Variable(symbol=symbol):
            return symbol.name
        case ir.Index(base=base, index=index):
            return f"{_value(base, len(_LEVELS))}[{_value(index)}]"
        case ir.Field(base=base, name=name):
            return f"{_value(base, len(_LEVELS))}.{name}"
        case ir.Call(function=function, arguments=arguments):
            return f"{function.name}({_listed(arguments)})"
        case ir.Build(items=items):
            return f"[{_listed(items)}]"
    raise _NoWordsError
