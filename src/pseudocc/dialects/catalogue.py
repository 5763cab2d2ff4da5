"""The notations that pseudocode is written in."""

from dataclasses import replace

from pseudocc.diagnostics import InputError
from pseudocc.dialects.built_ins import DATES
from pseudocc.dialects.record import Dialect

_ENGLISH = Dialect(
    "english",
    "plain English",
    is_prose=True,
    blocks="indented",
    division="by declaration",
    carets=("power", "xor"),
    ampersand="join or and",
    open_ends="from zero",
    spaces_words="after",
    may_be_batch=True,
)
_SHORTHAND = replace(
    _ENGLISH,
    name="shorthand",
    title="the shorthand of contest programmers",
    is_prose=False,
    untyped_inputs=("integer", "real"),
    reals_are_shown=True,
    caret_follows_program=True,
    infinity="a large integer",
    braces_are_sets=True,
    text="bytes",
    string_inputs=("word", "line"),
    spaces_words="either side",
)
_CONTEST = replace(
    _ENGLISH,
    name="contest",
    title="English by a C++ programmer",
    wordings="programmers'",
    drops_quotes=True,
    letter_case="matters",
    declarations="mostly written",
    converts_freely=False,
    caret_follows_program=True,
    integer_bits=(64, 32),
    untyped_inputs=("integer", "real"),
    infinity="a large integer",
    overflow="unchecked",
    tests_are_checked=False,
    division="by type",
    rounding="toward zero",
    open_ends="all but from one",
    text="bytes",
    string_inputs=("word", "line"),
    true="1",
    spaces_words="never",
    digits=(6, 12),
    knows_cpp=True,
)
SPOC = replace(
    _CONTEST,
    name="spoc",
    title="English with the meanings of C++",
    wordings="formal",
    escapes=True,
    declarations="all written",
    carets=("xor",),
    ampersand="and",
    open_ends="all",
    bounds="each round",
    array_bases=(0,),
    string_bases=(0,),
    digits=(6,),
    may_be_batch=False,
)
AS_READ = Dialect(
    "english",
    "free English, as the reader writes it down",
    wordings="formal",
    ampersand="and",
    array_bases=(0,),
    string_bases=(0,),
)
_BOOK = Dialect(
    "book",
    "algorithm books and Wikipedia",
    blocks="marked somehow",
    division="by declaration",
    ampersand="join or and",
    array_bases=(1, 0),
    string_bases=(1, 0),
    braces_are_sets=True,
    spaces_words="either side",
    may_be_batch=True,
)
_EXAM = Dialect("", "", logic="operators", string_inputs=("line",))
_FROM_ZERO = replace(_EXAM, array_bases=(0,), string_bases=(0,))
_ALL = (
    _ENGLISH,
    _CONTEST,
    _SHORTHAND,
    SPOC,
    replace(_BOOK, name="steps", title="numbered steps", is_prose=True, open_ends="from zero"),
    replace(
        _EXAM,
        name="cambridge",
        title="Cambridge International",
        slashes="comment",
        array_bases=(1, 0),
        string_bases=(1,),
        by_reference=frozenset(),
        reference_carries_on=True,
        true="TRUE",
        has_pointers=True,
        has_dates=True,
        built_ins=DATES,
        cuts_pieces_short=False,
        substring_method="start length",
    ),
    replace(
        _FROM_ZERO,
        name="aqa",
        title="AQA",
        compared_inputs="numbers or words",
        single_quotes="string",
        true="True",
        substring="start end string",
    ),
    replace(
        _FROM_ZERO,
        name="ocr",
        title="OCR",
        compared_inputs="numbers or words",
        slashes="comment",
        true="True",
        substring_method="start length",
    ),
    replace(
        _FROM_ZERO,
        name="ib",
        title="International Baccalaureate",
        slashes="comment",
        substring_method="start length",
    ),
    replace(
        _EXAM,
        name="ap",
        title="AP Computer Science Principles",
        blocks="mostly closed",
        array_bases=(1,),
        string_bases=(1,),
        built_ins={("remove", 2): "remove_at"},
    ),
    replace(
        _FROM_ZERO,
        name="textbook",
        title="programming textbooks",
        slashes="comment",
        division="by declaration",
        true="True",
        constructs_parent=True,
        built_ins={("append", 2): "concatenate", ("delete", 3): "delete_letters"},
        substring="string start end",
    ),
    replace(
        _FROM_ZERO,
        name="edexcel",
        title="Pearson Edexcel",
        single_quotes="string",
        appends_to_lists=True,
        true="True",
        built_ins={("random", 1): "random_up_to"},
    ),
    replace(
        _FROM_ZERO,
        name="sqa",
        title="SQA's reference language",
        appends_to_lists=True,
        may_differ=frozenset({"copies", "division"}),
    ),
    Dialect(
        "structured",
        "structured English, with INPUT and END IF",
        blocks="mostly closed",
        division="by declaration",
        reference_carries_on=True,
        spaces_words="either side",
    ),
    _BOOK,
    replace(
        _BOOK,
        name="latex",
        title="LaTeX algorithmic",
        blocks="closed",
        letter_case="matters",
        division="real",
    ),
)
DIALECTS = {dialect.name: dialect for dialect in _ALL}


def dialect_named(name: str) -> Dialect:
    if name not in DIALECTS:
        hint = f"Choose from: {', '.join(DIALECTS)}."
        raise InputError(f'there is no style "{name}"', hint=hint)
    return DIALECTS[name]
