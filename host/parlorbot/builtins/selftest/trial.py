"""This module gives the checks the bot's own senders, and notes what must be undone."""

import asyncio
import itertools
import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from parlorbot import Permission, md
from parlorbot.builtins.selftest.recording import RecordingTransport
from parlorbot.builtins.selftest.report import Skipped
from parlorbot.builtins.selftest.target import Target
from parlorbot.discord.delivery.effect_sender import EffectSender
from parlorbot.discord.delivery.refusals import Undelivered
from parlorbot.discord.delivery.rest import DiscordError, RateLimitedSender, RestClient
from parlorbot.discord.delivery.send_queue import Queued
from parlorbot.discord.guilds import GuildView
from parlorbot.discord.listener import Listener
from parlorbot.engine import outbox_store
from parlorbot.engine.effects import Content, Delivery, Effect
from parlorbot.engine.recent import Recent
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.worker import Worker

T = TypeVar("T")
Undo = Callable[[], Awaitable[object]]

CHANNEL = "/channels/{channel_id}"
MESSAGES = CHANNEL + "/messages"
MESSAGE = MESSAGES + "/{message_id}"
LONGEST_PAUSE_SECONDS = 10

_TRIES, _TRIES_IF_LIMITED = 3, 6
_PAUSE_SECONDS = 0.5
_GONE = (10003, 10007, 10008)  # a channel, a member or a message


async def retrying(attempt: Callable[[], Awaitable[T]], if_unanswered: bool = False) -> T:
    """Try again after a 5xx or a short 429. Waiting for an answer has taken too long already."""
    for tries in itertools.count(1):
        try:
            return await attempt()
        except DiscordError as error:
            most = _TRIES_IF_LIMITED if error.status == 429 else _TRIES
            may_pass = error.is_temporary and (error.status or if_unanswered)
            if not may_pass or tries >= most or error.wait > LONGEST_PAUSE_SECONDS:
                raise
            await asyncio.sleep(error.wait or _PAUSE_SECONDS)
    raise AssertionError


async def until(is_so: Callable[[], object], seconds: float) -> bool:
    """Wait for something that the gateway brings about. False if it takes longer than that."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not is_so():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    return bool(is_so())


@dataclass(eq=False)
class Trial:
    """A trial is one run of the selftest, in a channel that the bot can see."""

    target: Target
    games: Sequence[GameSpec]
    application_id: int
    listener: Listener
    server: GuildView
    transport: RecordingTransport
    rest: RestClient
    worker: Worker
    """Its engine has no games, and keeps the messages' keys in a scratch database."""
    mark: str = field(default_factory=lambda: f"parlorbot selftest {secrets.token_hex(3)}")
    """This is in every message and thread's name, by which they are found again."""
    undos: dict[str, Undo] = field(default_factory=dict)
    """These are listed by what would be left without them."""
    posted: dict[str, int] = field(default_factory=dict)
    """These are the ids of the messages that have keys."""
    threads: set[int] = field(default_factory=set)
    is_cleaning_up: bool = False

    def __post_init__(self) -> None:
        self.channel_id, self.member_id = self.target.channel_id, self.target.member_id
        self.here = HOST.name, self.channel_id
        """Every effect starts with these."""
        self.newer_than = self.server.newest_message(self.channel_id) or self.channel_id
        """Whatever the selftest posts has a higher id."""

    def can(self, needed: Permission) -> bool:
        return needed in self.server.bot_permissions(self.channel_id)

    def needs(self, needed: Permission, why: str = "") -> None:
        if lacking := needed & ~self.server.bot_permissions(self.channel_id):
            raise Skipped(f"needs {lacking}{why}")

    def content(self, text: str, **parts: Any) -> Content:
        return Content(md("{}: {}", self.mark, text), **parts)

    async def send(self, request: Callable[[RateLimitedSender], Awaitable[T]]) -> T:
        sender = self.rest.sender(self.server.id)
        return await retrying(lambda: request(sender), self.is_cleaning_up)

    async def ask(self, method: str, template: str, json: Any = None, **ids: Any) -> Any:
        """Make a request of the selftest's own, to read back or to clean up."""
        here = {"channel_id": self.channel_id, "guild_id": self.server.id}
        ids = {"application_id": self.application_id, **here, **ids}
        return await self.send(lambda sender: sender.send(method, template, json, (), **ids))

    async def ask_unless_gone(self, method: str, template: str, **ids: Any) -> Any:
        try:
            return await self.ask(method, template, **ids)
        except DiscordError as error:
            if error.code not in _GONE:
                raise
            return None

    async def read(self, message_id: int, channel_id: int = 0) -> Any:
        """Read a message back, which the check must have made sure that the bot may."""
        where = {"channel_id": channel_id or self.channel_id, "message_id": message_id}
        return await self.ask("GET", MESSAGE, **where)

    def queue(self, effect: Effect) -> Queued:
        now = self.worker.clock()
        return Queued(Delivery(effect, 0, now.now, self.newer_than), now.steady)

    async def deliver(self, what: Effect | Queued, thread_id: int = 0) -> int:
        """Carry out an effect as the outbox does, and give the id of whatever it made."""
        item = what if isinstance(what, Queued) else self.queue(what)
        effect = replace(item.effect, channel_id=thread_id or self.channel_id)

        async def attempt(sender: RateLimitedSender) -> int | None:
            parts = self.worker, self.listener, Recent[int, int](1), sender, self.server
            try:
                return await EffectSender(*parts, item, effect).deliver()
            except DiscordError as error:
                item.failures += error.may_be_done
                raise

        made = await self.send(attempt)
        await self.worker.call(0, outbox_store.finish, self.server.id, item.delivery, made)
        if made and (key := getattr(effect, "key", None)):
            self.posted[key] = made
        return made or 0

    @contextmanager
    def changing(self, leftover: str, undo: Undo) -> Iterator[None]:
        """Note the undoing before the change, which may be made though its answer never comes."""
        self.undos[leftover], start = undo, len(self.transport.exchanges)
        try:
            yield
        except (DiscordError, Undelivered):
            if not any(it.may_have_changed_something for it in self.transport.exchanges[start:]):
                del self.undos[leftover]
            raise

    async def undo(self, leftover: str) -> None:
        await self.undos[leftover]()
        del self.undos[leftover]
