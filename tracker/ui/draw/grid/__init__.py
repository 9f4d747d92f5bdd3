"""The grid: its terrain, its tokens, and what a command is about to do on it."""
