"""This package has Wordbattle's tables."""

from parlorbot_wordbattle.models.characters import (
    Character,
    LedgerRow,
    Lineup,
    LineupWins,
    Rivalry,
    SkillMark,
    Target,
)
from parlorbot_wordbattle.models.extras import (
    Cheer,
    Fandom,
    Stake,
    Stance,
    Standing,
    Streak,
    Switch,
    Trick,
    Turn,
)
from parlorbot_wordbattle.models.fairplay import Ban, Sanction, WordReport
from parlorbot_wordbattle.models.play import Battle, BoughtClue, Fighter, Round, Spoiler
from parlorbot_wordbattle.models.words import Deck, RetiredWord, SeenWord

__all__ = [
    "TABLES",
    "Ban",
    "Battle",
    "BoughtClue",
    "Character",
    "Cheer",
    "Deck",
    "Fandom",
    "Fighter",
    "LedgerRow",
    "Lineup",
    "LineupWins",
    "RetiredWord",
    "Rivalry",
    "Round",
    "Sanction",
    "SeenWord",
    "SkillMark",
    "Spoiler",
    "Stake",
    "Stance",
    "Standing",
    "Streak",
    "Switch",
    "Target",
    "Trick",
    "Turn",
    "WordReport",
]

TABLES = (
    *(Round, BoughtClue, Battle, Fighter, Spoiler),
    *(Character, LedgerRow, Target, Lineup, LineupWins, Rivalry, SkillMark),
    *(SeenWord, Deck, RetiredWord),
    *(WordReport, Sanction, Ban),
    *(Switch, Stake, Cheer, Fandom, Streak, Trick, Turn, Stance, Standing),
)
