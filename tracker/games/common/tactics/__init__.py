"""Automatic turns. A command is chosen by rules of thumb and put to the real rules. If they object, the next is tried.

`choosing.py` has the order in which choices are made, and `game_tactics.py` the part that each game decides.
"""
