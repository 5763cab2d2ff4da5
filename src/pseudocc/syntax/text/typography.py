"""Plain quotes and operators for those of word processors and mathematics."""

import re
import unicodedata
from functools import lru_cache, partial

from pseudocc.syntax.grammar.tokens import STRING

_SIGNS = str.maketrans(
    {
        **dict.fromkeys("←⟵⇐⬅🡐🡨🠔\uf0df\uf0ac⇽", "<-"),
        **dict.fromkeys("→⟶⇒➔\uf0e0", "->"),
        **dict.fromkeys("−–—‐‑‒－", "-"),
        **dict.fromkeys("×·⋅∗✕∙", "*"),
        **dict.fromkeys("≤⩽≦", "<="),
        **dict.fromkeys("≥⩾≧", ">="),
        **dict.fromkeys("⟨〈〈", "["),
        **dict.fromkeys("⟩〉〉", "]"),
        "≠": "!=",
        "÷": "/",
        "∕": "/",
        "≔": ":=",
        "≡": "==",
        "…": "...",
        "↑": "^",
        "∧": " and ",
        "∨": " or ",
        "¬": " not ",
        "π": "pi",
        "½": "(0.5)",
        "（": "(",
        "）": ")",
        "，": ",",
        "：": ":",
        "＝": "=",
        "′": "_",
        "ꞌ": "'",
        "\t": " ",
    }
)
_BELOW = re.compile("[₀-₋ₐₑₒₓₕ-ₜᵢ-ᵥⱼ]+")
_ABOVE = re.compile("[⁰¹²³⁴-⁻ⁿⁱᵏᵐ]+")
_ODD_SPACE = re.compile(r"[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_LONG_ARROW = re.compile(r"<[-–—]{2,3}(?=\s)")
_TIGHT_ARROW = re.compile(r"(?i)^(?!(?:if|while|until)\b)([\w\[\],. ]+)<--")
_DOUBLE, _SINGLE = '“”„‟″«»"', "‘’‚ꞌ"
_QUOTED = re.compile(
    rf"(?P<double>“(?:[^“”]|“\w[^“”]*”)*”|[{_DOUBLE[:-1]}](?:[^{_DOUBLE[:-1]}]*[{_DOUBLE[:-1]}](?!\w)|[^{_DOUBLE}]*[{_DOUBLE}])"
    rf'|"[^{_DOUBLE}]*[”“](?!.*"))'
    rf"|(?P<single>(?<![\w\])])[{_SINGLE}](?:[^{_SINGLE}]|(?<=\w)’(?=\w))*[{_SINGLE}'])"
    rf"|{STRING}"
)


def pieces(text: str) -> list[tuple[bool, str]]:
    """The text in pieces, each with whether it is a string. Strings get plain quotes."""
    found, at = [], 0
    for match in _QUOTED.finditer(text):
        found += [(False, text[at : match.start()]), (True, _with_plain_quotes(match))]
        at = match.end()
    return [*found, (False, text[at:])]


def unquoted(text: str) -> str:
    """All that stands outside the strings."""
    return " ".join(piece for is_string, piece in pieces(text) if not is_string)


def _with_plain_quotes(match: re.Match[str]) -> str:
    if not match.lastgroup:
        return match.group()
    # What curled the quotes curled the apostrophes too.
    inside = match.group()[1:-1].replace("’", "'").replace("‘", "'")
    return '"' + inside.replace('"', '\\"') + '"' if match["double"] else f"'{inside}'"


def plain(text: str) -> str:
    """The text with plain signs and single spaces outside its strings."""
    return "".join(
        piece
        if is_string
        else re.sub("  +", " ", _level(piece).translate(_SIGNS).replace("’", "'"))
        for is_string, piece in pieces(text)
    ).strip()


def with_short_arrows(texts: list[str]) -> list[str]:
    """`x <-- 5` stores 5. So does `x<--5`, if several lines have that arrow and none a shorter."""
    code = [masked(text) for text in texts]
    is_usual = sum("<--" in each for each in code) > 1 and not any(
        re.search("←|<-(?!-)", each) for each in code
    )

    def shortened(text: str) -> str:
        text = "".join(x if quoted else _LONG_ARROW.sub("<-", x) for quoted, x in pieces(text))
        return _TIGHT_ARROW.sub(r"\1<- ", text) if is_usual else text

    return [shortened(text) if "<" in text else text for text in texts]


def _level(text: str) -> str:
    """`xᵢ₊₁²` as `x_{i+1}^2`."""

    def spelt(mark: str, brackets: str, match: re.Match[str]) -> str:
        inner = unicodedata.normalize("NFKC", match[0])
        return mark + (inner if inner.isdecimal() or len(inner) == 1 else inner.join(brackets))

    if text.isascii():
        return text
    return _ABOVE.sub(partial(spelt, "^", "()"), _BELOW.sub(partial(spelt, "_", "{}"), text))


def with_plain_spaces(text: str) -> str:
    """The text with a space for each no-break, wide or thin one outside its strings."""
    if not _ODD_SPACE.search(text):
        return text
    outside = masked(text)
    return _ODD_SPACE.sub(lambda m: " " if outside[m.start()] == m[0] else m[0], text)


@lru_cache(maxsize=8192)
def masked(text: str) -> str:
    """The text with the inside of each string blotted out, so that it can be searched."""
    return _QUOTED.sub(lambda match: '"' + "\0" * (len(match.group()) - 2) + '"', text)
