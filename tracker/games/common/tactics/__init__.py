"""Automatic turns. `choosing.py` has the order in which choices are made, and `style.py` the part that a game decides.

A command is chosen by rules of thumb and then put to the real rules. If they object, the next best is tried.
"""
