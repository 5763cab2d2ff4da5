"""The parts of a row: names with their scripts, numbers, signs, strings and brackets."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from pseudocc.syntax.text.latex import symbols
from pseudocc.syntax.text.latex.modes import MAX_DEPTH
from pseudocc.syntax.text.latex.tokens import LatexError

_CLOSERS = {"(": ")]", "[": "])", "{": "}", "⌊": "⌋", "⌈": "⌉", "⟨": "⟩", "(|": ("|)",), "|": "|"}


@dataclass
class Atom:
    kind: str
    """`name`, `number`, `string`, `sign`, `brackets`, `unknown`; or `fraction`, `root`, `binomial`
    or `cases`, which have `parts` as brackets do."""
    text: str
    line: int
    math: bool = False
    style: str = ""
    """Of a name: italic `letters`, which may be a product; a `word`; surely a `name`; a
    `constant`; a `routine` that is called; an `operator` such as `\\log`; a `set` of numbers; or a
    `reference` to a row."""
    apart: bool = False
    """Whether a wide space, or the edge of a formula, stands before it."""
    parts: "list[list[Atom]]" = field(default_factory=list)
    below: "list[Atom] | None" = None
    above: "list[Atom] | None" = None
    font: str = ""
    """`bold` or `arrow`, for a vector."""
    is_greek: bool = False
    doubt: str = ""
    """What is guessed in reading it."""

    @property
    def sign(self) -> str:
        return self.text if self.kind == "sign" else ""

    @property
    def name(self) -> str:
        return self.text if self.kind == "name" else ""

    @property
    def opener(self) -> str:
        return self.text[0] if self.kind == "brackets" else ""

    @property
    def word(self) -> str:
        """A sign, or a name as a keyword."""
        return self.sign or (self.name.lower() if len(self.name) > 1 else "")


NOTHING = Atom("", "", 0)


def runs_in(atoms: list[Atom]) -> Iterator[list[Atom]]:
    """The atoms, and every list of atoms within them."""
    yield atoms
    for atom in atoms:
        for inner in (*atom.parts, atom.below, atom.above):
            if inner:
                yield from runs_in(inner)


def atoms_in(atoms: list[Atom]) -> Iterator[Atom]:
    return (atom for run in runs_in(atoms) for atom in run)


def atom_at(atoms: list[Atom], at: int) -> Atom:
    return atoms[at] if 0 <= at < len(atoms) else NOTHING


def with_next(atoms: list[Atom]) -> Iterator[tuple[Atom, Atom]]:
    return itertools.pairwise([*atoms, NOTHING])


def split(atoms: list[Atom], *signs: str) -> list[list[Atom]]:
    parts: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.sign in signs:
            parts.append([])
        else:
            parts[-1].append(atom)
    return parts


def bracketed(atoms: list[Atom]) -> list[Atom]:
    """Each pair of brackets becomes one atom. A bracket with no partner stays a sign."""
    done: list[Atom] = []
    opened: list[int] = []
    for atom in atoms:
        before = done[-1] if done else NOTHING
        follows_value = before.kind not in ("", "sign") and before.word not in symbols.KEYWORDS
        while atom.sign in tuple(")]}⌋⌉") and opened and done[opened[-1]].sign == "|":
            opened.pop()
        start = done[opened[-1]] if opened else NOTHING
        closes = atom.sign and atom.sign in tuple(_CLOSERS.get(start.sign, ""))
        if closes and (atom.sign != "|" or follows_value):
            inner, at = done[opened[-1] + 1 :], opened.pop()
            pair = "||" if "|" in atom.sign else start.sign + atom.sign
            done[at:] = [Atom("brackets", pair, start.line, start.math, "", start.apart, [inner])]
            done[-1].below, done[-1].above = atom.below, atom.above
            if pair == "()" and inner and inner[0].word == "mod":
                done[-1] = Atom("sign", "(mod)", start.line, parts=[inner[1:]])
            continue
        if atom.sign in _CLOSERS and not (atom.sign == "|" and _is_between(atom, before, atoms)):
            opened.append(len(done))
            if len(opened) > MAX_DEPTH:
                raise LatexError("the brackets here nest too deeply", atom.line)
        done.append(atom)
    return done


def _is_between(bar: Atom, before: Atom, atoms: list[Atom]) -> bool:
    """`x | |S| > 1` has a bar too many, but `2|x|` has not."""
    if before.kind in ("", "sign") or bar.apart or before.word in symbols.KEYWORDS:
        return False
    later = itertools.dropwhile(lambda atom: atom is not bar, atoms)
    return sum(atom.sign == "|" for atom in later) % 2 == 1


def folded(name: str) -> str:
    """What is left of a name where case and word breaks don't count."""
    return name.lower().replace("_", "").replace("-", "")
