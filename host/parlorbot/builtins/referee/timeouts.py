"""This module gives a member a time-out from a game after repeated mistakes, if a server wants."""

import json

from parlorbot import Context, Handlers, md, plural, tr
from parlorbot.admin import Admin
from parlorbot.builtins.referee import bans, wording
from parlorbot.builtins.referee.models import Mistakes
from parlorbot.builtins.referee.settings import RefereeContext
from parlorbot.kit import timestamp

handlers = Handlers()


def count_mistake(ctx: RefereeContext, game: str) -> None:
    settings, member = ctx.settings, ctx.member
    if not settings.mistakes:
        return
    # Missed messages are read all at once, but weren't written so.
    now = ctx.message.sent_at if ctx.message else ctx.now
    window = settings.within_minutes * 60
    row = Mistakes.get_or_create(server=ctx.server.id, member=member.id, game=game)[0]
    times = [*(each for each in json.loads(row.times) if now - each < window), now]
    if len(times) < settings.mistakes:
        row.times = json.dumps(times)
        row.save()
        return
    row.delete_instance()
    if bans.is_banned(ctx, member, game):  # one event reported several
        return
    seconds, reason = settings.timeout_minutes * 60, wording.too_many_mistakes(len(times), window)
    ban = bans.add(ctx, member, game, seconds, reason, None, told=True)
    sentence = plural(
        "{member} has a time-out from **{game}** until {time}, after {n} mistake.",
        "{member} has a time-out from **{game}** until {time}, after {n} mistakes.",
        len(times),
    )
    news = md(sentence, member=member, game=wording.title(ctx, game), time=timestamp(ban.end))
    ctx.post(md("⏸️ {} {}", news, tr("Their moves don't count until then.")), ping=[member])
    entry = md("⏸️ {}", wording.is_banned(ctx, member, ban)), wording.reason(reason)
    wording.log(ctx, game, *entry, md("-# {}", tr("This time-out was automatic.")))
    # The game is in the middle of its handler, so it hears of this just afterwards.
    bans.server_context(ctx).after(0, withdraw, member.id, game, key=f"{member.id} {game}")


@handlers.timer
def withdraw(ctx: Context, member_id: int, game: str) -> None:
    if bans.is_banned(ctx, member_id, game):
        Admin(ctx).withdraw(member_id, bans.games_in(ctx, game))
