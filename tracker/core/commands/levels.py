"""Named numbers, such as skills and scores, which are typed as `dex:2,wis:-1`."""

from collections.abc import Mapping
from typing import Annotated

from tracker.core import limits
from tracker.core.commands.kinds import Kind
from tracker.core.commands.reading import read_number
from tracker.core.commands.refusal import Invalid
from tracker.core.names import read_name, select
from tracker.core.spelling import fold
from tracker.core.words import excerpt, likely_typo_of


def _read_levels(text: str, least: int, example: str) -> dict[str, int]:
    levels = {}
    for part in text.split(","):
        name, colon, level = part.rpartition(":")
        if not colon:
            raise Invalid(f"{excerpt(part)} needs a level, as in {example}")
        levels[read_name(name)] = read_number(level.strip().replace("−", "-"), least)
    return levels


Skills = Annotated[dict[str, int], Kind("NAME:N,…", lambda text, _: _read_levels(text, 0, "athletics:2,casting:3"))]
Scores = Annotated[dict[str, int], Kind("NAME:N,…", lambda text, _: _read_levels(text, -limits.NUMBER, "dex:2,wis:-1"))]


def merged_levels(old: Mapping[str, int], new: Mapping[str, int] | None) -> dict[str, int]:
    """Adds the new levels to the old. A new one replaces an old one of the same name, whatever its letter case."""
    by_folded_name = {fold(name): (name, level) for name, level in [*old.items(), *(new or {}).items()]}
    return dict(by_folded_name.values())


def written_levels(levels: Mapping[str, int]) -> str:
    return ",".join(f"{name}:{level}" for name, level in levels.items())


def matching_skill(typed: str, skills: Mapping[str, int], whose: str, *, is_forced: bool) -> str:
    """Returns the skill's name as the sheet has it. One that is not there is taken as typed, unless it is a typo."""
    if typed in skills:
        return typed
    skill = select(typed, skills) or typed
    if (meant := likely_typo_of(skill, skills)) and not is_forced:
        raise Invalid(f"{whose} has no skill {excerpt(skill)}. Did you mean {meant}? If not, add force")
    return skill
