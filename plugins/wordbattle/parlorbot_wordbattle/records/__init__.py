"""This package reads and changes what a server keeps. Nothing in it sends a message."""
