"""Subscripts and superscripts that are part of a name, as in `x^*` and `v_{max}`."""

from pseudocc.syntax.text.latex.atoms import NOTHING, Atom
from pseudocc.syntax.text.latex.symbols import LETTERS

_LABELS = {"*": "star", "+": "plus", "-": "minus", ",": ""}


def is_word(script: list[Atom] | None) -> bool:
    first, *rest = script or [NOTHING]
    is_text = len(first.name) > 1 and first.name not in LETTERS.values()
    return not rest and (first.sign in _LABELS or is_text)


def in_parentheses(script: list[Atom] | None) -> bool:
    return script is not None and len(script) == 1 and script[0].opener == "("


def label_of(script: list[Atom] | None) -> str:
    return "".join(map(spelling_of, script or ()))


def spelling_of(atom: Atom) -> str:
    inner = [*(each for part in atom.parts for each in part), *(atom.below or ())]
    own = "" if atom.parts else _LABELS.get(atom.sign, atom.text)
    return "_".join(filter(None, (own, *map(spelling_of, inner))))
