"""What a file's path says about it: which test it belongs to, and as what."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Literal

from pseudocc.frozen import frozen

Role = Literal["input", "answer", "unmarked"]
Convention = Literal["suffix", "word", "folder"]

_INPUT = "inputs?|inp?|stdin"
_ANSWER = "(?:expected|correct)(?:[-_ ]?out(?:puts?)?)?|outputs?|out|answers?|ans|stdout"
_TEXT_SUFFIX = re.compile(r"(\.(txt|text|dat|csv))+$", re.I)
_SUFFIX = re.compile(rf"(.+)\.(?:({_INPUT})|{_ANSWER}|a|ok|sol|exp|res|result)", re.I | re.S)
_LETTER = re.compile(r"(?:(i)|o)\.(\d+)|(\d+)\.(?:(i)|o)", re.I)
_WORD = re.compile(
    r"(?:(?<![a-zA-Z])|(?<=[a-z])(?=[A-Z]|input|output)|(?i:(?<=test)|(?<=sample)))"
    rf"(?i:({_INPUT})|{_ANSWER})"
    r"(?:(?![a-zA-Z])|(?<=[a-z])(?=[A-Z]))"
)
_FOLDER = re.compile(rf"({_INPUT})|{_ANSWER}|(.+)[-_ ](?:(inputs?)|outputs?)", re.I)
_OTHER_SUFFIX = re.compile(rf"\.(?!({_INPUT}|{_ANSWER})[-_ (]*\d)[a-z][^.]*$", re.I)
_NUMBERED = re.compile(r"(test|case|test[-_ ]?case|sample|example)?[-_ ]?\d+", re.I)
_WRAPPED = re.compile(
    r"(.+)\.(gz|bz2|xz|zst|docx?|rtf|odt|pdf|xlsx?|json|xml|tsv|bin)", re.I | re.S
)
_ARCHIVE = re.compile(r".*\.(zip|7z|rar|tar|tgz|tar\.\w+)", re.I | re.S)
_ALSO_OTHERS = (".a", ".sol", ".exp", ".res", ".result")
_SEPARATORS = "-_. "


@frozen
class Name:
    test: tuple[str, ...]
    """The folders and the name that the files of one test have in common."""
    role: Role
    convention: Convention
    is_certain: bool
    """Whether it looks like a test even with no partner, as `input_format.txt` does not."""


def name_of(path: PurePosixPath) -> Name:
    parts = [(part, _FOLDER.fullmatch(part)) for part in path.parent.parts]
    markers = [marker for _, marker in parts if marker]
    folders = tuple(filter(None, (marker[2] if marker else part for part, marker in parts)))
    stem = _TEXT_SUFFIX.sub("", path.name.rstrip())
    if match := _LETTER.fullmatch(stem):
        return Name((*folders, match[2] or match[3]), _role(match[1] or match[4]), "suffix", True)
    if match := _SUFFIX.fullmatch(stem):
        # A compiler's output, a static library, a solution.
        is_doubtful = stem == "a.out" or (
            stem.lower().endswith(_ALSO_OTHERS) and not match[1][-1].isdigit()
        )
        return Name((*folders, match[1]), _role(match[2]), "suffix", not is_doubtful)
    if stem == path.name.rstrip() and _OTHER_SUFFIX.search(stem):
        return Name((*folders, stem), "unmarked", "suffix", False)
    if match := _WORD.search(stem):
        before, after = stem[: match.start()], stem[match.end() :]
        rest = (before + after.lstrip(_SEPARATORS)).strip(_SEPARATORS)
        is_certain = not rest or any(map(str.isdigit, rest)) or len(rest) == 1 or bool(markers)
        return Name((*folders, rest), _role(match[1]), "word", is_certain)
    if markers and stem.lower() != "readme":
        return Name((*folders, stem), _role(markers[-1][1] or markers[-1][3]), "folder", True)
    return Name((*folders, stem), "unmarked", "suffix", bool(_NUMBERED.fullmatch(stem)))


def is_packed_test(path: PurePosixPath) -> bool:
    """`secret.zip`, `2.in.gz`, `input2.docx`."""
    inner = _WRAPPED.fullmatch(path.name)
    name = inner and name_of(path.parent / inner[1])
    is_wrapped = name is not None and name.is_certain and name.role != "unmarked"
    return is_wrapped or bool(_ARCHIVE.fullmatch(path.name))


def look_like_pairs(paths: Iterable[PurePosixPath]) -> set[PurePosixPath]:
    """Those that differ from another only by `input` for `output`, whatever their suffixes."""
    marked = {
        path: (_role(match[1]), path.parent, path.name[: match.start()], path.name[match.end() :])
        for path in paths
        if (match := _WORD.search(path.name))
    }
    roles = Counter(key[1:] for key in set(marked.values()))
    return {path for path, key in marked.items() if roles[key[1:]] == 2}


def is_plain_text(path: PurePosixPath) -> bool:
    return bool(_TEXT_SUFFIX.search(path.name))


def natural_order(path: tuple[str, ...]) -> tuple[object, ...]:
    """A folder's own files come before its folders, and `2` before `10`."""

    def key(name: str) -> list[str | int]:
        pieces = re.split(r"([0-9]{1,100})", name)
        return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)]

    return [key(folder) for folder in path[:-1]], key(path[-1]), path


def _role(input_word: str | None) -> Role:
    return "input" if input_word else "answer"
