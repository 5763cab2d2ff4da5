"""The names that a program defines. They settle which words are names on its other lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pseudocc.dialects import Dialect
from pseudocc.frozen import once_for_each
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.tokens import Vocabulary

_TESTS = ("==", "!=", "<", "<=", ">", ">=", "and", "or", "not")
_FILLING = ("append", "prepend", "insert", "fill")
_SCALARS = ("integer", "long", "real", "char", "boolean")
_HYPHENED_ROUTINES = ("extract_min", "extract_max", "delete_min", "delete_max")
_HABIT = 3
OWN_OBJECT = ("this", "self")
"""What a method may call its object."""
_TYPES = {"DATE", "InputFile", "OutputFile"}
_FILE = re.compile(r"\b(?:in|out)putfile(?: appendmode| ref)* (\w+(?:, ?\w+(?! \w))*)", re.I)
_OPENED = re.compile(r'(?m)^open(?:file)? \(?("[^"]*"|\w+)\)? (?:for|to) (?:read|write|append)$')
_SPEAKS_OF_TYPE = re.compile(
    r"\b(?:int(?!o)|long(?! as)|double(?! the)|float|char|string|bool|array|vector"
    r"|create|declare|variable)",
    re.I,
)
_DECLARES_NOTHING = re.compile(
    r"(?:read|input|get|ask|for|if|go through|define .*(?:function|\())\b", re.I
)


def gather(readings: list[t.Action], texts: list[str], dialect: Dialect) -> Vocabulary:
    """The names that the readings declare, assign or read in."""
    found = [pair for reading in readings for pair in definitions(reading)]
    spellings = {name.lower(): name for name, _ in reversed(found)}
    whole = " ".join(texts).lower()
    words = "_" + "__".join(re.findall(r"[^\W_]+", whole)) + "_"
    # `increment day count` defines a phrase only if that comes again.
    updated = (name.lower() for reading in readings for name in _updated(reading))
    names = {*spellings, *(n for n in updated if words.count(f"_{n.replace('_', '__')}_") > 1)}
    given_names = (*t.NAMED_CONSTANTS, *_HYPHENED_ROUTINES)
    names |= {name for name in given_names if f"_{name.replace('_', '__')}_" in words}
    phrases = [name for name in spellings if "_" in name and name not in whole]
    given = _given(readings) if phrases and dialect.wordings == "everyday" else set(spellings)
    for phrase in phrases:
        # `read num1 num2` names two things, if they never stand together again.
        parts = phrase.split("_")
        is_once = words.count(f"_{'__'.join(parts)}_") == 1
        if is_once and "of" not in parts and all(words.count(f"_{part}_") > 1 for part in parts):
            names = (names - {phrase}) | set(parts)
        elif is_once and parts[0] != "number" and any(part in given for part in parts):
            names -= {phrase}  # `take x out of y` is likelier a wording than a name.
    heads = [(phrase.split("_of_")[0], spellings[phrase]) for phrase in phrases if "_of_" in phrase]
    flags = {name.lower() for name, is_flag in found if is_flag}
    if dialect.wordings == "everyday":
        heads += [("text", spellings[phrase]) for phrase in phrases if phrase == "line_of_text"]
        for description, letter in _descriptions(readings):
            is_once = words.count(f"_{description.replace('_', '__')}_") == 1
            if is_once and words.count(f"_{letter}_") > 1:
                names = (names - {description}) | {letter}
        flags |= _zero_or_one(readings)
    described = [] if dialect.wordings == "formal" else list(_described(readings, phrases, words))
    names = (names - set(described)) | {phrase.rpartition("_")[2] for phrase in described}
    if phrases and dialect.wordings == "everyday":
        whole_names = [spellings[phrase] for phrase in phrases if phrase in names - flags]
        shortened = _shortened(readings, whole_names, given)
        names -= {word for word, _ in shortened}
        heads = list(dict.fromkeys((*heads, *shortened)))
    counts = Counter(head for head, _ in heads)
    printed = (
        item for r in readings for n in t.descend(r) if isinstance(n, t.Print) for item in n.items
    )
    if any(isinstance(reading, t.Class) for reading in readings):
        names |= {*OWN_OBJECT, "super"}
    return Vocabulary(
        frozenset(names),
        frozenset(flags),
        any(_is_bare_text(item, names) for item in printed),
        tuple(pair for pair in heads if counts[pair[0]] == 1 and pair[0] not in names),
        tuple(described),
        *_types(readings),
        frozenset(reading.name for reading in readings if isinstance(reading, t.Function)),
        _files("\n".join(texts).lower()),
    )


def _files(text: str) -> frozenset[str]:
    """The handles that are declared, and the names under which files are opened."""
    return frozenset((*_words(_FILE.findall(text)), *_OPENED.findall(text)))


def _types(readings: list[t.Action]) -> tuple[frozenset[str], frozenset[str]]:
    """All of them, and those whose names are also variables'."""
    kinds = (t.Record, t.Enumeration, t.Alias)
    own = {reading.name for reading in readings if isinstance(reading, kinds)}
    others = (r for r in readings if not isinstance(r, (*kinds, t.Function)))
    variables = {name for reading in others for name, _ in definitions(reading)}
    return frozenset(own | (_TYPES - variables)), frozenset(own & variables)


