"""Spells atoms as the plain text of a book, with every multiplication written out."""

import re
from dataclasses import dataclass, field

from pseudocc.syntax.text.brackets import masked, parted
from pseudocc.syntax.text.latex import binders, pieces
from pseudocc.syntax.text.latex.atoms import NOTHING, Atom, atom_at, split
from pseudocc.syntax.text.latex.pieces import Piece
from pseudocc.syntax.text.latex.ranges import all_of, grouped
from pseudocc.syntax.text.latex.symbols import KEYWORDS, NUMBER_SETS
from pseudocc.syntax.text.latex.tokens import LatexError
from pseudocc.syntax.text.latex.variables import BUILT_IN, Variables

_REDUCING = ("sum", "product", "max", "min", "argmax", "argmin")
_BEFORE_CONSTANT = ("=", "!=", "<-", "return", "print", "output")
_RELATIONS = {"=", "!=", "<", "<=", ">", ">=", "∈", "∉"}
_MOST_WORK = 20_000
"""The atoms spelt for one statement. What only looks like a set builder is spelt twice."""
_UNKNOWN = "Define it with \\newcommand in this file, or write the step without it."


@dataclass
class Speller:
    """Spells one statement."""

    variables: Variables
    scope: binders.Scope
    is_heading: bool = False
    """A heading is prose: it may hold anything."""
    doubts: list[str] = field(default_factory=list)
    work: int = 0

    def text(self, atoms: list[Atom]) -> str:
        self.work += len(atoms)
        if self.work > _MOST_WORK and atoms:
            raise LatexError("this formula is too intricate", atoms[0].line, "Split it into steps.")
        found = self._pieces(atoms)
        self.doubts += [atom.doubt for atom in atoms if atom.doubt and not self.is_heading]
        self.doubts += () if self.is_heading else pieces.doubts_of(found)
        return pieces.joined(found, self.is_heading)

    def domain(self, atoms: list[Atom]) -> str:
        """What says where a variable runs. Its first `∈` is no test."""
        at = next((n for n, atom in enumerate(atoms) if atom.sign == "∈"), 0)
        if not at or any(atom.sign in ("<", "<=", "<-", "=") for atom in atoms[:at]):
            return self.text(atoms)
        return f"{self.text(atoms[:at])} ∈ {self.text(atoms[at + 1 :])}"

    def _pieces(self, atoms: list[Atom]) -> list[Piece]:
        found: list[Piece] = []
        at = 0
        while at < len(atoms):
            piece, at = self._product(atoms, at)
            before = found[-1].text if found else ""
            is_divisor = before in pieces.DIVIDING and piece.kind == "operand"
            if is_divisor and " * " in masked(piece.text):
                is_half = found[-2:-1] and (found[-2].text + piece.text[0]).isdigit()
                if before == "/" and (is_half or re.match(r"\d+ \* \(", piece.text)):
                    self.doubts.append(f"all of {piece.text} is taken as the divisor")
                piece = piece._replace(text=f"({piece.text})")
            found.append(piece)
        return found

    def _product(self, atoms: list[Atom], at: int) -> tuple[Piece, int]:
        """The factors that stand side by side."""
        piece, at = self._factor(atoms, at)
        while piece.is_value and piece.math and self._multiplies(atom_at(atoms, at)):
            atoms[at].text = "()" if _only_groups(atoms[at]) else atoms[at].text
            following, at = self._factor(atoms, at)
            if piece.text.isdigit() and re.fullmatch(r"\d+ / \d+", following.text):
                self.doubts.append(f"{piece.text} is multiplied by {following.text}, not added")
            piece = Piece("operand", f"{piece.enclosed} * {following.enclosed}", math=True)
        return piece, at

    def _multiplies(self, atom: Atom) -> bool:
        is_container = atom.opener in ("{", "⟨") and not _only_groups(atom)
        if atom.apart or not atom.math or atom.kind in ("sign", "string") or is_container:
            return False
        return not atom.name or self._is_operand(atom)

    def _is_operand(self, atom: Atom) -> bool:
        name, known = atom.name.replace("-", "_"), self.variables
        if known.is_variable(name) or name in known.functions or atom.below or atom.above:
            return atom.word not in KEYWORDS or atom.style in ("letters", "name")
        if atom.word in KEYWORDS or atom.style == "word":
            return atom.math and atom.word in BUILT_IN
        return atom.style != "letters" or len(name) == 1 or atom.word in BUILT_IN

    def _factor(self, atoms: list[Atom], at: int) -> tuple[Piece, int]:
        atom, following = atoms[at], atom_at(atoms, at + 1)
        if atom.kind == "sign":
            return self._sign(atoms, at)
        is_applied = atom.style == "operator" and not self.variables.is_variable(atom.name)
        if is_applied and not self.is_heading:
            return self._operator(atoms, at)
        if atom.style == "set" or (atom.text == "1" and following.opener in ("[", "{")):
            return self._indicator(atoms, at)
        if atom.name:
            if constant := self._constant(atoms, at):
                return Piece("operand", constant), at + 1
            is_called = following.opener and not following.apart and atom.word not in KEYWORDS
            if not (is_called or self._is_operand(atom)):
                return Piece("word", atom.name), at + 1
            piece = Piece("operand", self._name(atom))
        else:
            piece = self._primary(atom)
        text, at = self._postfixed(piece, atoms, at)
        is_changed = text != piece.enclosed
        return (Piece("operand", text) if is_changed else piece)._replace(math=atom.math), at

    def _postfixed(self, piece: Piece, atoms: list[Atom], at: int) -> tuple[str, int]:
        """With the indices, arguments, attributes and factorials that follow it."""
        first, text, at = atoms[at], piece.enclosed, at + 1
        last = first
        while (at < len(atoms) and first.kind != "number") or _is_factorial(atoms, at):
            atom, following = atoms[at], atom_at(atoms, at + 1)
            if atom.opener == "[" and (first.name or (first.opener == "(" and not atom.apart)):
                text = self._scripted(f"{text}[{self.text(atom.parts[0])}]", atom)
            elif atom.opener == "(" and last.name and (pair := self._brackets_after(last, first)):
                text = self._scripted(text + pair[0] + self.text(atom.parts[0]) + pair[1], atom)
            elif atom.sign == "." and following.name and not (self.is_heading and following.apart):
                if self.is_heading and not following.math:
                    break
                atom, at = following, at + 1
                text = self._scripted(f"{text}.{atom.name.replace('-', '_')}", atom)
            elif _is_factorial(atoms, at):
                if last.sign == "!":
                    raise LatexError("!! has no known meaning", atom.line, "Write its product.")
                text = f"factorial({text})"
            else:
                break
            last, at = atom, at + 1
        return text, at

    def _brackets_after(self, name: Atom, first: Atom) -> str:
        """Those of a call or of an element, and none if the two are multiplied."""
        known = self.variables
        if name is not first or name.name in known.functions or not known.is_variable(name.name):
            is_constant = name.name in ("pi", "e") and name.name not in known.functions
            return "" if is_constant and name is first else "()"
        if (name.above and not known.is_labelled_above(name)) or known.is_indexed(name):
            return ""
        if name.name in known.arrays and not name.below:
            return "[]"
        return "()" if (name.name in known.applied and not name.below) or not name.math else ""

    def _name(self, atom: Atom) -> str:
        known = self.variables
        text = known.whole_name(atom)
        if atom.above and known.is_iterate(atom):
            text += f"[{self.text(atom.above[0].parts[0] if atom.above[0].opener else atom.above)}]"
        if known.is_indexed(atom):
            text += f"[{self._index(atom.below or [])}]"
        if not atom.above or known.is_iterate(atom) or known.is_labelled_above(atom):
            return text
        if text == "e" and not known.is_variable("e"):
            return f"exp({self.text(atom.above)})"
        return f"{text}^{grouped(self.text(atom.above))}"

    def _index(self, below: list[Atom]) -> str:
        """`a_{ij}` has two, but `a_{2i}` has one."""
        is_listed = all(atom.name for atom in below[:-1]) and not below[-1].sign + below[-1].opener
        return ", ".join(self.text([a]) for a in below) if is_listed else self.text(below)

    def _scripted(self, text: str, atom: Atom) -> str:
        if atom.below and self.is_heading and atom.above:
            counter, *start = split(atom.below, "=")
            span = f"{self.text(start[0]) if start else 1}..{self.text(atom.above)}"
            return re.sub(rf"\[{re.escape(self.text(counter))}\]", lambda _: f"[{span}]", text)
        if atom.below:
            text += f"[{self._index(atom.below)}]"
        return f"{text}^{grouped(self.text(atom.above))}" if atom.above else text

    def _constant(self, atoms: list[Atom], at: int) -> str:
        """`\\textsc{white}` is its own text and ε is empty, as whole values that name nothing."""
        atom, after, known = atoms[at], atom_at(atoms, at + 1), self.variables
        is_named = known.is_variable(atom.name) or atom.name in known.functions
        is_word = atom.word in KEYWORDS or atom.word in ("empty", "infinity")
        if atom.name in ("epsilon", "varepsilon") and not is_named and after is NOTHING:
            return '""' if at and atoms[at - 1].sign in ("<-", "=", "!=") else ""
        if atom.style != "constant" or is_named or is_word or self.is_heading or atom.below:
            return ""
        is_whole = after.word in ("and", "or", ",", "then") or after is NOTHING
        stands = at == 0 or atoms[at - 1].word in (*_BEFORE_CONSTANT, ",")
        return f'"{atom.name}"' if is_whole and stands and (at or len(atoms) > 1) else ""

    def _primary(self, atom: Atom) -> Piece:
        if atom.kind == "unknown":
            if self.is_heading:
                return Piece("word", atom.text.lstrip("\\"))
            hint = _UNKNOWN if atom.text.startswith("\\") else ""
            raise LatexError(f"{atom.text} has no known meaning", atom.line, hint)
        if atom.kind == "cases":
            return self._cases(atom)
        may_build = atom.opener in ("{", "[", "⟨") and not self.is_heading
        if may_build and (built := binders.built(atom.parts[0], self)):
            return Piece("operand", f"{{{built}}}" if atom.opener == "{" else f"[{built}]")
        first, second = [*map(self.text, atom.parts), "", ""][:2]
        if atom.kind == "fraction":
            quotient = f"{grouped(first)} / {grouped(second)}"
            if not atom.above:
                return Piece("quotient", quotient)
            text = f"({quotient})"
        elif atom.kind == "root":
            named = {"": "sqrt", "2": "sqrt", "3": "cbrt"}.get(second)
            text = f"{named}({first})" if named else f"({grouped(first)}^(1 / {grouped(second)}))"
        elif atom.kind == "binomial":
            text = f"binomial({first}, {second})"
        else:
            text = self._enclosed(atom, first) if atom.opener else atom.text
        return Piece("operand", self._scripted(text, atom))

    def _enclosed(self, atom: Atom, inner: str) -> str:
        if atom.opener == "|":
            only, *rest = atom.parts[0] or [NOTHING]
            if only.name in self.variables.collections and not (rest or only.below or only.above):
                return f"length({inner})"
            is_number = any(each.sign in ("+", "-", "*", "/") for each in atom.parts[0])
            return f"abs({inner})" if is_number or "|" in inner else f"|{inner}|"
        if atom.opener in "⟨[(" and re.fullmatch(r"\w+\[[^,\[\]]+\.\.[^,\[\]]+\]", inner):
            return inner
        signs = {each.sign for each in atom.parts[0]}
        if atom.text == "[]" and signs & _RELATIONS and "," not in signs and " for " not in inner:
            return f"(1 if {inner} else 0)"  # Iverson's bracket.
        if atom.text == "[]" and signs <= {"", "/"} and "/" in signs and " for " not in inner:
            self.doubts.append(f"[{inner}] is taken as a list of one value, and is not rounded")
        if atom.opener == "⟨" or (atom.text == "()" and not inner):
            return f"[{inner}]"
        return atom.text[0] + inner + atom.text[1]

    def _cases(self, atom: Atom) -> Piece:
        cells = [self.text(part).strip(" ,.;:") for part in atom.parts]
        tests = [all_of(parted(re.sub(r"(?i)^(if|when|for) ", "", x), ", ")) for x in cells[1::2]]
        if not tests:
            raise LatexError("these cases are empty", atom.line)
        if not re.fullmatch(r"(?i)(otherwise|else|o\.?w)?", tests[-1]):
            self.doubts.append("the last case is taken whenever no other holds")
        text = cells[-2]
        for value, test in reversed(list(zip(cells[:-2:2], tests, strict=False))):
            text = f"{value} if {test} else {text}"
        return Piece("operand", f"({text})")

    def _indicator(self, atoms: list[Atom], at: int) -> tuple[Piece, int]:
        """`\\mathbb{1}[c]` is 1 or 0. In a heading, `\\mathbb{R}^{n}` says what is read."""
        atom, following = atoms[at], atom_at(atoms, at + 1)
        if atom.text in ("1", "I") and (following.opener or atom.below):
            test = self.text(atom.below or following.parts[0])
            return Piece("operand", f"(1 if {test} else 0)", math=True), at + 1 + (not atom.below)
        if not self.is_heading:
            raise LatexError(f"the set {atom.text} has no meaning in a step", atom.line)
        sizes = self.text(atom.above or [])
        kind = f"the {NUMBER_SETS.get(atom.text, 'value')}s"
        return Piece("word", f"{kind}^({sizes})" if re.search(r"\w", sizes) else kind), at + 1

    def _sign(self, atoms: list[Atom], at: int) -> tuple[Piece, int]:
        atom = atoms[at]
        if atom.sign == "(mod)":
            return Piece("word", f"(mod {self.text(atom.parts[0])})"), at + 1
        if atom.sign in ("exists", "exists no", "for all") and not self.is_heading:
            test = binders.quantified(atom, atoms[at + 1 :], self)
            if test:
                return Piece("operand", test), len(atoms)
        if atom.sign == "#" and atom_at(atoms, at + 1).math:
            piece, end = self._factor(atoms, at + 1)
            return Piece("operand", f"length({piece.text})", math=True), end
        if atom.sign == "\\not":
            return Piece("word", "not"), at + 1
        if (atom.below or atom.above) and not self.is_heading:
            raise LatexError(f"a script on {atom.sign} has no known meaning", atom.line)
        if atom.sign == "÷":
            self.doubts.append("÷ is taken as real division, with its fraction")
        is_bitwise = atom.sign == "|" and any(each.sign == "<-" for each in atoms[:at])
        return Piece("word" if is_bitwise else "sign", atom.sign), at + 1

    def _operator(self, atoms: list[Atom], at: int) -> tuple[Piece, int]:
        """`\\log_2 n`, `\\max(a, b)`, `\\sum_{i=1}^n a_i`."""
        atom, name, at = atoms[at], atoms[at].name, at + 1
        if name == "arg" and atom_at(atoms, at).name in ("min", "max"):
            atom, name, at = atoms[at], name + atoms[at].name, at + 1
        following = atom_at(atoms, at)
        if name in _REDUCING and atom.below and following is not NOTHING:
            end = binders.end_of_body(atom, atoms, at)
            doubt = binders.doubt_of_body(name, atom, atoms[at:end], atoms[end:])
            self.doubts += [doubt] * bool(doubt)
            text = binders.reduction(name, atom, atoms[at:end], self)
            return Piece("operand", text, math=True), end
        if (following.opener in ("(", "{", "[") and not atom.below) or following.opener == "(":
            inner = following.parts[0]
            argument = binders.built(inner, self) or self.text(inner)
            call = self._applied(name, argument, atom)
            return Piece("operand", self._scripted(call, following), math=True), at + 1
        if following.kind in ("", "sign"):
            return Piece("operand", self._name(atom), math=True), at
        piece, at = self._factor(atoms, at)
        while self._multiplies(atom_at(atoms, at)) and atoms[at].style != "operator":
            if atoms[at].opener or piece.text[0].isalpha():
                self.doubts.append(f"{name} is taken of all of the product after it")
            following_piece, at = self._factor(atoms, at)
            piece = Piece("operand", f"{piece.enclosed} * {following_piece.enclosed}")
        return Piece("operand", self._applied(name, piece.text, atom), math=True), at

    def _applied(self, name: str, argument: str, atom: Atom) -> str:
        base = self.text(atom.below or [])
        if base and name != "log":
            raise LatexError(f"this subscript of {name} has no known meaning", atom.line)
        call = f"{name}{base}({argument})"
        if base not in ("", "2", "10"):
            call = f"(log({argument}) / log({base}))"
        power = self.text(atom.above or [])
        if power == "-1":
            return f"a{call}"
        return f"{call}^{grouped(power)}" if power else call


def _only_groups(atom: Atom) -> bool:
    """Whether a factor's brackets are those of `2[a + b]` or `2\\{a + b\\}`, and no container's."""
    if atom.kind != "brackets" or atom.text not in ("[]", "{}"):
        return False
    signs = {each.sign for each in atom.parts[0]}
    return bool(signs & {"+", "-"}) and signs <= {"", "+", "-", "*", "/"}


def _is_factorial(atoms: list[Atom], at: int) -> bool:
    return at < len(atoms) and atoms[at].sign == "!" and atoms[at].math and not atoms[at].apart
