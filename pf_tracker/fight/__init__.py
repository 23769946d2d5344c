"""What every game shares: combatants, HP, conditions, turns and history. It names no game."""
