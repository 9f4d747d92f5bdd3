"""The commonest jobs take no more keys than this, Enter included."""

import pytest

from tests.support.screen import playing

ARENAS = {
    "narateer": "add Mira pc vit=7 bm=12 init=15 at=Yard; add Orc x12 vit=3 bm=10 init=5 at=Yard",
    "plain": "add Mira pc hp=20 ac=12 init=15 at=Yard; add Orc x12 hp=7 ac=10 init=5 at=Yard",
    "lur-asko": "add Mira pc spd=8 hp=20 init=15 at=Yard; add Orc x12 spd=6 hp=7 init=5 at=Yard",
    "kleptonomicon": "add Mira pc hp=20 init=15 at=Yard; add Orc x12 hp=7 init=5 at=Yard",
    "saga": "add Mira pc at=Yard; add Orc x12 at=Yard",
}


def arena(game):
    return f"game {game}; link Gate Yard; {ARENAS[game]}; place orc1 Gate; start"


async def press(screen, keys, most):
    assert len(keys) <= most
    await screen.type(keys)


@pytest.mark.parametrize("game", ARENAS)
@pytest.mark.parametrize("key", ["f", "F"])
async def test_two_keys_attack_the_nearest_enemy_with_no_stored_weapon(game, key):
    async with playing(arena(game)) as screen:
        await press(screen, f"{key}\n", most=2)
        # In Saga Machine she must engage it first.
        assert screen.last_line.removesuffix(" close") == f'{"use" if key == "f" else "attack"} Mira "Orc 2"'


@pytest.mark.parametrize("number", [3, 11, 12])
async def test_four_keys_attack_any_other(number):
    async with playing(arena("plain") + "; action Mira axe hit=+5 damage=1d8") as screen:
        await press(screen, f"f{number}\n", most=4)
        assert screen.last_line == f'use Mira axe "Orc {number}"'


async def test_seven_minions_attack_and_the_turn_passes_in_a_game_with_hit_points():
    setup = "game plain; add Berit pc hp=40 ac=1 init=5; add Rat x7 hp=2 init=9 squad; action rat* bite hit=30 damage=2"
    async with playing(setup + "; start") as screen:
        await press(screen, "f\n\nn", most=6)
        assert (screen.fight.active.name, screen.fight.active.hp.now) == ("Berit", 26)


async def test_seven_minions_attack_and_the_turn_passes_in_saga_machine():
    setup = "game saga; add Thug x7 str=7 skills=melee:3 init=9 squad; add Marit pc str=40 end=40 turn=slow"
    async with playing(setup + "; action thug* club skill=melee damage=3; start") as screen:
        await press(screen, "f\n\n", most=5)
        assert "then=" in screen.last_line
        await press(screen, "n", most=1)
        assert screen.fight.active.name == "Marit"


async def test_seven_minions_attack_and_the_turn_passes_in_narateer():
    async with playing("add Berit pc vit=10 init=5; add Rat x7 vit=2 init=9 squad; start") as screen:
        await press(screen, "f\nd\n\nn", most=6)
        assert screen.fight.active.name == "Berit"
        assert "wait" not in screen["prompt"]


@pytest.mark.parametrize("game", ARENAS)
async def test_six_keys_put_on_a_timed_condition(game):
    async with playing(arena(game)) as screen:
        await press(screen, "epr\n3\n", most=6)
        assert screen.last_line == "effect Mira Prone turns=3"


async def test_eight_keys_add_four_goblins_from_the_bestiary():
    kept = "; ".join(f"add {name} hp=7; keep {name}; remove {name}" for name in ("Ghoul", "Gnoll", "Goat", "Goblin"))
    async with playing(f"game plain; {kept}") as screen:
        await press(screen, "agob\n4\n", most=8)
        assert [who.name for who in screen.fight.roster()] == [f"Goblin {n}" for n in range(1, 5)]


FULL_STATS = {
    "narateer": (
        "CMira\tp\t7\t13\tbl3 d2 at2\tr2\t17\tY\n",
        "add Mira pc vit=7 bm=13 skills=blades:3,dodge:2,athletics:2 scores=readiness:2 init=17 at=Y",
    ),
    "plain": (
        "CMira\tp\t24\t15\t6\ts3d2c1i0w1ch2\t14\tY\n",
        "add Mira pc hp=24 ac=15 move=6 scores=str:3,dex:2,con:1,int:0,wis:1,cha:2 init=14 at=Y",
    ),
    "saga": (
        "CMira\tp\t6\t7\t5\t6\t4\t5\t3\t6\tm3 a2\t2\t\tY\n",
        "add Mira pc str=6 dex=7 spd=5 end=6 int=4 per=5 chr=3 det=6 skills=melee:3,athletics:2 armor=2 at=Y",
    ),
}


@pytest.mark.parametrize("game", FULL_STATS)
async def test_forty_keys_add_a_pc_with_full_stats(game):
    keys, line = FULL_STATS[game]
    async with playing(f"game {game}; link Gate Yard") as screen:
        await press(screen, keys, most=40)
        assert screen.last_line == line
