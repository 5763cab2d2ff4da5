"""Tasks whose sources and targets are two files, aligned by line."""

from pathlib import Path

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq.data import Pair
from pseudocc.seq2seq.tasks.lines import read_lines

# How the usual releases of Gigaword name a source file and its target file.
_GIGAWORD_NAMES = (
    ("article", "title"),
    ("input.txt", "task1_ref0.txt"),
    (".src", ".tgt"),
    (".source", ".target"),
)


def read_aligned(sources: Path, targets: Path) -> list[Pair]:
    """Empty lines are kept: test sets have some, and predictions must stay in step."""
    left, right = read_lines(sources), read_lines(targets)
    if len(left) != len(right):
        message = f"the file has {len(left):,} lines, but {targets} has {len(right):,}"
        raise InputError(
            message, hint="Line N of one belongs to line N of the other.", file=str(sources)
        )
    return [
        Pair(source.strip(), target.strip()) for source, target in zip(left, right, strict=True)
    ]


def partners_of(path: Path) -> list[Path]:
    """The files that a task may read, unnamed, when it is given this one."""
    stem = path.with_suffix("") if path.suffix in (".en", ".de") else path
    names = [path.name.replace(*pair) for pair in _GIGAWORD_NAMES]
    return [Path(f"{stem}.en"), Path(f"{stem}.de"), *(path.parent / name for name in names)]


def read_wmt(path: Path, languages: tuple[str, str]) -> list[Pair]:
    """`path` is either of the files NAME.en and NAME.de, or just NAME."""
    stem = path.with_suffix("") if path.suffix[1:] in languages else path
    return read_aligned(*(Path(f"{stem}.{language}") for language in languages))


def read_gigaword(path: Path) -> list[Pair]:
    for source, target in _GIGAWORD_NAMES:
        if source in path.name:
            return read_aligned(path, path.with_name(path.name.replace(source, target)))
    hint = "Name it: --references FILE, or `task.train_targets` and `task.validation_targets`."
    raise InputError("cannot tell which file holds the headlines", hint=hint, file=str(path))
