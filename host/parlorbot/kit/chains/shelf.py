"""The shelf decides which of a channel's ended chains are kept, and helps a manager to pick one."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar

from parlorbot import Button, Context, Menu, Refused, plural, tr
from parlorbot.kit.text import duration

OUTDONE_AFTER = 10
SAME_SPELL_SECONDS = 24 * 3600
_LATEST_OFFERED, _MOST_OFFERED = 5, 25


class Shelved(Protocol):
    """A shelved chain is a row with these. Its `ended_at` may be null if that is not known."""

    id: Any
    ended_at: Any
    was_restored: Any

    @property
    def length(self) -> Any: ...


T = TypeVar("T", bound=Shelved)


class Shelf(Generic[T]):
    """A shelf has a channel's ended chains: rows with `id`, `length`, `ended_at`, `was_restored`.

    A chain is kept until ten later ones have been as long. So the last ten are always there, and
    no number of little ones pushes a long one out.
    """

    def __init__(self, chains: Iterable[T]) -> None:
        self.chains: list[T] = sorted(chains, key=lambda it: (-(it.ended_at or 0), -it.id))
        """The latest comes first."""

    def outdone(self) -> list[T]:
        """List the chains that need not be kept any more."""
        return [each for each, rivals in self._with_rivals() if rivals >= OUTDONE_AFTER]

    def find(self, chain_id: int) -> T:
        """Get the chain that a button or a menu names. Raises `Refused` if it is gone."""
        for each in self.chains:
            if each.id == chain_id:
                return each
        raise Refused(tr("That chain is back already, or no longer kept. Use the command again."))

    def choose(self, current: T | None, length: int | None = None) -> T | None:
        """Get the latest chain of that length, or with none given, the one that is surely meant.

        Returns None if the manager has to be asked.
        """
        if length is not None:
            return next((each for each in self.chains if each.length == length), None)
        latest = self.chains[0]
        outdoes_current = not current or (latest.length >= current.length)
        is_first_try = not (current and current.was_restored)
        return latest if outdoes_current and is_first_try and latest is self._likeliest() else None

    def controls(
        self, ctx: Context[Any], button: Callable[..., None], menu: Callable[..., None]
    ) -> list[Button | Menu]:
        """Make a button for the likeliest chain, and a menu of recent and longest ones.

        They call `button(ctx, channel_id, chain_id)` and `menu(ctx, channel_id, picks)`.
        """
        best, channel_id = self._likeliest(), ctx.channel.id
        label = plural("Restore {n} word", "Restore {n} words", best.length)
        controls: list[Button | Menu] = [
            Button(label, button, channel_id, best.id, style="primary")
        ]
        if len(self.chains) > 1:
            options = {str(each.id): _label(ctx, each) for each in self._offered()}
            controls.append(Menu(tr("Or choose another chain"), menu, channel_id, options=options))
        return controls

    def _likeliest(self) -> T:
        """Dismay after a break, or a griefer, makes little chains before a manager comes."""
        since = (self.chains[0].ended_at or 0) - SAME_SPELL_SECONDS
        lately = (each for each in self.chains if (each.ended_at or 0) >= since)
        return max(lately, key=lambda each: each.length)

    def _offered(self) -> list[T]:
        older = sorted(self._with_rivals()[_LATEST_OFFERED:], key=lambda it: (it[1], -it[0].length))
        chosen = [*self.chains[:_LATEST_OFFERED], *(each for each, _ in older)][:_MOST_OFFERED]
        return sorted(chosen, key=lambda each: -each.length)

    def _with_rivals(self) -> list[tuple[T, int]]:
        """Pair each chain with the number of later ones that were as long."""
        return [
            (each, sum(later.length >= each.length for later in self.chains[:place]))
            for place, each in enumerate(self.chains)
        ]


def _label(ctx: Context[Any], chain: Shelved) -> str:
    if chain.ended_at is None:
        return plural("{n} word", "{n} words", chain.length)
    label = plural("{n} word, ended {time} ago", "{n} words, ended {time} ago", chain.length)
    return label.format(time=duration(max(1, ctx.now - chain.ended_at)))
