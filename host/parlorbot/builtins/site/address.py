"""The service notes here where it serves the site, for the links that commands give."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from parlorbot import Button, Context, Markdown, Part
from parlorbot.admin import RunningBot

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}

_root = ""


@contextmanager
def announcing(bot: RunningBot) -> Iterator[None]:
    global _root
    host = _LOOPBACK.get(bot.config.site_host, bot.config.site_host)
    host = f"[{host}]" if ":" in host else host
    _root = bot.config.site_url or f"http://{host}:{bot.config.site_port}"
    try:
        yield
    finally:
        _root = ""


def is_served() -> bool:
    return bool(_root)


def is_local() -> bool:
    """True if the links work only on the bot's own computer."""
    return urlsplit(_root).hostname in ("localhost", *_LOOPBACK.values())


def link(ctx: Context, path: str = "") -> Markdown:
    """Write the address of one of this server's pages, so that Discord fetches no preview."""
    return Markdown(f"<{_root}/{ctx.server.id}{path}>")


def buttons(ctx: Context, label: str, path: str = "") -> list[Part]:
    """Make a button that opens a page, unless Discord might refuse the host's name."""
    is_usable = "." in (urlsplit(_root).hostname or "")
    return [Button(label, url=f"{_root}/{ctx.server.id}{path}")] if is_usable else []
