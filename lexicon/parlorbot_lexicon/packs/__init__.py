"""This package reads and writes language packs. Only its command and `write_pack` are public."""
