"""Slips of the fingers."""

import functools
from collections.abc import Iterable


def near_keywords(word: str, terminals: Iterable[str]) -> list[str]:
    """The keywords that one slip of the fingers turns into `word`."""
    if len(word) < 3:
        return []
    index = _keywords_by_deletion(tuple(terminals))
    near = {keyword for key in _deletions(word) for keyword in index.get(key, ())}
    return sorted(k for k in near if len(k) > 3 or sorted(k) == sorted(word))


@functools.cache
def _keywords_by_deletion(terminals: tuple[str, ...]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for keyword in terminals:
        if keyword.isalpha() and keyword.islower() and len(keyword) > 2:
            for key in _deletions(keyword):
                index.setdefault(key, []).append(keyword)
    return index


def _deletions(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
