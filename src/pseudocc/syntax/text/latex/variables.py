"""What a whole text shows of its names, which settles what one formula leaves open.

`ab` is a name or a product, `x_k` an element or a name, `f(x)` a call, an element or a product.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from pseudocc.dialects.built_ins import COMMON
from pseudocc.syntax.text.latex.atoms import (
    NOTHING,
    Atom,
    atom_at,
    atoms_in,
    folded,
    runs_in,
    split,
    with_next,
)
from pseudocc.syntax.text.latex.lookalikes import Statement, part_lookalikes
from pseudocc.syntax.text.latex.scripts import in_parentheses, is_word, label_of, spelling_of
from pseudocc.syntax.text.latex.symbols import KEYWORDS
from pseudocc.syntax.text.latex.synonyms import (
    join_increments,
    name_elements,
    part_indices,
    part_namesakes,
)

BUILT_IN = frozenset(word for word, _ in COMMON)
_DEFINING = frozenset("read input get let create initialize initialise declare set".split())
_BINDING = frozenset({"<-", "=", "∈", "in", "from"})
_SET_SIGNS = ("∪", "∩", "\\")
_ORDER = ("<", "<=")
_NO_POWER = "{0}^{1} is assigned to, so it is a name and no power of {0}"
_NO_ELEMENT = "{0}_{1} is taken as one name and not as an element, since it comes before {1}"


class Variables:
    def __init__(self, statements: list[Statement]) -> None:
        self.stored: set[str] = set()
        """The names that get a value, without their scripts."""
        self.counters: set[str] = set()
        self.functions: set[str] = set()
        self.arrays: set[str] = set()
        """The names whose subscripts, or arguments, are indices."""
        self.applied: set[str] = set()
        """The names with an argument that would need no brackets if it were a factor."""
        self._places: list[Atom] = []
        self._labelled: set[str] = set()
        """The names whose subscripts are no indices, although they are variables."""
        self._assigned_above: dict[str, list[list[Atom]]] = {}
        self._spellings: dict[str, str] = {}
        runs = [run for _, atoms in statements for run in runs_in(atoms)]
        join_increments(runs)
        part_lookalikes(statements)
        name_elements([atoms for kind, atoms in statements if kind == "input"], runs)
        part_indices(runs)
        for kind, atoms in statements:
            self._define(kind, atoms)
        for run in runs:
            self._bind(run)
        self.stored |= {place.name for place in self._places}
        self.counters.discard("")
        for run in runs:
            run[:] = [
                factor
                for before, atom in itertools.pairwise([NOTHING, *run])
                for factor in ([atom] if before.sign == "." else self._factors(atom))
            ]
        self._find_labels(statements)
        runs = [run for _, atoms in statements for run in runs_in(atoms)]
        self._find_named_powers(runs)
        for run in runs:
            self._find_arrays(run)
        self._find_unset_elements(runs)
        part_namesakes(runs, self.arrays, self.stored)
        self.collections = self.arrays | {name for run in runs for name in _sets_in(run)}
        self._keep_apart()

    def is_variable(self, name: str) -> bool:
        return name in self.stored or name in self.counters

    def is_indexed(self, atom: Atom) -> bool:
        return atom.name in self.arrays and self._is_index(atom.below or [])

    def is_iterate(self, atom: Atom) -> bool:
        """Whether its superscript is an index, as in `x^{(k)}`."""
        if in_parentheses(atom.above):
            return any(p.name == atom.name and in_parentheses(p.above) for p in self._places)
        scripts = self._assigned_above.get(atom.name, ())
        names = (each.name for script in scripts for each in script)
        return bool(atom.above) and not is_word(atom.above) and any(map(self.is_variable, names))

    def is_labelled_above(self, atom: Atom) -> bool:
        """`x^*` and `x^{new}` are names, and so is a `\\sigma^2` that is assigned to."""
        if not atom.above or self.is_iterate(atom):
            return False
        if is_word(atom.above) and not self.is_variable(atom.above[0].name):
            return True
        return label_of(atom.above) in map(label_of, self._assigned_above.get(atom.name, ()))

    def whole_name(self, atom: Atom) -> str:
        """With the scripts that are part of it."""
        below = [] if self.is_indexed(atom) else atom.below or []
        above = atom.above or [] if self.is_labelled_above(atom) else []
        labels = (spelling_of(each) for each in (*below, *above))
        name = "_".join(filter(None, (atom.name, *labels)))
        return self._spellings.get(name, name)

    def _define(self, kind: str, atoms: list[Atom]) -> None:
        if kind == "function":
            names = list(itertools.takewhile(lambda atom: not atom.opener, atoms))
            self.functions |= {atom.name.replace("-", "_") for atom in names[-1:]}
            for brackets in atoms[len(names) :][:1]:
                self._declare(brackets.parts[0], is_sure=True)
        elif kind == "input":
            self._declare(atoms, is_sure=False)
        elif kind == "for":
            self.counters |= counters_in(atoms)
        elif kind == "step":
            for statement in split(atoms, ";"):
                if statement and statement[0].word in _DEFINING:
                    self._declare(statement[1:], is_sure=statement[0].word in ("read", "input"))
                self._assign(statement)

    def _declare(self, atoms: list[Atom], is_sure: bool) -> None:
        """The names in a list of inputs or parameters, and those of their sizes."""
        has_dots = any(atom.sign == "..." for atom in atoms)
        for at, atom in enumerate(atoms):
            is_symbol = atom.math or atom.style == "name" or (is_sure and atom.word != "and")
            if atom.name and is_symbol and atom.style not in ("operator", "set"):
                self._places.append(atom)
                self.arrays |= {atom.name} if _is_called_array(atoms, at) else set()
                if atom.below and has_dots and sum(other.name == atom.name for other in atoms) > 1:
                    self.arrays.add(atom.name)
                    self._declare(atom.below, is_sure)
            elif atom.opener or atom.style == "set":
                inner = atom.parts[0] if atom.parts else []
                self.arrays |= {a.name for a in inner if a.below and (has_dots or atom.below)}
                self._declare([*inner, *(atom.above or [])], is_sure)
                for each in inner if has_dots else ():
                    self._declare(each.below or [], is_sure)

    def _assign(self, atoms: list[Atom]) -> None:
        arrows = [at for at, atom in enumerate(atoms) if atom.sign == "<-"]
        arrows = arrows or [at for at, atom in enumerate(atoms) if atom.sign == "="]
        for arrow in arrows:
            targets = split(atoms[:arrow], ",")
            for target in targets if arrow == arrows[0] else targets[-1:]:
                self._store(target)

    def _store(self, target: list[Atom]) -> None:
        """The place that ends these atoms."""
        at = len(target) - 1
        while at > 0 and (target[at].opener or "." in (target[at].sign, target[at - 1].sign)):
            if target[at].opener == "(" and not target[at - 1].name + target[at - 1].opener:
                break
            at -= 1
        first, second = [*target[max(at, 0) :], NOTHING, NOTHING][:2]
        if first.name and not (first.word in KEYWORDS and first.style == "word"):
            first.style = "name" if first.style == "operator" else first.style
            self._places.append(first)
            if first.above:
                self._assigned_above.setdefault(first.name, []).append(first.above)
            self.arrays |= {first.name} if second.opener == "(" else set()
        elif first.opener or second.opener:
            for inner in split((first.parts or second.parts)[0], ","):
                self._store(inner)

    def _bind(self, run: list[Atom]) -> None:
        for at, atom in enumerate(run):
            if atom.word in ("for", "for all", "exists", "exists no"):
                self.counters |= counters_in(run[at + 1 :])
            elif atom.below and (atom.style == "operator" or atom.opener):
                if len(atom.below) == 1 and atom.name != "log":
                    self.counters.add(atom.below[0].name)
                self.counters |= counters_in(atom.below)
            if atom.opener in ("{", "["):
                parts = split(atom.parts[0], ":", "divides", "|")
                for part in parts if parts[1:] else ():
                    self.counters |= counters_in(part)
            if atom.style == "routine":
                self.functions.add(atom.name)

    def _factors(self, atom: Atom) -> list[Atom]:
        """`4ac`, if a and c are variables and `ac` is not."""
        name = atom.name
        is_whole = self.is_variable(name) or name in self.functions or name.lower() in KEYWORDS
        if atom.style != "letters" or is_whole or (name.lower() in BUILT_IN and len(name) > 2):
            return [atom]
        letters = re.findall(r"[^\W\d_]\d*(?:_prime)*", name)
        if not all(self.is_variable(each) or each in self.functions for each in letters):
            return [atom]
        bare = replace(atom, below=None, above=None, apart=False)
        factors = [*(replace(bare, text=each) for each in letters[:-1]), replace(atom, apart=False)]
        factors[-1].text, factors[0].apart = letters[-1], atom.apart
        return factors

    def _is_index(self, below: list[Atom]) -> bool:
        names = (atom.name for atom in below if atom.name and atom.style != "operator")
        is_label = all(atom.sign or atom.style == "operator" for atom in below)
        is_formula = any(atom.sign not in ("", ",") or atom.parts for atom in below)
        return not is_label and (is_formula or all(map(self.is_variable, names)))

    def _find_labels(self, statements: list[Statement]) -> None:
        """`v_i` is a name if it gets a value while i has none, and v has no other index."""
        scripted: dict[str, list[Atom]] = {}
        for atom in (a for _, atoms in statements for a in atoms_in(atoms)):
            scripted.setdefault(atom.name, []).extend([atom] * bool(atom.below))
        places = set(map(id, self._places))
        loops: list[set[str]] = []
        valued: set[str] = set()
        for kind, atoms in statements:
            loops += [counters_in(atoms)] * (kind == "for")
            loops = loops[:-1] if kind == "end" and any(a.word == "for" for a in atoms) else loops
            runs = list(runs_in(atoms))
            scripts = {id(each) for run in runs for atom in run for each in atom.below or ()}
            bare = {atom.name for run in runs for atom in run if id(atom) not in scripts}
            for before, atom in itertools.pairwise([NOTHING, *atoms]):
                label, forms = label_of(atom.below), scripted.get(atom.name, [])
                is_open = id(atom) in places and self.is_variable(label) and len(label) == 1
                if not is_open or label in valued.union(bare, *loops) or atom.name in self.arrays:
                    continue
                others = [x.below or [] for x in forms if label_of(x.below) != label]
                is_plural = kind == "input" and before.word.endswith("s")  # `weights w_i`
                if not any(map(self._is_index, others)) and (others or not is_plural):
                    self._labelled.add(atom.name)
                    uses = (x for x in forms if x is not atom and kind == "input")
                    told = next(uses, atom)
                    told.doubt = "" if others else _NO_ELEMENT.format(atom.name, label)
            valued |= {a.name for run in runs for a in run if id(a) in places and not a.below}

    def _find_named_powers(self, runs: list[list[Atom]]) -> None:
        """An input `\\sigma^2` is a name too. Beside a variable σ, such a name is in doubt."""
        plain = {atom.name for run in runs for atom in run if not atom.above}
        for place in self._places:
            if label_of(place.above) == "2" and place.name not in plain:
                self._assigned_above.setdefault(place.name, []).append(place.above or [])
        bases = self.counters | {x.name for x in self._places if not (x.above or x.below)}
        for atom in (atom for run in runs for atom in run if atom.name in bases):
            if label_of(atom.above).isdecimal() and self.is_labelled_above(atom):
                atom.doubt = _NO_POWER.format(atom.name, label_of(atom.above))

    def _find_arrays(self, run: list[Atom]) -> None:
        for atom, following in with_next(run):
            below = atom.below or []
            if not atom.name or atom.style == "operator" or (below and atom.name in self._labelled):
                continue
            names = {each.name for each in below}
            varies = names & (self.counters | (self.stored & set("ijk")))
            is_formula = len(below) > 1 and any(e.sign not in ("", ",") or e.parts for e in below)
            is_element = self._is_index(below) and (varies or is_formula or self.is_iterate(atom))
            if is_element or (following.opener == "[" and not below):
                self.arrays.add(atom.name)
            elif following.opener == "(" and not below and not atom.above:
                signs = {each.sign for each in following.parts[0]} - {""}
                if "," in signs or (not signs and not any(e.parts for e in following.parts[0])):
                    self.applied.add(atom.name)

    def _find_unset_elements(self, runs: list[list[Atom]]) -> None:
        """`s_n` is an element if n is a variable, and nothing is called just that."""
        named = {(place.name, label_of(place.below)) for place in self._places}
        for atom in (atom for run in runs for atom in run if atom.name in self.stored):
            is_element = any(a.name for a in atom.below or ()) and self._is_index(atom.below or [])
            is_named = atom.name in self._labelled or (atom.name, label_of(atom.below)) in named
            if is_element and not is_named:
                self.arrays.add(atom.name)

    def _keep_apart(self) -> None:
        """The compiler takes `Delta` and `delta` for one name, but a mathematician does not."""
        names = [*sorted(self.functions), *map(self.whole_name, self._places)]
        taken: set[str] = set()
        for name in dict.fromkeys([*names, *sorted(self.counters)]):
            spelling = name
            for number in itertools.count(2):
                if len(spelling) == 1 or folded(spelling) not in taken:
                    break
                spelling = f"{name}_{number}"
            taken.add(folded(spelling) if len(spelling) > 1 else "")
            self._spellings[name] = spelling


def counters_in(atoms: list[Atom]) -> set[str]:
    """The variables of `i = 1, ..., n`, `edge (u, v) ∈ E` and `1 <= i < j <= n`."""
    found = set()
    is_first = True
    for at, atom in enumerate(atoms):
        before, after = atom_at(atoms, at - 1), atom_at(atoms, at + 1)
        is_bound = after.word in _BINDING and (is_first or after.word in ("∈", "in"))
        is_listed = after.sign == "," and is_first and not before.sign
        is_between = before.sign in _ORDER and after.sign in (*_ORDER, ",", "")
        is_last_listed = before.sign == "," and after.sign in _ORDER
        if is_bound or is_listed or is_last_listed or (is_between and after is not NOTHING):
            found |= {each.name for each in (atom.parts[0] if atom.opener else [atom])}
        is_first = is_first and atom.word not in _BINDING
    return found - {""}


def _sets_in(run: list[Atom]) -> Iterator[str]:
    for left, right in itertools.pairwise(run):
        if left.sign in (*_SET_SIGNS, "∈", "∉") and right.name:
            yield right.name
        elif right.sign in _SET_SIGNS and left.name:
            yield left.name


def _is_called_array(atoms: list[Atom], at: int) -> bool:
    """`a matrix w`, and `w ∈ R^n`."""
    before, sign, space = (atom_at(atoms, at + step) for step in (-1, 1, 2))
    has_size = sign.sign == "∈" and any(x.name or x.sign == "*" for x in space.above or ())
    return has_size or before.word in ("array", "matrix", "vector", "table")
