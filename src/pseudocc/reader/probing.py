"""Comparing expressions by their values at many points. Nothing of an answer is executed."""

import ast
import hashlib
import zlib
from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np

from pseudocc.reader.above import Above, is_sequence, is_whole
from pseudocc.reader.answers import used_names
from pseudocc.reader.subset import draws_in

_POINTS, _MOST_POINTS = 2048, 100_000
_AT_CONSTANTS = 0.4
"""The share of a variable's values that are the constants themselves, where tests turn."""
_FIRST_TEXT = 100_003
_ORDINARY = (-2, -1, 0, 1, 2, 3, 7, 12)
_OPERATIONS: dict[type | str, Callable[..., np.ndarray]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: lambda left, right: np.floor(left / right),
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.Not: np.logical_not,
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.Is: np.equal,
    ast.IsNot: np.not_equal,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_OF_ONE = {"abs": np.abs, "floor": np.floor, "ceil": np.ceil, "sqrt": np.sqrt}
_OF_SEVERAL = {"min": np.minimum, "max": np.maximum, "pow": np.power}


class Probes:
    """Each variable, and each term that is not arithmetic, takes values near the `nodes`' own."""

    def __init__(self, nodes: Iterable[ast.AST], above: Above) -> None:
        parts = list(nodes)
        constants = {part.value for part in parts if isinstance(part, ast.Constant)}
        texts = sorted({_bare(each) for each in constants if isinstance(each, str)})
        # A text stands for a number that is its own, and that keeps its place among the others.
        self._texts = {text: _FIRST_TEXT + 7 * at for at, text in enumerate(texts)}
        numbers = {each for each in constants if isinstance(each, int | float)}
        self._own = np.array(sorted({*numbers, *self._texts.values()} or {0}), float)
        self._pool = np.union1d(_ORDINARY, np.add.outer([self._own, -self._own], (-1, 0, 1)))
        self._finer = np.union1d(self._pool, (self._pool[1:] + self._pool[:-1]) / 2)
        # Remainders are taken of whole numbers, so `x % 2 != 0` is `x % 2 == 1`.
        self._all_whole = any(isinstance(part, ast.Mod | ast.FloorDiv) for part in parts)
        self._above, self._points = above, _POINTS
        self._aliases: dict[str, str] = {}
        self._known: dict[ast.expr, np.ndarray] = {}
        self._terms: dict[str, np.ndarray] = {}

    @classmethod
    def may_hold(cls, test: ast.expr) -> bool:
        """Tries all the values that matter to a test which only compares its variables."""
        nodes = list(ast.walk(test))
        self, names = cls(nodes, Above()), used_names(nodes)
        if (count := len(self._finer) ** len(names)) > _MOST_POINTS:
            return True
        self._points = max(count, _POINTS)
        axes = (np.resize(each, self._points) for each in np.meshgrid(*[self._finer] * len(names)))
        grid = dict(zip(sorted(names), axes, strict=True))
        for node in reversed(nodes):  # Inner ones first.
            found = grid[node.id] if isinstance(node, ast.Name) else self._worked_out(node)
            if found is not None and isinstance(node, ast.expr):
                self._known[node] = found.astype(float)
        return bool(self.holds(test).any())

    def rename(self, aliases: dict[str, str]) -> None:
        if aliases != self._aliases:
            self._aliases, self._known = aliases, {}

    def holds(self, test: ast.expr) -> np.ndarray:
        return self.values(test) != 0

    def key(self, node: object) -> str:
        """The same for all trees that mean the same."""
        return digest(self.values(node)) if isinstance(node, ast.expr) else self._spelt(node)

    def values(self, node: ast.expr) -> np.ndarray:
        if node not in self._known:
            with np.errstate(all="ignore"):
                found = self._worked_out(node)
            if found is None:
                found = self._unknown(node)
            elif isinstance(node, ast.Compare | ast.BoolOp) and found.all() == found.any():
                found = self._toss(self._spelt(node))  # The probes have missed where it turns.
            self._known[node] = found.astype(float)
        return self._known[node]

    def _worked_out(self, node: ast.AST) -> np.ndarray | None:
        match node:
            case ast.Constant(str(text)) if _bare(text) in self._texts:
                return np.full(self._points, self._texts[_bare(text)])
            case ast.Constant(int() | float() as value) if value < 2**53:
                return np.full(self._points, value)
            case ast.BinOp() | ast.Compare() | ast.Call() if draws_in(node) > 1:
                return None  # `read() - read()` is not 0.
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
                if not (isinstance(sign, ast.Add) and is_sequence(node, self._above.sequences)):
                    return _OPERATIONS[type(sign)](self.values(left), self.values(right))
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATIONS:
                return _OPERATIONS[type(sign)](self.values(operand))
            case ast.BoolOp(sign, parts):
                return reduce(_OPERATIONS[type(sign)], map(self.values, parts))
            case ast.Compare(left, signs, others):
                return reduce(np.logical_and, map(self._compared, signs, [left, *others], others))
            case ast.IfExp(test, then, otherwise):
                return np.where(self.holds(test), self.values(then), self.values(otherwise))
            case ast.Call(ast.Name(name), [given], []) if name in _OF_ONE:
                return _OF_ONE[name](self.values(given))
            case ast.Call(ast.Name(name), [_, _, *_] as given, []) if name in _OF_SEVERAL:
                return reduce(_OF_SEVERAL[name], map(self.values, given))
        return None

    def _compared(self, sign: ast.cmpop, left: ast.expr, right: ast.expr) -> np.ndarray:
        if type(sign) in _OPERATIONS:
            return _OPERATIONS[type(sign)](self.values(left), self.values(right))
        if isinstance(right, ast.List | ast.Tuple | ast.Set) and right.elts:
            is_in = np.any([self.values(left) == self.values(each) for each in right.elts], axis=0)
        else:
            is_in = self._toss(f"{self.key(left)} in {self.key(right)}")
        return is_in if isinstance(sign, ast.In) else ~is_in

    def _unknown(self, node: ast.expr) -> np.ndarray:
        if (name := self._spelt(node)) not in self._terms:
            is_real = not (self._all_whole or is_whole(node, self._above.wholes))
            pools = self._own, self._finer if is_real else self._pool
            places, shares = _chance(name).random((2, self._points))
            own, near = (pool[(places * len(pool)).astype(int)] for pool in pools)
            self._terms[name] = np.where(shares < _AT_CONSTANTS, own, near)
        return self._terms[name]

    def _toss(self, name: str) -> np.ndarray:
        return _chance(name).random(self._points) < 0.5

    def _spelt(self, node: object) -> str:
        match node:
            case ast.Name(name) | ast.arg(name):
                return self._aliases.get(name, name)
            case ast.AugAssign(target, sign, value):
                return self._spelt(ast.Assign([target], ast.BinOp(target, sign, value), None))
            case ast.Call(ast.Name("range") as name, [_, *_] as given) if len(given) < 3:
                bounds = [*[ast.Constant(0)] * (len(given) == 1), *given, ast.Constant(1)]
                return self._spelt(ast.Call(name, bounds, []))
            case ast.Call(name, given, [ast.keyword("sep", ast.Constant(" "))]):
                return self._spelt(ast.Call(name, given, []))
            case ast.JoinedStr([ast.FormattedValue(value, _, ast.JoinedStr([ast.Constant(form)]))]):
                return f"{self.key(value)} to {form!s}"
            case ast.Call(ast.Name("round"), [value, ast.Constant(places)]):
                return f"{self.key(value)} to .{places!r}f"
            case ast.Call(ast.Attribute(ast.Constant(" "), "join"), [items]):
                return self._spelt(ast.Starred(items))
            case ast.AST():
                fields = (value for name, value in ast.iter_fields(node) if name != "ctx")
                return f"{type(node).__name__}({','.join(map(self.key, fields))})"
            case list():
                return f"[{','.join(map(self.key, node))}]"
        return repr(node)


def digest(values: np.ndarray) -> str:
    if (values == values[0]).all():
        return f"{values[0] + 0:.15g}"
    values = np.clip(np.nan_to_num(values), -1e30, 1e30)
    # Single precision hides the rounding that the order of operations leaves.
    is_exact = (abs(values - values.round()) < 1e-6) & (abs(values) < 1e12)
    plain = np.where(is_exact, values.round(), values.round(9).astype(np.float32)) + 0.0
    return hashlib.blake2b(plain.tobytes(), digest_size=8).hexdigest()


def _chance(name: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


def _bare(text: str) -> str:
    """The spaces around words are left open, but a space is not nothing."""
    return text.strip() or text
