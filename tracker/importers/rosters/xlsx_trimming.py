"""Removes the cells and rows of an xlsx workbook that have formatting and nothing else.

openpyxl builds an object for each of them, and pads a row out to the last one, so a sheet that is formatted out to
column XFD would take seconds. It has no way to skip them, so they are cut from the XML before it sees the workbook.
"""

import io
import re
import zipfile

from tracker.core.commands.refusal import Invalid
from tracker.core.limits import FILE


def _empty_element(name: bytes) -> re.Pattern[bytes]:
    """Matches `<name …/>` and `<name …></name>`, with or without a namespace prefix."""
    tag = rb"(?:\w++:)?" + name
    return re.compile(rb"<%b\s[^<>]*+(?:(?<=/)>|>\s*+</%b>)" % (tag, tag))


EMPTY_CELL, EMPTY_ROW, COLUMN_FORMAT = map(_empty_element, (b"c", b"row", b"col"))
UNNUMBERED = re.compile(rb"<(?:\w++:)?(?:c|row)(?=[\s/>])(?![^<>]*\sr=)")
"""A cell or a row that does not give its position, and so takes it from the one before."""


def without_empty_cells(workbook: bytes) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(out, "w") as new:
        if sum(member.file_size for member in old.infolist()) > FILE:
            raise Invalid(f"it unpacks to more than the limit of {FILE // 10**6} MB")
        for member in old.infolist():
            content = old.read(member)
            new.writestr(member.filename, _trimmed(content) if b"sheetData" in content else content)
    return out.getvalue()


def _trimmed(sheet: bytes) -> bytes:
    trimmed = EMPTY_ROW.sub(b"", EMPTY_CELL.sub(b"", COLUMN_FORMAT.sub(b"", sheet)))
    return sheet if UNNUMBERED.search(trimmed) else trimmed
