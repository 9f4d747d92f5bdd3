"""Forecasts are checked against exact chances, and every command in them against the rules that a GM types to."""

from collections import Counter
from functools import cache
from itertools import product
from math import sqrt
from random import Random

import pytest

from tests.support.examples import EXAMPLES, begin
from tests.support.gm import GM
from tests.support.skirmishes import skirmish
from tracker.core.commands import series
from tracker.core.commands.refusal import Impossible
from tracker.forecast import playout
from tracker.forecast.playout import MOST_ROUNDS, Playouts
from tracker.games import GAMES
from tracker.games.common.tactics import runner
from tracker.table.decide import decide


def outcomes(gm, runs, seed=1):
    playouts = Playouts(gm.fight, GAMES)
    return [playouts.play(seed, number) for number in range(runs)]


def fight_of(script):
    gm = GM()
    gm(script)
    return gm


def is_near(observed, expected, runs):
    """Four standard errors is far enough to be no accident, and the seeds are fixed."""
    return abs(observed - expected) < 4 * sqrt(expected * (1 - expected) / runs)


def damage_chances(bonus, ac, sides, flat):
    """The chance of each amount from one attack with one die: a 1 misses, and a 20 hits with the die twice."""
    chances = Counter()
    for natural in range(1, 21):
        dice = 2 if natural == 20 else int(natural > 1 and natural + bonus >= ac)
        for faces in product(range(1, sides + 1), repeat=dice):
            chances[sum(faces) + flat if dice else 0] += 1 / 20 / sides**dice
    return chances


def exact_duel(hero_hp, hero_blow, orc_hp, orc_blow):
    """Solves the Markov chain on both hit points. Gives the hero's chance and the mean rounds, if the hero is first."""

    @cache
    def from_state(hero, orc):
        wins, rounds = 0, 1
        for dealt, one in hero_blow.items():
            if dealt >= orc:
                wins += one
                continue
            for taken, other in orc_blow.items():
                if (dealt or taken) and taken < hero:
                    later_wins, later_rounds = from_state(hero - taken, orc - dealt)
                    wins += one * other * later_wins
                    rounds += one * other * later_rounds
        leaves = 1 - hero_blow[0] * orc_blow[0]
        return wins / leaves, rounds / leaves

    return from_state(hero_hp, orc_hp)


@pytest.mark.parametrize(
    ("hero", "orc"),
    [
        ((10, 14, 4, 8, 2), (12, 13, 4, 8, 2)),
        ((6, 18, 2, 4, 0), (9, 10, 6, 6, 1)),
        ((3, 10, -5, 12, 0), (8, 25, -9, 4, 0)),
    ],
    ids=["even", "uphill", "only a critical hits"],
)
def test_a_duel_agrees_with_its_markov_chain(hero, orc):
    gm = fight_of("game plain")
    for name, side, (hp, ac, bonus, sides, flat) in (("Hero", "pc init=2", hero), ("Orc", "init=1", orc)):
        gm(f"add {name} {side} hp={hp} ac={ac}; action {name} blade hit={bonus:+} damage=1d{sides}+{flat}")
    win, rounds = exact_duel(
        hero[0], damage_chances(hero[2], orc[1], *hero[3:]), orc[0], damage_chances(orc[2], hero[1], *orc[3:])
    )
    runs = 400 if rounds > 8 else 1500
    played = outcomes(gm, runs)
    assert is_near(sum(each.ending == "win" for each in played) / runs, win, runs)
    assert sum(each.rounds for each in played) / runs == pytest.approx(rounds, rel=4 / sqrt(runs))


@pytest.mark.parametrize(
    ("game", "stats", "action"),
    [
        ("plain", "hp=8 ac=12", "hit=+4 damage=1d8"),
        ("narateer", "vit=3 bm=10 skills=blades:2", "skill=blades"),
    ],
)
def test_a_mirrored_fight_is_even(game, stats, action):
    gm = fight_of(f"game {game}; link West Middle East")
    for name, side, zone in (("Ana", "pc", "West"), ("Imp", "", "East"), ("Orc", "", "East"), ("Ben", "pc", "West")):
        gm(f"add {name} {side} {stats} init=1d1000 at={zone}; action {name} blade {action}")
    played = Counter(each.ending for each in outcomes(gm, 600))
    assert not played["stalemate"]
    assert is_near(played["win"] / 600, 0.5, 600)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_comes_to_an_end(example):
    played = Counter(each.ending for each in outcomes(begin(example), 60))
    assert played["stalemate"] < 0.05 * 60


def test_a_run_does_not_depend_on_those_before_it(monkeypatch):
    monkeypatch.setattr(playout, "MOST_ROUNDS", 8)
    for fight in (skirmish(seed).fight for seed in range(3000, 3040)):
        in_turn = Playouts(fight, GAMES)
        assert [in_turn.play(7, number) for number in range(4)][-1] == Playouts(fight, GAMES).play(7, 3)


