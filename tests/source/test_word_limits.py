"""Word files that are damaged or too large."""

import contextlib
import random
import re

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.source import source_of
from pseudocc.source.word import document, elements
from tests.source.documents import docx, paragraph, table, zipped
from tests.source.test_word import READINGS
from tests.source.test_word_lists import NUMBERING, item


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(2_000_000), r"an old Word file \(.doc\)"),
        (lambda: zipped({"content.xml": ""}), "an OpenDocument file"),
        (lambda: zipped({"a.txt": "print 1"}), "a zip file"),
        (lambda: zipped({"word/document.xml": "<!DOCTYPE a><a/>"}), "not a readable"),
        (lambda: docx("<w:p>"), "not a readable"),
        (lambda: docx("<w:ins>" * 5_000 + "</w:ins>" * 5_000), "not a readable"),
        (lambda: docx(" " * 20_000_001), "20 MB of XML"),
        (lambda: docx(paragraph("x" * 1_000_001)), "1 MB of text"),
        (lambda: docx(paragraph("x" * 1_001)), "limit is 1,000"),
        (lambda: docx("<w:p/>" * 100_000), "5,000 lines"),
        (lambda: docx(table(*[["x = 1"]] * 5_001)), "limit is 5,000"),
        (lambda: docx(""), "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        source_of(make())


def test_millions_of_paragraphs_are_refused_before_they_are_parsed(monkeypatch):
    sizes, parse = [], elements.parse
    monkeypatch.setattr(elements, "parse", lambda data: sizes.append(len(data)) or parse(data))
    with pytest.raises(InputError, match="400,000 XML elements"):
        source_of(docx("<w:p/>" * 3_000_000))
    assert sum(sizes) < 1_000


def test_too_many_lines_are_refused_before_they_are_read(monkeypatch):
    assert len(source_of(docx(paragraph("x = 1") * 5_000 + "<w:p/>" * 9)).lines) == 5_000
    monkeypatch.delattr(document, "Paragraph")
    with pytest.raises(InputError, match="5,000 lines"):
        source_of(docx(paragraph("x = 1") * 10_000))


def test_damage_never_crashes_the_reader():
    chance = random.Random(1)
    blocks = [paragraph(*content) for content, _ in READINGS] + [table(["1", "a"], ["", "b"])]
    blocks += [item("a", key, level) for key in range(8) for level in range(3)]
    tags = sorted(set(re.findall(r"<(\w:\w+)", "".join(blocks) + NUMBERING)))
    values = ["", "-1", "0", "9" * 30, "x", "%9%1", "D800", "begin", "end"]

    def damaged(xml):
        old, new = chance.choices(tags, k=2)
        xml = re.sub(rf"(?<=[</]){old}\b", new, xml)
        return re.sub(
            r'(?<==")[^"]*', lambda m: chance.choice(values) if chance.random() < 0.1 else m[0], xml
        )

    for _ in range(300):
        data = docx(damaged("".join(chance.choices(blocks, k=6))), numbering=damaged(NUMBERING))
        cut = chance.randrange(len(data))
        for content in (data, data[:cut] + chance.randbytes(2) + data[cut + 2 :]):
            with contextlib.suppress(InputError):
                assert source_of(content).lines
