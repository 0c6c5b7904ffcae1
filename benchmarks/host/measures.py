"""What is measured of one bot."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.host.contenders import Contender, Parlorbot
from benchmarks.host.workload import TABLES

from parlorbot_sandbox.discord.model import Message, created_at
from parlorbot_sandbox.discord.rest import Exchange

MOVES_A_SECOND, OVERLOAD_A_SECOND = 300, 1000
SETTLING_SECONDS = 5
CHAT_A_SECOND = 2000
GOOD = (["🐍"], ["✅"])


@dataclass(frozen=True)
class Round:
    cpu_ms: float
    requests: float
    latencies_ms: list[float]
    per_second: float


def play(bot: Contender, game: str, moves: int, per_second: float | None) -> Round:
    """Play at that rate, or with None as fast as the bot answers."""
    exchanges, load = bot.simulator.api.exchanges, bot.load
    exchanges.clear()
    before = bot.cpu_seconds
    played = load.play(game, moves, per_second) if per_second else load.saturate(game, moves)
    bot.rest()
    cpu = bot.cpu_seconds - before
    if wrong := [each for each in played[-TABLES:] if each.reactions not in GOOD]:
        raise SystemExit(f"{bot.name} did not accept {wrong[0]}.")
    rate = moves / (max(_reacted_at(exchanges).values()) - created_at(played[0].id))
    return Round(cpu * 1000 / moves, len(exchanges) / moves, _latencies(played, exchanges), rate)


def chat(bot: Contender, messages: int) -> float:
    """CPU milliseconds for each."""
    before = bot.cpu_seconds
    bot.load.chat(messages, CHAT_A_SECOND)
    bot.rest()
    return (bot.cpu_seconds - before) * 1000 / messages


@dataclass(frozen=True)
class Overload:
    played: int
    stored: int
    per_second: float
    rate_limited: int
    longest_wait: float
    """From any word until it, or a later one in its channel, had its reaction."""
    longest_first_wait: float
    """The same in the first seconds, while each chain also has its last word checked."""


def overload(bot: Parlorbot, seconds: int) -> Overload:
    """Under Discord's real limits, which the simulator enforces."""
    bot.stop()
    api = bot.simulator.api
    api.short_limits = True
    api.exchanges.clear()
    bot.start(PARLORBOT_REQUESTS_PER_SECOND="50")
    time.sleep(5)  # for the look at what was missed
    stored = bot.stored_moves()
    played = bot.load.play("snake", OVERLOAD_A_SECOND * seconds, OVERLOAD_A_SECOND)
    rate = len(played) / (created_at(played[-1].id) - created_at(played[0].id))
    bot.simulator.wait_for(lambda: all(each.reactions for each in played[-TABLES:]))

    reacted, waits = _reacted_at(api.exchanges), []
    covered_at: dict[int, float] = {}
    for move in reversed(played):
        covered_at[move.channel.id] = reacted.get(move.id) or covered_at[move.channel.id]
        waits.append(covered_at[move.channel.id] - created_at(move.id))
    limited = sum(each.status == 429 for each in api.exchanges)
    settled = len(waits) - SETTLING_SECONDS * OVERLOAD_A_SECOND  # they are listed newest first
    longest = max(waits[:settled]), max(waits[settled:])
    return Overload(len(played), bot.stored_moves() - stored, rate, limited, *longest)


def _latencies(played: Sequence[Message], exchanges: Sequence[Exchange]) -> list[float]:
    reacted = _reacted_at(exchanges)
    return [(reacted[it.id] - created_at(it.id)) * 1000 for it in played if it.id in reacted]


def _reacted_at(exchanges: Sequence[Exchange]) -> dict[int, float]:
    reactions = (each for each in exchanges if "/reactions/" in each.path and each.status < 300)
    return {int(each.path.split("/")[4]): each.at for each in reactions}
