"""SPoC as the trainer's tasks `spoc-prefix` and `spoc-code`."""

import dataclasses
import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pseudocc.diagnostics import InputError
from pseudocc.propose.model.prefix import MARKERS, PrefixSettings, format_code, format_input
from pseudocc.seq2seq.data import Pair, TaskData
from pseudocc.seq2seq.schema import Count, Positive, from_table
from pseudocc.spoc.dataset import Program, read_pairs, read_split
from pseudocc.targets.cpp.text import tokens

Formatter = Callable[[str], str]


@dataclass(frozen=True)
class Options:
    """The recipe's `[task]` table."""

    train: tuple[str, ...]
    validation: tuple[str, ...] = ()
    pairs: tuple[str, ...] = ()
    """Files of lines without their programs, which get an empty prefix."""
    prefix: Literal["none", "pseudocode", "code"] = "none"
    lines: Count = 0
    tokenizer: Literal["clang", "builtin"] = "clang"


@dataclass(frozen=True)
class CodeOptions:
    train: tuple[str, ...]
    validation: tuple[str, ...] = ()
    lines: Positive = 5
    tokenizer: Literal["clang", "builtin"] = "clang"


def load(table: Mapping[str, Any]) -> TaskData:
    """Lines of pseudocode, each after its prefix. A prefix of code is gold code."""
    options = from_table(Options, table, "task")
    if options.prefix == "none" and options.lines:
        raise InputError("`task.lines` needs a prefix", hint='Set `task.prefix = "code"`.')
    settings, formatter = (
        PrefixSettings(options.prefix, options.lines),
        _formatter(options.tokenizer),
    )

    def examples(paths: Sequence[str]) -> list[Pair]:
        programs = (program for path in paths for program in read_split(path))
        return [pair for program in programs for pair in _pairs(program, settings, formatter)]

    loose = [
        Pair(format_input(settings, (), (), row.text), formatter(row.code))
        for path in options.pairs
        for row in read_pairs(path)
    ]
    return TaskData(
        {"train": examples(options.train) + loose},
        examples(options.validation),
        tokens=MARKERS,
        settings=dataclasses.asdict(settings),
        keep="end",
    )


def load_code(table: Mapping[str, Any]) -> TaskData:
    """The C++ alone, a few lines at a time, for pre-training."""
    options = from_table(CodeOptions, table, "task")
    formatter = _formatter(options.tokenizer)

    def texts(paths: Sequence[str]) -> list[Pair]:
        runs = []
        for program in (program for path in paths for program in read_split(path)):
            lines = [line for row in program.rows if (line := formatter(row.code))]
            runs += [lines[at : at + options.lines] for at in range(0, len(lines), options.lines)]
        return [Pair(" ".join(run), "") for run in runs]

    return TaskData({"train": texts(options.train)}, texts(options.validation))


def _pairs(program: Program, settings: PrefixSettings, formatter: Formatter) -> list[Pair]:
    texts = [row.text for row in program.rows if row.annotated]
    code = [formatter(row.code) for row in program.rows if row.annotated]
    return [
        Pair(format_input(settings, texts[:index], code[:index], text), code[index])
        for index, text in enumerate(texts)
    ]


def _formatter(tokenizer: str) -> Formatter:
    tokenize = tokens.tokenize
    if tokenizer == "clang":
        from pseudocc.spoc.paper import clang

        tokenize = clang.tokenize
    return functools.cache(lambda code: format_code(tokenize(code)))
