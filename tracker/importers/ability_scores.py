"""Ability scores as d20 games write them, in rosters and stat blocks alike."""


def modifier_of(score: int) -> int:
    return (score - 10) // 2
