"""This module describes Shibboleth and lists its parts."""

from pathlib import Path

from parlorbot import Game, Permission, md, tr
from parlorbot_shibboleth import (
    abandoning,
    ballot,
    events,
    guesses,
    lobby,
    menus,
    pauses,
    presses,
    scores,
    veto,
)
from parlorbot_shibboleth.commands import (
    play,
    questions,
    records,
    room_options,
    server_roles,
    word_list,
)
from parlorbot_shibboleth.models import Hand, Player, Room, Round, Seat, Upload, WordList
from parlorbot_shibboleth.settings import ShibbolethSettings
from parlorbot_shibboleth.wording import RULES

game = Game(
    "shibboleth",
    title="Shibboleth",
    description=tr("A hidden-team word game for 3 to 12: find who shares your secret word."),
    how_to_start=md(
        tr(
            "Use `/shibboleth join` in the channel where you want to play. Your friends then tap "
            "**Join**. It takes 3 to 12 people."
        )
    ),
    opener="join",
    rules=RULES,
    settings=ShibbolethSettings,
    models=[Room, Seat, Round, Hand, Player, WordList, Upload],
    migrations=Path(__file__).parent / "migrations",
    permissions={
        Permission.PIN_MESSAGES: tr("to pin each round's list (optional)"),
        Permission.MANAGE_ROLES: tr("to hand out the playing and notify roles (optional)"),
        Permission.EMBED_LINKS: tr("to frame the list of words (optional)"),
        Permission.READ_MESSAGE_HISTORY: tr("to count guesses that are made while I am away"),
    },
    api_version=1,
)
game.include(play.handlers, questions.handlers, records.handlers)
game.include(room_options.handlers, server_roles.handlers, word_list.handlers)
game.include(lobby.handlers, presses.handlers, menus.handlers, events.handlers)
game.include(guesses.handlers, veto.handlers, pauses.handlers, scores.handlers)
game.include(ballot.handlers, abandoning.handlers)
