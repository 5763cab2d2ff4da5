"""The parts of a .docx file, within limits on their size."""

import io
import posixpath
import zipfile
from xml.etree.ElementTree import Element, ParseError

from pseudocc.diagnostics import InputError
from pseudocc.frozen import frozen
from pseudocc.source import archive
from pseudocc.source.word import elements

MAX_XML_BYTES = 20_000_000
MAX_ELEMENTS = 400_000
_USED = ("styles", "numbering", "footnotes", "endnotes", "comments", "header", "footer")
_SAVE_AGAIN = "Save it again from the word processor, as .docx or as plain text."


@frozen
class Package:
    body: Element
    parts: dict[str, tuple[str, Element]]
    """The kind and content of each part that the body refers to, by the reference's id."""

    def part(self, kind: str) -> Element:
        return next((root for each, root in self.parts.values() if each == kind), Element(kind))


def open_package(data: bytes) -> Package:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as file:
            return _Reader(file).package()
    except (*archive.DAMAGE, LookupError, ParseError) as error:
        raise unreadable() from error


def unreadable() -> InputError:
    return InputError("this is not a readable .docx file", hint=_SAVE_AGAIN)


def too_large(limit: str) -> InputError:
    return InputError(
        f"the Word file is too large: the limit is {limit}",
        hint="Copy the pseudocode alone into a new file.",
    )


class _Reader:
    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file
        self._members = {member.filename.lower(): member for member in file.infolist()}
        self._bytes = self._elements = 0

    def package(self) -> Package:
        targets = {kind: name for _, kind, name in self._references("")}
        main = targets.get("officeDocument", "word/document.xml")
        if main not in self._members or (body := self._parse(main).find("body")) is None:
            kind = "an OpenDocument file" if "content.xml" in self._members else "a zip file"
            raise InputError(f"this is {kind}, not a .docx file", hint=_SAVE_AGAIN)
        parts = {
            key: (kind, self._parse(name))
            for key, kind, name in self._references(main)
            if kind in _USED
        }
        return Package(body, parts)

    def _references(self, part: str) -> list[tuple[str, str, str]]:
        """The id, kind and name of each part that this one refers to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        found = []
        for entry in self._parse(listing) if listing in self._members else ():
            target = posixpath.normpath(posixpath.join(folder, entry.get("Target", "")))
            kind = entry.get("Type", "").rpartition("/")[2]
            found.append((entry.get("Id", ""), kind, target.lstrip("/").lower()))
        return found

    def _parse(self, name: str) -> Element:
        member = self._members[name]
        self._bytes += member.file_size
        if self._bytes > MAX_XML_BYTES:
            raise too_large(f"{MAX_XML_BYTES // 1_000_000} MB of XML when unpacked")
        data = archive.unpack(self._file, member)
        self._elements += data.count(b"<") - data.count(b"</")  # Before a tree takes the memory.
        if self._elements > MAX_ELEMENTS:
            raise too_large(f"{MAX_ELEMENTS:,} XML elements")
        return elements.parse(data)
