"""Lines that cannot be taken as they stand: prose, vague ones, and those with words to spare."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.dialects import Dialect
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.recovery import recover, without_spare_words
from pseudocc.syntax.lines import vocabulary
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.text import typography

_MAX_GUESSES = 30
_SURE = 12
"""A reading that costs less than this owes little to guessing."""
_ASKING = re.compile(r"(ask|prompt)\b", re.I)
_SELECTING = re.compile(
    r"\b(?:each|every|all) (second|third|other|even|odd|positive|negative|prime|distinct|unique"
    r"|vowel|consonant|uppercase|lowercase|capital) (?!in\b|of\b)",
    re.I,
)
_CODE_SIGNS = frozenset("=<>[]{}+*%")
_CODE_VERBS = frozenset("read print create declare let set input output".split())


def refuse_prose(entries: list[Entry]) -> None:
    """Raises InputError if hardly a line looks like a statement."""
    code = [entry for entry in entries if _looks_like_code(entry)]
    if len(code) * 3 <= len(entries) and not (len(code) * 3 == len(entries) and len(code) == 1):
        span = next(entry.span for entry in entries if entry not in code)
        raise InputError(
            "this reads as prose, not as pseudocode",
            span,
            'Write one step on each line, such as "read n", "total = total + n" or "print total".',
        )


def _looks_like_code(entry: Entry) -> bool:
    words = typography.masked(entry.text).lower().split()
    if entry.parse.cost() < _SURE + 3 * len(words) // 2 or entry.text in "{}":
        return True
    return len(words) < 14 and bool(_CODE_SIGNS & set("".join(words)) or words[0] in _CODE_VERBS)


def drop_vague(entries: list[Entry]) -> Iterator[Diagnostic]:
    """Takes the readings from lines that do not say what to do."""
    for entry in entries:
        if entry.readings and t.Builtin("vague") in t.descend(entry.readings[0]):
            entry.readings = ()
            yield Diagnostic(
                "error",
                "this is too vague to translate: it does not say what to print",
                entry.span,
                'Give the words in quotes, such as: print "Invalid input"',
            )
        entry.readings = tuple(r for r in entry.readings if t.Builtin("vague") not in t.descend(r))


def drop_selections(entries: list[Entry]) -> Iterator[Diagnostic]:
    """`for each even x in a` would otherwise take "even" for a noun, and visit every element."""
    for entry in entries:
        word = _SELECTING.search(typography.masked(entry.text))
        loop = entry.readings[0] if entry.readings else None
        if word and isinstance(loop, t.ForEach):
            entry.readings = ()
            yield Diagnostic(
                "error",
                f'this loop cannot pick out the "{word[1]}" elements',
                entry.span,
                "Visit them all, and test each on the next line, such as: if x is even",
            )


def drop_announcements(entries: list[Entry]) -> Iterator[Diagnostic]:
    """`Prompt the user for n` before `Read n` announces that input, and is not a second one."""
    words = Counter(word for entry in entries for word in re.findall(r"\w+", entry.text.lower()))
    for entry, following in itertools.pairwise(entries):
        if not _ASKING.match(entry.text) or _ASKING.match(following.text) or '"' in entry.text:
            continue
        asked, read = (_read_names(e.readings) for e in (entry, following))
        if read and (asked & read or all(words[name] <= 1 for name in asked)):
            entry.readings = (t.Jump("pass"),)
            yield Diagnostic(
                "warning",
                "this line gives no text for its prompt, so none is printed",
                entry.span,
                'Give the words in quotes, such as: print "Enter a number"',
            )


def _read_names(readings: tuple[t.Action, ...]) -> set[str]:
    reads = (node for r in readings[:1] for node in t.descend(r) if isinstance(node, t.Read))
    return {name for read in reads for name in vocabulary.uses(read)}


def guess_unread(entries: list[Entry], dialect: Dialect) -> Iterator[Diagnostic]:
    """Only English that declares its variables describes C++ closely enough for a bold guess."""
    declarations = (r for entry in entries for r in entry.readings[:1] if isinstance(r, t.Declare))
    is_bold = dialect.blocks == "indented" and any(d.variables[0].type for d in declarations)
    unread = [e for e in entries if not e.readings and e.role in ("simple", "open", "else")]
    for entry in unread[:_MAX_GUESSES]:
        start = "line" if entry.role == "simple" or entry.is_inline else "opener"
        known, message = entry.parse.known, ""
        if known and dialect.wordings == "everyday":
            words, entry.readings = without_spare_words(entry.text, dialect, start, known)
            message = f'this line is read without "{words}"'
        if is_bold and not entry.readings:
            entry.readings = recover(entry.text, dialect, start, known)
            message = "this line makes sense only with a word left out or a bracket mended"
        if entry.readings:
            hint = "Check its code, or word it more plainly."
            yield Diagnostic("warning", message, entry.span, hint)
