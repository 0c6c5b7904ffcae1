"""In tests, an author hears of mistakes that Discord would take without a word."""

import warnings

import pytest

from parlorbot import Embed, Refused, Rest, md
from parlorbot.kit import lines
from support.toys import start, toy

TITLE = md("**Scores**")


def refuse(ctx):
    raise Refused(f"It is {ctx.member.mention}'s turn.")


def saying(open_parlor, say, typed="", **settings):
    game = toy()

    @game.command
    def go(ctx, text: Rest = ""):
        """Say it."""
        ctx.typed = text
        say(ctx)

    return start(open_parlor, game, **settings).owner.say(f"!go {typed}").answer


@pytest.mark.parametrize(
    "say",
    [
        lambda ctx: ctx.reply(f"{ctx.member.mention} wins"),
        lambda ctx: ctx.reply("\n".join([md("**{}**", "a"), md("**{}**", "b")])),
        lambda ctx: ctx.reply(f"{TITLE} today"),
        lambda ctx: ctx.reply(Embed("Hi", fields=[("Who", "%s!" % ctx.channel.mention)])),  # noqa: UP031
        refuse,
    ],
)
def test_markdown_in_a_plain_string_stays_text_and_the_author_is_told(open_parlor, say):
    with pytest.warns(match=r'toy: .* been put into a plain str.* Write md\("\{\} wins"'):
        shown = saying(open_parlor, say)
    assert "**" in shown or "<" in shown


@pytest.mark.parametrize(
    ("say", "typed"),
    [
        (lambda ctx: ctx.reply(md("{} wins", ctx.member), lines([TITLE, "a_b"])), ""),
        (lambda ctx: ctx.reply(md("**{}**", "cat"), f"You said {ctx.typed}"), "**cat**"),
        (lambda ctx: ctx.reply(f"{md('plain words')} 2 * 3"), ""),
        (lambda ctx: (ctx.post("a", key="k"), ctx.edit("k", "b"), ctx.delete("other")), ""),
    ],
)
def test_what_is_meant_gets_no_advice(open_parlor, say, typed):
    with warnings.catch_warnings(action="error"):
        assert saying(open_parlor, say, typed)


def test_a_live_bot_gives_none(open_parlor):
    with warnings.catch_warnings(action="error"):
        assert saying(open_parlor, refuse, advises=False).startswith("It is <@")
