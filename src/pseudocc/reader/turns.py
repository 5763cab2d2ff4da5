"""How a line of pseudocode is shown to the reader, in training and in use alike."""

import re

_STEP_NUMBER = re.compile(r"\W*(?:[a-z]+\W{0,3})?(\d+(?:\.\d+)*)", re.IGNORECASE)


def question(line: str) -> str:
    """The line as a Python comment, which is what the checkpoint has seen above code."""
    return f"# {line.expandtabs(4).rstrip()}"


def step_number(line: str) -> str | None:
    """What `goto` calls this line."""
    found = _STEP_NUMBER.match(line)
    return found and found[1]
