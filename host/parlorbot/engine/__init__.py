"""This package turns a plain event into committed state and a list of effects."""
