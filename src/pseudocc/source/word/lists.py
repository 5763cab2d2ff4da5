"""The indent of each paragraph, and the number or bullet that Word puts before it."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from pseudocc.frozen import frozen
from pseudocc.source.word.elements import child, number, value
from pseudocc.source.word.styles import Style, Styles

TAB_COLUMNS = 8
BULLET = "-"
_TWIPS_PER_COLUMN = 720 // TAB_COLUMNS
_TWIPS_PER_LEVEL = 360
_WIDEST_MARGIN = 220
_LEVELS = 9
_NUMBER_COLUMNS = len("1. ")
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii".split()


@frozen
class Layout:
    first_margin: int
    margin: int
    """That of the lines after a line break. Both are in columns."""
    label: str = ""


class Lists:
    def __init__(self, numbering: Element, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {d.get("abstractNumId"): d for d in numbering.findall("abstractNum")}
        self._instances = {each.get("numId"): each for each in numbering.findall("num")}
        self._lists: dict[str, _List] = {}
        # Lists with one definition count on from each other, unless one says where it starts.
        self._counts: defaultdict[Element | str, dict[int, int]] = defaultdict(dict)
        self._has_numbers = False

    def layout(self, settings: Element | None, style: Style) -> Layout:
        """Counts the paragraph, so call it once for each, in order."""
        layers = [*([] if settings is None else [settings]), *style.paragraph_settings]
        owner = next((x for x in layers if value(x, "numPr", "numId") is not None), None)
        key = value(owner, "numPr", "numId")
        if owner is None or key is None or key == "0":
            left, first = _indents(layers)
            return Layout(_columns(left + first), _columns(left))
        found = self._list(key)
        stated = next(filter(None, (value(layer, "numPr", "ilvl") for layer in layers)), None)
        level = min(max(number(stated, found.level_of(style)), 0), _LEVELS - 1)
        layers.insert(layers.index(owner) + 1, found.paragraph_settings(level))
        label = found.next_label(level)
        self._has_numbers |= label[:1].isdigit()
        if label[:1].isalpha() and not self._has_numbers:
            label = BULLET  # Letters are read as labels only among numbered steps.
        left, first = _indents(layers)
        margin = _columns(left + max(first, 0))
        # The reader counts a bullet as taking no room, and every number as taking the same.
        room = 0 if label in ("", BULLET) else _NUMBER_COLUMNS
        return Layout(max(margin - room, 0), max(margin, room), label)

    def _list(self, key: str) -> "_List":
        if key not in self._lists:
            instance = self._instances.get(key)
            definition = self._definitions.get(value(instance, "abstractNumId"))
            if link := value(definition, "numStyleLink"):
                for settings in self._styles.named(link).paragraph_settings[:1]:
                    linked = self._instances.get(value(settings, "numPr", "numId"))
                    definition = self._definitions.get(value(linked, "abstractNumId"))
            counts = self._counts[key if definition is None else definition]
            self._lists[key] = _List(definition, instance, counts)
        return self._lists[key]


class _List:
    def __init__(
        self, definition: Element | None, instance: Element | None, counts: dict[int, int]
    ) -> None:
        self._counts = counts
        self._levels = {
            number(level.get("ilvl")): level
            for holder in (definition, instance)
            if holder is not None
            for level in holder.iter("lvl")
        }
        self._restarts = {
            number(override.get("ilvl")): number(start)
            for override in (() if instance is None else instance)
            if (start := value(override, "startOverride")) is not None
        }

    def level_of(self, style: Style) -> int:
        levels = (at for at in range(_LEVELS) if value(self._levels.get(at), "pStyle") in style.ids)
        return next(levels, 0)

    def paragraph_settings(self, level: int) -> Element:
        """A level with no indent of its own stands right of the one above it."""
        own = child(self._levels.get(level), "pPr")
        if own is not None and own.find("ind") is not None:
            return own
        above = _indents([self.paragraph_settings(level - 1)])[0] if level else 0
        settings = Element("pPr")
        settings.append(Element("ind", left=str(above + _TWIPS_PER_LEVEL)))
        return settings

    def next_label(self, level: int) -> str:
        self._advance(level)
        form = self._form(level)
        if form in ("bullet", "none"):
            return BULLET if form == "bullet" else ""
        pattern = value(self._levels.get(level), "lvlText") or ""
        shown = [int(digit) - 1 for digit in re.findall("%([1-9])", pattern)[:_LEVELS]] or [level]
        counts = [self._counts.get(at, self._start(at)) for at in shown]
        numbers, last = ".".join(map(str, counts[:-1])), counts[-1]
        if child(self._levels.get(level), "isLgl") is None:
            if form.endswith("Letter") and (level or numbers):
                return f"{numbers}{chr(ord('a') + last - 1)}." if 0 < last <= 26 else BULLET
            if form.endswith("Roman") and level and not numbers:
                return f"{_ROMAN[last - 1]}." if 0 < last <= len(_ROMAN) else BULLET
        return f"{numbers}.{last}." if numbers else f"{last}."

    def _advance(self, level: int) -> None:
        for outer in range(level):
            self._counts.setdefault(outer, self._start(outer))
        following = self._counts[level] + 1 if level in self._counts else self._start(level)
        self._counts[level] = self._restarts.pop(level, following)
        for inner in range(level + 1, _LEVELS):
            if level < number(value(self._levels.get(inner), "lvlRestart"), inner):
                self._counts.pop(inner, None)

    def _start(self, level: int) -> int:
        return number(value(self._levels.get(level), "start"), 1)

    def _form(self, level: int) -> str:
        defined = self._levels.get(level, self._levels.get(0))
        return value(defined, "numFmt") or "decimal"


def _indents(layers: list[Element]) -> tuple[int, int]:
    """The left indent, and how far right of it the first line starts. Earlier layers win."""
    left = first = 0
    for layer in reversed(layers):
        if (indent := layer.find("ind")) is not None:
            left = number(indent.get("left", indent.get("start")), left)
            first = -number(indent.get("hanging"), -number(indent.get("firstLine"), first))
    return left, first


def _columns(twips: int) -> int:
    return min(max(round(twips / _TWIPS_PER_COLUMN), 0), _WIDEST_MARGIN)
