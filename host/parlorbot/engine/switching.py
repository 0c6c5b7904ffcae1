"""These functions switch a game on or off in a server, and change its settings."""

from parlorbot.api import Channel
from parlorbot.engine import schedules, stopping
from parlorbot.engine.places import nowhere
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.transaction import Transaction


def enable(txn: Transaction, name: str) -> None:
    was_on = txn.state.runs(name)
    txn.state.switch(name, True)
    txn.commands_changed = True
    if (game := txn.state.running(name)) and not was_on:
        schedules.plan(txn.state, txn.now)
        stopping.notify(txn, game, "on_enable", nowhere(txn.server.id))


def disable(txn: Transaction, name: str) -> None:
    if held := txn.state.held_by(name):
        txn.state.choose(HOST, f"{name} was in", " ".join(map(str, held)))
    stopping.stop_all(txn, lambda game, channel_id: game == name)
    txn.state.timers.drop_where(lambda timer: timer.game == name)
    txn.state.switch(name, False)
    txn.commands_changed = True


def former_channels(txn: Transaction, name: str) -> list[int]:
    """List the channels that a game last had to leave because it was switched off."""
    return [int(each) for each in (txn.state.recall(f"{name} was in") or "").split()]


def change_setting(
    txn: Transaction, game: GameSpec, name: str, text: str | None, channel: Channel | None
) -> None:
    """Store a server's or a channel's setting, and tell the game if that changes anything."""
    before = txn.state.settings(game, channel)
    if channel:
        txn.state.override(game, channel, name, text)
    else:
        txn.state.choose(game, name, text)
    for channel_id in txn.state.held_by(game.name):
        txn.touch(game, channel_id)
    if txn.state.runs(game.name) and txn.state.settings(game, channel) != before:
        schedules.plan(txn.state, txn.now)
        where = channel.id if channel else nowhere(txn.server.id)
        stopping.notify(txn, game, "on_settings", where, before)
