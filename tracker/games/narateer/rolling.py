"""The arithmetic of a roll: what it costs, how many dice it has, and which of them are rolled again."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from tracker.games.narateer.dice import MISS

Lean = Literal["advantage", "disadvantage", "none"]
"""Which of Advantage and Disadvantage applies to a roll. The public JSON has it under this name."""


class Cost(Struct, frozen=True):
    ad: int = 0
    md: int = 0

    @property
    def total(self) -> int:
        return self.ad + self.md


class Magic(Struct, frozen=True):
    """The Magic Dice that go into a casting."""

    base: int
    boost: int = 0


def cost(boost: int, extra: int, magic: Magic | None = None) -> Cost:
    """A check costs 1 AD and a casting its base MD. Boost dice and any increased cost are paid on top."""
    if magic:
        return Cost(ad=boost + extra, md=magic.base + magic.boost)
    return Cost(ad=1 + boost + extra)


def with_surcharge(price: Cost, surcharge: int) -> Cost:
    """A surcharge is paid in AD, and only on a payment above zero."""
    return Cost(price.ad + surcharge, price.md) if price.total else price


def total_boost(boost: int, magic: Magic | None = None) -> int:
    """Boost in AD and Boost in MD count towards the same cap."""
    return boost + magic.boost if magic else boost


def pool_size(boost: int, bonus: int, magic: Magic | None = None) -> int:
    """The required dice, the Boost dice and the bonus dice are rolled. An increased cost adds none."""
    required = magic.base if magic else 1
    return required + total_boost(boost, magic) + bonus


def skill_level(skills: Mapping[str, int], skill: str) -> int:
    return skills.get(skill, 0)


def best_skill(skills: Mapping[str, int]) -> str | None:
    """Returns the skill with the highest level. It caps the Boost of a check that names no skill."""
    return max(skills, key=lambda skill: skills[skill], default=None)


def net_lean(*, advantage: bool, disadvantage: bool) -> Lean:
    """Advantage and Disadvantage cancel each other."""
    if advantage == disadvantage:
        return "none"
    return "advantage" if advantage else "disadvantage"


def misses(faces: Sequence[int]) -> list[int]:
    """Returns the index of each Miss."""
    return [index for index, face in enumerate(faces) if face == MISS]


def scoring_dice(faces: Sequence[int]) -> list[int]:
    """Returns the index of each Critical, then of each Hit."""
    scoring = (index for index, face in enumerate(faces) if face != MISS)
    return sorted(scoring, key=lambda index: -faces[index])


def rerolled(faces: Sequence[int], indexes: Sequence[int], new_faces: Sequence[int]) -> tuple[int, ...]:
    """Returns the faces with a new one at each of those indexes."""
    replacements = dict(zip(indexes, new_faces, strict=True))
    return tuple(replacements.get(index, face) for index, face in enumerate(faces))


def dice_refreshed(faces: Sequence[int]) -> int:
    """In an impaired Refresh, a Hit or a Critical returns its own die and no other."""
    return len(scoring_dice(faces))
