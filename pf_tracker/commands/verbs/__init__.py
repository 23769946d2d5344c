"""The commands that change a fight, and nothing else."""
