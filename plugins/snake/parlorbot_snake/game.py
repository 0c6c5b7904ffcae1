"""This module describes Snake and lists its parts."""

from pathlib import Path

from parlorbot import Game, md, tr
from parlorbot_snake import chains, lookups, managing, play, repairs, scores, switching, word_lists
from parlorbot_snake.models import Appeal, Chain, HouseWord, Player, UsedWord
from parlorbot_snake.settings import SnakeSettings

game = Game(
    "snake",
    title="Snake",
    description=tr("An endless word chain: each word starts with the last one's final letter."),
    how_to_start=md(tr("Type any word in a Snake channel. A manager makes one with `/snake add`.")),
    opener="add",
    rules=md(
        "{}\n{}",
        # Translators: give three words of your own language that follow each other.
        md(
            tr(
                "In a Snake channel, type one word that starts with the last word's final letter: "
                "appl**e**, **e**agl**e**, **e**cho."
            )
        ),
        md(
            tr(
                "Messages of several words are just chat. "
                "A word with an emoji counts if it is good, "
                "and never costs. Nor does one that someone just beat you to (⏱️). "
                "`/snake current` shows the next letter and this server's rules."
            )
        ),
    ),
    settings=SnakeSettings,
    models=[Chain, UsedWord, Player, HouseWord, Appeal],
    migrations=Path(__file__).parent / "migrations",
    permissions=managing.PERMISSIONS,
    api_version=1,
)
game.include(switching.handlers)
game.include(lookups.handlers, managing.handlers, repairs.handlers, word_lists.handlers)
game.include(play.handlers, chains.handlers, scores.handlers)
