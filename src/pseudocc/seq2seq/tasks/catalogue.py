"""Each text task: how it is read and how it is scored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.data import Pair, TaskData, TaskLoader
from pseudocc.seq2seq.metrics.scoring import Scoring
from pseudocc.seq2seq.schema import Count, from_table, suggest
from pseudocc.seq2seq.tasks import aligned, documents, tables
from pseudocc.seq2seq.tasks.copying import copying_pairs

SEPARATOR = "<::::>"
COLUMNS = ("source", "target")


@dataclass(frozen=True)
class TextTask:
    read: Callable[[Path], list[Pair]]
    scoring: Scoring
    tokens: tuple[str, ...] = ()


# TensorFlow's script, which the paper used, tokenises as sacrebleu's `intl` does.
_WMT = Scoring(("bleu",), bleu_tokens="intl", lowercase=True, ascii_quotes=True)
TEXT_TASKS = {
    "discofuse": TextTask(tables.read_discofuse, Scoring(("exact", "sari"))),
    "wikisplit": TextTask(
        tables.read_wikisplit, Scoring(("exact", "sari", "bleu"), ignored=SEPARATOR), (SEPARATOR,)
    ),
    "wmt-en-de": TextTask(partial(aligned.read_wmt, languages=("en", "de")), _WMT),
    "wmt-de-en": TextTask(partial(aligned.read_wmt, languages=("de", "en")), _WMT),
    "gigaword": TextTask(aligned.read_gigaword, Scoring(("rouge",))),
    "cnndm": TextTask(documents.read_cnndm, Scoring(("rouge",), rouge_by_sentence=True)),
    "xsum": TextTask(documents.read_xsum, Scoring(("rouge",))),
    "pairs": TextTask(
        partial(tables.read_user_pairs, columns=COLUMNS),
        Scoring(("exact", "sari", "bleu", "rouge"), bleu_tokens="13a"),
    ),
    "text": TextTask(tables.read_texts, Scoring(())),
}


@dataclass(frozen=True)
class _Options:
    train: tuple[str, ...]
    validation: tuple[str, ...] = ()
    train_targets: tuple[str, ...] = ()
    validation_targets: tuple[str, ...] = ()
    columns: tuple[str, str] = COLUMNS
    copies: Count = 0


def find_task(name: str) -> TextTask:
    if name not in TEXT_TASKS:
        raise InputError(f"`{name}` is not a text task", hint=suggest(name, TEXT_TASKS))
    return TEXT_TASKS[name]


def read_examples(
    task: str,
    path: Path | str,
    targets: Path | str | None = None,
    columns: tuple[str, str] = COLUMNS,
) -> list[Pair]:
    """The pairs of one file or folder. With `targets`, two plain files that are aligned by line."""
    read = find_task(task).read
    if targets:
        pairs = aligned.read_aligned(Path(path), Path(targets))
    elif task == "pairs":
        pairs = tables.read_user_pairs(Path(path), columns)
    else:
        pairs = read(Path(path))
    if not pairs:
        raise InputError(f"found no examples of the task `{task}`", file=str(path))
    return pairs


def load_task(table: Mapping[str, Any], extra: Mapping[str, TaskLoader] | None = None) -> TaskData:
    """The data of a recipe's `[task]` table. `extra` holds the caller's own tasks, by name."""
    loaders: dict[str, TaskLoader] = {name: partial(_load_text, name) for name in TEXT_TASKS}
    loaders.update(extra or {})
    options = dict(table)
    name = str(options.pop("name", ""))
    if name not in loaders:
        message = f"unknown task `{name}`" if name else "the recipe has no `task.name`"
        raise InputError(message, hint=suggest(name, loaders))
    return loaders[name](options)


def _load_text(name: str, table: Mapping[str, Any]) -> TaskData:
    options = from_table(_Options, table, "task")

    def read(key: str, paths: tuple[str, ...], targets: tuple[str, ...]) -> list[Pair]:
        if targets and len(targets) != len(paths):
            raise InputError(f"`task.{key}_targets` needs one file for each of `task.{key}`")
        files = zip(paths, targets or [""] * len(paths), strict=True)
        return [pair for file in files for pair in read_examples(name, *file, options.columns)]

    pools = {"train": read("train", options.train, options.train_targets)}
    if options.copies:
        pools["copies"] = copying_pairs(pools["train"], options.copies)
    return TaskData(
        pools,
        read("validation", options.validation, options.validation_targets),
        tokens=TEXT_TASKS[name].tokens,
    )
