"""Reading and completing a command. It needs a fight, but no open file."""
