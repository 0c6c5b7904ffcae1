"""This module gathers what one event changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from parlorbot.api import Channel, GameError, Member, Permission, Refused, Server, listing, md, tr
from parlorbot.commands.lookups import index_names
from parlorbot.engine.effects import Answer, Delivery, Effect, Post
from parlorbot.engine.events import Origin
from parlorbot.engine.host import Host
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.state import ServerState
from parlorbot.engine.translating import Translator

MOST_MESSAGES = 50
"""One event may post this many in one channel, match or thread."""


class Transaction:
    """A transaction holds an event's draft state and effects, until they commit or are dropped."""

    def __init__(
        self, host: Host, state: ServerState, server: Server, now: float, origin: Origin | None
    ) -> None:
        self.host = host
        self.state = state.draft()
        self.server = server
        self.now = now
        self.origin = origin
        self.people = (origin.member, *origin.mentions) if origin else ()
        self.effects: list[Effect] = []
        self.topics: set[int] = set()
        """These channels' topics may have to change."""
        self.commands_changed = False
        self.erased: list[Member] = []
        """These members' data was erased. Other servers may have to follow."""
        self.recovered: list[Delivery] = []
        """These were committed earlier, and may not have been delivered."""
        self.unsettled: set[int] = set()
        """What these channels show may mislead their players for a while."""
        self.failures: list[str] = []
        """These are the references of handlers that raised without undoing the rest."""
        self._names: dict[str, dict[str, list[Any]]] = {}

    @property
    def newest_id(self) -> int:
        """This is one of Discord's ids that is older than anything that is yet to be written."""
        return max(self.host.newest_id, self.server.id)

    @property
    def translator(self) -> Translator:
        return Translator(self.host, self.state, self.server, self.origin)

    def touch(self, game: GameSpec, channel_id: int) -> None:
        """Note that the game's line in that channel's topic may have changed."""
        if "topic" in game.listeners and self.state.holder(channel_id) == game.name:
            self.topics.add(channel_id)

    def refuse_flood(self) -> None:
        if len(self.effects) > MOST_MESSAGES:
            posts = (it for it in self.effects if isinstance(it, Post | Answer))
            counts = Counter((it.channel_id, it.game, it.match, it.thread) for it in posts)
            if max(counts.values(), default=0) > MOST_MESSAGES:
                raise GameError(
                    f"One event may post {MOST_MESSAGES} messages in a channel. Join them."
                )

    def acting(self) -> Origin:
        if self.origin is None:
            raise GameError(
                "No member is acting: this handler was not called by a message, a command or a "
                "click. Store the member's id, or pass it to the timer."
            )
        return self.origin

    @contextmanager
    def without_message(self) -> Iterator[None]:
        """In this block, a `/say` is the slash command that it really is."""
        origin = self.acting()
        self.origin = replace(origin, message=None)
        try:
            yield
        finally:
            self.origin = origin

    def member(self, member_id: int) -> Member | None:
        present = next((each for each in self.people if each.id == member_id), None)
        return present or self.host.members.find(self.server.id, member_id)

    def named(self, what: str, name: str) -> Sequence[Any]:
        if what not in self._names and what == "member":
            self._names[what] = self.host.members.by_name(self.server.id)
        elif what not in self._names:
            listed: Sequence[Any] = self.server.roles if what == "role" else self.server.channels
            self._names[what] = index_names(listed, lambda each: (each.name, each.mention))
        return self._names[what].get(name, ())

    def channel(self, channel_id: int) -> Channel:
        """Get a channel, even one that Discord no longer lists, such as an archived thread."""
        claim = self.state.claims.get(channel_id)
        matches = (it.parent for it in self.state.places.values() if it.channel == channel_id)
        unlisted = Channel(channel_id, "unknown", claim.parent_id if claim else next(matches, None))
        return self.server.channel(channel_id) or unlisted

    def claim(self, game: GameSpec, channel: Channel) -> None:
        holder = self.state.holder(channel.id)
        if holder == game.name:
            return
        if holder:
            taken = tr(
                "{game} is using {channel}. Pick another channel, or ask someone with Manage "
                "Server to end all play there with `/games release channel:`{channel}."
            )
            raise Refused(md(taken, game=self.host.title(holder), channel=channel))
        self.check_playable(game, channel)
        self.state.claim(channel, game.name, self.origin.id if self.origin else self.newest_id)
        self.touch(game, channel.id)

    def check_playable(self, game: GameSpec, channel: Channel) -> None:
        self.check_allowed(game, channel)
        if self.server.channel(channel.id) is None:
            unseen = tr("I can't see {channel}. If it is a private thread, add me to it.")
            raise Refused(md(unseen, channel=channel))
        needed = Permission.VIEW_CHANNEL | channel.send_permission
        if lacking := needed & ~self.server.bot_permissions(channel.id):
            barred = tr("I can't play in {channel} until I'm given **{permissions}** there.")
            raise Refused(md(barred, channel=channel, permissions=listing(lacking)))

    def check_allowed(self, game: GameSpec, channel: Channel) -> None:
        if not self.state.allows(game, channel):
            allowed = self.state.settings(game).allowed_channels
            places = listing((md("<#{}>", each) for each in allowed), "or")
            elsewhere = tr("In this server, {game} is played in {channels}.")
            raise Refused(md(elsewhere, game=game.title, channels=places))
