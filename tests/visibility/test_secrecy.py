"""Two fights that differ only in their secrets must look the same from a player's seat."""

from random import Random

import pytest

from tests.support.examples import EXAMPLES, begin
from tests.support.random_play import random_line
from tests.support.seat_screen import everything_seen
from tracker.clients.local import LocalClient
from tracker.clients.view_as import ViewAsClient
from tracker.core.words import quote
from tracker.games import GAMES
from tracker.language.complete import complete
from tracker.visibility.secrets import hidden


def somewhere(random, fight):
    if fight.setup.mode == "grid":
        return f"{random.choice('BCDEF')}{random.choice('3456')}"
    return random.choice([zone.name for zone in fight.zones.values() if not zone.secret] or ["hall", "stairs"])


def secret_line(random, gm, number):
    fight, stats = gm.fight, gm.table.game.sample_stats
    spies = [quote(who.name) for who in fight.roster() if who.secret and who.name.startswith(("Spy", "Imp"))]
    spy, there = random.choice(spies or ["nobody"]), somewhere(random, fight)
    lines = [
        f"add {random.choice(['Spy', 'Imp'])} {stats} secret init=1d20 at={there}",
        f"note {number}; roll 2d6 secret",
        f"area burst by={spy} at={there} size=10m force",
        f"wound {spy} 1; effect {spy} Dazed turns=2; place {spy} {there}",
        f"remove {spy}" if fight.active and not fight.active.secret else "note busy",
    ]
    if fight.setup.mode == "zones":
        lines += [
            f"zone Pit{number} secret; link {there} Pit{number}; add Guard{number} {stats} init=1d20 at=Pit{number}",
            f"feature {there} Nook{number} secret vantage",
        ]
    return random.choice(lines)


def public_line(random, gm, number):
    fight = gm.fight
    gone = hidden(fight)
    who, other = (
        quote(each.name) for each in random.sample([each for each in fight.roster() if each.id not in gone], 2)
    )
    there = somewhere(random, fight)
    lines = [
        "next force",
        "next force",
        f"wound {who} 1",
        f"heal {who} 2",
        f"place {who} {there}",
        f"effect {who} Marked until=start of={other}",
        f"attack {who} {other} ranged force",
        f"area burst at={there} size=10m",
        f"add Imp {gm.table.game.sample_stats} init=5 at={there}",
    ]
    return random.choice(lines + [f"link {there} Room{number}"] * (fight.setup.mode == "zones"))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_secrets_change_nothing_that_a_player_gets(example, seed):
    random, twins = Random(seed), (begin(example), begin(example))
    for gm in twins:
        gm("seat ana " + ",".join(quote(who.name) for who in gm.fight.roster() if who.side == "pc"))
    clients = [ViewAsClient(LocalClient(gm.table), "ana") for gm in twins]
    acted = secrets = 0
    for number in range(50):
        for line in secret_line(random, twins[1], number).split(";"):
            twins[1].table.run(line)
        is_players = random.random() < 0.6
        line = (
            random_line(random, clients[0], clients[0].player) if is_players else public_line(random, twins[0], number)
        )
        if line.startswith("undo"):
            continue
        # The GM's Wounds would be taken for those of the latest area, which may be in only one of the fights.
        if not is_players and line.startswith("wound") and twins[1].fight.latest.is_area:
            continue
        cut, results = random.randint(0, len(line)), []
        for gm, client in zip(twins, clients, strict=True):
            typed = [client.preview(line).as_json(), complete(line[:cut], client.fight, GAMES, client.player)]
            gm.table.random.seed(number)
            reply, was_paused = gm.table.run(line, "ana" if is_players else None), False
            while gm.fight.turns.active in hidden(gm.fight, gm.fight.seat("ana")):
                gm.table.random.seed(number)
                gm("next force")
                was_paused = True
            results.append((typed, everything_seen(client), None if was_paused or not is_players else reply.as_json()))
        plain, secretive = results
        assert plain[:2] == secretive[:2], line
        assert None in (plain[2], secretive[2]) or plain[2] == secretive[2], line
        acted += bool(is_players and reply.entry)
        secrets += len(hidden(twins[1].fight)) > len(hidden(twins[0].fight))
    assert acted
    assert secrets > 5
