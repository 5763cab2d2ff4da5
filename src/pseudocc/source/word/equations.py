"""Equations, written on one line."""

import re
import unicodedata
from collections.abc import Callable
from xml.etree.ElementTree import Element

from pseudocc.source.word.elements import child, is_on, value
from pseudocc.source.word.remarks import Unreadable
from pseudocc.source.word.scripts import grouped, marked

_REFUSED = {
    "m_acc": "an accent",
    "m_bar": "a bar",
    "m_groupChr": "a brace or arrow over text",
    "m_limLow": "a limit",
    "m_limUpp": "a limit",
    "m_m": "a matrix",
    "m_nary": "a sum, product or integral sign",
    "m_sPre": "a script before its base",
}
_HINT = "Write it on one line, or as a loop."
_TERMS = ("m_f", "m_rad", "m_func")
_POWERS = ("m_sSup", "m_sSubSup")  # The base may be just a name's last letter.
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")
_INVISIBLE_SIGNS = str.maketrans({"\u2061": "", "\u2062": "*", "\u2063": ",", "\u2064": "+"})
_FRACTION_OF_NUMBERS = re.compile(r"\(\d+ / \d+\)")


class Equation:
    def __init__(self, text_of_run: Callable[[Element], str]) -> None:
        self._text_of_run = text_of_run

    def text(self, holder: Element | None) -> str:
        """The text of an equation, or of one of its arguments."""
        text, last = "", ""
        for node in _nodes(holder):
            if piece := self._node(node):
                if node.tag in _TERMS or last in (*_TERMS, *_POWERS):
                    text += _sign_between(text, piece)
                text, last = text + piece, node.tag
        return text

    def _node(self, node: Element) -> str:
        def part(name: str) -> str:
            return self.text(node.find(f"m_{name}"))

        settings = node.find(f"{node.tag}Pr")
        if child(settings, "m_ctrlPr", "del") is not None:
            return self.text(node)  # The structure is deleted, but text in it may be kept.
        if node.tag in _REFUSED:
            raise _unreadable(_REFUSED[node.tag])
        match node.tag:
            case "m_r" | "r":
                text = self._text_of_run(node).translate(_INVISIBLE_SIGNS)
                return _STYLED_LETTER.sub(lambda m: unicodedata.normalize("NFKC", m[0]), text)
            case "m_f":
                if value(settings, "m_type") == "noBar":
                    raise _unreadable("a stack or binomial coefficient")
                top, bottom = part("num"), part("den")
                return f"({grouped(top)} / {grouped(bottom)})" if top or bottom else ""
            case "m_sSup" | "m_sSub" | "m_sSubSup":
                lowered, raised = part("sub"), part("sup")
                return (
                    part("e")
                    + (lowered and marked(lowered, "subscript"))
                    + (raised and marked(raised, "superscript"))
                )
            case "m_rad":
                degree, inside = part("deg").strip(), part("e")
                if degree in ("", "2") or is_on(child(settings, "m_degHide")):
                    return inside and f"sqrt({inside})"
                return f"({grouped(inside)}^(1.0 / {grouped(degree)}))"
            case "m_func":
                name, argument = part("fName").strip(), part("e").strip()
                is_bracketed = [each.tag for each in _nodes(node.find("m_e"))] == ["m_d"]
                is_bracketed = is_bracketed and argument.startswith("(")
                return name + (argument if is_bracketed or not argument else f"({argument})")
            case "m_d":
                return self._bracketed(node, settings)
            case "m_eqArr":
                return "\n".join(self.text(row).replace("&", "") for row in node.findall("m_e"))
            case "m_phant" if value(settings, "m_show") in ("0", "off", "false"):
                return ""
        return self.text(node)

    def _bracketed(self, node: Element, settings: Element | None) -> str:
        opening, separator, closing = (
            default if (sign := value(settings, f"m_{name}Chr")) is None else sign
            for name, default in (("beg", "("), ("sep", "|"), ("end", ")"))
        )
        inside = separator.join(self.text(item) for item in node.findall("m_e"))
        if "\n" in inside:
            raise _unreadable("several cases in one bracket")
        if opening + closing == "〖〗":  # These only group, and are not shown.
            return grouped(inside)
        return opening + inside + closing


def _nodes(holder: Element | None) -> list[Element]:
    found = []
    for node in () if holder is None else holder:
        if node.tag in ("ins", "moveTo"):
            found += _nodes(node)
        elif node.tag not in ("del", "moveFrom") and not node.tag.endswith("Pr"):
            found.append(node)
    return found


def _sign_between(left: str, right: str) -> str:
    """Terms side by side are multiplied."""
    if left[-1:].isdigit() and _FRACTION_OF_NUMBERS.fullmatch(right):
        raise Unreadable("a mixed number in an equation", "Put + or × before the fraction.")
    if re.search(r"(?<![a-z])(mod|div|and|or)$", left[-4:], re.I) or re.match("mod|div", right):
        return " "
    is_product = re.fullmatch(r"[\w)\]\x03]", left[-1:]) and re.match(r"[\w(]", right)
    return " * " if is_product else ""


def _unreadable(part: str) -> Unreadable:
    return Unreadable(f"{part} in an equation", _HINT)
