"""A compiler from pseudocode to tested C++ or Python."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pseudocc.api import translate
    from pseudocc.diagnostics import Diagnostic, InputError
    from pseudocc.judge import Limits, TestCase
    from pseudocc.translation import Translation

__all__ = ["Diagnostic", "InputError", "Limits", "TestCase", "Translation", "translate"]

# Loaded on first use, so that each command pays only for the parts that it needs.
_HOMES = {
    "Diagnostic": "diagnostics",
    "InputError": "diagnostics",
    "Limits": "judge",
    "TestCase": "judge",
    "Translation": "translation",
    "translate": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pseudocc' has no attribute {name!r}")
    return getattr(importlib.import_module(f"pseudocc.{_HOMES[name]}"), name)
