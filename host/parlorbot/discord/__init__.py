"""This package adapts Discord to the engine: events come in, and requests go out."""
