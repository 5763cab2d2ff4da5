"""Changes to the compiler's ELF assembly, made before it is linked."""

import os
import re

from pseudocc.judge import islands
from pseudocc.judge.members import FIRST_PRIORITY

NAMESPACE = re.compile(r"pseudocc_(\d+)_")
_CONSTRUCTORS = re.compile(r"\n\t\.section\s+\.init_array(?:\.0*(\d+))?,.*")
_STATIC_DATA = re.compile(r"\n\t\.(?:zero\s+|comm\s+[^,\n]+,\s*)(\d+)")
# In x86 code: a label, at most some comparisons, and a jump back.
_IDLE_LOOP = re.compile(
    r"(\n(\.L\w+):.*\n(?:(?:\t(?:test[bwlq]|cmp[bwlq]|u?comis[sd])\t| *#).*\n)*\tj\w+\t)\2\b"
)


def static_bytes(assembly: str) -> int:
    return sum(map(int, _STATIC_DATA.findall(assembly)))


def for_batch(assembly: str) -> str:
    """Each member gets an island, and constructors that run without its neighbours'."""

    def member_of(symbol: str) -> int | None:
        return int(found[1]) if (found := NAMESPACE.search(symbol)) else None

    return _detach_constructors(islands.arrange(assembly, member_of), "start")


def for_lone_member(assembly: str) -> str:
    """As member 0 of a batch, so that it meets the same memory alone as in company."""
    return _detach_constructors(islands.arrange(assembly, lambda symbol: 0), "construct_0")


def trap_endless_loops(assembly: str) -> str:
    """An optimiser leaves many an endless loop changing nothing. To repeat that is to hang."""
    if os.uname().machine != "x86_64":
        return assembly
    return _IDLE_LOOP.sub(r"\1.Lendless", assembly) + "\n.text\n.Lendless: int3\n"


def _detach_constructors(assembly: str, without_priority: str) -> str:
    """Keep the loader from running constructors, and export lists of them, ending in a null."""
    lists: list[str] = []

    def export(section: re.Match[str]) -> str:
        if section[1] and int(section[1]) < FIRST_PRIORITY:
            return section[0]
        name = f"construct_{int(section[1]) - FIRST_PRIORITY}" if section[1] else without_priority
        if name in lists:
            return _list_section(name)
        lists.append(name)
        return f"{_list_section(name)}\n.balign 8\n.globl pseudocc_{name}\npseudocc_{name}:"

    detached = _CONSTRUCTORS.sub(export, assembly)
    return detached + "".join(f"{_list_section(name)}\n.quad 0\n" for name in lists)


def _list_section(name: str) -> str:
    return f'\n.section .data.pseudocc_{name},"aw"'
