"""The trainer's task `reader`: each paired program is one sequence, with a turn for each line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pseudocc.diagnostics import InputError
from pseudocc.reader.training.pairs import PairedLine, PairedProgram, read_programs
from pseudocc.reader.turns import question
from pseudocc.seq2seq.data import TURN, Pair, TaskData
from pseudocc.seq2seq.schema import from_table


@dataclass(frozen=True)
class Options:
    folder: str = "pairs"
    train: tuple[str, ...] = ("english/*.txt",)
    validation: tuple[str, ...] = ()
    prefix: bool = True
    """Without it, each line is a sequence of its own."""


def load(table: Mapping[str, Any]) -> TaskData:
    options = from_table(Options, table, "task")
    train, validation = _pairs(options, options.train), _pairs(options, options.validation)
    return TaskData({"programs": train}, validation)


def _pairs(options: Options, patterns: Sequence[str]) -> list[Pair]:
    pairs = []
    for program in _programs(Path(options.folder), patterns):
        lines = [line for line in program.lines if line.text or line.python]
        pairs += [_pair(lines)] if options.prefix else [_pair([line]) for line in lines]
    return pairs


def _programs(folder: Path, patterns: Sequence[str]) -> Iterator[PairedProgram]:
    for pattern in patterns:
        if not (paths := sorted(folder.glob(pattern))):
            hint = "The paired programs are in the repository's pairs/. See `task.folder`."
            raise InputError(f"no file matches {folder / pattern}", hint=hint)
        for path in paths:
            yield from read_programs(path)


def _pair(lines: Sequence[PairedLine]) -> Pair:
    return Pair(
        TURN.join(question(line.text) for line in lines),
        TURN.join("\n".join(line.python) for line in lines),
    )
