"""One name for one thing: which written names are the same."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from pseudocc.semantics.mentions import Mention
from pseudocc.semantics.names.library import fold

_FILLERS = frozenset("the of value variable number array list string running".split())
_MOST_COMPARED = 200  # Keeps the search for near spellings linear in the program's length.


def legal(name: str, taken: Collection[str] = ()) -> str:
    """The name, changed only as far as an identifier needs. Each target avoids its own words."""
    if not name.isidentifier():
        name = name.replace("'", "_prime").replace("′", "_prime")
        name = "".join(letter if f"_{letter}".isidentifier() else _for(letter) for letter in name)
        name = name if name.isidentifier() else f"_{name}"
    while name == "main" or name in taken:
        name += "_"
    return name


def _for(letter: str) -> str:
    """Names that differ only in an odd letter must stay apart."""
    return "_" if letter.isascii() else f"u{ord(letter):x}"


def label_name(label: str) -> str:
    return legal(f"step_{label}" if label[:1].isdigit() else fold(label))


@dataclass
class Spellings:
    """How the names of one routine are written and used."""

    defined: dict[str, list[str]] = field(default_factory=dict)
    """For each folded name that is given a value or declared, the spellings that stay apart."""
    used: set[str] = field(default_factory=set)
    """The folded names whose values go somewhere other than back into themselves."""
    _declared: set[str] = field(default_factory=set)

    def note(self, mentions: Iterable[Mention]) -> None:
        """Takes in the mentions of one statement."""
        used_here: set[str] = set()
        set_here: set[str] = set()
        for name, role in mentions:
            word = fold(name)
            if role == "use":
                used_here.add(name)
                continue
            set_here.add(word)
            apart = self.defined.setdefault(word, [])
            if role == "declare":
                self._declared.add(name)
            # `A` and `a` are two things in mathematics, and so are any two that are declared.
            own_letter = len(name) == 1 and (role == "change" or name not in used_here)
            both_declared = role == "declare" and self._declared.issuperset(apart)
            if name not in apart and (not apart or own_letter or both_declared):
                apart.append(name)
        self.used.update(set(map(fold, used_here)) - set_here)

    def find(self, name: str) -> str | None:
        apart = self.defined.get(fold(name))
        if not apart:
            return None
        return name if name in apart else apart[0]


def shortened(lines: Iterable[tuple[str, list[Mention]]]) -> dict[str, str]:
    """The names that are used before they have a value, and end just one phrase that has one."""
    phrases: list[str] = []
    given: set[str] = set()
    found: dict[str, str] = {}
    for text, mentions in lines:
        for name, role in mentions:
            if role in ("declare", "loop"):
                found.pop(name, None)
            if fold(name) in given:
                continue
            if role != "use":
                given.add(fold(name))
                phrases += [name] * ("_" in name and name not in text)
                continue
            longer = [each for each in phrases if each.casefold().endswith(f"_{name.casefold()}")]
            if len(longer) == 1:
                found.setdefault(name, longer[0])
    return found


def nearest(name: str, others: Collection[str], slips_only: bool = False) -> str | None:
    """The one other name that this is a misspelling or a rewording of, if there is just one.

    With `slips_only`, a changed letter is not enough: `left` and `lift` may both be meant.
    """
    if len(others) > _MOST_COMPARED:
        return None
    found = [
        other
        for other in others
        if fold(other) != fold(name)
        and (_is_slip(fold(name), fold(other), slips_only) or _same_words(name, other))
    ]
    return found[0] if len(found) == 1 else None


def _same_words(one: str, other: str) -> bool:
    words = set(one.casefold().split("_")) - _FILLERS
    return bool(words) and words == set(other.casefold().split("_")) - _FILLERS


def _is_slip(one: str, other: str, slips_only: bool) -> bool:
    short, long = sorted((one, other), key=len)
    if len(long) < 4 or len(long) - len(short) > 1:
        return False
    start = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
    if long[start].isdigit() or short[start : start + 1].isdigit():
        return False  # num1 and num2
    if len(short) < len(long):
        doubled = long[start] == long[start - 1]
        if start == 0 or (start == len(short) and slips_only and not doubled):
            return False  # count and xcount, score and scores
        return short[start:] == long[start + 1 :]
    swapped = short[start : start + 2] == long[start : start + 2][::-1]
    if swapped and short[start + 2 :] == long[start + 2 :]:
        return True
    inside = 0 < start < len(long) - 1 and len(long) >= 5
    opposites = short.replace("min", "max") == long.replace("min", "max")
    return inside and not slips_only and not opposites and short[start + 1 :] == long[start + 1 :]