def _shortened(
    readings: list[t.Action], phrases: list[str], given: set[str]
) -> list[tuple[str, str]]:
    """`mark` for `exam mark`, if it is used, fits no other name, and has no value of its own."""
    used = {name for reading in readings for name in uses(reading)}
    # `print even` beside `even count` is a message.
    computed = {name for r in readings if not isinstance(r, t.Print) for name in uses(r)}
    pairs = [
        (word, phrase)
        for phrase in phrases
        for first, *_, last in [phrase.lower().split("_")]
        for word in ({first} & computed | {last} & used) - given
        if len(word) > 1 and phrase.lower() in given
    ]
    counts = Counter(word for word, _ in pairs)
    return sorted(pair for pair in pairs if counts[pair[0]] == 1)


def _given(readings: list[t.Action]) -> set[str]:
    """The names that get a value which does not come from themselves."""
    actions = (part for r in readings for part in t.descend(r) if isinstance(part, t.Action))
    simple = (
        replace(action, inline=()) if isinstance(action, t.Header) else action
        for action in actions
        if not isinstance(action, t.Sequence)
    )
    return {name.lower() for a in simple for name, _ in definitions(a) if not _builds_on(a, name)}


def _builds_on(action: t.Action, name: str) -> bool:
    """Whether the action needs the value that the name has already."""
    if isinstance(action, t.Assign):
        return bool(action.operator) or name.lower() in uses(action.value)
    return isinstance(action, t.Evaluate) and isinstance(action.expression, t.Unary)


def declares_by_habit(readings: list[t.Action], texts: list[str]) -> bool:
    """Whether the writer declares variables as a C++ programmer would, and not just in `make an
    empty list` or `read an integer n`. Further lines that declare nothing don't change the answer.
    """
    firsts = (r.actions[0] if isinstance(r, t.Sequence) else r for r in readings)
    if not any(isinstance(first, t.Declare) and first.variables[0].type for first in firsts):
        return False
    nodes = (node for reading in readings for node in t.descend(reading))
    reads = (
        x for x in nodes if isinstance(x, t.Read) or (type(x) is t.Builtin and x.name == "read")
    )
    inputs = {name for read in reads for name, _ in definitions(read)}
    # A line that speaks of a type may be a declaration that was not understood.
    typed = (text for text in texts if _SPEAKS_OF_TYPE.search(text))
    lines = (_words([text]) for text in typed if not _DECLARES_NOTHING.match(text))
    spoken_of = Counter(name for words in lines for name in words & inputs)
    sizes = Counter(name for reading in readings for name in _only_sizes(reading) & inputs)
    declared = spoken_of - sizes
    # Anyone creates an array, but a C++ programmer also declares the input that sizes it.
    if declared and sizes.keys() <= declared.keys():
        return True
    variables = (v for r in readings if isinstance(r, t.Declare) for v in r.variables)
    scalars = sum(bool(v.type and v.type.name in _SCALARS) for v in variables)
    return scalars >= (_HABIT if inputs else 1)


def _only_sizes(reading: t.Action) -> set[str]:
    """The names that give a size and are not declared: `n` in `create an array A of size n`."""
    sizes = (node for node in t.descend(reading) if isinstance(node, t.Dimension))
    names = {node.text for size in sizes for node in t.descend(size) if isinstance(node, t.Name)}
    return names - {name for name, _ in definitions(reading)}


