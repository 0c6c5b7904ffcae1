"""This module serves the simulated Discord on a loopback port, for a real client."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Callable
from typing import Any, Self, TypeVar

from aiohttp import web

from parlorbot_sandbox.discord.gateway import Connection, Gateway
from parlorbot_sandbox.discord.rest import NO_ANSWER, NOT_SIMULATED, Api
from parlorbot_sandbox.discord.world import World

T = TypeVar("T")

API_ROOT = "/api/v10"
_MAX_REQUEST_BYTES = 25 * 2**20

log = logging.getLogger(__name__)


class Simulator:
    """The simulator serves from a thread of its own, for as long as its `with` block lasts."""

    def __init__(self, clock: Callable[[], float] = time.time, short_limits: bool = True) -> None:
        self.world = World(clock)
        self.api = Api(self.world, short_limits=short_limits)
        self.gateway = Gateway(self.world)
        self.connections = 0
        """How often the gateway has been connected to."""
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        app = web.Application(client_max_size=_MAX_REQUEST_BYTES)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get(r"/attachments/{id:\d+}", self._attachment)
        app.router.add_route("*", API_ROOT + "/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    def __enter__(self) -> Self:
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *exception: object) -> None:
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def environment(self) -> dict[str, str]:
        """The variables that point `parlorbot run` here."""
        return {
            "DISCORD_API_URL": self.world.base_url + API_ROOT,
            "DISCORD_TOKEN": self.world.token,
        }

    def wait_for(self, condition: Callable[[], T], seconds: float = 30) -> T:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with self.world.lock:
                if found := condition():
                    return found
            time.sleep(0.01)
        raise TimeoutError(f"It did not happen. The bot's mistakes so far: {self.api.mistakes}")

    async def _start(self) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.world.base_url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        self.connections += 1
        if self.gateway.is_down:
            raise web.HTTPBadGateway
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await Connection(self.gateway, socket).serve()
        return socket

    async def _attachment(self, request: web.Request) -> web.Response:
        data = self.world.attachments.get(int(request.match_info["id"]))
        return web.Response(status=404) if data is None else web.Response(body=data)

    async def _rest(self, request: web.Request) -> web.Response:
        body, files = await _read_body(request)
        token = request.headers.get("Authorization", "").removeprefix("Bot ")
        target = request.raw_path.removeprefix(API_ROOT)
        if delay := self.api.latency / 2:
            await asyncio.sleep(delay)
        exchange = self.api.request(request.method, target, token, body, files)
        if delay:
            await asyncio.sleep(delay)
        while exchange.status == NO_ANSWER and request.transport:  # noqa: ASYNC110
            await asyncio.sleep(0.05)  # until the client hangs up
        if exchange.status == NO_ANSWER:
            raise web.HTTPGatewayTimeout
        if isinstance(exchange.answer, str):
            headers = exchange.headers | {"Content-Type": "text/html"}
            return web.Response(status=exchange.status, headers=headers, text=exchange.answer)
        if exchange.status == NOT_SIMULATED:
            log.error(exchange.answer["message"])
        if exchange.answer is None:
            return web.Response(status=exchange.status, headers=exchange.headers)
        # disnake reads JSON only under exactly this content type, with no charset.
        headers = exchange.headers | {"Content-Type": "application/json"}
        answer = json.dumps(exchange.answer).encode()
        return web.Response(status=exchange.status, headers=headers, body=answer)


async def _read_body(request: web.Request) -> tuple[Any, dict[str, bytes]]:
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), {}
    form = await request.post()
    files = {
        each.filename: each.file.read() for each in form.values() if isinstance(each, web.FileField)
    }
    return json.loads(str(form["payload_json"])), files
