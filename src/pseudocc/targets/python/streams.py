"""Input and output as Python."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.algebra import constant
from pseudocc.ir.walking import has
from pseudocc.targets.python import code as c
from pseudocc.targets.python.code import Code, form

if TYPE_CHECKING:
    from pseudocc.targets.python.expressions import Speller

_FROM_WORD = {"real": "float($0)", "number": "number_in($0)", "string": "$0", "array": "$0"}
_FROM_STREAM = {
    "real": "read_float",
    "number": "read_number",
    "char": "read_letter",
    "string": "read_word",
    "array": "read_word",
}
_NEEDS_STREAM = ("read", "read_line", "more_input", "input_list", "received")


def reader_for(nodes: Sequence[ir.Node]) -> str:
    """The simplest way of reading that serves: a file of `routines/`."""
    units: set[str] = set()
    for node in nodes:
        if isinstance(node, ir.Read):
            has_letters = any(each.type.innermost.kind == "char" for each in node.targets)
            units.add("stream" if node.site is not None or has_letters else node.unit)
        elif isinstance(node, ir.Op) and node.name.startswith(("input", *_NEEDS_STREAM)):
            unit = "line" if node.name == "input_line" else "word"
            units.add("stream" if node.name in _NEEDS_STREAM or node.type.kind == "char" else unit)
    if not units <= {"word", "line"}:
        return "stream"
    return "mixed" if len(units) > 1 else "simple"


def next_value(s: "Speller", type_: d.DataType, unit: ir.Unit = "word") -> Code:
    if unit != "word":
        return c.call({"line": "read_line", "rest": "read_rest", "next": "read_next_line"}[unit])
    if s.reader == "stream":
        limit = [Code("2**64")] * ("unsigned" in type_.spelling)
        code = c.call(_FROM_STREAM.get(type_.kind, "read_int"), *limit)
    else:
        code = form(_FROM_WORD.get(type_.kind, "int($0)"), Code("read_word()"))
    return form("$0 != 0", code) if type_.kind == "boolean" else code


def checked_value(s: "Speller", read: ir.Read, type_: d.DataType) -> Code:
    code = next_value(s, type_, read.unit)
    if read.site is None:
        return code
    is_number = read.unit == "word" and type_.is_arithmetic and type_.kind != "char"
    return c.call("received_number" if is_number else "received", code, Code(str(read.site)))


def attempt(s: "Speller", place: ir.Expression, is_line: bool) -> Code:
    """At the end of the input, the place keeps its value."""
    unit: ir.Unit = "word" if not is_line else "line" if s.program.counts_letters else "rest"
    code = next_value(s, place.type, unit)
    if place.type.kind == "array":
        return form("laid_over($0, $1 + '\\0')", s.code(place), code)
    return c.call("or_else", code, s.code(place))


def value_read(s: "Speller", node: ir.Op) -> Code:
    match node.name, node.operands:
        case "prompted", (prompt, asked):
            return form("print($0) or $1", s.code(prompt), s.code(asked))
        case "input_list", _:
            return c.call("read_list", form("lambda: $0", next_value(s, node.type.element)))
    return next_value(s, node.type, "line" if node.name == "input_line" else "word")


class _Value(NamedTuple):
    """Something to print that is not written out."""

    node: ir.Expression
    code: Code
    format: str = ""

    @property
    def text(self) -> str:
        return f'format({self.code.text}, "{self.format}")' if self.format else self.code.text


def output(s: "Speller", items: tuple[ir.Expression, ...]) -> list[str]:
    """One statement, unless a value may print, read or fail after others are due to be seen."""
    runs: list[list[str | _Value]] = [[]]
    for piece in (piece for item in items for piece in _pieces(s, item)):
        if runs[-1] and isinstance(piece, _Value) and _must_wait(s, piece.node):
            runs.append([])
        runs[-1].append(piece)
    return [_print(_merged(run)) for run in runs if run]


def _must_wait(s: "Speller", node: ir.Expression) -> bool:
    if s.is_checked:
        return has([node], ir.Op, ir.Call, ir.Convert)
    is_seen = bool(s.effects.of([node]).outside & {"reads", "writes"})
    return is_seen or (s.may_stop and has([node], ir.Call))


def _pieces(s: "Speller", item: ir.Expression) -> Iterator[str | _Value]:
    match item:
        case ir.Literal(_, str(text)) | ir.Convert(_, ir.Literal(d.CHAR, str(text))):
            yield from [s.text(text)] * bool(text)
        case ir.Op(_, "concatenate", parts):
            yield from (piece for part in parts for piece in _pieces(s, part))
        case ir.Op(_, "fixed", (value, places)) if (constant(places) or 0) > 0:
            yield _Value(value, s.code(value), f".{constant(places)}f")
        case ir.Op(_, "short_real", (value,)):
            yield _Value(value, s.code(value), "g")
        case ir.Op(_, "truth_text", (test, ir.Literal(_, "True"), ir.Literal(_, "False"))):
            yield _Value(test, s.code(test))
        case ir.Convert(_, value) if value.type.is_integer:
            yield _Value(value, s.code(value))
        case _:
            yield _Value(item, s.code(item))


def _merged(pieces: list[str | _Value]) -> list[str | _Value]:
    found: list[str | _Value] = []
    for piece in pieces:
        if found and isinstance(found[-1], str) and isinstance(piece, str):
            found[-1] += piece
        else:
            found.append(piece)
    return found


def _print(pieces: list[str | _Value]) -> str:
    last, options = pieces[-1], ['end=""']
    if isinstance(last, str) and last.endswith("\n"):
        pieces, options = [*pieces[:-1], *[last[:-1]] * (last != "\n")], []
    elif isinstance(last, str) and last == " " and pieces[1:]:
        pieces, options = pieces[:-1], ['end=" "']
    values = [piece for piece in pieces if isinstance(piece, _Value)]
    is_spaced = pieces[::2] == values and all(piece == " " for piece in pieces[1::2])
    is_formatted = any(value.format for value in values)
    if is_spaced and len(pieces) % 2 and not is_formatted:
        arguments = [value.text for value in values]
    elif values and all(_fits_in_braces(value.code.text) for value in values):
        arguments = [_f_string(pieces)]
    else:
        arguments, separator = _apart(pieces)
        options = separator + options
    return f"print({', '.join([*arguments, *options])})"


def _fits_in_braces(text: str) -> bool:
    """As Python 3.11 has it."""
    return not any(mark in text for mark in ('"', "'", "\\", "#", "{", "lambda"))


def _f_string(pieces: list[str | _Value]) -> str:
    parts = (
        c.escaped(piece).replace("{", "{{").replace("}", "}}")
        if isinstance(piece, str)
        else f"{{{piece.code.text}{':' * bool(piece.format)}{piece.format}}}"
        for piece in pieces
    )
    return f'f"{"".join(parts)}"'


def _apart(pieces: list[str | _Value]) -> tuple[list[str], list[str]]:
    """An argument for each piece. `print` adds the spaces, if each gap has one."""
    texts = [piece if isinstance(piece, str) else "x" for piece in pieces]
    is_spaced = all(one.endswith(" ") or other.startswith(" ") for one, other in pairwise(texts))
    arguments = []
    for at, piece in enumerate(pieces):
        if isinstance(piece, _Value):
            arguments.append(piece.text)
        elif not is_spaced:
            arguments.append(c.quoted(piece))
        elif piece != " " or at in (0, len(pieces) - 1):
            arguments.append(c.quoted(piece[at > 0 : len(piece) - (at < len(pieces) - 1)]))
    return arguments, ['sep=""'] * (not is_spaced)
