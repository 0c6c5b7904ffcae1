"""This package turns the engine's effects into requests, within Discord's limits."""
