"""Puts entries into blocks: by their closers where they have them, and else by indentation."""

import itertools
from dataclasses import dataclass, field

from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.dialects import Dialect
from pseudocc.syntax import tree as t
from pseudocc.syntax.blocks.closers import OPENERS, family
from pseudocc.syntax.blocks.roles import first_word
from pseudocc.syntax.grammar.build.statements import flatten
from pseudocc.syntax.lines.entries import Entry

MAX_DEPTH = 50
_FAR = 200
_EMPTY = "nothing is indented under this line, so its block is empty"
_CLOSERS = {
    "if": "ENDIF", "while": "ENDWHILE", "for": "NEXT or ENDFOR", "do": "UNTIL and a condition",
    "switch": "ENDCASE", "function": "ENDFUNCTION or ENDPROCEDURE", "record": "ENDTYPE",
    "class": "ENDCLASS",
}  # fmt: skip
_KEYWORDS = frozenset(
    """if while for loop case switch select function procedure subroutine module type record
    class""".split()
)


@dataclass(eq=False)
class Block:
    """An entry with the entries under it."""

    entry: Entry
    body: "list[Block] | None" = None


@dataclass
class _Frame:
    header: Entry | None
    body: list[Block]
    indent: int = -1
    closer: Entry | None = None
    room: int | None = None
    """How many more statements it takes, where neither closer nor indentation says."""


