"""What the host does when a server or one of its channels comes or goes."""

from parlorbot.engine.events import ServerOnline
from parlorbot.engine.switchboard import Switchboard
from parlorbot.engine.tables import CommandsRow, MessageRow
from parlorbot.engine.transaction import Transaction


def wake(txn: Transaction) -> None:
    """Runs before a server's first event since the bot started, or since an outage."""
    if not txn.state.stored:
        txn.state.store()
    txn.state.timers.resume(txn.now)
    txn.state.online = True


def arrive(txn: Transaction, event: ServerOnline) -> None:
    # Channels deleted meanwhile. An archived thread is unlisted too, so go by its parent.
    for channel_id, claim in list(txn.state.claims.items()):
        if not txn.server.has_channel(claim.parent_id or channel_id):
            forget_channel(txn, channel_id)
    txn.topics.update(txn.state.claims)
    txn.commands_changed = True
    if event.welcome_channel and not txn.state.welcomed:
        txn.state.set_welcomed(True)
        txn.host.welcome(txn.context(txn.host.builtins["help"], event.welcome_channel))


def depart(txn: Transaction, removed: bool) -> None:
    if txn.state.online and txn.state.timers.has_raced():
        txn.state.timers.pulse(txn.now)
    txn.state.online = False
    if removed:
        txn.state.set_welcomed(False)
        CommandsRow.delete_by_id(txn.server.id)


def forget_channel(txn: Transaction, channel_id: int) -> None:
    threads = [held for held, claim in txn.state.claims.items() if claim.parent_id == channel_id]
    gone = [channel_id, *threads]
    for each in gone:
        Switchboard(txn).release(each)
    txn.state.timers.drop_where(lambda timer: timer.channel in gone)
    MessageRow.delete().where(MessageRow.channel.in_(gone)).execute()
