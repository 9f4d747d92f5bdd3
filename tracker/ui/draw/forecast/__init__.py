"""Drawing a forecast, for the screen and for the command line."""
