"""This module says which page an address means."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from parlorbot import Context
from parlorbot.builtins.site import board_pages, opting_in, profile_page, record_page, season_pages
from parlorbot.builtins.site.figures import Figures

_ID = r"[1-9][0-9]{0,18}"
_LARGEST_ID = 2**63 - 1
_BOARD = r"(?P<path>[a-z0-9_-]{1,40}/[a-z0-9_-]{1,40})"
_PAGE = r"(?:/(?P<page>[1-9][0-9]{0,3}))?"
_PERIOD = f"(?P<period>{'|'.join(board_pages.PERIODS)})"

# Each function has a template of its name.
_ROUTES: dict[str, Callable[..., dict[str, Any] | None]] = {
    "": board_pages.front,
    f"/boards/{_BOARD}(?:/{_PERIOD}{_PAGE})?": board_pages.board,
    f"/members/(?P<member_id>{_ID})": profile_page.profile,
    "/records": record_page.records,
    f"/seasons{_PAGE}": season_pages.hall_of_fame,
    f"/seasons/(?P<number>[1-9][0-9]{{0,5}})/{_BOARD}{_PAGE}": season_pages.final_table,
}


class Route(NamedTuple):
    """A route is one page of one server, whether or not there is such a server."""

    server_id: int
    gather: Callable[..., dict[str, Any] | None]
    arguments: dict[str, Any]

    def read(self, ctx: Context) -> dict[str, Any] | None:
        """Get the values for the page's template, or None if nobody may see such a page."""
        if not opting_in.is_public(ctx):
            return None
        values = self.gather(Figures(ctx), **self.arguments)
        return values and values | {"server": ctx.server.name}


def find(path: str) -> Route | None:
    for pattern, gather in _ROUTES.items():
        if found := re.fullmatch(f"/(?P<server>{_ID}){pattern}/?", path):
            given: dict[str, Any] = {
                name: int(text) if text.isdecimal() else text
                for name, text in found.groupdict().items()
                if text
            }
            if max(given["server"], given.get("member_id", 0)) <= _LARGEST_ID:
                return Route(given.pop("server"), gather, given)
    return None
