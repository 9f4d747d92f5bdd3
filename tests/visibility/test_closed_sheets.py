"""Nothing that a player can do for free depends on a closed foe's stat block, counters or secret effects."""

import pytest

from tests.support.seats import heard, played
from tracker.clients.picklist import picklist
from tracker.games import GAMES
from tracker.language.complete import complete
from tracker.visibility.view import seen_by

STATS = {"plain": "hp=9", "lur-asko": "hp=9 spd=8", "kleptonomicon": "hp=9", "narateer": "vit=6", "saga": ""}
SECRETS = [
    "set Orc scores=cowardice:3 ac=19 resist=fire note=x; counter Orc Breath 3; effect Orc Cursed secret",
    "set Orc scores=cowardice:1,guile:1 ac=2 weak=fire",
]
LINES = [
    "show",
    "show Orc",
    "range Mira Orc",
    "odds 3 dr=Orc.cow",
    "check Mira dr=Orc.cow",
    "check Orc cow",
    "check Mira cow",
    "roll 1d20+@cowardice",
    "roll 1d20+@cowardice by=Orc",
    "attack Mira Orc",
    "attack Mira Orc hit=+3 damage=1d6 type=fire",
    "attack Mira Orc hit=+3 vs=cowardice",
    "attack Mira Orc hit=+3 vs=cow",
    "attack Mira Orc hit=1d20+@cowardice",
    "area burst at=Hall size=5 save=cowardice dr=12 damage=2d6 type=fire",
    "area burst at=Hall size=5 save=cow dr=12",
    "action Mira Bite spends=Breath",
    "use Mira Orc spends=Breath",
    "use Orc",
    "spend Orc Breath",
    "spend Mira Bre",
    "counter Orc",
    "clear Orc Cursed",
    "clear Mira Cursed",
]


def free_answers(game, secret):
    gm = played(f"""game {game}; zone Hall; add Mira pc {STATS[game]} init=9 at=Hall; seat ana Mira
        add Orc {STATS[game]} init=1 at=Hall; start; {secret}""")
    seat = gm.fight.seat("ana")
    view = seen_by(gm.fight, gm.table.game, seat)
    answers = {"log": heard(gm), "view": view}
    for line in LINES:
        preview = gm.table.preview(f"@ana {line}")
        answers[line] = preview.as_json(), preview.outlook
        for typed in (line[: at + 1] for at, letter in enumerate(line) if letter in " =@."):
            rows = picklist(typed, "", view, GAMES, seat) if typed.count(" ") == 2 else None
            answers[typed] = complete(typed, view, GAMES, seat).candidates, rows and [row.text for row in rows.rows]
    for line in LINES:
        reply = gm.table.run(f"@ana {line}")
        if reply.entry:
            gm("undo")
        else:
            answers[f"run {line}"] = reply.as_json()
    return answers


@pytest.mark.parametrize("game", STATS)
def test_previews_completions_pickers_and_refusals_are_the_same(game):
    one, other = (free_answers(game, secret) for secret in SECRETS)
    assert one == other
