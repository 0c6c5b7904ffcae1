"""Wordbattle's messages share these phrases and habits."""

import re
from collections.abc import Iterable

from parlorbot import Markdown, Permission, md
from parlorbot.kit import listing, mention, name_of
from parlorbot_wordbattle.rules.partners import PARTNERS
from parlorbot_wordbattle.settings import WordContext

RED, GOLD, GREY, BLUE = 0xD9483B, 0xE8B339, 0x80848E, 0x4A8FD9


def signed(number: int) -> str:
    return f"{number:+,}" if number else "0"


def bar(have: int, most: int, cells: int = 10) -> str:
    """Empty only at nothing, and full only at `most`."""
    filled = min(cells, max(1, have * cells // most)) if have > 0 else 0
    return "█" * filled + "░" * (cells - filled)


def fighter_name(ctx: WordContext, member: int) -> Markdown:
    """Write the name of a member or a sparring partner, in bold."""
    return fighter_mention(member) if member in PARTNERS else name_of(ctx, member)


def fighter_mention(member: int) -> Markdown:
    return md("🤖 **{}**", PARTNERS[member].name) if member in PARTNERS else mention(member)


def said(ctx: WordContext, line: str) -> Markdown:
    """Write a line that needs no prefix as it can be given here: `join`, or `/say join`."""
    return md("{:code}", f"{ctx.say_command} {line}".strip())


def any_of(ctx: WordContext, *lines: str) -> Markdown:
    return listing((said(ctx, each) for each in lines), "or")


def after_name(ctx: WordContext) -> str:
    """Get what follows the command's name in a line that was typed without the prefix."""
    words = ctx.message.text.split() if ctx.message else []
    named = 2 if words and words[0].casefold() == "lobby" else 1
    return " ".join(words[named:])


def first_few(items: Iterable[str], most: int = 3) -> list[str]:
    """For a message that is kept up to date, and so has to stay one message."""
    found = list(items)
    return found if len(found) <= most + 1 else [*found[:most], f"{len(found) - most} more"]


def without_mentions(text: str) -> str:
    """For typed text that is stored, where `/privacy forget` could not find a member's id."""
    return " ".join(re.sub(r"<@!?\d+>|\d{17,}", "someone", text).split())


def confirm(ctx: WordContext, text: str, emoji: str = "✅") -> None:
    """Answer a command whose result shows elsewhere: with a mere reaction, if it was typed."""
    if ctx.message and ctx.bot_can(Permission.ADD_REACTIONS | Permission.READ_MESSAGE_HISTORY):
        ctx.react(ctx.message, emoji)
    else:
        ctx.reply(text)
