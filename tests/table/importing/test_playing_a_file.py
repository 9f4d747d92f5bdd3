from pathlib import Path

import pytest

from tests.support.samples import ROSTER, file, table_text, vtt
from tracker import paths
from tracker.games import GAMES
from tracker.store.errors import FileError
from tracker.table.lobby import Lobby


@pytest.mark.parametrize(
    ("content", "game"),
    [(table_text(ROSTER), "narateer"), ("name,hp\nAna,4\n", "plain"), (vtt(), "narateer")],
    ids=range(3),
)
def test_play_knows_a_file_by_its_content(content, game):
    table = Lobby(GAMES, paths.home(), paths.shipped("saves")).play(Path(file(content)))
    with table.journal:
        assert (table.game.name, table.journal.last.line) == (game, "import in")


@pytest.mark.parametrize(
    ("content", "game", "points_to_import"),
    [
        ("Name,VIT,Max VIT\nAna,2,4\n", None, True),
        ("Name,VIT,Init\nAna,4,soon\n", None, True),
        ("Name,HP\nAna,4\n", "narateer", True),
        ("Name,VIT\nAna,sheet=2\n", None, False),
        ("Name,VIT\nAna,which this game needs\n", None, False),
    ],
    ids=range(5),
)
def test_play_acts_on_the_kind_of_fault_and_not_on_its_words(content, game, points_to_import):
    lobby = Lobby(GAMES, paths.home(), paths.shipped("saves"))
    with pytest.raises(FileError) as raised:
        lobby.play(Path(file(content)), game=game)
    assert ("That is an option of import" in str(raised.value)) == points_to_import
    assert lobby.recent() == []
