"""A round is one word against the clock. Practice, battles and quests are made of rounds."""
