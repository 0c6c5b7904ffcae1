"""This package builds the bundled language packs, and measures them."""
