"""Everything that one event changes, gathered until it commits or is thrown away."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from parlorbot.api.command import Replies
from parlorbot.api.context import Context, Ping
from parlorbot.api.effects import Answer, Content, DirectMessage, Effect, Post
from parlorbot.api.entities import Channel, Member, Permission, Server
from parlorbot.api.errors import GameError, Refused
from parlorbot.api.game import Game
from parlorbot.api.lookups import name_key
from parlorbot.api.parts import Argument, Button, Embed, File, Menu, Part
from parlorbot.api.text import listing, md
from parlorbot.engine.buttons import ButtonId, check_arguments
from parlorbot.engine.events import Origin
from parlorbot.engine.host import Host
from parlorbot.engine.state import ServerState
from parlorbot.engine.timers import Timer, TimerId


class Transaction:
    def __init__(
        self, host: Host, state: ServerState, server: Server, now: float, origin: Origin | None
    ) -> None:
        self.host = host
        self.state = state.draft()
        self.server = server
        self.now = now
        self.origin = origin
        self.effects: list[Effect] = []
        self.topics: set[int] = set()
        """Channels whose topic may have to change."""
        self.commands_changed = False
        self.erased = False
        """Whether someone's data was erased. Other servers may have to follow."""

    def context(self, game: Game, channel: Channel, replies: Replies = "public") -> Context:
        return Context(self, game, channel, replies)

    def touch(self, game: Game, channel_id: int) -> None:
        if "topic" in game._declared.listeners and self.state.holder(channel_id) == game.name:
            self.topics.add(channel_id)

    # People and places

    def acting(self) -> Origin:
        if self.origin is None:
            raise GameError(
                "No member is acting: this handler was not called by a message, a command or a "
                "click. Store the member's id, or pass it to the timer."
            )
        return self.origin

    @property
    def people(self) -> Sequence[Member]:
        return (self.origin.member, *self.origin.mentions) if self.origin else ()

    def member(self, member_id: int) -> Member | None:
        present = next((each for each in self.people if each.id == member_id), None)
        return present or self.host.members.find(self.server.id, member_id)

    def members_named(self, name: str) -> Sequence[Member]:
        return self._members_by_name.get(name_key(name), ())

    @cached_property
    def _members_by_name(self) -> dict[str, list[Member]]:
        return self.host.members.by_name(self.server.id)

    def channel(self, channel_id: int) -> Channel:
        """Also for a channel that Discord no longer lists, such as an archived thread."""
        claim = self.state.claims.get(channel_id)
        unlisted = Channel(channel_id, "unknown", claim.parent_id if claim else None)
        return self.server.channel(channel_id) or unlisted

    # Claims

    def claim(self, game: Game, channel: Channel) -> None:
        holder = self.state.holder(channel.id)
        if holder == game.name:
            return
        if holder:
            raise Refused(
                md(
                    "{} is using {}. Pick another channel, or ask someone with Manage Server to "
                    "free it with `/games release`.",
                    self.host.title(holder),
                    channel,
                )
            )
        self.check_allowed(game, channel)
        if self.server.channel(channel.id) is None:
            raise Refused(md("I can't see {}. If it is a private thread, add me to it.", channel))
        needed = Permission.VIEW_CHANNEL | sending_permission(channel)
        if lacking := needed & ~self.server.bot_permissions(channel.id):
            raise Refused(
                md("I can't play in {} until I'm given **{}** there.", channel, listing(lacking))
            )
        heard = self.origin.id if self.origin and game._declared.catches_up else None
        self.state.claim(channel, game.name, heard)
        self.touch(game, channel.id)

    def check_allowed(self, game: Game, channel: Channel) -> None:
        if not self.state.allows(game, channel):
            allowed = self.state.settings(game).allowed_channels
            places = listing((md("<#{}>", each) for each in allowed), "or")
            raise Refused(md("In this server, {} is played in {}.", game.title, places))

    # Messages

    def compose(self, game: Game, parts: Iterable[Part], ping: Ping = ()) -> Content:
        texts, embeds, files = [], [], []
        controls: list[tuple[str, Button | Menu]] = []
        for part in parts:
            match part:
                case str():
                    texts.append(part)
                case Embed():
                    embeds.append(part)
                case File():
                    files.append(part)
                case Button() | Menu():
                    controls.append((self._custom_id(game, part, len(controls)), part))
                case _:
                    raise GameError(
                        "A message is made of str, Embed, Button, Menu and File, "
                        f"not {type(part).__name__}."
                    )
        text = md("\n").join(filter(None, texts))
        if not (text.strip() or embeds or files or controls):
            raise GameError("A message can't be empty.")
        pinged = dict.fromkeys(each if isinstance(each, int) else each.id for each in ping)
        return Content(text, tuple(embeds), tuple(controls), tuple(files), tuple(pinged))

    def reply(
        self,
        game: Game,
        channel: Channel,
        content: Content,
        replies: Replies,
        key: str | None = None,
    ) -> None:
        origin = self.origin
        if key and replies != "public":
            raise GameError("Only a public message can have a key. Use ctx.post for it.")
        if origin is None:
            self.effects.append(Post(game.name, channel.id, content, key))
        elif origin.message is None:
            self.effects.append(
                Answer(game.name, origin.channel.id, content, replies != "public", key)
            )
        elif replies == "private":
            notice = md(
                "{}, I couldn't DM you. Use the slash command instead, or allow DMs from this "
                "server.",
                origin.member,
            )
            # Clicks in a DM belong to no server, so buttons would be dead there.
            hint = "For the buttons, use the slash command." if content.controls else ""
            text = md("\n").join(filter(None, [content.text, hint]))
            plain = Content(text, content.embeds, files=content.files)
            self.effects.append(
                DirectMessage(
                    game.name, origin.channel.id, origin.member.id, plain, Content(notice)
                )
            )
        else:
            self.effects.append(Post(game.name, origin.channel.id, content, key, origin.message.id))

    def _custom_id(self, game: Game, control: Button | Menu, position: int) -> str:
        name = _name_of(control.handler)
        if name not in game._declared.buttons:
            raise GameError(f"Put @game.button above {name}, so that a click can find it.")
        picks: list[list[str]] = [[]] if isinstance(control, Menu) else []
        check_arguments(control.handler, control.args, *picks)
        generation = self.state.generation(game.name)
        return ButtonId(game.name, generation, name, position, control.args).encode()

    # Timers

    def timer_id(
        self, game: Game, channel_id: int, handler: Callable[..., None], key: str
    ) -> TimerId:
        if _name_of(handler) not in game._declared.timers:
            raise GameError(f"Put @game.timer above {handler.__name__}, so that it can be stored.")
        return TimerId(channel_id, game.name, handler.__name__, str(key))

    def start_timer(
        self,
        game: Game,
        channel_id: int,
        handler: Callable[..., None],
        key: str,
        seconds: float,
        args: tuple[Argument, ...],
    ) -> None:
        timer_id = self.timer_id(game, channel_id, handler, key)
        check_arguments(handler, args)
        if not math.isfinite(seconds):
            raise GameError("A timer needs a finite number of seconds.")
        # Never due at once, or a timer that sets itself again would not let the event end.
        due = round(self.now + max(seconds, 0.002), 3)
        raced = game._declared.timers[timer_id.name].raced
        self.state.timers.put(Timer(timer_id, due, args, self.now if raced else None))


def _name_of(handler: object) -> str:
    if not hasattr(handler, "__name__"):
        raise GameError(
            "Pass the handler itself, and then its arguments: `ring, 1`, not `ring(ctx, 1)`."
        )
    return str(handler.__name__)


def sending_permission(channel: Channel) -> Permission:
    return Permission.SEND_MESSAGES_IN_THREADS if channel.parent_id else Permission.SEND_MESSAGES
