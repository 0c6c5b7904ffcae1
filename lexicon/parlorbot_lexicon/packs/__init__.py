"""This package reads and writes language packs. Only `writing.write_pack` is public."""
