"""JSON from programs that GMs use, which is recognised only so that the refusal can name it."""

from msgspec import Struct

from tracker.core.commands.refusal import Invalid

FOR_CREATURES = "Stat blocks can come from SRD JSON, Improved Initiative or Obsidian notes, or as a CSV roster"
FOR_MAPS = "A map can come from One Page Dungeon or a Universal VTT file"


class Known(Struct, frozen=True):
    what: str
    signs: tuple[set[str], ...]
    """An object is in this format if it has all the keys of any one of these."""
    advice: str


KNOWN = (
    Known(
        "a Foundry actor",
        ({"system", "items"}, {"system", "prototypeToken"}, {"data", "items", "type"}, {"data", "token"}),
        FOR_CREATURES,
    ),
    Known("a Foundry scene", ({"walls", "lights"}, {"walls", "tokens"}), FOR_MAPS),
    Known("a Foundry document", ({"system", "type", "name"},), FOR_CREATURES),
    Known("a donjon dungeon", ({"cells", "rooms"}, {"cells", "cell_bit"}), FOR_MAPS),
    Known("a 5etools bestiary", ({"monster"}, {"source", "ac", "hp", "action", "str"}), FOR_CREATURES),
    Known("a D&D Beyond character", ({"baseHitPoints", "classes"},), FOR_CREATURES),
    Known("a Roll20 character", ({"attribs"}, {"schema_version", "character"}), FOR_CREATURES),
    Known("a Pathbuilder character", ({"success", "build"},), FOR_CREATURES),
)


def refuse_if_known(document: object) -> None:
    """Looks at the document, or the first item of a list, and then at anything that it wraps in `data`."""
    first = document[0] if isinstance(document, list) and document else document
    if not isinstance(first, dict):
        return
    for known in KNOWN:
        if any(sign <= first.keys() for sign in known.signs):
            raise Invalid(f"it is {known.what}, which the tracker does not read. {known.advice}")
    refuse_if_known(first.get("data"))
