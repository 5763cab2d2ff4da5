"""Pairs each input with its answer, and refuses a file that looks like a test but is in none."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen
from pseudocc.judge.testcases import spoc_file
from pseudocc.judge.testcases.attachments import Attachments
from pseudocc.judge.testcases.case import TestCase
from pseudocc.judge.testcases.listing import File
from pseudocc.judge.testcases.names import (
    Name,
    is_packed_test,
    is_plain_text,
    look_like_pairs,
    name_of,
    natural_order,
)

_MOST_NAMED = 10
_MOVE_IT = "If it is no test, move it out."

Group = list[tuple[File, Name]]


@frozen
class _Pair:
    name: tuple[str, ...]
    input: File
    answers: list[File]


def tests_in(files: list[File]) -> list[TestCase]:
    groups: defaultdict[tuple[str, ...], Group] = defaultdict(list)
    attachments = Attachments(files)
    for file in sorted(attachments.others, key=lambda file: natural_order(file.path.parts)):
        name = name_of(file.path)
        groups[name.test].append((file, name))
    pairs = [pair for group in groups.values() for pair in _pairs(group)]
    used = {id(file) for pair in pairs for file in (pair.input, *pair.answers)}
    _refuse_unused(_unused([entry for group in groups.values() for entry in group], used))
    pairs.sort(key=lambda pair: natural_order(pair.name))
    levels = zip(*(pair.name[:-1] for pair in pairs), strict=False)
    shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    given = attachments.by_test({pair.name for pair in pairs})
    return [
        TestCase(
            "/".join(filter(None, pair.name[shared:])) or "1",
            pair.input.text(),
            _answer(pair),
            given.get(pair.name, ()),
        )
        for pair in pairs
    ]


def _pairs(group: Group) -> Iterator[_Pair]:
    """`1.in` and `input1.txt` are two tests, if each has an answer that is named in its way."""
    inputs = [entry for entry in group if entry[1].role == "input"]
    if not inputs and all(file.path.name != "a.out" for file, _ in group):
        inputs = [entry for entry in group if entry[1].role == "unmarked"][:1]
    conventions = [name.convention for _, name in inputs]
    for file, name in inputs:
        answers = [
            other
            for other, each in group
            if each.role == "answer" and (len(inputs) == 1 or each.convention == name.convention)
        ]
        if answers and conventions.count(name.convention) > 1:
            other = next(f for f, n in inputs if f is not file and n.convention == name.convention)
            message = f"this test has another input, {other.path}"
            raise InputError(message, hint="Keep one of them.", file=file.shown)
        if answers:
            own_name = name.test if len(inputs) == 1 else (*name.test[:-1], file.path.name)
            yield _Pair(own_name, file, answers)


def _answer(pair: _Pair) -> str:
    first, *others = sorted(pair.answers, key=lambda file: file.path.suffix.lower() != ".out")
    text = first.text()
    for other in others:
        if other.text().rstrip() != text.rstrip():
            message = f"this answer differs from {other.path}, which is for the same test"
            raise InputError(message, hint="Keep only the right one.", file=first.shown)
    return text


def _unused(entries: Group, used: set[int]) -> Group:
    """Alone, `input_big.txt` may be a note. Among others that are named so, it is a test."""
    worded = [name for _, name in entries if name.convention == "word" and not name.is_certain]
    are_tests = {name.role for name in worded} == {"input", "answer"}
    unused = [(file, name) for file, name in entries if id(file) not in used]
    paired = look_like_pairs(file.path for file, _ in unused)
    return [
        (file, replace(name, is_certain=True))
        if file.path in paired or (are_tests and name.convention == "word")
        else (file, name)
        for file, name in unused
    ]


def _refuse_unused(unused: Group) -> None:
    found = [(file, *fault) for file, name in unused if (fault := _fault(file, name))]
    if not found:
        return
    (file, message, hint), *others = found
    if others:
        names = ", ".join(str(other.path) for other, _, _ in others[:_MOST_NAMED])
        rest = len(others) - _MOST_NAMED
        hint += f" Also unused: {names}{f' and {rest:,} more' if rest > 0 else ''}."
    raise InputError(message, hint=hint, file=file.shown)


def _fault(file: File, name: Name) -> tuple[str, str] | None:
    """The message and the hint, if the file looks like a test."""
    if is_packed_test(file.path):
        return "this may hold tests, but is not read", f"Unpack it, or save it as .txt. {_MOVE_IT}"
    if name.is_certain and name.role == "input":
        partner = _partner(file, name, "out")
        return "this test has no answer", f"Put its expected output in {partner}. {_MOVE_IT}"
    if name.is_certain and name.role == "answer":
        hint = f"Put its input in {_partner(file, name, 'in')}, which may be empty. {_MOVE_IT}"
        return "this answer has no input", hint
    if name.is_certain:
        hint = f"Name a test's files NAME.in and NAME.out, or NAME and NAME.a. {_MOVE_IT}"
        return "this looks like a test, but is in no pair of input and answer", hint
    if is_plain_text(file.path) and f"{spoc_file.END_OUTPUT}\n" in _text_or_nothing(file) + "\n":
        return (
            "this SPoC file is not read as part of a folder",
            "Give it by itself, or move it out.",
        )
    return None


def _partner(file: File, name: Name, role: str) -> str:
    if name.convention == "word":
        return f"{role}put{name.test[-1]}.txt"
    return (
        f"{role}put/{file.path.name}" if name.convention == "folder" else f"{name.test[-1]}.{role}"
    )


def _text_or_nothing(file: File) -> str:
    try:
        return file.text()
    except (InputError, OSError):
        return ""
