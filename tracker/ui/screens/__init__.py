"""The start screen, the fight and the help."""
