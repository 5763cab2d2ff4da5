"""Blocks to statements, in the one shape that all styles share."""

from dataclasses import replace

from pseudocc.dialects import Dialect
from pseudocc.syntax import tree as t
from pseudocc.syntax.blocks.classes import with_methods_apart
from pseudocc.syntax.blocks.nesting import Block
from pseudocc.syntax.grammar.build.statements import flatten, sequence
from pseudocc.syntax.grammar.parser import parse
from pseudocc.syntax.grammar.tokens import tokenize
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.outline import Statement, is_function, walk

_BREAK = t.Jump("break")


class StatementBuilder:
    """Drops the marks, and passes their comments on to the next statement."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.waiting: list[str] = []

    def program(self, blocks: list[Block]) -> tuple[Statement, ...]:
        statements = _without_main(with_methods_apart(self._statements(blocks), self.dialect))
        if statements and self.waiting:
            last = statements[-1]
            return (*statements[:-1], replace(last, comments=(*last.comments, *self.waiting)))
        return statements

    def _statements(self, blocks: list[Block]) -> tuple[Statement, ...]:
        statements: list[Statement] = []
        for at, block in enumerate(blocks):
            entry = block.entry
            self.waiting += entry.comments
            is_mark = entry.role in ("start", "close")
            for label in entry.labels if is_mark else entry.labels[1:]:
                landing = t.Jump(
                    "stop" if entry.role == "close" and entry.kind == "program" else "pass"
                )
                statements.append(Statement(entry.text, entry.span, None, (landing,), label=label))
            if is_mark:
                names = entry.mark.names if entry.mark and entry.role == "start" else ()
                self.waiting += [entry.text] * bool(names)
                statements += self._statements(block.body or [])
            else:
                following = blocks[at + 1].entry if at + 1 < len(blocks) else None
                statements.append(self._statement(block, following))
        return _with_cases_joined(statements)

    def _statement(self, block: Block, following: Entry | None) -> Statement:
        entry, comments, self.waiting = block.entry, tuple(self.waiting), []
        body = None if block.body is None else self._statements(block.body)
        text, readings = entry.text, entry.readings
        has_inline = entry.is_inline or bool(readings and getattr(readings[0], "inline", ()))
        if has_inline and not body:
            body = None
        elif has_inline and body and readings and isinstance(readings[0], t.Header):
            text, readings, first = self._split(entry, readings[0])
            body = with_block(first, body)
        if following and following.indent > entry.indent and self.dialect.blocks == "indented":
            readings = _continued(readings, following)
        label = entry.labels[0] if entry.labels else None
        strain = entry.parse.cost("line" if block.body is None or has_inline else "opener")
        statement = Statement(
            text, entry.span, body, readings, comments, label=label, strain=strain
        )
        return _without_break(statement) if entry.role == "case" else statement

    def _split(
        self, entry: Entry, reading: t.Header
    ) -> tuple[str, tuple[t.Action, ...], Statement]:
        """A header with a statement on its own line and more below: that one joins the rest."""
        header, inner = replace(reading, inline=()), sequence(reading.inline)
        cuts = (token.start for token in tokenize(entry.text)[1:40])
        fits = (
            cut
            for cut in cuts
            if inner
            in parse(entry.text[cut:], self.dialect, ("line",), entry.parse.known).values("line")
        )
        cut = next(fits, 0)
        first = Statement(entry.text[cut:], entry.span, None, (inner,))
        return entry.text[:cut].strip() or entry.text, (header,), first


def with_block(first: Statement, block: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """What stood on a header's line, and then the block below it: inside, if that is a header."""
    *before, last = flatten(first.readings[0])
    if not (isinstance(last, t.Header) and t.awaits_body(last)):
        return (first, *block)
    inner = replace(first, readings=(sequence(last.inline),))
    body = with_block(inner, block) if last.inline else block
    header = replace(first, readings=(replace(last, inline=()),), body=body)
    return (replace(first, readings=(sequence(before),)), header) if before else (header,)


def _continued(readings: tuple[t.Action, ...], following: Entry) -> tuple[t.Action, ...]:
    """A print with a deeper `print newline` under it leaves the line end to that one."""
    if following.readings[:1] != (t.Print((), newline=True),):
        return readings
    return tuple(replace(r, newline=False) if isinstance(r, t.Print) else r for r in readings)


def _without_break(case: Statement) -> Statement:
    """Cases never fall through, so the `break` that ends one says nothing."""
    if case.body and case.body[-1].readings[:1] == (_BREAK,):
        nothing = replace(case.body[-1], readings=(t.Jump("pass"),))
        return replace(case, body=case.body[:-1] or (nothing,))
    readings = tuple(
        replace(r, inline=r.inline[:-1] or (t.Jump("pass"),))
        if isinstance(r, t.Case) and r.inline[-1:] == (_BREAK,)
        else r
        for r in case.readings
    )
    return replace(case, readings=readings)


def _with_cases_joined(statements: list[Statement]) -> tuple[Statement, ...]:
    """`case 1:` right above `case 2:` shares its block."""
    joined: list[Statement] = []
    for statement in statements:
        above = joined[-1].readings[:1] if joined and joined[-1].body == () else ()
        match above, statement.readings[:1]:
            case (t.Case(first),), (t.Case(second) as case,) if first and second:
                text = f"{joined.pop().text} {statement.text}"
                both = replace(case, values=first + second)
                joined.append(replace(statement, text=text, readings=(both,)))
            case _:
                joined.append(statement)
    return tuple(joined)


def _without_main(statements: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """The body of an explicit main, or of a named program, stands at the top level."""
    for at, main in enumerate(statements):
        name = _name_as_main(main)
        if not name or not main.body:
            continue
        callers = [statement for statement in walk(statements) if _calls(statement, name)]
        if callers and (not name.startswith("main") or callers[1:] or callers[0] not in statements):
            continue
        first = replace(main.body[0], comments=main.comments + main.body[0].comments)
        # It runs where it is called, or else after all that sets its globals.
        last = max((n for n, s in enumerate(statements) if not is_function(s)), default=at)
        place = callers[0] if callers else statements[max(at, last)]
        unwrapped: list[Statement] = []
        for statement in statements:
            unwrapped += [statement] * (statement is not main and statement not in callers)
            unwrapped += [first, *main.body[1:]] if statement is place else []
        return tuple(unwrapped)
    return statements


def _name_as_main(statement: Statement) -> str:
    """A function's name, if it is `main`, or an `Algorithm X` that takes and gives nothing."""
    function = statement.readings[0] if is_function(statement) else None
    if not isinstance(function, t.Function):
        return ""
    name = function.name.lower()
    if name in ("main", "mainprogram", "main_program"):
        return name
    if function.parameters or not statement.text.lower().startswith(("algorithm", "begin")):
        return ""
    nodes = (n for s in walk(statement.body or ()) for r in s.readings[:1] for n in t.descend(r))
    return "" if any(isinstance(node, t.Return) and node.value for node in nodes) else name


def _calls(statement: Statement, name: str) -> bool:
    nodes = (node for reading in statement.readings[:1] for node in t.descend(reading))
    return any(isinstance(node, t.Call) and node.name.lower() == name for node in nodes)
