"""This package has the commands for profiles, rankings, classes and the store."""
