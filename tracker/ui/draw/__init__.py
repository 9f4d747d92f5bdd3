"""Pure functions from a view of the fight to lines of text."""
