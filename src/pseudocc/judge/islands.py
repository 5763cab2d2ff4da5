"""Giving each program's static data an island of its own, laid out the same in a batch as alone.

All islands lie in one arena of blank memory, with a wide margin at both ends. Before a program
starts, the runner fills in its island and makes the rest of the arena inaccessible. So an index
that is out of bounds finds the same bytes, or crashes, whatever else the binary holds.
"""

import mmap
import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

from pseudocc.frozen import frozen

MARGIN_BYTES = 256 << 20
# As in an ordinary executable, an index such as -1 does not crash.
_SLACK_BYTES = 256
_DATA = r"zero|byte|value|short|hword|word|long|quad|xword|[248]byte|string|asci[iz]|base64"
_PIECE = re.compile(
    r"\n(?:\t(?P<section>\.(?:section\s.*|text|data|bss))(?=\n)"
    r"|\t\.(?P<unit>p2|b?)align\s+(?P<alignment>\w+).*"
    r"|\t\.comm\s+(?P<common>\w+),\s*(?P<size>\d+),\s*(?P<common_alignment>\d+).*"
    rf"|(?P<label>[\w.$]+):.*(?P<content>(?:\n\t\.(?:{_DATA})\s.*)+)"
    r"|(?P<function>[A-Za-z_][\w.$]*):)"
)
_LITERAL = re.compile(r"\.L(?:C\d+|\.str(?:\.\d+)?)\b")
_TEXT = re.compile(r"\s*\.(?:string|asci[iz]|base64)\s")
_ZEROS = re.compile(r"(?:\n\t\.zero\s+\d+)+")
_READ_ONLY = re.compile(r"\.section\s+\.(?:rodata|data\.rel\.ro)")
# Mangled names in std, reserved names, and what the compiler makes up, such as vtables.
_NOT_THE_PROGRAMS = re.compile(r"_ZT|_Z[A-Z]*?(?:S[tabsiod]|\d+__\w)|__\w|_GLOBAL__|.*[.$]")


class _Kind(IntEnum):
    """In the order that a linker gives them."""

    CONSTANT = 0
    INITIALISED = 1
    BLANK = 2
    COMMON = 3


@frozen
class _Object:
    name: str
    kind: _Kind
    alignment: int
    content: str


@dataclass
class _Island:
    objects: list[_Object] = field(default_factory=list)
    literals: set[str] = field(default_factory=set)


def arrange(assembly: str, member_of: Callable[[str], int | None]) -> str:
    """The ELF assembly of a -O0 build, with the data moved. `member_of` tells a symbol's owner."""
    islands: dict[int, _Island] = defaultdict(_Island)
    pieces = list(_PIECE.finditer(assembly))
    literals = {
        piece["label"]: piece["content"]
        for piece in pieces
        if _LITERAL.fullmatch(piece["label"] or "") and _TEXT.match(piece["content"])
    }

    def owner(symbol: str) -> int | None:
        return None if _NOT_THE_PROGRAMS.match(symbol) else member_of(symbol)

    def with_own_literals(text: str, member: int | None) -> str:
        """The compiler shares equal strings between members, so each gets a copy."""

        def own(literal: re.Match[str]) -> str:
            if member is None or literal[0] not in literals:
                return literal[0]
            islands[member].literals.add(literal[0])
            return f"{literal[0]}_of_{member}"

        return text if _TEXT.match(text) else _LITERAL.sub(own, text)

    kept = []
    end, section, alignment, running = 0, "", 1, None
    for piece in pieces:
        kept.append(with_own_literals(assembly[end : piece.start()], running))
        end = piece.end()
        name = piece["common"] or piece["label"]
        if name and (member := owner(name)) is not None:
            content = with_own_literals(piece["content"] or "", member)
            islands[member].objects.append(_object(piece, content, section, alignment))
        else:
            kept.append(piece[0])
        if piece["section"]:
            section = piece["section"]
        elif piece["alignment"]:
            alignment = _alignment(piece)
        else:
            alignment = 1
            running = owner(piece["function"]) if piece["function"] else running
    kept.append(assembly[end:])
    return "".join(kept) + _arena(islands, literals)


def _alignment(piece: re.Match[str]) -> int:
    """On x86, `.align` counts bytes; elsewhere it is a power of two."""
    number = int(piece["alignment"], 0)
    is_power = piece["unit"] == "p2" or (not piece["unit"] and os.uname().machine != "x86_64")
    return 1 << number if is_power else number


def _object(piece: re.Match[str], content: str, section: str, alignment: int) -> _Object:
    if piece["common"]:
        blank = f"\n\t.zero {piece['size']}"
        return _Object(piece["common"], _Kind.COMMON, int(piece["common_alignment"]), blank)
    if _READ_ONLY.match(section):
        kind = _Kind.CONSTANT
    else:
        kind = _Kind.BLANK if ".bss" in section else _Kind.INITIALISED
    return _Object(piece["label"], kind, alignment, content)


def _arena(islands: dict[int, _Island], literals: dict[str, str]) -> str:
    if not islands:
        return ""
    parts = [f"\n.bss\n.balign {mmap.PAGESIZE}\n{_exported('arena')}.zero {MARGIN_BYTES}\n"]
    for member, island in islands.items():
        # By content, since their numbers and order depend on the neighbours.
        strings = [
            _Object(f"{name}_of_{member}", _Kind.CONSTANT, 4, literals[name])
            for name in sorted(island.literals, key=literals.__getitem__)
        ]
        parts.append(_island(member, [*island.objects, *strings]))
    parts.append(f".bss\n.zero {MARGIN_BYTES}\n{_exported('arena_end')}.zero 1\n")
    return "".join(parts)


def _island(member: int, objects: list[_Object]) -> str:
    """Its room in the arena, the first values of its objects, and `Island` of native/islands.h."""
    start, writable, end, table = (f".L{part}_of_{member}" for part in ("start", "rw", "end", "at"))
    images, copies = [], []
    rooms: dict[bool, list[str]] = {True: [], False: []}
    for number, each in enumerate(sorted(objects, key=lambda each: each.kind)):
        room = each.content
        if each.kind <= _Kind.INITIALISED and not _ZEROS.fullmatch(each.content):
            image = f".Limage_{number}_of_{member}"
            size = f"{image}_end - {image}"
            images.append(f".balign 8\n{image}:{each.content}\n{image}_end:\n")
            copies.append(f".quad {each.name} - .Larena, {image} - {table}, {size}\n")
            room = f"\n.zero {size}"
        rooms[each.kind is _Kind.CONSTANT].append(f".balign {each.alignment}\n{each.name}:{room}\n")
    slack = f".zero {_SLACK_BYTES}\n"
    constants, variables = (
        f"{slack}{''.join(room)}{slack}.balign {mmap.PAGESIZE}\n" if room else ""
        for room in (rooms[True], rooms[False])
    )
    return (
        f".data\n{''.join(images)}.balign 8\n{_exported(f'island_{member}')}{table}:\n"
        f".quad {start} - .Larena, {writable} - .Larena, {end} - .Larena, {len(copies)}\n"
        f"{''.join(copies)}.bss\n{start}:\n{constants}{writable}:\n{variables}{end}:\n"
    )


def _exported(name: str) -> str:
    return f".globl pseudocc_{name}\npseudocc_{name}:\n.L{name}:\n"
