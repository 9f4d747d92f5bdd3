import pytest

from tests.support.screen import playing
from tracker.api import Save

KEPT = (
    'game plain;add Goblin hp=7 ac=15 note="[bold]Sly[/] • Flees";action Goblin Bow hit=+4 damage=1d6;'
    'counter Goblin Tricks 2;add Hobgoblin hp=11;add "Dire Wolf" hp=37;keep foes;remove foes force'
)


def entries(screen):
    return screen.app.table.game.bestiary


def names(screen):
    return [who.name for who in screen.app.table.fight.roster()]


@pytest.mark.parametrize("size", [(120, 36), (50, 30)])
async def test_typing_narrows_the_list_beside_the_stat_block(size):
    async with playing(KEPT, size) as screen:
        await screen.type("Kgob")
        assert "2 of 3" in screen["bestiary"]
        assert "Wolf" not in screen["bestiary"]
        assert all(text in screen["stat-block"] for text in ("15", "Bow", "Tricks", "[bold]Sly[/]"))
        await screen.press("down")
        assert "Hobgoblin" in screen["stat-block"]
        await screen.type("z\n")
        assert "No name matches" in screen["bestiary"]


async def test_several_are_added_as_a_squad():
    async with playing(KEPT) as screen:
        await screen.type("Kwolf\n3\t \n\x1b")
        assert screen.last_line == 'add "Dire Wolf" x3 squad'
        assert (len(names(screen)), len(screen.fight.squads)) == (3, 1)


async def test_a_roll_for_real_dice_goes_to_the_prompt():
    async with playing(f"{KEPT};rule dice table") as screen:
        await screen.type("Kwolf\n\t\t1d20\n")
        assert "faces=" in screen.app.screen.console.editor.text


async def test_the_forms_change_stats_and_actions():
    async with playing(KEPT) as screen:
        await screen.type("Kgoblin")
        await screen.press("ctrl+e", "tab", "9", "enter")
        await screen.press("ctrl+a", "right", "tab", "+", "6", "enter")
        goblin = entries(screen)["goblin"]
        assert (goblin.stats["hp"], goblin.stats["note"]) == ("9", "[bold]Sly[/] • Flees")
        assert goblin.actions[0].options == {"hit": "+6", "damage": "1d6"}
        await screen.press("ctrl+f", "right", "enter")
        assert "Bow" not in screen["stat-block"]
        assert not entries(screen)["goblin"].actions


async def test_a_removal_is_taken_back():
    async with playing(KEPT) as screen:
        await screen.press("K", "ctrl+d")
        assert "Wolf" not in screen["bestiary"]
        assert "takes that back" in screen["foot"]
        await screen.press("ctrl+z")
        assert "Dire Wolf" in screen["stat-block"]


async def test_the_list_is_alphabetical_and_the_search_ignores_accents():
    async with playing(f'{KEPT};add "Young Bear" hp=9;add Élan hp=3;keep foes') as screen:
        await screen.type("K")
        order = ["Dire Wolf", "Élan", "Goblin", "Hobgoblin", "Young Bear"]
        assert sorted(order, key=screen["bestiary"].index) == order
        await screen.type("elan")
        assert "Élan" in screen["stat-block"]


async def test_the_list_never_shows_part_of_a_number():
    script = 'game plain;add Drake hp=17d10+51;add "Ancient Copper Dragon" hp=20d20+140;keep foes'
    async with playing(script, (80, 24)) as screen:
        await screen.type("K")
        assert "hp 17d10+51" in screen.row("bestiary", "Drake")
        assert "hp" not in screen.row("bestiary", "Ancient Copper Dragon")


async def test_typing_after_an_add_starts_a_new_search():
    async with playing(KEPT) as screen:
        await screen.type("Kwolf\n\nhob\n\n")
        assert sorted(names(screen)) == ["Dire Wolf", "Hobgoblin"]


async def test_the_forms_say_when_the_fight_has_a_copy():
    async with playing(f"{KEPT};add Goblin ally init=17") as screen:
        await screen.type("Kgoblin\n")
        assert "These copy Goblin, who is in the fight" in screen["stat-block"]
        assert "17" in screen.row("stat-block", "Initiative")
        assert "ally" in screen.row("stat-block", "Side")
        await screen.press("escape", "ctrl+e")
        assert "This does not change Goblin" in screen["stat-block"]
        await screen.press("escape", "down", "enter")
        assert "in the fight" not in screen["stat-block"]


