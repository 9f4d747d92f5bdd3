"""The screen. `draw` turns a fight into lines of text, `panes` paint them, and `screens` take the keys."""
