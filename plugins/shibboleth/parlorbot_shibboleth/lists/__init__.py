"""This package reads a server's own list of words from a file, and writes it out again."""
