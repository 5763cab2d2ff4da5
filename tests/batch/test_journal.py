from dataclasses import dataclass

import pytest

from pseudocc.batch.journal import Journal, sole_writer
from pseudocc.diagnostics import InputError


@dataclass(frozen=True)
class Note:
    text: str


def test_a_file_cut_anywhere_gives_just_its_whole_records(tmp_path):
    path, notes = tmp_path / "notes.jsonl", [Note("a\nb"), Note("é\u2028"), Note("")]
    journal = Journal(path, Note)
    for note in notes:
        journal.append(note)
    whole = path.read_bytes()
    for cut in range(len(whole) + 1):
        path.write_bytes(whole[:cut])
        assert journal.read() == notes[: whole[:cut].count(b"\n")]


@pytest.mark.parametrize("line", ["{", "3", '{"text": ""}', '{"version": 1}'])
def test_a_damaged_record_is_reported_with_its_line(tmp_path, line):
    (tmp_path / "notes").write_text(f'{{"version": 1, "text": ""}}\n{line}\n')
    with pytest.raises(InputError, match="notes:2: error"):
        Journal(tmp_path / "notes", Note).read()


def test_a_newer_record_is_not_called_damaged(tmp_path):
    (tmp_path / "notes").write_text('{"version": 2, "words": []}\n')
    with pytest.raises(InputError, match=r"notes:1: error: the file has format 2.*\n  Upgrade"):
        Journal(tmp_path / "notes", Note).read()


def test_a_folder_has_one_writer_at_a_time(tmp_path):
    with sole_writer(tmp_path), pytest.raises(InputError, match="another run"):
        sole_writer(tmp_path).__enter__()
    with sole_writer(tmp_path):
        pass
