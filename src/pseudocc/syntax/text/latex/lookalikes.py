"""Tells apart what is written alike, by which of the forms get values of their own."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pseudocc.syntax.text.latex.atoms import Atom, runs_in, with_next

Statement = tuple[str, list[Atom]]
"""A row's kind, with `input` and `output` for the headings, and its atoms."""
_SCIENTIFIC = re.compile(r"([\d.]+)e-(\d+)")
_FORMS = {"bold": "bold {}", "arrow": "{} with an arrow", "": "plain {}"}


def part_lookalikes(statements: list[Statement]) -> None:
    given = [atom for kind, atoms in statements for atom in _given(kind, atoms)]
    steps = [(kind, run) for kind, atoms in statements for run in runs_in(atoms)]
    _part_spelt_letters(steps, given)
    _part_fonts([run for _, run in steps], given)
    if any(atom.name == "e" and not atom.below for atom in given):
        for _, run in steps:
            run[:] = [part for atom in run for part in _with_e_apart(atom)]


def _given(kind: str, atoms: list[Atom]) -> Iterator[Atom]:
    """The names that are read, are parameters, are assigned to, or count."""
    is_list = kind in ("input", "function") or any(a.word in ("read", "input") for a in atoms[:1])
    signs = ("<-", "∈", "in", "from", *["="] * (kind in ("step", "for")))
    for run in runs_in(atoms):
        is_bound = False
        for atom in reversed(run):
            if atom.name and (is_bound or (is_list and (atom.math or atom.style != "word"))):
                yield atom
            is_listed = bool(atom.name or atom.opener or atom.sign == ",")
            is_bound = atom.word in signs or (is_bound and is_listed and atom.word != "return")


def _part_spelt_letters(steps: list[Statement], given: list[Atom]) -> None:
    """Beside `\\mu`, `mu` is a name of its own, or m times u, or else the same."""
    greek = {atom.name for _, run in steps for atom in run if atom.is_greek}
    both = {a.name for a in given if a.is_greek} & {a.name for a in given if not a.is_greek}
    letters = {atom.name for atom in given}
    for kind, run in steps:
        for at, atom in reversed(list(enumerate(run))):
            is_prose = kind in ("input", "output", "caption", "remark") and not atom.math
            if atom.is_greek or atom.name not in greek or is_prose:
                continue
            if atom.name in both:
                atom.text, atom.style = f"{atom.name}_spelt", "name"
            elif atom.style == "letters" and letters.issuperset(atom.name):
                run[at : at + 1] = _apart(atom, [("name", letter) for letter in atom.name])
            else:
                atom.doubt = f"{atom.name} is taken to be the same as \\{atom.name}"


def _part_fonts(runs: list[list[Atom]], given: list[Atom]) -> None:
    """Each form that gets a value is a variable. A plain `x_i` is an element of the vector."""
    pairs = [pair for run in runs for pair in with_next(run)]
    elements = {id(a) for a, after in pairs if not a.font and (a.below or after.opener == "[")}
    for name in {atom.name for atom, _ in pairs if atom.font} - {""}:
        forms = [atom for atom, _ in pairs if atom.name == name]
        own = {atom.font for atom in given if atom.name == name and id(atom) not in elements}
        vector = "arrow" if own - {""} == {"arrow"} else "bold"
        fonts = [font for font in _FORMS if any(atom.font == font for atom in forms)]
        vector = vector if vector in fonts else fonts[0]
        for atom in forms:
            is_element = id(atom) in elements
            meant = atom.font if atom.font in own and not is_element else vector
            is_guess = own >= {"bold", "arrow"} if is_element else meant != atom.font
            if is_guess:
                written, taken = (_FORMS[font].format(name) for font in (atom.font, meant))
                atom.doubt = f"the {written} is taken to be the {taken}"
            if meant and ("" in own or meant != vector):
                atom.text += "_vector" if meant == vector else f"_{meant}"


def _with_e_apart(atom: Atom) -> list[Atom]:
    """Where e is a variable, `2e-1` is printed as 2e − 1. Nobody writes `1e` for e."""
    found = _SCIENTIFIC.fullmatch(atom.text) if atom.kind == "number" and atom.math else None
    if not found or found[1] == "1":
        return [atom]
    atom.doubt = f"{atom.text} is taken as {found[1]} times the variable e, less {found[2]}"
    return _apart(atom, [("number", found[1]), ("name", "e"), ("sign", "-"), ("number", found[2])])


def _apart(atom: Atom, parts: list[tuple[str, str]]) -> list[Atom]:
    found = [replace(atom, kind=kind, text=text, apart=False) for kind, text in parts]
    for each in found[:-1]:
        each.below = each.above = None
    found[0].apart = atom.apart
    return found
