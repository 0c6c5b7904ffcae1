"""Rules that are laid over a battle, one to a module."""
