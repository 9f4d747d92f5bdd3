"""Automatic turns. `turn.py` has the order in which choices are made, and `style.py` the part that a game decides."""
