"""Pieces of C++ that know how tightly they bind."""

import re
from typing import NamedTuple

COMMA, ASSIGNMENT, OR, AND, BIT_OR, BIT_XOR, BIT_AND, EQUALITY, ORDER, SHIFT, SUM = range(11)
PRODUCT, PREFIX, ATOM = 11, 12, 13
PRECEDENCE = {
    operator: level
    for level, operators in {
        COMMA: ",",
        OR: "||",
        AND: "&&",
        BIT_OR: "|",
        BIT_XOR: "^",
        BIT_AND: "&",
        EQUALITY: "== !=",
        ORDER: "< <= > >=",
        SHIFT: "<< >>",
        SUM: "+ -",
        PRODUCT: "* / %",
    }.items()
    for operator in operators.split()
}
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


class Code(NamedTuple):
    text: str
    level: int = ATOM
    kind: str = ""
    """The kind of its type in C++, where that is not the IR's: a conversion may be left to C++."""

    def at(self, level: int) -> str:
        """The text, in parentheses unless it binds at least as tightly as `level`."""
        return self.text if self.level >= level else f"({self.text})"

    @property
    def item(self) -> str:
        """The text, for a list of arguments."""
        return self.at(ASSIGNMENT)


def infix(left: Code, operator: str, right: Code) -> Code:
    """With the parentheses that C++ needs, and those that compilers ask for."""
    if operator not in PRECEDENCE:
        return Code(f"{left.at(OR)} {operator} {right.item}", ASSIGNMENT)
    level = PRECEDENCE[operator]
    least = {OR: BIT_OR, SHIFT: PRODUCT, EQUALITY: SHIFT, ORDER: SHIFT}.get(level, level)
    if level in (BIT_OR, BIT_XOR, BIT_AND):
        least = PRODUCT
    first = left.text if left.level == level not in (EQUALITY, ORDER) else left.at(least)
    second = right.text if right.level == level <= AND else right.at(max(least, level + 1))
    return Code(f"{first}{' ' * (level != COMMA)}{operator} {second}", level)


def prefix(operator: str, operand: Code) -> Code:
    text = operand.at(PREFIX)
    doubled = operator[-1] in "+-&" and text.startswith(operator[-1])
    return Code(f"{operator}({text})" if doubled else operator + text, PREFIX)


def call(name: str, *arguments: Code | str) -> Code:
    texts = (argument if isinstance(argument, str) else argument.item for argument in arguments)
    return Code(f"{name}({', '.join(texts)})")


def quoted(value: str, quote: str = '"') -> str:
    """A literal that holds exactly the text."""
    body = "".join(_escaped(character, quote) for character in value)
    body = re.sub(r"\?\?(?=[=/'()!<>-])", r"?\\?", body)  # Trigraphs.
    return quote + (r"\0" if body == r"\000" else body) + quote


def _escaped(character: str, quote: str) -> str:
    if character == quote:
        return f"\\{quote}"
    if character < " " or character in "\x7f\\":
        return _ESCAPES.get(character, f"\\{ord(character):03o}")
    return character
