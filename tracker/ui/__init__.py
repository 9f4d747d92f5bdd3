"""The screen. `draw` makes lines, `panes` paint them, `keys` binds keys to `actions`, and `screens` join these."""
