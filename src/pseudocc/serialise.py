"""The JSON form of a translation, and files of pins."""

import json
from dataclasses import asdict
from typing import Any

from pseudocc.diagnostics import Diagnostic, InputError, Span
from pseudocc.translation import Translation

VERSION = 1
_PINS_HINT = 'Write one `LINE: C++` on each line, or {"version": 1, "pins": {"LINE": "C++"}}.'


def to_json(translation: Translation) -> dict[str, Any]:
    """The translation as data that `json.dumps` takes."""
    return {
        "version": VERSION,
        "ok": translation.ok,
        **asdict(translation),
        "diagnostics": [diagnostic_to_json(item) for item in translation.diagnostics],
    }


def error_to_json(error: InputError) -> dict[str, Any]:
    """What stands in place of a translation when the input is refused."""
    diagnostics = [diagnostic_to_json(error.diagnostic)]
    return {"version": VERSION, "ok": False, "status": "refused", "diagnostics": diagnostics}


def diagnostic_to_json(diagnostic: Diagnostic) -> dict[str, Any]:
    span = diagnostic.span
    return {
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "line": span.line if span else None,
        "text": span.text if span else "",
        "columns": [span.start + 1, span.end] if span and span.is_part_of_line else None,
        "hint": diagnostic.hint,
    }


def read_pins(text: str, file: str = "") -> dict[int, str]:
    """The C++ pinned to each source line, from versioned JSON or from `LINE: C++` lines."""
    pins: dict[int, str] = {}
    entries = _json_entries(text, file) if text.lstrip().startswith("{") else _line_entries(text)
    for span, number, cpp in entries:
        if not (number.isdecimal() and len(number) < 10 and int(number) > 0):
            message = f"a pin needs a line number from 1 up, not {number[:40]!r}"
            raise InputError(message, span, _PINS_HINT, file)
        if not (isinstance(cpp, str) and cpp.strip()):
            raise InputError(f"the pin for line {number} has no C++", span, _PINS_HINT, file)
        if int(number) in pins:
            raise InputError(f"line {number} is pinned twice", span, "Keep one of the pins.", file)
        pins[int(number)] = cpp.strip()
    return pins


def _line_entries(text: str) -> list[tuple[Span | None, str, object]]:
    entries: list[tuple[Span | None, str, object]] = []
    for place, line in enumerate(text.split("\n"), start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            number, _, cpp = line.partition(":")
            entries.append((Span(place, line), number.strip(), cpp))
    return entries


def _json_entries(text: str, file: str) -> list[tuple[Span | None, str, object]]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        span = Span(error.lineno) if isinstance(error, json.JSONDecodeError) else None
        raise InputError("the pins are not valid JSON", span, _PINS_HINT, file) from error
    if (version := document.get("version")) != VERSION:
        message = f"the pins have version {json.dumps(version)}; this pseudocc reads {VERSION}"
        raise InputError(message, None, _PINS_HINT, file)
    if not isinstance(document.get("pins"), dict):
        raise InputError("`pins` must map line numbers to C++", None, _PINS_HINT, file)
    return [(None, number, cpp) for number, cpp in document["pins"].items()]
