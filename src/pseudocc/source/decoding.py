"""The one place where the bytes of a user's file become text."""

import codecs
import contextlib
import json


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, without its byte order mark."""
    # Statistical detectors misread files of a few bytes, such as the answer "OTTO" or "café".
    # JSON's rule knows the marks, and tells UTF-8 from unmarked UTF-16.
    unmarked = data.removeprefix(codecs.BOM_UTF8)
    for encoding in (json.detect_encoding(data), "windows-1252"):
        with contextlib.suppress(UnicodeDecodeError):
            return unmarked.decode(encoding)
    return unmarked.decode("latin-1")
