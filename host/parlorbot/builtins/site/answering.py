"""This module answers for a page from a short cache, or else from the engine, a page at a time."""

import asyncio
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import structlog

from parlorbot.admin import RunningBot
from parlorbot.builtins.site import limits, routes
from parlorbot.builtins.site.rendering import render

_LONGEST_REST_SECONDS = 10

log = structlog.get_logger()


class Answer(NamedTuple):
    """An answer is a status and a page."""

    status: int
    body: bytes


def _notice(status: int, title: str, text: str) -> Answer:
    return Answer(status, render("notice", {"title": title, "text": text}))


NOT_FOUND = _notice(404, "There is no such page", "For a link, use /site in your Discord server.")
READ_ONLY = _notice(405, "This site is read-only", "Its pages can only be fetched.")
FAILED = _notice(500, "Something went wrong", "If it happens again, tell whoever runs this bot.")
BUSY = _notice(503, "The site is busy", "Please try again in a few seconds.")


class Site:
    """The site gives the answer for each address."""

    def __init__(self, bot: RunningBot) -> None:
        self._bot = bot
        self._prefix = urlsplit(bot.config.site_url).path
        self._cache: dict[str, tuple[float, Answer]] = {}
        self._waiting: dict[str, asyncio.Task[Answer]] = {}
        self._turn = asyncio.Lock()

    async def answer(self, path: str) -> Answer:
        # A proxy may pass the prefix on, or take it off.
        if path.startswith(f"{unquote(self._prefix)}/"):
            path = path.removeprefix(unquote(self._prefix))
        expires_at, cached = self._cache.get(path, (0, None))
        if cached and asyncio.get_running_loop().time() < expires_at:
            return cached
        if path not in self._waiting:
            if (route := routes.find(path)) is None:
                return NOT_FOUND
            if len(self._waiting) >= limits.MOST_WAITING:
                return BUSY
            self._waiting[path] = asyncio.create_task(self._make(path, route))
            self._waiting[path].add_done_callback(lambda _: self._waiting.pop(path))
        done, _ = await asyncio.wait([self._waiting[path]], timeout=limits.WAIT_SECONDS)
        return done.pop().result() if done else BUSY

    async def _make(self, path: str, route: routes.Route) -> Answer:
        loop = asyncio.get_running_loop()
        await self._bot.wait_until_ready()
        await self._turn.acquire()
        started_at = loop.time()
        try:
            values = await self._bot.read(route.server_id, route.read)
            home = {"home": f"{self._prefix}/{route.server_id}"}
            answer = (
                Answer(200, render(route.gather.__name__, values | home)) if values else NOT_FOUND
            )
        except Exception as error:
            log.error("page failed", page=route.gather.__name__, exc_info=error)
            answer = FAILED
        # The wait for the engine counts too, so the busier games are, the longer the site rests.
        rest = (loop.time() - started_at) * (1 / limits.ENGINE_SHARE - 1)
        loop.call_later(min(rest, _LONGEST_REST_SECONDS), self._turn.release)
        self._cache.pop(path, None)
        self._cache[path] = started_at + limits.CACHE_SECONDS, answer
        if len(self._cache) > limits.MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        return answer
