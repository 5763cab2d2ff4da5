"""Running C++ and Python programs on tests, contained and within limits."""

from typing import TYPE_CHECKING, Any

from pseudocc.judge.base import BaseJudge, Optimise
from pseudocc.judge.comparison import Comparison
from pseudocc.judge.compiler import INSTALL_ADVICE, Compiler, find_compiler
from pseudocc.judge.containment import Containment
from pseudocc.judge.core import Judge
from pseudocc.judge.limits import Limits
from pseudocc.judge.live import LiveProcess
from pseudocc.judge.python import PythonJudge
from pseudocc.judge.testcases import Files, TestCase
from pseudocc.judge.verdicts import CompileError, Outcome, Run, Verdict

if TYPE_CHECKING:
    from pseudocc.judge.testcases.loading import load_tests, load_uploaded_tests

__all__ = [
    "INSTALL_ADVICE",
    "BaseJudge",
    "Comparison",
    "CompileError",
    "Compiler",
    "Containment",
    "Files",
    "Judge",
    "Limits",
    "LiveProcess",
    "Optimise",
    "Outcome",
    "PythonJudge",
    "Run",
    "TestCase",
    "Verdict",
    "find_compiler",
    "load_tests",
    "load_uploaded_tests",
]


def __getattr__(name: str) -> Any:
    """The readers of test formats are loaded on first use, since most commands have no tests."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pseudocc.judge.testcases import loading

    return getattr(loading, name)
