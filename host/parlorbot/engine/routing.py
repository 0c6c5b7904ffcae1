"""Deciding, from memory alone, what an event should run. Most chatter runs nothing."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import structlog

from parlorbot.api.command import Command, Replies
from parlorbot.api.context import Context
from parlorbot.api.declarations import Listener
from parlorbot.api.entities import Channel
from parlorbot.api.errors import GameError, Refused
from parlorbot.api.game import Game
from parlorbot.api.text import md
from parlorbot.engine import arguments, events, names, servers
from parlorbot.engine.buttons import ButtonId, accepts
from parlorbot.engine.host import Host
from parlorbot.engine.state import ServerState
from parlorbot.engine.switchboard import Switchboard
from parlorbot.engine.timers import Timer
from parlorbot.engine.transaction import Transaction

STALE_BUTTON = "That button has expired. Use the command again to get a fresh one."

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Job:
    """What to run in one transaction, and on whose behalf."""

    run: Callable[[Transaction], None]
    game: Game | None = None
    channel_id: int | None = None
    replies: Replies = "quiet"


def route(event: events.Event, host: Host, state: ServerState, now: float) -> Job | None:
    """Raises `Refused` where the answer needs no handler."""
    match event:
        case events.MessagePosted():
            return _message(event, host, state)
        case events.SlashCommand():
            game, command = find_slash(event, host, state)
            usage = command.usage(command.slash_name)
            return _command(game, command, event.origin, lambda: event.options, usage)
        case events.Click():
            return _click(event, host, state)
        case events.MessageEdited() | events.MessageDeleted():
            listener: Listener = "on_edit" if type(event) is events.MessageEdited else "on_delete"
            holder = state.holder(event.channel_id)
            return _listen(host, state, holder, event.channel_id, listener, event.message_id)
        case events.EffectFailed():
            return _listen(host, state, event.game, event.channel_id, "on_failure", event.failure)
        case events.ChannelDeleted():
            return Job(partial(servers.forget_channel, channel_id=event.channel_id))
        case events.ServerOnline():
            return Job(partial(servers.arrive, event=event))
        case events.ServerOffline():
            return Job(partial(servers.depart, removed=event.removed))
        case events.Erasure():
            return Job(lambda txn: Switchboard(txn).forget(event.member_id))
        case events.Tick() if now >= (servers.expires_at(state) or math.inf):
            return Job(servers.erase)
        case events.Tick(server=events.AbsentServer()):
            return Job(partial(servers.depart, removed=False))
        case events.Tick() if state.online and state.timers.has_raced():
            return Job(lambda txn: txn.state.timers.pulse(txn.now))
    return None


def timer_job(timer: Timer, host: Host) -> Job:
    game = host.games[timer.id.game]

    def fire(txn: Transaction) -> None:
        txn.state.timers.drop(timer.id)
        declared, ctx = (
            game._declared.timers.get(timer.id.name),
            txn.context(game, txn.channel(timer.id.channel)),
        )
        if declared and accepts(declared.handler, timer.args):
            _call(declared.handler, ctx, *timer.args)
            return
        log.warning("timer's handler is gone or has other parameters", timer=timer.id.name)
        if ctx.holds_channel:  # the game would wait for it for good
            ctx.post(
                md("Sorry, {} has been updated and can't go on here. Start afresh!", game.title)
            )
            Switchboard(txn).release(timer.id.channel)

    return Job(fire, game, timer.id.channel)


def find_slash(event: events.SlashCommand, host: Host, state: ServerState) -> tuple[Game, Command]:
    if event.path not in host.slash_commands:
        raise Refused(md("That command is no longer here. See `/help` for what is."))
    game, command = host.slash_commands[event.path]
    if not state.runs(game.name):
        raise Refused(
            md("{} is switched off in this server. See `/help` for what is on.", game.title)
        )
    return game, command


def find_text(event: events.MessagePosted, host: Host, state: ServerState) -> names.Called | None:
    line = names.command_line(event.message.text, state.prefix, host.bot_id)
    return names.resolve(line, event.origin.channel, host, state) if line else None


def admit(txn: Transaction, game: Game, managers: bool, replies: Replies) -> Context:
    """Check that the member may do this. Discord's own hiding of commands is not relied on."""
    ctx = txn.context(game, txn.acting().channel, replies)
    if managers and not ctx.is_manager:
        role = ctx.settings.manager_role
        also = md(" or the <@&{}> role", role) if role else ""
        raise Refused(md("To do that, you need the **Manage Server** permission{}.", also))
    return ctx


