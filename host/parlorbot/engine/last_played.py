"""These functions remember, for a while, which game was last played in each channel."""

import json

from parlorbot.engine.spec import HOST
from parlorbot.engine.state import ServerState

REMEMBERED_MINUTES = 30

_NOTE = "last played"  # a server has one, and each write drops what is out of date


def remember(state: ServerState, game: str, channel_ids: set[int], now: float) -> None:
    ended = {str(each): (game, now) for each in channel_ids}
    state.choose(HOST, _NOTE, json.dumps(_recent(state, now) | ended))


def forget(state: ServerState, channel_ids: list[int]) -> None:
    noted = json.loads(state.recall(_NOTE) or "{}")
    kept = {channel: it for channel, it in noted.items() if int(channel) not in channel_ids}
    if kept != noted:
        state.choose(HOST, _NOTE, json.dumps(kept) if kept else None)


def recall(state: ServerState, channel_id: int, now: float) -> str | None:
    game, _ = _recent(state, now).get(str(channel_id), (None, 0))
    return game


def _recent(state: ServerState, now: float) -> dict[str, tuple[str, float]]:
    noted = json.loads(state.recall(_NOTE) or "{}")
    return {channel: it for channel, it in noted.items() if now - it[1] < REMEMBERED_MINUTES * 60}
