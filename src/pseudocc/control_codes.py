"""Spelling out control codes: a stranger's file, or its name, must not steer a terminal."""

_LINE_BREAKS_AND_BIDI = [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]
_SPELLINGS = {code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)]} | {
    code: f"\\u{code:04x}" for code in _LINE_BREAKS_AND_BIDI
}
_SPELLINGS_IN_TEXT = {code: text for code, text in _SPELLINGS.items() if chr(code) not in "\n\t"}


def harmless(text: str) -> str:
    """The text with its control codes spelt out, but for line feeds and tabs."""
    return text.translate(_SPELLINGS_IN_TEXT)


def harmless_name(name: object) -> str:
    """Line feeds and tabs are spelt out too, or a name could forge a line of a report."""
    return str(name).translate(_SPELLINGS)
