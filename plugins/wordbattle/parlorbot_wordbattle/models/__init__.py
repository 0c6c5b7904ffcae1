"""This package has Wordbattle's tables."""

from parlorbot_wordbattle.models.characters import (
    Character,
    LedgerRow,
    Lineup,
    LineupWins,
    Rivalry,
    SkillMark,
    SparringDay,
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
from parlorbot_wordbattle.models.play import (
    Battle,
    BoughtClue,
    Fighter,
    Guest,
    Plan,
    PracticeRun,
    Round,
    Spoiler,
)
from parlorbot_wordbattle.models.words import Deck, OwnWord, RetiredWord, SeenWord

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
    "Guest",
    "LedgerRow",
    "Lineup",
    "LineupWins",
    "OwnWord",
    "Plan",
    "PracticeRun",
    "RetiredWord",
    "Rivalry",
    "Round",
    "Sanction",
    "SeenWord",
    "SkillMark",
    "SparringDay",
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
    *(Round, BoughtClue, Battle, Fighter, Spoiler, PracticeRun, Plan, Guest),
    *(Character, LedgerRow, Target, Lineup, LineupWins, Rivalry, SkillMark, SparringDay),
    *(SeenWord, Deck, RetiredWord, OwnWord),
    *(WordReport, Sanction, Ban),
    *(Switch, Stake, Cheer, Fandom, Streak, Trick, Turn, Stance, Standing),
)
