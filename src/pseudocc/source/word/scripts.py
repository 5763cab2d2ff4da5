"""Raised and lowered text, written on one line: a power, an index or part of a name.

What a script means depends on the text around it, so it is first marked, with control characters
that XML cannot hold, and spelt out when all the lines are known.
"""

import itertools
import re

from pseudocc.source.word.remarks import DocumentLine, Unreadable
from pseudocc.source.word.styles import Script

_OPEN = {"superscript": "\x01", "subscript": "\x02"}
_CLOSE = "\x03"
_MARK = re.compile("([\x01-\x03])")
_SUBSCRIPT = re.compile(r"(?<!\w)(\w+)(?:\[|\x02\s*([^\x01-\x03]*))")
_NAME_PART = re.compile(r"\d+|[^\W\d_]{2,}\d*")
_LAST_WORD = re.compile(r"(?<![\w.])[\w.]+$")
_ATOM = re.compile(r"\d+(\.\d+)?|[^\W\d]\w*|\([^()]*\)")
_STRINGS = re.compile(r"""["“„][^"“”]*(["“”])?|(?<![\w\])])['‘](?:[^'’]|['’]\w)*(['’])?""")
_SMALL = {
    "\x01": dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True)),
    "\x02": dict(zip("0123456789+-−=()ni", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙᵢ", strict=True)),
}
_SIGNS = {"\x01": "^", "\x02": "_"}
_LONGEST_LINE = 1_000


def marked(text: str, script: Script) -> str:
    return _OPEN[script] + text + _CLOSE if script else text


def grouped(text: str) -> str:
    """The expression, in brackets unless it is one term."""
    text = text.strip()
    return text if _ATOM.fullmatch(text) else f"({text})"


def spell_out(lines: list[DocumentLine]) -> None:
    """`x₁` is the name `x1`, unless the program also has `xᵢ` or `x[i]`."""
    scripted = [line for line in lines if _CLOSE in line.text]
    arrays = {
        match[1]
        for line in (lines if scripted else ())
        for match in _SUBSCRIPT.finditer(line.text)
        if not _NAME_PART.fullmatch((match[2] or "").strip())
    }
    for line in scripted:
        try:
            line.text = _spelt(line.text, arrays)
        except Unreadable as part:
            line.remarks.append(part.remark)
        line.text = _MARK.sub("", line.text)


def _spelt(text: str, arrays: set[str]) -> str:
    done = ""
    outer: list[tuple[str, str]] = []
    for piece, following in itertools.pairwise([*_MARK.split(text), ""]):
        if piece in _OPEN.values():
            outer.append((done, piece))
            done = ""
        elif piece == _CLOSE and outer:
            before, kind = outer.pop()
            if len(before) > _LONGEST_LINE:
                raise Unreadable("a line this long", "Write one statement on each line.")
            done = before + _spelling(before, kind, done, following, arrays)
        else:
            done += piece
    return done


def _spelling(before: str, kind: str, small: str, after: str, arrays: set[str]) -> str:
    script = small.strip()
    is_ordinal = script == "th" or (before[-1:].isdigit() and script in ("st", "nd", "rd"))
    if is_ordinal or not any(map(str.isalnum, before)) or not any(map(str.isalnum, script)):
        return small
    if any(not match.lastindex for match in _STRINGS.finditer(before)):
        if all(letter in _SMALL[kind] for letter in script):
            return small.translate(str.maketrans(_SMALL[kind]))
        return _SIGNS[kind] + grouped(script)
    gap = " " if small[-1].isspace() or after[:1].isalnum() else ""
    if kind == _OPEN["superscript"]:
        return f"^{grouped(script)}{gap}"
    base = match[0] if (match := _LAST_WORD.search(before)) else ""
    if base[:1].isdigit():
        raise Unreadable("a subscript on a number", "Write the number in base 10.")
    if base and base not in arrays and _NAME_PART.fullmatch(script):
        return ("" if script.isdigit() else "_") + script + gap
    return f"[{script}]{gap}"
