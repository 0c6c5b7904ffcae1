"""These functions say what happens when a server, a channel or a game there comes or goes."""

from collections.abc import Collection
from functools import partial

from parlorbot.api import Failure, Reason, md, tr
from parlorbot.engine import last_played, matches, outbox_store, schedules, stopping, switching
from parlorbot.engine.effects import Content, DirectMessage, Post, SetRole, UseClient
from parlorbot.engine.events import CaughtUp, ServerOnline
from parlorbot.engine.faults import log
from parlorbot.engine.host import Host
from parlorbot.engine.places import Place
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.state import ServerState
from parlorbot.engine.timers import CATCHING_UP, SUSPENDED
from parlorbot.engine.transaction import Transaction
from parlorbot.storage import ownership
from parlorbot.storage.tables import MessageRow, OutboxRow

KEPT_DAYS = 30
"""A server that removed the bot has this many days to change its mind."""

_PLACELESS = (DirectMessage, SetRole, UseClient)
_UNHEARD = tr(
    "I was away, and couldn't read everything here. If a move got no answer, send it again."
)
_SUSPENDED = tr(
    "⏸️ {game} is running so slowly that it holds up other games, so I have paused it in this "
    "server for {minutes} minutes. Nothing is lost. Please tell whoever runs this bot."
)


def waiting(host: Host, state: ServerState) -> set[int]:
    """List the channels whose timers wait for missed messages, there or in a game's thread."""
    return {state.home_of(each) for each in state.claims if each in host.behind}


def wake(txn: Transaction) -> None:
    """Prepare for a server's first event since the bot started, or since an outage."""
    if not txn.state.stored:
        txn.state.update(stored=True)
        for name in txn.host.config.default_games:
            switching.enable(txn, name)
    state, behind = txn.state, waiting(txn.host, txn.state)
    if state.removed_at is not None:
        state.update(removed_at=None)
    if state.online:
        state.timers.pulse(txn.now)
    state.raise_replay_floors()
    state.timers.resume(txn.now)
    schedules.plan(state, txn.now)
    state.timers.release(CATCHING_UP, txn.now)
    state.timers.hold(CATCHING_UP, txn.now, lambda it: it.id.channel in behind)
    suspended = txn.host.suspensions.in_server(txn.server.id)  # a reload forgets the holds
    state.timers.hold(SUSPENDED, txn.now, lambda it: it.id.game in suspended)
    state.online, state.dropped_at = True, None
    txn.recovered = outbox_store.load(txn.server.id)


def announce_resumption(txn: Transaction, channels: Collection[int], only: str = "") -> None:
    for match in (each for each in txn.state.matches() if each.channel in channels):
        game = txn.state.running(match.game) if only in ("", match.game) else None
        is_there = txn.server.has_channel(match.parent or match.channel)
        if game and is_there and txn.state.is_on(match):
            stopping.notify(txn, game, "on_resume", match.id)


def catch_up(txn: Transaction, event: CaughtUp) -> None:
    """Go on with play in a channel whose missed messages have been handled."""
    txn.state.mark_handled(event.channel_id, event.read_up_to)
    # A move that was caught up may have closed its thread.
    places = (it.channel for it in txn.state.places.values() if it.thread == event.channel_id)
    home, behind = next(places, event.channel_id), waiting(txn.host, txn.state)
    txn.state.timers.release(CATCHING_UP, txn.now, lambda it: it.id.channel not in behind)
    announce_resumption(txn, {home} - behind)
    if event.unread:
        _report_unheard(txn, event.channel_id, event.unread)


