"""Which candidates are built together, and when."""

import sys
from collections.abc import Sequence

from pseudocc.frozen import frozen
from pseudocc.judge.builder import Builder, Built
from pseudocc.judge.headers import Headers, split_includes
from pseudocc.judge.members import Member, admit

_MAX_MEMBERS = 128


@frozen
class _Group:
    headers: tuple[str, ...]
    indices: list[int]


class Schedule:
    """Builds no more than it takes to place the candidate that is asked for."""

    def __init__(self, sources: Sequence[str], builder: Builder, headers: Headers) -> None:
        self._builder = builder
        self._members: dict[int, Member] = {}
        self._groups: dict[int, _Group] = {}
        self._placed: dict[int, Built | None] = {}
        by_headers: dict[tuple[str, ...], list[int]] = {}
        for index, source in enumerate(sources):
            included, body = split_includes(source)
            member = admit(body)
            # Only in ELF binaries do we know how to keep members' constructors apart.
            if member and (sys.platform == "linux" or not member.objects):
                essential = headers.essential(included)
                if essential is not None:
                    self._members[index] = member
                    by_headers.setdefault(essential, []).append(index)
        for essential, indices in by_headers.items():
            self._regroup(essential, indices, _MAX_MEMBERS)

    def place(self, index: int) -> Built | None:
        """The candidate's place in a shared binary, or its errors; None to build it alone."""
        while index not in self._placed:
            group = self._groups.get(index)
            if group is None or len(group.indices) == 1:
                return None
            self._attempt(group)
        return self._placed.pop(index)

    def _attempt(self, group: _Group) -> None:
        members = {number: self._members[index] for number, index in enumerate(group.indices)}
        attempt = self._builder.together(members, group.headers)
        if attempt.binary:
            for number, index in enumerate(group.indices):
                self._placed[index] = Built(attempt.binary, number)
        elif attempt.removed:
            for number, errors in attempt.removed.items():
                self._placed[group.indices[number]] = Built(errors=errors) if errors else None
            rest = [index for index in group.indices if index not in self._placed]
            self._regroup(group.headers, rest, _MAX_MEMBERS)
        else:
            self._regroup(group.headers, group.indices, max(1, len(members) // attempt.parts))

    def _regroup(self, headers: tuple[str, ...], indices: list[int], size: int) -> None:
        for start in range(0, len(indices), size):
            group = _Group(headers, indices[start : start + size])
            self._groups.update(dict.fromkeys(group.indices, group))
