"""Finds the variables in a description such as `a count n, and weights W[1..n]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pseudocc.frozen import frozen
from pseudocc.syntax import tree as t
from pseudocc.syntax.lines import vocabulary
from pseudocc.syntax.text.brackets import parted
from pseudocc.syntax.wording import worded

_DOTS = r"\.\.\.?"
_SIDE_BY_SIDE = re.compile(r"\(((?:\w+\[[^\]]+\], )+\w+\[[^\]]+\])\)")
_ALIAS = re.compile(r" ?= ?[(\[{⟨]?(\w+)(\[[^\]]+\.\.[^\]]+\])")
_BOUNDS = re.compile(rf"([^\[\],]+?) ?(?:{_DOTS}|:) ?([^\[\],]+)")
_BRACKETS = re.compile(r" ?((?:\[[^\[\]]*\])+)")
_SIZE = re.compile(r"\b(?:of|with) (?:size |length )?(\w+)|^ ?(\w+) (?:\w+ )?\w+s\b")
_GREEK = "alpha|beta|gamma|delta|epsilon|eta|theta|kappa|lambda|mu|nu|rho|sigma|tau|phi|psi|omega"
_SYMBOL = re.compile(
    rf"(?:^(?=\w+$)| (?=\w\d?\b|(?i:(?:var)?(?:{_GREEK}))(?:\b|_)))([^\W\d]\w*)(?: ?\[.*\])?\.?$"
)
_MEMBER = re.compile(r"(\w+) ∈ (?:[\[(]-?\d|the (?:real|integer)s\b)")
_QUANTIFIED = re.compile(r"\bfor (?:all|each|every|any) \w\b")
_ONE_STRING = re.compile(r"(?i)\b(?:string|text|word|pattern) $")
_KINDS = {
    "string": "string", "word": "string", "text": "string", "sentence": "string",
    "character": "char", "letter": "char", "real": "real", "boolean": "boolean",
}  # fmt: skip
_LISTS = re.compile(r"\b(?:array|list|sequence|vector)s?\b", re.I)


@frozen
class Named:
    """A variable, and what its description says of it."""

    name: str
    type: str = ""
    bounds: tuple[tuple[str, str], ...] = ()
    size: str = ""
    value: str = ""
    """The number that it is said to be, in place of one that is read."""
    index: str = ""
    """If only its first element is given, that one's index."""
    beside: tuple[str, ...] = ()
    """The arrays that are read in step with it, as y is in `(x1, y1), ..., (xn, yn)`."""
    length: str = ""
    """The name for the length of a string, as n is in `a string s[1..n]`."""
    alias: str = ""
    """A second name for the whole, as in `A = (a1, ..., an)`."""

    @property
    def sizes(self) -> list[str]:
        """The variables in its size and bounds."""
        extents = (self.size, *(end for bounds in self.bounds for end in bounds))
        return re.findall(r"[^\W\d]\w*(?![\w(])", " ".join(extents))


@dataclass
class Names:
    """A program's variables, as they are first spelt."""

    all: dict[str, str]
    free: dict[str, str]
    """Those that are used before any line gives them a value."""
    indexed: set[str]
    changed: set[str]
    counters: dict[str, t.For]
    """Each with its first loop."""
    bounds: dict[str, tuple[tuple[str, str], ...]]
    """Those that a header gives its parameters, as in `f(A[1..n])`."""


def key(name: str) -> str:
    """`A` and `a` are two things, but `Total` and `total` are one."""
    return name if len(name) == 1 else name.lower()


def names_in_scopes(top: list[t.Action], functions: list[list[t.Action]]) -> Names:
    """That one function sets a name does not give it a value anywhere else."""
    names = names_of([*top, *(reading for function in functions for reading in function)])
    outer = names_of(top)
    for function in functions:
        free = names_of(function).free
        names.free |= {k: name for k, name in free.items() if k not in outer.all}
    return names


