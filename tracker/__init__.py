"""A terminal combat tracker. The command line and `tracker.api` are public; every other module is internal."""
