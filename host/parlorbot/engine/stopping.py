"""These functions stop a game in a channel, or take a member out of it, even if it is broken."""

from collections.abc import Callable, Container
from functools import partial

from parlorbot.api import Member
from parlorbot.engine import matches
from parlorbot.engine.callbacks import wanted_by
from parlorbot.engine.context import EventContext
from parlorbot.engine.faults import GAME_FAULTS, report
from parlorbot.engine.host import Hook
from parlorbot.engine.places import nowhere, unscoped
from parlorbot.engine.spec import GameSpec, Listener
from parlorbot.engine.transaction import Transaction
from parlorbot.storage import ownership
from parlorbot.storage.faults import is_storage_fault
from parlorbot.storage.model import database


def stop_game(txn: Transaction, game_name: str, match_id: int) -> None:
    """Let a game tidy up in a channel or a shared match, then take away all that it has there."""
    is_channel = match_id > 0
    if txn.state.runs(game_name):
        notify(txn, txn.host.specs[game_name], "on_stop", match_id)
    matches.end(txn, game_name, match_id)
    if is_channel:
        ours = (game_name, match_id, 0)
        txn.state.timers.drop_where(lambda it: (it.game, it.channel, unscoped(it.key)[0]) == ours)
        if txn.state.holder(match_id) == game_name:
            txn.state.release(match_id)
        txn.topics.add(match_id)


def stop_all(txn: Transaction, which: Callable[[str, int], bool]) -> None:
    """Stop what `which(game, channel_id)` picks: matches, and games that only wait on a timer."""
    for match in txn.state.matches():
        if which(match.game, match.channel) and txn.state.is_on(match):
            stop_game(txn, match.game, match.id)
    for game, channel_id in sorted({(it.game, it.channel) for it in txn.state.timers.ids()}):
        if channel_id > 0 and which(game, channel_id):
            stop_game(txn, game, channel_id)


def withdraw(txn: Transaction, member_id: int, games: Container[str], *, erased: bool) -> None:
    """Have these games' matches go on without a member. One that fails to is stopped."""
    for match in txn.state.matches():
        if match.game in games and txn.state.is_on(match):
            game = txn.host.specs[match.game]
            listeners = game.listeners.get("on_forget", ())
            calls = (partial(it, **wanted_by(it, {"erased": erased})) for it in listeners)
            if False in [call_apart(txn, game, match.id, "forget", it, member_id) for it in calls]:
                stop_game(txn, game.name, match.id)


def forget_member(txn: Transaction, member_id: int) -> None:
    """Erase a member from this server's data, once its running games have let go of them."""
    withdraw(txn, member_id, txn.host.specs, erased=True)
    for tool in txn.host.always_on.values():
        notify(txn, tool, "on_forget", nowhere(txn.server.id), member_id)
    txn.state.timers.drop_naming(member_id)
    for thread in [each for each in txn.state.places.values() if str(member_id) in each.name]:
        matches.end(txn, thread.game, thread.id)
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
            inner.refuse_flood()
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
