"""Rounding down and rounding toward zero are the same where nothing is negative."""

from dataclasses import replace
from typing import Any

from pseudocc.ir import nodes as ir
from pseudocc.ir.algebra import constant
from pseudocc.ir.effects import EffectFinder
from pseudocc.ir.walking import changed, walk, with_children

Known = frozenset[ir.Symbol]
_TOWARD_ZERO = {"div_floor": "div_trunc", "mod_floor": "mod_trunc"}
_ROUNDING_DOWN = {toward_zero: down for down, toward_zero in _TOWARD_ZERO.items()}
_NEVER_NEGATIVE = frozenset("abs count factorial gcd lcm length sqrt within infinity".split())
_AS_ITS_OPERANDS = frozenset(
    """add multiply power div_floor div_ceil div_trunc div_real mod_trunc min shift_left shift_right
    bit_or bit_xor floor ceil round random""".split()
)
_DEEPEST_LOOP = 4


def with_plain_division(program: ir.Program, rounds_down: bool = False) -> ir.Program:
    """Uses the division that a target has, wherever it gives the same as the program's."""
    renamed = _ROUNDING_DOWN if rounds_down else _TOWARD_ZERO
    wanted = (
        getattr(node, "name", "") in renamed or getattr(node, "direction", "") == "by_sign"
        for node in walk(program.statements)
    )
    if not any(wanted):
        return program
    finder = _Signs(renamed, EffectFinder(program.functions.values()))
    outside = [each for each in program.statements if isinstance(each, ir.Declare)]
    fixed = finder.body(tuple(each for each in outside if each.is_constant), frozenset())[1]
    statements = tuple(finder.function(each, fixed) for each in program.statements)
    return replace(program, statements=statements)


