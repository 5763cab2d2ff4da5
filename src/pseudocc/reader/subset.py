"""The subset of Python in which the reader answers."""

import ast
import re

FUNCTIONS = frozenset(
    """print len range abs min max sum pow round int float str ord chr sorted reversed list set
    enumerate zip any all sqrt floor ceil gcd lcm factorial exp log log2 log10 sin cos tan radians
    randint defaultdict heappush heappop
    read read_word read_line more_input goto stop vague""".split()
)
LOOKS_BACK = frozenset({"every", "rounds", "initially", "until"})
CONSTANTS = frozenset({"pi", "inf"})
METHODS = frozenset(
    """append pop insert remove extend clear copy sort reverse index count add discard get keys
    values items upper lower capitalize title strip split join replace find startswith endswith
    isdigit isalpha isalnum isupper islower isspace zfill""".split()
)
_DRAWS = frozenset({"read", "read_word", "read_line", "randint", "pop", "heappop"})
"""These give another value each time."""
_KEYWORDS = frozenset({"sep", "end", "reverse", "key"})
_NODES = (
    *(ast.Module, ast.Assign, ast.AugAssign, ast.Expr, ast.If, ast.While, ast.For, ast.Break),
    *(ast.Continue, ast.Pass, ast.FunctionDef, ast.Return, ast.Global, ast.Delete),
    *(ast.Constant, ast.Name, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Subscript, ast.Slice),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.Attribute),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.comprehension),
    *(ast.JoinedStr, ast.FormattedValue, ast.keyword, ast.arguments, ast.arg, ast.Starred),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context),
)


def draws_in(node: ast.AST) -> int:
    called = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return sum(getattr(each, "id", getattr(each, "attr", "")) in _DRAWS for each in called)


def outside_subset(tree: ast.AST, any_call: bool = False) -> str | None:
    """Names the first thing that the subset lacks. `any_call` is for a part of a program."""
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name) if name not in METHODS:
                return f".{name}"
            case ast.Call(func=ast.Name(id=name)) if (
                name not in FUNCTIONS | LOOKS_BACK | defined and not any_call
            ):
                return f"{name}()"
            case ast.keyword(arg=name) if name not in _KEYWORDS:
                return f"{name}="
            case ast.FunctionDef(name) if name in {"print", *LOOKS_BACK}:
                return f"a function called {name}"
            case ast.Tuple([], ast.Store()):
                return "an empty target"
            case ast.Constant(int() | float() as number) if number > 1e300:
                return "so large a number"
            case ast.Constant(str(text)) if re.search("[\0\ud800-\udfff]", text):
                return "a text that cannot be written"
            case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]):
                return "a loop's else"
            case _ if not isinstance(node, _NODES):
                return type(node).__name__
    return None
