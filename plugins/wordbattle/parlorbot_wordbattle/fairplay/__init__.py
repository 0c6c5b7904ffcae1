"""This package has the managers' tools."""
