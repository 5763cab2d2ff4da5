"""C++ as the model writes it: tokens that copy the slots of an encoded line."""

import re
from collections.abc import Collection, Sequence

from pseudocc.propose.model.encoding import SLOT_TOKENS, Encoded
from pseudocc.propose.words import is_one_slip_from
from pseudocc.targets.cpp.text import library
from pseudocc.targets.cpp.text.tokens import is_name, is_quoted, tokenize

UNMENTIONED = "unmentioned__"
"""Stands for a name that the line does not mention. Repairs fill it in from the scope."""

_QUOTES = {'"': "<string>", "'": "<character>"}
_QUOTE_OF = {token: quote for quote, token in _QUOTES.items()}
_THROUGH = "<through>"
_PADDINGS = {"<space-before>": " {}", "<space-after>": "{} ", "<line-end-after>": r"{}\n"}
_SPACE, _JOINT = "␣", "·"
_SLOT_NUMBER = {token: number for number, token in enumerate(SLOT_TOKENS)}
# Common runs are one token, which saves about a quarter of the decoder's steps.
_RUNS = [
    run.split()
    for run in (
        ". size ( )|. begin ( )|. end ( )|. push_back (|long long|cout <<|cin >>|<< endl ;|for (|"
        "if (|while (|++ )|++ ;|) ;|= 0 ;"
    ).split("|")
]
_RUN_STARTS = frozenset(run[0] for run in _RUNS)


def to_target(code: str, line: Encoded, literals: Collection[str] | None) -> list[str] | None:
    """The tokens that write canonical `code`, or None if the model has no way to write it.

    With `literals=None`, whatever cannot be copied is written out.
    """
    tokens = tokenize(code)
    numbers = {slot[:2]: number for number, slot in enumerate(line.slots)}
    chains = [
        (tokenize(slot.text), numbers[slot[:2]]) for slot in line.slots if slot.kind == "chain"
    ]
    chains.sort(key=lambda item: -len(item[0]))
    target: list[str] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        found = next((c for c in chains if tokens[index : index + len(c[0])] == c[0]), None)
        if found:
            target.append(f"<{found[1]}>")
            index += len(found[0])
            continue
        number = numbers.get((token, "word"), numbers.get((token, "number")))
        is_writable = literals is None or token.replace(" ", _SPACE) in literals
        if is_writable and _is_part_of_cpp(tokens, index):
            target.append(token)
        elif number is not None:
            target.append(f"<{number}>")
        elif copied := _copy(token, line):
            target += copied
        elif is_writable:
            target.append(token.replace(" ", _SPACE))
        elif is_name(token) and not _is_part_of_cpp(tokens, index):
            target.append(UNMENTIONED)
        else:
            return None
        index += 1
    return _join_runs(target)


def to_code(target: Sequence[str], line: Encoded) -> str | None:
    """The C++ that the model's tokens stand for, or None if they make no sense for this line."""
    tokens = [token for run in target for token in run.split(_JOINT)]
    code: list[str] = []
    try:
        while tokens:
            token = tokens.pop(0)
            if token in _QUOTE_OF:
                code.append(_take_quotation(tokens, _QUOTE_OF[token], line))
            elif token in _SLOT_NUMBER:
                code.append(line.slots[_SLOT_NUMBER[token]].text)
            else:
                code.append(token.replace(_SPACE, " "))
    except (IndexError, KeyError, StopIteration):
        return None
    return " ".join(code) or None


def quote(content: str, mark: str = '"') -> str:
    """A C++ literal. Escapes that C++ knows stay escapes, and all else stays text."""
    pieces = re.findall(r"""\\[nt0\\'"]|.""", content)
    return (
        mark + "".join("\\" + piece if piece in (mark, "\\") else piece for piece in pieces) + mark
    )


def _is_part_of_cpp(tokens: list[str], index: int) -> bool:
    token = tokens[index]
    if not is_name(token):
        return token.isidentifier()
    if index and tokens[index - 1] in (".", "->", "::"):
        return True
    is_called = tokens[index + 1 : index + 2] in (["("], ["<"]) and token not in ("gcd", "lcm")
    return token in library.OBJECTS or (is_called and library.is_library(token))


def _copy(token: str, line: Encoded) -> list[str] | None:
    if is_quoted(token) and token[0] in _QUOTES and token[1:-1].strip():
        content = token[1:-1]
        copied = _copy_text(content, line)
        bare = content.removesuffix(r"\n").strip()
        if copied is None and bare and (copied := _copy_text(bare, line)):
            copied += [name for name, padded in _PADDINGS.items() if padded.format(bare) in content]
        return copied and [_QUOTES[token[0]], *copied]
    for number, slot in enumerate(line.slots):
        typed, meant = slot.text.lower(), token.lower()
        is_slip = typed == meant or (len(meant) > 3 and is_one_slip_from(typed, meant))
        if slot.kind == "word" and is_name(token) and is_slip and not library.is_library(token):
            return [f"<{number}>"]
    return None


def _copy_text(content: str, line: Encoded) -> list[str] | None:
    for is_same in (str.__eq__, lambda a, b: a.lower() == b.lower()):
        matches = [i for i, slot in enumerate(line.slots) if is_same(slot.text, content)]
        if matches:
            return [f"<{min(matches, key=lambda i: line.slots[i].kind != 'quoted')}>"]
    start = line.text.find(content)
    first = [i for i, slot in enumerate(line.slots) if slot.places[0][0] == start]
    end = start + len(content)
    last = [i for i, slot in enumerate(line.slots) if any(end == at[1] for at in slot.places)]
    return [f"<{first[0]}>", _THROUGH, f"<{last[0]}>"] if first and last else None


def _take_quotation(tokens: list[str], mark: str, line: Encoded) -> str:
    first = line.slots[_SLOT_NUMBER[tokens.pop(0)]]
    content = first.text
    if tokens[:1] == [_THROUGH]:
        last = line.slots[_SLOT_NUMBER[tokens[1]]]
        del tokens[:2]
        start, first_end = first.places[0]
        content = line.text[start : next(end for _, end in last.places if end > first_end)]
    while tokens and tokens[0] in _PADDINGS:
        content = _PADDINGS[tokens.pop(0)].format(content)
    if mark == "'" and len(content.removeprefix("\\")) > 1:
        raise IndexError
    return quote(content, mark)


def _join_runs(tokens: list[str]) -> list[str]:
    joined = []
    index = 0
    while index < len(tokens):
        run = [tokens[index]]
        if tokens[index] in _RUN_STARTS:
            run = next((each for each in _RUNS if tokens[index : index + len(each)] == each), run)
        joined.append(_JOINT.join(run))
        index += len(run)
    return joined
