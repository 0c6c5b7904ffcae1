"""This module reads what follows the member in a typed ban, where any part may be left out."""

import re
from typing import NamedTuple

from parlorbot import Context, Markdown, Member, Refused, md, tr
from parlorbot.admin import Admin, name_key
from parlorbot.builtins.referee import durations
from parlorbot.builtins.referee.bans import ALL_GAMES
from parlorbot.kit import nearest, typed

EVERY_GAME = ("all games", "all", "everything", "everywhere", ALL_GAMES)

_BETWEEN = " ,.:;!-"


class Line(NamedTuple):
    """A line has the options that the slash command would have been given."""

    game: str
    duration: str
    reason: str


def read(ctx: Context, member: Member, text: str) -> Line:
    """Take a game and a duration from the front, in either order. The rest is the reason."""
    text, game, duration = " ".join(text.split()), "", ""
    _refuse_half_a_name(ctx, member, text)
    names = {it: it for it in EVERY_GAME}
    for each in Admin(ctx).games.values():
        names |= {each.name: each.name, each.title.lower(): each.name}
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    a_game = re.compile(rf"(?:from |in )?({longest_first})(?=[\s,.:;!]|$)", re.IGNORECASE)
    while True:
        if not game and (named := a_game.match(text)):
            game, text = named[1], text[named.end() :]
        elif not duration and (parts := _split_duration(text)):
            duration, text = parts
        else:
            break
        text = text.lstrip(_BETWEEN)

    # A slip must not quietly become a ban from everything, for good.
    words = text.split()
    first = next((each for each in words if each.lower() not in ("from", "in", "for")), "")
    if not game and (guess := nearest(first, Admin(ctx).games, cutoff=0.75)):
        why = tr(
            "Did you mean the game {game:code}? For every game, write `all` before the reason."
        )
        raise Refused(md(why, game=guess))
    if not duration and first[:1].isdigit():
        raise Refused(md("{}\n{}", durations.unreadable(first).reason, _order(ctx)))
    if not duration and any(durations.at_start(" ".join(words[at:])) for at in range(len(words))):
        raise Refused(md("{}\n{}", tr("I can't tell how long that ban should last."), _order(ctx)))
    return Line(game, duration, text)


def _split_duration(text: str) -> tuple[str, str] | None:
    for rest in (text, re.sub(r"(?i)^for ", "", text)):
        if found := durations.at_start(rest):
            return rest[: found.length], rest[found.length :]
    return None


def _refuse_half_a_name(ctx: Context, member: Member, text: str) -> None:
    """Only the first word of a typed name reaches the command, and it may be another's name."""
    if not text or (ctx.message and str(member.id) in ctx.message.text):
        return
    whole = f"{name_key(f'{member.name} {text}')} "
    for other in Admin(ctx).members:
        key = name_key(other.name)
        if len(key) > len(name_key(member.name)) and whole.startswith(f"{key} "):
            why = tr("That could be {member} or {other}. Use a mention instead.")
            raise Refused(md(why, member=member, other=other))


def _order(ctx: Context) -> Markdown:
    example = typed(ctx, "referee ban @member all 2h spamming")
    return md(tr("Put the game and the time before the reason: {example}."), example=example)
