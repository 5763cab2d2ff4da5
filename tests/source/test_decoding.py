import codecs
import random
import subprocess
import sys

import pytest

from pseudocc.source import decode, source_of

# Each of these misleads a statistical detector, or starts as some binary format does.
WESTERN = ["", "1", "42", "é", "café", "año", "£5", "½", "×", "“hi”", "–", "OTTO Müller", "MZ"]
WESTERN += ["+AGE-", "~{ab~}", "\x1b[0m", "1\x1a", '<?xml version="1.0" encoding="koi8-r"?>é']
OTHERS = ["←", "≠", "你好", "привет", "😀", "नमस्ते"]
MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-32-le": codecs.BOM_UTF32_LE,
}


def short_texts(words):
    chance = random.Random(1)
    yield from words
    for _ in range(300):
        yield chance.choice([" ", "\n", "\r\n", "\r"]).join(chance.choices(words, k=3))


def test_short_unicode_files_read_back():
    for text in short_texts(WESTERN + OTHERS):
        assert decode(text.encode()) == text
        for encoding, mark in MARKS.items():
            assert decode(mark + text.encode(encoding)) == text


def test_short_windows_files_read_back():
    for text in short_texts(WESTERN):
        assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    for text in ("1", "1\n", "x ← 1", 'print "你好"'):
        assert decode(text.encode(encoding)) == text


def test_a_comment_in_another_code_page_does_no_harm():
    first, second = source_of("// ťuk\r\nprint 1".encode("cp1250")).lines
    assert first.startswith("// ") and second == "print 1"


def test_an_empty_file_is_read_in_silence():
    code = "from pseudocc.source import decode; assert decode(b'') == ''"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""
