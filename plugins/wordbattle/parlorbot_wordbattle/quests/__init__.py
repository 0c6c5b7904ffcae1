"""Quests: stories told through word trials."""
