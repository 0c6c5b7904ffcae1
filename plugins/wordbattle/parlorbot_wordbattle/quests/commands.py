"""The commands and buttons of quests."""
