"""This module carries a bot's requests straight to the simulator, with no socket."""

import asyncio
import json
from typing import Any

from parlorbot.discord.delivery.transport import Request, Response
from parlorbot_sandbox.discord.rest import NO_ANSWER, Api


class Wire:
    """A wire is a transport on the fake clock. Once it is cut, nothing gets through."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self.is_cut = False

    async def send(self, request: Request) -> Response:
        body = json.loads(json.dumps(request.json))
        files = {each.name: each.data for each in request.files}
        if delay := 1e9 if self.is_cut else self._api.latency / 2:
            await asyncio.sleep(delay)
        done = self._api.request(request.method, request.path, self._api.world.token, body, files)
        if delay or done.status == NO_ANSWER:
            await asyncio.sleep(request.timeout - delay if done.status == NO_ANSWER else delay)
        answer = None if isinstance(done.answer, str) else done.answer
        return Response(done.status, done.headers, answer)

    def send_for_client(
        self, method: str, path: str, body: Any, files: dict[str, bytes]
    ) -> tuple[int, Any]:
        """Answer a request that a game makes with disnake's own client."""
        if self.is_cut:
            raise asyncio.CancelledError
        done = self._api.request(method, path, self._api.world.token, body, files)
        return done.status, done.answer

    async def close(self) -> None:
        pass

    async def download(self, url: str) -> bytes | None:
        return self._api.world.attachments.get(int(url.rpartition("/")[2]))
