"""This package reads a function's signature as a command, and typed text as its arguments."""
