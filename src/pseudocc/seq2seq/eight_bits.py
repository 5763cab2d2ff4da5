"""Weights in 8 bits, for NumPy's arrays and PyTorch's tensors alike."""

from collections.abc import Mapping
from typing import Any

SCALES = ".scales"
"""Added to a matrix's name, it names the size of a step in each of its rows or columns."""


def unpacked(stored: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: values * stored[name + SCALES] if name + SCALES in stored else values
        for name, values in stored.items()
        if not name.endswith(SCALES)
    }
