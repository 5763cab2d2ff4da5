"""LaTeX's `algorithmic` and `algpseudocode`, to the plain lines that they print."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from pseudocc.diagnostics import Diagnostic, InputError, Span
from pseudocc.syntax.text import markup, typography
from pseudocc.syntax.text.line import Line

_SIGNAL = re.compile(
    r"^\s*\\(begin\{algorithm|(state|require|kwin)\b|(if|for|while|function|procedure)\s*\{)", re.I
)
_BEGIN = re.compile(r"\\begin\{algorithm")
_COMMAND = re.compile(r"\\([a-zA-Z]+\*?|.)")
_ARGUMENTS = re.compile(r"(?:\[[^\]]*\]|\{[^{}]*\})+")
_REMARK = re.compile(r"\[([^\]]*)\]")
_SUBSCRIPT = re.compile(r"\b([a-zA-Z])_(?:([a-z0-9])\b|\{([^{}]*)\})")
_BREAK, _NOTE = "\x01", "\x02"
# Commands that start a line. Each {} takes one argument.
_LINES = {
    "state": "", "statex": "", "if": "if {} then", "elsif": "else if {} then", "else": "else",
    "elseif": "else if {} then", "for": "for {} do", "forall": "for each {} do",
    "foreach": "for each {} do", "while": "while {} do", "repeat": "repeat", "until": "until {}",
    "loop": "loop", "function": "function {}({})", "procedure": "procedure {}({})",
    **{f"end{name}": f"end {name}" for name in "if for while loop function procedure".split()},
}  # fmt: skip
_DESCRIPTIONS = {
    "require": "Require", "ensure": "Ensure", "input": "Input", "output": "Output",
    "kwin": "Input", "kwout": "Output", "kwdata": "Data", "kwresult": "Result",
}  # fmt: skip
_BESIDE = re.compile(r"\\(?:caption(?!\w)|(?i:require|ensure|kw(?:in|out|data|result))\b)")
"""What belongs to an algorithm although it may stand outside its `algorithmic`."""
_INLINE = {
    "call": "{}({})", "frac": "(({}) / ({}))", "dfrac": "(({}) / ({}))", "sqrt": "sqrt({})",
    "pmod": " (mod {})", "comment": _NOTE + "{}" + _NOTE, "caption": _NOTE + "{}" + _NOTE,
    "gets": " <- ", "leftarrow": " <- ", "longleftarrow": " <- ", "coloneqq": " := ",
    "leftrightarrow": " <-> ", "rightarrow": " -> ", "neq": " != ", "ne": " != ", "leq": " <= ",
    "le": " <= ", "leqslant": " <= ", "geq": " >= ", "ge": " >= ", "geqslant": " >= ", "lt": " < ",
    "gt": " > ", "times": " * ", "cdot": " * ", "ast": " * ", "div": " / ", "bmod": " mod ",
    "land": " and ", "wedge": " and ", "lor": " or ", "vee": " or ", "lnot": " not ",
    "neg": " not ", "lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "lvert": "|",
    "rvert": "|", "vert": "|", "mid": " divides ", "infty": " infinity ", "ldots": "...",
    "dots": "...", "cdots": "...", "emptyset": "∅", "varnothing": "∅", "notin": " not in ",
    "equiv": " == ", "oplus": " xor ", "floor": "⌊{}⌋", "ceil": "⌈{}⌉", "abs": "abs({})",
    "%": "%", "_": "_", "&": "&", "#": "#", "$": "$", "{": "{", "}": "}", "\\": _BREAK,
    "textbackslash": "\\", "cup": " ∪ ", "langle": "[", "rangle": "]",
    **dict.fromkeys(("left", "right", "big", "bigl", "bigr", "!", "displaystyle", "centering"), ""),
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " "),
}  # fmt: skip
_WORDS = ("textbf", "textit", "text", "textrm", "texttt", "textsc", "textsf", "mbox", "emph")
_NAMES = ("mathit", "mathrm", "mathbf", "mathsf", "mathtt", "operatorname", "mathop", "mathbin")
_DROPPED = ("begin", "end", "label", "usepackage", "documentclass", "vspace", "hspace")


def is_latex(raw: list[str]) -> bool:
    """Whether a line starts with a command of these packages."""
    return any(_SIGNAL.match(text) for text in raw)


def clean(raw: list[str]) -> list[Line]:
    """The printed lines of the algorithms, and the plain statements around them."""
    lines: list[Line] = []
    outside: list[Span] = []
    is_wrapped = any(_BEGIN.search(text) for text in raw)
    environment = "{algorithmic}" if any("\\begin{algorithmic}" in x for x in raw) else "{algorithm"
    inside, is_paper = not is_wrapped, any("\\begin{document}" in text for text in raw)
    subscripts = [match for text in raw for match in _SUBSCRIPT.finditer(text)]
    arrays = {m[1] for m in subscripts if not re.fullmatch(r"\d+|\\?\w\w.*", m[2] or m[3])}
    for span, source, comment in _whole_commands(raw):
        source = _SUBSCRIPT.sub(
            lambda m: f"{m[1]}[{m[2] or m[3]}]" if m[1] in arrays else m[0], source
        )
        inside = inside or f"\\begin{environment}" in source
        command = _COMMAND.match(source.lstrip())
        is_step = not is_paper and command and command[1].lower() in _LINES
        if inside or is_step or _BESIDE.search(source):
            lines += _split(span, _printed(span, source), comment)
        elif source.strip() and not source.lstrip().startswith(("\\", "}")):
            outside.append(span)
        inside = inside and not (is_wrapped and f"\\end{environment}" in source)
    return sorted([*lines, *_around(outside, is_paper)], key=lambda line: line.span.line)


def _around(outside: list[Span], is_paper: bool) -> Iterator[Line]:
    """A paragraph beside an algorithm is code if most of it reads so, except in a whole paper."""
    for _, run in itertools.groupby(enumerate(outside), lambda pair: pair[1].line - pair[0]):
        spans = [span for _, span in run]
        texts = [_expand_in_line(span) for span in spans]
        is_code = [markup.reads_as_code(text) for text in texts]
        if not is_paper and sum(is_code) * 2 >= len(spans):
            for line in markup.clean(texts):
                yield replace(line, span=spans[line.span.line - 1], doubts=())
        elif not is_paper or any(is_code):
            span = spans[is_code.index(True) if any(is_code) else 0]
            message = "this paragraph is outside the algorithm, so it is left out"
            hint = "Move it inside if it is a step."
            doubt = Diagnostic("warning" if any(is_code) else "note", message, span, hint)
            yield Line(span, "", doubts=(doubt,))


def _expand_in_line(span: Span) -> str:
    """A line with no mathematics in it is as it was typed."""
    if not re.search(r"\$.*\$", typography.masked(span.text)):
        return span.text
    return re.sub(f"[{_BREAK}{_NOTE}]", " ", _printed(span, span.text))


def _printed(span: Span, source: str) -> str:
    try:
        return _expand(_plain_quotes(source))
    except RecursionError:
        raise InputError("the braces here nest too deeply", span) from None


def _whole_commands(raw: list[str]) -> Iterator[tuple[Span, str, str]]:
    """The lines without `%` comments, joined where an argument runs on."""
    start, source, comments = None, "", []
    for number, text in enumerate(raw, start=1):
        code, *comment = re.split(r"(?<!\\)%", text, maxsplit=1)
        start, source = start or Span(number, text), f"{source} {code}"
        comments += comment
        braces = re.sub(r"\\.", "", source)
        if braces.count("{") <= braces.count("}"):
            yield start, source, " ".join(comments).strip("% ")
            start, source, comments = None, "", []
        elif number - start.line > 10:
            break
    if start:
        raise InputError("a { on this line is never closed", start, "Add the missing }.")


def _plain_quotes(source: str) -> str:
    source = re.sub(r"``(.*?)(?:''|\")", r'"\1"', source)
    return re.sub(r"`(.*?)'", r"'\1'", source)


def _split(span: Span, printed: str, comment: str) -> Iterator[Line]:
    for part in printed.split(_BREAK):
        pieces = part.split(_NOTE)
        notes = tuple(" ".join(note.split()) for note in (*pieces[1::2], comment) if note.strip())
        text = "".join(pieces[::2]).strip()
        if text or pieces[1:]:
            comment = ""
            yield Line(
                span, re.sub(r"(?i)^for each (each|all) ", "for each ", text), comments=notes
            )
    if comment:
        yield Line(span, "", comments=(comment,))


def _argument(source: str, at: int) -> tuple[str, int]:
    """The group or single character at `at`, and where it ends."""
    at += len(source[at:]) - len(source[at:].lstrip())
    if source[at : at + 1] != "{":
        return source[at : at + 1], at + 1
    depth = 0
    for brace in re.compile(r"\\.|[{}]").finditer(source, at):
        depth += {"{": 1, "}": -1}.get(brace.group(), 0)
        if depth == 0:
            return source[at + 1 : brace.start()], brace.end()
    return source[at + 1 :], len(source)


def _expand(source: str) -> str:
    printed, at = "", 0
    while at < len(source):
        if command := _COMMAND.match(source, at):
            text, at = _command(command[1], source, command.end())
        elif source[at] == '"' and (end := source.find('"', at + 1)) > 0:
            text, at = re.sub(r"\\([%_&#${} ])", r"\1", source[at : end + 1]), end + 1
        elif source[at : at + 2] in ("^{", "_{"):
            inner, end = _argument(source, at + 1)
            text, at = _script(source[at], _expand(inner)), end
        else:
            text, at = {"$": "", "{": "", "}": "", "~": " "}.get(source[at], source[at]), at + 1
        printed += text
    return printed


def _script(sign: str, inner: str) -> str:
    if sign == "^":
        return f"^({inner})"
    return f"_{inner}" if inner.isalnum() else f"[{inner}]"


def _command(written: str, source: str, at: int) -> tuple[str, int]:
    name = written.lower().removesuffix("*") or written
    if name in _DESCRIPTIONS and "\\state" not in source[:at].lower():
        return f"{_BREAK}{_DESCRIPTIONS[name]}: ", at
    if name in _DROPPED:
        arguments = _ARGUMENTS.match(source, at)
        return "", arguments.end() if arguments else at
    if name in _LINES and (remark := _REMARK.match(source, at)):
        note = _NOTE + _expand(remark[1]) + _NOTE
        text, end = _command(written, source[remark.end() :], 0)
        return text.removesuffix(_BREAK) + note + _BREAK, remark.end() + end
    if name in _LINES:
        template = _BREAK + _LINES[name] + " "
    elif name in _WORDS or name in _NAMES:
        template = " {} " if name in _WORDS else "{}"
    else:
        template = _INLINE.get(name, f" {written.lower()} ")
    first, *rest = template.split("{}")
    for following in rest:
        argument, at = _argument(source, at)
        first += _expand(argument).strip() + following
    # What follows a header is the first line of its block.
    return first + _BREAK * bool(_LINES.get(name) and "\\comment" not in source[at:].lower()), at
