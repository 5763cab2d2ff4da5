"""The one place where the bytes of a user's file become text."""

import json
import logging

# It reports an empty file as one that could not be decoded.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, without its byte order mark."""
    from bs4.dammit import UnicodeDammit  # Slow to import, and callers with text never need it.

    # Statistical detectors misread files of a few bytes, such as the answer "OTTO" or "café".
    # This tries the mark and then these in order. JSON's rule tells UTF-8 from unmarked UTF-16,
    # and Latin-1 takes any bytes, so no detector that happens to be installed gets a say.
    encodings = [json.detect_encoding(data), "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
