"""The managers' tools."""
