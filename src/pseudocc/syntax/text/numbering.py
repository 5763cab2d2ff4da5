"""Takes step and line numbers off lines, and keeps the nesting that they show."""

import itertools
import re
from dataclasses import replace

from pseudocc.syntax.text import knuth
from pseudocc.syntax.text.line import Line

_NUMBER = r"\d{1,4}(?:\.\d{1,3})*(?:\.?[a-z](?=[.:)\s]))?"
_STEP = re.compile(
    r"(?:step\s*[-–#]?\s*|line\s+(?=\d+\s+\w)"
    r"|s(?=\d+[.:]\s+(?!integer|int|real|string|char|boolean|array)\w))"
    rf"({_NUMBER})\s*(?:[.:)]+-?|[-−–—=]>?(?=\s)|→|(?=\s|$))",
    re.I,
)
_LISTED = re.compile(
    rf"\(?({_NUMBER})(?:\.?\)|\.(?!\d|\.))|\[(\d+)\]|(\d+(?:\.\d+)+)(?::(?=\s)|(?=\s+\w))"
)
_BARE = re.compile(r"(\d{1,4})(?:\s?[:|]|\s*[-–](?=\s|[A-Z][a-z])|(?=\s|$))")
_LETTERED = re.compile(r"\(?([a-z]|[ivx]{2,4})[.)](?=\s+[^\s=])", re.I)
_SELECTION = re.compile(r"(case|switch|select)\b", re.I)
_CONTINUES_STEP = re.compile(r"\[?(else|otherwise|end|until|next\b|\})", re.I)
_REMARK = re.compile(r"\[([A-Z][^\[\]]*)\]\.?\s*")
_LEVEL = "    "


def strip(lines: list[Line]) -> list[Line]:
    """The lines without their numbers, which become labels."""
    if knuth.has_steps(lines) and not any(_LISTED.match(line.text) for line in lines):
        return knuth.steps(lines)
    code = [line for line in lines if line.text]
    bare = [line for line in code if _BARE.match(line.text)]
    in_selection = bare and any(_SELECTION.match(x.text) for x in code[: code.index(bare[0])])
    patterns = [_STEP, _LISTED]
    # Books may number the lines of a procedure, and leave the rest without.
    counts_up = [re.split(r"[-–\s]", line.text)[0] for line in bare[:2]] == ["1", "2"]
    if (len(bare) > len(code) / 2 or counts_up) and not in_selection:
        patterns.append(_BARE)
    matches = [next(filter(None, (p.match(x.text) for p in patterns)), None) for x in lines]
    first = next((at for at, match in enumerate(matches) if match), None)
    if first is None or any(_SELECTION.match(line.text) for line in lines[:first]):
        return lines
    matches = [m or _LETTERED.match(x.text) for m, x in zip(matches, lines, strict=True)]
    numbered = [(x, m) for x, m in zip(lines, matches, strict=True) if m]
    margin_of = _margins(numbered)
    stripped = [
        _unnumbered(line, match, margin_of[line.span.line]) if match else line
        for line, match in zip(lines, matches, strict=True)
    ]
    return _align_continuations(stripped)


def _label(match: re.Match[str]) -> str:
    return (next(filter(None, match.groups())).lstrip("0") or "0").lower()


def _gap(line: Line, match: re.Match[str]) -> str:
    rest = line.text[match.end() :]
    return rest[: len(rest) - len(rest.lstrip())]


def _margins(numbered: list[tuple[Line, re.Match[str]]]) -> dict[int, str]:
    """Each line's margin, as if all numbers were as wide as the first.

    Numbers of different widths either push their text along or are padded. Whichever account
    gives fewer distinct margins is the right one.
    """
    first = numbered[0][1].end()

    def margins(padded: bool) -> dict[int, str]:
        found = {}
        for line, match in numbered:
            depth = len(re.findall(r"\.\d|\d\.?[a-z]", _label(match)))
            depth += match.re is _LETTERED and line.margin == numbered[0][0].margin
            width = match.end() if padded and not depth else first
            gap = _gap(line, match) or " "
            found[line.span.line] = line.margin + " " * width + gap + _LEVEL * depth
        return found

    return min(margins(False), margins(True), key=lambda m: len({*map(_width, m.values())}))


def _width(margin: str) -> int:
    return len(margin.expandtabs(4))


def _unnumbered(line: Line, match: re.Match[str], margin: str) -> Line:
    text, comments = line.text[match.end() :].strip(), line.comments
    if remark := _REMARK.match(text):  # `3. [Initialize.] Set K := 1`
        text, comments = text[remark.end() :], (remark[1], *comments)
    return replace(line, text=text, margin=margin, comments=comments, label=_label(match))


def _align_continuations(lines: list[Line]) -> list[Line]:
    """Lines without a number belong to the step above them, even if they start left of its text."""
    runs = [list(run) for _, run in itertools.groupby(lines, key=lambda line: line.label is None)]
    aligned: list[Line] = []
    for run, following in itertools.pairwise([*runs, []]):
        if aligned and run[0].label is None:
            restarts = bool(following) and following[0].label == "1"
            shift = _shift(aligned[-1], [line for line in run if line.text], restarts)
            run = [
                replace(x, margin=" " * max(0, _width(x.margin) + shift)) if shift else x
                for x in run
            ]
        aligned += run
    return aligned


def _shift(step: Line, code: list[Line], restarts: bool) -> int:
    """How far right the lines under a step must move to stand where they belong."""
    least = min((_width(line.margin) for line in code), default=0)
    source = step.span.text.expandtabs(4)
    inset = least - (len(source) - len(source.lstrip()))
    is_indented, is_outside = inset > 0, inset < -1  # A number may be padded by one.
    if not code or (step.text and least > _width(step.margin)):
        return 0
    is_apart = is_outside or (not is_indented and (restarts or code[0].after_gap))
    if is_apart and not _CONTINUES_STEP.match(code[0].text):
        return 0  # Another procedure, or the program after it.
    outermost = [line for line in code if _width(line.margin) == least]
    # An `else` that has its own `if` among these lines does not continue the step.
    unowned = itertools.takewhile(lambda line: not re.match(r"(?i)if\b", line.text), outermost)
    is_level = not step.text or any(_CONTINUES_STEP.match(line.text) for line in unowned)
    is_under = is_indented and not _aligned_with(step, code[0])
    is_inside = not is_level and (is_under or step.text.endswith(":"))
    return _width(step.margin) - least + 2 * is_inside


def _aligned_with(step: Line, line: Line) -> bool:
    """Whether the line starts right under the step's text, and the step is no header."""
    is_header = re.match(r"(if|else|otherwise|for|while|repeat|do)\b", step.text, re.I)
    return not is_header and _width(line.margin) == _width(step.margin)
