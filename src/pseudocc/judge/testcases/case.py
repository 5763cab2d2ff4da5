"""One test."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class TestCase:
    __test__: ClassVar[bool] = False  # Tells pytest that this is no class of tests.

    name: str
    input: str
    expected: str