def names_of(readings: list[t.Action]) -> Names:
    names = Names({}, {}, set(), set(), {}, {})
    seen: set[str] = set()
    for reading in readings:
        for name, is_set in _mentions(reading):
            names.all.setdefault(key(name), name)
            if key(name) not in seen and not is_set:
                names.free[key(name)] = name
            seen.add(key(name))
        names.changed |= {key(name) for name in _changed(reading)}
        loops = {key(loop.variable): loop for loop in t.all_in(reading, t.For)}
        names.counters = loops | names.counters
        names.bounds = dict(_bounds_of_parameters(reading)) | names.bounds
        indexings = t.all_in(reading, t.Index)
        names.indexed |= {key(node.base.text) for node in indexings if type(node.base) is t.Name}
    return names


def _bounds_of_parameters(reading: t.Action) -> Iterator[tuple[str, tuple[tuple[str, str], ...]]]:
    for each in reading.parameters if isinstance(reading, t.Function) else ():
        dimensions = each.type.dimensions if each.type else ()
        bounds = tuple((worded(x.low), worded(x.high)) for x in dimensions if x.low and x.high)
        if bounds and len(bounds) == len(dimensions):
            yield key(each.name), bounds


def _changed(reading: t.Action) -> Iterator[str]:
    if not isinstance(reading, t.Function):
        yield from (name for name, _ in vocabulary.definitions(reading))
    for effect in t.all_in(reading, t.Evaluate):  # Swapping, sorting, or a call.
        yield from (name.text for name in t.all_in(effect, t.Name))


def _mentions(node: t.Node) -> Iterator[tuple[str, bool]]:
    """Each name in the order of evaluation, and whether its whole value is set there."""
    match node:
        case t.Name(name):
            yield name, False
        case t.Assign(t.Name(name), value, "") | t.Variable(name, _, value) if value:
            yield from _mentions(value)
            yield name, True
        case t.Gather():  # Its variables are its own.
            own = {name for head in node.heads for name, _ in vocabulary.definitions(head)}
            inside = (each for part in (*node.heads, node.item) for each in _mentions(part))
            yield from (mention for mention in inside if mention[0] not in own)
        case t.Function(_, parameters, _, inline):
            yield from ((parameter.name, False) for parameter in parameters)
            yield from (mention for action in inline for mention in _mentions(action))
        case _:
            if isinstance(node, t.For | t.ForEach):
                yield node.variable, True
            for value in vars(node).values():
                for part in value if isinstance(value, tuple) else (value,):
                    if isinstance(part, t.Node):
                        yield from _mentions(part)


def inputs_in(words: str, names: Names) -> tuple[list[Named], list[str]]:
    """The variables that a description names, in order, and its parts that name none."""
    from pseudocc.syntax.givens.shapes import with_bounds

    found: dict[str, Named] = {}
    nameless, shared = [], ""
    for part in filter(None, parted(with_bounds(words), r"[,;]|\band\b")):
        # In `real numbers a and b`, b is one too.
        kind = _kind(part) if " " in part else shared
        shared = kind if " " not in part or re.search(r"s \w+(?:\[.*)?$", part) else ""
        is_condition = _QUANTIFIED.search(part)
        places = list(places_in(part[: is_condition.start()] if is_condition else part, names.free))
        symbol = _MEMBER.match(part) or _SYMBOL.search(part)
        if not places and symbol and not is_condition:
            places = [(symbol[1], symbol.end(1))]  # It is not used, but is there in the input.
        nameless += [part] * (not places and not is_condition)
        named = [_described(name, end, part, kind, places, names) for name, end in places]
        named = _with_companions(named, part, names)
        sizes = {each.size for each in named}
        for each in sorted(named, key=lambda each: each.name not in sizes):
            found.setdefault(key(each.name), Named(each.name) if each.name in sizes else each)
    return list(found.values()), nameless


def _with_companions(named: list[Named], part: str, names: Names) -> list[Named]:
    """Each array of a series of tuples is in the input, whether it is used or not."""
    if tuples := _SIDE_BY_SIDE.search(part):
        (first, bounds), *others = re.findall(r"(\w+)(\[[^\]]+\])", tuples[1])
        if ".." in bounds:
            beside = tuple(name for name, _ in others)
            listed = re.search(r"(\w+) ?= ?[(\[{⟨]*$", part[: tuples.start()])
            alias = listed[1] if listed and key(listed[1]) in names.free else ""
            if alias and not {first, *beside} & names.indexed:  # They are free for other uses.
                first, beside = f"{alias}_{first}", tuple(f"{alias}_{name}" for name in beside)
            whole = Named(first, bounds=tuple(_BOUNDS.findall(bounds)), beside=beside, alias=alias)
            apart = (each for each in named if each.name not in re.findall(r"\w+", tuples[1]))
            return [*(each for each in apart if each.name != alias), whole]
    return named


