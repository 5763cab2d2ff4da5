"""Files of paired programs, in the format of pairs/README.md."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class PairedLine:
    text: str
    python: tuple[str, ...]


@dataclass(frozen=True)
class PairedProgram:
    name: str
    input: str
    lines: tuple[PairedLine, ...]

    @property
    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)

    @property
    def python(self) -> str:
        return "".join(f"{row}\n" for line in self.lines for row in line.python)

    def __str__(self) -> str:
        rows = [f"=== {self.name}", "#input: " + self.input.replace("\n", "\\n")]
        for line in self.lines:
            rows += [f"#| {line.text}", *line.python]
        return "".join(f"{row.rstrip()}\n" for row in rows)


def read_programs(path: Path) -> list[PairedProgram]:
    _, *sections = re.split(r"^=== *", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return [_program(section) for section in sections]


def _program(section: str) -> PairedProgram:
    head, *parts = re.split(r"^#\| ?", section, flags=re.MULTILINE)
    name, _, given = head.partition("#input:")
    lines = []
    for part in parts:
        text, *python = part.split("\n")
        lines.append(PairedLine(text.rstrip(), tuple(row for row in python if row.strip())))
    return PairedProgram(name.strip(), given.strip().replace("\\n", "\n"), tuple(lines))
