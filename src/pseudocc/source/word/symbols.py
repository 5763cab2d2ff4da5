"""The characters that fonts of symbols show in place of letters."""

from pseudocc.source.word.remarks import Unreadable

_PRIVATE_PAGE = 0xF000  # Word stores a symbol's code either as it is or added to this.
_SYMBOL = {
    **dict(enumerate(" !∀#∃%&∋()*+,−./0123456789:;<=>?", 0x20)),
    **dict(enumerate("≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x40)),
    **dict(enumerate("‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~", 0x60)),
    **dict(enumerate("€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵", 0xA0)),
    **dict(enumerate("ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓", 0xC0)),
    **dict(enumerate("◊⟨®©™∑", 0xE0)),
    0xE9: "⌈",
    0xEB: "⌊",
    0xF1: "⟩",
    0xF2: "∫",
    0xF9: "⌉",
    0xFB: "⌋",
}
# Arrows, bullets, ticks, and the faces that Word makes of :) and :(
_WINGDINGS = {
    **dict.fromkeys((0xD7, 0xDB, 0xDF, 0xE7, 0xEF), "←"),
    **dict.fromkeys((0xD8, 0xDC, 0xE0, 0xE8, 0xF0), "→"),
    **dict.fromkeys((0x6C, 0x6E, 0x76, 0x9F, 0xA7), "•"),
    **dict(enumerate("☺😐☹", 0x4A)),
    **dict(enumerate("✗✓☒☑", 0xFB)),
    0xE1: "↑",
    0xE2: "↓",
    0xF3: "↔",
}
_LEFT_ARROWS = (0x21, 0x66, 0x85, 0x89, 0x8D, 0x91, 0x95, 0x99, 0x9D, 0xA1, 0xA5, 0xC5, 0xD1, 0xD9)
_WINGDINGS_3 = {
    **dict.fromkeys(_LEFT_ARROWS, "←"),
    **dict.fromkeys((code + 1 for code in _LEFT_ARROWS), "→"),
    0x77: "▷",
}
_FONTS: dict[str, dict[int, str]] = {
    "symbol": _SYMBOL,
    "wingdings": _WINGDINGS,
    "wingdings 3": _WINGDINGS_3,
    **{name: {} for name in ("wingdings 2", "webdings", "mt extra", "marlett", "zapfdingbats")},
}


def shown(text: str, ascii_font: str, other_font: str) -> str:
    """The text as it looks in its fonts."""
    if ascii_font.lower() not in _FONTS and other_font.lower() not in _FONTS:
        return text
    other_font = other_font or ascii_font
    return "".join(
        _character(letter, ascii_font if letter.isascii() else other_font) for letter in text
    )


def inserted(code: str, font: str) -> str:
    """The character that Insert Symbol puts in."""
    try:
        letter = chr(int(code, 16))
    except (ValueError, OverflowError):
        raise Unreadable("a symbol with no code") from None
    is_private = 0 <= ord(letter) - _PRIVATE_PAGE <= 0xFF
    if font.lower() not in _FONTS and (is_private or not letter.isprintable()):
        raise _unknown(ord(letter), font)
    return _character(letter, font)


def _character(letter: str, font: str) -> str:
    code = ord(letter) - _PRIVATE_PAGE if ord(letter) >= _PRIVATE_PAGE else ord(letter)
    if font.lower() not in _FONTS or code > 0xFF or letter in "\t\u00a0":
        return letter
    found = " " if code == 0x20 else _FONTS[font.lower()].get(code)
    if found is None:
        raise _unknown(code, font)
    return found


def _unknown(code: int, font: str) -> Unreadable:
    hint = "Type it in an ordinary font, or in plain signs such as <- and <=."
    return Unreadable(f'symbol {code & 0xFF} of the font "{font}"', hint)
