from pathlib import Path

from tests.support.gm import GM
from tests.support.samples import ROSTER, file, table_text
from tests.support.screen import opened
from tracker.games import GAMES
from tracker.store.bestiary import Bestiary
from tracker.store.writer import Writer
from tracker.table.table import Table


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
        assert "▸Reeve" in screen["notice"]


async def test_a_dropped_path_is_previewed_and_imported():
    file(table_text(ROSTER), "my party.csv")
    async with opened("heron-bridge") as screen:
        await screen.type("i'my party.csv' ")
        assert "Imported my party.csv: Zoë" in screen["notice"] + screen["prompt"]
        await screen.type("\n")
        assert "Zoë" in screen["initiative"]
