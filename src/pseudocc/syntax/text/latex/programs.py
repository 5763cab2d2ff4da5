"""Makes one program of a file's algorithms: those that are called are its functions."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass, replace

from pseudocc.syntax.text.latex.atoms import Atom, atoms_in, folded, runs_in
from pseudocc.syntax.text.latex.reading import atoms_of
from pseudocc.syntax.text.latex.rows import Row
from pseudocc.syntax.text.latex.symbols import KEYWORDS, plain_text
from pseudocc.syntax.text.latex.tokens import LatexError, letters
from pseudocc.syntax.text.latex.variables import BUILT_IN

_LONGEST_ROW = 4_000
_NO_STEPS = ("caption", "title", "input", "output")
_OPERATORS = ("+", "-", "*", "/", "and", "or", "∪", "∩")
_INPUT = re.compile(r"(?i)inputs?|requires?|data|given|(hyper)?parameters?|pre-?conditions?")
_OUTPUT = re.compile(r"(?i)outputs?|ensures?|results?|returns|post-?conditions?")
_SETTING_UP = re.compile(r"(?i)initiali[sz](e|ation)|init|begin|start|steps?|method|procedure")


@dataclass
class Statement:
    row: Row
    kind: str
    """The row's, or `input` or `output` for a heading, `title`, or `left out` for an algorithm."""
    atoms: list[Atom]

    @property
    def is_heading(self) -> bool:
        return self.kind in ("input", "output")

    def as_remark(self) -> "Statement":
        comments = [plain_text(self.row.tokens).strip(), *self.row.comments]
        return Statement(replace(self.row, comments=comments), "remark", [])


Algorithm = list[Statement]


def statements_of(rows: list[Row]) -> Algorithm:
    statements: Algorithm = []
    for row in rows:
        if len(row.tokens) > _LONGEST_ROW:
            raise LatexError("this statement is too long", row.line, "Split it into steps.")
        statement = Statement(row, row.kind, atoms_of(row.tokens))
        last = next((s for s in reversed(statements) if s.kind not in ("remark", "caption")), None)
        if row.kind == "step":
            _take_label(statement, last)
            if _is_title(statement, last, rows):
                statement.kind, statement.atoms = "title", statement.atoms[1:]
        if row.kind == "step" and not statement.atoms and not statement.is_heading:
            statement.kind = "remark"
        if last and _continues(statement, last):
            joint = atoms_of(letters(";", row.line)) * last.is_heading
            last.atoms += [*joint, *statement.atoms]
            last.row.comments += row.comments
            last.row.doubts += row.doubts
        else:
            statements.append(statement)
    stores = Counter(each.atoms[0].name for each in statements if each.kind == "step")
    return [part for each in statements for part in _as_definition(each, stores)]


def _as_definition(statement: Statement, stores: Counter[str]) -> Algorithm:
    """`f(x) = x^2` defines a function, unless it is one of the steps that fill a table."""
    row, atoms = statement.row, statement.atoms
    is_worded = bool(atoms) and atoms[0].word in ("define", "let")
    atoms = atoms[is_worded:]
    if statement.kind != "step" or row.depth or len(atoms) < 4 or atoms[1].opener != "(":
        return [statement]
    parameters = [atom.name for atom in atoms[1].parts[0] if atom.sign != ","]
    used = {atom.name for atom in atoms_in(atoms[3:])}
    is_only = stores[atoms[0].name] == (not is_worded) and atoms[2].sign in ("<-", "=")
    if not (is_only and atoms[0].name and all(parameters) and used & set(parameters)):
        return [statement]
    body = [Atom("name", "return", row.line, style="word"), *atoms[3:]]
    return [
        Statement(row, "function", atoms[:2]),
        Statement(replace(row, depth=1, comments=[]), "step", body),
        Statement(replace(row, comments=[]), "end", atoms_of(letters("function", row.line))),
    ]


def _is_title(statement: Statement, last: Statement | None, rows: list[Row]) -> bool:
    """A first row such as `\\underline{function Euclid}(a, b)`, with no end of its own."""
    words = [atom.word or atom.opener for atom in statement.atoms]
    is_header = words[:1] in (["function"], ["procedure"], ["algorithm"]) and "(" in words
    ends = (re.match(r"(?i) ?end ?(fun|proc|$)", plain_text(row.tokens)) for row in rows)
    return is_header and (last is None or last.is_heading) and not any(ends)


def _take_label(statement: Statement, last: Statement | None) -> None:
    """After the first step, `Output: x` is a step too. `Ensure: x` never is."""
    atoms = statement.atoms
    word = atoms[0].name.rstrip(":") if atoms and not atoms[0].math else ""
    has_colon = word and (atoms[0].name != word or (len(atoms) > 1 and atoms[1].sign == ":"))
    if not has_colon and not (word and statement.row.is_beside):
        return
    rest = atoms[1:]
    while rest and rest[0].sign == ":":
        del rest[0]
    at_head = last is None or last.is_heading or last.kind in ("function", "title")
    is_never_step = word.lower() not in ("input", "output")
    if _SETTING_UP.fullmatch(word):
        statement.atoms = rest
    elif (_INPUT.fullmatch(word) or _OUTPUT.fullmatch(word)) and (at_head or is_never_step):
        statement.kind = "input" if _INPUT.fullmatch(word) else "output"
        statement.atoms = rest


def _continues(statement: Statement, last: Statement) -> bool:
    """A formula that is broken at an operator, or a heading with an item on each row."""
    if statement.kind != "step" or not statement.atoms:
        return False
    first, signs = statement.atoms[0], {atom.sign for atom in statement.atoms}
    if last.is_heading:
        row = statement.row
        is_set_in = row.indent or row.is_beside or row.runs_on or not last.atoms
        return bool(is_set_in) and "<-" not in signs and first.word not in KEYWORDS - {"and"}
    is_open = bool(last.atoms) and last.atoms[-1].sign in (*_OPERATORS, "<-")
    return last.kind == "step" and (is_open or first.sign in _OPERATORS)


