"""XML elements under short names, which are the same in Transitional and Strict OOXML.

WordprocessingML's tags and all attributes lose their namespace. The tags of equations start with
`m_`, and all others with `x_`.
"""

import functools
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_PREFIXES = {
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main": "",
    "{http://purl.oclc.org/ooxml/wordprocessingml/main": "",
    "{http://schemas.openxmlformats.org/officeDocument/2006/math": "m_",
    "{http://purl.oclc.org/ooxml/officeDocument/math": "m_",
}
_TWIPS = {"pt": 20, "pc": 240, "pi": 240, "in": 1440, "cm": 567, "mm": 56.7}
_MEASURE = re.compile(rf"(-?[0-9]{{1,9}}(?:\.[0-9]+)?)({'|'.join(_TWIPS)})?")


def parse(data: bytes) -> Element:
    if b"<!DOCTYPE" in data.replace(b"\0", b""):  # Word writes none, and its entities multiply.
        raise ElementTree.ParseError("a document type is not allowed")
    root = ElementTree.fromstring(data)
    for element in root.iter():
        element.tag = _short_tag(element.tag)
        if attributes := element.items():
            element.attrib = {name.rpartition("}")[2]: text for name, text in attributes}
    return root


@functools.lru_cache(maxsize=1024)
def _short_tag(tag: str) -> str:
    namespace, _, name = tag.rpartition("}")
    return _PREFIXES.get(namespace, "x_") + name


def child(parent: Element | None, *path: str) -> Element | None:
    for tag in path:
        parent = None if parent is None else parent.find(tag)
    return parent


def value(parent: Element | None, *path: str) -> str | None:
    found = child(parent, *path)
    return None if found is None else found.get("val")


def is_on(setting: Element | None) -> bool:
    return setting is not None and setting.get("val") not in ("0", "false", "off")


def number(text: str | None, default: int = 0) -> int:
    """A count, or a length in twips, which are twentieths of a point."""
    match = _MEASURE.fullmatch(text or "")
    return round(float(match[1]) * _TWIPS.get(match[2], 1)) if match else default


def chosen(alternatives: Element) -> Element:
    """Of the forms in which Word saves a recent feature, the one that is read here."""
    choice, fallback = alternatives.find("x_Choice"), alternatives.find("x_Fallback")
    if choice is not None and (fallback is None or choice.find("drawing") is not None):
        return choice
    return Element("x_Fallback") if fallback is None else fallback