@dataclass
class Nester:
    """Builds the blocks, and notes where they are in doubt."""

    entries: list[Entry]
    dialect: Dialect
    doubts: list[Diagnostic] = field(default_factory=list)

    def nest(self) -> list[Block]:
        top: list[Block] = []
        self._frames = [_Frame(None, top)]
        self._closed = {family(e.kind) for e in self.entries if e.closer and e.role != "start"}
        self._is_flat = (
            len({e.indent for e in self.entries if e.role not in ("start", "close")}) == 1
        )
        for at, entry in enumerate(self.entries):
            self._take(at, entry)
        return top

    def _take(self, at: int, entry: Entry) -> None:
        frames = self._frames
        owner = next((n for n, frame in enumerate(frames) if frame.closer is entry), None)
        if owner and entry.role in ("close", "tail"):
            frames[owner].body.append(Block(_end_of(entry)))
            del frames[owner:]
        if entry.role == "close":
            if not owner:
                self._dedent(entry)
                frames[-1].body.append(Block(entry))
            return
        if entry.role == "case" or (entry.role == "else" and self._is_default(entry)):
            self._case(entry)
        elif entry.role == "else":
            self._else(at, entry)
        else:
            self._dedent(entry)
            self._add(at, entry, entry.closer)
        # A run of steps, or a function without an end, stops after a statement of its own.
        del frames[next((n for n, f in enumerate(frames) if f.closer is entry), len(frames)) :]

    def _dedent(self, entry: Entry) -> None:
        frames = self._frames
        while len(frames) > 1 and not frames[-1].closer:
            frame = frames[-1]
            if _is_last_return(entry, frame):
                frame.closer = entry
            elif frame.room == 0 or (frame.room is None and entry.indent <= frame.indent):
                frames.pop()
            else:
                break

    def _add(self, at: int, entry: Entry, closer: Entry | None, indent: int | None = None) -> None:
        frame, block = self._frames[-1], Block(entry)
        frame.body.append(block)
        if frame.room and entry.role != "else":
            frame.room -= 1
        following = self.entries[at + 1] if at + 1 < len(self.entries) else None
        indent = entry.indent if indent is None else indent
        deeper = following is not None and following.indent > indent
        if entry.role not in ("open", "else", "start"):
            if deeper and self._lacks_its_if(at, entry):
                entry.role, entry.kind = "open", "if"
            elif not (deeper and following and self._heads_block(entry, following)):
                return
        elif entry.is_inline and not closer and not deeper:
            return
        block.body = []
        new = _Frame(entry, block.body, indent, closer)
        if not closer and entry.role != "start" and not entry.is_inline:
            self._check_unclosed(at, entry, new, deeper)
        self._frames.append(new)
        if len(self._frames) > MAX_DEPTH + 1:
            raise InputError(
                f"blocks nest more than {MAX_DEPTH} levels deep here",
                entry.span,
                "Close the blocks that are finished, or move some of them into a function.",
            )

    def _lacks_its_if(self, at: int, entry: Entry) -> bool:
        """Whether a C++ programmer's `x = 0` has a block under it, and then an `else`."""
        later = (e for e in self.entries[at + 1 : at + _FAR] if e.indent <= entry.indent)
        after = next(later, entry)
        is_test = self.dialect.knows_cpp and any(type(r) is t.Assign for r in entry.readings[:1])
        return is_test and after.role == "else" and after.indent == entry.indent

    def _heads_block(self, entry: Entry, following: Entry) -> bool:
        """In English, `read n` or `decrement t` over an indented block is a loop."""
        if self._closed or self.dialect.blocks != "indented" or following.role == "else":
            return False
        first = entry.readings[0] if entry.readings else None
        is_step = isinstance(first, t.Evaluate) and isinstance(first.expression, t.Unary)
        if not is_step and (
            isinstance(first, t.Print | t.Read | t.Assign) or entry.parse.cost() < 3
        ):
            return False
        entry.readings, entry.kind = (), "any"
        return True

    def _check_unclosed(self, at: int, entry: Entry, frame: _Frame, deeper: bool) -> None:
        name, closer = OPENERS[entry.kind], _CLOSERS.get(entry.kind, "END")
        hint = f"Add {closer} after its last line, or indent the lines that belong to it."
        if entry.bracket == "{" and (not deeper or any(e.text == "}" for e in self.entries)):
            raise InputError(
                "the { of this block is never closed", entry.span, "Add the missing }."
            )
        following = self.entries[at + 1] if at + 1 < len(self.entries) else None
        may_be_flat = self._is_flat or self.dialect.blocks != "indented" or entry.text.endswith(":")
        is_strict = self.dialect.blocks in ("closed", "mostly closed")
        is_missing = self._needs_closer(entry)
        # As in C++, a short body may be on its header's line, where the line model finds it.
        may_be_whole = self.dialect.wordings == "programmers'" and not may_be_flat
        if deeper or (following and following.role == "case"):
            lacks_test = entry.kind == "do" and is_strict and "repeat" in entry.text.lower()
            if lacks_test and self.dialect.blocks == "closed":
                raise InputError("this REPEAT has no UNTIL", entry.span, f"End it with {closer}.")
            has_like = entry.role == "open" and family(entry.kind) in self._closed and is_strict
            if is_missing or has_like:
                message = f"this {name} is never closed, so its indentation is followed"
                self._doubt(entry, message, f"Add {closer} after its last line.")
        elif (family(entry.kind) in self._closed and not may_be_whole) or (
            is_strict and self._closed
        ):
            raise InputError(f"this {name} is never closed", entry.span, hint)
        elif following and following.role != "else" and may_be_flat:
            self._guess_end(at, entry, frame, hint)
        elif entry.readings:  # A line that is not understood may hold its own body.
            self._doubt(entry, _EMPTY, hint)

    def _needs_closer(self, entry: Entry) -> bool:
        """Whether the notation requires a closing word. A colon marks an indented block."""
        if self.dialect.blocks != "closed" or entry.role != "open" or not entry.readings:
            return False
        if self.dialect.name == "latex" and "\\" not in entry.span.text:
            return False  # A plain statement beside the algorithm.
        if entry.line.label and not entry.text[:2].isupper():
            return False  # The numbers of steps show their blocks.
        is_marked = entry.text.endswith(":") and entry.kind != "switch"
        return entry.kind in _CLOSERS and first_word(entry) in _KEYWORDS and not is_marked

    def _guess_end(self, at: int, entry: Entry, frame: _Frame, hint: str) -> None:
        """A function runs to its last `return` and an `if` to its `else`; all else is one line."""
        later = [e for e in self.entries[at + 1 : at + _FAR] if e.role != "close"]
        if entry.kind == "function":
            own = list(itertools.takewhile(lambda e: e.kind != "function", later))
            returns = [e for e in own if any(isinstance(r, t.Return) for r in e.readings[:1])]
            if not returns and self.dialect.blocks == "indented":
                self._doubt(entry, _EMPTY, hint)
                return
            frame.closer = (returns or own or later)[-1] if later else None
            is_sure = bool(returns) and frame.closer in own[-1:]
            end = frame.closer.span.line if frame.closer else 0
        else:
            simple = list(itertools.takewhile(lambda e: e.role == "simple", later))
            after = later[len(simple)] if len(simple) < len(later) else None
            before_else = entry.kind == "if" and after is not None and after.role == "else"
            frame.room = len(simple) if before_else else 1
            is_sure = before_else or len(later) <= 1
            end = (simple[-1] if before_else and simple else later[0]).span.line if later else 0
        if self._needs_closer(entry):
            message = f"this {OPENERS[entry.kind]} is never closed, so it is taken to end at line"
            self._doubt(entry, f"{message} {end}", hint)
        elif not is_sure:
            self._doubt(entry, f"it is unclear where this block ends: line {end} is taken", hint)

    def _doubt(self, entry: Entry, message: str, hint: str) -> None:
        self.doubts.append(Diagnostic("warning", message, entry.span, hint))

    def _else(self, at: int, entry: Entry) -> None:
        frames = self._frames
        while len(frames) > 1 and not frames[-1].closer and frames[-1].indent > entry.indent:
            frames.pop()
        while frames[-1].room is not None and not _takes_else(frames[-1].header):
            frames.pop()
        frame = frames[-1]
        last = next((b.entry for b in reversed(frame.body) if b.entry.role != "close"), None)
        arm_is_open = _takes_else(frame.header) and not (frame.header and frame.header.bracket)
        if last and _takes_else(last) and _may_continue(last, entry, arm_is_open, frame):
            self._add(at, entry, entry.closer)
        elif arm_is_open:
            frames.pop()
            self._add(at, entry, entry.closer or frame.closer, min(frame.indent, entry.indent))
        elif self.dialect.blocks == "indented" and not self._closed and (last or frame.header):
            self._dedent(entry)
            self._doubt(entry, "no if is found for this else", "Line it up with its if.")
            self._add(at, entry, entry.closer)
        else:
            raise self._stray_else(entry, frame)

    def _stray_else(self, entry: Entry, frame: _Frame) -> InputError:
        hint = "Put it after the block of an IF, before that IF's end and at its level."
        if frame.header and frame.header.role == "open":
            header = frame.header
            hint += f" The {OPENERS[header.kind]} on line {header.span.line} is still open here."
        return InputError("this ELSE belongs to no IF", entry.span, hint)

    def _is_default(self, entry: Entry) -> bool:
        """Whether an `otherwise` belongs to a selection and not to an `if` in one of its cases."""
        if not entry.parse.values("case"):
            return False
        for frame in reversed(self._frames):
            header = frame.header
            if header and header.role == "case":
                last = frame.body[-1].entry if frame.body else None
                if (
                    last
                    and last.is_inline
                    and _takes_else(last)
                    and last.indent == entry.indent > frame.indent
                ):
                    return False
            elif header and (frame.closer or frame.indent <= entry.indent):
                if header.kind == "switch":
                    entry.role, entry.readings = "case", entry.parse.values("case")
                return header.kind == "switch"
        return False

    def _case(self, entry: Entry) -> None:
        frames = self._frames
        selections = [n for n, f in enumerate(frames) if f.header and f.header.kind == "switch"]
        within = [n for n in selections if frames[n].closer or frames[n].indent <= entry.indent]
        if not within:
            self._dedent(entry)
            self._doubt(entry, "this case is outside any selection", "Indent it under its CASE OF.")
            frames[-1].body.append(Block(entry))
            return
        del frames[within[-1] + 1 :]
        selection, block = frames[-1], Block(entry, [])
        selection.body.append(block)
        assert block.body is not None
        frames.append(_Frame(entry, block.body, selection.indent, selection.closer))


def _end_of(closer: Entry) -> Entry:
    """What stays of a closer inside its block: its comments, and its label for jumps to land on."""
    end = Entry(closer.line, closer.parse, closer.indent, "close", labels=closer.labels)
    if closer.role == "close":
        end.comments, end.kind = closer.comments, closer.kind
    closer.labels = []
    return end


def _is_last_return(entry: Entry, frame: _Frame) -> bool:
    """A `return` in line with its function's header ends that function."""
    in_function = frame.header is not None and frame.header.kind == "function"
    is_return = bool(entry.readings) and isinstance(entry.readings[0], t.Return)
    return in_function and is_return and entry.indent == frame.indent and bool(frame.body)


def _takes_else(entry: Entry | None) -> bool:
    if entry is None or entry.role not in ("open", "else") or entry.kind not in ("if", "any"):
        return False
    return not entry.readings or not isinstance(flatten(entry.readings[0])[-1], t.Else)


def _may_continue(last: Entry, entry: Entry, arm_is_open: bool, frame: _Frame) -> bool:
    """Whether an `else` follows the finished `if` before it, and not the one around them both."""
    if last.closer and not last.bracket:
        return False
    return not arm_is_open or (entry.indent > frame.indent and last.indent <= entry.indent)
