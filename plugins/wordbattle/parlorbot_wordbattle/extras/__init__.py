"""This package has the rules that are laid over a battle, one to a module."""
