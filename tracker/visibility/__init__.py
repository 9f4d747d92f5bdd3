"""The fight in words, for a screen or a pipe."""
