"""Prose often says only later what a loop had to count, keep or stop at.

An answer cannot change the lines above it, so it says so with one of four calls, which
pairs/README.md describes. Here they become the statements that they stand for.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

from pseudocc.reader.answers import Row, Rows, nodes_in, rows_of, set_names, used_names
from pseudocc.reader.scopes import body_of, headers_around, is_read, loops_around, may_change
from pseudocc.reader.subset import CONSTANTS, LOOKS_BACK, draws_in


class NoLoopError(Exception):
    """There is no loop above for the call to speak of."""


@dataclass(frozen=True, eq=False)
class Placed:
    """A row, and the index of the line that it stands with."""

    line: int
    row: Row
    is_added: bool = False


def looks_back(rows: Rows) -> bool:
    return any(map(_word_of, nodes_in(rows)))


def spelt_out(lines: Sequence[Rows]) -> list[Placed]:
    program = _Program([Placed(at, row) for at, rows in enumerate(lines) for row in rows])
    # `every` must see where `initially` has moved to, and `rounds` may be in an `until`.
    for word, spell in (
        ("initially", program.start_before_loop),
        ("every", program.keep_values),
        ("rounds", program.count_rounds),
        ("until", program.end_loop),
    ):
        while found := next(program.calls(word), None):
            spell(*found)
    return program.placed


def followed_by(above: Rows, rows: Rows) -> Rows | None:
    """Both, spelt out as `above` is already. None if a call finds no loop."""
    if not looks_back(rows):
        return above + rows
    try:
        return tuple(each.row for each in spelt_out([above, rows]))
    except NoLoopError:
        return None


def in_words(rows: Rows) -> Rows:
    """One line's rows by themselves, for a message that says how it was read."""

    def said(node: ast.AST) -> ast.AST | None:
        match _word_of(node), node:
            case "every", ast.Call(_, [ast.Name(name)]):
                return ast.Name(f"every {name}", ast.Load())
            case "rounds", _:
                return ast.Name("the rounds of the loop", ast.Load())
            case "initially", ast.Call(_, [value]):
                return value
        return None

    found: list[Row] = []
    for row in (row.rewritten(said) for row in rows):
        match row.node:
            case ast.Expr(ast.Call(ast.Name("until"), [test])):
                found += _leaving(test, row.depth)
            case _:
                found.append(row)
    return tuple(found)


