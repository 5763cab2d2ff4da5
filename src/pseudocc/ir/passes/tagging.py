"""Tags in a program's output, which say what printed each piece and where input was read.

A tag is `\\002 KEY NUMBER \\003`. The key is a checksum of the program, so that the program cannot
print a tag of its own.
"""

import hashlib
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from pseudocc.frozen import frozen, unique
from pseudocc.ir import nodes as ir
from pseudocc.ir import types as d
from pseudocc.ir.operations import INPUTS
from pseudocc.ir.passes.origins import Origin, Origins
from pseudocc.ir.walking import all_in, called_in, changed, operations_in, walk, with_children

Path = tuple[tuple[int, int], ...]
"""The selections around a statement, outermost first: each one's number, and the branch."""
_READING = (*INPUTS, "read", "read_line")
_KEY_LENGTH = 10
_ANY_TAG = re.compile(rf"\x02([0-9a-f]{{{_KEY_LENGTH}}})\d+\x03")


@unique
class Tag:
    """An item of a statement that prints, or a place that reads."""

    line: int
    reads: bool = False
    origin: Origin = Origin()
    is_written: bool = False
    """Whether it is a text that stands in the statement itself."""
    is_first: bool = False
    """Of its statement."""
    path: Path = ()
    is_chosen: bool = False
    """Whether a selection decides if it is printed, here or around a call that leads here."""
    in_loop: bool = False
    is_before_input: bool = False
    """Whether only other output stands between its statement and one that reads."""
    ends_in_newline: bool = False
    """Of the tag itself, where only a prompt can print it."""

    @property
    def is_worked_out(self) -> bool:
        """A count is a result once its loop has ended."""
        return self.origin.kind == "computed" or (
            self.origin.kind == "counter" and not self.in_loop
        )


class Piece(NamedTuple):
    tag: Tag
    text: str


@frozen
class Tagged:
    program: ir.Program
    key: str
    tags: tuple[Tag, ...]

    def pieces(self, output: str) -> list[Piece]:
        """Output that has no tag, such as a pin's, counts as computed."""
        first, *rest = re.split(rf"\x02{self.key}(\d{{1,6}})\x03", output)
        found = [Piece(_UNKNOWN, first)] * bool(first)
        for number, text in zip(rest[::2], rest[1::2], strict=True):
            tag = self.tags[int(number)] if int(number) < len(self.tags) else _UNKNOWN
            text = text.removeprefix("\n") if tag.ends_in_newline else text
            found += [Piece(tag, ""), Piece(_UNKNOWN, text)] if tag.reads else [Piece(tag, text)]
        return [piece for piece in found if piece.text or piece.tag.reads]


_UNKNOWN = Tag(0, origin=Origin("computed"))


def key_in(output: str) -> str:
    found = _ANY_TAG.search(output)
    return found[1] if found else ""


def with_tags(program: ir.Program, last_line: float = math.inf) -> Tagged:
    """Lines after `last_line` belong to a test, which calls the program's functions."""
    lines = [node.span.line for node in walk(program.statements)]
    key = hashlib.sha256(ascii((program, lines)).encode()).hexdigest()[:_KEY_LENGTH]
    tagger = _Tagger(program, key, last_line)
    statements = tuple(tagger.node(each, _Place()) for each in program.statements)
    return Tagged(replace(program, statements=statements), key, tuple(tagger.tags))


class _Place(NamedTuple):
    function: str = ""
    path: Path = ()
    is_chosen: bool = False
    in_loop: bool = False
    first_exit: float = math.inf


