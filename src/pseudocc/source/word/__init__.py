"""A .docx file to the text that its writer sees.

The XML is read directly, since python-docx, Mammoth and docx2python each drop or garble
equations, superscripts and struck-out text without saying so.
"""

from pseudocc.source.word.document import read

__all__ = ["read"]
