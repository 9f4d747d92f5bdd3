"""Looking back at a saved fight. It reads snapshots and events: no rule runs, and nothing is written."""
