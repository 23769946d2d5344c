"""The core: the state of a fight, its events, the fold, and the history of its steps."""
