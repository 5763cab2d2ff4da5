"""How paragraphs and runs look, once their styles are applied."""

from typing import Literal
from xml.etree.ElementTree import Element

from pseudocc.frozen import frozen
from pseudocc.source.word.elements import child, is_on, number, value

_LONGEST_CHAIN = 30
_SCRIPT_HALF_POINTS = 4  # Less than this only adjusts the baseline.
_TOGGLES = ("strike", "dstrike", "vanish", "caps")

Script = Literal["superscript", "subscript", ""]
Settings = dict[str, Element]


@frozen
class Look:
    is_struck: bool = False
    is_hidden: bool = False
    is_capitals: bool = False
    script: Script = ""
    ascii_font: str = ""
    other_font: str = ""


@frozen
class Style:
    name: str
    ids: tuple[str, ...]
    """Its own, then those of the styles that it is based on."""
    paragraph_settings: tuple[Element, ...]
    """Its own first."""
    run_settings: Settings


class Styles:
    def __init__(self, root: Element) -> None:
        self._defined = {style.get("styleId", ""): style for style in root.findall("style")}
        defaults = root.iterfind("style[@type='paragraph'][@default]")
        self._default = next(
            (s.get("styleId", "") for s in defaults if s.get("default") != "0"), ""
        )
        self._run_defaults = _settings(child(root, "docDefaults", "rPrDefault", "rPr"))
        self._resolved: dict[str, Style] = {}
        self._looks: dict[object, Look] = {}

    def of_paragraph(self, settings: Element | None) -> Style:
        return self.named(value(settings, "pStyle") or self._default)

    def named(self, key: str) -> Style:
        if key not in self._resolved:
            ids: list[str] = []
            base: str | None = key
            while base in self._defined and base not in ids and len(ids) < _LONGEST_CHAIN:
                ids.append(base)
                base = value(self._defined[base], "basedOn")
            chain = [self._defined[each] for each in ids]
            self._resolved[key] = Style(
                value(self._defined.get(key), "name") or key,
                tuple(ids),
                tuple(found for style in chain if (found := style.find("pPr")) is not None),
                _merged(*(_settings(style.find("rPr")) for style in reversed(chain))),
            )
        return self._resolved[key]

    def look(self, paragraph: Style, run_settings: Element | None) -> Look:
        stated = () if run_settings is None else run_settings
        key = (paragraph.ids, *((setting.tag, *setting.items()) for setting in stated))
        if key not in self._looks:
            self._looks[key] = self._look(paragraph, run_settings)
        return self._looks[key]

    def _look(self, paragraph: Style, run_settings: Element | None) -> Look:
        own = _settings(run_settings)
        character = self.named(value(run_settings, "rStyle") or "").run_settings
        merged = _merged(self._run_defaults, paragraph.run_settings, character, own)
        on = {name for name in _TOGGLES if is_on(merged.get(name))}
        # What a paragraph's style turns on, a run's style turns off by naming it again.
        on -= {
            name
            for name in on - {"dstrike"} - own.keys()
            if is_on(paragraph.run_settings.get(name)) and is_on(character.get(name))
        }
        fonts = merged["rFonts"].attrib if "rFonts" in merged else {}
        return Look(
            is_struck="strike" in on or "dstrike" in on,
            is_hidden="vanish" in on,
            is_capitals="caps" in on,
            script=_script(merged),
            ascii_font=fonts.get("ascii", ""),
            other_font=fonts.get("hAnsi", ""),
        )


def _settings(holder: Element | None) -> Settings:
    return {} if holder is None else {setting.tag: setting for setting in holder}


def _merged(*layers: Settings) -> Settings:
    """Later layers win. A run has a font for each range of characters, and each is inherited."""
    merged: Settings = {}
    for layer in layers:
        inherited, fonts = merged.get("rFonts"), layer.get("rFonts")
        merged |= layer
        if inherited is not None and fonts is not None:
            kept = {key: font for key, font in inherited.items() if not fonts.get(f"{key}Theme")}
            merged["rFonts"] = Element("rFonts", kept | fonts.attrib)
    return merged


def _script(settings: Settings) -> Script:
    alignment, height = value(settings.get("vertAlign")), number(value(settings.get("position")))
    if alignment == "superscript" or (alignment != "subscript" and height >= _SCRIPT_HALF_POINTS):
        return "superscript"
    return "subscript" if alignment == "subscript" or height <= -_SCRIPT_HALF_POINTS else ""
