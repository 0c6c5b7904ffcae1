"""These functions turn a transaction's effects into deliveries, just before it commits."""

from typing import Any

from parlorbot.engine import keys, outbox_store
from parlorbot.engine.effects import (
    MAX_ROWS,
    Answer,
    Ask,
    Close,
    Delivery,
    DirectMessage,
    Edit,
    Effect,
    Post,
    Update,
    key_of,
)
from parlorbot.engine.events import AbsentServer
from parlorbot.engine.transaction import Transaction
from parlorbot.storage.tables import OutboxRow

_SHOWN = (Post, Answer, Edit, Update)


def prepare(txn: Transaction, changed_rows: bool) -> list[Delivery]:
    """Store the effects that matter, and hold the clocks that must wait for them."""
    txn.refuse_flood()
    txn.effects.sort(key=lambda each: isinstance(each, Close))  # a handler may release, then edit
    are_asides = not changed_rows and all(map(_is_reply, txn.effects))
    if txn.origin and txn.origin.clicked and txn.origin.clicked_id:
        _answer_click_with_edit(txn, txn.origin.clicked_id)
    when: dict[str, Any] = {"committed_at": txn.now, "newer_than": txn.newest_id}
    deliveries = [Delivery(each, is_aside=are_asides, **when) for each in txn.effects]
    if not are_asides and txn.state.stored and txn.state.removed_at is None:
        for each in deliveries:
            if outbox_store.matters(each.effect):
                each.id = next(txn.host.delivery_ids)
                outbox_store.save(txn.server.id, each)
    for member in txn.erased:
        outbox_store.erase_member(txn.server.id, member)
    if isinstance(txn.server, AbsentServer):
        txn.state.online = False  # so that they are loaded when it is back
        return []
    deliveries = txn.recovered + deliveries
    for each in deliveries:
        if each.id and isinstance(each.effect, _SHOWN):
            each.starts_clock = _hold_clocks(txn, each)
    return deliveries


def _answer_click_with_edit(txn: Transaction, message_id: int) -> None:
    """Send an edit of the clicked message as the click's answer, which no limit holds up."""
    if any(isinstance(each, Answer | Ask | Update) for each in txn.effects):
        return
    for number, edit in enumerate(txn.effects):
        if type(edit) is not Edit or len(edit.content.rows) > MAX_ROWS:
            continue
        is_alone = sum(key_of(each) == edit.key for each in txn.effects) == 1
        is_quiet = not OutboxRow.get_or_none(server=txn.server.id, game=edit.game, key=edit.key)
        if is_alone and is_quiet and keys.find(edit, edit.key, txn.now) == [message_id]:
            details = edit.game, edit.channel_id, edit.content, message_id, edit.key
            txn.effects[number] = Update(*details, match=edit.match, thread=edit.thread)


def _hold_clocks(txn: Transaction, delivery: Delivery) -> bool:
    """Hold the raced timers that this event has set or resumed, in the delivery's channel."""
    place = delivery.effect.channel_id, delivery.effect.game, txn.now
    return txn.state.timers.hold(
        delivery.id, txn.now, lambda it: (it.id.channel, it.id.game, it.alive_at) == place
    )


def _is_reply(effect: Effect) -> bool:
    match effect:
        case Answer(key=None) | Ask() | Update() | Post(key=None, reply_to=int()):
            return True
    return isinstance(effect, DirectMessage) and effect.if_closed is not None
