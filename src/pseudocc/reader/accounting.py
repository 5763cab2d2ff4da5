"""Whether an answer accounts for all that its line says, and invents nothing."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pseudocc.reader.answers import Rows, nodes_in, set_names, used_names
from pseudocc.reader.scopes import body_of, is_read
from pseudocc.reader.subset import CONSTANTS, FUNCTIONS, LOOKS_BACK
from pseudocc.syntax.text import typography

COSTS = {
    "number": 3.0,
    "repeated number": 1.5,
    "small number": 0.7,
    "quotation": 4.0,
    "aside": 0.8,
    "punctuation": 2.0,
    "name": 0.5,
    "negation": 1.5,
    "bound": 3.0,
    "otherwise": 3.0,
    "invented step": 5.0,
    "invented loop": 4.0,
    "invented text": 4.0,
    "invented name": 5.0,
    "unset name": 2.0,
    "name that is taken up": -0.8,
}
"""Each is taken off the answer's log-probability."""

_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?"
_NUMBER = re.compile(rf"(?<![\w.]){_DIGITS}(?!\d|st\b|nd\b|rd\b|th\b)")
_HEADING = re.compile(r"^\w+ \d+[.:)] ")
_PLACES = re.compile(r"\.\d+f")
_NEGATION = re.compile(r"(?i)\b(not|never|unless|neither|cannot)\b|n'?t\b(?<![ieou]nt)(?<!ant)")
_END_IS_OUT = re.compile(r"(?i)\b(strictly|not including|excluding)\b")
_END_IS_IN = re.compile(r"(?i)\d or (more|less|above|below|\w+er)\b(?! than| -?\d)")
_IMPLIED = (0, 1, 2)
"""Numbers that an answer may spell as `+=`, `not`, `sqrt` or a range."""


@dataclass(frozen=True)
class Evidence:
    """A line, the whole text, the part after the line, and the names that have been set."""

    line: str
    whole: str
    later: str
    names: Collection[str]

    def faults(self, rows: Rows) -> list[str]:
        """Keys of COSTS, one for each thing left out, made up or borne out."""
        nodes = nodes_in(rows)
        values = [node.value for node in nodes if isinstance(node, ast.Constant)]
        texts = [value for value in values if isinstance(value, str)]
        faults = [*self._numbers_left_out(nodes, texts), *self._quotations_left_out(nodes, texts)]
        if rows and all(is_read(row) for row in rows):  # As in "the hour, 0 to 23".
            faults = ["aside"] * bool(faults)
        faults += self._about_names(nodes, texts)
        faults += self._taken_up(nodes)[:2]
        faults += self._about_bounds(nodes)
        faults += self._about_flow(rows, nodes)
        has_else = any(row.word == "else" for row in rows)
        if _NEGATION.search(self._unquoted) and _only_affirms(nodes) and not has_else:
            faults += ["negation"] * (not _NEGATION.search(" ".join(texts)))
        words = {word for text in texts if not _PLACES.fullmatch(text) for word in _words(text)}
        return faults + ["invented text" for word in words if word not in _spellable(self.whole)]

    def _about_bounds(self, nodes: list[ast.AST]) -> Iterator[str]:
        """Where the line says whether an end counts, some test or range must agree."""
        takes_end = {each for node in nodes if (each := _takes_its_end(node)) is not None}
        if any(isinstance(node, ast.Not | ast.Break) for node in nodes):
            return
        for says, meant in ((_END_IS_OUT, False), (_END_IS_IN, True)):
            if takes_end == {not meant} and says.search(self._unquoted):
                yield "bound"

    def _about_flow(self, rows: Rows, nodes: list[ast.AST]) -> Iterator[str]:
        is_other_case = any(row.word in ("elif", "else") for row in rows)
        if _words(self.line)[:1] in (["otherwise"], ["else"]) and not is_other_case:
            yield "otherwise"
        if "goto" in used_names(nodes) and not re.search(r"(?m)^\W*\w*\W*\d", self.whole):
            yield "invented step"
        for at, row in enumerate(rows):
            match row.node:
                case ast.For(ast.Name("_"), ast.Call(_, [ast.Name(count)])):
                    # One mention of a name cannot be both how often and how much.
                    is_once = re.findall(r"\w+", self._unquoted).count(count) == 1
                    if is_once and count in used_names(nodes_in(body_of(rows, at))):
                        yield "invented loop"

    def _numbers_left_out(self, nodes: list[ast.AST], texts: list[str]) -> Iterator[str]:
        numbers = _numbers_in(nodes)
        numbers += [float(n.replace(",", "")) for text in texts for n in re.findall(_DIGITS, text)]
        ends = _numbers_in(part for node in nodes if _marks_ends(node) for part in ast.walk(node))
        written = _NUMBER.findall(_HEADING.sub("", self._unquoted))
        for number, times in Counter(float(each.replace(",", "")) for each in written).items():
            found = sum(_comes_from(each, number) for each in numbers)
            found += sum(abs(each - number) == 1 for each in ends)
            if number in _IMPLIED:
                yield from ["small number"] * (not found)
            elif found < times:
                yield "repeated number" if found else "number"

    def _quotations_left_out(self, nodes: list[ast.AST], texts: list[str]) -> Iterator[str]:
        said, names = "".join(texts), set(map(_letters, set_names(nodes)))
        for is_quoted, piece in typography.pieces(self.line):
            if not is_quoted or _letters(piece) in names:
                continue
            if _letters(piece) not in _letters(said):
                yield "quotation"
            elif piece[1:-1].replace("\\", "").strip() not in said.replace("\\", ""):
                yield "punctuation"

    def _about_names(self, nodes: list[ast.AST], texts: list[str]) -> Iterator[str]:
        names = [node for node in nodes if isinstance(node, ast.Name)]
        known = {*self.names, *CONSTANTS, *set(set_names(nodes)) - _changed_first(nodes)}
        called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
        called |= {id(node.value) for node in nodes if isinstance(node, ast.keyword)}
        known |= {each.id for each in names if id(each) in called} & (FUNCTIONS | LOOKS_BACK)
        known |= {"int", "list", "set"}  # What a `defaultdict` holds.
        for name in {each.id: each for each in names if each.id not in known}.values():
            if _letters(name.id) not in _letters(self.line):
                yield "invented name"
            elif id(name) not in called:
                yield "unset name"
        used = {_letters(node.id) for node in names} | {w for text in texts for w in _words(text)}
        spoken = set(re.findall(r"\w+", self._unquoted.casefold()))
        for variable in self.names if nodes else ():
            is_clear = len(variable) > 1 and variable.casefold() in spoken
            if is_clear and not any(_letters(variable) in each for each in used):
                yield "name"

    def _taken_up(self, nodes: list[ast.AST]) -> list[str]:
        """A new name is the writer's own if this line and a later one both have it."""
        new = (set(_words(name)) for name in set(set_names(nodes)) if name not in self.names)
        return ["name that is taken up" for words in new if words and words <= self._recurring]

    @cached_property
    def _recurring(self) -> set[str]:
        return set(_words(self._unquoted)).intersection(_words(self.later))

    @cached_property
    def _unquoted(self) -> str:
        return typography.unquoted(self.line)


