"""Writes a program's statements as the lines of a book."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pseudocc.diagnostics import Diagnostic, Span
from pseudocc.source.lines import MAX_LINE_LENGTH
from pseudocc.syntax.text.latex.atoms import NOTHING, Atom, atom_at, atoms_in, split
from pseudocc.syntax.text.latex.binders import Scope, loop_header, nested, with_quantifier_first
from pseudocc.syntax.text.latex.formulas import Speller
from pseudocc.syntax.text.latex.programs import Statement
from pseudocc.syntax.text.latex.ranges import Ranges, ranges_in, size_in
from pseudocc.syntax.text.latex.symbols import plain_text
from pseudocc.syntax.text.latex.tokens import LatexError
from pseudocc.syntax.text.latex.variables import Variables
from pseudocc.syntax.text.line import Line

_LEVEL = "    "
_HEADERS = {
    "if": "if {} then", "else if": "else if {} then", "else": "else", "while": "while {} do",
    "repeat": "repeat", "until": "until {}", "again while": "until not ({})", "end": "end {}",
    "function": "function {}", "switch": "switch {}", "case": "case {}:", "otherwise": "otherwise:",
}  # fmt: skip
_INLINE_HEADERS = ("if", "else", "for", "while", "repeat", "for all")
_VERDICT = re.compile(r"(?i)yes|no|fail(ure)?|\w*(feasible|possible)|no(ne)? [a-z ]+|not found")
_EACH = re.compile(r"(?i)^(?:(?:for all|for|each|all|every) )+")


class Writer:
    def __init__(self, statements: list[Statement], raw: list[str]) -> None:
        self.raw = raw
        self.variables = Variables([(each.kind, each.atoms) for each in statements])
        atoms = [atom for each in statements for atom in atoms_in(each.atoms)]
        self.targets = {atom.name for atom in atoms if atom.style == "reference"}
        self.taken = {atom.name.lower().replace("_", "") for atom in atoms}
        self.bounds: dict[str, str] = {}
        self.set_at: list[set[str]] = []
        """The variables that have got a value, in each block that is open."""
        self.loops: list[int] = []
        """How many loops each open `for` has become."""
        self.is_double: dict[int, bool] = {}
        """By the depth of each open loop, whether it has become several."""
        self.sizes: set[str] = set()
        """The upper ends of arrays, and of loops so far."""

    def lines(self, statement: Statement) -> Iterator[Line]:
        row = statement.row
        span = Span(row.line, self.raw[row.line - 1])
        if statement.kind == "left out":
            message = "this algorithm is left out, since another has its own input and is run"
            hint = "Give each its own file, or make this one a function."
            yield Line(span, "", doubts=(Diagnostic("warning", message, span, hint),))
            return
        if statement.kind == "caption":
            row = statement.as_remark().row
        self.set_at = [*self.set_at, *(set() for _ in range(row.depth + 2))][: row.depth + 1]
        scope = Scope(self.taken, self.bounds, frozenset().union(*self.set_at))
        extra = sum(self.loops) - len(self.loops)
        speller = Speller(self.variables, scope, statement.is_heading)
        texts = self._texts(statement, speller)
        self._note_values(statement, texts)
        self._check_break(statement, texts)
        speller.doubts += row.doubts
        hint = "Write it more plainly if that is not what is meant."
        doubts = tuple(Diagnostic("warning", m, span, hint) for m in dict.fromkeys(speller.doubts))
        comments = tuple(row.comments)
        levels = row.depth + min(extra, sum(self.loops) - len(self.loops))
        margin = _LEVEL * levels + " " * row.indent
        label = row.label if row.label in self.targets and statement.kind != "caption" else None
        for text in texts or [""] * bool(comments or label):
            if len(text) > MAX_LINE_LENGTH:
                raise LatexError("this statement is too long", row.line, "Split it into steps.")
            own = text[: len(text) - len(text.lstrip())]
            yield Line(span, text.strip(), margin + own, comments, label, doubts=doubts)
            comments, doubts, label = (), (), None

    def statement_text(self, atoms: list[Atom]) -> str:
        """For a plain statement beside an algorithm."""
        return Speller(self.variables, Scope(self.taken, self.bounds)).text(atoms)

    def _texts(self, statement: Statement, speller: Speller) -> list[str]:
        kind, atoms = statement.kind, _trimmed(statement.atoms)
        if kind in ("caption", "remark"):
            return []
        if statement.is_heading:
            # Only these two labels are never taken for steps.
            return [f"{'Require' if kind == 'input' else 'Ensure'}: {speller.text(atoms)}"]
        if kind == "step":
            atoms = _without_aside(atoms, speller)
            return [text for part in _statements(atoms) for text in _step(part, speller)]
        while atoms and atoms[-1].word in ("do", "then", "is", ":") and kind != "end":
            atoms = atoms[:-1]
        if kind in ("if", "else if", "while", "until", "again while"):
            atoms = with_quantifier_first(atoms)
        if kind == "for":
            return self._loop(atoms, speller)
        if kind == "end" and plain_text(statement.row.tokens) == "for" and self.loops:
            return [f"{_LEVEL * level}end for" for level in reversed(range(self.loops.pop()))]
        if kind == "loop":
            return [f"repeat {speller.text(atoms)}" if atoms else "while true do"]
        if kind == "function" and atoms and not any(atom.opener for atom in atoms):
            return [f"function {speller.text(atoms)}()"]
        return [_HEADERS[kind].format(speller.text(atoms))]

    def _loop(self, atoms: list[Atom], speller: Speller) -> list[str]:
        while atoms and atoms[0].sign == "for all":
            atoms = atoms[1:]
        text, count = re.subn(r",? (?:do )?in parallel$", "", _EACH.sub("", speller.domain(atoms)))
        speller.doubts += ["the rounds of this loop are run one after another"] * count
        ranges = None if ";" in text else ranges_in(text, "", speller.scope.known, self.sizes)
        if ranges is None:
            self.loops.append(1)
            is_each = not re.match(r"\(?\w+ (<-|=|from) ", text)
            return [f"for {'each ' * is_each}{text} do"]
        speller.doubts += [ranges.doubt] * bool(ranges.doubt)
        self.loops.append(len(ranges.headers))
        texts = [loop_header(header) for header in ranges.headers]
        texts += [f"if not ({ranges.condition}) then continue"] * bool(ranges.conditions)
        return [_LEVEL * level + text for level, text in enumerate(texts)]

    def _check_break(self, statement: Statement, texts: list[str]) -> None:
        row, breaks = statement.row, any(re.search(r"(?i)\bbreak$", text) for text in texts)
        if statement.kind in ("remark", "caption"):
            return
        self.is_double = {at: each for at, each in self.is_double.items() if at < row.depth}
        if statement.kind in ("for", "while", "repeat", "loop"):
            self.is_double[row.depth] = statement.kind == "for" and self.loops[-1] > 1
        elif breaks and self.is_double.get(max(self.is_double, default=0)):
            message = "it is unclear whether this break ends the loop over each variable"
            raise LatexError(message, row.line, "Give each variable a loop of its own.")

    def _note_values(self, statement: Statement, texts: list[str]) -> None:
        if statement.is_heading or "".join(texts).startswith("read "):
            text = " ".join(texts)
            self.bounds |= dict(re.findall(r"(\w+)\[([^\],]+\.\.[^\],]+)\]", text))
            spaces = re.findall(r"(\w+) ∈ the \w+\^\((\w+)\)", text)
            self.bounds |= {name: f"1..{size}" for name, size in spaces}
            self.sizes |= {size_in(bounds.split("..")[1]) for bounds in self.bounds.values()}
        if statement.kind == "input":
            self.sizes |= {atom.name for atom in statement.atoms} & {"n", "N"}
        elif statement.kind == "for":
            ends = re.findall(r"(?:=|<-) [012] to (.*) do", "\n".join(texts))
            self.sizes |= {size_in(end) for end in ends} - self.variables.counters
        heads = (re.match(r"(?:for (?:each )?|read )?(.*?)(?: <- | = | in |$)", t) for t in texts)
        if statement.kind in ("for", "function"):
            named = (n for head in heads if head for n in re.findall(r"\w+", head[1]))
            self.set_at.append(set(named))
        elif statement.kind == "step" and "end for" not in texts:
            places = (head[1] for head in heads if head and re.fullmatch(r"[\w, ()]+", head[1]))
            self.set_at[-1] |= {name for place in places for name in re.findall(r"\w+", place)}


def _trimmed(atoms: list[Atom]) -> list[Atom]:
    while atoms and atoms[-1].sign in (".", ";", ","):
        atoms = atoms[:-1]
    return atoms


def _without_aside(atoms: list[Atom], speller: Speller) -> list[Atom]:
    """As in `$m \\gets 0$ (the first moment)`, where the words would be taken for an argument."""
    before, last = [NOTHING, NOTHING, *atoms][-2:]
    if last.opener != "(" or last.math or not before.math or before.sign:
        return atoms
    known = speller.variables
    words = [atom.word for atom in last.parts[0] if atom.style == "word" and not atom.math]
    is_prose = words[1:] and not known.is_variable(words[0]) and last.parts[0][0].name
    if not is_prose or before.name in known.functions or words[0] in _INLINE_HEADERS:
        return atoms
    speller.doubts.append("the words in brackets at the end of this line are taken as a remark")
    return atoms[:-1]


def _statements(atoms: list[Atom]) -> Iterator[list[Atom]]:
    """A row may hold several, with a semicolon, a comma or only a space between them."""
    if atoms and atoms[0].word in _INLINE_HEADERS:
        yield atoms
        return
    for part in split(atoms, ";"):
        arrows = [at for at, atom in enumerate(part) if atom.sign == "<-"]
        has_range = any(atom.word in ("for", "for all", "if") for atom in part)
        start = 0
        for earlier, arrow in zip(arrows, arrows[1:] * (not has_range), strict=False):
            commas = [at for at in range(earlier + 2, arrow) if part[at].word in (",", "and")]
            gaps = [at for at in range(earlier + 2, arrow) if _is_gap(part[at - 1], part[at])]
            if len(commas) == 1 or (gaps and not commas):
                cut = commas[0] if commas else gaps[-1]
                yield part[start:cut]
                start = cut + bool(commas)
        if part[start:]:
            yield _trimmed(part[start:])


def _is_gap(before: Atom, atom: Atom) -> bool:
    return atom.apart and bool(atom.name) and before.kind != "sign"


def _step(atoms: list[Atom], speller: Speller) -> list[str]:
    """`x_i <- 0 for all i ∈ S` is a loop."""
    first, known = atoms[0] if atoms else NOTHING, speller.variables
    at = next((n for n, atom in enumerate(atoms) if atom.word in ("for", "for all")), 0)
    is_after_statement = at and atoms[at - 1].word not in ("<-", "return")
    if is_after_statement and first.word not in _INLINE_HEADERS:
        domain = speller.domain(atoms[at:])
        if ranges := ranges_in(_EACH.sub("", domain), known=speller.scope.known):
            body = [text for part in _statements(atoms[:at]) for text in _step(part, speller)]
            return _for_all(ranges, body, bool(re.match("for (all|each|every) ", domain)), speller)
    words = " ".join(a.name if a.style == "word" else "?" for a in atoms[1:])
    is_verdict = _VERDICT.fullmatch(words) and not any(map(known.is_variable, words.split()))
    if first.word == "return" and is_verdict:
        return [f'return "{words}"']
    if filling := _filling(atoms, speller):
        return [filling]
    if first.word in ("print", "output", "return"):
        atoms = _spaced(atoms)
    if len(atoms) == 1 and first.style == "routine":
        atoms = [first, replace(first, kind="brackets", text="()", parts=[[]])]
    return [re.sub(r"(?i)\b(?:line|step) (?=at_)", "", speller.text(atoms))]


def _for_all(ranges: Ranges, body: list[str], is_at_once: bool, speller: Speller) -> list[str]:
    """The variables of a step's own loop are not those of the same names around it."""
    speller.doubts += [ranges.doubt] * bool(ranges.doubt)
    for store in (re.match(r"((\w+)\[.*?\]) <- (.*)", text) for text in body * is_at_once):
        if store and re.search(rf"\b{store[2]}\b", store[3].replace(store[1], "")):
            speller.doubts.append(f"{store[2]} is changed element by element, and not all at once")
    lines = nested(ranges, body)
    for name in speller.scope.known.intersection(ranges.variables):
        own, pattern = speller.scope.fresh(name), rf"""("[^"]*"|'[^']*')|(?<![\w.]){name}\b"""
        lines = [re.sub(pattern, partial(_string_or, own), line) for line in lines]
    return lines


