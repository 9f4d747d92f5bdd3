"""Takes an ability away from an entry of the bestiary, as `actions-` and `traits-` ask."""

from tracker.core.bestiary import BestiaryEntry
from tracker.core.combatant import Action
from tracker.core.spelling import fold
from tracker.core.stat_block import PARAGRAPH_MARK
from tracker.core.structs import replace
from tracker.importers.stat_blocks.actions import action_name
from tracker.importers.stat_blocks.note import ability_of


def is_same_ability(name: str, other: str) -> bool:
    """Ignores what is in brackets, such as a recharge."""
    return fold(action_name(name)) == fold(action_name(other))


def without_ability(entry: BestiaryEntry, name: str) -> BestiaryEntry:
    """Its actions, its counter and its paragraph of the note go, and so does a combo that needs it."""

    def needs_it(action: Action) -> bool:
        parts = [part.partition(":")[0] for part in action.options.get("combo", "").split(",") if part]
        names = (action.name, action.options.get("spends", ""), *parts)
        return any(is_same_ability(each, name) or is_same_ability(each, f"Ranged {name}") for each in names if each)

    paragraphs = entry.stats.get("note", "").split(PARAGRAPH_MARK)
    note = PARAGRAPH_MARK.join(each for each in paragraphs if not is_same_ability(ability_of(each), name))
    return replace(
        entry,
        stats={key: text for key, text in (entry.stats | {"note": note}).items() if text or key != "note"},
        actions=tuple(each for each in entry.actions if not needs_it(each)),
        counters=tuple(each for each in entry.counters if not is_same_ability(each.name, name)),
    )
