"""algorithm2e, whose blocks are the arguments of its commands."""

import re

from pseudocc.syntax.text.latex.rows import Sheet, header_of
from pseudocc.syntax.text.latex.symbols import plain_text
from pseudocc.syntax.text.latex.tokens import Cursor, LatexError, Token, letters

BLOCK = re.compile(
    r"(?P<form>le|[ule]?)(?P<name>If|ElseIf|Else|For|ForEach|ForAll|ForPar|While|Repeat|Switch|Case"
    r"|Other|Begin|Fn)"
)
HEADINGS = {
    "KwIn": "Input", "KwOut": "Output", "KwData": "Data", "KwHData": "Data", "KwResult": "Result",
    "Input": "Input", "Output": "Output", "Data": "Data", "Result": "Result",
}  # fmt: skip
_KINDS = {
    "If": "if", "While": "while", "Switch": "switch", "Case": "case", "Fn": "function",
    **dict.fromkeys(("For", "ForEach", "ForAll", "ForPar"), "for"),
}  # fmt: skip
_COMMENTS = ("tcp", "tcc", "Comment")


def set_rows(source: Cursor, sheet: Sheet) -> None:
    for token in source:
        name, line = token.command, token.line
        if name == ";" and (not token.math or _ends_line(source)):
            sheet.finish()
        elif name in _COMMENTS:
            _comment(line, source, sheet)
        elif name in HEADINGS or name == "@heading":
            label = HEADINGS.get(name) or plain_text(source.argument()).strip(" :")
            _heading(label, line, source, sheet)
        elif name in ("Indp", "Indm", "Indpp", "Indmm"):
            sheet.finish()
            sheet.indent = max(0, sheet.indent + (1 if name[3] == "p" else -1))
        elif block := BLOCK.fullmatch(name):
            _block(block["name"], block["form"] in ("e", "le"), line, source, sheet)
        elif name in ("@block", "@program", "@loop", "@repeat"):
            _own_block(name, line, source, sheet)
        else:
            sheet.write(token, source)


def _ends_line(source: Cursor) -> bool:
    """In a formula, `\\;` is a space, unless it is the last thing on its line."""
    ahead = source.ahead()
    return next(ahead, source.peek()).kind == "$" and "\n" in next(ahead, source.peek()).text


def _comment(line: int, source: Cursor, sheet: Sheet) -> None:
    is_beside = source.accept("*")
    place = plain_text(source.option() or []) if is_beside else ""
    sheet.remark(source.argument(), line)
    if place not in ("h", "f"):
        sheet.finish()


def _heading(label: str, line: int, source: Cursor, sheet: Sheet) -> None:
    sheet.start("step", line, letters(f"{label}: ", line))
    if source.has_group() and sheet.current:
        for token in source.argument():
            is_end = token.command == ";" and not token.math
            is_break = is_end or token.command in ("\\", "newline")
            sheet.current.tokens += letters("; ", line) if is_break else [token]
        sheet.finish()


def _side_comment(source: Cursor) -> list[Token]:
    inside = Cursor(source.option("()") or [])
    if inside.upcoming().command in _COMMENTS:
        inside.skip_blanks()
        inside.take(), inside.accept("*"), inside.option()
    return list(inside)


def _body(line: int, source: Cursor, sheet: Sheet) -> None:
    if not source.has_group():
        raise LatexError("this block has no body in braces", line, "Put { and } around its steps.")
    while source.peek().is_blank:
        if (blank := source.take()).kind == "comment":
            sheet.write(blank, source)
    set_rows(Cursor(source.argument()), sheet)
    sheet.finish()


def _block(name: str, has_else: bool, line: int, source: Cursor, sheet: Sheet) -> None:
    source.accept("*")
    remark = _side_comment(source)
    head = [] if name in ("Else", "Other", "Begin") else source.argument()
    if name == "Repeat":
        _repeat("until", head, remark, line, source, sheet)
        return
    if name in ("Else", "ElseIf"):
        _reopen(line, sheet)
        sheet.branch("else" if name == "Else" else "else if", line, head)
    else:
        sheet.open("otherwise" if name == "Other" else _KINDS.get(name, ""), line, head)
    sheet.remark(remark, line)
    _body(line, source, sheet)
    if has_else:
        remark = _side_comment(source)
        sheet.branch("else", source.upcoming().line or line)
        sheet.remark(remark, sheet.rows[-1].line)
        _body(line, source, sheet)
    sheet.close(source.line)


def _reopen(line: int, sheet: Sheet) -> None:
    """An `\\Else` is a command of its own, after the `\\If` has ended."""
    rows = sheet.rows
    at = next((n for n in reversed(range(len(rows))) if rows[n].kind != "remark"), None)
    if at is None or rows[at].kind != "end" or plain_text(rows[at].tokens) != "if":
        raise LatexError("this ELSE belongs to no IF", line, "Put it right after an \\If's block.")
    rows[at].kind, rows[at].tokens = "remark", []
    sheet.blocks.append("if")


def _repeat(
    kind: str, test: list[Token], remark: list[Token], line: int, source: Cursor, sheet: Sheet
) -> None:
    sheet.open("repeat", line)
    sheet.remark(remark, line)
    _body(line, source, sheet)
    sheet.close(source.line)
    sheet.add(kind, line, test)  # The test is written first, so that is its place in the file.
    if source.peek().char == "(":
        sheet.remark(_side_comment(source), line)


def _own_block(name: str, line: int, source: Cursor, sheet: Sheet) -> None:
    title, space = source.argument(), letters(" ", line)
    after = source.argument() if name == "@loop" else []
    remark = _side_comment(source)
    if name == "@repeat":
        kind = "again while" if "while" in plain_text(title).lower() else "until"
        _repeat(kind, source.argument(), remark, line, source, sheet)
        return
    if name == "@block":
        is_routine = header_of(title, line)[0] == "function"
        head, remark = (remark, []) if is_routine else ([], remark)
    else:
        head = source.argument()
    if name == "@program" and not plain_text(title).strip():
        title = letters("function", line)
    kind, rest = header_of([*title, *space, *head, *space, *after], line)
    sheet.open("loop" if kind == "repeat" else kind, line, rest)
    sheet.remark(remark, line)
    _body(line, source, sheet)
    sheet.close(source.line)
