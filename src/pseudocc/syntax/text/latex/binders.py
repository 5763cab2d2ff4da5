"""What runs over a range within a formula: sums, extremes, quantifiers and set builders."""

import itertools
import re
from dataclasses import dataclass
from typing import Protocol

from pseudocc.syntax.text.brackets import parted
from pseudocc.syntax.text.latex.atoms import Atom, atoms_in, folded, split
from pseudocc.syntax.text.latex.ranges import Ranges, all_of, ranges_in
from pseudocc.syntax.text.latex.symbols import KEYWORDS
from pseudocc.syntax.text.latex.tokens import LatexError
from pseudocc.syntax.text.latex.variables import counters_in

_QUANTIFIERS = {"some": "exists", **dict.fromkeys(("all", "each", "every"), "for all")}
_QUANTIFIER_SIGNS = ("exists", "exists no", "for all")
_SUCH_THAT = (":", "divides", "|")
_HINT = "Give the range in full, as in \\sum_{i=1}^{n} or \\max_{x \\in S}."


@dataclass
class Scope:
    """The names around a statement."""

    taken: set[str]
    """Every name of the program."""
    bounds: dict[str, str]
    """Those that the text has given to arrays, such as `1..n`."""
    known: frozenset[str] = frozenset()
    """The variables that have a value here."""

    def fresh(self, name: str) -> str:
        tries = (name, *(f"{name}{number}" for number in range(2, len(self.taken) + 3)))
        name = next(each for each in tries if folded(each) not in self.taken)
        self.taken.add(folded(name))
        return name


class Spelling(Protocol):
    scope: Scope
    doubts: list[str]

    def text(self, atoms: list[Atom]) -> str: ...

    def domain(self, atoms: list[Atom]) -> str: ...


def nested(ranges: Ranges, body: list[str]) -> list[str]:
    """The body in its loops."""
    if ranges.conditions:
        body = [f"if {ranges.condition} then", *(f"    {line}" for line in body), "end if"]
    for header in reversed(ranges.headers):
        body = [loop_header(header), *(f"    {line}" for line in body), "end for"]
    return body


def loop_header(header: str) -> str:
    return f"for {header} do" if re.match(r"\(?\w+ = ", header) else f"for each {header} do"


def end_of_body(operator: Atom, atoms: list[Atom], start: int) -> int:
    """A sum takes one term, and any further ones that hold its variable."""
    below = operator.below or []
    bound = counters_in(below) or {atom.name for atom in below}
    end, takes = start, True
    for at, atom in enumerate(atoms[start:], start):
        if atom.sign in ("+", "-", "mod") or atom.word == "mod":
            takes = takes and at == start
        elif atom.sign not in ("", "*", "/", ".", "!") or atom.word in KEYWORDS:
            break
        elif at > start and atom.style == "operator" and bound & counters_in(atom.below or []):
            # The next sum has a variable of its own, though of the same name.
            return end - (atoms[end - 1].sign in ("*", "/"))
        elif any(each.name in bound for each in atoms_in([atom])):
            takes = True
        end = at + 1 if takes else end
    return end


def doubt_of_body(name: str, operator: Atom, body: list[Atom], after: list[Atom]) -> str:
    """Where it matters how far the body goes, and writers differ."""
    if name not in ("sum", "product") and after and after[0].word == "mod":
        return f"mod is taken of the {name}, not of each term"
    _, *divisors = split(body, "/")
    names = {atom.name for divisor in divisors for atom in atoms_in(divisor)}
    if name == "product" and divisors and not names & counters_in(operator.below or []):
        return "each factor is divided, not the whole product"
    return ""


def reduction(name: str, operator: Atom, body: list[Atom], spell: Spelling) -> str:
    below, upper = spell.domain(operator.below or []), spell.text(operator.above or [])
    value, scope = spell.text(body), spell.scope
    if divisors := re.fullmatch(r"(\w+) divides (.*)", below):
        ranges: Ranges | None = ranges_in(f"1 <= {divisors[1]} <= {divisors[2]}, {below}")
    elif below.isidentifier():
        ranges, value = _implied(below, upper, value, name, scope)
        ranges = ranges or _as_given(below, value, scope)
    else:
        ranges = ranges_in(below, upper, scope.known)
    if ranges is None or any(header.startswith("(") and ";" in header for header in ranges.headers):
        raise LatexError(f"it is unclear what {below} runs over", operator.line, _HINT)
    if name.startswith("arg") and ranges.headers[1:]:
        hint = "Write loops that keep the best values."
        raise LatexError(f"{name} can choose only one variable", operator.line, hint)
    if "down" in ranges.doubt:  # An empty sum is no slip.
        ranges.headers = [header.replace(" downto ", " to ") for header in ranges.headers]
    elif ranges.doubt:
        spell.doubts.append(ranges.doubt)
    return f"{name}({_gathered(value, ranges)})"


