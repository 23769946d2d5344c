"""Stat blocks, and a monster's attacks and abilities."""
