"""These functions switch a game on or off in a server, and tell it of changed settings."""

from parlorbot.api import Settings
from parlorbot.engine import schedules, stopping
from parlorbot.engine.places import nowhere
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.transaction import Transaction


def enable(txn: Transaction, name: str) -> None:
    was_on = txn.state.runs(name)
    txn.state.switch(name, True)
    txn.commands_changed = True
    if (game := txn.state.running(name)) and not was_on:
        schedules.plan(txn.state, txn.now)
        stopping.notify(txn, game, "on_enable", nowhere(txn.server.id))


def disable(txn: Transaction, name: str) -> None:
    stopping.stop_all(txn, lambda game, channel_id: game == name)
    txn.state.timers.drop_where(lambda timer: timer.game == name)
    txn.state.switch(name, False)
    txn.commands_changed = True


def announce_settings(txn: Transaction, game: GameSpec, before: Settings) -> None:
    for channel_id in txn.state.held_by(game.name):
        txn.touch(game, channel_id)
    if txn.state.runs(game.name) and txn.state.settings(game) != before:
        schedules.plan(txn.state, txn.now)
        stopping.notify(txn, game, "on_settings", nowhere(txn.server.id), before)
