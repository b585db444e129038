"""Excel workbooks as rows of text, and rows as a workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from datetime import datetime, time

from ..errors import PaperEvalError
from .files import MEGABYTE

CONTINUED = " (continued)"
"""Ends the heading of a column that holds what did not fit in the cells of another."""

_CELL_LIMIT = 32_767
_UNPACKED_LIMIT = 1000 * MEGABYTE
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL))


def read_sheets(data: bytes, name: str) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of each sheet that holds anything."""
    import openpyxl

    remedy = "Open it in a spreadsheet and save it as .xlsx or .csv."
    if data.startswith(_OLD_EXCEL):
        raise PaperEvalError(f"{name} is in an old Office format, or has a password. {remedy}")
    sheets = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _UNPACKED_LIMIT:
                raise PaperEvalError(f"{name} unpacks to over {_UNPACKED_LIMIT // MEGABYTE:,} MB. Split it up.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are of no interest here
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state too small a size, which would cut rows off
                rows = enumerate(sheet.iter_rows(values_only=True), 1)
                sheets[sheet.title] = [(at, [*map(_text, row)]) for at, row in rows if row.count(None) < len(row)]
    except PaperEvalError:
        raise
    except Exception as error:  # a damaged workbook fails in the zip, XML or cell reader, each in its own way
        raise PaperEvalError(
            f"{name} is not an Excel workbook, or is damaged. If it is a zip archive, unpack it. Otherwise: {remedy}"
        ) from error
    return {title: rows for title, rows in sheets.items() if rows}


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "")


def workbook_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    table = _within_cell_limit([list(header), *(list(row) for row in rows)])
    for number, column in enumerate(zip(*table[:50], strict=False), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(60, 2 + max(len(str(v)) for v in column))

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, _NOT_XML.sub(" ", value))
        text.data_type = "s"  # or "=..." would be stored as a formula
        return text if value else None

    for row in table:
        sheet.append([cell(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _within_cell_limit(table: list[list[object]]) -> list[list[object]]:
    """Excel cuts long text short, and a consortium's list of authors is longer. Move the rest to further columns."""
    for at, heading in enumerate(list(table[0])):
        texts = [value if isinstance(value := row[at], str) else "" for row in table]
        for start in range(_CELL_LIMIT, max(map(len, texts)), _CELL_LIMIT):
            for row, text in zip(table, texts, strict=True):
                row.append(text[start : start + _CELL_LIMIT])
                row[at] = text[:_CELL_LIMIT] or row[at]
            table[0][-1] = f"{heading}{CONTINUED}"
    return table
