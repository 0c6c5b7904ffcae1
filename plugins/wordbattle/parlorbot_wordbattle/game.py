"""This module describes Wordbattle and lists its parts."""

from pathlib import Path

from parlorbot import Game, Permission, md
from parlorbot_wordbattle import guide, listeners
from parlorbot_wordbattle.battle import (
    flow,
    hooks,
    leaving,
    lobby,
    lobby_buttons,
    lobby_commands,
    moves,
    scheduling,
    targeting,
)
from parlorbot_wordbattle.battle.modes import turns
from parlorbot_wordbattle.battle.modes.last_standing import LastStanding
from parlorbot_wordbattle.battle.modes.rounds import Rounds
from parlorbot_wordbattle.battle.power import Power
from parlorbot_wordbattle.battle.referee import Referee
from parlorbot_wordbattle.battle.spoilers import Spoilers
from parlorbot_wordbattle.characters import classes, profile, ranking, shop
from parlorbot_wordbattle.extras import betting, cheering, choosing, even_health, specials
from parlorbot_wordbattle.extras.combo import Combo
from parlorbot_wordbattle.extras.decay import Decay
from parlorbot_wordbattle.extras.pot import Pot
from parlorbot_wordbattle.extras.ranked_words import RankedWords
from parlorbot_wordbattle.fairplay import own_words, sanctions, words
from parlorbot_wordbattle.models import TABLES
from parlorbot_wordbattle.quests import cards, commands, gathering, scenes, trials
from parlorbot_wordbattle.quests.models import TABLES as QUEST_TABLES
from parlorbot_wordbattle.records import scores
from parlorbot_wordbattle.rounds import activity, buying, play, practice
from parlorbot_wordbattle.settings import WordbattleSettings
from parlorbot_wordbattle.sparring import play as sparring
from parlorbot_wordbattle.sparring import seating

game = Game(
    "wordbattle",
    title="Wordbattle",
    description="Unscramble the word first, to win points, gold and fights. In English only.",
    how_to_start=md("Try a word with `/wordbattle practice`, or fight: `/wordbattle battle`."),
    opener="battle",
    rules=guide.RULES,
    settings=WordbattleSettings,
    models=(*TABLES, *QUEST_TABLES),
    migrations=Path(__file__).parent / "migrations",
    permissions={
        Permission.EMBED_LINKS: "to frame lobbies, health bars and reports",
        Permission.ATTACH_FILES: "to draw the chart in a profile",
        Permission.ADD_REACTIONS: "to confirm lobby commands without a message",
        Permission.READ_MESSAGE_HISTORY: "to reply to the winning guess, even after downtime",
    },
    api_version=1,
)


# `/help` lists commands in this order.
game.include(practice.handlers, play.handlers, buying.handlers)
game.include(lobby_commands.handlers, lobby.handlers, lobby_buttons.handlers)
game.include(flow.handlers, leaving.handlers)
game.include(seating.handlers, sparring.handlers, scheduling.handlers, even_health.handlers)
game.include(targeting.handlers, choosing.handlers, specials.handlers)
game.include(moves.handlers, turns.handlers, betting.handlers)
game.include(shop.handlers, profile.handlers, cheering.handlers)
game.include(commands.handlers, cards.handlers, gathering.handlers, scenes.handlers)
game.include(trials.handlers, ranking.handlers, classes.handlers)
game.include(sanctions.handlers, words.handlers, own_words.handlers, guide.handlers)
game.include(listeners.handlers, scores.handlers)

hooks.MODES |= {each.name: each for each in (Rounds(), LastStanding(), turns.Turns())}
hooks.EXTRAS += [Power(), choosing.Chooser(), Combo(), specials.SPECIALS, RankedWords()]
hooks.EXTRAS += [turns.TurnsOption(), even_health.EVEN_HEALTH, even_health.OFFER, Spoilers()]
hooks.EXTRAS += [Pot(), betting.Betting(), cheering.Cheering(), Decay()]
hooks.EXTRAS += [seating.Seating(), sparring.Sparring()]

_BATTLES = Referee(flow.ACTIVITY), Referee(flow.WATCHED_ACTIVITY)
_OTHERS = commands.QUESTING, scheduling.CALL
activity.ACTIVITIES |= {it.name: it for it in (practice.PRACTICE, *_BATTLES, *_OTHERS)}