def _message(event: events.MessagePosted, host: Host, state: ServerState) -> Job | None:
    if names.command_line(event.message.text, state.prefix, host.bot_id):
        called = None if event.missed else find_text(event, host, state)
        return _text_command(called, event, state.prefix) if called else None
    channel_id = event.origin.channel.id
    holder = state.holder(channel_id)
    if holder is None or holder not in state.enabled:
        return None
    heard = _listen(host, state, holder, channel_id, "on_message", event.message)
    called = (
        None if event.missed else names.resolve_unprefixed(event.message.text, host.games[holder])
    )
    return _command_or_chat(called, event, heard) if called else heard


def _text_command(called: names.Called, event: events.MessagePosted, prefix: str) -> Job:
    usage = called.command.usage(prefix + called.name)
    given = partial(arguments.split_line, called.command, called.arguments, event.uploads, usage)
    return _command(called.game, called.command, event.origin, given, usage)


def _command_or_chat(called: names.Called, event: events.MessagePosted, heard: Job | None) -> Job:
    """Without the prefix, "leave" is a command and "leave me alone" is chat."""
    as_command = _text_command(called, event, "")

    def run(txn: Transaction) -> None:
        command, ctx = called.command, txn.context(called.game, event.origin.channel)
        active = command.unprefixed and command.unprefixed(ctx)
        if active and arguments.fits(command, called.arguments):
            as_command.run(txn)
        elif heard:
            heard.run(txn)

    return replace(as_command, run=run)


def _command(
    game: Game, command: Command, origin: events.Origin, given: Callable[[], Any], usage: str
) -> Job:
    def run(txn: Transaction) -> None:
        ctx = admit(txn, game, command.managers, command.replies)
        values = arguments.convert(command, given(), txn, usage)
        if not command.managers:  # a command aimed at a channel may be given from anywhere
            aimed_at = (value for value in values.values() if isinstance(value, Channel))
            txn.check_allowed(game, next(aimed_at, ctx.channel))
        _call(command.handler, ctx, **values)

    return Job(run, game, origin.channel.id, command.replies)


def _click(event: events.Click, host: Host, state: ServerState) -> Job:
    button = ButtonId.decode(event.custom_id)
    if not (button and state.runs(button.game)):
        raise Refused(STALE_BUTTON)
    game = host.everything[button.game]
    declared = game._declared.buttons.get(button.handler)
    args = button.args if event.picks is None else (*button.args, event.picks)
    current = button.generation == state.generation(game.name)
    if not (current and declared and accepts(declared.handler, args)):
        raise Refused(STALE_BUTTON)

    def run(txn: Transaction) -> None:
        ctx = admit(txn, game, declared.managers, declared.replies)
        if not declared.managers:
            txn.check_allowed(game, ctx.channel)
        _call(declared.handler, ctx, *args)

    return Job(run, game, event.origin.channel.id, declared.replies)


def _listen(
    host: Host,
    state: ServerState,
    game_name: str | None,
    channel_id: int,
    listener: Listener,
    argument: object,
) -> Job | None:
    if game_name is None or game_name not in state.enabled:
        return None
    game = host.games[game_name]
    if (handler := game._declared.listeners.get(listener)) is None:
        return None

    def run(txn: Transaction) -> None:
        channel = txn.origin.channel if txn.origin else txn.channel(channel_id)
        if txn.origin:
            txn.state.hear(channel_id, txn.origin.id)
        _call(handler, txn.context(game, channel), argument)

    return Job(run, game, channel_id)


def _call(handler: Callable[..., object], /, *args: object, **values: object) -> None:
    if isinstance(handler(*args, **values), str):
        raise GameError(f"{handler.__name__} returned text, which nobody sees. Use ctx.reply.")