def places_in(words: str, names: dict[str, str]) -> Iterator[tuple[str, int]]:
    """Each of the names that stands in the words, outside brackets, and where it ends."""
    tokens = list(re.finditer(r"\w+", re.sub(r"\[[^\]]*\]", lambda m: "-" * len(m[0]), words)))
    at = 0
    while at < len(tokens):
        for count in (4, 3, 2, 1):
            run = tokens[at : at + count]
            name = names.get(key("_".join(token[0] for token in run)))
            is_article = name in ("a", "A") and _is_article(words, run[0])
            if name and len(run) == count and not is_article:
                yield name, run[-1].end()
                at += count - 1
                break
        at += 1


def _is_article(words: str, token: re.Match[str]) -> bool:
    before, after = words[: token.start()].split(), words[token.end() :]
    starts = not before or (token[0] == "a" and before[-1] in ("of", "and", "in", "is", "as"))
    follows_name = r"(?:and|of|is|in|with|mod|such|contains|holds)\b|\w+ed(?: (?:in|so|by)\b|\W*$)"
    return starts and bool(re.match(rf" (?!{follows_name})[^\W\d]", after))


def _kind(part: str) -> str:
    words = (word.removesuffix("s") for word in part.lower().split())
    return next((_KINDS[word] for word in words if word in _KINDS), "")


def _described(
    name: str, end: int, part: str, kind: str, places: list[tuple[str, int]], names: Names
) -> Named:
    if (other := _ALIAS.match(part, end)) and other[1] != name:
        bounds = tuple(_BOUNDS.findall(other[2]))
        if key(other[1]) not in names.free:
            return Named(name, kind, bounds)
        return Named(other[1], kind, bounds, alias=name)
    if brackets := _BRACKETS.match(part, end):
        if brackets[1] in ("[0]", "[1]"):
            return Named(name, index=brackets[1][1])
        bounds = tuple(_BOUNDS.findall(brackets[1])) or _bounds_of_counters(brackets[1], names)
        is_string = _ONE_STRING.search(part[: end - len(name)]) and len(bounds) == 1
        if is_string and bounds[0][0] == "1" and bounds[0][1].isidentifier():
            return Named(name, "string", length=bounds[0][1])
        return Named(name, kind, bounds, "" if bounds else _lone_size(brackets[1]))
    if fixed := re.compile(r" ?= ?(-?\d+(?:\.\d+)?)\.?$").match(part, end):
        return Named(name, value=fixed[1])
    is_list = bool(_LISTS.search(part)) or (key(name) in names.indexed and kind != "string")
    if not is_list:
        return Named(name, kind)
    sizes = (word for match in _SIZE.finditer(part) for word in match.groups() if word)
    size = next((w for w in sizes if w in dict(places) or re.fullmatch(r"\d+|[b-zB-Z]", w)), "")
    size = size if size != name else ""
    return Named(name, bounds=() if size else names.bounds.get(key(name), ()), size=size)


def _bounds_of_counters(brackets: str, names: Names) -> tuple[tuple[str, str], ...]:
    """`weights w[i]` has an element for each round of the loop over i."""
    indices = [key(index.strip()) for index in re.findall(r"[^][,]+", brackets)]
    loops = [names.counters[x] for x in indices if x in names.counters and x not in names.free]
    ends = [(loop.stop, loop.start) if loop.down else (loop.start, loop.stop) for loop in loops]
    return tuple((worded(low), worded(high)) for low, high in ends if len(ends) == len(indices))


def _lone_size(brackets: str) -> str:
    return brackets[1:-1].strip() if re.fullmatch(r"\[ ?\w+ ?\]", brackets) else ""