def joined(algorithms: list[tuple[Algorithm, str]]) -> Algorithm:
    """Each comes with its environment. Of several that could run, the caller of the rest does."""
    called = {name for statements, _ in algorithms for name in _calls(statements)}
    merged: list[Algorithm] = []
    for statements, environment in algorithms:
        statements = _as_function(statements, called, environment)
        statements = [s.as_remark() if s.kind == "title" else s for s in statements]
        starts_anew = any(s.kind in ("input", "caption") for s in statements)
        is_preface = merged and all(s.is_heading or not s.atoms for s in merged[-1])
        if merged and (is_preface or (not starts_anew and _has_steps(merged[-1]))):
            merged[-1] += statements
        else:
            merged.append(statements)
    defined = {
        folded(s.atoms[0].name) for a in merged for s in a if s.kind == "function" and s.atoms
    }
    runnable = [a for a in merged if _has_steps(a)]
    headed = [a for a in runnable if _has_input(a)]
    rivals = headed if len(headed) > 1 else []
    main = max(rivals, key=lambda a: len(_calls(a) & defined), default=None)
    program: Algorithm = []
    for statements in merged:
        if any(statements is each for each in rivals) and statements is not main:
            program.append(Statement(statements[0].row, "left out", []))
            statements = _functions_of(statements)
        elif runnable and not _has_steps(statements):
            statements = [s.as_remark() if s.is_heading else s for s in statements]
        elif _has_steps(statements) and _has_steps(program):
            _doubt_sequel(statements)
        program += statements
    return program


def _doubt_sequel(statements: Algorithm) -> None:
    """A paper's next algorithm may well have nothing to do with the last."""
    for row in (each.row for each in statements if each.kind == "caption"):
        if not re.search(r"(?i)\b(cont(inued|'?d)?|part|phase|stage)\b", plain_text(row.tokens)):
            row.doubts.append("this algorithm is run after the one before it, on its variables")


def _calls(statements: Algorithm) -> set[str]:
    steps = (s for s in statements if s.kind not in ("function", *_NO_STEPS))
    runs = (run for statement in steps for run in runs_in(statement.atoms))
    pairs = (pair for run in runs for pair in itertools.pairwise(run))
    callees = (atom for atom, following in pairs if atom.name and following.opener == "(")
    return {folded(a.name) for a in callees if _is_marked(a) or a.word not in BUILT_IN | KEYWORDS}


def _is_marked(atom: Atom) -> bool:
    return atom.style in ("routine", "constant")


def _has_steps(statements: Algorithm) -> bool:
    others = ("function", "end", "remark", *_NO_STEPS)
    return any(s.kind not in others and s.atoms and not s.row.depth for s in statements)


def _has_input(statements: Algorithm) -> bool:
    return any(s.kind == "input" and not s.row.depth for s in statements)


def _functions_of(statements: Algorithm) -> Algorithm:
    kept, is_inside = [], False
    for statement in statements:
        if not statement.row.depth and statement.kind not in ("end", "remark"):
            is_inside = statement.kind == "function"
        kept += [statement] * (is_inside and not statement.is_heading)
    return kept


def _as_function(statements: Algorithm, called: set[str], environment: str) -> Algorithm:
    """An algorithm is a function if it has a title, or if its caption has a name that is called."""
    title = next((s for kind in ("title", "caption") for s in statements if s.kind == kind), None)
    if title is None or not title.atoms or not _has_steps(statements):
        return statements
    own = {folded(s.atoms[0].name) for s in statements if s.kind == "function" and s.atoms}
    first, row = title.atoms[0], replace(title.row, tokens=[], comments=[])
    pairs = (pair for pair in itertools.pairwise(title.atoms) if pair[0].name)
    name, brackets = next((pair for pair in pairs if pair[1].opener == "("), (None, None))
    is_declared = title.kind == "title" or environment.rstrip("*") in ("function", "procedure")
    if not (name and brackets and (is_declared or folded(name.name) in called - own)):
        if folded(first.name) not in called - own or (first.math and not _is_marked(first)):
            return _with_arguments_read(statements, brackets, row)
        name, brackets = first, _parameters(statements, row.line)
    header = [replace(name, text=name.text.replace("-", "_"), style="routine"), brackets]
    lines = [statement.row.line for statement in statements]
    return [
        Statement(replace(row, line=min(lines)), "function", header),
        *(replace(s, row=replace(s.row, depth=s.row.depth + 1)) for s in statements),
        Statement(replace(row, line=max(lines)), "end", atoms_of(letters("function", row.line))),
    ]


def _parameters(statements: Algorithm, line: int) -> Atom:
    """The symbols of the input's heading."""
    inputs = (a for s in statements if s.kind == "input" for a in s.atoms if a.math and a.name)
    names = {atom.name: atom for atom in inputs if atom.style != "set"}.values()
    listed = [each for atom in names for each in (Atom("sign", ",", line), atom)]
    return Atom("brackets", "()", line, parts=[listed[1:]])


def _with_arguments_read(statements: Algorithm, brackets: Atom | None, row: Row) -> Algorithm:
    """With no heading, the symbols in a caption such as `Euclid($a, b$)` are the input."""
    atoms = brackets.parts[0] if brackets else []
    is_symbolic = atoms and all(atom.math or atom.sign for atom in atoms)
    if _has_input(statements) or not is_symbolic:
        return statements
    return [Statement(row, "input", list(atoms)), *statements]