class _Signs:
    """Follows which variables are known not to be negative."""

    def __init__(self, renamed: dict[str, str], effects: EffectFinder) -> None:
        self._renamed = renamed
        self._effects = effects
        self._lost: set[ir.Symbol] = set()
        self._depth = 0

    def function(self, node: ir.Statement, fixed: Known) -> ir.Statement:
        if not isinstance(node, ir.Function):
            return node
        return changed(node, body=self.body(node.body, fixed)[0])

    def body(self, statements: ir.Body, known: Known) -> tuple[ir.Body, Known]:
        found = []
        for statement in statements:
            new, known = self._statement(statement, known)
            found.append(new)
        return tuple(found), known

    def _statement(self, node: ir.Statement, known: Known) -> tuple[ir.Statement, Known]:
        if isinstance(node, ir.Label):
            self._lost |= known
            return node, frozenset()
        if isinstance(node, ir.Select):
            return self._selection(node, known)
        if getattr(node, "body", None) is not None:
            return self._loop(node, known)
        gained: ir.Symbol | None = None
        steady = known - self._effects.of([node]).changed
        match node:
            case ir.Declare(symbol, value):
                steady -= {symbol}
                gained = symbol if value is None or _holds(value, steady) else None
            case ir.Evaluate(ir.Store(type_, ir.Variable(_, symbol) as target, value, name)):
                steady = known - self._effects.of([value]).changed
                whole = ir.Op(type_, name, (target, value)) if name else value
                gained = symbol if _holds(whole, steady) else None
                node, steady = self._renaming(node, steady), steady - {symbol}
        after = steady | {gained} if gained else steady
        self._lost |= known - after
        return self._renaming(node, steady), after

    def _selection(self, node: ir.Select, known: Known) -> tuple[ir.Statement, Known]:
        branches, ends = [], []
        for branch in node.branches:
            test = branch.condition
            known = self._after(test, known)
            body, after = self.body(branch.body, known | _implied(test, known, True))
            condition = test and self._renaming(test, known)
            branches.append(changed(branch, condition=condition, body=body))
            ends += [] if body and isinstance(body[-1], ir.Return | ir.Jump) else [after]
            known |= _implied(test, known, False)
        ends += [known] if node.branches[-1].condition else []
        return changed(node, branches=tuple(branches)), known.intersection(*ends) if ends else known

    def _loop(self, node: Any, known: Known) -> tuple[ir.Statement, Known]:
        head = changed(node, body=())
        outer_lost, self._depth = self._lost, self._depth + 1
        steady = known - self._effects.of([node if self._depth > _DEEPEST_LOOP else head]).changed
        while True:
            self._lost, inside = set(), steady
            if isinstance(node, ir.While | ir.Loop):
                inside |= _implied(node.condition, steady, True)
            elif isinstance(node, ir.For):
                is_own = node.counter.symbol not in self._effects.of(node.body).changed
                lowest = (node.stop,) if node.direction == "down" else (node.start, node.step)
                if is_own and all(_holds(each, steady) for each in lowest):
                    inside |= {node.counter.symbol}
            body = self.body(node.body, inside)[0]
            if not steady & self._lost:
                break
            steady -= self._lost
        self._lost, self._depth = outer_lost | (known - steady), self._depth - 1
        match head:
            case ir.For(direction="by_sign", step=step) if _holds(step, steady):
                head = changed(head, direction="up")
            case ir.For(direction="by_sign", step=ir.Op(_, "negate", (size,))):
                head = changed(head, direction="down", step=size) if _holds(size, steady) else head
        return changed(self._renaming(head, steady), body=body), steady

    def _after(self, test: ir.Expression | None, known: Known) -> Known:
        lost = known & self._effects.of([test] if test else []).changed
        self._lost |= lost
        return known - lost

    def _renaming(self, node: Any, known: Known) -> Any:
        node = with_children(node, lambda part: self._renaming(part, known))
        match node:
            case ir.Op(_, name, (one, other)) if name in self._renamed:
                if _holds(one, known) and _holds(other, known):
                    return changed(node, name=self._renamed[name])
            case ir.Op(
                _, "equal" | "unequal", (ir.Op(_, "mod_floor" | "mod_trunc" as name) as rest, zero)
            ):
                # Whether a remainder is zero does not depend on its sign.
                if constant(zero) == 0 and name in self._renamed:
                    return changed(node, operands=(changed(rest, name=self._renamed[name]), zero))
            case ir.Store(_, target, value, name) if name in self._renamed:
                if _holds(target, known) and _holds(value, known):
                    return changed(node, operation=self._renamed[name])
        return node


def _holds(value: ir.Expression, known: Known) -> bool:
    """Whether the value is surely not negative."""
    match value:
        case ir.Literal(_, number):
            return isinstance(number, str) or number >= 0
        case ir.Variable(_, symbol) if symbol in known:
            return True
        case ir.Convert(_, operand) if operand.type.is_arithmetic:
            return operand.type.kind in ("boolean", "char") or _holds(operand, known)
        case ir.Op(_, "mod_floor", (_, inner)) | ir.Op(_, "fits" | "nonzero", (inner, _)):
            return _holds(inner, known)
        case ir.Op(_, "max", operands):
            return any(_holds(each, known) for each in operands)
        case ir.Op(_, name, operands):
            is_alike = name in _AS_ITS_OPERANDS and all(_holds(each, known) for each in operands)
            return is_alike or name in _NEVER_NEGATIVE
    return False


def _implied(test: ir.Expression | None, known: Known, holds: bool) -> Known:
    """The variables that cannot be negative if the test holds, or if it fails."""
    match test:
        case ir.Op(_, "and" | "or" as name, (one, other)) if (name == "and") == holds:
            return _implied(one, known, holds) | _implied(other, known, holds)
        case ir.Op(_, "greater" | "at_least" | "less" | "at_most" as name, (left, right)):
            is_left_higher = (name in ("greater", "at_least")) == holds
            high, low = (left, right) if is_left_higher else (right, left)
            if isinstance(high, ir.Variable) and _holds(low, known):
                return frozenset({high.symbol})
    return frozenset()
