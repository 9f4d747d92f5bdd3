from random import Random

import pytest
from rich.cells import cell_len
from textual import events

from tests.support.disk import FullDisk
from tests.support.examples import EXAMPLES
from tests.support.random_play import playable, random_line
from tests.support.screen import opened
from tracker.ui.keys.fight import FIGHT
from tracker.ui.keys.panes import PANES


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_a_fight_from_the_start_screen_to_its_end(size):
    async with opened(size=size) as screen:
        assert "▸ The Toll at Heron Bridge" in screen["menu"]
        await screen.type("\n")
        assert "Round 1 · Mira's turn" in screen["status"]
        await screen.type("mbri")
        assert "Road → Bridge; walk: 13 m, snaps to 1 Zone" in screen["prompt"]
        await screen.type("\nfsw brig1 +2 faces=2,1,0\n")
        assert "[••][•][ ]" in screen["log"]
        assert "●●●○○○○" in screen.row("initiative", "Mira")
        await screen.type("dfaces=1\n")
        assert ': wound "Brigand 1" 2' in screen["prompt"]
        await screen.type("3\n")
        assert "×××" in screen.row("initiative", " 1 ×")
        await screen.type("nnnfblaze bridge faces=1,1\n")
        assert ": check caught v2" in screen["prompt"]
        await screen.type(" faces=2,0\n\n")
        assert "Brigand 2 takes 1 Wound" in screen["log"]
        await screen.type("w1\n")
        assert "Which of Odo's dice takes the Wound?" in screen["notice"]
        await screen.type("2")
        assert (screen["notice"], "●●●○○×" in screen.row("initiative", "Odo")) == ("", True)
        await screen.type("nnnnn")
        assert "Round 2 · Mira's turn" in screen["status"]
        await screen.type(":defeat brig*,reeve,poa\n:end\n")
        assert "Ended in round 2" in screen["status"]
        await screen.type("o")
        assert "Ended in round 2" in screen.row("menu", "▸ The Toll")
        await screen.type("\n")
        await screen.type("u")
        assert "Undid" in screen["prompt"]
        assert "Round 2 · Mira's turn" in screen["status"]


@pytest.mark.parametrize(
    ("before", "keys", "line"),
    [
        ("", "n", "next"),
        ("n", "u", "undo"),
        ("", "w1\n", "wound Mira 1"),
        ("", "c\n", "check Mira"),
        ("", "c+1 v2\n", "check Mira +1 v2"),
        ("n", "fbow ree\n", "use Tamsin bow ree"),
        ("nfbow ree\n", ".\n", "use Tamsin bow ree"),
        ("nfbow ree\n", "d\n", "defend Reeve"),
    ],
)
async def test_common_things_take_few_keys(before, keys, line):
    async with opened("heron-bridge") as screen:
        await screen.type(before)
        entries = len(screen.app.table.journal)
        await screen.type(keys)
        last = screen.app.table.journal.last
        assert (last.n, last.line) == (entries + 1, line)


async def test_a_new_fight_says_what_to_do_and_is_not_kept_if_unused(home):
    async with opened() as screen:
        await screen.type("j" * len(EXAMPLES) + "\n")
        assert "Press a to add" in screen["initiative"]
        assert "link Bank" in screen["scene"]
        await screen.type("o")
        assert not list(home.glob("saves/*.jsonl"))
        await screen.type("j" * len(EXAMPLES) + "\n")
        await screen.type('a"[/x] 鬼" vit=2\n')
        assert "[/x] 鬼 ●●" in screen["initiative"]
        assert {cell_len(row) for row in screen["initiative"].splitlines()} == {screen.widget("initiative").size.width}


async def test_the_sheet_puts_the_odds_beside_the_dice_left():
    async with opened("heron-bridge") as screen:
        assert screen.row("sheet", "+2").split()[1:7] == ["+2", "88%", "59%", "29%", "10%", "●●●●○○○"]


async def test_a_ruling_offers_a_way_round_and_can_be_forced():
    async with opened("heron-bridge") as screen:
        await screen.type("mlanding\n")
        assert "Road" in screen.row("initiative", "Mira")
        assert "landing run" in screen["prompt"]
        await screen.type("\t\n")
        assert "Landing" in screen.row("initiative", "Mira")
        assert "GM's call" in screen["log"]


async def test_the_prompt_asks_for_real_dice():
    async with opened("heron-bridge") as screen:
        await screen.type(":rule dice table\nc+1\n")
        assert "check Mira +1 faces=" in screen["prompt"]
        await screen.type("2,0\n")
        assert "[••][ ] (entered)" in screen["log"]


async def test_completion_history_and_paste():
    async with opened("heron-bridge") as screen:
        await screen.type(":hea\tta\t1\n:")
        await screen.press("up")
        assert ": heal Tamsin 1" in screen["prompt"]
        await screen.press("ctrl+u")
        screen.app.post_message(events.Paste("say one\r\n# skipped\r\nsay \x1b[2J"))
        await screen.type("")
        await screen.type("\n")
        assert "GM: one" in screen["log"]
        assert "say �[2J" in screen["prompt"]


async def test_help_and_the_palette_come_from_the_command_table():
    async with opened("heron-bridge", size=(120, 140)) as screen:
        await screen.type("?")
        assert all(command.summary in screen["help"] for command in screen.app.table.game.commands.values())
        await screen.type("\x1b")
        await screen.pilot.press("ctrl+p", *"revi")
        await screen.app.workers.wait_for_complete()
        await screen.pilot.pause(0.3)
        await screen.pilot.press("enter")
        await screen.type("")
        assert ": revive Mira" in screen["prompt"]


