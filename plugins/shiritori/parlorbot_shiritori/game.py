"""This module describes Shiritori and lists its parts."""

from pathlib import Path

from parlorbot import Game, Permission, md, tr
from parlorbot_lexicon.spellings import (
    ENGLISH,
    spelling_of,
)
from parlorbot_shiritori import (
    lookups,
    matches,
    opponents,
    play,
    restoring,
    running,
    scores,
    switching,
    word_lists,
)
from parlorbot_shiritori.models import TABLES
from parlorbot_shiritori.settings import ShiritoriSettings
from parlorbot_shiritori.wording import how_to_play

game = Game(
    "shiritori",
    title="Shiritori",
    description=tr("A shared word chain that lasts until someone repeats a word."),
    how_to_start=md(tr("Use `/start_shiritori` in the channel where you want to play.")),
    opener="start_shiritori",
    rules=how_to_play(spelling_of(ENGLISH)),
    settings=ShiritoriSettings,
    models=TABLES,
    migrations=Path(__file__).parent / "migrations",
    permissions={
        Permission.ADD_REACTIONS: tr("to mark each word"),
        Permission.READ_MESSAGE_HISTORY: tr("to react to words and reply to them"),
        Permission.EMBED_LINKS: tr("to frame summaries and leaderboards (optional)"),
    },
    api_version=1,
)
game.include(word_lists.handlers, opponents.handlers, running.handlers, restoring.handlers)
game.include(switching.handlers)
game.include(lookups.handlers, play.handlers, matches.handlers, scores.handlers)
