"""The `parlorbot` program."""
