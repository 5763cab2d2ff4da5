"""Messages without quotes: which runs of words may be one, and how likely that is."""

from collections.abc import Iterator

from pseudocc.syntax.grammar.tokens import UNKNOWN_COST, Token, Vocabulary

_LONGEST = 30
_COST = 12
_BEFORE = (",", ":", "(")
_AFTER = frozenset(", and print if else otherwise followed then ) to with on ;".split())
_LEADS_IN = ("is", "are", ":", "=")
_COST_INSIDE = {
    **dict.fromkeys("[ newline print else otherwise endl endline stdout precision".split(), 9),
    **dict.fromkeys("if ( * / + < > = line % followed".split(), 4),
    "and": 2,
}
_VALUE_WORDS = frozenset(
    "zero one two three four five six seven eight nine ten none null infinity".split()
)


def spans(tokens: list[Token], at: int, known: Vocabulary | None) -> Iterator[tuple[int, int]]:
    """The end and the cost of each message that may start at `at`."""
    first, before = tokens[at], tokens[at - 1]
    if first.text in _BEFORE or not (before.kind == "word" or before.text in _BEFORE):
        return
    if (before.text.lower(), first.text) in (("print", "out"), ("write", "out")):
        return
    if [token.text for token in tokens[at : at + 2]] == ["<", "-"]:
        return  # `output <- ...` sets a variable.
    names = known.names if known else frozenset()
    words = [token.text.lower() for token in tokens[at : at + _LONGEST + 2]]
    cost, has_names = 0, False
    for count, word in enumerate(words[:_LONGEST], start=1):
        if tokens[at + count - 1].kind == "string":
            return
        rest = words[count : count + 2]
        before_name = bool(rest) and rest[0] in names
        cost += _COST_INSIDE.get(word, 0)
        has_names |= (word in names and word != "a") or (before_name and word not in _LEADS_IN)
        if rest and rest != ["."] and rest[0] not in _AFTER and not before_name:
            continue
        base = _COST
        if known and not has_names and first.text.istitle() and len(first.text) > 1:
            base = UNKNOWN_COST + 1  # `print Hello, World` is no list of two unknown names.
        is_word = known and (known.has_bare_text or (first.text.istitle() and not rest))
        if is_word and count == 1 and word in _VALUE_WORDS and word not in names:
            base = -2  # `print Zero` is a word, and beside `print negative` so is `print zero`.
        ending = -1 if rest == ["."] else bool(rest)
        yield at + count, base + cost + ending + 2 * (word in names)
