import re
import shlex
from pathlib import Path

import pytest

from tests.support.samples import file
from tracker.games import GAMES
from tracker.language import file_paths
from tracker.language.parse import parse_line

ROSTER = "Name,VIT\nAna,4\n"
NAMES = [
    "my party.csv",
    "ana's party list.csv",
    "a keep (v2) [old] & co.csv",
    "x sheet=1 y.csv",
    'a 6"  map.csv',
    "é=b",
]
FORMS = {
    "backslashes": lambda path: re.sub(r"([^\w/.=])", r"\\\1", str(path)),
    "single quotes": lambda path: "'" + str(path).replace("'", r"'\''") + "'",
    "shlex": lambda path: shlex.quote(str(path)),
    "PowerShell": lambda path: "'" + str(path).replace("'", "''") + "'",
    "URL": Path.as_uri,
    "quoted URL": lambda path: f'"{path.as_uri()}"',
}


def words(gm, line):
    return parse_line(line, gm.fight, GAMES)[0].words


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", NAMES)
def test_a_dropped_path_is_one_word_wherever_a_file_is_named(gm, tmp_path, name, form):
    path = tmp_path / name
    typed = FORMS[form](path)
    assert words(gm, f"import sheet=A {typed} keep") == {"file": str(path), "keep": "yes", "sheet": "A"}
    assert words(gm, f"seat ana key={typed} gm") == {"name": "ana", "key": str(path), "gm": "yes"}
    file(ROSTER, name)
    assert gm.table.run(f"import {typed} ").data["added"] == ["Ana"]
    gm(f"script {typed} force")
    assert "add Ana" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name",
    [
        r"C:\Users\ana\party.csv",
        r"C:\(old)\[a].csv",
        r"maps\(old)\party.csv",
        r"\\server\share\my party.csv",
        r"..\party.csv",
        "ana's and ben's.csv",
        "'tis ana's.csv",
        "'tis the dogs' list.csv",
        "the 'old' list.csv",
        "my party list.csv",
        "A=b.csv",
        "100%20.csv",
        "file://elsewhere/a.csv",
        "file:///a%00b",
    ],
)
def test_any_other_path_is_taken_as_typed(gm, name):
    assert words(gm, f"import {name} keep") == {"file": name, "keep": "yes"}


def test_double_quotes_keep_everything_inside_them(gm):
    assert words(gm, r'''import "'a\ b'"''') == {"file": r"'a\ b'"}


def test_windows_has_no_escapes_and_has_drives_in_urls(gm, monkeypatch):
    monkeypatch.setattr(file_paths, "IS_WINDOWS", True)
    assert words(gm, r"import maps\(old).csv") == {"file": r"maps\(old).csv"}
    assert words(gm, "import file:///C:/my%20party.csv") == {"file": "C:/my party.csv"}


@pytest.mark.parametrize("typed", ["'my party.csv'", r"my\ party.csv"])
def test_a_file_that_has_the_literal_name_wins(gm, typed):
    file(ROSTER, "my party.csv")
    assert gm(f"import {typed}")["added"] == ["Ana"]
    file("Name,VIT\nBen,4\n", typed)
    assert gm(f"import {typed}")["added"] == ["Ben"]


@pytest.mark.parametrize("line", ["import a.csv colums=name", "import colums=name a.csv", "import 'a b' colums=name"])
def test_a_mistyped_option_is_still_named(gm, line):
    assert "Did you mean columns?" in gm.refused(line, "invalid")
