"""Wordbattle: a duel of scrambled words."""

from importlib import import_module

from parlorbot import Game, hookimpl
from parlorbot_wordbattle.game import game

# Importing these declares the handlers, modes and extras. `/help` lists commands in this order.
for _module in (
    "rounds.practice",
    "battle.modes.rounds",
    "battle.modes.last_standing",
    "battle.power",
    "battle.lobby_commands",
    "battle.leaving",
    "battle.referee",
    "battle.targeting",
    "extras.choosing",
    "extras.combo",
    "extras.specials",
    "extras.ranked_words",
    "battle.modes.turns",
    "extras.betting",
    "extras.cheering",
    "extras.decay",
    "quests.commands",
    "characters.profile",
    "characters.ranking",
    "characters.classes",
    "characters.shop",
    "fairplay.sanctions",
    "fairplay.words",
    "guide",
    "listeners",
):
    import_module(f"{__name__}.{_module}")


@hookimpl
def register_game() -> Game:
    return game
