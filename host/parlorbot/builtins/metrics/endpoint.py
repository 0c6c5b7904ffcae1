"""This module serves the bot's health and its Prometheus metrics."""

import asyncio
from collections.abc import Iterator

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from parlorbot.admin import CannotRun, RunningBot

_COUNTERS = {
    "events": ("kind", "Events handed to the engine."),
    "failures": ("cause", "Events rolled back, by the game at fault, or by storage."),
    "requests": ("status", "Requests to Discord."),
    "handler_seconds": ("game", "Time spent in handlers."),
    "suspensions": ("game", "Times that a slow game was suspended in a server."),
    "waits": ("", "Messages, commands and clicks that have waited their turn for the engine."),
    "wait_seconds": ("", "How long those have waited in all."),
    "reactions_skipped": ("", "Routine reactions that a newer one stood for."),
}


async def serve(port: int, bot: RunningBot) -> None:
    registry = CollectorRegistry()
    registry.register(_Figures(bot))
    ProcessCollector(registry=registry)

    async def answer(request: web.Request) -> web.Response:
        if request.url.host not in ("127.0.0.1", "localhost"):
            raise web.HTTPForbidden
        if request.path == "/metrics":
            headers = {"Content-Type": CONTENT_TYPE_LATEST}
            return web.Response(body=generate_latest(registry), headers=headers)
        troubles = bot.vitals.troubles
        return web.Response(
            status=503 if troubles else 200, text="\n".join(troubles or ["ok"]) + "\n"
        )

    app = web.Application()
    app.router.add_get("/{page:health|metrics}", answer)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        await asyncio.Event().wait()
    except OSError:
        raise CannotRun(f"Port {port} can't be used. Choose a free one for metrics_port.") from None
    finally:
        await runner.cleanup()


class _Figures(Collector):
    """This collector reads the bot's vitals whenever Prometheus asks."""

    def __init__(self, bot: RunningBot) -> None:
        self._bot = bot

    def collect(self) -> Iterator[Metric]:
        vitals = self._bot.vitals
        for name, value, help in [
            ("healthy", not vitals.troubles, "1 if /health says ok."),
            ("servers", vitals.servers, "Servers that this process serves."),
            ("channels", vitals.channels, "Channels that a game holds."),
            ("channels_behind", vitals.channels_behind, "Channels that have yet to catch up."),
            ("events_waiting", vitals.events_waiting, "Events that the engine has yet to handle."),
            ("sends_waiting", vitals.sends_waiting, "Messages and the like yet to go out."),
        ]:
            yield GaugeMetricFamily(f"parlorbot_{name}", help, value)
        for name, (label, help) in _COUNTERS.items():
            family = CounterMetricFamily(f"parlorbot_{name}", help, labels=[label] if label else [])
            for (what, kind), count in sorted(vitals.counts.items()):
                if what == name:
                    family.add_metric([kind] if label else [], count)
            yield family
