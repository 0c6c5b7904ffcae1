"""These functions keep each effect that matters in the database, until it has been delivered."""

from collections.abc import Sequence
from itertools import count
from time import time_ns
from zlib import crc32

from peewee import fn

from parlorbot.api import Member, escape
from parlorbot.engine import effect_json, effects, keys
from parlorbot.engine.effects import Delivery, Effect, key_of
from parlorbot.storage.tables import OutboxRow, delete_row


def new_ids() -> "count[int]":
    """Count from above any stored id. An id is also a nonce, so other runs' must differ."""
    return count(max(time_ns(), (OutboxRow.select(fn.MAX(OutboxRow.id)).scalar() or 0) + 1))


def matters(effect: Effect) -> bool:
    """False for what can't be sent after a restart, and for a routine reaction."""
    is_passing = isinstance(effect, effects.UseClient | effects.Run)
    return effects.is_public(effects.lasting(effect)) and not (
        is_passing or getattr(effect, "routine", False)
    )


def save(server_id: int, delivery: Delivery) -> None:
    effect, delivery.gist = delivery.effect, _gist(effects.lasting(delivery.effect))
    place = {"channel": effect.channel_id, "game": effect.game, "key": key_of(effect)}
    row = {name: getattr(delivery, name) for name in ("id", "committed_at", "newer_than", "gist")}
    OutboxRow.create(server=server_id, effect=effect_json.dump(effect), **place, **row)


def load(server_id: int) -> list[Delivery]:
    loaded = []
    for row in _rows(server_id):
        effect = effect_json.load(row.effect)
        delivery = Delivery(effect, row.id, row.committed_at, row.newer_than, row.gist)
        delivery.maybe_sent_already, delivery.key_was_reused = True, row.message is not None
        loaded.append(delivery)
    return loaded


def finish(server_id: int, delivery: Delivery, message_id: int | None) -> None:
    """Remove a delivery's row. A post gives its message's id, or 0 if it was no longer wanted."""
    effect, key = delivery.effect, key_of(delivery.effect)
    delete_row(OutboxRow, server_id, delivery.id)
    if message_id and delivery.gist and OutboxRow.get_or_none(server=server_id, gist=delivery.gist):
        # They must not take this message for their own.
        twins = (OutboxRow.server == server_id) & (OutboxRow.gist == delivery.gist)
        OutboxRow.update(newer_than=message_id).where(twins).execute()
    if isinstance(effect, effects.Close):
        keys.free(server_id, effect.thread or effect.match)
    if key is None or message_id is None:
        return
    place = {"server": server_id, "channel": effect.channel_id, "game": effect.game, "key": key}
    if OutboxRow.get_or_none(**place):
        # Those that it passed in the queue still mean the key's earlier message.
        for row in OutboxRow.filter(**place, id__lt=delivery.id, message__is=None):
            _tie(row, keys.find(effect, key))
    messages = (
        [message_id, *(it for it in delivery.pages if it != message_id)] if message_id else []
    )
    keys.assign(server_id, effect, key, messages, delivery.committed_at)


def locate(server_id: int, delivery: Delivery, key: str) -> list[int]:
    """Find the messages that a delivery means by its key."""
    row = OutboxRow.get_or_none(server=server_id, id=delivery.id)
    if row and row.message is not None:
        return keys.messages_of(row)
    messages = keys.find(delivery.effect, key, using_at=delivery.committed_at)
    if isinstance(delivery.effect, effects.Delete) and row:
        # The key goes first, so that the game can tell this deletion from someone else's.
        _tie(row, messages)
        keys.assign(server_id, delivery.effect, key, [], 0)
    return messages


def _tie(row: OutboxRow, messages: Sequence[int]) -> None:
    OutboxRow(server=row.server, id=row.id, **keys.as_columns(messages)).save()


def erase_member(server_id: int, member: Member) -> None:
    for row in _rows(server_id):
        if (cleaned := effect_json.without_member(row.effect, member)) is None:
            row.delete_instance()
        elif cleaned != row.effect:
            row.effect = cleaned
            row.save()


def _gist(effect: Effect) -> int:
    if not isinstance(effect, effects.Post | effects.Answer | effects.DirectMessage):
        return 0
    content, place = effect.content, getattr(effect, "member_id", effect.channel_id)
    texts = [content.text, *(it for embed in content.embeds for it in (embed.title, embed.text))]
    shown = [effects.COUNTDOWN.sub("", escape(each)).strip() for each in texts]
    controls = [name for row in content.rows for name, _ in row]
    return crc32(ascii([place, effect.thread, shown, controls]).encode())


def _rows(server_id: int) -> Sequence[OutboxRow]:
    if not OutboxRow.get_or_none(server=server_id):  # the usual case, and far quicker to ask
        return ()
    return list(OutboxRow.filter(server=server_id).order_by(OutboxRow.id))
