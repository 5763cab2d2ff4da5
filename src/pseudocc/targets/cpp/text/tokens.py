"""C++ text as tokens."""

import re
from functools import lru_cache

_TOKEN = re.compile(
    r"""
    (?: \s+ | //[^\n]* | /\*.*?\*/ )*+
    ( (?:u8|[uUL])? R"(?P<fence>[^\s()\\]{0,16})\(.*?\)(?P=fence)"
    | (?:u8|[uUL])? (?: "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)+' )
    | \.?\d (?: [eEpP][+-] | '\w | [\w.] )*
    | \w+
    | <<= | >>= | \.\.\. | -> | :: | \+\+ | -- | << | >> | && | \|\| | [-+*/%&|^<>=!]=
    | .
    | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)

TYPE_WORDS = frozenset(
    "auto bool char double float int long short signed unsigned void wchar_t".split()
)
QUALIFIERS = frozenset("const constexpr extern inline register static volatile".split())
KEYWORDS = (
    TYPE_WORDS
    | QUALIFIERS
    | frozenset(
        """alignas alignof and and_eq asm bitand bitor break case catch class compl const_cast
        continue decltype default delete do dynamic_cast else enum explicit export false for friend
        goto if mutable namespace new noexcept not not_eq nullptr operator or or_eq private
        protected public reinterpret_cast return sizeof static_assert static_cast struct switch
        template this throw true try typedef typeid typename union using virtual while xor
        xor_eq""".split()
    )
)
OPENERS = {"(": ")", "[": "]", "{": "}"}
CLOSERS = frozenset(OPENERS.values())


def tokenize(code: str) -> list[str]:
    """The tokens of `code`, without comments and white space."""
    return list(_tokens(code))


@lru_cache(maxsize=4096)
def _tokens(code: str) -> tuple[str, ...]:
    return tuple([token for token, _fence in _TOKEN.findall(code) if token])


@lru_cache(maxsize=4096)
def names_in(code: str) -> tuple[str, ...]:
    return tuple(filter(is_name, dict.fromkeys(tokenize(code))))


def is_name(token: str) -> bool:
    """Whether the token can name a variable, a function or a class."""
    return token.isidentifier() and token not in KEYWORDS


def is_number(token: str) -> bool:
    return token[:1].isdigit() or (token[:1] == "." and token[1:2].isdigit())


def is_quoted(token: str) -> bool:
    """Whether the token is a string or character literal."""
    return len(token) > 1 and token[-1] in "\"'"


def closing(tokens: list[str], start: int) -> int:
    """The index of the bracket that closes the one at `start`, or past the end if none does."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] in OPENERS) - (tokens[index] in CLOSERS)
        if depth == 0:
            return index
    return len(tokens)


def split(tokens: list[str], separator: str) -> list[list[str]]:
    """The stretches between separators that stand outside all brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in OPENERS) - (token in CLOSERS)
        if token == separator and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
