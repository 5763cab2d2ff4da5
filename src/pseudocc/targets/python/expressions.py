"""Expressions as Python."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant, offset_of, unconverted
from pseudocc.ir.effects import EffectFinder, is_plain, namesakes, root_of
from pseudocc.ir.walking import has_jump
from pseudocc.targets.listing import UnspeakableError
from pseudocc.targets.python import changes, operations, values
from pseudocc.targets.python import code as c
from pseudocc.targets.python.code import Code, form
from pseudocc.targets.python.copies import Kept, Sharing
from pseudocc.targets.python.first_uses import FirstUses
from pseudocc.targets.python.names import Names


@dataclass
class Locals:
    """What is known of the function that is being written."""

    kept: Kept = field(default_factory=Kept)
    boxed: set[ir.Symbol] = field(default_factory=set)
    """The variables that live in a `Ref`."""
    given_away: set[ir.Symbol] = field(default_factory=set)
    """The variables that nothing needs after the present statement."""
    assigned: set[ir.Symbol] = field(default_factory=set)
    inside: set[tuple[ir.Expression, ir.Expression]] = field(default_factory=set)
    """Pairs of a text and an index that a loop keeps before the text's end."""
    temporaries: set[str] = field(default_factory=set)


@dataclass
class Speller:
    program: ir.Program
    names: Names
    effects: EffectFinder
    sharing: Sharing
    first_uses: FirstUses
    reader: str
    is_checked: bool
    counts_bytes: bool
    locals: Locals = field(default_factory=Locals)

    @cached_property
    def may_stop(self) -> bool:
        """Whether a call may end the program."""
        called = (each for name, each in self.program.functions.items() if name != "main")
        return has_jump(called, "stop")

    def code(self, node: ir.Expression) -> Code:
        match node:
            case changes.Spelt():
                return node.code
            case ir.Variable(_, symbol):
                return Code(self.names.of(symbol) + ".value" * (symbol in self.locals.boxed))
            case ir.Literal():
                return self._literal(node)
            case ir.Store() | ir.Op() if changes.takes_steps(node):
                return changes.as_expression(self, node)
            case ir.Op():
                return operations.spelt(self, node)
            case ir.Convert():
                return self._converted(node)
            case ir.Index():
                return self._element(node)
            case ir.Field(_, base, name):
                part = f"[{name}]" if base.type.kind == "pair" else f".{self.names.word(name)}"
                return Code(self.code(base).at(c.ATOM) + part)
            case ir.Call():
                return self._call(node)
            case ir.Conditional(_, test, then, otherwise):
                codes = self.exact(then), self.test(test), self.exact(otherwise)
                return form("$0 if $1 else $2", *codes)
            case ir.Build():
                return values.built(self, node)
            case ir.New():
                return values.created(self, node)
        raise UnspeakableError("a piece of C++ in an array's size", node.span)

    def exact(self, node: ir.Expression) -> Code:
        """With a real as a `float`, so that what is worked out from it is rounded as a real is."""
        code = self.code(node)
        if not (code.is_loose and node.type.kind == "real"):
            return code
        if (whole := constant(node)) is not None:
            return Code(repr(float(whole)), code.level)
        return c.call("float", code)

    def stored(self, node: ir.Expression) -> Code:
        """A value for a variable, an element or a result."""
        code = self.exact(node)
        is_free = root_of(node) in self.locals.given_away
        return code if is_free else self.sharing.own(node, code)

    def test(self, node: ir.Expression) -> Code:
        """Where only the truth of the value counts."""
        match node:
            case ir.Op(_, "not", (ir.Op(_, "empty", (items,)),)):
                return self.code(items)
        return self.code(node)

    def once(
        self, nodes: Sequence[ir.Expression], codes: list[Code], whole: Callable[[list[Code]], Code]
    ) -> Code:
        """Works the operands out once and in order, whatever the whole does with them."""
        if all(map(is_plain, nodes)):
            return whole(codes)
        held = [at for at, node in enumerate(nodes) if not isinstance(node, ir.Literal)]
        names = [Code(f"value{at + 1}") if at in held else code for at, code in enumerate(codes)]
        function = f"(lambda {c.listed([names[at] for at in held])}: {whole(names).text})"
        return c.call(function, *(codes[at] for at in held))

    def reference_to(self, place: ir.Expression) -> Code:
        return changes.reference_to(self, place)

    def text(self, value: str) -> str:
        """As the program holds it."""
        if not self.counts_bytes:
            return value
        return value.encode(errors="surrogateescape").decode("ascii", "surrogateescape")

    def _literal(self, node: ir.Literal) -> Code:
        value, type_ = node.value, node.type
        if type_.kind == "enumeration":
            return Code(f"{values.type_name(self, type_)}.{self.names.word(str(value))}")
        if isinstance(value, str):
            return Code(c.quoted(self.text(value)))
        if type_.kind == "boolean":
            return Code(str(bool(value)))
        if isinstance(value, float) and math.isinf(value):
            return form("math.inf" if value > 0 else "-math.inf")
        text = node.text if _is_python_for(node.text, value) else repr(value)
        is_loose = type_.kind == "real" and isinstance(value, int)
        return Code(text, c.PREFIX if text[0] == "-" else c.ATOM, is_loose)

    def _element(self, node: ir.Index) -> Code:
        base = node.base
        owner = self.code(base)
        if base.type.kind == "map":
            return form("$0[$1]", owner, self.code(node.index))
        offset = offset_of(node)
        place = self.code(offset)
        if node.grows:
            empty = values.factory(self, node.type)
            return form("grown_to($0, $1, $2)[$1]", owner, place, empty)
        may_be_end = base.type.kind == "string" and not self.program.counts_letters
        if may_be_end and (base, unconverted(offset)) not in self.locals.inside:
            return c.call("letter_at", owner, place)
        return form("$0[$1]", owner, place)

    def _converted(self, node: ir.Convert) -> Code:
        type_, operand, found = node.type, node.operand, node.operand.type
        code = self.code(operand)
        if type_.refers:
            return code
        if type_.kind == "string":
            spelling = {"char": "$0", "string": "$0", "array": "text_in($0)"}
            return form(spelling.get(found.kind, "str($0)"), code)
        if type_.is_container or type_.kind == "pair":
            return self._repacked(node, code)
        if found.kind == "string":
            if type_.kind == "char":
                return form("$0[0]", code)
            routine = "checked_number" if self.is_checked else "number_in"
            found, code = d.NUMBER, c.call(routine, code)
        elif found.kind == "char" and type_.kind != "char":
            found, code = d.INT, c.call("ord", code)
        if type_.kind == "boolean":
            return code if found.kind == "boolean" else form("$0 != 0", code)
        if found.kind == "boolean" and isinstance(operand, ir.Literal):
            code = Code(str(int(operand.value)))
        elif found.kind in ("boolean", "enumeration"):
            code = c.call("int", code)
        if type_.is_fractional:
            is_loose = type_.kind == "real" and (code.is_loose or found.kind != "real")
            return code._replace(is_loose=is_loose)
        if found.is_fractional and not ir.is_op(operand, *operations.ROUNDINGS):
            code = c.call("int", code)
        code = code._replace(is_loose=False)
        if type_.kind == "enumeration":
            return c.call(values.type_name(self, type_), code)
        if type_.kind == "char":
            return code if found.kind == "char" else c.call("chr", code)
        if node.is_written and (type_.kind, found.kind) == ("int", "long") and not type_.spelling:
            return c.call("int32", code)
        return operations.wrapped(node, code)

    def _repacked(self, node: ir.Convert, code: Code) -> Code:
        """A pair or a container, as one of another type."""
        type_, found = node.type, node.operand.type

        def each(text: str, have: d.DataType, wanted: d.DataType) -> Code:
            part = changes.Spelt(have, Code(text))
            if have.kind == wanted.kind and not wanted.parts:
                return self.sharing.copy(part.code, wanted)
            return self.exact(ir.Convert(wanted, part))

        if type_.kind == "pair":
            kinds = enumerate(zip(found.parts, type_.parts, strict=True))
            parts = [each(f"parts[{at}]", *pair) for at, pair in kinds]
            return form("(lambda parts: $0)($1)", c.tuple_of(parts), code)
        items = c.call("sorted", code) if found.kind == "set" else code
        element = each("each", found.element, type_.element)
        if element.text == "each":
            return values.holding(type_, c.call("list", items))
        return values.holding(type_, form("list(map(lambda each: $0, $1))", element, items))

    def _call(self, node: ir.Call) -> Code:
        functions = self.program.functions
        function = functions[node.function.name]
        left_out = function.parameters[len(node.arguments) :]
        defaults = () if has_plain_defaults(function) else (x.default for x in left_out)
        alike = (functions[name] for name in namesakes(node.function.name, functions))
        overriding = [each for each in alike if len(each.parameters) == len(function.parameters)]
        arguments = []
        for at, argument in enumerate((*node.arguments, *filter(None, defaults))):
            parameter = function.parameters[at]
            if parameter.passing == "reference" and not argument.type.is_compound:
                arguments.append(changes.reference_to(self, argument))
            elif self.sharing.changes(argument.type) and (
                any(self.sharing.needs_copy(node, at, each) for each in overriding)
                or (parameter.passing == "reference" and not root_of(argument))
            ):
                arguments.append(self.stored(argument))
            else:
                arguments.append(self.exact(argument))
        if "." not in function.symbol.name:
            return c.call(self.names.of(function.symbol), *arguments)
        owner, method = node.arguments[0], self.names.of(function.symbol)
        if isinstance(owner, ir.Build) and method == "__init__":
            return c.call(values.type_name(self, owner.type), *arguments[1:])
        receiver = "super()" if node.is_super else arguments[0].at(c.ATOM)
        return c.call(f"{receiver}.{method}", *arguments[1:])


def has_plain_defaults(function: ir.Function) -> bool:
    """Python works a default out only once, so any other is written at each call."""
    defaults = (each.default for each in function.parameters if each.default)
    return all(isinstance(unconverted(default), ir.Literal) for default in defaults)


def _is_python_for(text: str, value: float) -> bool:
    """Whether Python takes the writer's spelling of a number for the same number."""
    try:
        if isinstance(value, int):
            return int(text, 0) == value
        return float(text) == value and not text.lstrip("-").isdecimal()
    except ValueError:
        return False
