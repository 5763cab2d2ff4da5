"""Fields, which hold an instruction and the result that Word last showed for it."""

from dataclasses import dataclass

from pseudocc.source.word.remarks import Unreadable

_SHOW_NOTHING = {"", "ADDIN", "PRIVATE", "RD", "SET", "TA", "TC", "XE"}
_DRAWN_BY_WORD = frozenset(
    """AUTONUM AUTONUMLGL AUTONUMOUT EQ FORMCHECKBOX FORMDROPDOWN GOTOBUTTON LISTNUM MACROBUTTON
    SYMBOL""".split()
)
_DEEPEST = 20  # Word's own limit.


@dataclass
class _Field:
    instruction: str = ""
    has_result: bool = False
    shows_text: bool = False

    @property
    def name(self) -> str:
        return "".join(self.instruction[:100].upper().split()[:1])


class Fields:
    """The fields that are open at a point of the document. One may span paragraphs."""

    def __init__(self) -> None:
        self._open: list[_Field] = []

    @property
    def in_instruction(self) -> bool:
        return not all(field.has_result for field in self._open)

    @property
    def in_contents(self) -> bool:
        return any(field.name == "TOC" for field in self._open)

    def begin(self) -> None:
        if len(self._open) == _DEEPEST:
            raise Unreadable("a field inside so many others")
        self._open.append(_Field())

    def add_instruction(self, text: str) -> None:
        if self._open:
            self._open[-1].instruction += text

    def start_result(self) -> None:
        if self._open:
            self._open[-1].has_result = True

    def note_text(self) -> None:
        for field in self._open:
            field.shows_text = True

    def end(self) -> None:
        if not self._open:
            return
        field = self._open.pop()
        if self.in_instruction or field.shows_text or field.name in _SHOW_NOTHING:
            return
        if field.name in _DRAWN_BY_WORD or not field.has_result:
            raise Unreadable(f"the {field.name} field")
