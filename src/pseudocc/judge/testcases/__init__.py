"""Reading tests: inputs and answers in a folder or a zip file, or a SPoC file."""

from pseudocc.judge.testcases.case import Files, TestCase

__all__ = ["Files", "TestCase"]