def _implied(
    counter: str, upper: str, value: str, name: str, scope: Scope
) -> tuple[Ranges | None, str]:
    """`\\sum_i w_i` runs over the one array that it names."""
    if upper:
        return ranges_in(f"{counter} = 1", upper), value
    arrays = set(re.findall(rf"(\w+)\[{counter}\]", value))
    if len(arrays) != 1 or name.startswith("arg"):
        return None, value
    array = arrays.pop()
    element = scope.fresh(f"{array}_{counter}")
    each = re.sub(rf"\b{array}\[{counter}\]", element, value)
    if re.search(rf"\b{counter}\b", each):
        return None, value
    return Ranges([element], [f"{element} in {array}"]), each


def _as_given(counter: str, value: str, scope: Scope) -> Ranges | None:
    """The bounds that the text gives to the arrays, if it gives them all the same."""
    arrays = re.findall(rf"(\w+)\[{counter}\]", value)
    bounds = {scope.bounds[array] for array in arrays if array in scope.bounds}
    return ranges_in(f"{counter} = {bounds.pop()}") if len(bounds) == 1 else None


def _gathered(value: str, ranges: Ranges) -> str:
    loops = " ".join(f"for {header}" for header in ranges.headers)
    return f"{value} {loops}" + (f" if {ranges.condition}" if ranges.conditions else "")


def _builder(inner: list[Atom], spell: Spelling) -> tuple[str, Ranges] | None:
    """The element and the ranges of `x ∈ S : c` and of `f(i) : 1 <= i <= n`."""
    bars = [at for sign in _SUCH_THAT for at, atom in enumerate(inner) if atom.sign == sign]
    if not bars:
        return None
    element, rest = spell.domain(inner[: bars[0]]), inner[bars[0] + 1 :]
    if " ∈ " in element and (ranges := ranges_in(element)):
        ranges.conditions += parted(spell.text(rest), ", ")
        return parted(element, " ∈ ")[0], ranges
    held = spell.scope.known - set(re.findall(r"\w+", element))
    ranges = ranges_in(spell.domain(rest), known=held)
    return (element, ranges) if ranges else None


def built(inner: list[Atom], spell: Spelling) -> str:
    """The inside of a set builder, such as that of `\\max\\{a_i : 1 \\le i \\le n\\}`."""
    found = _builder(inner, spell)
    return _gathered(*found) if found else ""


def quantified(sign: Atom, rest: list[Atom], spell: Spelling) -> str:
    """`∃ x ∈ S : c` and `∀ x ∈ S : c`, as `any` and `all` of a comprehension."""
    start, end = _before_claim(rest, sign.sign == "for all")
    ranges = ranges_in(spell.domain(rest[:start]), known=spell.scope.known)
    if ranges is None:
        return ""
    spell.doubts += [ranges.doubt] * bool(ranges.doubt)
    claim = all_of(parted(spell.text(rest[end:]), ", "))
    if not claim:
        claim, ranges.conditions = ranges.condition, []
    if sign.sign == "for all":
        return claim and f"all({_gathered(claim, ranges)})"
    found = f"any({_gathered(claim or 'true', ranges)})"
    return found if sign.sign == "exists" else f"(not {found})"


def _before_claim(atoms: list[Atom], is_universal: bool) -> tuple[int, int]:
    """Where the range ends and the claim starts. In `∀ x ∈ S with p, c`, only c is claimed."""
    words = [atom.word for atom in atoms]
    for at, word in enumerate(words):
        is_restricted = is_universal and {"with", "such", "where"} & set(words[:at])
        if word in _QUANTIFIER_SIGNS:
            return at - (words[at - 1] == ","), at
        if word == ":" or (word == "," and is_restricted and ":" not in words):
            return at, at + 1
    return len(atoms), len(atoms)


def with_quantifier_first(test: list[Atom]) -> list[Atom]:
    """`there is x ∈ S with c`, and `c for all x ∈ S`, as they are written with signs."""
    words = " ".join(atom.word or atom.name or "?" for atom in test[:4])
    if not any(atom.sign in ("∈", "<", "<=", "...") for atom in test):
        return test
    if start := re.match(r"there (?:is|exists)( no| an?| some)?(?= )", words):
        sign = Atom("sign", "exists no" if start[1] == " no" else "exists", test[0].line)
        count = len(start[0].split())
        return [sign, *test[count - (test[count].sign == "∈") :]]
    for at, (atom, following) in enumerate(itertools.pairwise(test[1:]), start=1):
        name = _QUANTIFIERS.get(following.word) if atom.word == "for" else None
        is_sign = atom.sign == "for all" and test[at - 1].word not in ("and", "or", "not")
        if name or is_sign:
            sign, colon = (Atom("sign", each, atom.line) for each in (name or atom.sign, ":"))
            claim = test[: at - (test[at - 1].sign == ",")]
            domain = test[at + 1 + bool(name) :]
            cut = _start_of_claim(claim, counters_in(domain))
            return [*claim[:cut], sign, *domain, colon, *claim[cut:]]
    return test


def _start_of_claim(test: list[Atom], bound: set[str]) -> int:
    """In `n > 0 and a_i > 0 for all i`, the first part holds or fails even if there is no i."""
    joints = [at for at, atom in enumerate(test) if atom.word in ("and", "or")]
    if len({test[at].word for at in joints}) > 1:
        return 0
    free = (at for at in joints if not bound & {a.name for a in atoms_in(test[:at])})
    return max(free, default=-1) + 1
