"""This package has the ways to win a battle, one to a module."""
