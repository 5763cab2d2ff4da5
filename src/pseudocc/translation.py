"""What `translate` returns."""

from dataclasses import dataclass
from typing import Literal

from pseudocc.diagnostics import Diagnostic

Status = Literal["passed", "compiled", "unchecked", "failed"]
Target = Literal["cpp", "python", "ir"]


@dataclass(frozen=True)
class Alternative:
    """Other C++ that a line could mean. Its `cpp` can be used as a pin."""

    cpp: str
    confidence: float


@dataclass(frozen=True)
class Line:
    """A statement of the pseudocode, and what became of it."""

    number: int
    text: str
    cpp: str
    cpp_lines: tuple[int, ...]
    """The lines of the C++ file that it asked for, counted from 1."""
    confidence: float
    alternatives: tuple[Alternative, ...] = ()
    departure: str = ""
    """How the program contradicts the pseudocode, where the tests demanded that."""
    pinned: bool = False
    code_lines: tuple[int, ...] = ()
    """As `cpp_lines`, in the translation's `code`."""
    reading: str = ""
    """If the reader read it, how: in plain pseudocode."""


@dataclass(frozen=True)
class TestResult:
    """How the returned program did on one test."""

    __test__ = False  # Not a pytest class.

    name: str
    verdict: str
    input: str
    expected: str
    actual: str
    only_white_space_differs: bool = False


@dataclass(frozen=True)
class Translation:
    """A program, with the account of how it was found."""

    cpp: str
    status: Status
    """`passed` its tests; `compiled`, with no tests given; `unchecked` by any compiler; or
    `failed`: nothing compiled or passed, or the pseudocode has an error."""
    style: str
    lines: tuple[Line, ...]
    """Empty if `translate` was told to leave them out."""
    diagnostics: tuple[Diagnostic, ...] = ()
    trials: int = 0
    tests: tuple[TestResult, ...] = ()
    passed_as_written: int = 0
    """The number of tests passed by the best program that does not contradict the pseudocode."""
    has_main: bool = True
    repairs: tuple[str, ...] = ()
    """The departures with which all tests pass. Under `strict` they are not in the program."""
    code: str = ""
    """The program in the `language` that was asked for."""
    language: Target = "cpp"

    @property
    def ok(self) -> bool:
        """Whether nothing is known to be wrong with the program."""
        return self.status != "failed"
