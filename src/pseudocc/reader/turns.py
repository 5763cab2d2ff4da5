"""How a line of pseudocode is shown to the reader, in training and in use alike."""

import re

_STEP_NUMBER = re.compile(r"\W*(?:[a-z]+\W{0,3})?(\d+(?:\.\d+)*)", re.IGNORECASE)
_BOUNDS = re.compile(r"\w ?\[ ?(?!0 ?[.:])(\w+ ?\.\.|\d+ ?: ?\w+ ?[\],] ?(?i:of)\b)")


def question(line: str) -> str:
    """The line as a Python comment, which is what the checkpoint has seen above code."""
    return f"# {line.expandtabs(4).rstrip()}"


def gives_bounds(line: str) -> bool:
    """As in `A[1..n]`. Python counts from 0, so an answer may well shift the indices."""
    return bool(_BOUNDS.search(line))


def step_number(line: str) -> str | None:
    """What `goto` calls this line."""
    found = _STEP_NUMBER.match(line)
    return found and found[1]
