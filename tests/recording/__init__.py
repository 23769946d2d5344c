"""The recording at the top of the README. `python -m tests.recording` makes it again."""
