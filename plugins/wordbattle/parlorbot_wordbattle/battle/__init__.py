"""Battles: the lobby, the run of rounds that every mode shares, the modes, and the report."""
