"""A terminal combat tracker for game masters."""
