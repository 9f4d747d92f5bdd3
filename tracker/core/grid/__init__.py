"""The geometry of squares and hexes, shared by every game."""
