"""The zone graph: routes through it, exploring it, and where each zone is drawn."""
