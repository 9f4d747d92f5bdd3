"""Zone traits and features from Legends of Lur-Asko. They work on the zones of any game."""
