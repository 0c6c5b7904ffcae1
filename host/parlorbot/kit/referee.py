"""A game works with the referee plugin through these. All of them work while it is switched off."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from parlorbot import Context, GameError, Handlers, Member, Message, Model, Refused, md, tr
from parlorbot.kit.chains import TOO_LATE, Chain, next_letter
from parlorbot.kit.chains.spellings import linked

_RACE_SECONDS = 5  # a player may not have seen a move that is newer than this
_IN_SIGHT_SECONDS = 600


def is_banned(ctx: Context, member: Member | int) -> bool:
    """True if the referee keeps a member from this game. The host stops their own moves."""
    referee = ctx.tool(Referee)
    return bool(referee and referee.is_banned(ctx, member))


def refuse_banned(ctx: Context, member: Member | int) -> None:
    """Raise `Refused` if a member is banned. Call it before one player brings in another."""
    if is_banned(ctx, member):
        who = member if isinstance(member, Member) else md("<@{}>", member)
        raise Refused(md(tr("{member} is banned from this game, so they can't play."), member=who))


def report_mistake(ctx: Context, *, broke_chain: bool = False) -> None:
    """Count a mistake of the member's towards a time-out. Never report one that you forgive.

    With `broke_chain`, they also get the server's role for whoever last did that.
    """
    if referee := ctx.tool(Referee):
        referee.note_mistake(ctx, broke_chain)


class BanTable:
    """A ban table has bans that a game gives and enforces itself. `/referee` lists and lifts them.

    The model has the columns `server` and `fingerprint`, and a default for any other.
    """

    def __init__(self, handlers: Handlers, model: type[Model]) -> None:
        if not {"server", "fingerprint"} <= model._meta.fields.keys():
            raise GameError(f"To hold bans, {model.__name__} needs `server` and `fingerprint`.")
        self._model = model
        handlers.offer(self)

    def has(self, ctx: Context, member: Member | int) -> bool:
        """True if this table has a ban of the member."""
        return self._model.get_or_none(**_whose(ctx, member)) is not None

    def add(self, ctx: Context, member: Member | int) -> None:
        """Store a ban, unless there is one."""
        self._model.get_or_create(**_whose(ctx, member))

    def lift(self, ctx: Context, member: Member | int) -> None:
        """Delete the member's ban, if there is one."""
        if ban := self._model.get_or_none(**_whose(ctx, member)):
            ban.delete_instance()

    def fingerprints(self, ctx: Context) -> list[str]:
        """List the fingerprints that are banned in this server."""
        return sorted(each.fingerprint for each in self._model.filter(server=ctx.server.id))


class IgnoredWords:
    """A chain never hears a banned member's word. This forgives whoever follows on from one.

    `read(text)` returns the word that a message plays, or None for chat. A game with languages
    gives `endings(ctx, text)` instead, which lists the letters that may seem to follow a message.
    """

    def __init__(
        self,
        handlers: Handlers,
        read: Callable[[str], str | None] = lambda text: None,
        *,
        endings: Callable[[Any, str], Iterable[str]] | None = None,
    ) -> None:
        self.read = read
        self.endings = endings or (lambda ctx, text: (self.read(text) or "")[-1:])
        handlers.offer(self)

    def lead_to(self, ctx: Context, chain: Chain, word: str) -> bool:
        """True if the word follows on from one that was ignored since the chain's latest move."""
        referee = ctx.tool(Referee)
        ignored_at = referee.ignored_endings(ctx).get(linked(chain, word)[0]) if referee else None
        if ignored_at is None or ctx.message is None:
            return False
        since = chain.changed_at or 0
        lost_race = ctx.message.sent_at - since <= _RACE_SECONDS
        return bool(ignored_at >= since - _IN_SIGHT_SECONDS * lost_race)

    def forgive(self, ctx: Context, chain: Chain, message: Message) -> None:
        """Pass over such a word, and say where the chain stands."""
        ctx.react(message, TOO_LATE)
        why = tr("That follows a banned member's word, which didn't count. No harm done!")
        ctx.reply(md("{} {}", why, next_letter(chain)))


class Referee:
    """The referee plugin offers this to the functions above. A game has no need of it."""

    def is_banned(self, ctx: Context, member: Member | int) -> bool:
        raise NotImplementedError

    def note_mistake(self, ctx: Context, broke_chain: bool) -> None:
        raise NotImplementedError

    def ignored_endings(self, ctx: Context) -> Mapping[str, float]:
        """Get the last letters of the words ignored in this channel, each with its latest time."""
        raise NotImplementedError


def _whose(ctx: Context, member: Member | int) -> dict[str, object]:
    return {"server": ctx.server.id, "fingerprint": ctx.fingerprint(member)}
