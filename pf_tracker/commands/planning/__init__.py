"""The workbench and the plan."""
