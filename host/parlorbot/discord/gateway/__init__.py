"""This package turns what Discord's gateway says into the engine's events."""
