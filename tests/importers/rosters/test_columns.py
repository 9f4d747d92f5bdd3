import pytest

from tests.support.samples import file, imported, table_text, workbook
from tracker.games import GAMES
from tracker.importers.rosters.columns import columns_of_game
from tracker.importers.rosters.headings import ABILITY_NAMES


@pytest.mark.parametrize(
    ("content", "doubt", "answer"),
    [
        ("Ana, 4, x\nBen, 4, y\n", "columns=name,vit,-", "columns=name,vit"),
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


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_column_fills_an_option_of_add(game):
    assert set(columns_of_game(game, has_map=True, with_stats=True)) - set(game.commands["add"].options) <= {
        *("name", "max-hp", "player", "init-bonus"),
        *ABILITY_NAMES,
    }


def test_a_header_is_found_by_the_headings_of_any_game(gm):
    assert gm(f"game plain; import {file(table_text([['Creature'], ['Name', 'Vitality'], ['Ana', 4]]))}")["added"] == [
        "Ana"
    ]


@pytest.mark.parametrize("rows", [48, 49, 50, 51])
def test_a_table_with_no_header_is_read_at_any_length(rows):
    text = table_text([[f"Hero{n}x", 4] for n in range(rows)], ";")
    assert len(imported(text, "columns=name,vit")["order"]) == rows
