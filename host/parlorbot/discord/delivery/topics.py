"""This module keeps a game's line in a topic as fresh as two edits in ten minutes allow."""

import asyncio
import functools
import re
from collections import deque
from contextlib import suppress

from parlorbot.api import Permission, escape
from parlorbot.discord.delivery.budget import Priority
from parlorbot.discord.delivery.failures import NEEDS_TWO_FACTOR
from parlorbot.discord.delivery.refusals import TWO_FACTOR
from parlorbot.discord.delivery.rest import DiscordError, RateLimitedSender, RestClient
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import delivery_store
from parlorbot.engine.direction import fit
from parlorbot.engine.faults import log, report
from parlorbot.engine.queries import topic_line
from parlorbot.engine.worker import Worker

WINDOW_SECONDS = 605  # ten minutes, and a margin
_MAX_TOPIC = 1024
_RECHECK_SECONDS = 1
_LONGEST_NAP_SECONDS = 5
_NEEDED = Permission.VIEW_CHANNEL | Permission.MANAGE_CHANNELS


@functools.lru_cache(maxsize=1)
def _our_lines(worker: Worker) -> re.Pattern[str]:
    """Match a game's line by its brackets and title, which tell it from the owner's text."""
    titles = (re.escape(escape(game.title)) for game in worker.engine.host.specs.values())
    return re.compile(rf"\n?⟦(?:{'|'.join(titles) or '(?!)'}): [^⟦⟧]*⟧")


def _with_line(topic: str, ours: re.Pattern[str], line: str | None) -> str:
    """Join the owner's text and the line, if there is room for it."""
    owners = ours.sub("", topic)
    owners = owners if owners == topic else owners.strip()
    if line is None:
        return owners
    # The title stays as it is, since the line is found by it.
    title, colon, news = " ".join(re.sub("[⟦⟧]", "", line).split()).partition(": ")
    line = title + colon + fit(news, 200 - len(title + colon))
    both = f"{owners}\n⟦{line}⟧" if owners else f"⟦{line}⟧"
    return both if len(both) <= _MAX_TOPIC else owners


async def write_topic(sender: RateLimitedSender, channel_id: int, topic: str) -> None:
    await sender.send("PATCH", "/channels/{channel_id}", {"topic": topic}, channel_id=channel_id)


class Topics:
    """This keeps one writer for each channel whose topic may be out of date."""

    def __init__(self, rest: RestClient, worker: Worker) -> None:
        self._rest = rest
        self._worker = worker
        self._writers: dict[int, _TopicWriter] = {}

    def refresh(self, server: GuildView, channel_id: int) -> None:
        if writer := self._writers.get(channel_id):
            writer.server = server
            writer.stale.set()
        elif server.topic(channel_id) is not None and _NEEDED in server.bot_permissions(channel_id):
            writer = _TopicWriter(self._rest, self._worker, server, channel_id)
            self._writers[channel_id] = writer
            writer.task.add_done_callback(lambda _: self._writers.pop(channel_id))

    def refresh_all(self, server: GuildView) -> None:
        """Check every topic, after a restart or a change of permissions."""
        held, ours = self._worker.engine.state(server.id).claims, _our_lines(self._worker)
        for channel_id, topic in server.topics().items():
            if channel_id in held or (topic and ours.search(topic)):
                self.refresh(server, channel_id)

    def cancel(self) -> None:
        for writer in self._writers.values():
            writer.task.cancel()


class _TopicWriter:
    """A writer looks after one channel's topic, until that has been quiet for a whole window."""

    def __init__(
        self, rest: RestClient, worker: Worker, server: GuildView, channel_id: int
    ) -> None:
        self._rest = rest
        self._worker = worker
        self._channel_id = channel_id
        self._edited_at: deque[float] = deque([0, 0], maxlen=2)
        self.server = server
        self.stale = asyncio.Event()
        self.stale.set()
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        with suppress(Exception):  # at worst, Discord answers 429
            find, moment = delivery_store.find_topic_edits, self._worker.clock()
            stored = await self._worker.call_at_leisure(self.server.id, find, self._channel_id)
            self._edited_at += (min(each, moment.now) - moment.jumped for each in stored)
        while await self._becomes_stale():
            if (wait := self._wait_for_turn()) > 0:
                await asyncio.sleep(min(wait, _LONGEST_NAP_SECONDS))  # the clock may be moved
                continue
            self.stale.clear()
            try:
                # Most changes in a game leave its line as it is, and those need no turn.
                if await self._wanted() is not None:
                    async with self._rest.sender(self.server.id, Priority.TOPICS) as sender:
                        await self._write(sender)
            except Exception as error:
                report(error, "sending failed", server=self.server.id, channel=self._channel_id)
            await asyncio.sleep(_RECHECK_SECONDS)

    async def _becomes_stale(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(WINDOW_SECONDS):
                await self.stale.wait()
        return self.stale.is_set()

    def _wait_for_turn(self) -> float:
        if self._edited_at[0] + WINDOW_SECONDS < self._edited_at[1]:
            return 0
        # In a busy channel, one edit every five minutes is fresher than two at once every ten.
        earlier, later = self._edited_at
        turn = max(earlier + WINDOW_SECONDS, later + WINDOW_SECONDS / 2)
        return round(turn - self._worker.clock().steady, 3)

    async def _wanted(self) -> str | None:
        """Get the topic to write, or None if there is no need or no right to."""
        worker, server, channel_id = self._worker, self.server, self._channel_id
        question = worker.engine, server, channel_id, worker.clock().now
        line = await worker.call_at_leisure(server.id, topic_line, *question)
        current = server.topic(channel_id)
        if current is None or _NEEDED not in server.bot_permissions(channel_id):
            return None
        wanted = _with_line(current, _our_lines(worker), line)
        return None if wanted == current else wanted

    async def _write(self, sender: RateLimitedSender) -> None:
        server, channel_id, moment = self.server, self._channel_id, self._worker.clock()
        if (wanted := await self._wanted()) is None:
            return
        edits = (server.id, channel_id, self._edited_at[1] + moment.jumped, moment.now)
        await self._worker.call(server.id, delivery_store.save_topic_edits, *edits)
        troubles = self._worker.engine.host.troubles
        try:
            await write_topic(sender, channel_id, wanted)
            troubles.get(server.id, {}).pop("two factor", None)
        except DiscordError as error:
            if error.is_temporary:
                self.stale.set()
            else:
                where = {"server": server.id, "channel": channel_id}
                log.warning("topic not written", detail=str(error), **where)
            if error.code == TWO_FACTOR:
                troubles.setdefault(server.id, {})["two factor"] = NEEDS_TWO_FACTOR
            if error.status == 429:  # edits that we don't know of have used up the allowance
                await asyncio.sleep(error.wait)
                return
        self._edited_at.append(self._worker.clock().steady)
