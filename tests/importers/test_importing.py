import csv
import io
import re
from pathlib import Path
from random import Random

import pytest

from tests.support.examples import EXAMPLES, begin
from tests.support.gm import GM
from tests.support.paths import ROOT
from tests.support.samples import ROSTER, SCRIPT, dungeon, vtt, workbook
from tests.support.screen import opened
from tracker import paths
from tracker.games import GAMES
from tracker.language.scripting import as_script
from tracker.store.bestiary import Bestiary
from tracker.store.writer import Writer
from tracker.table.lobby import Lobby
from tracker.table.table import Table


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def file(content, name="in"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def table_text(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows(rows)
    return out.getvalue()


def imported(content, options=""):
    return GM()(f"import {file(content)} {options}; show")


def swapped(old, new):
    return [[cell.replace(old, new) for cell in row] for row in ROSTER]


SAVED_AS = {
    "semicolons and decimal commas": table_text(swapped("13.5", "13,5"), ";"),
    "tabs in UTF-16": table_text(ROSTER, "\t").encode("utf-16"),
    "Windows-1252": table_text(ROSTER).encode("cp1252"),
    "a mark and every cell quoted": table_text(ROSTER, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "a title, comments and empty rows": table_text(
        [["Our party"], [], ROSTER[0], ["# a, b"], ROSTER[1], [""] * 8, ROSTER[2]]
    ),
    "a total": table_text([*ROSTER, ["Total", "", "3", "", "10", "", "", ""]], lineterminator="\r"),
    "units": table_text(swapped("13.5", "13.5 m")),
    "other headings": table_text(
        [["CHARACTER", "team", "Qty", "Initiative", "Max_VIT", "Base Movement (m)", "skills", "x"], *ROSTER[1:]]
    ),
    "columns in another order": table_text([row[::-1] for row in ROSTER]),
    "xlsx": workbook([["Party"], [], ROSTER[0], [*ROSTER[1][:3], 17, 7.0, 13.5, *ROSTER[1][6:]], ROSTER[2]]),
}


def test_a_roster_says_what_became_what(gm):
    assert gm(f"import {file(table_text(ROSTER))}")["added"] == ["Zoë", 'Al "Red" 1', 'Al "Red" 2']
    assert re.search("VIT → vit.*ignored: Notes", gm.reply.text)
    shown = gm("show zoë")
    assert [shown[key] for key in ("side", "init", "vit", "bm", "skills")] == [
        "pc",
        17,
        7,
        13.5,
        {"blades": 3, "dodge": 2},
    ]
    assert gm("undo; show")["order"] == []


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_roster_reads_the_same_however_it_was_saved(way):
    assert imported(SAVED_AS[way]) == imported(table_text(ROSTER))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(encoding):
    assert imported(SCRIPT.replace('"Old Zoë"', "“Old Zoë”").replace("\n", "\r\n").encode(encoding)) == imported(SCRIPT)


def test_the_docs_template_is_a_roster():
    page = (ROOT / "docs" / "preparing.md").read_text(encoding="utf-8")
    assert len(imported(re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1])["order"]) == 4


@pytest.mark.parametrize(
    ("content", "doubt", "answer"),
    [
        ("Ana, 4, x\nBen, 4, y\n", "columns=name,init,-", "columns=name,vit"),
        ("Name,VIT,Max VIT\nAna,2,4\nBen,2,4\n", "VIT (column 2) or Max VIT (column 3)", 'columns="vit:max vit"'),
        ("Name,Body\nAna,4\nBen,4\n", "no column for vit", "columns=vit:2"),
        (
            workbook([["Name", "VIT"], ["Cy", 1]], [["Name", "VIT"], ["Ana", 4], ["Ben", 4]]),
            "Tab1 and Tab2",
            "sheet=tab2",
        ),
    ],
    ids=["no header", "two candidates", "unknown heading", "two sheets"],
)
def test_a_doubt_is_named_with_the_way_to_settle_it(gm, content, doubt, answer):
    assert doubt in gm.refused(f"import {file(content)}", "invalid")
    assert [(who["name"], who["vit"]) for who in imported(content, answer)["combatants"]] == [("Ana", 4), ("Ben", 4)]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Name,VIT\nAna,4\nBen,four\n", "in, row 3, column VIT"),
        ("Name,VIT\nAna,4\nBen,\n", "in, row 3, column VIT"),
        ("Name,VIT,BM\nAna,4,1.250\n", "row 2, column BM"),
        ("Name,VIT,BM\nAna,4,7,5\n", "more cells than the header"),
        ("Name,VIT,BM\nAna,4,7\nBen,4", "middle of row 3"),
        ('Name,VIT\n"Ana,4\nBen,4\n', "row 2 opens a quote"),
        ("Name,VIT,Init\nAna,4,+3\n", "columns=init:-"),
        (workbook([["Name", "VIT", "Count"], ["Ana", 4, "=1+1"]]), "column Count: the formula"),
        ("Name,VIT\n", "no combatants"),
        ("add Ana vit=3\nadd Ben vitt=3\n", "in, line 2"),
        ("add Ana vit=3\nimport in\n", "imports itself"),
        ("add Ana vit=3\nundo\n", "cannot be part"),
        ("", "empty"),
        ("Once upon a time.\n", "not a roster"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ('{"a": 1}', "not a One Page Dungeon"),
        (dungeon()[:-9], "cut short"),
        (workbook(ROSTER)[:-30], "not a whole xlsx"),
        (vtt().replace(b'"x": 7', b'"x": 700'), "256x256"),
    ],
    ids=range(19),
)
def test_a_bad_file_is_refused_whole(gm, content, words):
    assert words in gm.refused(f"import {file(content)}", "invalid")


def test_an_oversized_file_is_refused_unread(gm):
    with Path("big").open("wb") as big:
        big.truncate(200_000_001)
    assert "200 MB" in gm.refused("import big", "invalid")


@pytest.mark.parametrize(
    "sample", [table_text(ROSTER).encode(), SCRIPT.encode(), workbook(ROSTER), dungeon(), vtt()], ids=range(5)
)
def test_damaged_input_gives_a_result_or_a_refusal(sample):
    random, outcomes = Random(1), set()
    for _ in range(150):
        at = random.randrange(len(sample))
        noise = random.choice([b"", b"-", b"999", b"1e300", b'"', b"null", b"\n", b",", random.randbytes(2)])
        gm = GM()
        reply = gm.table.run(f"import {file(sample[:at] + noise + sample[at + random.choice([0, 1, 3, 10**6]) :])}")
        assert len(gm.table.journal) == reply.ok
        assert gm.table.journal.fight_at(int(reply.ok)) == gm.fight
        outcomes.add(reply.ok)
    assert False in outcomes


def test_a_dungeon_opens_up_to_the_players_as_they_go(gm):
    figures = gm(f"import {file(dungeon())}")
    assert [figures[key] for key in ("width", "height", "rooms", "doors", "secret_doors")] == [18, 3, 3, 5, 1]
    assert gm("add Ana pc vit=9; seat ana Ana; @ana show")["zones"] == []
    assert gm("place Ana Room 1; @ana show")["zones"] == ["Room 1"]
    assert ["straw" in gm.text(f"{seat} show Room 1") for seat in ("", "@ana")] == [True, False]
    assert gm("mode grid; @ana path Ana J2")["cost"] is None
    assert gm("open E2 F2; @ana move Ana G2; @ana show")["zones"] == ["Room 1", "Room 2", "Corridor 1"]
    assert gm("@ana move Ana K2; @ana path Ana L2")["cost"] is None
    assert "Corridor 2" in gm('open "Room 2" "Corridor 2"; @ana show')["zones"]
    assert gm("@ana path Ana N2")["cost"] == 3


def test_a_vtt_hut_is_sealed_until_its_door_is_opened(gm):
    assert gm(f"import {file(vtt())}") == {"added": [], "width": 7, "height": 6, "doors": 1}
    assert gm("path C3 G3")["cost"] is None
    assert gm("open E4 F4; path C4 G4")["cost"] == 4


def test_a_script_comes_in_as_reinforcements(gm):
    gm(f"import {file(SCRIPT)}; title Mine; script again.fight")
    assert gm("import again.fight")["added"] == ["Eel 3", "Eel 4", "Old Zoë 2"]
    assert (gm("show")["title"], gm("show eel4")["actions"]) == ("Mine", ["bite"])
    gm.refused("script again.fight", "ruling")


@pytest.mark.parametrize("name", ['"Eel 1"', "Eel 1", "eel1"])
def test_a_script_s_names_follow_its_own_copies(gm, name):
    script = f"add Eel x2 vit=3\nwound {name} 2\nhide ee*\nadd Rat vit=5\nwound Rat 1\n"
    gm(f"add Eel x2 vit=3; add Rat vit=5; import {file(script)}")
    shown = {who["name"]: (who["dice"]["wounded"], who["secret"]) for who in gm("show")["combatants"]}
    assert {name: state for name, state in shown.items() if state != (0, False)} == {
        "Eel 3": (2, True), "Eel 4": (0, True), "Rat 2": (1, False),
    }  # fmt: skip


def test_reinforcements_leave_the_live_map_and_the_party_alone(gm):
    gm(f"import {file(dungeon())}; add Ana pc vit=3 at=B2; action Ana bow; add Orc vit=3 at=I2; script d.fight")
    gm('open "Room 1" "Corridor 1"; start; rule dice table')
    before = gm.fight
    assert gm("import d.fight")["added"] == ["Orc 2"]
    for part in ("setup", "zones", "links", "edges", "terrain"):
        assert getattr(gm.fight, part) == getattr(before, part)


def test_a_roster_s_odd_rows_are_read_or_named(gm):
    roster = "Name,HP,Speed,Room,Side\nPARTY,,,,\nAna,15 (2d8+6),30 ft,Den,pc\nImp x2,3,30,Den,\n#1 Guard,5,,,\n"
    assert gm(f"game plain; link Gate Den; import {file(roster)}")["added"] == ["Ana", "Imp 1", "Imp 2"]
    assert "no side, so foes: row 4; passed over: row 2 and row 5" in gm.reply.text
    assert [(who["hp"], who["move"], who["at"]) for who in gm("show")["combatants"]][:2] == [
        (15, 6, "Den"),
        (3, 6, "Den"),
    ]


@pytest.mark.parametrize("example", [*EXAMPLES, None], ids=lambda path: path.stem if path else "dungeon")
def test_a_set_up_that_is_written_out_reads_back_the_same(example):
    gm = begin(example) if example else GM()
    gm("show" if example else f"import {file(dungeon())}; add Ana pc vit=3 at=B2")
    again = GM()
    again(f"import {file(as_script(gm.fight))}")
    assert as_script(again.fight) == as_script(gm.fight)
    kept = ("name", "side", "init", "at", "hp", "dice", "actions", "secret", "move")
    mine, theirs = ([[who.get(key) for key in kept] for who in each("show")["combatants"]] for each in (gm, again))
    assert (mine, gm.fight.terrain, gm.fight.edges) == (theirs, again.fight.terrain, again.fight.edges)


def test_the_party_carries_on(gm, tmp_path):
    old = GM(tmp_path / "last.jsonl")
    with old.table.journal:
        old("add Ana pc vit=6 md=1; add Ben ally vit=3; add Orc vit=3; seat ana Ana; cast Ana Ward md=1 ongoing")
        old("wound Ana 2; pay Ana 1; effect Ana Cursed; effect Ana Dazed turns=2")
    assert "add: party" in gm.refused("import last.jsonl", "invalid")
    assert gm("add Ben vit=1; import last.jsonl party")["added"] == ["Ana"]
    assert (gm.dice("Ana"), gm.effects("Ana")) == ({"ad": 3, "committed": 1, "wounded": 2}, ["Ward", "Cursed"])
    assert gm("import last.jsonl party; show")["seats"] == {"ana": ["Ana"]}
    assert gm("clear Ana Ward; show")["order"] == ["Ben", "Ana"]


def test_the_bestiary_lasts_from_fight_to_fight(tmp_path):
    first, second = GM(), GM()
    first.table = Table(Writer.in_memory(GAMES), bestiary=Bestiary(tmp_path / "beasts.json"))
    first("add Goblin x2 vit=3 bm=9; action gob* stab +1")
    first(f"wound gob1 2; keep gob1; import {file(table_text(ROSTER))} keep")
    assert len(first.fight.combatants) == 2
    assert "replaces Zoë" in first.refused("import in keep", "ruling")
    second.table = Table(Writer.in_memory(GAMES), bestiary=Bestiary(tmp_path / "beasts.json"))
    assert second("add goblin x4 ally; add zoë; show")["order"] == [*(f"Goblin {n}" for n in range(1, 5)), "Zoë"]
    assert (second.dice("gob4"), second("show gob4")["actions"], second("show gob4")["side"]) == (
        {"ad": 3},
        ["stab"],
        "ally",
    )
    second("unkeep zoë; remove zoë")
    second.refused("add Zoë", "invalid")


@pytest.mark.parametrize(
    ("content", "game"),
    [(table_text(ROSTER), "narateer"), ("name,hp\nAna,4\n", "plain"), (vtt(), "narateer")],
    ids=range(3),
)
def test_play_knows_a_file_by_its_content(content, game):
    table = Lobby(GAMES, paths.home(), paths.shipped("saves")).play(Path(file(content)))
    with table.journal:
        assert (table.game.name, table.journal.last.line) == (game, "import in")


async def test_the_picker_completes_a_path_and_previews_the_file():
    Path("my maps").mkdir()
    for name in ("a.csv", "b.csv"):
        file(table_text(ROSTER), f"my maps/{name}")
    async with opened("heron-bridge") as screen:
        await screen.type("imy\t")
        assert "b.csv" in screen["notice"]
        await screen.type("b\t")
        assert "Imported b.csv: Zoë" in screen["notice"] + screen["prompt"]
        assert "Zoë" not in screen["initiative"]
        await screen.type("\n:keep reeve\naree")
        assert "Zoë" in screen["initiative"]
        assert "Tab  Reeve" in screen["prompt"]
