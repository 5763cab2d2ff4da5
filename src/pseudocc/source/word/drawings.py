"""Text boxes, and the names of the drawings that are not text."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pseudocc.frozen import frozen
from pseudocc.source.word.elements import is_on
from pseudocc.source.word.remarks import Unreadable

TAGS = ("drawing", "pict", "object", "contentPart")
_NAMES = {
    "x_OLEObject": "an embedded object",
    "control": "a form control",
    "x_chart": "a chart",
    "x_relIds": "a SmartArt diagram",
    "x_contentPart": "handwriting",
    "contentPart": "handwriting",
    "x_textpath": "WordArt",
    "x_blip": "a picture",
    "x_pic": "a picture",
    "x_imagedata": "a picture",
    "object": "an embedded object",
}
_GROUPS = {"x_wgp", "x_wpc", "x_group"}
_HINT = 'Type what it shows as text, delete it, or choose "Mark as decorative" in its alt text.'


@frozen
class TextBox:
    content: Element
    floats: bool


def text_box(drawing: Element) -> TextBox | None:
    """The drawing as a text box, or None if it is only decoration."""
    nodes = list(_outside_text(drawing))
    tags = {node.tag for node in nodes}
    boxes = [node for node in nodes if node.tag == "txbxContent"]
    if not boxes and any(map(_marks_decoration, nodes)):
        return None
    for tag, name in _NAMES.items():
        if tag in tags:
            if any(node.get("ProgID", "").startswith("Equation") for node in nodes):
                hint = "Type it again as text, or with Insert > Equation."
                raise Unreadable("an embedded object of Equation Editor or MathType", hint)
            raise Unreadable(name, _HINT)
    if len(boxes) > 1 or tags & _GROUPS:
        raise Unreadable("a group of shapes or text boxes", _HINT)
    if not boxes:
        raise Unreadable("a drawn shape", _HINT)
    is_placed = any("position:absolute" in node.get("style", "") for node in nodes)
    return TextBox(boxes[0], "x_anchor" in tags or is_placed)


def _marks_decoration(node: Element) -> bool:
    is_rule = node.get("hr") in ("t", "true")
    return is_rule or (node.tag == "x_decorative" and is_on(node))


def _outside_text(node: Element) -> Iterator[Element]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if node.tag != "txbxContent":
            waiting += node
