"""These functions store which messages a game's keys stand for, and free the keys."""

from collections.abc import Sequence
from typing import Any

from parlorbot.engine.effects import Effect
from parlorbot.engine.places import MARK, scoped
from parlorbot.storage.tables import MessageRow, upsert

KEPT_KEYS = 25
IDLE_DAYS = 30
"""A key is freed once it has been idle this long, unless it is among its channel's latest."""

_DAY = 24 * 3600


def find(effect: Effect, key: str, using_at: float = 0) -> list[int]:
    """List a key's messages: the one that stands for it, then any others that it was split over."""
    row = MessageRow.get_or_none(channel=effect.channel_id, game=effect.game, key=key)
    if row and using_at > (row.used_at or 0) + _DAY:
        row.used_at = using_at
        row.save()
    return messages_of(row) if row else []


def messages_of(row: Any) -> list[int]:
    return [row.message, *map(int, (row.others or "").split())] if row.message else []


def as_columns(messages: Sequence[int]) -> dict[str, Any]:
    first, *others = messages or [0]
    return {"message": first, "others": " ".join(map(str, others)) or None}


def find_by_message(channel_id: int, message_id: int) -> MessageRow | None:
    split = MessageRow.filter(channel=channel_id, others__ilike=f"%{message_id}%")
    return MessageRow.get_or_none(channel=channel_id, message=message_id) or split.first()


def assign(server_id: int, effect: Effect, key: str, messages: Sequence[int], now: float) -> None:
    """Make the key mean those messages, or none."""
    if not messages:
        MessageRow.delete_by_id((effect.channel_id, effect.game, key))
        return
    if not find(effect, key):
        _free_idle(effect, now)
    place = {"channel": effect.channel_id, "game": effect.game, "key": key}
    upsert(MessageRow, **place, server=server_id, used_at=now, **as_columns(messages))


def replace_if(
    server_id: int, effect: Effect, key: str, old: int, messages: Sequence[int], now: float
) -> None:
    """Change a key's messages, unless it has come to mean another than `old`."""
    if find(effect, key)[:1] == [old]:
        assign(server_id, effect, key, messages, now)


def free(effect: Effect, now: float) -> None:
    """Free the keys that the effect's thread, match or channel had at that time."""
    place_id = effect.thread or effect.match
    is_scoped = MessageRow.key.startswith(scoped(place_id, "") or MARK)
    its_own = is_scoped if place_id else ~is_scoped & (MessageRow.used_at <= now)
    MessageRow.delete().where(_in_channel(effect) & its_own).execute()


def _free_idle(effect: Effect, now: float) -> None:
    here = _in_channel(effect) & ~MessageRow.key.startswith(MARK)
    latest = MessageRow.select(MessageRow.key).where(here).order_by(MessageRow.used_at.desc())
    is_idle = MessageRow.used_at < now - IDLE_DAYS * _DAY
    is_spare = MessageRow.key.not_in(latest.limit(KEPT_KEYS))
    MessageRow.delete().where(here & is_idle & is_spare).execute()


def _in_channel(effect: Effect) -> Any:
    return (MessageRow.channel == effect.channel_id) & (MessageRow.game == effect.game)
