"""This package has the simulated Discord, the playground and the pytest fixtures."""
