"""The tables of quests."""

from parlorbot import Model

TABLES: tuple[type[Model], ...] = ()
