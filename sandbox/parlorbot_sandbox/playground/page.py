"""This web server answers only a browser on this computer, on the playground's own page."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

from aiohttp import web

from parlorbot_sandbox.discord.people import NotPossible, Person
from parlorbot_sandbox.playground.actions import ACTIONS, POSSIBLE_IN_DMS
from parlorbot_sandbox.playground.scene import Scene, has_site
from parlorbot_sandbox.playground.supervisor import Supervisor
from parlorbot_sandbox.playground.view import view

STATIC = Path(__file__).parent / "static"
MAX_SKIP_SECONDS = 7 * 24 * 3600
_MAX_REQUEST_BYTES = 15 * 2**20
_POLL_SECONDS, _POLLS = 0.025, 800
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PICTURES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def make_app(scene: Scene, bot: Supervisor) -> web.Application:
    page = _Page(scene, bot)
    app = web.Application(middlewares=[_guard], client_max_size=_MAX_REQUEST_BYTES)
    app.router.add_get("/api/view", page.view)
    app.router.add_post("/api/skip", page.skip)
    app.router.add_post("/api/restart", page.restart)
    app.router.add_post("/api/dismiss", page.dismiss)
    app.router.add_post("/api/{action}", page.act)
    app.router.add_get("/files/{message}/{name}", page.file)
    app.router.add_get("/site", page.site)
    app.router.add_get(r"/{name:[\w.]*}", _static)
    return app


@web.middleware
async def _guard(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    # Another site can reach loopback through the browser: by a name of its own, or by a form.
    port = request.transport.get_extra_info("sockname")[1] if request.transport else None
    host = request.headers.get("Host", "").lower()
    is_ours = host in (f"127.0.0.1:{port}", f"localhost:{port}")
    if not is_ours or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        return web.Response(status=403, text=f"Open http://127.0.0.1:{port}/ instead.")
    if request.method == "POST" and request.content_type != "application/json":
        return web.Response(status=415, text="Send JSON.")
    try:
        response = await handler(request)
    except NotPossible as refusal:
        response = web.Response(status=400, text=str(refusal))
    except web.HTTPRequestEntityTooLarge:
        response = web.Response(status=413, text="That file is too big. The limit is 10 MB.")
    except (LookupError, TypeError, ValueError, AttributeError):
        response = web.Response(status=400, text="That made no sense here. Reload the page.")
    response.headers.update(_HEADERS)
    return response


async def _static(request: web.Request) -> web.Response:
    path = STATIC / (request.match_info["name"] or "index.html")
    if path.suffix not in _TYPES or not path.is_file():
        raise web.HTTPNotFound
    return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8")


class _Page:
    """This answers the page's requests."""

    def __init__(self, scene: Scene, bot: Supervisor) -> None:
        self._scene = scene
        self._bot = bot

    async def view(self, request: web.Request) -> web.Response:
        """Wait until there is something newer than the version that the page has."""
        # Only now, so that an opener's effects aren't doubled for one who needs just one server.
        await self._scene.open_games(self._person(request.query).server, self._bot.games)
        for _ in range(_POLLS):
            if self._version() != request.query.get("version"):
                break
            await asyncio.sleep(_POLL_SECONDS)
        with self._scene.world.lock:
            shown = view(self._scene, self._person(request.query), self._bot.games)
            bot = {"status": self._bot.status, "notes": self._bot.notes}
            return web.json_response(shown | bot | {"version": self._version()})

    async def act(self, request: web.Request) -> web.Response:
        body = await request.json()
        person, name = self._person(body), request.match_info["action"]
        if person.channel.server is None and name not in POSSIBLE_IN_DMS:
            raise NotPossible("The bot reads no DMs. Go to a channel.")
        return web.json_response(await ACTIONS[name](person, body))

    async def skip(self, request: web.Request) -> web.Response:
        seconds = float((await request.json())["seconds"])
        if not (math.isfinite(seconds) and 0 < seconds <= MAX_SKIP_SECONDS):
            raise NotPossible("Skip up to a week at a time.")
        await self._bot.skip(seconds)
        self._scene.note_change()
        return web.json_response(None)

    async def restart(self, request: web.Request) -> web.Response:
        if await self._bot.start():
            await self._scene.open_games(self._scene.servers[0], self._bot.games)
        self._scene.note_change()
        return web.json_response(None)

    async def dismiss(self, request: web.Request) -> web.Response:
        text = (await request.json())["text"]
        self._bot.notes = [each for each in self._bot.notes if each["text"] != text]
        self._scene.note_change()
        return web.json_response(None)

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        data = self._scene.world.messages[int(request.match_info["message"])].files[name]
        kind = _PICTURES.get(Path(name).suffix.lower(), "application/octet-stream")
        return web.Response(body=data, content_type=kind)

    async def site(self, request: web.Request) -> web.Response:
        if not has_site(self._bot.games):
            raise NotPossible("The site needs the bot, with its plugins site and scoreboards.")
        address = f"http://127.0.0.1:{self._bot.site_port}/{self._scene.servers[0].id}"
        return web.Response(status=302, headers={"Location": address})

    def _version(self) -> str:
        return f"{self._scene.version}-{self._bot.status}-{len(self._bot.notes)}"

    def _person(self, where: Mapping[str, Any]) -> Person:
        return self._scene.find(where["person"], where.get("server"), where["channel"])
