"""Text beside the body: footnotes, endnotes, reviewers' comments, page headers and footers."""

from xml.etree.ElementTree import Element

from pseudocc.diagnostics import Diagnostic
from pseudocc.source.word.package import Package
from pseudocc.source.word.remarks import left_out

REFERENCES = ("footnoteReference", "endnoteReference", "commentReference")


class Asides:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._texts = {
            (f"{aside.tag}Reference", aside.get("id")): _text(aside)
            for kind in ("footnotes", "endnotes", "comments")
            for aside in package.part(kind)
        }

    def remark_on(self, reference: Element) -> Diagnostic:
        text = self._texts.get((reference.tag, reference.get("id")), "")
        kind = reference.tag.removesuffix("Reference")
        return left_out(f"the {kind}", text, "note" if kind == "comment" else "warning")

    def remarks_on_pages(self) -> list[Diagnostic]:
        """One for each header and footer that holds more than a page number."""
        remarks = [
            left_out(f"the page {kind}", text)
            for kind, part in self._package.parts.values()
            if kind in ("header", "footer") and any(map(str.isalpha, text := _text(part)))
        ]
        return list(dict.fromkeys(remarks))


def _text(aside: Element) -> str:
    pieces = (
        " " if node.tag in ("p", "tab", "br") else node.text or ""
        for node in aside.iter()
        if node.tag in ("p", "tab", "br", "t", "m_t")
    )
    return "".join(pieces)[:200]
