"""These functions say what happens when a server or one of its channels comes or goes."""

from functools import partial

from parlorbot.engine import stopping
from parlorbot.engine.effects import DirectMessage, SetRole, UseClient
from parlorbot.engine.events import ServerOnline
from parlorbot.engine.faults import log
from parlorbot.engine.spec import HOST
from parlorbot.engine.state import ServerState
from parlorbot.engine.transaction import Transaction
from parlorbot.storage import ownership
from parlorbot.storage.tables import MessageRow

KEPT_DAYS = 30
"""A server that removed the bot has this many days to change its mind."""

_PLACELESS = (DirectMessage, SetRole, UseClient)


def wake(txn: Transaction) -> None:
    """Prepare for a server's first event since the bot started, or since an outage."""
    if not txn.state.stored:
        txn.state.store()
    if txn.state.removed_at is not None:
        txn.state.update(removed_at=None)
    txn.state.raise_replay_floors()
    txn.state.timers.resume(txn.now)
    txn.state.online = True


def announce_resumption(txn: Transaction) -> None:
    for channel_id, claim in sorted(txn.state.claims.items()):
        game = txn.state.running(claim.game)
        if game and txn.server.has_channel(claim.parent_id or channel_id):
            stopping.notify(txn, game, "on_resume", channel_id)


def go_online(txn: Transaction, event: ServerOnline) -> None:
    # Channels deleted meanwhile. An archived thread is unlisted too, so go by its parent.
    for channel_id, claim in list(txn.state.claims.items()):
        if not txn.server.has_channel(claim.parent_id or channel_id):
            forget_channel(txn, channel_id)
    for channel_id, message_id in event.caught_up.items():
        txn.state.mark_handled(channel_id, message_id)
    txn.commands_changed = True
    if event.welcome_channel and not txn.state.welcomed:
        txn.state.update(welcomed=True)
        for hook in txn.host.greeters:
            greet = partial(lambda hook, ctx: hook(ctx=ctx), hook)  # pluggy takes only keywords
            stopping.call_apart(txn, HOST, event.welcome_channel.id, "server_joined", greet)


def go_offline(txn: Transaction, removed: bool) -> None:
    if txn.state.online and txn.state.timers.has_raced():
        txn.state.timers.pulse(txn.now)
    txn.state.online = False
    if removed and txn.state.removed_at is None:
        txn.state.update(welcomed=False, removed_at=txn.now)


def expires_at(state: ServerState) -> float | None:
    return None if state.removed_at is None else state.removed_at + KEPT_DAYS * 24 * 3600


def erase(txn: Transaction) -> None:
    for channel_id in {*txn.state.claims, *(timer.channel for timer in txn.state.timers.ids())}:
        stopping.clear_channel(txn, channel_id)
    ownership.erase_server(txn.host.models, txn.server.id)
    txn.state, txn.erased = ServerState(txn.host, txn.server.id), True
    log.info("erased a server that removed the bot", days_ago=KEPT_DAYS)


def forget_channel(txn: Transaction, channel_id: int) -> None:
    threads = [held for held, claim in txn.state.claims.items() if claim.parent_id == channel_id]
    gone = [channel_id, *threads]
    for each in gone:
        stopping.clear_channel(txn, each)
    txn.effects = [e for e in txn.effects if e.channel_id not in gone or isinstance(e, _PLACELESS)]
    MessageRow.delete().where(MessageRow.channel.in_(gone)).execute()