class _Program:
    def __init__(self, placed: list[Placed]) -> None:
        self.placed = placed
        self._made: dict[tuple[int, str], str] = {}

    @property
    def _rows(self) -> Rows:
        return tuple(each.row for each in self.placed)

    def calls(self, word: str) -> Iterator[tuple[int, ast.Call]]:
        for at, row in enumerate(self._rows):
            yield from (
                (at, n) for n in row.nodes if isinstance(n, ast.Call) and _word_of(n) == word
            )

    def start_before_loop(self, at: int, call: ast.Call) -> None:
        rows, loops = self._rows, loops_around(self._rows, at)
        match rows[at].node, call.args:
            case ast.Assign([ast.Name()], value), [start] if value is call and loops:
                if draws_in(start) or may_change(rows[loops[0] : at], used_names(ast.walk(start))):
                    raise NoLoopError
                is_fixed = not used_names(ast.walk(start)) - CONSTANTS
                loop = _counted_over(rows, loops, rows[at].sets) if is_fixed else loops[0]
                moved = replace(_replaced(rows[at], call, start), depth=rows[loop].depth)
                self._remove(at)
                self._add_before(loop, moved)
            case _:
                raise NoLoopError

    def keep_values(self, at: int, call: ast.Call) -> None:
        rows = self._rows
        match call.args:
            case [ast.Name(name)]:
                setters = [k for k in range(at) if name in rows[k].sets and self._loops_of(k)]
            case _:
                raise NoLoopError
        if not setters or self._function_of(setters[-1]) != self._function_of(at):
            raise NoLoopError
        loops, still_open = self._loops_of(setters[-1]), loops_around(self._rows, at)
        loop = next((each for each in reversed(loops) if each not in still_open), loops[0])
        values, is_new = self._name_for(loop, f"{name}_list")
        self._replace(at, call, values)
        if is_new:
            self._keep_once_a_round(loop, name, f"{values}.append({name})")
            self._add_before(loop, _row(f"{values} = []", rows[loop].depth))

    def _keep_once_a_round(self, loop: int, name: str, keeping: str) -> None:
        rows = self._rows
        ends, depth = sorted(_ends_of_rounds(rows, loop, name)), rows[loop].depth + 1
        if not _exclude_one_another(rows, ends):
            flag, last = self._name_for(loop, f"has_{name}")[0], _end_of_block(rows, loop) - 1
            self._add_after(last, _row(keeping, depth + 1))
            self._add_after(last, _row(f"if {flag}:", depth))
            keeping, ends = f"{flag} = True", [(end + 1, inner) for end, inner in ends]
            self._add_after(loop, _row(f"{flag} = False", depth))
        for end, inner in reversed(ends):
            self._add_after(end - 1, _row(keeping, inner))

    def count_rounds(self, at: int, call: ast.Call) -> None:
        rows, around = self._rows, {*headers_around(self._rows, at)}
        above = [k for k in reversed(range(at)) if rows[k].is_loop]
        above = [k for k in above if self._function_of(k) == self._function_of(at)]
        # A loop inside one that has ended is out of sight.
        loop = next((k for k in above if around.issuperset(loops_around(self._rows, k))), None)
        if loop is None or call.args or rows[at].word == "while":
            raise NoLoopError
        counter, is_new = self._name_for(loop, "rounds")
        self._replace(at, call, counter)
        if is_new:
            self._add_after(loop, _row(f"{counter} += 1", rows[loop].depth + 1))
            self._add_before(loop, _row(f"{counter} = 0", rows[loop].depth))

    def end_loop(self, at: int, call: ast.Call) -> None:
        rows = self._rows
        match rows[at].node, call.args, loops_around(self._rows, at):
            case ast.Expr(value), [test], [loop, *_] if value is call:
                is_plain = ast.unparse(rows[loop].node).startswith("while True:")
            case _:
                raise NoLoopError
        is_own = is_plain and rows[at].depth == rows[loop].depth + 1
        if is_own and not draws_in(test) and self._is_known_ahead(loop, used_names(ast.walk(test))):
            header = Row(rows[loop].depth, ast.While(_negated(test), [ast.Pass()], []), "while")
            self.placed[loop] = replace(self.placed[loop], row=header)
            self._remove(at)
        else:
            line = self.placed[at].line
            self.placed[at : at + 1] = [Placed(line, r) for r in _leaving(test, rows[at].depth)]

    def _is_known_ahead(self, loop: int, names: set[str]) -> bool:
        """Whether they have values before the loop, which its rounds only carry on from."""
        rows, function = self._rows, self._function_of(loop)
        body = body_of(rows, loop)
        changed = names & _set_in(body)
        above = (k for k in range(loop) if rows[k].sets & changed)
        before = _set_in(tuple(rows[k] for k in above if self._function_of(k) == function))
        afresh = tuple(row for row in body if not _carries_on(row))
        return changed <= before and not may_change(afresh, names)

    def _loops_of(self, at: int) -> list[int]:
        return [at] * (self.placed[at].row.word == "for") + loops_around(self._rows, at)

    def _function_of(self, at: int) -> int | None:
        rows = self._rows
        return next((k for k in headers_around(rows, at) if rows[k].word == "def"), None)

    def _name_for(self, loop: int, stem: str) -> tuple[str, bool]:
        """Lines that ask the same of a loop share a variable."""
        key = sum(row.is_loop for row in self._rows[:loop]), stem
        if key in self._made:
            return self._made[key], False
        nodes = nodes_in(self._rows)
        taken = {name.casefold() for name in (*set_names(nodes), *self._made.values())}
        names = (f"{stem}{number if number > 1 else ''}" for number in count(1))
        self._made[key] = next(name for name in names if name.casefold() not in taken)
        return self._made[key], True

    def _replace(self, at: int, call: ast.Call, name: str) -> None:
        row = _replaced(self.placed[at].row, call, ast.Name(name, ast.Load()))
        self.placed[at] = replace(self.placed[at], row=row)

    def _add_before(self, at: int, row: Row) -> None:
        self.placed.insert(at, Placed(self.placed[at].line, row, True))

    def _add_after(self, at: int, row: Row) -> None:
        self.placed.insert(at + 1, Placed(self.placed[at].line, row, True))

    def _remove(self, at: int) -> None:
        gone = self.placed.pop(at)
        if self.placed[at - 1].row.depth < gone.row.depth and not body_of(self._rows, at - 1):
            self.placed.insert(at, replace(gone, row=_row("pass", gone.row.depth)))


