"""Small files of each kind that a GM brings."""

import csv
import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from openpyxl.utils import get_column_letter

from tests.support.gm import GM

ROSTER = [
    ["Name", "Side", "Count", "Init", "VIT", "BM", "Skills", "Notes"],
    ["Zoë", "pc", "", "17", "7", "13.5", "blades 3, dodge 2", "owes money"],
    ['Al "Red"', "foe", "2", "9", "3", "10", "", ""],
]
SCRIPT = 'title Reeds\nlink Bank Ford\nadd "Old Zoë" vit=3 at=Ford\nadd Eel x2 vit=1 init=4\naction added bite\nstart\n'


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet(f"Tab{len(book.sheetnames)}")
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def workbook_with_xml(rows_xml):
    """A workbook whose one sheet has the given `<row>` elements."""
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<worksheet xmlns="{namespace}"><dimension ref="A1"/><sheetData>{rows_xml}</sheetData></worksheet>'
    out = io.BytesIO()
    with ZipFile(io.BytesIO(workbook())) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, sheet if name.endswith("sheet1.xml") else old.read(name))
    return out.getvalue()


def formatted_workbook(heroes, columns=(), last_row=0):
    """A roster with an empty, formatted cell in each of `columns`, and formatted rows down to `last_row`."""
    rows = []
    for number, (name, vit) in enumerate([("Name", "VIT"), *((f"Hero{n}x", 4) for n in range(heroes))], 1):
        cells = [
            f'<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>'
            for column, text in (("A", name), ("B", vit))
        ]
        cells += [f'<c r="{get_column_letter(column)}{number}" s="0"/>' for column in columns]
        rows.append(f'<row r="{number}">{"".join(cells)}</row>')
    rows += [f'<row r="{n}"><c r="XFD{n}" s="0"/></row>' for n in range(heroes + 2, last_row + 1)]
    return workbook_with_xml("".join(rows))


def dungeon(rooms=3):
    """Rooms of 3x3 in rows of ten, each joined to the next by a door, two cells of corridor and an archway."""
    rects, doors = [{"x": -1, "y": 1, "w": 1, "h": 1}], [{"x": -1, "y": 1, "dir": {"x": 1, "y": 0}, "type": 3}]
    for room in range(rooms):
        x, y = 7 * (room % 10), 4 * (room // 10)
        rects.append({"x": x, "y": y, "w": 3, "h": 3})
        if room % 10 < 9 and room < rooms - 1:
            rects += [{"x": x + at, "y": y + 1, "w": 1, "h": 1} for at in range(3, 7)]
            kinds = ((3, 6 if room == 1 else 1), (6, 2))
            doors += [{"x": x + at, "y": y + 1, "dir": {"x": 1, "y": 0}, "type": kind} for at, kind in kinds]
    notes = [{"text": "A key under the straw.", "ref": "1", "pos": {"x": 1.5, "y": 1.5}}]
    return json.dumps(
        {"title": "The Cellars", "story": "Rats.", "rects": rects, "doors": doors, "notes": notes}
    ).encode()


def vtt(image=""):
    """A round hut on a cropped canvas, with a door that straddles two cells and another that is out of view."""

    def points(*pairs):
        return [{"x": x + 20, "y": y + 30} for x, y in pairs]

    ring = points(
        (5, 3.4), (4.6, 4.7), (3, 5.2), (1.3, 4.6), (0.9, 3), (1.4, 1.3), (3, 0.8), (4.7, 1.4), (5, 2.6), (5, 2.6)
    )
    portals = [
        {"position": points((5, 3))[0], "bounds": points((5, 2.6), (5, 3.4)), "closed": True},
        {"position": points((-9, 3))[0], "bounds": points((-9, 2.5), (-9, 3.5)), "closed": True},
    ]
    resolution = {"map_origin": {"x": 20, "y": 30}, "map_size": {"x": 7, "y": 6}}
    return json.dumps({"resolution": resolution, "line_of_sight": [ring], "portals": portals, "image": image}).encode()


def file(content, name="in"):
    """Writes text or bytes to a file in the working folder, and returns its name."""
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def table_text(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows(rows)
    return out.getvalue()


def imported(content, options=""):
    """Returns the data of `show` for a new fight into which the content has been imported."""
    return GM()(f"import {file(content)} {options}; show")
