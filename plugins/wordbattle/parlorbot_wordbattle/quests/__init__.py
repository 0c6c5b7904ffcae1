"""This package has quests, which are stories told through word trials."""
