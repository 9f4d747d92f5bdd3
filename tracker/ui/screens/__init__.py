"""The start screen, the fight, the review and the help."""