class _Tagger:
    def __init__(self, program: ir.Program, key: str, last_line: float) -> None:
        self.tags: list[Tag] = []
        self._key = key
        self._origins = Origins(program, last_line)
        self._last_line = last_line
        self._selections = 0
        self._prompts = {id(each) for each in _before_input(program)}
        self._chosen = _called_within(program, (ir.Branch,), last_line)
        self._looped = _called_within(program, ir.LOOPS, last_line)

    def node(self, node: Any, place: _Place) -> Any:
        if isinstance(node, ir.Function):
            name = node.symbol.name
            place = _Place(name, (), name in self._chosen, name in self._looped, _first_exit(node))
        elif isinstance(node, ir.LOOPS):
            place = place._replace(in_loop=True)
        elif isinstance(node, ir.Select) and node.span.line <= self._last_line:
            self._selections += 1
            number = self._selections
            branches = (
                self.node(each, place._replace(path=(*place.path, (number, at)), is_chosen=True))
                for at, each in enumerate(node.branches)
            )
            return changed(node, branches=tuple(branches))
        elif isinstance(node, ir.Print):
            items = self._items(node.items, node, place, id(node) in self._prompts)
            return changed(node, items=tuple(items))
        elif isinstance(node, ir.Read):
            return ir.Print((self._text(Tag(node.span.line, reads=True)),), span=node.span), node
        elif ir.is_op(node, "prompted"):
            prompt, *others = self._items(node.operands[:1], node, place, True)
            for each in others:
                prompt = ir.Op(d.STRING, "concatenate", (prompt, each))
            return changed(node, operands=(prompt, self.node(node.operands[1], place)))
        elif isinstance(node, ir.Op) and node.name in _READING:
            tag = self._text(Tag(node.span.line, reads=True, ends_in_newline=True))
            return ir.Op(node.type, "prompted", (tag, node), span=node.span)
        return with_children(node, lambda child: self.node(child, place))

    def _items(
        self, items: tuple[ir.Expression, ...], owner: ir.Node, place: _Place, is_prompt: bool
    ) -> Iterator[ir.Expression]:
        for at, item in enumerate(part for each in items for part in _parts(each)):
            inner = item.operand if isinstance(item, ir.Convert) else item
            tag = Tag(
                owner.span.line,
                origin=self._origins.of(item, place.function),
                is_written=isinstance(inner, ir.Literal) and inner.type.is_text,
                is_first=at == 0,
                path=place.path,
                is_chosen=place.is_chosen or owner.span.line > place.first_exit,
                in_loop=place.in_loop,
                is_before_input=is_prompt,
            )
            yield from (self._text(tag), self.node(item, place))

    def _text(self, tag: Tag) -> ir.Literal:
        self.tags.append(tag)
        return ir.text(f"\x02{self._key}{len(self.tags) - 1}\x03")


def _parts(item: ir.Expression) -> Iterator[ir.Expression]:
    if ir.is_op(item, "concatenate") and item.type.is_text:
        yield from (part for operand in item.operands for part in _parts(operand))
    else:
        yield item


def _first_exit(function: ir.Function) -> float:
    """The first line that may leave a routine early: what follows it is as good as an `else`."""
    exits = all_in(all_in(function.body, ir.Branch), ir.Return)
    return min((each.span.line for each in exits), default=math.inf)


def _before_input(program: ir.Program) -> Iterator[ir.Print]:
    for node in walk(program.statements):
        waiting: list[ir.Print] = []
        for statement in getattr(node, "body", None) or ():
            if isinstance(statement, ir.Print):
                waiting.append(statement)
            elif _reads(statement):
                yield from waiting
                waiting = []
            elif not isinstance(statement, ir.Declare | ir.Remark):
                waiting = []


def _reads(statement: ir.Statement) -> bool:
    if isinstance(statement, ir.Declare | ir.Evaluate):
        return not operations_in([statement]).isdisjoint(_READING)
    return isinstance(statement, ir.Read)


def _called_within(program: ir.Program, kinds: tuple[type, ...], last_line: float) -> set[str]:
    """The functions that are called inside such a node, directly or through others."""
    functions = list(all_in(program.statements, ir.Function))
    own = (node for node in walk(program.statements) if node.span.line <= last_line)
    found = called_in(node for node in own if isinstance(node, kinds))
    while more := called_in(each for each in functions if each.symbol.name in found) - found:
        found |= more
    return found
