"""marks.toml: what each test is worth, which are hidden, and other words for verdicts."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NoReturn

from pseudocc.diagnostics import InputError
from pseudocc.files import refuse_newer
from pseudocc.judge.testcases.listing import File
from pseudocc.marking.scheme import Test, tidy

FILE = "marks.toml"
VERSION = 1
_MOST_MARKS = 1_000_000
_EXAMPLE = 'Under [tests], write lines such as: "secret*" = { marks = 2, hidden = true }'
_WORDS = 'Under [words], write lines such as: Fail = ["Unsuccessful", "Resit"]'


def weighted(tests: Sequence[Test], file: File) -> tuple[list[Test], dict[str, list[str]]]:
    """The tests with their marks, and the words. A later line overrules an earlier one."""

    def refuse(message: str, hint: str = _EXAMPLE) -> NoReturn:
        raise InputError(message, hint=hint, file=file.shown)

    try:
        document = tomllib.loads(file.text())
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        refuse(f"this is not TOML: {error}")
    refuse_newer(document.get("version"), VERSION, Path(file.shown))
    if unknown := document.keys() - {"version", "tests", "words"}:
        refuse(f"`{min(unknown)}` means nothing here")
    rules, words = document.get("tests", {}), document.get("words", {})
    if not isinstance(rules, dict):
        refuse("`tests` must be a table")
    if not isinstance(words, dict) or not all(map(_is_phrases, words.values())):
        refuse("`words` must give a list of texts for each verdict", _WORDS)
    found = list(tests)
    for pattern, rule in rules.items():
        rule = rule if isinstance(rule, dict) else {"marks": rule}
        marks, is_hidden = rule.get("marks", 1), rule.get("hidden", False)
        if unknown := rule.keys() - {"marks", "hidden"}:
            refuse(f"`{min(unknown)}` means nothing for a test")
        if type(marks) not in (int, float) or not 0 <= marks <= _MOST_MARKS:
            refuse(f"the marks of `{pattern}` must be a number from 0 up")
        if not isinstance(is_hidden, bool):
            refuse(f"`hidden` must be true or false for `{pattern}`")
        places = [
            at for at, x in enumerate(found) if x.name == pattern or fnmatchcase(x.name, pattern)
        ]
        if not places:
            known = ", ".join(test.name for test in found[:20])
            refuse(f"there is no test `{pattern}`", f"The tests are: {known}.")
        for at in places:
            if "marks" in rule:
                found[at] = replace(found[at], marks=tidy(marks))
            if "hidden" in rule:
                found[at] = replace(found[at], is_hidden=is_hidden)
    return found, words


def _is_phrases(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
