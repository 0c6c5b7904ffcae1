"""The ways to win a battle, one to a module."""
