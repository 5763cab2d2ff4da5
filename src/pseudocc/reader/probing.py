"""Comparing expressions by their values at many points. Nothing of an answer is executed."""

import ast
import hashlib
import zlib
from collections.abc import Callable, Collection, Iterable
from functools import reduce

import numpy as np

_POINTS = 2048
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
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_OF_ONE = {"abs": np.abs, "floor": np.floor, "ceil": np.ceil, "sqrt": np.sqrt}
_OF_SEVERAL = {"min": np.minimum, "max": np.maximum, "pow": np.power}


class Probes:
    """Each variable, and each term that is not arithmetic, takes values near the `nodes`' own.

    `sequences` are the variables for which `a + b` is not `b + a`. `aliases` rename variables.
    """

    def __init__(self, nodes: Iterable[ast.AST], sequences: Collection[str] = ()) -> None:
        constants = {n.value for top in nodes for n in ast.walk(top) if isinstance(n, ast.Constant)}
        numbers = {_number(each) for each in constants if isinstance(each, int | float)}
        near = {sign * each + step for each in numbers for sign in (1, -1) for step in (-1, 0, 1)}
        texts = {_number(each) for each in constants if isinstance(each, str)}
        self._pool = np.array(sorted({*_ORDINARY, *near, *texts}), float)
        self._sequences = sequences
        self.aliases: dict[str, str] = {}

    def holds(self, test: ast.expr) -> np.ndarray:
        return self.values(test) != 0

    def key(self, node: object) -> str:
        """The same for all trees that mean the same."""
        return digest(self.values(node)) if isinstance(node, ast.expr) else self._spelt(node)

    def values(self, node: ast.expr) -> np.ndarray:
        with np.errstate(all="ignore"):
            found = self._worked_out(node)
        return self._unknown(self._spelt(node)) if found is None else found.astype(float)

    def _worked_out(self, node: ast.expr) -> np.ndarray | None:
        match node:
            case ast.Constant(int() | float() | str() as value):
                return np.full(_POINTS, _number(value))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
                if not (isinstance(sign, ast.Add) and is_sequence(node, self._sequences)):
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
            is_in = self._unknown(f"{self.key(left)} in {self.key(right)}") > 0
        return is_in if isinstance(sign, ast.In | ast.Is) else ~is_in

    def _unknown(self, name: str) -> np.ndarray:
        return np.random.default_rng(zlib.crc32(name.encode())).choice(self._pool, _POINTS)

    def _spelt(self, node: object) -> str:
        match node:
            case ast.Name(name) | ast.arg(name):
                return self.aliases.get(name, name)
            case ast.AugAssign(target, sign, value):
                return self._spelt(ast.Assign([target], ast.BinOp(target, sign, value), None))
            case ast.Call(ast.Name("range") as name, [_, *_] as given) if len(given) < 3:
                bounds = [*[ast.Constant(0)] * (len(given) == 1), *given, ast.Constant(1)]
                return self._spelt(ast.Call(name, bounds, []))
            case ast.Call(ast.Attribute(ast.Constant(" "), "join"), [items]):
                return self._spelt(ast.Starred(items))
            case ast.AST():
                fields = (value for name, value in ast.iter_fields(node) if name != "ctx")
                return f"{type(node).__name__}({','.join(map(self.key, fields))})"
            case list():
                return f"[{','.join(map(self.key, node))}]"
        return repr(node)


def digest(values: np.ndarray) -> str:
    # Single precision hides the rounding that the order of operations leaves.
    plain = np.clip(np.nan_to_num(values), -1e30, 1e30).round(9).astype(np.float32) + np.float32(0)
    return hashlib.blake2b(plain.tobytes(), digest_size=8).hexdigest()


def is_sequence(node: ast.AST, sequences: Collection[str]) -> bool:
    """Whether it shows itself to be a text or a list."""
    match node:
        case ast.Constant(str()) | ast.JoinedStr() | ast.List() | ast.ListComp():
            return True
        case ast.Name(name):
            return name in sequences
        case ast.Call(ast.Name("str" | "chr" | "read_word" | "read_line")):
            return True
        case ast.Call(ast.Attribute(base, name)) if name not in ("count", "index", "find"):
            return is_sequence(base, sequences)
        case ast.Subscript(base, _):
            return is_sequence(base, sequences)
        case ast.BinOp(left, _, right):
            return is_sequence(left, sequences) or is_sequence(right, sequences)
    return False


def _number(value: float | str) -> float:
    """A text stands for a number that is its own."""
    if isinstance(value, str):
        return 100_000 + zlib.crc32(value.strip().encode(errors="replace")) % 800_000
    return min(value, 1e30)
