"""Keys under which lines that do the same thing fall together."""

from typing import Any

from pseudocc.frozen import frozen
from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant, offset_of, shifted
from pseudocc.ir.walking import symbols_in

_MIRRORED = {"greater": "less", "at_least": "at_most"}
_PARITIES = (("mod_trunc", 2), ("mod_floor", 2))


def meaning(statements: ir.Body) -> object:
    """Equal for lines that differ only in form: `!= 0`, `<= n - 1`, the order of declarations."""
    return _Keys(exact=True).body(statements)


def essence(statements: ir.Body) -> object:
    """As `meaning`, less what every dialect leaves open: the width of integers, how an array
    is held, and the white space between printed values."""
    return _Keys(exact=False).body(statements)


@frozen
class _Keys:
    exact: bool

    def body(self, statements: ir.Body) -> tuple[Any, ...]:
        keys = [self.statement(each) for each in statements if not isinstance(each, ir.Remark)]
        if len(keys) > 1 and all(isinstance(each, ir.Declare) for each in statements):
            declared = {each.symbol.name for each in statements if isinstance(each, ir.Declare)}
            if declared.isdisjoint(symbol.name for symbol in symbols_in(statements)):
                keys.sort(key=lambda key: key[1][0])
        return tuple(key for key in keys if key is not None)

    def statement(self, node: ir.Statement) -> Any:
        match node:
            case ir.Evaluate(expression):
                return self.value(expression)
            case ir.Declare(symbol, value):
                first = self.value(value) if value and not self._is_blank(value) else None
                return "declare", self.symbol(symbol), first
            case ir.Print(items):
                return self._printed(items)
            case ir.For():
                return self._counting(node)
            case ir.Tail(test):
                return "While", self.test(test), ()
            case ir.While(test, body):
                return "While", self.test(test), self.body(body)
            case ir.Select(branches, continues):
                return continues, *(
                    (b.condition and self.test(b.condition), self.body(b.body)) for b in branches
                )
            case ir.Loop(setup, test, advance, body):
                steps = tuple(map(self.value, advance))
                return "loop", self.body(setup), test and self.test(test), steps, self.body(body)
        return self._generic(node)

    def _is_blank(self, value: ir.Expression) -> bool:
        """Whether a variable would start so anyway."""
        if isinstance(value, ir.New):
            return not value.fill or not self.value(value.fill)
        return isinstance(value, ir.Literal | ir.Convert) and self.value(value) in (0, ("text", ""))

    def _generic(self, node: ir.Node) -> Any:
        return type(node).__name__, *(self._any(v) for k, v in vars(node).items() if k != "span")

    def _any(self, value: Any) -> Any:
        if isinstance(value, ir.Expression):
            return self.value(value)
        if isinstance(value, tuple):
            is_body = value and isinstance(value[0], ir.Statement)
            return self.body(value) if is_body else tuple(map(self._any, value))
        if isinstance(value, ir.Symbol):
            return self.symbol(value)
        if isinstance(value, d.DataType):
            return self.type(value)
        return self._generic(value) if isinstance(value, ir.Node) else value

    def symbol(self, symbol: ir.Symbol) -> Any:
        sizes = tuple(map(self.value, symbol.sizes))
        return symbol.name, self.type(symbol.type), sizes

    def type(self, type_: d.DataType) -> Any:
        if self.exact:
            return type_
        kind = "long" if type_.is_integer else "list" if type_.kind == "array" else type_.kind
        return kind, *map(self.type, type_.parts)

    def _counting(self, loop: ir.For) -> Any:
        counter, is_down = loop.counter, loop.direction == "down"
        start = ir.Declare(counter.symbol, loop.start)
        first = start if loop.declares else ir.Evaluate(ir.Store(counter.type, counter, loop.start))
        name = ("greater", "at_least") if is_down else ("less", "at_most")
        test = ir.truth(name[loop.inclusive], counter, loop.stop)
        step = ir.Store(counter.type, counter, loop.step, "subtract" if is_down else "add")
        key = self.statement(ir.Loop((first,), test, (step,), loop.body))
        return (*key, "live") if loop.live and self.exact else key

    def _printed(self, items: tuple[ir.Expression, ...]) -> Any:
        keys: list[Any] = []
        for key in (piece for item in items for piece in self._pieces(item)):
            if isinstance(key, str) and keys and isinstance(keys[-1], str):
                keys[-1] += key
            else:
                keys.append(key)
        if not self.exact:
            keys = ["".join(key.split()) if isinstance(key, str) else key for key in keys]
        kept = tuple(key for key in keys if key != "")
        return ("print", *kept) if kept else None

    def _pieces(self, item: ir.Expression) -> list[Any]:
        if ir.is_op(item, "concatenate"):
            return [piece for part in item.operands for piece in self._pieces(part)]
        if isinstance(item, ir.Literal):
            return [str(item.value)]
        if isinstance(item, ir.Convert) and (number := constant(item.operand)) is not None:
            return [str(number)]
        is_letter = isinstance(item, ir.Convert) and item.operand.type.kind == "char"
        return [(is_letter, self.value(item))]

    def test(self, condition: ir.Expression) -> Any:
        key = self.value(condition)
        return key[1] if type(key) is tuple and key[0] == "unequal" and key[2] == 0 else key

    def value(self, node: ir.Expression) -> Any:
        match node:
            case ir.Variable(_, symbol):
                return "$", symbol.name
            case ir.Literal(_, value):
                return ("text", value) if isinstance(value, str) else value
            case ir.Op():
                return self._operation(node)
            case ir.Convert(type_, operand, is_written):
                # What a change to a real is for shows in the operation that follows.
                widens = type_.is_integer and operand.type.is_integer and not self.exact
                inner = self.value(operand)
                matters = is_written and not widens and not type_.is_fractional
                return ("as", self.type(type_), inner) if matters else inner
            case ir.Index(_, base):
                return "[]", self.value(base), self.value(offset_of(node))
            case ir.Store(_, target, value, operation, gives_old):
                place, new = self.value(target), self.value(value)
                return "=", place, (operation, place, new) if operation else new, gives_old
            case ir.Call(_, function, arguments):
                return "call", function.name, *map(self.value, arguments)
            case ir.Conditional(_, test, then, otherwise):
                return "?", self.test(test), self.value(then), self.value(otherwise)
            case ir.Native(_, form, name, operands):
                return form, name, *map(self.value, operands)
        return self._generic(node)

    def _operation(self, node: ir.Op) -> Any:
        name, operands = node.name, node.operands
        if name in _MIRRORED:
            name, operands = _MIRRORED[name], operands[::-1]
        if name == "at_most" and operands[1].type.kind in ("int", "long"):
            name, operands = "less", (operands[0], shifted(operands[1], 1))
        if name in ("and", "or"):
            return name, *map(self.test, operands)
        if name == "not":
            return "equal", self.test(operands[0]), 0
        keys = tuple(map(self.value, operands))
        if name == "contains":
            return "count", *keys
        if name in ("min", "max"):
            return name, *sorted(keys, key=repr)
        is_parity = type(keys[0]) is tuple and keys[0][0::2] in _PARITIES if keys else False
        if name == "equal" and is_parity and keys[1] == 1:
            return "unequal", keys[0], 0
        if name in ("multiply", "shift_left") and self.exact and _is_widened(operands):
            return name, *keys, "wide"
        return name, *keys


def _is_widened(operands: tuple[ir.Expression, ...]) -> bool:
    """As in `1LL << k`."""
    return any(isinstance(each, ir.Literal) and "l" in each.text.lower() for each in operands)
