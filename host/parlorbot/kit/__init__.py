"""The kit has what several games would each write. It is optional, and built on the public API."""

from parlorbot.api import clip, listing, nearest, parse_toml
from parlorbot.kit import chains
from parlorbot.kit.cards import Card
from parlorbot.kit.cooldowns import Cooldown, RateLimit
from parlorbot.kit.leaderboards import Leaderboard, Page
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

__all__ = [
    "Card",
    "Cooldown",
    "Leaderboard",
    "Page",
    "RateLimit",
    "chains",
    "clip",
    "count",
    "countdown",
    "dotted",
    "duration",
    "lines",
    "listing",
    "mention",
    "name_of",
    "nearest",
    "parse_toml",
    "timestamp",
    "typed",
]
