"""Lines that shape a program without being statements of it."""

from pseudocc.frozen import frozen
from pseudocc.syntax.tree import Action


@frozen
class Mark:
    """`start`, `close`, `steps` (a loop over numbered steps), or `heading`."""

    kind: str
    closes: str = ""
    """`if`, `while`, `for`, `loop`, `switch`, `function`, `record`, `class`, `program`, `brace`,
    `any`."""
    names: tuple[str, ...] = ()
    """The name after `NEXT` or `END`, or the first and last of the steps."""
    head: Action | None = None
