"""Every operation on every possible dice body, against a model that keeps a plain list of dice."""

from collections import Counter
from itertools import product

import pytest

from tests.support.gm import GM
from tracker.core.fight import Effect
from tracker.core.structs import replace
from tracker.games import GAMES
from tracker.games.narateer.body import Body, Hold
from tracker.table.decide import decide

STATES = ("ad", "md", "committed", "used", "wounded")
BODIES = [counts for counts in product(range(11), repeat=5) if 1 <= sum(counts) <= 10]
WHO, WARD = 1, 99


def moved(dice, *moves):
    """None if a die is not there to move."""
    dice = list(dice)
    for source, target in moves:
        if source not in dice:
            return None
        dice[dice.index(source)] = target
    return sorted(dice)


def released(dice):
    return sorted("used" if die == "committed" else die for die in dice)


def wounded_once(dice, kind):
    tier = [die for die in dice if die in ("ad", "md")] or [die for die in dice if die in ("used", "committed")]
    if kind not in tier:
        return None
    after = moved(dice, (kind, "wounded"))
    return released(after) if kind == "committed" else after


def wounded(dice, wounds):
    """Every result that some run of choices leads to."""
    results = {tuple(dice)}
    for _ in range(wounds):
        results = {
            tuple(after)
            for each in results
            for after in [*filter(None, (wounded_once(each, kind) for kind in STATES))] or [each]
        }
    return results


def forced(dice, wounds):
    for _ in range(wounds):
        dice = next(filter(None, (wounded_once(dice, kind) for kind in ("ad", "md", "used", "committed"))), dice)
    return dice


@pytest.fixture(scope="module")
def fights():
    gm = GM()
    gm("add V vit=1; start")
    found = []
    for ad, md, committed, used, hurt in BODIES:
        body = Body(ad, md, (Hold(WARD, committed),) if committed else (), used, hurt)
        sheet = replace(gm.fight.sheets[WHO], body=body, vit=body.size)
        effects = {WARD: Effect(WARD, "Ward", (WHO,), holder=WHO)} if committed else {}
        dice = sorted(Counter(dict(zip(STATES, (ad, md, committed, used, hurt), strict=True))).elements())
        found.append((dice, replace(gm.fight, sheets={WHO: sheet}, effects=effects)))
    return found


def after(fight, *lines):
    for line in lines:
        decision = decide(line, fight, GAMES, None)
        if decision.refusal:
            return None
        fight = decision.step.fight
    return fight


def dice_in(fight):
    if fight is None:
        return None
    body = fight.sheets[WHO].body
    assert bool(body.holds) == any(effect.holder for effect in fight.effects.values())
    return sorted(state for state in STATES for _ in range(getattr(body, state)))


def test_there_are_3002_bodies():
    assert len(BODIES) == 3002


AD, MD, BACK, HEAL = ("ad", "used"), ("md", "used"), ("used", "ad"), ("wounded", "ad")
OPERATIONS = {
    "pay V 1": lambda dice: moved(dice, AD),
    "pay V 4": lambda dice: moved(dice, *[AD] * 4),
    "pay V 2 md": lambda dice: moved(dice, MD, MD),
    "trance V 2": lambda dice: moved(dice, ("ad", "md"), ("ad", "md")),
    "check V +1 bonus=1 extra=1 faces=0,1,2": lambda dice: moved(dice, AD, AD, AD),
    "cast V Bolt md=1 +1 boost-md=1 faces=1,1,1": lambda dice: moved(dice, MD, MD, AD),
    "cast V Veil md=2 boost-md=1 ongoing v1 faces=1,0,0": lambda dice: moved(dice, *[("md", "committed")] * 2, MD),
    "cast V Veil md=2 ongoing v1 faces=0,0": lambda dice: moved(dice, MD, MD),
    "refresh V 2": lambda dice: moved(dice, BACK, BACK),
    "next": lambda dice: moved(dice, *[BACK] * dice.count("used")),
    "heal V 2": lambda dice: moved(dice, *[HEAL] * min(2, dice.count("wounded"))),
    "clear V Ward": lambda dice: released(dice) if "committed" in dice else None,
    "wound V 1 take=ad": lambda dice: wounded_once(dice, "ad"),
    "wound V 1 take=md": lambda dice: wounded_once(dice, "md"),
    "wound V 1 take=used": lambda dice: wounded_once(dice, "used"),
    "wound V 1 take=Ward": lambda dice: wounded_once(dice, "committed"),
}


@pytest.mark.parametrize("line", OPERATIONS)
def test_operation(fights, line):
    for dice, fight in fights:
        assert dice_in(after(fight, line)) == OPERATIONS[line](dice), dice


def test_impaired_refresh(fights):
    for dice, fight in fights:
        faces = [at % 3 for at in range(dice.count("used"))]
        line = f"next faces={','.join(map(str, faces))}" if faces else "next"
        expected = moved(dice, *[BACK] * sum(face > 0 for face in faces))
        assert dice_in(after(fight, "effect V Weakened", line)) == expected, dice


@pytest.mark.parametrize("wounds", range(1, 12))
def test_wounds_wait_exactly_when_the_choice_matters(fights, wounds):
    for dice, fight in fights:
        results, struck = wounded(dice, wounds), after(fight, f"wound V {wounds}")
        if len(results) == 1:
            assert (tuple(dice_in(struck)), struck.sheets[WHO].pending) == (*results, 0), dice
        else:
            assert (dice_in(struck), struck.sheets[WHO].pending) == (dice, wounds), dice
            assert dice_in(after(struck, "end force")) == forced(dice, wounds), dice


def test_an_inconsistent_body_cannot_be_made():
    with pytest.raises(ValueError, match="negative"):
        Body(ad=1).spend(2)
    with pytest.raises(ValueError, match="at most"):
        Body(ad=6, wounded=5)
