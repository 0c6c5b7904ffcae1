"""This module decides, from memory alone, what an event should run. Most chatter runs nothing."""

import math
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

from parlorbot.api import Channel, Context, Permission, Refused, md, tr
from parlorbot.commands import arguments, names
from parlorbot.commands.names import Call
from parlorbot.commands.signatures import Command, Replies
from parlorbot.engine import events, forms, keys, matches, saying, servers, stopping
from parlorbot.engine.callbacks import CustomId, accepts, call_handler, wanted_by
from parlorbot.engine.context import EventContext
from parlorbot.engine.host import Host
from parlorbot.engine.places import unscoped
from parlorbot.engine.spec import GameSpec, Listener
from parlorbot.engine.state import ServerState
from parlorbot.engine.text_commands import find_text
from parlorbot.engine.transaction import Transaction

STALE_BUTTON = tr("That button has expired. Use the command again to get a fresh one.")
MATCH_OVER = tr("That match is over. Start a new one to play again.")


class Missed(Exception):
    """A command was sent while the bot was away, and is no longer carried out."""


class Job(NamedTuple):
    """A job is what to run in one transaction, and on whose behalf."""

    run: Callable[[Transaction], object]
    game: GameSpec | None = None
    channel_id: int | None = None
    replies: Replies = "quiet"
    moves_cursor: bool = True
    """False if its message could never be replayed, which saves a write."""


def route(event: events.Event, host: Host, state: ServerState, now: float) -> Job | None:
    """Choose the event's job. Raises `Refused` where the answer needs no handler."""
    job = _choose(event, host, state, now)
    if not host.config.message_content:
        job = _without_content(job, event, host, state)
    if job and job.game and host.gates and hasattr(event, "origin") and not job.game.always_on:
        return job._replace(run=partial(_through_gates, job.game, job.run))
    return job


def _without_content(
    job: Job | None, event: events.Event, host: Host, state: ServerState
) -> Job | None:
    """Show what was given to `/say`, and keep from a game what Discord has left empty."""
    if not isinstance(event, events.MessagePosted):
        return None if saying.is_blank(event, state) else job
    text, channel_id = event.message.text, event.origin.channel.id
    holder = state.running(state.holder(channel_id))
    is_awaited = bool(holder and holder.reads_chat)
    if event.origin.is_said:
        is_command = names.command_line(text, state.prefix, host.bot_id)
        if not (job and job.game and text and (is_awaited or is_command)):
            raise Refused(md(saying.NOBODY_LISTENS))
        is_secret = bool(is_command) and job.replies == "private"
        show = partial(saying.show, job.game, job.run, text, is_secret)
        return job._replace(run=show, moves_cursor=False)
    if text or not is_awaited:
        return job
    advice = Job(saying.advise_writer, channel_id=channel_id, moves_cursor=False)
    return None if event.origin.missed else advice


def _through_gates(game: GameSpec, run: Callable[[Transaction], object], txn: Transaction) -> None:
    origin = txn.acting()
    for tool, gate in txn.host.gates:
        # Nobody has seen a `/say` that is turned away, so it is answered in private.
        with txn.without_message() if origin.is_said else nullcontext():
            verdict = gate(EventContext(txn, tool, origin.channel, "quiet"), game.name)
        if verdict == "forgive":
            txn.unsettled.add(origin.channel.id)
        if verdict is False or verdict == "forgive":
            return
    run(txn)