def suspend(txn: Transaction, game: GameSpec, channel_id: int | None, seconds: int) -> None:
    txn.state.timers.hold(SUSPENDED, txn.now, lambda it: it.id.game == game.name)
    notice = Content(md(_SUSPENDED, game=game.title, minutes=seconds // 60))
    for each in dict.fromkeys(filter(None, [channel_id, *txn.state.held_by(game.name)])):
        txn.effects.append(Post(HOST.name, each, notice))


def end_suspension(txn: Transaction, game: GameSpec) -> None:
    txn.state.timers.release(SUSPENDED, txn.now, lambda it: it.id.game == game.name)
    for each in txn.state.held_by(game.name):
        back = md(tr("{game} is back. Play on!"), game=game.title)
        txn.effects.append(Post(HOST.name, each, Content(back)))
        announce_resumption(txn, [each], only=game.name)
    for each in [it for it in sorted(txn.state.claims) if txn.state.holder(it) == game.name]:
        _report_unheard(txn, each, "error")


def _report_unheard(txn: Transaction, channel_id: int, reason: Reason) -> None:
    game = txn.state.running(txn.state.holder(channel_id))
    if game and game.catches_up:
        txn.unsettled.add(channel_id)
        stopping.notify(txn, game, "on_failure", channel_id, Failure("catch_up", reason))
    elif game and game.replays_moves and reason != "message_gone":  # edited commands are answered
        txn.effects.append(Post(HOST.name, channel_id, Content(md(_UNHEARD))))


def has_arrival_work(state: ServerState, event: ServerOnline) -> bool:
    """False if `go_online` would do nothing, as in most servers, which spares a transaction."""
    needs_welcome = event.welcome_channel and not state.welcomed
    return bool(state.overrides or state.claims or state.places or needs_welcome)


def go_online(txn: Transaction, event: ServerOnline) -> None:
    # Channels deleted meanwhile. An archived thread is unlisted too, so go by its parent.
    parents = {at: it.parent_id for (_, at), it in txn.state.overrides.items()}
    parents |= {it.channel: it.parent for it in txn.state.matches()}
    for channel_id, parent_id in parents.items():
        if parent_id != 0 and not txn.server.has_channel(parent_id or channel_id):
            forget_channel(txn, channel_id)
    if event.welcome_channel and not txn.state.welcomed:
        txn.state.update(welcomed=True)
        for hook in txn.host.greeters:
            greet = partial(lambda hook, ctx: hook(ctx=ctx), hook)  # pluggy takes only keywords
            stopping.call_apart(txn, HOST, event.welcome_channel.id, "server_joined", greet)


def go_offline(txn: Transaction, removed: bool = False, may_resume: bool = False) -> None:
    if txn.state.online:
        txn.state.timers.pulse(txn.now)
        txn.state.dropped_at = txn.now if may_resume else None
    txn.state.online = False
    if removed and txn.state.removed_at is None:
        txn.state.update(welcomed=False, removed_at=txn.now)
        OutboxRow.delete().where(OutboxRow.server == txn.server.id).execute()


def expires_at(state: ServerState) -> float | None:
    return None if state.removed_at is None else state.removed_at + KEPT_DAYS * 24 * 3600


def erase(txn: Transaction) -> None:
    stopping.stop_all(txn, lambda game, channel_id: True)
    ownership.erase_server(txn.host.models, txn.server.id)
    txn.state, txn.host.wal_is_clean = ServerState(txn.host, txn.server.id), False
    txn.host.members.erased()
    txn.host.command_digests.erased(txn.server.id)
    log.info("erased a server that removed the bot", days_ago=KEPT_DAYS)


def forget_channel(txn: Transaction, channel_id: int) -> None:
    threads = [each.channel for each in txn.state.matches() if each.parent == channel_id]
    gone = [channel_id, *threads]
    stopping.stop_all(txn, lambda game, channel: channel in gone)
    for each in gone:
        txn.state.drop_overrides(each)
    for place in [each for each in txn.state.places.values() if each.channel in gone]:
        txn.state.drop_place(place.id)
    if thread := txn.state.thread_at(channel_id):
        _lose_thread(txn, thread)
    txn.effects = [e for e in txn.effects if e.channel_id not in gone or isinstance(e, _PLACELESS)]
    last_played.forget(txn.state, gone)
    MessageRow.delete().where(MessageRow.channel.in_(gone)).execute()


def _lose_thread(txn: Transaction, thread: Place) -> None:
    """Tell its game. If the match's only clock went with it, nothing else would ever end that."""
    had_clock = matches.has_timers(txn.state, thread.game, thread.match)
    matches.end(txn, thread.game, thread.id)
    if game := txn.state.running(thread.game):
        failure = Failure("thread", "target_gone", key=thread.name)
        stopping.notify(txn, game, "on_failure", thread.match, failure)
    is_on = any((it.game, it.id) == (thread.game, thread.match) for it in txn.state.matches())
    if had_clock and is_on and not matches.has_timers(txn.state, thread.game, thread.match):
        stopping.stop_game(txn, thread.game, thread.match)
