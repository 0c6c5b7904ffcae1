"""One word against the clock. Practice and battles are activities that are made of rounds."""
