"""How a combatant's token is coloured."""

from tracker.core.combatant import Combatant


def token_role(who: Combatant) -> str:
    """Returns the theme's role for a combatant's token."""
    if who.defeated:
        return "defeated"
    if who.unseen:
        return "token-unseen"
    return "token-object" if who.kind else f"token-{who.side}"
