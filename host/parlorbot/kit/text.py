"""These functions write numbers, lists, names and times as players expect to read them."""

from collections.abc import Callable, Iterable
from typing import Literal

from parlorbot import Context, Markdown, md, plural, tr

_UNITS: dict[int, Callable[[int], str]] = {
    86400: lambda n: plural("{n} day", "{n} days", n),
    3600: lambda n: plural("{n} hour", "{n} hours", n),
    60: lambda n: plural("{n} minute", "{n} minutes", n),
    1: lambda n: plural("{n} second", "{n} seconds", n),
}


def count(number: int, noun: str, plural: str = "") -> str:
    """Write a number with its noun: "1 word", "1,200 words". Give a `plural` that isn't just -s.

    It is always English. For a sentence that can be translated, use `parlorbot.plural`.
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def lines(items: Iterable[str]) -> Markdown:
    """Put each text on a line of its own, leaving out those that are empty."""
    return md("\n").join(filter(None, items))


def dotted(*items: str) -> Markdown:
    """Put texts on one line with · between them, leaving out those that are empty."""
    return md(" · ").join(filter(None, items))


def mention(member_id: int | None) -> Markdown:
    """Mention a member, without a ping. One who has been erased, and so is None, is "Someone"."""
    return md("<@{}>", member_id) if member_id else md(tr("Someone"))


def name_of(ctx: Context, member_id: int) -> Markdown:
    """Write a member's name in bold, for an embed, where a mention may show as a bare number."""
    member = ctx.find_member(member_id)
    return md("**{}**", member.name if member else tr("Someone"))


def typed(ctx: Context, command: str) -> Markdown:
    """Write a text command as it is typed in this server: `!word`."""
    return md("{:code}", f"{ctx.say_command} {ctx.prefix}{command}")


def timestamp(moment: float, style: Literal["t", "T", "d", "D", "f", "F", "R"] = "f") -> Markdown:
    """Show a Unix time in each reader's own time zone: "t" the time, "d" the date, "f" both."""
    return md("<t:{}:{}>", round(moment), style)


def countdown(ctx: Context, seconds: float) -> Markdown:
    """Show a moment to come as "in 45 seconds", which Discord keeps up to date."""
    return timestamp(ctx.now + seconds, "R")


def duration(seconds: float) -> str:
    """Write a length of time in its two largest units: "2 hours 5 minutes"."""
    left = max(0, round(seconds))
    parts: list[str] = []
    for size, write in _UNITS.items():
        number, left = divmod(left, size)
        if number or parts:
            parts.append(write(number) if number else "")
    if len(parts) > 1 and parts[1]:
        # Translators: a length of time in two units, as in "2 hours 5 minutes".
        return tr("{larger} {smaller}").format(larger=parts[0], smaller=parts[1])
    return parts[0] if parts else _UNITS[1](0)
