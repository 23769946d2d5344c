"""The Textual screens. They name no game and hold no rules: keys become commands."""
