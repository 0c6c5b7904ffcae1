"""These functions stop a game in a channel, or take a member out of it, even if it is broken."""

from parlorbot.api import Member
from parlorbot.engine.context import EventContext
from parlorbot.engine.faults import GAME_FAULTS, report
from parlorbot.engine.host import Hook
from parlorbot.engine.spec import GameSpec, Listener
from parlorbot.engine.transaction import Transaction
from parlorbot.storage import ownership
from parlorbot.storage.faults import is_storage_fault
from parlorbot.storage.model import database


def stop_game(txn: Transaction, game_name: str, channel_id: int) -> None:
    """Let a game tidy up in a channel, then drop its timers and its claim there."""
    if txn.state.runs(game_name):
        notify(txn, txn.host.specs[game_name], "on_stop", channel_id)
    txn.state.timers.drop_where(lambda it: (it.game, it.channel) == (game_name, channel_id))
    if txn.state.holder(channel_id) == game_name:
        txn.state.release(channel_id)
    txn.topics.add(channel_id)


def clear_channel(txn: Transaction, channel_id: int) -> None:
    """Stop the channel's holder, and any game that is only waiting on a timer there."""
    if holder := txn.state.holder(channel_id):
        stop_game(txn, holder, channel_id)
    for game_name in sorted({it.game for it in txn.state.timers.ids() if it.channel == channel_id}):
        stop_game(txn, game_name, channel_id)


def forget_member(txn: Transaction, member_id: int) -> None:
    """Erase a member from this server's data, once its running games have let go of them."""
    for channel_id, claim in sorted(txn.state.claims.items()):
        game = txn.host.specs.get(claim.game)
        still_held = txn.state.holder(channel_id) == claim.game
        if game and still_held and not notify(txn, game, "on_forget", channel_id, member_id):
            stop_game(txn, game.name, channel_id)
    txn.state.timers.drop_naming(member_id)
    txn.erased.append(txn.member(member_id) or Member(member_id, str(member_id), str(member_id)))
    ownership.erase_member(txn.host.models, txn.server.id, member_id)


def notify(txn: Transaction, game: GameSpec, event: Listener, channel: int, *args: object) -> bool:
    """Call a game's listeners. False if one failed, which undoes only what that one did."""
    what, handlers = event.removeprefix("on_"), game.listeners.get(event, ())
    return all([call_apart(txn, game, channel, what, each, *args) for each in handlers])  # noqa: C419


def call_apart(
    txn: Transaction, game: GameSpec, channel: int, what: str, run: Hook, *args: object
) -> bool:
    """Call a handler in a transaction of its own within `txn`. False if it failed."""
    inner = Transaction(txn.host, txn.state, txn.server, txn.now, None)
    try:
        with database.atomic(), txn.host.watchdog.watching(game.name, txn.server.id):
            run(EventContext(inner, game, channel), *args)
    except GAME_FAULTS as error:
        if is_storage_fault(error):
            raise
        reference = report(error, f"{what} handler failed", game=game.name, channel=channel)
        txn.failures.append(reference)
        return False
    txn.state = inner.state
    txn.effects += inner.effects
    txn.topics |= inner.topics
    txn.commands_changed |= inner.commands_changed
    return True
