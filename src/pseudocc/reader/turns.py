"""How a line of pseudocode is shown to the reader, in training and in use alike."""


def question(line: str) -> str:
    """The line as a Python comment, which is what the checkpoint has seen above code."""
    return f"# {line.expandtabs(4).rstrip()}"
