"""The small routines that stand in for what C++ lacks. A program gets only those that it uses."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_FILES = ("routines.hpp", "containers.hpp", "files.hpp", "dates.hpp", "checks.hpp")
_DEFINED = re.compile(r"^(?!//|template)[^=({\n]*?(\w+)(?:\[\d*\])?(?: ?[=({;]| :)", re.MULTILINE)
_WORD = re.compile(r"\w+")


@cache
def definitions() -> dict[str, str]:
    """By name, each after those that it uses. In the files, a blank line ends a definition."""
    found: dict[str, str] = {}
    for file in _FILES:
        text = Path(__file__).with_name(file).read_text(encoding="utf-8")
        for definition in text.strip().split("\n\n")[1:]:
            if name := _DEFINED.search(definition):
                found[name[1]] = "\n\n".join(filter(None, (found.get(name[1]), definition)))
    return found


def needed_by(names: Iterable[str]) -> list[str]:
    """The routines among the names, and those that they use in turn."""
    wanted = set(names)
    for name, definition in reversed(definitions().items()):
        if name in wanted:
            wanted.update(_WORD.findall(re.sub(r'//.*|"(?:[^"\\\n]|\\.)*"', "", definition)))
    return [name for name in definitions() if name in wanted]
