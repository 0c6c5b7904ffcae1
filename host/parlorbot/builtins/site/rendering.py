"""This module fills in the templates, which escape every value."""

import base64
import hashlib
import re
from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from parlorbot.builtins.scoreboards.hall import MEDALS
from parlorbot.kit import count

# One of these in a name could close the <bdi> around it, and reorder the rest of the line.
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def _calm(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return _DIRECTION_CONTROLS.sub("", str(value)) if is_text else value


def _short(number: int) -> str:
    """Write a number in about four characters, to stand over a bar."""
    for unit, size in (("T", 10**12), ("B", 10**9), ("M", 10**6), ("k", 1000)):
        if number >= size:
            return f"{number // size if number >= 10 * size else number * 10 // size / 10:g}{unit}"
    return str(number)


_templates = Environment(
    loader=PackageLoader("parlorbot.builtins.site"),
    autoescape=True,
    auto_reload=False,
    finalize=_calm,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_STYLE = _templates.get_template("style.css").render()
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_templates.globals.update(style=Markup(_STYLE), MEDALS=MEDALS)
_templates.filters.update(number="{:,}".format, short=_short, counted=count)

HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # or a browser or a proxy would go on showing someone who hides
    "Referrer-Policy": "no-referrer",
    "Server": "parlorbot",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}


def render(template: str, values: Mapping[str, Any]) -> bytes:
    return _templates.get_template(f"{template}.html").render(values).encode(errors="replace")
