"""This process's place among those that train together."""

import ctypes
import platform
from typing import Any

import torch
from accelerate import Accelerator

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # From malloc.h.


def join_processes() -> Any:
    """Mixed precision is left to the learner: Accelerate would fix it for the process's life."""
    return Accelerator(cpu=not torch.accelerator.is_available(), mixed_precision="no")


def keep_freed_memory() -> None:
    """Or glibc hands the gradients' pages back after each step, and faults them in again."""
    if platform.libc_ver()[0] == "glibc":
        library = ctypes.CDLL(None)
        library.mallopt(_TRIM_THRESHOLD, 2**31 - 1)
        library.mallopt(_MMAP_THRESHOLD, 2**25)  # The most that it takes.


def is_main_process() -> bool:
    return join_processes().is_main_process