def _string_or(name: str, found: re.Match[str]) -> str:
    return found[1] or name


def _filling(atoms: list[Atom], speller: Speller) -> str:
    """`x <- (0, ..., 0)`, `x <- \\mathbf{0}_n` and `x <- 0 ∈ R^n` give each element one value."""
    if len(atoms) < 3 or atoms[1].sign != "<-" or not atoms[0].name or atoms[0].below:
        return ""
    name, _, value, *rest = atoms
    space = rest[1].above if len(rest) == 2 and rest[0].sign == "∈" else None
    items = {speller.text(item) for item in split(value.parts[0], ",")} if value.opener else set()
    if "..." in items and len(items) == 2 and not rest:
        (filler,) = items - {"..."}
    elif value.kind == "number" and (space or (not rest and (value.style or value.below))):
        filler = value.text
    else:
        return ""
    sizes = [speller.text(size) for size in split(space or value.below or [], "*", ",") if size]
    array = speller.text([name])
    given = speller.scope.bounds
    if bounds := ", ".join(f"1..{size}" for size in sizes) or given.get(array):
        return f"{array}[{bounds}] <- {filler}"
    if len(set(given.values())) == 1:
        speller.doubts.append(f"{array} is taken to be as long as {next(iter(given))}")
        return f"{array}[{next(iter(given.values()))}] <- {filler}"
    hint = f"Give its bounds, as in {array}[1..n] \\gets {filler}."
    raise LatexError(f"nothing shows how many elements {array} has", name.line, hint)


def _spaced(atoms: list[Atom]) -> list[Atom]:
    """In print, a space follows each comma, so words do not run into the values beside them."""
    spaced = []
    for at, atom in enumerate(atoms):
        if atom.kind == "string" and len(text := atom.text[1:-1]) > 1:
            is_after, is_before = (
                atom_at(atoms, at + step).sign == ","
                and atom_at(atoms, at + 2 * step).kind != "string"
                for step in (-1, 1)
            )
            text = " " * (is_after and text[0].isalpha()) + text
            text += " " * (is_before and (text[-1].isalpha() or text[-1] == ":"))
            atom = replace(atom, text=atom.text[0] + text + atom.text[-1])
        spaced.append(atom)
    return spaced
