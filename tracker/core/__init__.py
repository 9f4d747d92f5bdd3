"""What every game shares: frozen state, dice, turns and the zone graph. No clock, file or screen."""
