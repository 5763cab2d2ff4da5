"""Says where the reading that a line has got rests on a guess."""

import re
from collections import Counter
from collections.abc import Iterator

from pseudocc.diagnostics import Diagnostic, Severity
from pseudocc.dialects import Dialect
from pseudocc.syntax import tree as t
from pseudocc.syntax.grammar.tokens import THOUSANDS
from pseudocc.syntax.lines import vocabulary
from pseudocc.syntax.lines.entries import Entry
from pseudocc.syntax.text import typography
from pseudocc.syntax.wording import worded

_NOUNS = frozenset("column index key length number position row size value".split())
"""Words that describe a name, and cannot change what is done with it."""
_STRAINED = 14
"""The cost of a reading from which it is more of a guess."""
_BUILT_IN = frozenset({"pi", "userinput", "it"})
_ASKING = re.compile(r"(?i)(enter|input|type|invalid|wrong|no|not|too|please)\b")
_TESTS = ("<", "<=", ">", ">=", "==", "!=")
_SIGN_OF_TEST = re.compile(r"[<>≤≥≠]|[!=]=")
_QUOTE_IT = "Put it in quotes if it is a message, or give it a value if it is a name."


def of_entries(entries: list[Entry], dialect: Dialect) -> Iterator[Diagnostic]:
    steps = (e for e in entries if not any(isinstance(r, t.Print) for r in e.readings[:1]))
    elsewhere = Counter(word for e in steps for word in set(re.findall(r"\w+", e.text.lower())))
    shortened: set[str] = set()
    for entry in entries:
        nodes = [node for reading in entry.readings[:1] for node in t.descend(reading)]
        found = [
            *_spellings(entry, nodes),
            *_dropped_words(entry),
            *_short_names(entry, nodes, shortened),
            *_thousands(entry, nodes),
            *_unquoted(entry, nodes, dialect, elsewhere),
        ]
        yield from found or _strain(entry, nodes, dialect, elsewhere)


def _strain(
    entry: Entry, nodes: list[t.Node], dialect: Dialect, elsewhere: Counter[str]
) -> Iterator[Diagnostic]:
    """A reading that takes unlikely rules, or makes a name of a word that comes nowhere else."""
    known = entry.parse.known
    if not nodes or not known or entry.role == "close" or dialect.wordings == "formal":
        return
    costs = (cost for found in entry.parse.found.values() for cost, r in found if r == nodes[0])
    names = (node.text.lower() for node in nodes if isinstance(node, t.Name))
    strangers = (name for name in names if not _is_known(name, known.names))
    is_free = dialect.is_prose and not dialect.declares
    has_stranger = is_free and any(elsewhere[name] <= 1 for name in strangers)
    is_plain = _prints_a_test(entry, nodes[0])
    if has_stranger or (min(costs, default=0) >= _STRAINED and not is_plain):
        message = f"this line is read as `{worded(entry.readings[0])}`"
        yield Diagnostic(
            "warning", message, entry.span, "If it means otherwise, word it more plainly."
        )


def _is_known(name: str, names: frozenset[str]) -> bool:
    """Word breaks don't count."""
    joined = name.replace("_", "")
    return name in _BUILT_IN or name in names or any(x.replace("_", "") == joined for x in names)


def _prints_a_test(entry: Entry, reading: t.Node) -> bool:
    """`print x > 1` has no other sense, as `print x = 1` and `print x is even` have."""
    items = reading.items if isinstance(reading, t.Print) else ()
    tests = (n for item in items for n in t.descend(item) if isinstance(n, t.Binary))
    has_bare_text = any(isinstance(item, t.Text) and not item.quote for item in items)
    is_signed = bool(_SIGN_OF_TEST.search(typography.masked(entry.text)))
    return is_signed and not has_bare_text and any(test.operator in _TESTS for test in tests)


def _spellings(entry: Entry, nodes: list[t.Node]) -> Iterator[Diagnostic]:
    for written, keyword in entry.parse.misspelt if nodes or entry.role == "close" else ():
        if t.Name(written) not in nodes:
            message = f'"{written}" is read as "{keyword}"'
            yield Diagnostic("warning", message, entry.span, "Correct the spelling.")


