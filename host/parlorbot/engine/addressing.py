"""This module gives what a handler sends or sets the address of its channel, match or thread."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from parlorbot.api import (
    GameError,
    Part,
    Ping,
)
from parlorbot.api.entities import Channel, Member, Message, Role
from parlorbot.commands.signatures import Replies
from parlorbot.engine import effects, matches
from parlorbot.engine.callbacks import CustomId
from parlorbot.engine.effects import MAX_ROWS, Content, Effect
from parlorbot.engine.messages import compose, reply_to
from parlorbot.engine.places import Place, scoped
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.transaction import Transaction


class Addressing:
    """This is the part of a context that knows where it is. `EventContext` builds on it."""

    def __init__(
        self, txn: Transaction, game: GameSpec, where: Channel | int, replies: Replies = "public"
    ) -> None:
        """`where` is a channel, or the id of a channel or a place."""
        self._txn, self._game, self._replies = txn, game, replies
        self.server, self.now, self.random = txn.server, txn.now, txn.host.random
        self.message = txn.origin.message if txn.origin else None
        self._place = place = self._find_place(id_of(where)) if txn.state.places else None
        if place and place.name:
            self.channel = Channel(place.thread or place.id, place.name, place.channel)
        else:
            where = place.channel if place else where
            self.channel = txn.channel(where) if isinstance(where, int) else where
        self._home = place.channel if place else self.channel.id  # where keys and timers are kept
        txn.touch(game, self._home)

    @property
    def holds_channel(self) -> bool:
        if self._place is None:
            return self._txn.state.holder(self._home) == self._game.name
        now = self._txn.state.places.get(self._place.id)
        return bool(now and now.is_open)

    def _find_place(self, where: int) -> Place | None:
        place = self._txn.state.places.get(where) or self._txn.state.thread_at(where)
        return place if place and place.game == self._game.name else None

    @property
    def _place_id(self) -> int:
        return self._place.id if self._place else 0

    @property
    def _live_place_id(self) -> int:
        """What is set up after a place has ended is its match's, or else the channel's."""
        if self._place is None or self.holds_channel:
            return self._place_id
        return self._place.match if self._place.match in self._txn.state.places else 0

    @property
    def _guarded_id(self) -> int:
        """A thread that is yet to be opened will have its channel's permissions."""
        return self._home if self.channel.id == self._place_id else self.channel.id

    def _scoped(self, key: str) -> str:
        return scoped(self._place_id, key)

    def _own_key(self) -> str:
        return f"(the host's {next(self._txn.host.delivery_ids)})"

    def _key_for(self, content: Content, key: str | None) -> str | None:
        """Controls that are split over several messages need a key, to be updated together."""
        key = self._own_key() if key is None and len(content.rows) > MAX_ROWS else key
        return key and self._scoped(key)

    def _require_channel(self) -> None:
        if self._home < 0:
            raise GameError(
                "This context has no channel, or its match is over. Use ctx.at(channel)."
            )

    def _channel_of(self, message: Message) -> int:
        """The event's own message stays where it was written, wherever `at` has led since."""
        origin = self._txn.origin
        return origin.channel.id if origin and origin.id == message.id else self.channel.id

    def _blank_id(self, for_dm: bool) -> CustomId:
        name, place_id = self._game.name, self._live_place_id
        address = (self.server.id, 0 if place_id else self._home) if for_dm else (0, 0)
        return CustomId(name, self._txn.state.generation(name), "", 0, (), *address, place_id)

    def _compose(self, parts: Iterable[Part], ping: Ping = (), for_dm: bool = False) -> Content:
        content = compose(self._game, self._blank_id(for_dm), parts, ping)
        if secrets := self._txn.host.secrets:
            secrets.refuse(
                content.text, content, *(vars(it) for row in content.rows for _, it in row)
            )
        return content

    def _reply(
        self, parts: Sequence[Part], replies: Replies, key: str | None = None, ping: Ping = ()
    ) -> None:
        write = partial(self._compose, parts, ping)
        reply: Any = reply_to(self._txn.acting(), self._game, write, replies)
        if isinstance(reply, effects.DirectMessage) or not effects.is_public(reply):
            self._txn.effects.append(reply)
        else:
            self._txn.effects.append(self._at_origin(reply, key=self._key_for(reply.content, key)))

    def _at_origin(self, effect: Any, **changes: object) -> Any:
        """Address an effect to where the player is, which may be one of the game's threads."""
        channel_id = self._txn.acting().channel.id
        places = (it for it in self._txn.state.places.values() if it.game == effect.game)
        thread = next((each for each in places if each.thread == channel_id), None)
        where = matches.address(self._place) | {"thread": thread.id if thread else 0}
        return replace(
            effect, channel_id=thread.channel if thread else channel_id, **where, **changes
        )

    def _record(self, effect: Callable[..., Effect], *details: object) -> None:
        self._require_channel()
        made = effect(self._game.name, self._home, *details, **matches.address(self._place))
        self._txn.effects.append(made)

    def _record_in(self, channel_id: int, effect: Callable[..., Effect], *details: object) -> None:
        match = matches.address(self._place).get("match", 0)
        self._txn.effects.append(effect(self._game.name, channel_id, *details, match=match))


def id_of(thing: Member | Role | Channel | int) -> int:
    return thing if isinstance(thing, int) else thing.id
