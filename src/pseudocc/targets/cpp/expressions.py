"""Expressions as C++. A conversion that C++ makes by itself is left to it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import offset_of, unconverted
from pseudocc.ir.effects import EffectFinder, is_place, is_plain_arithmetic
from pseudocc.ir.walking import has
from pseudocc.targets.cpp import code as c
from pseudocc.targets.cpp import operations
from pseudocc.targets.cpp.code import Code
from pseudocc.targets.cpp.names import Names
from pseudocc.targets.cpp.spellings import INFIX

_SUFFIXES = {"long": "LL", "real": ".0", "number": ".0L"}
LITERAL_TEXT = "chars"
"""The kind of a string literal, which has no methods, and of which two cannot be added."""


@dataclass
class Speller:
    names: Names
    effects: EffectFinder = field(default_factory=EffectFinder)
    takes_line_ends: bool = False
    """Whether a value that is read must take the end of its line with it."""
    drops_returns: bool = False
    """Whether a line that is read in a condition loses its CR."""
    prints_short_reals: bool = False
    has_constructors: bool = True
    """Whether the program's constructors can be C++'s own, or else are plain methods."""
    reads_much: bool = False
    flushes: bool = True
    """Whether each line is shown as soon as it ends."""

    def code(self, node: ir.Expression) -> Code:
        code = self._code(node)
        return code if code.kind else code._replace(kind=node.type.kind)

    def stored(self, node: ir.Expression) -> Code:
        """A value for a variable, a parameter or a result, whose type is known."""
        match node:
            case ir.Convert(type_, inner, False) if type_.is_arithmetic:
                return self.stored(inner) if inner.type.is_arithmetic else self.code(node)
            case ir.Build(type_) if not type_.refers:
                return Code(self._braced(node))
        return self.code(node)

    def test(self, node: ir.Expression) -> Code:
        is_number = isinstance(node, ir.Convert) and node.type.kind == "boolean"
        return self.code(node.operand if isinstance(node, ir.Convert) and is_number else node)

    def typed(self, node: ir.Expression) -> Code:
        """With its very type, as a template's argument or a method's owner must have."""
        code, kind = self.code(node), node.type.kind
        if code.kind == kind or node.type.is_native:
            return code
        if kind == "string":
            return c.call("string", code)._replace(kind=kind)
        if node.type.refers:
            return self.cast(node.type, code)
        if isinstance(node, ir.Convert) and isinstance(node.operand, ir.Literal):
            node = node.operand
        if isinstance(node, ir.Literal) and code.text.isdecimal() and kind in _SUFFIXES:
            return Code(code.text + _SUFFIXES[kind], kind=kind)
        return self.cast(d.DataType(kind) if code.kind != kind else node.type, code)

    def cast(self, type_: d.DataType, code: Code) -> Code:
        return c.prefix(f"({self.names.type(type_)})", code)._replace(kind=type_.kind)

    def _code(self, node: ir.Expression) -> Code:
        match node:
            case ir.Variable(type_, symbol) if symbol.name == ir.THIS and type_.refers:
                return Code("this")
            case ir.Variable(_, symbol):
                return Code(self.names.of(symbol.name))
            case ir.Literal():
                return self._literal(node)
            case ir.Op():
                return operations.spelt(self, node)
            case ir.Convert():
                return self._converted(node)
            case ir.Index(_, base, index, _, grows):
                is_key = base.type.kind == "map"
                place, owner = self.stored(index if is_key else offset_of(node)), self.typed(base)
                if grows:
                    return c.call(self.names.routine("slot_at"), owner, place)
                return Code(f"{owner.at(c.ATOM)}[{place.text}]")
            case ir.Store():
                return self._store(node)
            case ir.Field(_, base, name):
                return self._field(base, name)
            case ir.Call():
                return self._call(node)
            case ir.Conditional(type_, test, then, otherwise):
                yes, no = map(self.typed if type_.refers else self.code, (then, otherwise))
                text = f"{self.test(test).at(c.OR)} ? {yes.at(c.OR)} : {no.at(c.OR)}"
                kind = yes.kind if yes.kind == no.kind else operations.higher(yes, no, type_)
                return Code(text, c.ASSIGNMENT, kind)
            case ir.Build(type_) if type_.refers:
                return Code(f"new {self.names.of(type_.lineage[-1])}()", c.PREFIX)
            case ir.New(type_) if type_.refers:
                return Code("nullptr")
            case ir.Build(type_):
                name = "" if type_.is_native else self.names.type(type_)
                return Code(name + self._braced(node))
            case ir.New(type_) if type_.is_number:
                return Code("0", kind="int")
            case ir.New(type_, (size, *_)) if type_.kind == "array":
                element = self.names.type(type_.element)
                return Code(f"new {element}[{self.code(size).text}]()", c.PREFIX)
            case ir.New(type_):
                return Code(f"{self.names.type(type_)}({self.sizes(node)})")
            case ir.Native():
                return self._native(node)
        raise AssertionError(node)

    def _literal(self, node: ir.Literal) -> Code:
        value, kind = node.value, node.type.kind
        if kind == "enumeration":
            return Code(self.names.of(str(value)))
        if isinstance(value, str):
            is_text = kind == "string"
            return Code(c.quoted(value, '"' if is_text else "'"), kind=LITERAL_TEXT * is_text)
        if kind == "boolean":
            return Code("true" if value else "false")
        text = node.text or repr(value)
        is_int = isinstance(value, int) and abs(value) < 2**31 and "l" not in text.lower()
        is_long = isinstance(value, int) and text.lstrip("-").isdecimal() and not is_int
        level = c.PREFIX if text[0] == "-" else c.ATOM
        return Code(text, level, "int" if is_int else "other" * is_long)

    def _converted(self, node: ir.Convert) -> Code:
        type_, operand, found = node.type, node.operand, node.operand.type
        code = self.code(operand)
        if type_.refers:
            return code._replace(kind="heir")
        if type_.kind == "string" and found.kind == "char":
            return c.call("string", "1", self.typed(operand))
        if type_.kind == "string":
            return c.call(self.names.ours("to_string") if found.is_integer else "string", code)
        if found.kind == "string" and type_.kind == "char":
            return Code(f"{self.typed(operand).at(c.ATOM)}.at(0)")
        if found.kind == "string":
            return c.call(f"{self.names.routine('number_in')}<{self.names.type(type_)}>", code)
        if type_.is_container:
            return operations.filled(self, "{T}({0:r})", ir.Op(type_, "elements", (operand,)))
        if type_.kind == "pair":
            return c.call(self.names.type(type_), code)
        if code.kind == operations.LOOSE_TRUTH:
            code = self.cast(d.BOOLEAN, code)
        only_rounds = (found.kind, type_.kind) == ("number", "real")
        widens = only_rounds or d.RANKS.get(code.kind, 0) <= d.RANKS[type_.kind]
        is_needed = not widens or type_.kind in ("boolean", "wide")
        if node.is_written and isinstance(operand, ir.Literal) and widens:
            return self.typed(ir.Convert(type_, operand))
        return self.cast(type_, code) if is_needed or node.is_written else code

    def _store(self, node: ir.Store) -> Code:
        target, value, name = self.code(node.target), node.value, node.operation
        is_step = name in ("add", "subtract") and self.stored(value).text == "1"
        if is_step and node.type.kind != "boolean":
            sign = "++" if name == "add" else "--"
            return Code(target.at(c.ATOM) + sign) if node.gives_old else c.prefix(sign, target)
        if name == "concatenate" or node.type.kind == "string":
            value = operations.without_text_conversion(value)
        is_exact = name and value.type.is_fractional and not node.type.is_fractional
        new = self.typed(value) if is_exact else self.stored(value)
        if is_place(value) and not value.type.is_arithmetic and _grows(node.target):
            new = c.call(self.names.type(value.type), new)  # Growing may move what it refers to.
        return Code(f"{target.at(c.OR)} {INFIX[name] if name else ''}= {new.item}", c.ASSIGNMENT)

    def _field(self, base: ir.Expression, name: str) -> Code:
        match base:
            case ir.Field(d.DataType("record"), pointer) if pointer.type.kind == "address":
                return Code(f"{self.code(pointer).at(c.ATOM)}->{self.names.of(name)}")
        owner = self.code(base)
        if base.type.kind == "address":
            return c.prefix("*", owner)
        if base.type.kind == "object":
            return Code(f"{owner.at(c.ATOM)}->{self.names.of(name)}")
        if base.type.kind != "pair":
            return Code(f"{owner.at(c.ATOM)}.{self.names.of(name)}")
        if len(base.type.parts) == 2:
            return Code(f"{owner.at(c.ATOM)}.{'second' if name == '1' else 'first'}")
        return c.call(f"{self.names.ours('get')}<{name}>", owner)

    def _call(self, node: ir.Call) -> Code:
        arguments = []
        for argument, wanted in zip(node.arguments, node.function.type.parts, strict=False):
            is_loose = wanted.kind == "reference" and not is_place(argument)
            if is_loose and not argument.type.is_native:
                arguments.append(c.call(self.names.routine("temporary"), self.typed(argument)))
            else:
                arguments.append(self.stored(argument))
        if "." in node.function.name:
            return self._method_call(node, arguments)
        name = self.names.of(node.function.name)
        return self.in_order(node.arguments, arguments, lambda codes: c.call(name, *codes))

    def _method_call(self, node: ir.Call, codes: list[Code]) -> Code:
        method, owner = self.names.method(node.function.name.partition(".")[2]), node.arguments[0]
        if isinstance(owner, ir.Build) and node.function.name.endswith(f".{ir.CONSTRUCTOR}"):
            name = self.names.of(owner.type.lineage[-1])

            def made(rest: list[Code]) -> Code:
                if self.has_constructors:
                    return c.call(f"new {name}", *rest)._replace(level=c.PREFIX)
                setting = c.call(f"made_->{method}", *rest).text
                return Code(f"[&] {{ auto made_ = new {name}(); {setting}; return made_; }}()")

            return self.in_order(node.arguments[1:], codes[1:], made)

        def called(all_: list[Code]) -> Code:
            if node.is_super:
                return c.call(self.names.of(node.function.name), *all_[1:])
            return c.call(f"{all_[0].at(c.ATOM)}->{method}", *all_[1:])

        if isinstance(owner, ir.Variable):
            return self.in_order(node.arguments[1:], codes[1:], lambda x: called([codes[0], *x]))
        return self.in_order(node.arguments, codes, called)

    def in_order(
        self,
        nodes: tuple[ir.Expression, ...],
        codes: list[Code],
        whole: Callable[[list[Code]], Code],
        commutes: bool = False,
    ) -> Code:
        """C++ may work out operands in any order. Where that shows, they are named.

        Calls that share only a table, as in `fib(n - 1) + fib(n - 2)`, are left alone if the
        operation `commutes`.
        """
        if all(map(is_plain_arithmetic, nodes)):
            return whole(codes)
        varying = [node for node in nodes if not isinstance(node, ir.Literal)]
        may_clash = varying[1:] and not all(isinstance(node, ir.Variable) for node in varying)
        effects = [self.effects.of([node]) for node in nodes] if may_clash else []
        clashes = (
            one and (other.outside & one.outside or one.bears_on(node, not commutes))
            for at, one in enumerate(effects)
            for there, (node, other) in enumerate(zip(nodes, effects, strict=True))
            if at != there
        )
        # C++'s own pieces only seem to change all that they are given.
        if not any(clashes) or has(nodes, ir.Native):
            return whole(codes)
        names = [Code(f"operand_{at}") for at in range(len(codes))]
        steps = []
        for name, node in zip(names, nodes, strict=True):
            is_shared = is_place(node) and not node.type.is_arithmetic
            steps.append(f"auto{'&&' * is_shared} {name.text} = {self.typed(node).item};")
        return Code(f"[&] {{ {' '.join(steps)} return {whole(names).text}; }}()")

    def _braced(self, node: ir.Build) -> str:
        """C++ allows no narrowing in braces."""
        items = []
        for item in node.items:
            is_plain = not item.type.is_arithmetic or isinstance(unconverted(item), ir.Literal)
            code = self.stored(item) if isinstance(item, ir.Build) else self.code(item)
            widens = (code.kind, item.type.kind) == ("int", "long")
            items.append((code if is_plain or widens else self.typed(item)).item)
        if len(items) == 1 and isinstance(node.items[0], ir.Build) and node.type.kind != "array":
            items = [self.code(node.items[0]).text]  # `{{"a", "b"}}` could be one string.
        return f"{{{', '.join(items)}}}"

    def sizes(self, node: ir.New) -> str:
        """What a container's constructor is given: `rows, vector<int>(columns, 0)`."""
        if not node.sizes:
            return ""
        size, inner = self.stored(node.sizes[0]).item, node.type.element
        if node.sizes[1:]:
            return f"{size}, {self.code(ir.New(inner, node.sizes[1:], node.fill)).text}"
        if node.fill is None:
            return f"{size}, ' '" if node.type.kind == "string" else size
        return f"{size}, {self.code(node.fill).item}"

    def _native(self, node: ir.Native) -> Code:
        name, codes = node.name, [self.code(operand) for operand in node.operands]
        kind = "" if node.form == "cast" else "other"
        match node.form:
            case "call":
                code = c.call(name if "::" in name else self.names.ours(name), *codes)
            case "method":
                code = c.call(f"{self.typed(node.operands[0]).at(c.ATOM)}.{name}", *codes[1:])
            case "field" | "arrow":
                code = Code(f"{codes[0].at(c.ATOM)}{'.' if node.form == 'field' else '->'}{name}")
            case "infix":
                code = c.infix(codes[0], name, codes[1])
            case "prefix":
                code = c.prefix(name, codes[0])
            case "index":
                code = Code(f"{codes[0].at(c.ATOM)}[{codes[1].text}]")
            case "cast" if node.type.kind == "string":
                code = c.call("to_string", codes[0])
            case "cast":
                code = self.cast(node.type, codes[0])
            case _:
                code = Code(name)
        return code._replace(kind=kind if node.type.is_integer else "")


def _grows(place: ir.Expression) -> bool:
    return isinstance(place, ir.Index) and (place.grows or _grows(place.base))
