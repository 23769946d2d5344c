"""The seam between the tracker and a game, and what every game plays by: turns, harm, conditions and the roster."""