def _choose(event: events.Event, host: Host, state: ServerState, now: float) -> Job | None:
    match event:
        case events.MessagePosted():
            return _message(event, host, state)
        case events.SlashCommand():
            command = find_slash(event, host, state)
            usage = command.usage(command.slash_name)
            return _command(host, command, event.origin, lambda: event.options, usage)
        case events.Click():
            return _click(event, host, state)
        case events.MessageEdited():
            holder = state.running(state.holder(event.channel_id))
            return _listen(holder, event.channel_id, "on_edit", event.message_id, text=event.text)
        case events.MessageDeleted():
            holder = state.running(state.holder(event.channel_id))
            if state.has_matches_in(event.channel_id):
                return Job(partial(_deleted_beside_matches, event, holder))
            return _listen(holder, event.channel_id, "on_delete", event.message_id)
        case events.WebhookPosted():
            holder = state.running(state.holder(event.channel_id))
            return _listen(holder, event.channel_id, "on_webhook", event.message)
        case events.EffectFailed():
            return _failure(event, state)
        case events.ChannelDeleted():
            return Job(partial(servers.forget_channel, channel_id=event.channel_id))
        case events.ServerOnline() if servers.has_arrival_work(state, event):
            return Job(partial(servers.go_online, event=event))
        case events.ServerOffline():
            return Job(
                partial(servers.go_offline, removed=event.removed, may_resume=event.may_resume)
            )
        case events.CaughtUp():
            return Job(partial(servers.catch_up, event=event))
        case events.Erasure():
            return Job(partial(stopping.forget_member, member_id=event.member_id))
        case events.Tick() if now >= (servers.expires_at(state) or math.inf):
            return Job(servers.erase)
        case events.Tick(server=events.AbsentServer()):
            return Job(servers.go_offline)
        case events.Tick() if state.online and state.timers.racing_in():
            return Job(lambda txn: txn.state.timers.pulse(txn.now))
    return None


def find_slash(event: events.SlashCommand, host: Host, state: ServerState) -> Command:
    command = host.slash_commands.get(event.path)
    if command and state.runs(command.game):
        return command
    advice = md(" {}", md(tr("See `/help` for what is on."))) if state.runs("help") else ""
    if command is None:
        raise Refused(md(tr("That command is no longer here.")) + advice)
    off = md(tr("{game} is switched off in this server."), game=host.title(command.game))
    raise Refused(off + advice)


def admit(
    txn: Transaction, game: GameSpec, managers: bool, replies: Replies, place_id: int = 0
) -> Context:
    """Check that the member may do this. Discord's own hiding of commands is not relied on."""
    ctx = EventContext(txn, game, place_id or txn.acting().channel, replies)
    if managers and not ctx.is_manager:
        if role := ctx.settings.manager_role:
            either = tr("To do that, you need the **Manage Server** permission or the {role} role.")
            raise Refused(md(either, role=md("<@&{}>", role)))
        raise Refused(md(tr("To do that, you need the **Manage Server** permission.")))
    return ctx


def _message(event: events.MessagePosted, host: Host, state: ServerState) -> Job | None:
    text, channel_id = event.message.text, event.origin.channel.id
    if names.command_line(text, state.prefix, host.bot_id):
        try:
            call = find_text(event, host, state)
        except Refused:
            if event.origin.missed:
                raise Missed from None
            raise
        return _text_command(host, call, event, state.prefix) if call else None
    holder = state.running(state.holder(channel_id))
    is_heard = not event.origin.missed or (state.catches_up(channel_id) and not event.edited)
    as_chat = _listen(holder, channel_id, "on_message", event.message) if is_heard else None
    call = names.find_unprefixed(holder.commands, text) if holder else None
    if holder is None or call is None:
        return as_chat
    command, as_command = call.command, _text_command(host, call, event, "")

    def run(txn: Transaction) -> None:
        # Without the prefix, "leave" is a command and "leave me alone" is chat.
        ctx = EventContext(txn, holder, event.origin.channel)
        if (
            command.unprefixed
            and command.unprefixed(ctx)
            and arguments.fits(command, call.arguments)
        ):
            as_command.run(txn)
        elif as_chat:
            as_chat.run(txn)

    return as_command._replace(run=run)


def _text_command(host: Host, call: Call, event: events.MessagePosted, prefix: str) -> Job:
    if not call.command.typed:
        return Job(
            partial(_point_to_slash, call.command),
            channel_id=event.origin.channel.id,
            game=host.specs[call.command.game],
        )
    usage = call.command.usage(call.command.slash_name if host.say_name else prefix + call.name)
    given = partial(arguments.split_line, call.command, call.arguments, event.uploads, usage)
    job = _command(host, call.command, event.origin, given, usage)
    if event.origin.missed and (event.edited or not call.command.catch_up):
        return job._replace(run=_miss)
    return job


