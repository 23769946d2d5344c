"""The command language that keys, the command bar and the shell all speak."""
