"""Builds the word data from pinned packages and the lists in `lists/`. Run `make lexicon`."""
