"""This module stores bans, finds them, and clears away those that have ended."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from parlorbot import Context, Handlers, Member
from parlorbot.admin import Admin, GameSpec, name_key
from parlorbot.builtins.referee.models import Banned, BanNote
from parlorbot.builtins.referee.settings import NAME, RefereeContext
from parlorbot.kit import BanTable

ALL_GAMES = "*"
_CATCHING_UP_SECONDS = 3600

handlers = Handlers()


class Ban(NamedTuple):
    """A ban keeps one member from one game, or from `ALL_GAMES`."""

    fingerprint: str
    game: str
    since: float = 0
    until: float | None = None
    told: bool = False
    """True once the member has been told of it in a channel."""
    table: BanTable | None = None
    """This is set if the game keeps the ban itself."""

    @property
    def end(self) -> float:
        return math.inf if self.until is None else self.until

    def covers(self, game: str) -> bool:
        return self.game in (game, ALL_GAMES)


def server_context(ctx: Context) -> RefereeContext:
    """Get the referee's context in no channel, from any game's."""
    admin = Admin(ctx)
    return admin.server_context(admin.always_on[NAME])


def games_in(ctx: Context, game: str) -> list[GameSpec]:
    """List the installed games that a ban from `game` covers."""
    return [each for each in Admin(ctx).games.values() if game in (each.name, ALL_GAMES)]


def row_of(ctx: Context, fingerprint: str) -> Banned | None:
    return Banned.get_or_none(server=ctx.server.id, fingerprint=fingerprint)


def read(row: Banned | None) -> list[Ban]:
    """List a row's bans, with those that have ended."""
    if row is None:
        return []
    return [Ban(row.fingerprint, game, **term) for game, term in json.loads(row.terms).items()]


def write(row: Banned, bans: Iterable[Ban]) -> None:
    terms = {it.game: {"since": it.since, "until": it.until, "told": it.told} for it in bans}
    row.terms = json.dumps(terms)
    if terms:
        row.save()
    else:
        row.delete_instance()


def of_member(ctx: Context, member: Member | int) -> list[Ban]:
    """List a member's bans that are in force, with those in the games' own tables."""
    fingerprint = ctx.fingerprint(member)
    ours = [each for each in read(row_of(ctx, fingerprint)) if each.end > ctx.now]
    theirs = (Ban(fingerprint, game, table=it) for game, it in _tables(ctx) if it.has(ctx, member))
    return [*ours, *theirs]


def of_server(ctx: Context) -> list[Ban]:
    """List all the bans that are in force, newest first."""
    rows = Banned.filter(server=ctx.server.id).order_by(Banned.fingerprint)
    found = [each for row in rows for each in read(row) if each.end > ctx.now]
    for game, table in _tables(ctx):
        found += [Ban(each, game, table=table) for each in table.fingerprints(ctx)]
    return sorted(found, key=lambda each: -each.since)


def is_banned(ctx: Context, member: Member | int, game: str) -> bool:
    return any(each.covers(game) for each in of_member(ctx, member))


def note_of(ctx: Context, ban: Ban) -> BanNote | None:
    if ban.table:
        return None
    return BanNote.get_or_none(server=ctx.server.id, fingerprint=ban.fingerprint, game=ban.game)


def add(
    ctx: Context,
    member: Member,
    game: str,
    seconds: float | None,
    reason: str,
    moderator: Member | None,
    *,
    told: bool = False,
) -> Ban:
    """Store a ban, in place of any that the member has from just that game."""
    ban = Ban(ctx.fingerprint(member), game, ctx.now, seconds and ctx.now + seconds, told)
    _remove(ctx, ban)
    whose = {"server": ctx.server.id, "fingerprint": ban.fingerprint}
    row = Banned.get_or_create(**whose)[0]
    write(row, [*read(row), ban])
    # An id in the text would be out of erasure's reach.
    reason = re.sub(r"<@!?\d+>|\d{17,}", "someone", reason)
    by = moderator.id if moderator else None
    BanNote.create(**whose, game=game, member=member.id, moderator=by, reason=reason)
    if seconds:
        server_context(ctx).after(seconds, lapse, ban.fingerprint, game, key=_key(ban))
    return ban


def lift(ctx: Context, member: Member, ban: Ban) -> None:
    if ban.table:
        ban.table.lift(ctx, member)
    else:
        _remove(ctx, ban)


@handlers.timer
def lapse(ctx: Context, fingerprint: str, game: str) -> None:
    """Keep an ended ban a while: after downtime, what was written under it is yet to be read."""
    ctx.after(_CATCHING_UP_SECONDS, clear, fingerprint, game, key=_key(Ban(fingerprint, game)))


@handlers.timer
def clear(ctx: Context, fingerprint: str, game: str) -> None:
    _remove(ctx, Ban(fingerprint, game))


@handlers.on_forget
def erase_reasons(ctx: Context, member_id: int) -> None:
    """Drop the reasons that a member wrote, or that name them. The host erases their own note."""
    member = ctx.find_member(member_id)
    names = [re.escape(name_key(it)) for it in (member.name, member.username)] if member else []
    for note in list(BanNote.filter(server=ctx.server.id).where(BanNote.reason != "")):
        text = " ".join(map(name_key, note.reason.split()))
        is_named = any(re.search(rf"(?<!\w){each}(?!\w)", text) for each in names)
        if is_named or note.moderator == member_id:
            note.reason = ""
            note.save()


def _remove(ctx: Context, ban: Ban) -> None:
    if row := row_of(ctx, ban.fingerprint):
        write(row, [each for each in read(row) if each.game != ban.game])
    BanNote.delete_by_id((ctx.server.id, ban.fingerprint, ban.game))
    for timer in (lapse, clear):
        server_context(ctx).cancel(timer, key=_key(ban))


def _key(ban: Ban) -> str:
    return f"{ban.fingerprint} {ban.game}"


def _tables(ctx: Context) -> Iterator[tuple[str, BanTable]]:
    for game in Admin(ctx).games.values():
        yield from ((game.name, each) for each in game.offers if isinstance(each, BanTable))
