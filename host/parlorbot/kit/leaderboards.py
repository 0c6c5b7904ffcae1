"""A leaderboard shows its leaders a page at a time, with buttons to turn the page."""

from collections.abc import Callable, Iterable
from typing import Any

from parlorbot import Button, Context, Handlers, Markdown, Part, md, tr
from parlorbot.kit.text import lines, mention, name_of

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Page:
    """A page is the part of a leaderboard that is being drawn."""

    def __init__(self, ctx: Context, number: int, size: int) -> None:
        self._ctx, self._first, self._size = ctx, number * size, size
        self.limit = self._first + size + 1
        """Fetch this many leaders, best first, for `lines`."""
        self.is_last = True
        """True unless `lines` was given more leaders than fit up to this page."""

    def lines(
        self,
        leaders: Iterable[tuple[int, float, str]],
        *,
        own: tuple[int, int, str] | None = None,
        medals: bool = True,
    ) -> Markdown:
        """Write this page's lines from each leader's `(member_id, score, text)`.

        Equal scores share a rank. `own` is the asker's `(member_id, rank, text)`, which is added
        at the end if they are not on this page.
        """
        ranks: dict[float, int] = {}
        rows = [
            (member, ranks.setdefault(score, place), text, bool(score))
            for place, (member, score, text) in enumerate(leaders, 1)
        ]
        self.is_last &= len(rows) < self.limit
        shown = rows[self._first : self._first + self._size]
        if own and shown and all(row[0] != own[0] for row in shown):
            shown.append((*own, True))
        return lines(
            md("{} {} · {}", _place(rank, medals and has_scored), self._name(member), text)
            for member, rank, text, has_scored in shown
        )

    def _name(self, member_id: int) -> Markdown:
        """Someone whose score was imported has no stored name until they use the bot."""
        is_known = self._ctx.find_member(member_id)
        return name_of(self._ctx, member_id) if is_known else mention(member_id)


class Leaderboard:
    """A leaderboard is drawn by `draw(ctx, page)`, which returns None if the page is empty.

    Its buttons know it by `name`. They appear only when there is more than one page.
    """

    def __init__(
        self,
        handlers: Handlers,
        name: str,
        draw: Callable[[Any, Page], Part | None],
        size: int = 10,
    ) -> None:
        def turn(ctx: Context, number: int) -> None:
            # Members may have been erased since, and the page with them.
            parts = self._parts(ctx, number) or self._parts(ctx, 0)
            ctx.update(*parts or [tr("Nobody is on this leaderboard any more.")])

        turn.__name__ = name
        self._turn, self._draw, self._size = handlers.button(turn), draw, size

    def show(self, ctx: Context, if_empty: str) -> None:
        """Reply with the first page."""
        ctx.reply(*self._parts(ctx, 0) or [if_empty])

    def _parts(self, ctx: Context, number: int) -> list[Part]:
        page = Page(ctx, number, self._size)
        if (drawn := self._draw(ctx, page)) is None:
            return []
        back = [Button(tr("◀ Previous"), self._turn, number - 1)] if number else []
        onward = [] if page.is_last else [Button(tr("Next ▶"), self._turn, number + 1)]
        return [drawn, *back, *onward]


def _place(rank: int, with_medal: bool) -> str:
    return _MEDALS[rank] if with_medal and rank in _MEDALS else f"#{rank}"
