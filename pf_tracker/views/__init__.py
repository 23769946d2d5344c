"""A fight in words and figures, written once for the screen and the shell."""
