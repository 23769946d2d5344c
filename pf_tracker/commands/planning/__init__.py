"""The workbench and the evening."""