def _point_to_slash(command: Command, txn: Transaction) -> None:
    ctx = EventContext(txn, txn.host.specs[command.game], txn.acting().channel)
    advice = tr("{player}, that didn't count. Use {command}, where only you see it.")
    words = md(advice, player=ctx.member, command=ctx.mention_command(command.handler))
    if txn.acting().is_said:  # nobody has seen it so far
        raise Refused(words)
    if ctx.message and ctx.bot_can(Permission.MANAGE_MESSAGES):
        ctx.delete(ctx.message)  # it may hold a secret
    ctx.post(words)


def _miss(txn: Transaction) -> None:
    raise Missed


def _command(
    host: Host, command: Command, origin: events.Origin, given: Callable[[], Any], usage: str
) -> Job:
    game = host.specs[command.game]

    def run(txn: Transaction) -> None:
        ctx = admit(txn, game, command.managers, command.replies)
        values = arguments.convert(command, given(), txn, usage)
        if not command.managers:  # a command aimed at a channel may be given from anywhere
            aimed_at = (value for value in values.values() if isinstance(value, Channel))
            txn.check_allowed(game, next(aimed_at, ctx.channel))
        call_handler(command.handler, ctx, **values)

    return Job(run, game, origin.channel.id, command.replies)


def _click(event: events.Click, host: Host, state: ServerState) -> Job:
    if event.refusal:
        raise Refused(event.refusal)
    button = CustomId.decode(event.custom_id)
    game = state.running(button.game) if button else None
    if not (button and game and button.generation == state.generation(game.name)):
        raise Refused(STALE_BUTTON)
    if button.handler == forms.OPENER:
        raise Refused(forms.EXPIRED)
    place = state.places.get(button.place)
    if button.place and not (place and place.is_open):
        raise Refused(MATCH_OVER)
    declared = game.buttons.get(button.handler)
    args = button.args if event.picks is None else (*button.args, event.picks)
    if not (declared and accepts(declared.handler, args, forms.field_names(event.answers or ()))):
        raise Refused(STALE_BUTTON)

    def run(txn: Transaction) -> None:
        ctx = admit(txn, game, declared.managers, declared.replies, place.id if place else 0)
        if not (declared.managers or event.origin.in_dm):
            txn.check_allowed(game, ctx.channel)
        is_form = event.answers is not None
        values = forms.read(txn, declared.handler, button, event.answers or {}) if is_form else {}
        call_handler(declared.handler, ctx, *args, **values)

    return Job(run, game, event.origin.channel.id, declared.replies)


def _failure(event: events.EffectFailed, state: ServerState) -> Job | None:
    """Tell the thread or the match that it came from, unless that match is over."""
    is_about_thread = event.failure.action == "thread"
    thread = None if is_about_thread else state.places.get(event.thread)
    where = thread.id if thread else event.match or event.channel_id
    job = _listen(state.running(event.game), where, "on_failure", event.failure)
    if job is None or (event.match and event.match not in state.places):
        return None

    def run(txn: Transaction) -> None:
        if is_about_thread and event.failure.key:  # given up first, so that it can be opened anew
            matches.note_opened(txn.state, event.thread, None)
        job.run(txn)

    return job._replace(run=run)


def _deleted_beside_matches(
    event: events.MessageDeleted, holder: GameSpec | None, txn: Transaction
) -> None:
    """Tell the channel's holder, and the shared match whose message it was."""
    row = keys.find_by_message(event.channel_id, event.message_id)
    match = txn.state.places.get(unscoped(row.key)[0]) if row else None
    if holder:
        stopping.notify(txn, holder, "on_delete", event.channel_id, event.message_id)
    if match and (game := txn.state.running(match.game)):
        stopping.notify(txn, game, "on_delete", match.id, event.message_id)


def _listen(
    game: GameSpec | None, channel_id: int, event: Listener, argument: Any, **optional: object
) -> Job | None:
    if game is None or event not in game.listeners:
        return None

    def run(txn: Transaction) -> None:
        ctx = EventContext(txn, game, txn.origin.channel if txn.origin else channel_id)
        for handler in game.listeners[event]:
            call_handler(handler, ctx, argument, **wanted_by(handler, optional))

    return Job(run, game, channel_id, moves_cursor=game.replays_moves)
