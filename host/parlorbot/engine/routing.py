"""This module decides, from memory alone, what an event should run. Most chatter runs nothing."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from parlorbot.api import Channel, Context, GameError, Refused, md
from parlorbot.commands import arguments, names
from parlorbot.commands.names import Call
from parlorbot.commands.signatures import Command, Replies
from parlorbot.engine import events, servers, stopping
from parlorbot.engine.callbacks import CustomId, accepts
from parlorbot.engine.context import EventContext
from parlorbot.engine.faults import log
from parlorbot.engine.host import Host
from parlorbot.engine.spec import GameSpec, Listener
from parlorbot.engine.state import ServerState
from parlorbot.engine.text_commands import find_text
from parlorbot.engine.timers import Timer
from parlorbot.engine.transaction import Transaction

STALE_BUTTON = "That button has expired. Use the command again to get a fresh one."


class Missed(Exception):
    """A command was sent while the bot was away, and is no longer carried out."""


class Job(NamedTuple):
    """A job is what to run in one transaction, and on whose behalf."""

    run: Callable[[Transaction], None]
    game: GameSpec | None = None
    channel_id: int | None = None
    replies: Replies = "quiet"
    moves_cursor: bool = True
    """False if its message could never be replayed, which saves a write."""


def route(event: events.Event, host: Host, state: ServerState, now: float) -> Job | None:
    """Choose the event's job. Raises `Refused` where the answer needs no handler."""
    match event:
        case events.MessagePosted():
            return _message(event, host, state)
        case events.SlashCommand():
            command = find_slash(event, host, state)
            usage = command.usage(command.slash_name)
            return _command(host, command, event.origin, lambda: event.options, usage)
        case events.Click():
            return _click(event, host, state)
        case events.MessageEdited() | events.MessageDeleted():
            listener: Listener = "on_edit" if type(event) is events.MessageEdited else "on_delete"
            holder = state.running(state.holder(event.channel_id))
            return _listen(holder, event.channel_id, listener, event.message_id)
        case events.EffectFailed():
            return _listen(state.running(event.game), event.channel_id, "on_failure", event.failure)
        case events.ChannelDeleted():
            return Job(partial(servers.forget_channel, channel_id=event.channel_id))
        case events.ServerOnline():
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


def timer_job(timer: Timer, host: Host) -> Job:
    game = host.specs[timer.id.game]

    def fire(txn: Transaction) -> None:
        txn.state.timers.drop(timer.id)
        declared, ctx = game.timers.get(timer.id.name), EventContext(txn, game, timer.id.channel)
        if declared and accepts(declared.handler, timer.args):
            _call(declared.handler, ctx, *timer.args)
            return
        log.warning("timer's handler is gone or has other parameters", timer=timer.id.name)
        if ctx.holds_channel:  # the game would wait for it for good
            sorry = "Sorry, {} has been updated and can't go on here. Start afresh!"
            ctx.post(md(sorry, game.title))
            stopping.stop_game(txn, game.name, timer.id.channel)

    return Job(fire, game, timer.id.channel)


def find_slash(event: events.SlashCommand, host: Host, state: ServerState) -> Command:
    command = host.slash_commands.get(event.path)
    if command and state.runs(command.game):
        return command
    advice = md(" See `/help` for what is on.") if state.runs("help") else ""
    if command is None:
        raise Refused(md("That command is no longer here.") + advice)
    raise Refused(md("{} is switched off in this server.", host.title(command.game)) + advice)


def admit(txn: Transaction, game: GameSpec, managers: bool, replies: Replies) -> Context:
    """Check that the member may do this. Discord's own hiding of commands is not relied on."""
    ctx = EventContext(txn, game, txn.acting().channel, replies)
    if managers and not ctx.is_manager:
        role = ctx.settings.manager_role
        also = md(" or the <@&{}> role", role) if role else ""
        raise Refused(md("To do that, you need the **Manage Server** permission{}.", also))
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
    usage = call.command.usage(prefix + call.name)
    given = partial(arguments.split_line, call.command, call.arguments, event.uploads, usage)
    job = _command(host, call.command, event.origin, given, usage)
    if event.origin.missed and (event.edited or not call.command.catch_up):
        return job._replace(run=_miss)
    return job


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
        _call(command.handler, ctx, **values)

    return Job(run, game, origin.channel.id, command.replies)


def _click(event: events.Click, host: Host, state: ServerState) -> Job:
    button = CustomId.decode(event.custom_id)
    game = state.running(button.game) if button else None
    if not (button and game and button.generation == state.generation(game.name)):
        raise Refused(STALE_BUTTON)
    declared = game.buttons.get(button.handler)
    args = button.args if event.picks is None else (*button.args, event.picks)
    if not (declared and accepts(declared.handler, args)):
        raise Refused(STALE_BUTTON)

    def run(txn: Transaction) -> None:
        ctx = admit(txn, game, declared.managers, declared.replies)
        if not declared.managers:
            txn.check_allowed(game, ctx.channel)
        _call(declared.handler, ctx, *args)

    return Job(run, game, event.origin.channel.id, declared.replies)


def _listen(game: GameSpec | None, channel_id: int, event: Listener, argument: Any) -> Job | None:
    if game is None or event not in game.listeners:
        return None

    def run(txn: Transaction) -> None:
        ctx = EventContext(txn, game, txn.origin.channel if txn.origin else channel_id)
        for handler in game.listeners[event]:
            _call(handler, ctx, argument)

    return Job(run, game, channel_id, moves_cursor=game.replays_moves)


def _call(handler: Callable[..., object], /, *args: object, **values: object) -> None:
    if isinstance(handler(*args, **values), str):
        raise GameError(f"{handler.__name__} returned text, which nobody sees. Use ctx.reply.")
