"""These functions keep each effect that matters in the database, until it has been delivered."""

import json
import re
from collections.abc import Sequence
from itertools import count
from time import time_ns

from peewee import fn

from parlorbot.api import Member, escape
from parlorbot.engine import delivery_store, effect_json, effects
from parlorbot.engine.effects import Delivery, Effect, key_of
from parlorbot.storage.tables import OutboxRow


def new_ids() -> "count[int]":
    """Count from above any stored id. An id is also a nonce, so other runs' must differ."""
    return count(max(time_ns(), (OutboxRow.select(fn.MAX(OutboxRow.id)).scalar() or 0) + 1))


def matters(effect: Effect) -> bool:
    """False for what can't be sent after a restart, and for a routine reaction."""
    is_passing = isinstance(effect, effects.UseClient) or getattr(effect, "routine", False)
    return effects.is_public(effect) and not is_passing


def as_post(answer: effects.Answer) -> effects.Post:
    return effects.Post(answer.game, answer.channel_id, answer.content, answer.key)


def save(server_id: int, delivery: Delivery) -> None:
    effect = delivery.effect
    stored = as_post(effect) if isinstance(effect, effects.Answer) else effect
    delivery.stored_as = effect_json.dump(stored)
    place = {"channel": effect.channel_id, "game": effect.game, "key": key_of(effect)}
    row = {"id": delivery.id, "effect": delivery.stored_as, "after": delivery.after}
    OutboxRow.create(server=server_id, **place, **row)


def load(server_id: int) -> list[Delivery]:
    loaded = []
    for row in _rows(server_id):
        delivery = Delivery(effect_json.load(row.effect), row.id, row.after, row.effect)
        delivery.may_be_sent, delivery.is_passed = True, row.message is not None
        loaded.append(delivery)
    return loaded


def finish(server_id: int, delivery: Delivery, message_id: int | None) -> None:
    """Remove a delivery's row. A post gives its message's id, or 0 if it was no longer wanted."""
    effect, key = delivery.effect, key_of(delivery.effect)
    place = effect.channel_id, effect.game, key
    OutboxRow.delete_by_id((server_id, delivery.id))
    if message_id is None:
        return
    for row in _rows(server_id):
        # One that was passed in the queue still means the key's earlier message.
        is_passed = row.id < delivery.id and row.message is None
        if key and is_passed and (row.channel, row.game, row.key) == place:
            row.message = delivery_store.find_message(effect, key) or 0
        if row.effect == delivery.stored_as:  # it must not take this message for its own
            row.after = max(row.after, message_id)
        row.save()
    if key:
        delivery_store.set_message(server_id, effect, key, message_id)


def locate(server_id: int, delivery: Delivery, key: str) -> int | None:
    """Find the message that a delivery means by its key."""
    row = OutboxRow.get_or_none(server=server_id, id=delivery.id)
    if row and row.message is not None:
        return int(row.message)
    message_id = delivery_store.find_message(delivery.effect, key)
    if isinstance(delivery.effect, effects.Delete) and row:
        # The key goes first, so that the game can tell this deletion from someone else's.
        row.message = message_id or 0
        row.save()
        delivery_store.set_message(server_id, delivery.effect, key, 0)
    return message_id


def erase_member(server_id: int, member: Member) -> None:
    """Make a member's mentions "Someone", and remove any row that would still name them."""
    spellings = (each for name in (member.name, member.username) for each in (name, escape(name)))
    names = "|".join(re.escape(json.dumps(each)[1:-1]) for each in spellings)
    for row in _rows(server_id):
        stored = json.loads(row.effect.replace(member.mention, "Someone"))
        if content := stored.get("content"):
            content["ping"] = [each for each in content["ping"] if each != member.id]
        row.effect = json.dumps(stored)
        if re.search(rf"{member.id}|(?:\\n|\W)(?:{names})\W", row.effect):
            row.delete_instance()
        else:
            row.save()


def _rows(server_id: int) -> Sequence[OutboxRow]:
    if not OutboxRow.get_or_none(server=server_id):  # the usual case, and far quicker to ask
        return ()
    return list(OutboxRow.filter(server=server_id).order_by(OutboxRow.id))
