"""What a paragraph shows, with all its tracked changes accepted."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from xml.etree.ElementTree import Element

from pseudocc.diagnostics import Diagnostic
from pseudocc.frozen import frozen
from pseudocc.source.word import drawings, scripts, symbols
from pseudocc.source.word.asides import REFERENCES, Asides
from pseudocc.source.word.elements import child, chosen, is_on
from pseudocc.source.word.equations import Equation
from pseudocc.source.word.fields import Fields
from pseudocc.source.word.remarks import DocumentLine, Unreadable, left_out
from pseudocc.source.word.styles import Look, Script, Style, Styles

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "rt")
# Only a break element ends a line. Word shows these as spaces.
_LINE_ENDS = str.maketrans(dict.fromkeys("\n\r\x85\u2028\u2029", " "))


@frozen
class Context:
    """What the paragraphs of a document share."""

    styles: Styles
    asides: Asides
    fields: Fields
    lines_of_box: Callable[[Element], list[DocumentLine]]


@frozen
class _Piece:
    text: str
    script: Script = ""
    left_out_as: str = ""


class Paragraph:
    """Gathers the lines of a paragraph, or of several whose marks were deleted."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._pieces: list[list[_Piece]] = [[]]
        self._remarks: list[list[Diagnostic]] = [[]]
        self._has_floating_box = False
        self.boxed: list[DocumentLine] = []
        """The lines of its text boxes, which follow its own."""

    def add(self, holder: Element, style: Style, left_out_as: str = "") -> None:
        for node in holder:
            try:
                self._add_node(node, style, left_out_as)
            except Unreadable as part:
                self._remarks[-1].append(part.remark)

    def lines(self) -> list[DocumentLine]:
        return list(map(_line, self._pieces, self._remarks))

    def _add_node(self, node: Element, style: Style, left_out_as: str) -> None:
        match node.tag:
            case "r":
                self._add_run(node, self._look(node, style), left_out_as)
            case "m_oMath":
                text = Equation(lambda run: self._equation_text(run, style)).text(node)
                self._write(_Piece(text, "", left_out_as))
            case "m_oMathPara":
                for at, equation in enumerate(node.findall("m_oMath")):
                    self._write(_Piece("\n" * bool(at and self._pieces[-1])))
                    self._add_node(equation, style, left_out_as)
            case "fldSimple":
                fields = self._context.fields
                fields.begin()
                fields.add_instruction(node.get("instr", ""))
                if len(node):
                    fields.start_result()
                self.add(node, style, left_out_as)
                fields.end()
            case "sdt":
                self.add(node, style, left_out_as or placeholder(node))
            case "x_AlternateContent":
                self.add(chosen(node), style, left_out_as)
            case "subDoc" | "altChunk":
                raise Unreadable("an embedded document")
            case tag if tag in drawings.TAGS:
                self._add_drawing(node)
            case tag if tag not in _UNSEEN and not tag.endswith("Pr"):
                self.add(node, style, left_out_as)

    def _look(self, run: Element, style: Style) -> Look:
        return self._context.styles.look(style, run.find("rPr"))

    def _add_run(self, run: Element, look: Look, left_out_as: str) -> None:
        left_out_as = left_out_as or _why_unseen(look)
        for node in run:
            if node.tag == "fldChar":
                self._step_field(node.get("fldCharType"), bool(left_out_as))
            elif node.tag == "instrText":
                self._context.fields.add_instruction(node.text or "")
            elif node.tag in REFERENCES:
                self._remarks[-1].append(self._context.asides.remark_on(node))
                if node.get("customMarkFollows") in ("1", "true", "on"):
                    return
            elif node.tag in drawings.TAGS:
                if left_out_as:
                    self._write(_Piece("(a drawing)", "", left_out_as))
                else:
                    self._add_drawing(node)
            elif node.tag == "x_AlternateContent":
                self._add_run(chosen(node), look, left_out_as)
            elif node.tag == "ruby":
                for base in node.iterfind("rubyBase/r"):
                    self._add_run(base, look, left_out_as)
            elif text := _text(node, look, bool(left_out_as)):
                # A struck-out line break still ends its line.
                is_break = text == "\n" and not look.is_hidden
                self._write(_Piece(text, look.script, "" if is_break else left_out_as))

    def _step_field(self, step: str | None, is_unseen: bool) -> None:
        fields = self._context.fields
        if step == "begin":
            fields.begin()
        elif step == "separate":
            fields.start_result()
        elif step == "end":
            if is_unseen:
                fields.note_text()
            fields.end()

    def _equation_text(self, run: Element, style: Style) -> str:
        look = self._look(run, style)
        reason = _why_unseen(look)
        # In an equation, a tracked change may also stand inside the run.
        nodes = (n for part in run for n in (part if part.tag in ("ins", "moveTo") else [part]))
        text = "".join(
            _text(node, replace(look, is_capitals=False), bool(reason)) for node in nodes
        )
        if reason:
            self._write(_Piece(text, "", reason))
        return "" if reason else text

    def _add_drawing(self, drawing: Element) -> None:
        box = None if self._context.fields.in_instruction else drawings.text_box(drawing)
        lines = self._context.lines_of_box(box.content) if box else []
        if not box or not any(line.text.strip() or line.remarks for line in lines):
            return
        if len(lines) == 1 and not box.floats:
            self._remarks[-1] += lines[0].remarks
            self._write(_Piece(lines[0].text))
            return
        self._has_floating_box |= box.floats
        if self.boxed and self._has_floating_box:
            hint = "Put the pseudocode in one text box, or in none."
            raise Unreadable("the order of these floating text boxes", hint)
        self.boxed += lines

    def _write(self, piece: _Piece) -> None:
        fields = self._context.fields
        if fields.in_instruction or not piece.text:
            return
        fields.note_text()
        if fields.in_contents:
            piece = replace(piece, left_out_as="the table of contents")
        if piece.left_out_as or "\n" not in piece.text:
            self._pieces[-1].append(piece)
            return
        for at, text in enumerate(piece.text.split("\n")):
            if at:
                self._pieces.append([])
                self._remarks.append([])
            if text:
                self._pieces[-1].append(replace(piece, text=text))


def placeholder(control: Element) -> str:
    """The name to leave a content control out by, if nobody has typed in it."""
    is_unfilled = is_on(child(control, "sdtPr", "showingPlcHdr"))
    return "the prompt of an empty content control" if is_unfilled else ""


def _why_unseen(look: Look) -> str:
    return "hidden text" if look.is_hidden else "struck-out text" if look.is_struck else ""


def _text(node: Element, look: Look, is_unseen: bool) -> str:
    if node.tag == "sym":
        return "□" if is_unseen else symbols.inserted(node.get("char", ""), node.get("font", ""))
    if node.tag not in ("t", "m_t"):
        return _SIGNS.get(node.tag, "")
    text = (node.text or "").translate(_LINE_ENDS)
    if is_unseen:
        return text
    text = symbols.shown(text, look.ascii_font, look.other_font)
    return text.upper() if look.is_capitals else text


def _line(pieces: list[_Piece], remarks: list[Diagnostic]) -> DocumentLine:
    shown: list[_Piece] = []
    for reason, group in itertools.groupby(pieces, lambda piece: piece.left_out_as):
        if not reason:
            shown += group
        elif (text := "".join(piece.text for piece in group)).strip():
            remarks.append(left_out(reason, text))
    text = "".join(
        scripts.marked("".join(piece.text for piece in group), script)
        for script, group in itertools.groupby(shown, lambda piece: piece.script)
    )
    return DocumentLine(text, remarks)
