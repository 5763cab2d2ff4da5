"""What a program declares outside its functions, as far as sharing a binary depends on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from pseudocc.targets.cpp.text.tokens import (
    OPENERS,
    QUALIFIERS,
    TYPE_WORDS,
    closing,
    is_name,
    split,
)

_PLAIN_MAINS = ("int main ( )", "int main ( void )", "signed main ( )", "int32_t main ( )")
_CLASS_KEYS = ("struct", "class", "union")
_LIBRARY_SCALARS = frozenset(
    ["size_t", "ptrdiff_t", "time_t", "clock_t", "uint", "__int128", "__float128"]
    + [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]
)
_PURE_FUNCTIONS = frozenset("acos acosl asin atan atan2 exp log log2 log10 pow sqrt".split())


class Unfit(Exception):
    """The program might behave differently in a batch, so it must be built alone."""


@dataclass
class TopLevel:
    """Places are indices of tokens."""

    end_of_main: int = -1
    objects: list[int] = field(default_factory=list)  # Declarations that may run constructors.
    declared: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)  # Those of `declared` that surely are.
    scalar_types: set[str] = field(default_factory=set)
    constants: set[str] = field(default_factory=set)


def read_top_level(tokens: list[str]) -> TopLevel:
    """Sort the declarations in `tokens`, whose brackets match. Raises Unfit when in doubt."""
    found = TopLevel()
    for start, end, is_function in _declarations(tokens):
        words = tokens[start:end]
        if words[:2] == ["using", "namespace"]:
            continue
        for name, after in _declared_names(words):
            found.declared.add(name)
            if after in "[=,;" and words[0] not in ("typedef", "using", "template", *_CLASS_KEYS):
                found.variables.add(name)
        if not is_function:
            _read_declaration(words[:-1], start, found)
        elif "main" in words:
            if " ".join(words[: words.index("{")]) not in _PLAIN_MAINS:
                raise Unfit("an unusual main")
            found.end_of_main = end - 1
    if found.end_of_main < 0 or tokens.count("main") != 1:
        raise Unfit("main is missing or mentioned twice")
    return found


def _declarations(tokens: list[str]) -> Iterator[tuple[int, int, bool]]:
    """Where each starts and ends, and whether it defines a function."""
    start = index = 0
    has_value = False
    while index < len(tokens):
        token, before = tokens[index], tokens[index - 1]
        has_value |= token == "=" and before != "operator"
        is_function = token == "{" and before in (")", "const", "noexcept") and not has_value
        index = (closing(tokens, index) if token in OPENERS else index) + 1
        if token == ";" or is_function:
            yield start, index, is_function
            start, has_value = index, False
    if start < len(tokens):
        raise Unfit("an unfinished declaration")


def _declared_names(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each name, and the token after it."""
    in_value = False
    for word, after in pairwise(_outside_brackets(words)):
        in_value = word == "=" or (in_value and word != ",")
        if is_name(word) and not in_value and after in ("(", "[", "{", "=", ",", ";", ":"):
            yield word, after


def _outside_brackets(words: list[str]) -> Iterator[str]:
    """The words outside all brackets, and the brackets that open there."""
    index = 0
    while index < len(words):
        yield words[index]
        index = (closing(words, index) if words[index] in OPENERS else index) + 1


def _read_declaration(words: list[str], start: int, found: TopLevel) -> None:
    is_constant = "const" in words[:2] or "constexpr" in words[:2]
    while words and words[0] in QUALIFIERS:
        words = words[1:]
    if not words:
        return
    if words[0] in ("typedef", "using"):
        name, meaning = (words[-1], words[1:-1]) if words[0] == "typedef" else (words[1], words[3:])
        if meaning and all(_is_scalar(word, found) for word in meaning):
            found.scalar_types.add(name)
    elif words[0] == "enum" and words[-1] == "}":
        found.scalar_types.update(filter(is_name, words[1 : words.index("{")][:2]))
        found.declared.update(filter(is_name, words))
    elif words[0] in (*_CLASS_KEYS, "template"):
        _read_class(words, start, found)
    elif _is_scalar(words[0], found) and words[0] != "auto":
        if not _is_prototype(words):
            _read_scalars(words, is_constant, found)
    elif not is_name(words[0]):
        raise Unfit("a global whose type is not plain to see")
    elif words[1:2] == ["*"] and {",", "=", "(", "{"}.isdisjoint(words):
        pass  # Pointers without a value.
    elif not _is_prototype(words):
        found.objects.append(start)


def _read_class(words: list[str], start: int, found: TopLevel) -> None:
    if "static" in words and "inline" in words:
        raise Unfit("a static member may be initialised at start-up")
    outer = list(_outside_brackets(words))
    # Nothing follows the braces of `struct Name : Base {...}`, and `struct Name` stands alone.
    key = max((index for index, word in enumerate(outer) if word in _CLASS_KEYS), default=-1)
    rest = outer[key + 2 :]
    is_only_class = not rest or (rest[0] in ("{", ":") and rest.index("{") == len(rest) - 1)
    if words[0] == "template" and (key < 0 or not is_only_class or "=" in outer):
        raise Unfit("a template that is neither a function nor a class")
    if not is_only_class or outer[key + 1] == "{":
        found.objects.append(start)


def _is_scalar(word: str, found: TopLevel) -> bool:
    is_librarys = word in _LIBRARY_SCALARS and word not in found.declared
    return word in TYPE_WORDS or word in found.scalar_types or is_librarys


def _is_prototype(words: list[str]) -> bool:
    """Whether this surely declares one function, and no object with arguments."""
    if words[-1] != ")" or words.count("(") != 1 or "=" in words[: words.index("(")]:
        return False
    head = words[: words.index("(")]
    after_type = head[max((at for at, word in enumerate(head) if ">" in word), default=0) :]
    if "," in after_type:
        return False
    inside = words[words.index("(") + 1 : -1]
    if "{" in inside:
        return False
    if not inside or inside[0] == "const" or inside[0] in TYPE_WORDS:
        return True
    # No expression has two names in a row, or a plain type as a template's last argument.
    return any(
        (is_name(one) and is_name(other))
        or (one in TYPE_WORDS and other == ">" and "::" not in inside)
        for one, other in pairwise(inside)
    )


def _read_scalars(words: list[str], is_constant: bool, found: TopLevel) -> None:
    """All members' scalars are initialised in each run, so doing it must have no effects."""
    for declarator in split(words, ","):
        ends = [index for index, word in enumerate(declarator) if word in ("=", "(", "{")]
        head, value = declarator[: min(ends, default=None)], declarator[min(ends, default=0) :]
        for word in value if ends else ():
            is_pure = (word.isupper() or word in _PURE_FUNCTIONS) and word not in found.declared
            known = word in found.constants or _is_scalar(word, found) or is_pure
            if word in ("new", "throw", "[") or (is_name(word) and not known):
                raise Unfit("a global's initialiser may have effects")
        if is_constant and "*" not in head and "[" not in head:
            found.constants.update(head[-1:])