def _described(readings: list[t.Action], phrases: list[str], words: str) -> Iterator[str]:
    """The counters, parameters and functions that are later called by their last word alone."""
    local = {
        name.lower()
        for reading in readings
        for node in t.descend(reading)
        if isinstance(node, t.For | t.ForEach | t.Function)
        for name, _ in definitions(replace(node, inline=()))
    }
    for phrase in phrases:
        parts = phrase.split("_")
        is_once = words.count(f"_{'__'.join(parts)}_") == 1
        if phrase in local and is_once and words.count(f"_{parts[-1]}_") > 1:
            yield phrase


def _descriptions(readings: list[t.Action]) -> Iterator[tuple[str, str]]:
    """What may only describe a one-letter input: `the radius r`, `the number of terms, n`."""
    for reading in readings:
        match reading:
            case t.Read((t.Name(first), t.Name(letter))) if len(letter) == 1 < len(first):
                yield first.lower(), letter.lower()
            case t.Read((t.Name(phrase),)) if phrase[-2:-1] == "_" and phrase[-1].isalpha():
                yield phrase.lower(), phrase[-1].lower()


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(texts)))


def _zero_or_one(readings: list[t.Action]) -> set[str]:
    """The names that are set both to 0 and to 1: flags, in all but type."""
    nodes = [node for reading in readings for node in t.descend(reading)]
    plain = [node for node in nodes if isinstance(node, t.Assign) and not node.operator]
    zeros, ones = (
        {name.lower() for node in plain if node.value == value for name in _root(node.target)}
        for value in (t.Number("0"), t.Number("1"))
    )
    return zeros & ones


def _is_bare_text(item: t.Expression, names: set[str]) -> bool:
    if isinstance(item, t.Name):
        return item.text.lower() not in names
    return isinstance(item, t.Text) and not item.quote


@once_for_each(most=20_000)
def definitions(reading: t.Node) -> tuple[tuple[str, bool], ...]:
    """Each name that the reading gives a meaning, and whether it is a flag."""
    return tuple(_defined(reading))


def _defined(reading: t.Node) -> Iterator[tuple[str, bool]]:
    for node in t.descend(reading):
        match node:
            case t.Assign(t.Call(_, parameters), value, ""):  # f(x) = x^2
                names = (each.text for each in parameters if isinstance(each, t.Name))
                yield from ((name, False) for name in names if name.lower() in uses(value))
            case t.Assign(target, value, ""):
                yield from ((name, _is_test(value)) for name in _root(target))
            case t.Assign(target) | t.Unary("x++", target):
                yield from (
                    (name, False) for name in _root(target) if "_" not in name and name != "it"
                )
            case t.Read(targets) | t.Builtin("read" | "read_line", targets):
                named = (name for target in targets for name in _root(target))
                yield from ((name, False) for name in named if name != "it")
            case t.Builtin(name, (first, *_)) if name in _FILLING:
                yield from ((name, False) for name in _root(first))
            case t.Variable(name, type_, value):
                yield name, _is_test(value) or type_ == t.Type("boolean")
            case t.For(name) | t.ForEach(name) | t.Function(name) | t.Record(name) | t.Alias(name):
                yield name, False
            case t.Enumeration(name, members):
                yield from ((each, False) for each in (name, *members))


def uses(reading: t.Node) -> set[str]:
    """The variables that the reading mentions, in lower case."""
    return {node.text.lower() for node in t.descend(reading) if isinstance(node, t.Name)}


def _updated(reading: t.Node) -> Iterator[str]:
    for node in t.descend(reading):
        match node:
            case t.Assign(t.Name(name)) | t.Unary("x++", t.Name(name)) if "_" in name:
                yield name


def _root(place: t.Expression) -> Iterator[str]:
    while isinstance(place, t.Index | t.Member):
        place = place.base
    if isinstance(place, t.Name):
        yield place.text
    elif isinstance(place, t.Builtin) and place.name == "slice":
        yield from _root(place.arguments[0])
    elif isinstance(place, t.Cast):
        yield from _root(place.operand)
    elif isinstance(place, t.ListOf):
        yield from (name for item in place.items for name in _root(item))


def _is_test(value: t.Expression | None) -> bool:
    if isinstance(value, t.Group):
        return _is_test(value.inner)
    if isinstance(value, t.Binary | t.Unary):
        return value.operator in _TESTS
    return value in (t.Constant("true"), t.Constant("false"))
