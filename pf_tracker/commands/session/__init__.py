"""An open fight: opening it, deciding and fixing its steps, and saving each one."""
