"""What was heard as an outline, with a warning or an error for each line that is not sure."""

from collections.abc import Sequence
from dataclasses import replace

from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.reader.outline import Answered, is_vague, outline_of, steps_jumped_to
from pseudocc.reader.weighing import Heard
from pseudocc.syntax.outline import Outline
from pseudocc.syntax.wording import worded

SURE = 0.55
HOPELESS = 0.05
_REWORD = "Word it more plainly, such as `set x to a + b` or `if x is 0`."


def outline_heard(lines: Sequence[Heard]) -> Outline:
    outline = outline_of([_answered(each) for each in lines])
    labels = {statement.label for statement in outline.walk()}
    errors = [error for each in lines if (error := _error(each, labels))]
    refused = {error.span.line for error in errors if error.span}
    doubtful = (e for e in lines if e.sureness < SURE and e.line.span.line not in refused)
    return replace(outline, diagnostics=tuple(errors), doubts=tuple(map(_doubt, doubtful)))


def _answered(heard: Heard) -> Answered:
    """Only answers that leave the blocks as the chosen one does can take its place."""
    options = heard.options[: 1 + heard.rivals]
    shapes = [(each.nesting, each.rows[0].depth if each.rows else None) for each in options]
    alike = (each.rows for each, shape in zip(options, shapes, strict=True) if shape == shapes[0])
    return Answered(heard.line, tuple(alike), heard.sureness)


def _span(heard: Heard) -> Span:
    return Span(heard.line.span.line, heard.line.span.text)


def _error(heard: Heard, labels: set[str | None]) -> Diagnostic | None:
    if not heard.options or heard.sureness < HOPELESS:
        return Diagnostic("error", "this line was not understood", _span(heard), _REWORD)
    if is_vague(heard.options[0].reading):
        hint = "Say exactly what is worked out, tested or printed."
        return Diagnostic("error", "this line is too vague to translate", _span(heard), hint)
    lost = [step for step in steps_jumped_to(heard.options[0].reading) if step not in labels]
    if lost:
        return Diagnostic("error", f"there is no step {lost[0]} to go to", _span(heard))
    return None


def _doubt(heard: Heard) -> Diagnostic:
    best, *others = heard.options
    meant = f"taken to mean `{worded(best.reading)}`" if best.rows else "taken as a remark"
    hint = _REWORD
    if others and not others[0].rows:
        hint = "It could also be only a remark."
    elif others and worded(others[0].reading) != worded(best.reading):
        hint = f"It could also mean `{worded(others[0].reading)}`."
    elif others and best.rows and others[0].rows[0].depth != best.rows[0].depth:
        is_deeper = best.rows[0].depth > others[0].rows[0].depth
        meant = f"taken to be {'inside' if is_deeper else 'after'} the block above it"
        hint = "Indent the lines that belong to a block, or end the block with a line of its own."
    return Diagnostic("warning", f"doubtful line, {meant}", _span(heard), hint)