@lru_cache(maxsize=1)
def _spellable(whole: str) -> str:
    return _letters(whole) + "aeiou"


def _changed_first(nodes: list[ast.AST]) -> set[str]:
    """The names whose first new value is made from their old one."""
    is_changed: dict[str, bool] = {}
    for node in nodes:
        match node:
            case ast.AugAssign(ast.Name(name)):
                is_changed.setdefault(name, True)
            case ast.Assign([ast.Name(name)], value):
                is_changed.setdefault(name, name in used_names(ast.walk(value)))
            case ast.Name(name, ast.Store()) | ast.arg(name):
                is_changed.setdefault(name, False)
    return {name for name, holds in is_changed.items() if holds}


def _numbers_in(nodes: Iterable[ast.AST]) -> list[float]:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, int | float)]


def _marks_ends(node: ast.AST) -> bool:
    """Whether a number in it may be one off the line's, as the end of a range or a position is."""
    is_range = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range"
    is_row = isinstance(node, ast.BinOp) and isinstance(node.left, ast.List)
    return is_range or is_row or isinstance(node, ast.Subscript | ast.Compare)


def _comes_from(found: float, written: float) -> bool:
    """As it is, or as a percentage."""
    share = written / 100
    forms = (written, share, 1 + share, 1 - share, written * 100)
    return any(abs(found - form) < 1e-9 for form in forms)


def _takes_its_end(node: ast.AST) -> bool | None:
    match node:
        case ast.LtE() | ast.GtE() | ast.Lt() | ast.Gt():
            return isinstance(node, ast.LtE | ast.GtE)
        case ast.Call(ast.Name("range"), [_, ast.BinOp(_, ast.Add(), ast.Constant(1)), *_]):
            return True
    return None


def _only_affirms(nodes: list[ast.AST]) -> bool:
    """Whether it tests for equality or membership, and negates nothing."""
    telling = ast.cmpop | ast.Not | ast.Mod | ast.Break
    signs = {type(node) for node in nodes if isinstance(node, telling)}
    return bool(signs) and signs <= {ast.Eq, ast.In}


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _letters(text: str) -> str:
    return "".join(_words(text))
