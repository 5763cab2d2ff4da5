"""One tree for one meaning: calls and methods become the writer's routines or Builtins."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from pseudocc.dialects import Dialect, cpp_library
from pseudocc.semantics.names.carets import with_exclusive_or
from pseudocc.semantics.names.cpp_idioms import idiom
from pseudocc.semantics.names.library import fold, library_call
from pseudocc.semantics.names.once import worked_out_once
from pseudocc.semantics.trees import (
    ONE,
    ZERO,
    as_read,
    bare,
    constant,
    shifted,
)
from pseudocc.semantics.types.lattice import TYPE_NAMES
from pseudocc.syntax import tree as t

_AS_VALUES = {"reverse": "reversed", "sort": "sorted"}
_PRINTING = frozenset({"print", "println", "output", "display", "write", "writeln"})


@dataclass
class Vocabulary:
    """The folded names that the program itself defines."""

    functions: dict[str, str] = field(default_factory=dict)
    """From the folded name to the written one, as for records and fields."""
    records: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)
    indexed: set[str] = field(default_factory=set)
    sized: set[str] = field(default_factory=set)
    lists: set[str] = field(default_factory=set)
    """Those that are given a list, or start as an empty container."""
    texts: set[str] = field(default_factory=set)
    """Those that are given a quotation, or are declared as strings."""
    scalars: set[str] = field(default_factory=set)
    """Those that are given a difference or a quotient."""
    numbers: dict[str, t.Expression] = field(default_factory=dict)
    """The values that variables are declared with, by their written names."""
    unread: set[str] = field(default_factory=set)
    """The words of the lines that the grammar could not read."""
    works_on_bits: bool = False


class Normaliser:
    """Rewrites readings. Where the dialect knows C++'s library, its names keep their meanings."""

    def __init__(self, vocabulary: Vocabulary, dialect: Dialect) -> None:
        self._known = vocabulary
        self._dialect = dialect
        self._text = ""
        numbered = (f"value_{number}" for number in count(1))
        self._free_names = (name for name in numbered if fold(name) not in vocabulary.variables)

    def readings(self, text: str, readings: tuple[t.Action, ...]) -> tuple[t.Action, ...]:
        self._text = text
        found = tuple(t.rewrite(reading, self._change, {}) for reading in readings)
        if not self._dialect.infers:
            return found
        if not self._dialect.knows_cpp and re.search(r"(?i)reverse|sort", text):
            found = tuple(t.rewrite(reading, _with_values, {}) for reading in found)
        if "^" in text:
            texts, on_bits = self._known.texts, self._known.works_on_bits
            found = tuple(with_exclusive_or(x, self._dialect, texts, on_bits) for x in found)
        return tuple(worked_out_once(reading, text, self._free_names) for reading in found)

    def _change(self, node: Any) -> Any:
        known, dialect = self._known, self._dialect
        is_kept = isinstance(node, t.Loop) or (isinstance(node, t.Call) and self._is_own(node.name))
        is_cpp = dialect.knows_cpp or (isinstance(node, t.Call) and ".begin" in self._text)
        if is_cpp and not is_kept and (meant := idiom(node)) is not node:
            return meant
        match node:
            case t.Name(text) if fold(text) not in known.variables:
                return self._undefined(node)
            case t.Binary("==" | "!=" as sign, items, t.New(t.Type("list", (), ()), None)):
                empty = t.Builtin("empty", (items,))
                return empty if sign == "==" else t.Unary("not", empty)
            case t.Assign(items, t.Binary("union", same, t.ListOf(added)), "") if items == same:
                return t.Sequence(
                    tuple(t.Evaluate(t.Builtin("include", (items, x))) for x in added)
                )
            case t.Name() | t.Number() | t.Text() | t.Binary():
                return node
            case t.Call(name, arguments):
                return self._call(name, arguments) or node
            case t.Member():
                return self._member(node) or node
            case t.Builtin(name, arguments) if name in known.functions and name in ("gcd", "lcm"):
                return t.Call(known.functions[name], arguments)
            case t.Index(t.Name("length"), index) if "length" not in known.variables:
                return t.Builtin("length", (index,))
            case t.Builtin("length", (t.ListOf((t.Name() as items,)),)):  # length[A]
                return t.Builtin("length", (items,))
            case t.Builtin("abs", (t.Name(text) as items,)) if not dialect.knows_cpp:  # |S|
                if (
                    "|" in self._text
                    and fold(text) in known.lists | known.indexed | known.sized | known.texts
                ):
                    return t.Builtin("length", (items,))
            case t.Read((t.Name(text),), _, False) if dialect.wordings == "everyday":
                if fold(text) in ("line", "sentence", "lineoftext"):
                    return replace(node, whole_line=True)
            case t.Variable(_, t.Type(dimensions=(_, t.Dimension(width))), t.ListOf(items)):
                return replace(node, value=self._in_rows(items, width))
            case t.Variable(passing="carried"):
                return replace(node, passing="reference" if dialect.reference_carries_on else "")
            case t.Type(name) if fold(name) in known.records:
                return replace(node, name=known.records[fold(name)])
            case t.Type(name) if (
                name.islower() and name not in TYPE_NAMES and not dialect.knows_cpp
            ):
                return t.Type("unknown")
            case t.Sequence(
                (t.Assign(t.Name() as items, t.New(made)), t.Repeat(times, (read, _)), *rest)
            ) if read == t.Read((t.Name(f"{items.text}_item"),)):
                return t.Sequence((*self._read_many(items, made, times), *rest))
            case t.Repeat(times, (t.Read((t.Name(text) as items,)),)) if fold(text) in known.sized:
                return t.Read((t.Builtin("leading", (items, times)),))
            case t.Sequence((*before, t.Return(None | t.Number("0")) as leave, t.Print() as last)):
                return t.Sequence((*before, last, leave))  # "return print x"
            case t.If(inline=(*before, t.Return(None | t.Number("0")) as leave, t.Print() as last)):
                return replace(node, inline=(*before, last, leave))
            case t.Assign(t.ListOf(targets), value, "") if as_read(node):
                return t.Sequence(tuple(self._change(t.Assign(each, value)) for each in targets))
            case t.Assign(target, t.Builtin("input", prompt), "") if not dialect.declares:
                return self._input(node, target, prompt)
            case t.Assign(t.Name(text) as target, t.ListOf(()), ""):
                if re.search(r"\{\s*\}", self._text) and fold(text) in known.indexed:
                    return t.Assign(target, t.New(t.Type("map")))
            case t.Assign(t.Name(text) as items, value, "") if self._puts_into(text, value):
                return t.Evaluate(t.Builtin("append", (items, value)))
            case t.Assign(_, t.Builtin("file_line", file), ""):  # Like an input, it fits its use.
                return replace(node, value=t.Builtin("file_value", file))
            case t.Assign(t.Name(text)) if fold(text) not in known.texts and "(" in self._text:
                return _adding_numbers(node)
            case t.Evaluate(t.Assign() as assignment):
                return assignment
            case t.Evaluate(t.Call(name, arguments)) if fold(name) in _PRINTING:
                is_own = fold(name) in known.functions or fold(name) in known.unread
                return node if is_own else t.Print(arguments)
            case t.Evaluate(t.Builtin("input", (t.Name() | t.Index() as target,))):
                return t.Read((target,))
            case t.ForEach(variable, t.Builtin("counting", arguments), inline):
                return _counting(variable, arguments, inline)
            case t.ForEach(variable, t.Builtin("range", (low, high)), inline):
                return t.For(variable, low, high, inclusive=True, inline=inline)
        return node

    def _in_rows(self, items: tuple[t.Expression, ...], width: t.Expression | None) -> t.ListOf:
        """Textbooks list all the values of a table one after the other."""
        width = self._known.numbers.get(width.text) if isinstance(width, t.Name) else width
        step = constant(width) if width else None
        if not step or step < 0 or any(isinstance(i, t.ListOf) for i in items):
            return t.ListOf(items)
        return t.ListOf(tuple(t.ListOf(items[at : at + step]) for at in range(0, len(items), step)))

    def _puts_into(self, name: str, value: t.Expression) -> bool:
        """`put x in evens` adds to a list, where `put x in total` replaces a value."""
        lists = self._known.lists
        if self._dialect.wordings == "formal" or fold(name) not in lists:
            return False
        is_item = isinstance(value, t.Index | t.Number | t.Text) or (
            isinstance(value, t.Name) and fold(value.text) not in lists
        )
        return is_item and bool(re.search(r"(?i)\b(put|place|store|save)\b.* in(to)? ", self._text))

    def _input(self, node: t.Assign, target: t.Expression, prompt: tuple[Any, ...]) -> Any:
        # Within a condition an assignment has to stay an expression.
        if re.match(r"(?i)\s*(while|until)\b", self._text):
            return node
        return t.Read((target,), prompt[0] if prompt else None)

    def _read_many(self, items: t.Name, made: t.Type, size: t.Expression) -> tuple[t.Action, ...]:
        """`read n numbers into a`, where `a` may have been made already."""
        if fold(items.text) in self._known.sized:
            return (t.Read((t.Builtin("leading", (items, size)),)),)
        sized = replace(made, dimensions=(t.Dimension(size),))
        return t.Assign(items, t.New(sized)), t.Read((items,))

    def _undefined(self, name: t.Name) -> t.Expression:
        word = fold(name.text)
        if word in self._known.functions:
            return name if self._dialect.knows_cpp else t.Call(self._known.functions[word])
        if word == "endl":
            return t.Constant("newline")
        if word in self._known.unread:
            return name
        if word in t.NAMED_CONSTANTS and self._dialect.infers:
            return t.NAMED_CONSTANTS[word]
        if word in ("pi", "π"):
            return t.Builtin("pi")
        return t.Builtin("input") if word == "userinput" else name

    def _is_own(self, name: str) -> bool:
        """Whether the program defines a function of this name, or may on a line that is unread."""
        word = fold(name)
        return word in self._known.functions or word in self._known.unread - {"min", "max"}

    def _call(self, name: str, arguments: tuple[t.Expression, ...]) -> t.Expression | None:
        known, word = self._known, fold(name)
        if name.isupper() and word in known.records and name not in known.records.values():
            return library_call(name, arguments, self._dialect) or t.Call(
                known.records[word], arguments
            )
        for defined in (known.functions, known.records):
            if word in defined:
                return t.Call(defined[word], arguments) if self._dialect.infers else None
        if self._dialect.knows_cpp and (name in cpp_library.FUNCTIONS or self._is_own(name)):
            return None
        meaning = library_call(name, arguments, self._dialect)
        if meaning is None and word in known.variables and arguments:
            if not self._dialect.declares and self._is_factor(name, arguments):
                return t.Binary("*", t.Name(name), t.Group(arguments[0]))
            meaning = t.Name(name)
            for index in arguments:
                meaning = t.Index(meaning, index)
        return meaning

    def _is_factor(self, name: str, arguments: tuple[t.Expression, ...]) -> bool:
        """`n(n + 1)` and `P(1 + r)` are products: no list is indexed by itself, or as `1 + i`."""
        known = self._known
        if fold(name) in known.scalars - known.indexed - known.sized - known.lists - known.texts:
            return len(arguments) == 1
        match arguments:
            case (t.Binary("+" | "-", left, right),):
                is_list = fold(name) in self._known.indexed | self._known.sized
                return not is_list and (t.Name(name) in (left, right) or left == ONE)
        return False

    def _member(self, node: t.Member) -> t.Expression | None:
        word = fold(node.name)
        if node.arguments is None and word in self._known.fields:
            return replace(node, name=_spelt(node.name, self._known.fields))
        if node.arrow or (self._dialect.knows_cpp and node.name in cpp_library.ANY_METHOD):
            return None
        if node.base in (t.Name("math"), t.Name("Math"), t.Name("random")):
            if word == "pi":
                return t.Builtin("pi")
            return library_call(node.name, node.arguments or (), self._dialect)
        if node.arguments is None and word in ("first", "second"):
            return t.Builtin(word, (node.base,))
        if word == "get" and len(node.arguments or ()) == 2 and node.arguments:
            key, default = node.arguments
            present = t.Builtin("contains", (node.base, key))
            return t.Conditional(present, t.Index(node.base, key), default)
        base = node.base
        if isinstance(base, t.Builtin) and base.name == "input":
            base = t.Cast(t.Type("string"), base)  # input().lower
        arguments = (base, *(node.arguments or ()))
        return library_call(node.name, arguments, self._dialect, method=True)


