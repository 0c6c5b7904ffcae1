"""These functions read and change the stored chains."""

from parlorbot import kit
from parlorbot.kit.chains import Position
from parlorbot_snake.models import Chain, UsedWord
from parlorbot_snake.rules import Move

RESTORABLE = 10
"""Dismay after a break ("nooo", "why") makes and breaks little chains before a manager comes."""


def current(channel_id: int) -> Chain:
    """Every Snake channel has one, from the moment it is added."""
    return Chain.get(channel=channel_id, is_current=True)


def previous(channel_id: int) -> Chain | None:
    return next(iter(ended(channel_id)), None)


def ended(channel_id: int) -> list[Chain]:
    """The latest first."""
    return list(Chain.filter(channel=channel_id, is_current=False).order_by(-Chain.id))


def ensure(server_id: int, channel_id: int) -> Chain:
    chain: Chain = Chain.get_or_create(server=server_id, channel=channel_id, is_current=True)[0]
    return chain


def position(chain: Chain, word: str) -> Position:
    used = UsedWord.get_or_none(chain=chain.id, word=word) is not None
    return Position(chain.next_letter, chain.last_player, used)


def extend(chain: Chain, move: Move, message_id: int, is_repeat: bool) -> None:
    kit.chains.extend(chain, move.word, move.player, message_id, move.sent_at)
    chain.length += 1
    chain.save()
    if not is_repeat:
        UsedWord.create(chain=chain.id, word=move.word)


def end(chain: Chain, broken_by: Move | None = None) -> None:
    """Put the chain aside and start an empty one. An empty chain has nothing to end."""
    if not chain.length:
        return
    for forgotten in ended(chain.channel)[RESTORABLE - 1 :]:
        forgotten.delete_instance()
    chain.is_current = False
    if broken_by:
        chain.broken_at, chain.broken_by = broken_by.sent_at, broken_by.player
    chain.save()
    Chain.create(server=chain.server, channel=chain.channel, earlier_record=chain.record)


def restore(old: Chain, in_place_of: Chain, now: float) -> None:
    if in_place_of.record > old.length:
        old.earlier_record = in_place_of.record
    old.prior_letter, old.prior_player = in_place_of.next_letter, in_place_of.last_player
    old.changed_at = now
    in_place_of.delete_instance()
    old.is_current, old.broken_at, old.broken_by = True, None, None
    old.save()