def test_those_who_cannot_meet_are_a_stalemate():
    gm = fight_of("game plain; link A B gap; add Ana pc hp=5 at=A; add Orc hp=5 at=B; action Ana,Orc axe damage=1")
    assert {(each.ending, each.rounds) for each in outcomes(gm, 2)} == {("stalemate", MOST_ROUNDS)}


def test_it_starts_from_the_present_moment_and_needs_no_real_dice():
    gm = fight_of("game plain; add Ana pc hp=1 init=2; add Orc hp=1 init=1; action Ana,Orc axe damage=1; start")
    assert outcomes(gm, 1)[0].ending == "win"
    gm("next; rule dice table")
    assert outcomes(gm, 1)[0].ending == "loss"
    gm("use Orc Ana")
    assert outcomes(gm, 1)[0].ending == "win"


def test_a_fight_that_the_rules_cannot_start_is_refused():
    with pytest.raises(Impossible, match=r"cannot be played out.*dex"):
        outcomes(fight_of("game plain; add Ana pc hp=5 init-dice=1d20+@dex; add Orc hp=5"), 1)


def test_the_dying_are_out_in_saga_machine():
    gm = fight_of("game saga; add Ana pc str=5; add Orc str=5; set Orc dying=1")
    (outcome,) = outcomes(gm, 1)
    assert (outcome.ending, [gm.fight.combatants[key].name for key in outcome.out]) == ("win", ["Orc"])


def test_under_fog_the_party_goes_looking_and_the_secret_come_out():
    gm = fight_of("game plain; rule fog party; link A B C; shut B C; add Ana pc hp=9 at=A; add Orc hp=1 at=C secret")
    gm("action Ana axe damage=1")
    assert outcomes(gm, 1)[0].ending == "win"


def test_the_caveats_name_what_could_not_be_used():
    gm = fight_of("game plain; add Ana pc hp=5 ac=10; add Bob pc; add Orc hp=5 immune=fire")
    gm("action Ana torch hit=+1 damage=1d4 type=fire; action Orc axe hit=+1 damage=1d6; action Orc shove hit=+1")
    caveats = Playouts(gm.fight, GAMES).caveats()
    assert (caveats.unarmed, caveats.unused) == (["Ana", "Bob"], {"Ana": ["torch"], "Orc": ["shove"]})
    assert caveats.assumptions[1:] == ["With no score to roll against, these are always hit: Bob and Orc"]
    assert caveats.warnings == ["No health on the sheet, so they never go out: Bob"]


def test_the_warnings_name_what_would_mislead():
    gm = fight_of("game plain; link A B; feature B Tower access=climb; add Ana pc hp=5 at=A; add Ben pc hp=5 at=A")
    gm("add Mage hp=5 at=Tower note=Spellcasting; effect Mage Paralyzed; wound Ben 5")
    gm("add Rockfall event; action Rockfall rocks damage=3d6")
    caveats = Playouts(gm.fight, GAMES).caveats()
    assert [text.split(": ")[-1] for text in caveats.warnings] == ["Ben", "Mage", "Mage", "Paralyzed"]
    assert caveats.unused == {"Rockfall": ["rocks"]}


class Replaying:
    """Types each command of a forecast as a GM would, with the same dice, and expects the same fight to come of it."""

    def __init__(self, monkeypatch):
        self.draws, self.verbs = [], Counter()
        replaying = self

        class Recording(Random):
            def randrange(self, sides):
                replaying.draws.append(super().randrange(sides))
                return replaying.draws[-1]

        monkeypatch.setattr(playout, "Random", Recording)
        monkeypatch.setattr(playout, "MOST_ROUNDS", 6)
        for module in (playout, runner):
            monkeypatch.setattr(module, "run_next", self.run_next)

    def run_next(self, step, suggestion):
        before, self.draws = step.fight, []
        series.run_next(step, suggestion)
        if step.is_silent:
            draws = iter(self.draws)
            decision = decide(suggestion.line, before, GAMES, lambda sides: next(draws))
            assert decision.refusal is None, f"{suggestion.line}: {decision.refusal}"
            assert decision.step.fight == step.fight, suggestion.line
            self.verbs[suggestion.verb] += 1


@pytest.mark.parametrize("batch", range(4))
def test_in_two_thousand_fights_no_command_that_is_played_would_be_refused_if_typed(batch, monkeypatch):
    replaying = Replaying(monkeypatch)
    for seed in range(batch, 1000, 4):
        outcomes(skirmish(seed), 2, seed)
    verbs = "use attack move open engage trance defend take check apart"
    assert set(verbs.split()) <= replaying.verbs.keys()
