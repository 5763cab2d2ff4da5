"""Rewriting a program so that, in a namespace among others, it means what it means alone."""

import re
from itertools import pairwise

from pseudocc.frozen import frozen
from pseudocc.judge.headers import RESERVED_IN_USE, LibraryNames
from pseudocc.judge.top_level import Unfit, read_top_level
from pseudocc.targets.cpp.text.tokens import CLOSERS, OPENERS, is_name, tokenize

_BETWEEN_TOKENS = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/)*", re.DOTALL)
# Text that the compiler splits into tokens differently than we do: joined lines, a NUL.
_ODD_TEXT = re.compile(r"\\[ \t]*\n|\0")
# These reach outside a namespace, or can tell that they are in one. A lone quote is unclosed.
# The message of a static_assert could pass for an error of a neighbour.
_FORBIDDEN = frozenset(
    "# \\ ' \" asm atexit export extern friend static_assert thread_local typeid".split()
)
_FORBIDDEN_PAIRS = frozenset(
    tuple(pair.split())
    for pair in (
        *("< %", "% >", "% :", "< :", ": >", "/ *", "[ ["),  # Digraphs, open comments, attributes.
        *("operator new", "operator delete", "template class", "template struct"),
    )
)
# A global of one of these names clashes with a namespace, and those can't be imported.
_NAMESPACES = frozenset(
    """std chrono chrono_literals complex_literals execution filesystem literals placeholders pmr
    regex_constants rel_ops string_literals string_view_literals this_thread""".split()
)
_USING_STD = ["using", "namespace", "std", ";"]
FIRST_PRIORITY = 1000


@frozen
class Member:
    """A program, without its includes, that is fit for a batch."""

    body: str
    names: frozenset[str]
    declared: frozenset[str]
    variables: frozenset[str]
    uses_std: bool
    end_of_main: int  # This and `objects` are offsets in `body`.
    objects: tuple[int, ...]

    def redeclared(self, library: LibraryNames) -> frozenset[str]:
        """Alone, a program may define C's function or variable; in a batch that is an error."""
        sure_to_clash = self.variables - library.variables
        return (self.declared & library.in_global) - sure_to_clash

    def imports(self, library: LibraryNames) -> str:
        """Declarations that put the library's names where the program meets them when alone.

        A namespace's own names hide those outside it. With these, they clash and overload instead.
        """
        text = "".join(f"using ::{name}; " for name in sorted(self.names & library.in_global))
        if not self.uses_std:
            return text
        from_std = "".join(f"using std::{name}; " for name in sorted(self.names & library.in_std))
        return f"{text}namespace pseudocc_std {{ {from_std}}} using namespace pseudocc_std;"

    def text(self, number: int) -> str:
        """The body, on the same lines, with main's implied return spelt out.

        A priority of its own makes the compiler gather the constructors of this member's globals
        in one function, so that they can run without those of its neighbours.
        """
        priority = f"__attribute__((init_priority({FIRST_PRIORITY + number}))) "
        insertions = [(self.end_of_main, "{ return 0; }"), *((at, priority) for at in self.objects)]
        text = self.body
        for offset, addition in sorted(insertions, reverse=True):
            text = text[:offset] + addition + text[offset:]
        return text


def admit(body: str) -> Member | None:
    """The program as a member, or None unless a batch is sure to give it its own verdict."""
    if _ODD_TEXT.search(body):
        return None
    tokens = tokenize(body)
    words = frozenset(tokens)
    uses_std = tokens[:4] == _USING_STD
    if words & _FORBIDDEN or tokens.count("namespace") != uses_std or any(map(_is_reserved, words)):
        return None
    if not _brackets_match(tokens) or _has_forbidden_sequence(tokens):
        return None
    try:
        found = read_top_level(tokens)
    except (Unfit, IndexError, ValueError):  # The last two: too broken to be read.
        return None
    # Else `if (x) }` or `label: }` would be mended by the return that is added.
    if tokens[found.end_of_main - 1] not in ("{", "}", ";"):
        return None
    if found.declared & _NAMESPACES:
        return None
    offsets = _offsets(body, tokens)
    return Member(
        body,
        names=frozenset(filter(is_name, words)),
        declared=frozenset(found.declared),
        variables=frozenset(found.variables),
        uses_std=uses_std,
        end_of_main=offsets[found.end_of_main],
        objects=tuple(offsets[index] for index in found.objects),
    )


def _is_reserved(word: str) -> bool:
    if word.startswith("__"):
        is_builtin = word.startswith(("__builtin_popcount", "__builtin_c", "__builtin_ffs"))
        return not (
            is_builtin or word in RESERVED_IN_USE or word in ("__", "__int128", "__float128")
        )
    return word.startswith("pseudocc_") or (word[0] == "_" and word[1:2].isupper())


def _brackets_match(tokens: list[str]) -> bool:
    due = []
    for token in tokens:
        if token in OPENERS:
            due.append(OPENERS[token])
        elif token in CLOSERS and (not due or due.pop() != token):
            return False
    return not due


def _has_forbidden_sequence(tokens: list[str]) -> bool:
    if not _FORBIDDEN_PAIRS.isdisjoint(pairwise(tokens)):
        return True
    for index, token in enumerate(tokens):
        if token == "::":
            # `::x` names a global. After `>` it is a class's member if a declaration follows.
            before, after = tokens[index - 1], tokens[index + 1 : index + 2]
            if not is_name(before) and not (before in (">", ">>") and _is_nested_name(after)):
                return True
        elif token[0] == '"' and tokens[index - 1] in ("R", "LR", "uR", "UR", "u8R"):
            return True  # A raw string that is not closed.
        elif token == "template" and tokens[index + 1 : index + 3] in (["<", ">"], []):
            return True  # A specialisation must stand in its template's namespace.
    return False


def _is_nested_name(after: list[str]) -> bool:
    known = ("max", "min", "lowest", "infinity", "epsilon", "size_type", "value_type", "npos")
    return bool(after) and (after[0].endswith("iterator") or after[0] in known)


def _offsets(body: str, tokens: list[str]) -> list[int]:
    offsets = []
    position = 0
    for token in tokens:
        gap = _BETWEEN_TOKENS.match(body, position)
        offsets.append(gap.end() if gap else position)
        position = offsets[-1] + len(token)
    return offsets
