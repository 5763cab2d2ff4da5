"""Steps as Knuth writes them, `E1. [Find remainder.] Divide m by n.`, one sentence to a line."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pseudocc.syntax.text import typography
from pseudocc.syntax.text.line import Line

_STEP = re.compile(
    r"(?:[Ss]tep )?([A-Z])(\d{1,2})(?:\.(?: +|$)|[.:]? *(?=\[[A-Z]\w+[ .?]))"
    r"(?:\[((?:[^][]|\[[^][]*\])*)\]\.? *)?"
)
_TITLE = re.compile(r"(Algorithm [A-Z](?: ?\(.*?\))?)\.(?: +|$)(.*)")
_GIVEN = re.compile(r"Given (.*?), (?:this algorithm|we|find|compute|calculate|determine)\b.*")
_HEADING = re.compile(r"(?i)(inputs?|outputs?|given) ?:")
_PERFORMING = re.compile(r"Perform (steps? (?:\d+ \w+ )?(\d+) for [^;]*?)(?:\.|; then (.*))")
_END_MARK = re.compile(r"\s*[▮∎■█▌❚□]$")
_BOUNDARY = re.compile(r"(?<=[^.]\.) +(?=[A-Z(])|(?<=[.?!]\)) +|(?<=;) +(?=otherwise\b|if\b)")
_GOING = r"(?i:(?:go(?: back| on)?|return|skip|jump|proceed) to (?:step )?|steps? )"


def has_steps(lines: list[Line]) -> bool:
    """`S1:` with no name in brackets is short for "step 1", as are the numbers under it."""
    found = [step for line in lines if (step := _STEP.match(line.text))]
    counts_up = len(found) > 1 and int(found[1][2]) == int(found[0][2]) + 1
    return counts_up and any(step[1] != "S" or step[3] for step in found)


def steps(lines: list[Line]) -> list[Line]:
    """The steps of one algorithm keep only their numbers, so that `steps 2 to 4` finds them."""
    letters = "".join(sorted({step[1] for line in lines if (step := _STEP.match(line.text))}))
    mention = re.compile(
        rf"({_GOING}| (?:to|through|and) (?={letters[0]}\d+\b))([{letters}])(\d+)\b"
    )

    def plain_mention(found: re.Match[str]) -> str:
        is_jump = not found[1].lower().startswith(("step", " "))
        if letters[1:]:
            return f"go to {found[2]}{found[3]}" if is_jump else found[0]
        return f"go to step {found[3]}" if is_jump else found[1] + found[3]

    written: list[Line] = []
    after: dict[str, Line] = {}  # What follows a loop, by the last of its steps.
    has_inputs = any(_HEADING.match(line.text) for line in lines)
    for line in _unwrapped(lines):
        if step := _STEP.match(line.text):
            label = step[1] * bool(letters[1:]) + str(int(step[2]))
            text = _END_MARK.sub("", line.text[step.end() :])
            for found in reversed(list(mention.finditer(typography.masked(text)))):
                text = text[: found.start()] + plain_mention(found) + text[found.end() :]
            if (loop := _PERFORMING.fullmatch(text)) and not letters[1:]:
                text = f"Repeat {loop[1]}."
                after[loop[2]] = Line(line.span, loop[3] or "", line.margin, label=f"{loop[2]}a")
            comments = (*filter(None, [step[3]]), *line.comments)
            written += _sentences(replace(line, text=text, label=label, comments=comments))
            written += [after[label]] if label in after and after[label].text else []
        elif title := _TITLE.fullmatch(line.text):
            given = None if has_inputs else _GIVEN.fullmatch(title[2])
            text = f"Given: {given[1]}" if given else ""
            written.append(replace(line, text=text, comments=(*line.comments, line.text)))
        else:
            written.append(line)
    return written


def _unwrapped(lines: list[Line]) -> Iterator[Line]:
    """A step runs on to the next, or to a gap, if its lines end as a sentence does."""
    paragraphs: list[list[Line]] = []
    for line in lines:
        is_new = line.after_gap or any(each.match(line.text) for each in (_STEP, _TITLE, _HEADING))
        if is_new or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(line)
    for first, *rest in paragraphs:
        text = " ".join(line.text for line in (first, *rest) if line.text)
        is_prose = _END_MARK.sub("", text).endswith((".", ".)")) and not first.text.endswith(":")
        if is_prose and (_STEP.match(first.text) or _TITLE.match(first.text)):
            comments = tuple(comment for line in (first, *rest) for comment in line.comments)
            yield replace(first, text=text, comments=comments)
        else:
            yield from (first, *rest)


def _sentences(line: Line) -> Iterator[Line]:
    """An `If` reaches to the end of its sentence. A sentence in parentheses is a remark."""
    masked, start = typography.masked(line.text), 0
    texts, comments = [], list(line.comments)
    for end in [*(found.start() for found in _BOUNDARY.finditer(masked)), len(masked)]:
        if masked.count("(", start, end) > masked.count(")", start, end) and end < len(masked):
            continue
        sentence, start = line.text[start:end].strip(), end
        if re.fullmatch(r"\(.*[.?!]\)|\([A-Z][a-z]* .*\)\.?", sentence):
            comments.append(sentence.rstrip(".")[1:-1])
        elif sentence:
            texts.append(sentence.rstrip(";"))
    first, *rest = texts or [""]
    yield replace(line, text=first, comments=tuple(comments))
    yield from (Line(line.span, text, line.margin) for text in rest)
