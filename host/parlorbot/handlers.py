"""This module has the decorators that give a game its commands, buttons, timers and listeners."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, get_args, overload

from parlorbot.api import GameError
from parlorbot.commands import signatures
from parlorbot.commands.schedules import Schedule, When
from parlorbot.commands.signatures import Bare, Command, Replies, check_fit, check_handler
from parlorbot.engine.spec import Listener, NamedHandler

F = TypeVar("F", bound=Callable[..., Any])


class Handlers:
    """A group of handlers is one module's share of a game. `game.include(group)` adds it.

    A `Game` is such a group itself, so a small one needs no other. Each group may have its own
    listener for an event, and they run in the order that the groups were included.
    """

    def __init__(self) -> None:
        self._name = ""  # only a game has one
        self._commands: list[Command] = []
        self._buttons: dict[str, NamedHandler] = {}
        self._timers: dict[str, NamedHandler] = {}
        self._listeners: dict[Listener, tuple[Callable[..., Any], ...]] = {}
        self._own_listeners: set[Listener] = set()
        self._catches_up = self._needs_text = False
        self._offers: list[object] = []

    def include(self, *groups: "Handlers") -> None:
        """Add all that these groups have declared. `/help` lists commands in this order."""
        for group in groups:
            for command in group._commands:
                self._add_command(command)
            _add_names(self._buttons, group._buttons.items())
            _add_names(self._timers, group._timers.items())
            for event, handlers in group._listeners.items():
                self._add_listeners(event, *handlers)
            self._catches_up |= group._catches_up
            self._needs_text |= group._needs_text
            self._offers += group._offers

    def offer(self, thing: object) -> None:
        """Make an object known to other plugins, as the kit's `Board` does with itself.

        A tool finds it in the game's spec. What a tool offers, a game finds with `ctx.tool`.
        """
        self._offers.append(thing)

    @overload
    def command(self, handler: F, /) -> F: ...
    @overload
    def command(
        self, /, *, name: str = ..., aliases: Sequence[str] = ..., slash: str = ...,
        managers: bool = ..., replies: Replies = ..., bare: Bare = ..., default: bool = ...,
        unprefixed: Callable[[Any], bool] = ..., catch_up: bool = ..., typed: bool = ...,
    ) -> Callable[[F], F]: ...  # fmt: skip
    def command(
        self,
        handler: F | None = None,
        /,
        *,
        name: str = "",
        aliases: Sequence[str] = (),
        slash: str = "",
        managers: bool = False,
        replies: Replies = "public",
        bare: Bare = "anywhere",
        default: bool = False,
        unprefixed: Callable[[Any], bool] | None = None,
        catch_up: bool = False,
        typed: bool = True,
    ) -> F | Callable[[F], F]:
        """Make `handler(ctx, ...)` a slash command and a text command.

        Args:
            name: the function's name unless given. "shop buy" puts `buy` in the group `shop`.
            aliases: more names, for the text form only.
            slash: its whole slash name, in place of `/<game> <name>`.
            managers: only the game's managers may use it.
            replies: who sees `ctx.reply`. "quiet" is only the player for the slash form, and the
                channel for the text form. "private" is only the player, by DM for the text form.
            bare: where `!name` works without the game's name: "anywhere", only in channels
                that the game has "held" (now or just before, or for a match), or "never". With
                "aliases", those work anywhere and the name itself never, which suits a name that
                other bots are likely to have.
            default: `!<game>` alone runs it.
            unprefixed: while `unprefixed(ctx)` is true in a held channel, as in a lobby, the
                command also works without the prefix.
            catch_up: it is a move, such as a guess. If it was typed in a held channel while the
                bot was down, it is carried out in its turn, with the member's roles unknown.
            typed: with False it has no text form, so that a secret is never typed in public. Its
                replies are then private, since a public one would show what it was given.
        """

        def register(function: F) -> F:
            check_handler(function, "ctx")
            command = Command(
                handler=function,
                game=self._name,
                name=signatures.read_name(name or function.__name__, 2),
                aliases=tuple(signatures.read_name(alias, 3) for alias in _several(aliases)),
                own_slash=signatures.read_name(slash, 3) if slash else (),
                summary=signatures.read_summary(function),
                parameters=signatures.read_parameters(function),
                managers=managers,
                replies=_one_of(Replies, replies) if typed else "private",
                bare=_one_of(Bare, bare) if typed else "never",
                default=default,
                unprefixed=unprefixed if typed else None,
                catch_up=catch_up,
                typed=typed,
            )
            self._add_command(command)
            return function

        return register(handler) if handler else register

    @overload
    def button(self, handler: F, /) -> F: ...
    @overload
    def button(
        self, /, *, managers: bool = ..., replies: Replies = ..., former_names: Sequence[str] = ...
    ) -> Callable[[F], F]: ...
    def button(
        self,
        handler: F | None = None,
        /,
        *,
        managers: bool = False,
        replies: Replies = "public",
        former_names: Sequence[str] = (),
    ) -> F | Callable[[F], F]:
        """Let a `Button` or a `Menu` call `handler(ctx, ...)`.

        Posted buttons know it by name. If you rename it, list the old name in `former_names`.
        """
        replies = _one_of(Replies, replies)
        add = partial(_add_named, self._buttons, former_names, managers=managers, replies=replies)
        return add(handler) if handler else add

    @overload
    def form(self, handler: F, /) -> F: ...
    @overload
    def form(
        self, /, *, managers: bool = ..., replies: Replies = ..., former_names: Sequence[str] = ...
    ) -> Callable[[F], F]: ...
    def form(
        self,
        handler: F | None = None,
        /,
        *,
        managers: bool = False,
        replies: Replies = "public",
        former_names: Sequence[str] = (),
    ) -> F | Callable[[F], F]:
        """Let a `Form` call `handler(ctx, ...)`. If that refuses, the player can edit the form."""
        add = self.button(managers=managers, replies=replies, former_names=former_names)
        return add(handler) if handler else add

    @overload
    def timer(self, handler: F, /) -> F: ...
    @overload
    def timer(
        self, /, *, raced: bool = ..., former_names: Sequence[str] = ...
    ) -> Callable[[F], F]: ...
    def timer(
        self, handler: F | None = None, /, *, raced: bool = False, former_names: Sequence[str] = ()
    ) -> F | Callable[[F], F]:
        """Let `ctx.after` call `handler(ctx, ...)`.

        Stored timers know it by name. If you rename it, list the old name in `former_names`.

        A `raced` timer is a clock that players play against. It starts once the messages of the
        event that set it have reached the channel, and stands still while the bot is down. Any
        other follows the wall clock.
        """
        add = partial(_add_named, self._timers, former_names, raced=raced)
        return add(handler) if handler else add

    @overload
    def result(self, handler: F, /) -> F: ...
    @overload
    def result(self, /, *, former_names: Sequence[str] = ...) -> Callable[[F], F]: ...
    def result(
        self, handler: F | None = None, /, *, former_names: Sequence[str] = ()
    ) -> F | Callable[[F], F]:
        """Let `ctx.run` call `handler(ctx, ..., result)`. It is known by name, as a timer is."""
        add = partial(_add_named, self._timers, former_names, takes_result=True)
        return add(handler) if handler else add

    def schedule(self, *, daily: When = None, weekly: When = None) -> Callable[[F], F]:
        """Call `handler(ctx)` in each server that has the game on, by the server's time zone.

        It runs once for each day or week, and after downtime once for all that were missed. Its
        context has no channel: use `ctx.at(channel)` or `ctx.matches`. A second parameter, if it
        has one, gets the `date` that it is running for.

        Args:
            daily: a time such as "09:00".
            weekly: a day and a time, such as "monday 09:00". Either may instead be a function
                that takes the game's settings, and returns that, or None for never.
        """
        return partial(_add_named, self._timers, (), schedule=Schedule(daily, weekly))

    @overload
    def on_message(self, handler: F, /) -> F: ...
    @overload
    def on_message(
        self, /, *, catch_up: bool = ..., needs_text: bool = ...
    ) -> Callable[[F], F]: ...
    def on_message(
        self, handler: F | None = None, /, *, catch_up: bool = False, needs_text: bool = True
    ) -> F | Callable[[F], F]:
        """`handler(ctx, message)` hears what members write in held channels, except commands.

        With `catch_up`, the game also hears what they wrote while the bot was down: in order, once
        each, marked `late`, and before any overdue timer. Their roles are unknown then.

        A bot without the Message Content intent gives it what players tell `/say` instead. A game
        that only notes who writes sets `needs_text=False`, and then hears messages with no text.
        """
        self._catches_up |= catch_up
        self._needs_text |= needs_text
        add = partial(self._listen, "on_message", "ctx, message")
        return add(handler) if handler else add

    def echo(self, handler: F) -> F:
        """`handler(ctx, text)` returns what the bot may repeat of a player's `/say`.

        It runs before the move. Hide what is offensive, or would spoil the game for the others.
        """
        return self._listen("echo", "ctx, text", handler)

    def on_edit(self, handler: F) -> F:
        """`handler(ctx, message_id)` hears that a member edited a message in a held channel.

        To get what it says now, take a third parameter, `text: str = ""`.
        """
        return self._listen("on_edit", "ctx, message_id", handler)

    def on_delete(self, handler: F) -> F:
        """`handler(ctx, message_id)` hears that a message in a held channel was deleted.

        It hears of the bot's messages too, also those that the game itself deleted. A shared
        match hears only of its own messages that have a key.
        """
        return self._listen("on_delete", "ctx, message_id", handler)

    def on_webhook(self, handler: F) -> F:
        """`handler(ctx, message)` hears what a webhook writes in a held channel. It has no member.

        A proxy bot, such as PluralKit, deletes a member's message and writes it again this way.
        After a restart, the latest ones may be heard again.
        """
        return self._listen("on_webhook", "ctx, message", handler)

    def on_enable(self, handler: F) -> F:
        """`handler(ctx)` runs when a server switches the game on. Its context has no channel."""
        return self._listen("on_enable", "ctx", handler)

    def on_settings(self, handler: F) -> F:
        """`handler(ctx, before)` hears that a setting has changed, and gets the old ones.

        It is called only while the game is on. Its context is in the channel whose setting it
        was, or for the server's in none, which has a negative id. To redraw open lobbies, go
        through `ctx.matches`.
        """
        return self._listen("on_settings", "ctx, before", handler)

    def on_stop(self, handler: F) -> F:
        """`handler(ctx)` tidies up in a shared match, or a channel that it holds or has a timer in.

        The host calls it when the game is disabled, or the channel is released or deleted.
        """
        return self._listen("on_stop", "ctx", handler)

    def on_resume(self, handler: F) -> F:
        """`handler(ctx)` runs in each held channel and shared match after a restart or outage.

        Raced timers have their time back by then, so this is where to correct a countdown. It
        comes after any missed messages, and not after a routine reconnection.
        """
        return self._listen("on_resume", "ctx", handler)

    def on_forget(self, handler: F) -> F:
        """`handler(ctx, member_id)` lets a running game go on without a member, or end cleanly.

        The host calls it in each held channel and shared match, and then erases the member. It is
        also called when they are banned, and nothing is erased then. To tell which, take a third
        parameter, `erased: bool = True`. An `always_on` tool hears of each erasure, in no channel.
        """
        return self._listen("on_forget", "ctx, member_id", handler)

    def on_load(self, handler: F) -> F:
        """`handler(settings)` checks the operator's files at the start, and returns any problems.

        Each is a line of text, for the log and `parlorbot doctor`. The game runs all the same.
        """
        return self._listen("on_load", "settings", handler)

    def on_failure(self, handler: F) -> F:
        """`handler(ctx, failure)` hears of what the game asked for and Discord did not do."""
        return self._listen("on_failure", "ctx, failure", handler)

    def gate(self, handler: F) -> F:
        """`handler(ctx, game_name)` returns False to keep a member's message or click from a game.

        Only an `always_on` tool can have one. It runs before every move, so keep it quick. If it
        turns away a slash command or a click, it must reply. For a message that others may take
        for a move, "forgive" does as False does, and makes the channel's next messages `late`.
        """
        return self._listen("gate", "ctx, game_name", handler)

    def topic(self, handler: F) -> F:
        """`handler(ctx)` returns a line for a held channel's topic, or None for no line.

        The host asks whenever the line may have changed and Discord allows an edit. Anything
        else that the handler does is discarded. Of several groups' lines, the first is shown.
        """
        return self._listen("topic", "ctx", handler)

    def _add_command(self, command: Command) -> None:
        command = replace(command, game=self._name)
        check_fit(command, self._commands)
        self._commands.append(command)

    def _listen(self, event: Listener, arguments: str, handler: F) -> F:
        check_handler(handler, *arguments.split(", "), more=False)
        if event in self._own_listeners:
            raise GameError(f"{handler.__name__} makes two {event} handlers. Merge them into one.")
        self._own_listeners.add(event)
        self._add_listeners(event, handler)
        return handler

    def _add_listeners(self, event: Listener, *handlers: Callable[..., Any]) -> None:
        self._listeners[event] = (*self._listeners.get(event, ()), *handlers)


def _add_named(known: dict[str, NamedHandler], former: Sequence[str], function: F, **how: Any) -> F:
    check_handler(function, "ctx")
    named = NamedHandler(function, function.__name__, **how)
    _add_names(known, ((name, named) for name in (named.name, *_several(former))))
    return function


def _add_names(known: dict[str, NamedHandler], new: Iterable[tuple[str, NamedHandler]]) -> None:
    for name, handler in new:
        if name in known:
            raise GameError(f"Two handlers are called {name}. Rename one.")
        known[name] = handler


def _several(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _one_of(literal: Any, value: Any) -> Any:
    if value not in get_args(literal):
        raise GameError(f"{value!r} must be one of {', '.join(map(repr, get_args(literal)))}.")
    return value
