"""This package has battles: the lobby, the rounds that every mode shares, and the report."""
