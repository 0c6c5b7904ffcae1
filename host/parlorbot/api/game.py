"""A game: its description, and the handlers that it gives the host."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args, overload

from parlorbot.api.command import (
    Bare,
    Command,
    Replies,
    check_fit,
    check_handler,
    read_description,
    read_name,
    read_parameters,
    read_summary,
)
from parlorbot.api.declarations import ButtonHandler, Declarations, Listener, TimerHandler
from parlorbot.api.entities import Permission
from parlorbot.api.errors import GameError
from parlorbot.api.model import Model
from parlorbot.api.settings import Settings, describe_settings

API_VERSION = 1

F = TypeVar("F", bound=Callable[..., Any])


class Game:
    """Describe a game, then decorate its handlers with the methods below.

    Args:
        name: its slash command, its key in settings and the prefix of its tables.
        title: what people call it.
        description: one line for lists.
        how_to_start: said to whoever enables it.
        opener: the command, with any arguments, that starts play in a channel. The playground
            and `check_game` use it.
        rules: shown by `/help`.
        settings: its `Settings` subclass.
        models: its tables.
        migrations: the folder of scripts that create and change those tables.
        permissions: what the bot needs beyond reading and writing, each with "to …".
        api_version: the version of this API that the game was written for.
    """

    def __init__(
        self,
        name: str,
        *,
        title: str,
        description: str,
        how_to_start: str = "",
        opener: str = "",
        rules: str = "",
        settings: type[Settings] = Settings,
        models: Sequence[type[Model]] = (),
        migrations: Path | None = None,
        permissions: Mapping[Permission, str] | None = None,
        api_version: int = 1,
    ) -> None:
        if api_version > API_VERSION:
            raise GameError(
                f"{name} needs version {api_version} of the game API, and this parlorbot has "
                f"version {API_VERSION}. Upgrade parlorbot."
            )
        if not re.fullmatch(r"[a-z][a-z0-9]{1,19}", name):
            raise GameError(
                f"{name!r} can't name a game. Use 2 to 20 lower-case letters or digits, "
                "starting with a letter."
            )
        _check_storage(name, models, migrations)
        self.name = name
        self.title = read_description(title, "A game's title")
        self.description = read_description(description, "A game's description")
        self.how_to_start = how_to_start
        self.opener = opener
        self.rules = rules
        self.settings = settings
        self.models = tuple(models)
        self.migrations = migrations
        self.permissions = dict(permissions or {})
        self._declared = Declarations(describe_settings(settings))

    @overload
    def command(self, handler: F, /) -> F: ...

    @overload
    def command(
        self,
        /,
        *,
        name: str = ...,
        aliases: Sequence[str] = ...,
        slash: str = ...,
        managers: bool = ...,
        replies: Replies = ...,
        bare: Bare = ...,
        default: bool = ...,
        unprefixed: Callable[[Any], bool] = ...,
    ) -> Callable[[F], F]: ...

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
    ) -> F | Callable[[F], F]:
        """Make `handler(ctx, ...)` a slash command and a text command.

        Args:
            name: the function's name unless given. "shop buy" puts `buy` in the group `shop`.
            aliases: more names, for the text form only.
            slash: a top-level slash name, in place of `/<game> <name>`.
            managers: only the game's managers may use it.
            replies: who sees `ctx.reply`. "quiet" is only the player for the slash form, and the
                channel for the text form. "private" is only the player, by DM for the text form.
            bare: where `!name` works without the game's name: "anywhere", only in channels
                that the game has "held", or "never". With "aliases", those work anywhere and the
                name itself never, which suits a name that other bots are likely to have.
            default: `!<game>` alone runs it.
            unprefixed: while `unprefixed(ctx)` is true in a held channel, as in a lobby, the
                command also works without the prefix.
        """

        def register(function: F) -> F:
            check_handler(function, "ctx")
            words = read_name(name or function.__name__, 2)
            others = [aliases] if isinstance(aliases, str) else aliases
            command = Command(
                handler=function,
                name=words,
                aliases=tuple(read_name(alias, 3) for alias in others),
                slash=read_name(slash, 1) if slash else (self.name, *words),
                summary=read_summary(function),
                parameters=read_parameters(function),
                managers=managers,
                replies=_one_of(Replies, replies),
                bare=_one_of(Bare, bare),
                default=default,
                unprefixed=unprefixed,
            )
            check_fit(command, self._declared.commands)
            self._declared.commands.append(command)
            return function

        return register(handler) if handler else register

    @overload
    def button(self, handler: F, /) -> F: ...

    @overload
    def button(self, /, *, managers: bool = ..., replies: Replies = ...) -> Callable[[F], F]: ...

    def button(
        self, handler: F | None = None, /, *, managers: bool = False, replies: Replies = "public"
    ) -> F | Callable[[F], F]:
        """Let a `Button` or a `Menu` call `handler(ctx, ...)`. Posted buttons know it by name."""

        def register(function: F) -> F:
            declared = ButtonHandler(function, managers, _one_of(Replies, replies))
            return _add_named(self._declared.buttons, function, declared)

        return register(handler) if handler else register

    @overload
    def timer(self, handler: F, /) -> F: ...

    @overload
    def timer(self, /, *, raced: bool = ...) -> Callable[[F], F]: ...

    def timer(self, handler: F | None = None, /, *, raced: bool = False) -> F | Callable[[F], F]:
        """Let `ctx.after` call `handler(ctx, ...)`. Stored timers know it by name.

        A `raced` timer is a clock that players play against: it stands still while the bot is
        down. Any other follows the wall clock.
        """

        def register(function: F) -> F:
            return _add_named(self._declared.timers, function, TimerHandler(function, raced))

        return register(handler) if handler else register

    @overload
    def on_message(self, handler: F, /) -> F: ...

    @overload
    def on_message(self, /, *, catch_up: bool = ...) -> Callable[[F], F]: ...

    def on_message(
        self, handler: F | None = None, /, *, catch_up: bool = False
    ) -> F | Callable[[F], F]:
        """`handler(ctx, message)` hears what members write in held channels, except commands.

        With `catch_up`, it also hears what they wrote while the bot was down: in order, once
        each, marked `late`, and before any overdue timer. Their roles are unknown then.
        """
        self._declared.catches_up = catch_up

        def register(function: F) -> F:
            return self._listen("on_message", function, "message")

        return register(handler) if handler else register

    def on_edit(self, handler: F) -> F:
        """`handler(ctx, message_id)` hears that a message in a held channel was edited."""
        return self._listen("on_edit", handler, "message_id")

    def on_delete(self, handler: F) -> F:
        """`handler(ctx, message_id)` hears that a message in a held channel was deleted."""
        return self._listen("on_delete", handler, "message_id")

    def on_stop(self, handler: F) -> F:
        """`handler(ctx)` tidies up in a channel that the game holds or has a timer in.

        The host calls it when the game is disabled, or the channel is released or deleted.
        """
        return self._listen("on_stop", handler)

    def on_resume(self, handler: F) -> F:
        """`handler(ctx)` runs in each held channel when play resumes after a restart or outage.

        Raced timers have their time back by then, so this is where to correct a countdown.
        """
        return self._listen("on_resume", handler)

    def on_forget(self, handler: F) -> F:
        """`handler(ctx, member_id)` lets a running game go on without a member, or end cleanly.

        The host calls it in each held channel, and then erases the member from every table.
        """
        return self._listen("on_forget", handler, "member_id")

    def on_load(self, handler: F) -> F:
        """`handler(settings)` checks the operator's files at the start, and returns any problems.

        Each is a line of text, for the log and `parlorbot doctor`. The game runs all the same.
        """
        check_handler(handler, "settings", more=False)
        return self._add_listener("on_load", handler)

    def on_failure(self, handler: F) -> F:
        """`handler(ctx, failure)` hears of what the game asked for and Discord did not do."""
        return self._listen("on_failure", handler, "failure")

    def topic(self, handler: F) -> F:
        """`handler(ctx)` returns a line for a held channel's topic, or None for no line.

        The host asks whenever the line may have changed and Discord allows an edit. Anything
        else that the handler does is discarded.
        """
        return self._listen("topic", handler)

    def _listen(self, event: Listener, handler: F, *arguments: str) -> F:
        check_handler(handler, "ctx", *arguments, more=False)
        return self._add_listener(event, handler)

    def _add_listener(self, event: Listener, handler: F) -> F:
        if event in self._declared.listeners:
            raise GameError(f"{self.name} has two {event} handlers. Merge them into one.")
        self._declared.listeners[event] = handler
        return handler


def _add_named(registry: dict[str, Any], function: F, declared: object) -> F:
    check_handler(function, "ctx")
    if function.__name__ in registry:
        raise GameError(f"Two handlers are called {function.__name__}. Rename one.")
    registry[function.__name__] = declared
    return function


def _one_of(literal: Any, value: Any) -> Any:
    if value not in get_args(literal):
        raise GameError(f"{value!r} must be one of {', '.join(map(repr, get_args(literal)))}.")
    return value


def _check_storage(name: str, models: Sequence[type[Model]], migrations: Path | None) -> None:
    for model in models:
        if not model._meta.table_name.startswith(f"{name}_"):
            raise GameError(
                f"Games share a database, so give {model.__name__} "
                f'`class Meta: table_name = "{name}_{model._meta.table_name}"`.'
            )
    if (models or migrations) and not (migrations and Path(migrations).is_dir()):
        raise GameError(
            f"{name} needs a folder of migrations: "
            '`migrations=Path(__file__).parent / "migrations"`.'
        )