def _ends_of_rounds(rows: Rows, header: int, name: str) -> Iterator[tuple[int, int]]:
    """The place and depth of the end of each outermost block that sets the name."""
    body, depth = body_of(rows, header), rows[header].depth + 1
    own = [k for k, row in enumerate(body, header + 1) if row.depth == depth]
    setters = [rows[k] for k in own if name in rows[k].sets and not rows[k].word]
    is_tested = rows[header].word == "while" and name in used_names(rows[header].nodes)
    before = [row for row in rows[:header] if name in row.sets]
    if setters and is_tested and is_read(setters[-1]) and any(map(is_read, before[-1:])):
        yield header + 1, depth  # What a round reads last is for the next one.
    elif setters or name in rows[header].sets:
        yield _end_of_block(rows, header), depth
    else:
        for inner in (k for k in own if rows[k].word):
            yield from _ends_of_rounds(rows, inner, name)


def _end_of_block(rows: Rows, header: int) -> int:
    """It is before a last row that leaves the block."""
    end = header + 1 + len(body_of(rows, header))
    last = rows[end - 1]
    leaves = isinstance(last.node, ast.Break | ast.Continue) or "until" in map(_word_of, last.nodes)
    return end - (leaves and last.depth == rows[header].depth + 1)


def _exclude_one_another(rows: Rows, ends: list[tuple[int, int]]) -> bool:
    """Whether they are the ends of the cases of one `if`."""
    return all(
        depth == other
        and all(x.word in ("elif", "else") for x in rows[end:until] if x.depth < depth)
        for (end, depth), (until, other) in pairwise(ends)
    )


def _counted_over(rows: Rows, loops: list[int], names: frozenset[str]) -> int:
    """A count that no round of an outer loop looks at goes on through that loop too."""
    for inner, outer in pairwise(loops):
        inner_end, outer_end = (at + 1 + len(body_of(rows, at)) for at in (inner, outer))
        later = nodes_in(rows[outer_end:])
        kept = (part for node in later if _word_of(node) == "every" for part in ast.walk(node))
        in_round = used_names([*nodes_in(rows[inner_end:outer_end]), *kept])
        if names & in_round or not names & used_names(later):
            return inner
    return loops[-1]


def _carries_on(row: Row) -> bool:
    """Whether it makes a variable's new value from its old one."""
    match row.node:
        case ast.Assign([ast.Name(name)], value):
            return name in used_names(ast.walk(value))
    return isinstance(row.node, ast.AugAssign)


def _word_of(node: ast.AST) -> str | None:
    match node:
        case ast.Call(ast.Name(name)) if name in LOOKS_BACK:
            return name
    return None


def _set_in(rows: Rows) -> set[str]:
    return {name for row in rows for name in row.sets}


def _row(code: str, depth: int) -> Row:
    [row] = rows_of(code) or ()
    return replace(row, depth=depth)


def _leaving(test: ast.expr, depth: int) -> list[Row]:
    return [Row(depth, ast.If(test, [ast.Pass()], []), "if"), Row(depth + 1, ast.Break())]


def _negated(test: ast.expr) -> ast.expr:
    opposites: dict[type, type] = {ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Eq: ast.NotEq}
    opposites |= {other: one for one, other in opposites.items()}
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return operand
        case ast.Compare(left, [sign], others) if type(sign) in opposites:
            return ast.Compare(left, [opposites[type(sign)]()], others)
    return ast.UnaryOp(ast.Not(), test)


def _replaced(row: Row, old: ast.AST, new: ast.AST) -> Row:
    return row.rewritten(lambda node: new if node is old else None)
