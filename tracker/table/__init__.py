"""The one writer of a fight: every line is decided, saved, and only then answered."""
