"""summary.csv: a class's marks, which each run adds to."""

import csv
import io
import os
from collections.abc import Iterator
from dataclasses import asdict, fields
from pathlib import Path

from pseudocc.batch.submissions import Mark
from pseudocc.control_codes import harmless, harmless_name
from pseudocc.outputs import Kind

FILE = "summary.csv"
_SOURCE = "source"
_MARK_COLUMNS = [field.name for field in fields(Mark)]
_COUNTS = ("passed_as_written", "tests")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


class ClassTable:
    """Keeps the rows of other submissions, and any columns that a teacher has added."""

    def __init__(self, path: Path) -> None:
        """A file that is no such table counts as an empty one."""
        header, *rows = _read(path) or [_MARK_COLUMNS]
        header = header + [""] * (max(map(len, rows), default=0) - len(header))
        self._header = header if _SOURCE in header else [*header, _SOURCE]
        self._rows = [row + [""] * (len(self._header) - len(row)) for row in rows]

    def __len__(self) -> int:
        return len(self._rows)

    def has(self, file: str, source: str) -> bool:
        return self._row(file, source) is not None

    def was_tested(self, file: str, source: str) -> bool:
        row = self._row(file, source)
        return row is not None and self._cell(row, "tests") not in ("", "0")

    def outputs(self) -> Iterator[tuple[str, str]]:
        """The name of each program in the table, and the `source` of its row, if that has one."""
        for row in self._rows:
            if output := self._cell(row, "output"):
                yield output, self._cell(row, _SOURCE)

    def output_of(self, file: str, source: str) -> str:
        row = self._row(file, source)
        return self._cell(row, "output") if row else ""

    def put(self, mark: Mark, source: str) -> None:
        if (row := self._row(mark.file, source)) is None:
            self._rows.append(row := [""] * len(self._header))
        cells = {**asdict(mark), "file": harmless_name(mark.file), _SOURCE: source}
        for column, value in cells.items():
            row[self._header.index(column)] = _inert(str(value))

    def as_csv(self) -> bytes:
        """For a spreadsheet: a byte-order mark says that it is UTF-8."""
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(self._header)
        writer.writerows(map(_typed, self._header, row) for row in self._rows)
        return text.getvalue().encode("utf-8-sig", "backslashreplace")

    def _row(self, file: str, source: str) -> list[str] | None:
        """A row without a `source` is known by its `file`."""
        place = _comparable(file)
        for row in self._rows:
            known = self._cell(row, _SOURCE)
            if known == source or (not known and _comparable(self._cell(row, "file")) == place):
                return row
        return None

    def _cell(self, row: list[str], column: str) -> str:
        cell = row[self._header.index(column)]
        return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_STARTS) else cell


def _read(path: Path) -> list[list[str]]:
    try:
        text = path.read_bytes().decode("utf-8-sig") if path.is_file() else ""
        rows = [row for row in csv.reader(io.StringIO(text, newline="")) if row]
    except (OSError, UnicodeDecodeError, csv.Error):
        return []
    return rows if rows and set(_MARK_COLUMNS) <= set(rows[0]) else []


def _comparable(file: str) -> str:
    return os.path.abspath(harmless_name(" ".join(file.split())))


def _inert(cell: str) -> str:
    """One line, and no formula."""
    text = " ".join(cell.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _typed(column: str, cell: str) -> str | int:
    is_count = column in _COUNTS and cell.isdecimal() and len(cell) < 10
    return int(cell) if is_count else harmless(cell.replace("\r\n", "\n"))


TABLE = Kind("a class's table in UTF-8", lambda path: bool(_read(path)), ".csv")