async def test_the_mouse_selects_scrolls_and_drags():
    async with opened("heron-bridge") as screen:
        await screen.pilot.click("#initiative", screen.find("initiative", "Reeve"))
        assert "from Reeve" in screen["scene"]
        screen.widget("log").post_message(events.MouseScrollUp(None, 3, 3, 0, 0, 0, False, False, False))
        await screen.type("")
        assert "2 more below" in screen["log"]
        await screen.type(":say later\n")
        assert "GM: later" in screen["log"]
        road, yard = screen.find("scene", "Road"), screen.find("scene", "Yard")
        await screen.pilot.mouse_down("#scene", road)
        await screen.pilot.mouse_up("#scene", yard)
        await screen.type("")
        assert screen.app.table.journal.last.line == "nudge Road 2,0"


async def test_the_map_explains_a_zone_and_lights_a_route():
    async with opened("fen-shrine") as screen:
        await screen.type("3")
        await screen.press("down")
        assert "normal vision ends at short range" in " ".join(screen["sheet"].replace("│", "").split())
        await screen.type("\x1b")
        assert "┏" not in screen["scene"]
        await screen.type("glookout")
        assert screen["scene"].count("┏") == 3


async def test_a_big_map_follows_the_selection():
    async with opened("heron-bridge") as screen:
        assert screen.app.table.run("link Yard " + " ".join(f"z{n:02}" for n in range(60))).ok
        await screen.type(":place Tamsin z59\n")
        assert "z59" in screen["scene"]
        await screen.type("vv")
        assert "z59" not in screen["scene"]
        await screen.type("j")
        assert "z59" in screen["scene"]


async def test_a_turn_repaints_only_the_rows_that_changed(monkeypatch):
    async with opened("heron-bridge") as screen:
        pane, drawn = screen.widget("initiative"), set()

        def repaint(widget, area, rows, encode):
            drawn.update(rows if widget is pane else ())

        monkeypatch.setattr(screen.app.screen, "repaint", repaint)
        await screen.type("n")
        assert drawn == {1, 2, pane.size.height - 1}


async def test_a_failed_write_stays_on_the_screen():
    async with opened("heron-bridge") as screen:
        journal = screen.app.table.journal
        journal._file = FullDisk(journal._file)
        await screen.type("njk")
        assert "Not saved" in screen["status"]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("size", [(120, 36), (80, 24), (24, 9)])
async def test_no_keys_or_commands_break_the_screen(example, size):
    random = Random(size[0])
    leaves = {f"fight.{name}" for name in ("quit", "leave", "help", "view-as", "network", "review")}
    keys = [key for each in (*FIGHT.bindings, *PANES.bindings) if each.id not in leaves for key in each.keys]
    async with opened(example.stem, size) as screen:
        fight, table = screen.app.screen, screen.app.table
        keys += [command.key for command in playable(table.game) if command.key] + ["enter", "escape"] * 9
        for _ in range(20):
            fight.console.run(random_line(random, table))
            await screen.press(*random.choices(keys, k=5))
            for pane in fight.panes.values():
                assert not pane.display or {sum(cell_len(text) for text, _ in row) for row in pane.lines} == {
                    pane.area.width
                }


async def test_the_grid_previews_a_move_and_aims_by_key_and_mouse():
    async with opened("night-raid") as screen:
        assert "•" not in screen["grid"]
        await screen.type("m")
        assert "•" in screen.row("grid", ">Sa")
        await screen.press("shift+right", "shift+right")
        assert ": move Sable D4" in screen["prompt"]
        assert screen.row("grid", ">Sa").split()[3:6] == [">Sa", "o", "o"]
        await screen.pilot.click("#grid", screen.find("grid", "•%"))
        await screen.type("\n")
        assert "E3" in screen.row("initiative", "Sable")


async def test_the_grid_shows_who_a_template_would_catch():
    async with opened("counting-house") as screen:
        await screen.type(":use quill frost e6")
        assert ["*Ni" in screen["grid"], "*Ho" in screen["grid"], "*Qu" in screen["grid"]] == [True, True, False]


async def test_the_cursor_paints_terrain_walls_and_doors():
    async with opened("cellar-rats") as screen:
        await screen.pilot.click("#grid", screen.find("grid", "Be"))
        journal, lines = screen.app.table.journal, []
        for keys in (["up", " ", "up", "right", "~"], [" ", "up", "+"], [" ", "down", "+"], ["shift+right", "|"]):
            await screen.press(*keys)
            lines.append(journal.last.line)
        assert lines == ["paint difficult B2:C3", "door C2 C1", "open C1 C2", "wall C2 D2"]
        assert "░░░" in screen["grid"]


async def test_the_scene_shows_who_is_engaged():
    async with opened("last-ferry") as screen:
        await screen.type("sdro2\n")
        assert "Marit >< Drowned 2" in screen["scene"]


async def test_a_line_that_a_moved_save_refused_is_offered_again_after_saveas(home):
    async with opened("heron-bridge") as screen:
        (save,) = home.rglob("*.jsonl")
        save.rename(save.with_suffix(".moved"))
        await screen.type(":note the bell rings\n")
        assert screen.app.screen.console.editor.text.startswith("saveas")
        await screen.type("\n")
        assert screen.app.screen.console.editor.text == "note the bell rings"
