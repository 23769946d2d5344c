"""Fights, content and settings on disk."""
