"""This command lists the bans that are in force, a page at a time."""

from parlorbot import Button, Context, Embed, Handlers, Markdown, Part, md, plural, tr
from parlorbot.admin import Admin
from parlorbot.builtins.referee import bans, wording
from parlorbot.builtins.referee.bans import ALL_GAMES, Ban
from parlorbot.builtins.referee.models import BanNote
from parlorbot.builtins.referee.rights import Rights
from parlorbot.kit import clip, dotted, lines, name_of, timestamp

PAGE_SIZE = 8
_SHOWN_OF_A_REASON = 120

handlers = Handlers()


@handlers.command(name="list", replies="private", bare="never")
def show(ctx: Context) -> None:
    """See who is banned, from what, for how long and why."""
    ctx.reply(*_page(ctx, 0))


@handlers.button(replies="private")
def turn_page(ctx: Context, number: int) -> None:
    ctx.update(*_page(ctx, number))


def _page(ctx: Context, number: int) -> list[Part]:
    rights = Rights(ctx)
    listed = [it for it in bans.of_server(ctx) if it.game == ALL_GAMES or rights.cover(it.game)]
    if not listed:
        is_whole = rights.cover(ALL_GAMES)
        return [
            tr("Nobody is banned here.") if is_whole else tr("Nobody is banned from your games.")
        ]
    last = (len(listed) - 1) // PAGE_SIZE
    number = min(number, last)  # bans may have ended since
    shown = [(it, bans.note_of(ctx, it)) for it in listed[number * PAGE_SIZE :][:PAGE_SIZE]]
    # A ban with no note can be matched only with those who have been seen here.
    seen = [] if all(note for _, note in shown) else Admin(ctx).members
    known = {ctx.fingerprint(each): each.id for each in seen}
    entries = lines(
        _entry(ctx, ban, note, note.member if note else known.get(ban.fingerprint))
        for ban, note in shown
    )
    place = tr("Page {page} of {pages}").format(page=number + 1, pages=last + 1)
    footer = dotted(plural("{n} ban", "{n} bans", len(listed)), place if last else "")
    return [
        Embed(tr("Bans"), entries, footer=footer),
        *([Button(tr("◀ Previous"), turn_page, number - 1)] if number else []),
        *([Button(tr("Next ▶"), turn_page, number + 1)] if number < last else []),
    ]


def _entry(ctx: Context, ban: Ban, note: BanNote | None, member_id: int | None) -> Markdown:
    who = name_of(ctx, member_id) if member_id else md("*{}*", tr("Someone who erased their data"))
    if ban.until:
        # Translators: this is said of a ban in a list. {when} reads like "in 2 hours".
        ends = md(tr("ends {when}"), when=timestamp(ban.until, "R"))
    else:
        # Translators: this is said of a ban in a list, which has no end.
        ends = md(tr("for good"))
    moderator = name_of(ctx, note.moderator) if note and note.moderator else ""
    # Translators: this says who gave a ban.
    by = md(tr("by {moderator}"), moderator=moderator) if moderator else ""
    details = dotted(by, clip(wording.noted_reason(note), _SHOWN_OF_A_REASON))
    heading = dotted(who, wording.title(ctx, ban.game), ends)
    return lines([heading, md("-# {}", details) if details else ""])