def _adding_numbers(node: t.Assign) -> t.Assign:
    """`total = total + file.readLine()`, where the total is never given a quotation."""
    match node:
        case t.Assign(total, t.Binary("+", same, t.Builtin("file_line") as line)) if same == total:
            return replace(node, value=t.Binary("+", total, t.Cast(t.Type("number"), line)))
        case t.Assign(_, t.Builtin("file_line") as line, "+"):
            return replace(node, value=t.Cast(t.Type("number"), line))
    return node


def _with_values(node: Any) -> Any:
    """`reverse(s)` changes `s` as a statement. Anywhere else it gives a value."""

    def as_value(part: Any) -> Any:
        is_change = isinstance(part, t.Builtin) and part.name in _AS_VALUES
        return (
            replace(part, name=_AS_VALUES[part.name])
            if is_change and len(part.arguments) == 1
            else part
        )

    return node if isinstance(node, t.Evaluate) else t.with_parts(node, as_value)


def _spelt(name: str, spellings: Mapping[str, str]) -> str:
    return name if name in spellings.values() else spellings[fold(name)]


def _counting(
    variable: str, arguments: tuple[t.Expression, ...], inline: tuple[t.Action, ...]
) -> t.For:
    """A loop over Python's `range`."""
    start, stop, step = (*((ZERO,) if len(arguments) == 1 else ()), *arguments, ONE)[:3]
    step = bare(step)
    down = isinstance(step, t.Unary) and step.operator == "-"
    if isinstance(step, t.Unary) and down:
        step = step.operand
    if down and constant(stop) is not None:
        return t.For(variable, start, shifted(stop, 1), step, True, True, inline)
    return t.For(variable, start, stop, step, False, down, inline)
