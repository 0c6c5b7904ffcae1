"""This module logs in, connects, and makes sure of the server, channel, member and role."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from parlorbot import Permission, app
from parlorbot.admin import CannotRun, Program
from parlorbot.builtins.selftest.fixes import NO_ANSWER
from parlorbot.builtins.selftest.recording import RecordingTransport
from parlorbot.builtins.selftest.report import Failed, Report, Skipped
from parlorbot.builtins.selftest.target import COPY_LINK, Target
from parlorbot.builtins.selftest.trial import CHANNEL, Trial, retrying, until
from parlorbot.discord.delivery.effect_sender import MEMBER
from parlorbot.discord.delivery.rest import DiscordError, RestClient
from parlorbot.discord.listener import Listener
from parlorbot.discord.login import Account, look_up
from parlorbot.engine import saying
from parlorbot.engine.clock import Clock
from parlorbot.engine.config import Config
from parlorbot.engine.threads import EngineThread
from parlorbot.engine.worker import Worker
from parlorbot.plugins import Plugins
from parlorbot.storage.model import database

LOGIN, FINDING, GATEWAY = "log in", "find the channel", "gateway: connect"
PORTAL = {subject: f"portal: {subject}" for subject in ("intent", "endpoint", "code grant")}

_PATIENCE_SECONDS = 15
_INVITE = "add the bot to the server with the link from `parlorbot doctor`"


@dataclass(eq=False)
class Connection:
    """A connection gets as far as a `Trial`, and has a row in the report for each step."""

    _program: Program
    _target: Target
    _token: str
    _transport: RecordingTransport
    _report: Report
    _stack: AsyncExitStack
    account: Account = field(init=False)
    _mistake: str = ""

    async def open(self) -> Trial | None:
        """Give None if a step failed. Raises `CannotRun` for a mistake in what was named."""
        worker = await self._stack.enter_async_context(_scratch_worker())
        counts, self._config = worker.engine.host.counts, self._program.config
        # The running bot keeps most of the requests that Discord allows each second.
        self._rest = RestClient(self._transport, max(1, self._config.request_share // 3), counts)
        if not await self._report.check(LOGIN, self._log_in):
            return None
        for subject, name in PORTAL.items():
            await self._report.check(name, self._portal_check(subject))
        for name, step in ((FINDING, self._find), (GATEWAY, self._connect)):
            is_done = await self._report.check(name, step)
            if self._mistake:
                raise CannotRun(self._mistake)
            if not is_done:
                return None
        server, target = self._listener.server(), self._target
        assert server
        if Permission.VIEW_CHANNEL not in server.bot_permissions(target.channel_id):
            raise CannotRun("The bot can't see that channel. Give it View Channel there.")
        if server.channel(target.channel_id) is None:
            raise CannotRun("That is a category, a forum or a closed thread. Name a text channel.")
        if target.role_id and target.role_id not in [each.id for each in server.roles]:
            raise CannotRun(
                "The server has no role with that id, or it is @everyone. Check --role."
            )
        games = self._program.games
        games = games if self._config.message_content else [*games, saying.tool(games)]
        worker.engine.host.bot_id = self._listener.user.id
        about = target, games, self.account.application_id, self._listener, server
        return Trial(*about, self._transport, self._rest, worker)

    async def _log_in(self) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                self.account = await look_up(self._token, self._config.message_content)
        except TimeoutError:
            raise Failed(f"Discord didn't answer in time. {NO_ANSWER}") from None

    def _portal_check(self, subject: str) -> Callable[[], Awaitable[None]]:
        async def check() -> None:
            if problem := self.account.problems.get(subject):
                raise Failed(problem)
            if subject == "intent" and not self._config.message_content:
                raise Skipped("message_content is false")

        return check

    async def _find(self) -> None:
        target = self._target
        unknown = f"Discord has no channel with that id. {COPY_LINK}"
        unseen = f"The bot can't see that channel. Give it View Channel there, or {_INVITE}."
        mistakes = {10003: unknown, 50001: unseen}
        if not (channel := await self._get(CHANNEL, mistakes, channel_id=target.channel_id)):
            return
        server_id = int(channel.get("guild_id", 0))
        self._target = target._replace(server_id=server_id)
        if not server_id or target.server_id not in (0, server_id):
            which = "that" if server_id else "a"
            self._mistake = f"That channel is not in {which} server. {COPY_LINK}"
        elif target.member_id:
            absent = dict.fromkeys((10007, 10013), "The server has no such member. Check --member.")
            await self._get(MEMBER, absent, guild_id=server_id, member_id=target.member_id)

    async def _connect(self) -> None:
        shards = self._config.shard_count or (await self._get("/gateway/bot", {}))["shards"]
        has_intent = self._config.message_content and "intent" not in self.account.problems
        self._listener = listener = Listener(self._target.server_id, shards, has_intent)
        listening = asyncio.create_task(listener.stay_connected(self._token))
        self._stack.push_async_callback(_hang_up, listener, listening)
        await until(lambda: listening.done() or listener.server(), _PATIENCE_SECONDS)
        if listening.done():
            listening.result()
        if listener.is_ready() and not listener.server():
            raise Failed("The gateway doesn't have the server, which may be down. Try later.")
        if not listener.server():
            raise Failed(f"The gateway, a WebSocket, gave no session in time. {NO_ANSWER}")

    async def _get(self, template: str, mistakes: dict[int, str], **ids: Any) -> Any:
        """Get something, or note the operator's mistake that an error code stands for."""
        try:
            return await retrying(lambda: self._rest.sender(0).send("GET", template, **ids))
        except DiscordError as error:
            if error.code not in mistakes:
                raise
            self._mistake = mistakes[error.code]
            return None


async def _hang_up(listener: Listener, listening: asyncio.Task[None]) -> None:
    listening.cancel()
    await asyncio.wait([listening, asyncio.create_task(listener.close())], timeout=2)


@asynccontextmanager
async def _scratch_worker() -> AsyncIterator[Worker]:
    """Make the engine that the senders need, on a database that is not the bot's."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        engine = app.build_engine(Config(database=Path(folder, "selftest.db")), Plugins())
        thread = EngineThread()
        try:
            yield Worker(engine, [thread], Clock(), lambda server_id: None)
        finally:
            await thread.finish(database.close)
