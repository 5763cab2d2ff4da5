"""Gives one name to what mathematics writes in two ways, and two to what only looks alike."""

import re
from dataclasses import replace

from pseudocc.syntax.text.latex.atoms import NOTHING, Atom, atom_at, atoms_in, split, with_next


def join_increments(runs: list[list[Atom]]) -> None:
    """`\\Delta t` is one name, unless `\\Delta` also stands alone."""
    places = [
        (run, at, atom_at(run, at + 1))
        for run in runs
        for at in reversed(range(len(run)))
        if run[at].name == "Delta" and run[at].below is None
    ]
    if all(following.name and following.math and not following.apart for _, _, following in places):
        for run, at, following in places:
            name = f"Delta_{following.name}"
            run[at : at + 2] = [replace(following, text=name, style="name", apart=run[at].apart)]


def name_elements(headings: list[list[Atom]], runs: list[list[Atom]]) -> None:
    """After `A = (a_1, ..., a_n)` or `A = (a_{ij})`, each a with a subscript is an element of A."""
    wholes: dict[str, str] = {}
    for atoms in headings:
        for at in reversed(range(len(atoms) - 2)):
            whole, sign, listing = atoms[at : at + 3]
            if not (whole.name and sign.sign == "="):
                continue
            if not listing.opener:  # A string, as in `X = x_1 x_2 ... x_n`.
                joints = [atom.sign for atom in atoms[at + 2 :] if atom.sign]
                if listing.name and listing.below and joints[:1] == ["..."]:
                    wholes[listing.name] = whole.name
                continue
            items = [atom for atom in listing.parts[0] if not atom.sign]
            if len({atom.name for atom in items}) == 1 and all(a.name and a.below for a in items):
                wholes[items[0].name] = whole.name
                says_size = items[1:] or listing.above
                atoms[at : at + 3] = [listing if says_size else whole]
    given = {atom.name for atoms in headings for atom in atoms_in(atoms)}
    # The entries of a matrix are written with its small letter.
    small = {name.lower(): name for name in given if len(name) == 1 and name.lower() not in given}
    wholes = {name: whole for name, whole in small.items() if not _is_stored(name, runs)} | wholes
    for atom in (atom for run in runs for atom in run if atom.below):
        atom.text = wholes.get(atom.name, atom.text)


def part_indices(runs: list[list[Atom]]) -> None:
    """Of a matrix, `a_{12}`, `a_{i1}` and `a_{2j}` each have two."""
    matrices = {
        atom.name
        for run in runs
        for atom, sign, space in zip(
            run, [*run[1:], NOTHING], [*run[2:], NOTHING, NOTHING], strict=False
        )
        if any(each.sign == "," for each in atom.below or ())
        or (sign.sign == "∈" and any(each.sign == "*" for each in space.above or ()))
    }
    for atom in (atom for run in runs for atom in run if atom.name and atom.name in matrices):
        below = atom.below or []
        written = "".join(each.text for each in below if not (each.below or each.above))
        if re.fullmatch(r"[a-z]\d|\d[a-z\d]", written) and not below[2:] and atom.below:
            row, column = (
                Atom("number" if x.isdigit() else "name", x, atom.line, math=True) for x in written
            )
            atom.below[:] = [row, Atom("sign", ",", atom.line), column]


def _is_stored(name: str, runs: list[list[Atom]]) -> bool:
    """Whether it is a variable of its own: one that is set, or counts, or is read."""
    return any(
        atom.name == name and (following.sign in ("<-", "=", "∈") or run[0].word == "read")
        for run in runs
        for atom, following in with_next(run)
    )


def part_namesakes(runs: list[list[Atom]], arrays: set[str], stored: set[str]) -> None:
    """In `s <- s + s_i`, the array and the number are two things."""
    parted = {
        run[0].name
        for whole in runs
        for run in split(whole, ";")
        if len(run) > 2 and run[0].name in arrays and not run[0].below and run[1].sign == "<-"
        if any(atom.name == run[0].name and atom.below for atom in run)
    }
    for run in runs:
        for atom, following in with_next(run):
            if atom.name in parted and not atom.below and following.opener != "[":
                atom.text += "_value"
                stored.add(atom.text)
