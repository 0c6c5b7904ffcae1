"""These functions store which messages a game's keys stand for, and free the keys."""

from collections.abc import Sequence
from typing import Any

from peewee import Tuple, fn

from parlorbot.engine.effects import Effect
from parlorbot.engine.places import MARK, scoped
from parlorbot.storage.tables import MessageRow, SwitchRow, delete_row, upsert

KEPT_KEYS = 10
IDLE_DAYS = 30
"""A key is freed once it has been idle this long, unless it is among its channel's latest."""

DAY = 24 * 3600


def find(effect: Effect, key: str, using_at: float = 0) -> list[int]:
    """List a key's messages: the one that stands for it, then any others that it was split over."""
    row = MessageRow.get_or_none(channel=effect.channel_id, game=effect.game, key=key)
    if row and using_at > (row.used_at or 0) + DAY:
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
        delete_row(MessageRow, effect.channel_id, effect.game, key)
        return
    place = {"channel": effect.channel_id, "game": effect.game, "key": key}
    upsert(MessageRow, **place, server=server_id, used_at=now, **as_columns(messages))


def replace_if(
    server_id: int, effect: Effect, key: str, old: int, messages: Sequence[int], now: float
) -> None:
    """Change a key's messages, unless it has come to mean another than `old`."""
    if find(effect, key)[:1] == [old]:
        assign(server_id, effect, key, messages, now)


def free(server_id: int, place_id: int) -> None:
    """Free the keys of a match or a thread that has ended."""
    its_own = MessageRow.key.startswith(scoped(place_id, ""))
    MessageRow.delete().where((MessageRow.server == server_id) & its_own).execute()


def free_idle(now: float) -> None:
    """Free idle keys. A game that is on keeps each channel's latest, as for a standing board."""
    row, switch = MessageRow.alias(), SwitchRow
    rank = fn.ROW_NUMBER().over([row.channel, row.game], [row.used_at.desc()])
    is_off = fn.EXISTS(
        switch.select().where(switch.server == row.server, switch.game == row.game, ~switch.enabled)
    )
    columns = row.channel, row.game, row.key, row.used_at, rank.alias("age"), is_off.alias("is_off")
    ranked = row.select(*columns).where(~row.key.startswith(MARK))
    is_spare = (ranked.c.age > KEPT_KEYS) | ranked.c.is_off
    idle = ranked.select_from(ranked.c.channel, ranked.c.game, ranked.c.key)
    idle = idle.where(is_spare, ranked.c.used_at < now - IDLE_DAYS * DAY)
    MessageRow.delete().where(
        Tuple(MessageRow.channel, MessageRow.game, MessageRow.key).in_(idle)
    ).execute()