def _dropped_words(entry: Entry) -> Iterator[Diagnostic]:
    if entry.caption and entry.readings:
        message = f'this line is read without "{entry.caption}"'
        yield Diagnostic("warning", message, entry.span, "Check that the formula says it all.")
    known = entry.parse.known
    defined = {n.lower() for r in entry.readings[:1] for n, _ in vocabulary.definitions(r)}
    for *words, name in (each.split("_") for each in known.described_names) if known else ():
        phrase = " ".join((*words, name))
        if name in defined and phrase in entry.text.lower() and not _NOUNS.issuperset(words):
            message = f'"{phrase}" is read as "{name}"'
            yield Diagnostic("warning", message, entry.span, "Leave out the other words.")


def _short_names(entry: Entry, nodes: list[t.Node], told: set[str]) -> Iterator[Diagnostic]:
    """Once for each name."""
    words = " ".join(re.findall(r"[^\W_]+", entry.text.lower())).replace(" the ", " ")
    for short, name in entry.parse.known.short_names if entry.parse.known else ():
        phrase = name.replace("_", " ")
        is_short = short in words.replace(phrase.lower(), "").split()
        if is_short and t.Name(name) in nodes and short not in told:
            told.add(short)
            message = f'"{short}" is read as "{phrase}"'
            yield Diagnostic("note", message, entry.span, "Use one name for one thing.")


def _thousands(entry: Entry, nodes: list[t.Node]) -> Iterator[Diagnostic]:
    """`print 1,500` prints two numbers, and `max(x, 1,500)` has three."""
    masked = typography.masked(entry.text)
    for written in THOUSANDS.findall(masked) if nodes else ():
        takes_any = t.Print | t.Call | t.Builtin | t.ListOf if ", " in masked else t.Print
        lists = (node for node in nodes if isinstance(node, takes_any))
        is_listed = any(t.Number(written.split(",")[-1]) in t.descend(node) for node in lists)
        if is_listed and t.Number(written.replace(",", "")) not in nodes:
            parts = ", ".join(written.split(","))
            hint = f"Write {written.replace(',', '')} or {parts} to be clear."
            yield Diagnostic("warning", f"{written} is read as {parts}", entry.span, hint)


def _unquoted(
    entry: Entry, nodes: list[t.Node], dialect: Dialect, elsewhere: Counter[str]
) -> Iterator[Diagnostic]:
    known = entry.parse.known
    names = known.names if known else frozenset()
    is_step = bool(nodes) and not isinstance(nodes[0], t.Print)
    for printing in (node for node in nodes if isinstance(node, t.Print)):
        for item in printing.items:
            if isinstance(item, t.Text) and not item.quote:
                said = _named(item.value, names) if len(printing.items) == 1 else None
                if said:
                    message = f'"{item.value}" is printed as it stands, without the value of {said}'
                    hint = f'Put words in quotes and values outside them: print {said}, " found"'
                    yield Diagnostic("warning", message, entry.span, hint)
                elif not dialect.drops_quotes:
                    message = f'"{item.value}" is printed as text'
                    yield Diagnostic(
                        _gravity(item.value, names, dialect), message, entry.span, _QUOTE_IT
                    )
            elif isinstance(item, t.Name) and known and not dialect.drops_quotes:
                word, words = item.text.lower(), item.text.replace("_", " ")
                if not _is_known(word, names) and elsewhere[word] <= is_step:
                    message = f'"{words}" has no quotes, and names no variable'
                    yield Diagnostic(
                        _gravity(words, names, dialect), message, entry.span, _QUOTE_IT
                    )


def _gravity(text: str, names: frozenset[str], dialect: Dialect) -> Severity:
    """In prose, capitals and requests mark a message, unless it speaks of a variable."""
    if names.intersection(text.lower().split()) - {"a"} and not _ASKING.match(text):
        return "warning"
    is_message = not text[:1].islower() or _ASKING.match(text)
    return "note" if dialect.is_prose and is_message else "warning"


def _named(message: str, names: frozenset[str]) -> str | None:
    """The variable that a message without quotes seems to speak of. Capitals mark a sentence."""
    words = message.split()
    if len(words) < 2:
        return None
    spoken = words if message[0].islower() else words[:1]
    return next((word for word in spoken if word.lower() in names), None)
