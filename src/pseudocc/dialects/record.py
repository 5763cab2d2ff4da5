"""What a notation settles."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from pseudocc.frozen import unique


@unique
class Dialect:
    """A setting that is a tuple is open among its options, and the first is the usual one."""

    name: str
    title: str

    # How it is written.
    wordings: Literal["everyday", "programmers'", "formal"] = "everyday"
    """Programmers get the everyday wordings only where their own fail, and `formal` text never."""
    is_prose: bool = False
    """Whether words such as `there` are English, and not free to be names."""
    blocks: Literal["indented", "marked somehow", "mostly closed", "closed"] = "closed"
    drops_quotes: bool = False
    single_quotes: Literal["letter", "string"] = "letter"
    escapes: bool = False
    """Whether a backslash in a string starts an escape, as in C."""
    slashes: Literal["comment", "comment or DIV"] = "comment or DIV"
    """What `//` is."""
    logic: Literal["operators", "English"] = "English"
    """Whether `and` and `or` may also list things, as in `print a and b` and `c is 'a' or 'e'`."""
    letter_case: Literal["free", "matters"] = "free"
    """Whether `X` may stand for `x` where only one of them is given a value."""

    # Names and types.
    declarations: Literal["inferred", "mostly written", "all written"] = "inferred"
    """Written ones have C++'s scopes, and leave less for the analysis to work out."""
    converts_freely: bool = True
    """Whether text and numbers turn into one another as needed, or letters are small numbers."""
    integer_bits: tuple[int, ...] = (64,)
    untyped_inputs: tuple[str, ...] = ("number", "integer")
    compared_inputs: Literal["numbers", "numbers or words"] = "numbers"
    """What inputs may hold if nothing is done with them but to put them in order."""
    infinity: Literal["absorbs sums", "a large integer"] = "absorbs sums"
    overflow: Literal["error", "unchecked"] = "error"
    tests_are_checked: bool = True
    """Whether a program is tested with the run-time checks that `run` has."""

    # Operators.
    division: Literal["real", "by declaration", "by type"] = "real"
    """`/` between integers: real; whole if both are declared so, or the result is needed as an
    integer; or always whole."""
    reals_are_shown: bool = False
    """Whether `/` is also whole in a program that shows no sign of wanting a fraction."""
    rounding: Literal["down", "toward zero"] = "down"
    """Of `DIV`, and so the sign of `MOD`."""
    carets: tuple[Literal["power", "xor"], ...] = ("power",)
    caret_follows_program: bool = False
    """Whether `^` between two names is exclusive-or in a program that works on bits elsewhere."""
    ampersand: Literal["join", "join or and", "and"] = "join"
    appends_to_lists: bool = False
    """Whether `&` also adds to a list."""
    has_pointers: bool = False
    """Whether `^x` is an address, and `p^` what is there."""
    has_dates: bool = False
    """Whether `25/12/2024` is a date."""

    # Loops.
    open_ends: Literal["none", "from zero", "all but from one", "all"] = "none"
    """The loops in which `to` may leave its end out. With any, `10 to 1` counts down."""
    bounds: Literal["once", "each round"] = "once"

    # Arrays, text and calls.
    array_bases: tuple[int, ...] = (0, 1)
    braces_are_sets: bool = False
    """Whether `{1, 2}` is a set if it is added to."""
    string_bases: tuple[int, ...] = (0, 1)
    text: Literal["letters", "bytes"] = "letters"
    by_reference: frozenset[str] = frozenset({"containers", "records"})
    """What a function shares with its caller when the text does not say."""
    reference_carries_on: bool = False
    """Whether `BYREF` holds for the parameters after it too."""
    constructs_parent: bool = False
    """Whether a parent's constructor that takes nothing runs without being called."""

    may_differ: frozenset[Literal["copies", "division"]] = frozenset()
    """Where the board may mean otherwise, so that a line on which it would show gets a warning."""

    # Input and output.
    string_inputs: tuple[Literal["line", "word"], ...] = ("line", "word")
    """With both, saying "word" or "token" makes a string one, as does calling it so."""
    true: str = "true"
    """How the truth is printed, unless the program spells it otherwise. `1` always holds."""
    digits: tuple[int, ...] = (12, 6)
    spaces_words: Literal["never", "after", "either side"] = "never"
    """Whether `print "sum:", x` has a space after the word, and `print n, "moves"` one before."""
    may_be_batch: bool = False
    """Whether a program that asks no questions need not show each line as it is printed."""

    # Built-in routines.
    knows_cpp: bool = False
    """Whether the names of its library are built in too."""
    built_ins: Mapping[tuple[str, int], str] = field(default_factory=dict)
    """Names, with their numbers of arguments, that mean otherwise than in `built_ins.COMMON`."""
    substring: Literal["string start length", "start end string", "string start end"] = (
        "string start length"
    )
    """The arguments of `SUBSTRING(...)`. An end is included."""
    substring_method: Literal["start length", "start past"] = "start past"
    cuts_pieces_short: bool = True
    """Whether a piece of a string that would run past its end stops there, or else is an error."""

    @property
    def declares(self) -> bool:
        return self.declarations != "inferred"

    @property
    def infers(self) -> bool:
        return self.declarations != "all written"

    @property
    def is_from_books(self) -> bool:
        """Whether it keeps the conventions of mathematics, rather than those of a language."""
        return self.array_bases[0] == 1 and self.logic == "English"