async def test_taking_back_goes_through_adds_and_edits_in_order():
    async with playing(KEPT) as screen:
        await screen.press("K", "ctrl+e", "tab", "9", "enter")
        await screen.type("\n3\n\n\n")
        assert len(names(screen)) == 4
        await screen.press("ctrl+z")
        assert len(names(screen)) == 3
        await screen.press("ctrl+z")
        assert (names(screen), entries(screen)["dire wolf"].stats["hp"]) == ([], "9")
        await screen.press("ctrl+z")
        assert entries(screen)["dire wolf"].stats["hp"] == "37"


async def test_taking_back_an_add_leaves_a_later_change_to_the_fight_alone():
    async with playing(KEPT) as screen:
        await screen.type("K\n\n")
        screen.app.table.run("add Mira pc hp=9")
        await screen.press("ctrl+z")
        assert (len(names(screen)), len(entries(screen))) == (2, 3)
        assert "The fight has changed" in screen["foot"]


async def test_a_change_from_before_the_visit_is_taken_back_only_after_asking():
    async with playing(KEPT) as screen:
        await screen.press("K", "ctrl+z", "ctrl+z", "ctrl+z")
        assert "Out of the bestiary again" in screen["stat-block"]
        await screen.press("escape")
        assert len(entries(screen)) == 3
        await screen.press("ctrl+z", "enter")
        assert not entries(screen)
        await screen.press("ctrl+z")
        assert "no change to take back" in screen["foot"]


async def test_an_edit_that_changes_nothing_is_not_offered_for_taking_back():
    async with playing(KEPT) as screen:
        await screen.press("K", "ctrl+e", "tab", "3", "7", "enter")
        assert "already like that" in screen["foot"]
        assert "takes that back" not in screen["foot"]


async def test_enter_closes_a_form_for_stats_that_is_untouched():
    async with playing(KEPT) as screen:
        await screen.press("K", "ctrl+e", "enter")
        assert "Nothing was changed" in screen["foot"]
        assert "Search" in screen["foot"]


async def test_entries_with_odd_names_are_changed_removed_and_brought_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = ["13", "x4", "force", "set", "Half=Ogre", 'Jack "the Knife"', "[b]Bold[/b]", "火の鳥"]
    (tmp_path / "odd.csv").write_text("name,hp\n" + "".join(f"{name},5\n" for name in odd), encoding="utf-8")
    async with playing("game plain") as screen:
        await screen.type(":import odd.csv keep\n")
        await screen.type("K")
        await screen.press(*["ctrl+e", "tab", "9", "enter", "down"] * len(odd))
        assert {entry.name: entry.stats["hp"] for entry in entries(screen).values()} == dict.fromkeys(odd, "9")
        await screen.press(*["ctrl+d"] * len(odd))
        assert not entries(screen)
        await screen.press(*["ctrl+z"] * len(odd))
        assert {entry.name for entry in entries(screen).values()} == set(odd)


async def test_an_empty_bestiary_says_how_to_fill_it_and_a_damaged_one_says_so(home):
    async with playing("game plain") as screen:
        await screen.type("K")
        assert "import FILE keep" in screen["stat-block"]
        (home / "bestiary.json").write_text("{")
        await screen.type("\x1bK")
        assert "Mend" in screen["stat-block"]


async def test_a_seat_has_no_browser():
    async with playing(f"{KEPT};add Mira pc hp=9;seat ana Mira") as screen:
        await screen.type("V")
        await screen.type("K")
        assert "Only the GM" in screen.app.screen.console.message[0][0][0]


@pytest.fixture
def long_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "long.csv").write_text("name,hp\n" + "".join(f"Beast{number}x,5\n" for number in range(31)))


@pytest.mark.parametrize(("keys", "kept", "added"), [("\n", 31, 0), ("\t\n", 0, 31)])
async def test_a_long_list_is_offered_to_the_bestiary(long_list, keys, kept, added):
    async with playing("game plain") as screen:
        await screen.type(":import long.csv\n")
        assert screen.app.screen.console.editor.text == "import long.csv keep"
        await screen.type(keys)
        assert (len(entries(screen)), len(names(screen))) == (kept, added)


def test_a_script_is_not_asked(long_list, tmp_path):
    with Save(tmp_path / "fight.jsonl") as save:
        save.run("game plain")
        assert len(save.run("import long.csv")["data"]["added"]) == 31
