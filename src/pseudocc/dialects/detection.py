"""Tells which dialect a program is written in, from the forms that only some dialects have."""

import re
from collections import Counter

from pseudocc.dialects.catalogue import DIALECTS
from pseudocc.dialects.record import Dialect

_TYPES = "integer|real|string|boolean|char|character|array|date"
_FORMS = {
    "arrow": r"^[^<=]*(<-|:=)(?!\d*\s*(then|\)|$))|^[\w\[\], ]+ (<-|:=) ",
    "closer": r"^(end[- ]?(if|while|for|loop|case|function|procedure)|next( \w+)?$|until )",
    "fused_closer": r"^(end(if|while|for|case|function|procedure|class)|next \w+)$",
    "input": r"^(input|get|accept|enter)\b(?! ?:)",
    "output": r"^output\b(?! ?:)",
    "display": r"^display\b",
    "print_call": r"^print ?\(",
    "cambridge": rf"^declare [\w, ]+:|^case of\b|\bby(ref|val) \w+ ?:|\) returns ({_TYPES})$"
    r"|^endtype$|\b(ucase|lcase|to_upper|to_lower|num_to_str|str_to_num|setdate|dayindex)\("
    r"|^open \S+ for (read|write|append)$"
    r"|^(open|read|write|close)file |^type \w+ ?= ?(\(|\^|set of )|^(public|private) \w+ : \w",
    "send": r"^send .* to display$|^receive .* from .*keyboard$",
    "sqa": r"^declare .* initially\b|^(record|class) \w+ (is|inherits \w+ with) ?\{|^end for each$"
    r"|^receive [^()]* from keyboard$",
    "aqa": r"\buserinput\b|^(end)?subroutine\b|^endrecord$|\b(string_to_(int|real)|random_int"
    r"|(int|real)_to_string|char_to_code|code_to_char)\(",
    "ocr": r"^endswitch$|^array \w+ ?[\[=]|\.(substring|left|right)\(|:by(ref|val)\b"
    r"|= ?open(read|write)\(|\.(readline|writeline|endoffile)\(|^(public )?procedure new ?\([^:]*$",
    "like_aqa": r"\b(len|position)\(|^endfor$|\bsubstring\(\d",
    "header": r"^(if|for|while|repeat)\b",
    "read": r"^(read|create|declare|let)\b|= ?(int|long)",
    "set": r"^set \w+ = ",
    "exclusive": r"\bexclusive\b",
    "input_call": r"= ?(\w+\()?input ?\(",
    "ib": r"^loop (while|until|\w+ from)\b|\.(hasnext|getnext|additem|resetnext)\(",
    "end_loop": r"^end loop$",
    "ap": r"^(display ?\(|repeat until ?\(|repeat .* times\b|for each |append ?\()|<- ?input ?\(\)",
    "ap_display": r"^display ?\(|<- ?input ?\(\)",
    "module": r"^(end |public |private )?module\b|^declare (in|out)putfile ",
    "terse": r"\w ?\.\. ?[\w(]|[-+*|^%]=|\+\+|--|\.(push|pop|append|pb)\w*\(|==",
    "of_contests": r"\b(1e9|10\^9 ?\+ ?7|1000000007|998244353|1e18)\b|\b1 ?<<|\^="
    r"|>> ?[1a-z]\b.*&|\b(dp|adj)\[|\bpq\b|\b(min|max)[- ]?heap\b|= ?-?(inf|oo)\b",
    "typed_declare": rf"^(declare|constant) ({_TYPES}) \w",
    "book": r"\bdownto\b|[⌊⌈]|^[a-z]+(-[a-z]+)+\(.*\):?$|^exchange .* with |^algorithm \w+ ?\(|"
    r"\w\.length\b(?! ?\()|^let .*\] be (a )?new (array|table)s?$"
    r"|^for each (vertex|edge) .*∈",
}
_CAPITAL_DECLARE = re.compile(rf"Declare ({_TYPES.title()}) ")
_IB_IF = re.compile(r"if [A-Z_]+\b.* then$")
_IB_LINE = re.compile(rf"input [A-Z_]+$|{_IB_IF.pattern}")
_PATTERNS = {name: re.compile(pattern) for name, pattern in _FORMS.items()}


def detect(written: list[str], labels: int) -> Dialect:
    """From the lines, with their quotations masked, and how many of them are numbered.

    In a mixture, the most particular forms decide. `contest` takes a first reading to tell.
    """
    texts = [text.lower() for text in written]
    seen = Counter(name for name, form in _PATTERNS.items() for text in texts if form.search(text))
    arrow, closer = seen["arrow"], seen["closer"]
    declares_and_displays = (
        seen["typed_declare"]
        and seen["display"]
        and (closer or seen["input"] or seen["set"] or any(map(_CAPITAL_DECLARE.match, written)))
    )
    ocr_forms = sum(bool(seen[form]) for form in ("ocr", "print_call", "fused_closer"))
    is_straight = not seen["header"]
    is_exam = seen["output"] and (
        seen["fused_closer"] or (arrow and (closer or seen["input"] or is_straight))
    )
    numbered = labels > min(2, len(texts) / 3)
    # Letter case speaks last, and only where the words alone would say nothing.
    capital_keywords = not numbered and any(text.startswith("OUTPUT ") for text in written)
    capital_names = any(_IB_LINE.match(text) for text in written) and seen["output"]
    has_ib_blocks = closer or is_straight or any(_IB_IF.match(text) for text in written)
    is_like_ap = seen["display"] or any(text.endswith("{") for text in texts)
    is_terse = seen["terse"] and seen["of_contests"]
    verdicts = (
        ("sqa", seen["send"] and seen["sqa"]),
        ("edexcel", seen["send"]),
        ("cambridge", seen["cambridge"]),
        ("aqa", seen["aqa"] or (is_exam and arrow and seen["like_aqa"] and not seen["input"])),
        ("ap", arrow and not closer and (seen["ap_display"] or (seen["ap"] and is_like_ap))),
        ("ib", seen["ib"] and (seen["end_loop"] or capital_names)),
        ("textbook", seen["module"] or declares_and_displays),
        ("ocr", not arrow and (seen["input_call"] or ocr_forms > 1)),
        ("cambridge", is_exam),
        ("ib", capital_names and not numbered and not seen["read"] and has_ib_blocks),
        ("structured", closer and not arrow and (seen["input"] + seen["output"] + seen["display"])),
        ("cambridge", capital_keywords and not closer),
        ("steps", numbered and not seen["book"]),
        ("shorthand", is_terse and not (arrow or closer or seen["book"])),
        ("book", arrow or seen["book"] or (closer > seen["end_loop"] and not seen["exclusive"])),
    )
    return DIALECTS[next((name for name, holds in verdicts if holds), "english")]


def may_be_python(dialect: Dialect, written: list[str]) -> bool:
    """Whether only `input()` and `print()` speak for OCR, so that `//` may well divide."""
    own = (_PATTERNS["ocr"], _PATTERNS["closer"], re.compile(r" then$"))
    texts = [text.lower() for text in written]
    return dialect.name == "ocr" and not any(form.search(text) for form in own for text in texts)
