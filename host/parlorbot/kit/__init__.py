"""The kit has what several games would each write. It is optional, and built on the public API."""

from parlorbot.api import clip, listing, nearest, parse_toml
from parlorbot.kit import chains
from parlorbot.kit.boards import Board, Period, Standing
from parlorbot.kit.cards import Card
from parlorbot.kit.challenges import Challenge
from parlorbot.kit.cooldowns import Cooldown, RateLimit
from parlorbot.kit.leaderboards import Leaderboard, Page
from parlorbot.kit.lobbies import Lobby
from parlorbot.kit.ratings import Rating, Ratings
from parlorbot.kit.records import Record
from parlorbot.kit.referee import BanTable, IgnoredWords, is_banned, refuse_banned, report_mistake
from parlorbot.kit.seats import Seat
from parlorbot.kit.text import (
    count,
    countdown,
    dotted,
    duration,
    lines,
    mention,
    name_of,
    timestamp,
    typed,
)
from parlorbot.kit.turns import Turns

__all__ = [
    "BanTable",
    "Board",
    "Card",
    "Challenge",
    "Cooldown",
    "IgnoredWords",
    "Leaderboard",
    "Lobby",
    "Page",
    "Period",
    "RateLimit",
    "Rating",
    "Ratings",
    "Record",
    "Seat",
    "Standing",
    "Turns",
    "chains",
    "clip",
    "count",
    "countdown",
    "dotted",
    "duration",
    "is_banned",
    "lines",
    "listing",
    "mention",
    "name_of",
    "nearest",
    "parse_toml",
    "refuse_banned",
    "report_mistake",
    "timestamp",
    "typed",
]
