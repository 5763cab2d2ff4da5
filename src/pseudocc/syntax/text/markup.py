"""Takes Markdown and comments off the lines of a file."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pseudocc.diagnostics import Diagnostic, InputError, Span
from pseudocc.dialects import DIALECTS
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.parser import parse
from pseudocc.syntax.text import latex, typography
from pseudocc.syntax.text.line import Line

_ENGLISH = DIALECTS["english"]
_FENCE = re.compile(r"\s*(```|~~~)[^`]*$|\s*</?pre>\s*$")
_RULE = re.compile(r"\s*([-=_*~#/]\s*){3,}$")
_BULLET = re.compile(r"(?:[-*+–]|o(?=\t))(?:[ \t]+(?![=<>])|$)|[•◦▪‣●○■·\uf0b7][ \t]*")
_EMPHASIS = re.compile(
    r"(?<![\w)\]*])(\*\*|__)(?=\S)(.+?)(?<=\S)\1(?!\w)|(?<![\w)\]*])(\*)(\w+)\*(?![\w(])"
)
_ITALIC = re.compile(r"(?<!\w)_([^\W_]+)_(?![^\W\d])")
_BOLD_LABEL = re.compile(
    r"(?i)(\s*(?:[-*+] +|(?:\*\*)?(?:step )?\w{1,4}(?:\.\d+)*[.):](?:\*\*)? +)*)"
    r"\*\*(step \w+[.:] )?([^\W\d][\w' /-]*?)(?:[:.]\*\*|\*\* ?:) *(.*)"
)
_MEANINGFUL_LABEL = re.compile(
    r"(?i)(?:if|else|otherwise|then|yes|no|true|false|for|while|repeat|until|do|case|step|function"
    r"|procedure|algorithm|end|stop|start|begin)\b"
)
_ASIDE = re.compile(r"> +([^\W\d].*)|([*_])([^\W\d_][^*_]* [^*_]*[^\s*_])\2")
_ROUTINE_HEADING = re.compile(r"##+ +((?:function|procedure):? +`?\w+ ?\(.*\)`?):?", re.I)
_MAIN_HEADING = re.compile(r"##+ +main\b", re.I)
_TAGS = re.compile(r"</?(?:br|b|i|p|code|strong|em) ?/?>(?=\W|$)|<(?:b|strong|code)>(?=.*</)|\s\\$")
_ENTITY = re.compile(r"&(?:nbsp|emsp|ensp|lt|gt|le|ge|ne|amp|larr);")
_COMMENT = re.compile(r"/\*|//|#|[▷▹►⊳]|⟨⟨|《|<!--|\(\*(?=\s)|^\s*(?:--|%|REM\b|')(?=\s)")
_IN_BRACES = re.compile(r"(?:^\s*|\s\s)\{\s*([A-Za-z][a-z']*(?:,? [A-Za-z'-]+){2,}\.?)\s*\}$")
_AS_IN_PASCAL = re.compile(r"(?:^\s*|(?<![=,∪∩\\])(?<! in) )\{ ?((?:\w+ ){3}[^{}:|∈]*)\}$")
_IN_BRACKETS = re.compile(r"(?:^|(?<=\s))\[(End of [\w .]+)\]\.?$", re.I)
_BLOCK_ENDS = {"/*": "*/", "<!--": "-->", "(*": "*)", "⟨⟨": "⟩⟩", "《": "》"}
_WHOLE_PRINT = re.compile(r"\s*print\(.*\)\s*")
_WORD = re.compile(r"[^\W\d]\w*")


def clean(raw: list[str], slashes_divide: bool = True) -> list[Line]:
    """The lines that hold text or comments. Where there are fences, the rest is comment.

    With `slashes_divide`, a `//` between two pieces of code is an operator.
    """
    fenced = sum(bool(_FENCE.match(text)) for text in raw) >= 2
    is_quoted = all(text.startswith(">") for text in raw if text)
    lines: list[Line] = []
    inside = gap = False
    texts = raw if fenced else latex.with_plain_formulas(list(_with_routines(raw)))
    for number, (written, text) in enumerate(zip(raw, texts, strict=True), start=1):
        span, text = Span(number, written), text[is_quoted:]
        if _FENCE.match(text):
            inside = not inside
        elif not text.strip() or (
            _RULE.match(text) and text.strip() != "/**" and "*/" not in text and "/*" not in text
        ):
            gap = True
        else:
            is_prose = not inside if fenced else _is_aside(text)
            comments = (text.strip().strip("#*>_").strip(),) if is_prose else ()
            doubts = _doubts_of_prose(span, fenced) if is_prose else ()
            lines.append(Line(span, "" if is_prose else text, "", comments, None, gap, doubts))
            gap = False
    return [_without_markup(line) for line in _without_comments(lines, slashes_divide)]


def reads_as_code(text: str) -> bool:
    """Whether a line among prose is plainly a statement."""
    text = typography.plain(text)
    if text[:1].isupper() and text.endswith((".", ":")):
        return False
    found = parse(text, _ENGLISH, ("line", "opener", "mark"))
    match found.values("line")[:1]:
        case (t.Evaluate(t.Name() | t.Number() | t.Text()) | t.Print(()),):
            if not found.values("opener"):
                return False  # A heading such as `Example` or `Output`.
    return found.cost() < 6


def _doubts_of_prose(span: Span, fenced: bool) -> tuple[Diagnostic, ...]:
    if not fenced:
        hint = "Start it with // to say so."
        return (Diagnostic("note", "this line is taken as a remark", span, hint),)
    if reads_as_code(span.text):
        message = "this line is outside the code fences, so it is taken as a remark"
        return (Diagnostic("warning", message, span, "Move it inside them if it is a step."),)
    return ()


def _with_routines(raw: list[str]) -> Iterator[str]:
    """`## Function gcd(a, b)` is a header, and its section is its block."""
    margin = ""
    for text in raw:
        if heading := _ROUTINE_HEADING.fullmatch(text):
            text, margin = heading[1], "    "
        elif margin and _MAIN_HEADING.match(text):
            text = "procedure main()"
        else:
            text = margin + text
        yield text


def _is_aside(text: str) -> bool:
    """A quotation, or a sentence all in italics, that is no statement."""
    match = _ASIDE.fullmatch(text.strip())
    words = match and typography.plain(match[1] or match[3])
    return bool(words) and parse(words or "", _ENGLISH, ("line", "opener", "mark")).cost() > 8


def _without_label(line: Line) -> Line:
    """In `**Report**: print x`, the bold words only name the step."""
    found = _BOLD_LABEL.fullmatch(line.text)
    if not found or _MEANINGFUL_LABEL.match(found[3]):
        return line
    start, step, label, rest = found.groups("")
    if rest and not _is_whole_step(rest.replace("**", "").replace("`", "")):
        return line
    if not rest and not (start.strip() and _is_only_name(label)):
        return line
    return replace(line, text=start + step + rest, comments=(label, *line.comments))


def _is_whole_step(text: str) -> bool:
    found = parse(typography.plain(text), _ENGLISH, ("line", "opener"))
    first = next(iter(found.values("line")), None)
    is_value = isinstance(first, t.Evaluate) and not isinstance(first.expression, t.Builtin)
    return text.endswith("?") or (found.cost() < 9 and not is_value)


def _is_only_name(label: str) -> bool:
    is_heading = re.match(r"(?i)(inputs?|outputs?|loop|return|print)$", label)
    return not is_heading and not _is_whole_step(label)


def _without_markup(line: Line) -> Line:
    line = _without_label(line)
    text = "".join(
        piece if is_string else _TAGS.sub("", _ENTITY.sub(_entity, piece)).replace("`", "")
        for is_string, piece in typography.pieces(line.text)
    )
    for match in reversed(list(_EMPHASIS.finditer(typography.masked(text)))):
        start, end = match.span(2 if match[2] else 4)
        text = text[: match.start()] + text[start:end] + text[match.end() :]
    for match in reversed(list(_ITALIC.finditer(typography.masked(text)))):
        text = text[: match.start()] + match[1] + text[match.end() :]
    body = text.lstrip()
    margin = text[: len(text) - len(body)]
    while bullet := _BULLET.match(body):
        # A bullet takes no room of its own, unless it is nested in another.
        margin += bullet.group()[2:] + " " * 2 * bool(_BULLET.match(body, bullet.end()))
        body = body[bullet.end() :]
    return replace(line, text=body.rstrip(), margin=margin)


def _entity(match: re.Match[str]) -> str:
    import html

    spaces = {"&emsp;": "    ", "&ensp;": "  ", "&nbsp;": " "}
    return spaces.get(match[0]) or html.unescape(match[0])


def _without_comments(lines: list[Line], slashes_divide: bool) -> Iterator[Line]:
    code_words = Counter(
        word for line in lines for word in _WORD.findall(_COMMENT.split(line.text)[0].lower())
    )
    closing, opened = "", Span(0)
    has_brace_blocks = any(line.text.rstrip().endswith("{") for line in lines)
    is_pascal = any(":=" in line.text for line in lines) and not has_brace_blocks
    for line in lines:
        code, rest, comments = "", line.text, list(line.comments)
        doubts = line.doubts
        while rest:
            if closing:
                comment, closed, rest = rest.partition(closing)
                comments.append(comment.strip().strip("*"))
                closing = "" if closed else closing
                continue
            start = _comment_start(rest, code_words, slashes_divide)
            if start and start.group() == "//" and not slashes_divide:
                doubts += _doubts_of_slashes(line.span, rest, start, code_words)
            if start is None:
                code, rest = code + rest, ""
                continue
            code, rest = code + rest[: start.start()], rest[start.end() :]
            closing, opened = _BLOCK_ENDS.get(start.group(), ""), line.span
            if not closing:
                comments.append(rest.lstrip("#/"))
                rest = ""
        is_alone = code.startswith("{") and not line.margin and not has_brace_blocks
        remark = _IN_BRACES.search(code) or ((is_pascal or is_alone) and _AS_IN_PASCAL.search(code))
        if aside := _IN_BRACKETS.search(code):
            code, comments = code[: aside.start()], [aside[1], *comments]
        elif remark and (is_alone or parse(remark[1], _ENGLISH, ("line",)).cost() > 3):
            code, comments = code[: remark.start()], [remark[1], *comments]
        kept = tuple(comment.strip() for comment in comments if comment.strip())
        yield replace(line, text=code.rstrip(), comments=kept, doubts=doubts)
    if closing:
        raise InputError("this comment is never closed", opened, f"End it with {closing}")


def _doubts_of_slashes(
    span: Span, text: str, slashes: re.Match[str], code_words: Counter[str]
) -> tuple[Diagnostic, ...]:
    before, after = text[: slashes.start()], text[slashes.end() :]
    if not before.strip() or not _is_division(before, after, code_words):
        return ()
    message = f'in this style "//{after.rstrip()}" is a comment'
    return (Diagnostic("note", message, span, "To divide, write DIV."),)


def _comment_start(
    text: str, code_words: Counter[str], slashes_divide: bool
) -> re.Match[str] | None:
    masked = typography.masked(text)
    for match in _COMMENT.finditer(masked):
        before, after = text[: match.start()], text[match.end() :]
        if not before.strip():
            return match
        if match.group() == "#" and _is_literal_hash(before, after):
            continue
        # A comment in brackets that end on its line would leave them open.
        may_divide = slashes_divide or _is_in_brackets(masked[: match.start()])
        if match.group() == "//" and may_divide and _is_division(before, after, code_words):
            continue
        return match
    return None


def _is_in_brackets(before: str) -> bool:
    return sum(map(before.count, "([")) > sum(map(before.count, ")]"))


def _is_literal_hash(before: str, after: str) -> bool:
    """`if c is #`, `print #`."""
    last = before.split()[-1].lower()
    wants_value = last in ("is", "to", "equals", "print", "not", "and", "step") or last[-1] in "=#"
    return not before.endswith("  ") and (wants_value or not after.strip() or before[-1].isalnum())


def _is_division(before: str, after: str, code_words: Counter[str]) -> bool:
    """`n // 2` divides, if it is spaced like an operator and what follows is all code."""
    spaces = len(before) - len(before.rstrip()), len(after) - len(after.lstrip())
    after = re.split("#|//", after)[0]
    words = _WORD.findall(typography.masked(after).lower())
    if spaces not in ((0, 0), (1, 1)) or not all(code_words[word] for word in words):
        return False
    if _WHOLE_PRINT.fullmatch(before) and not _is_in_brackets(before):
        return False
    if re.search(r"(?<![\w.])[01]\s*$|[\"']\s*$|←", before) and not re.match(r"\s*[\d(]", after):
        return False
    text = typography.plain(re.sub(r"^\W*(step\s*)?[\d.:)]+", "", f"{before}//{after}", flags=re.I))
    return parse(text, _ENGLISH, ("line", "opener")).cost() < 6
