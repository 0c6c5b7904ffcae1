"""A game as a stranger would write it for translation. Tests copy it into a package of its own."""

from dataclasses import dataclass
from typing import Annotated

from parlorbot import (
    Button,
    Embed,
    Form,
    Game,
    Languages,
    Member,
    Menu,
    Refused,
    Rest,
    Settings,
    Suggest,
    Text,
    kit,
    md,
    plural,
    setting,
    tr,
)

OFFERED = {"en": "English", "de": "Deutsch", "fr": "Français", "pl": "Polski", "ko": "한국어"}
AGAIN = tr("Again")


@dataclass(frozen=True)
class DartsSettings(Settings):
    tongue: Annotated[str, Languages(lambda: OFFERED)] = setting("en", tr("What to play in."))


game = Game("darts", title="Darts", description=tr("Throw darts."), settings=DartsSettings)


@game.command
def hold(ctx):
    """Take this channel."""
    ctx.claim()
    ctx.reply(tr("Held."))


@game.topic
def topic(ctx):
    return tr("Ready.")


@game.command
def throw(ctx, points: int = 1):
    """Throw a dart.

    Args:
        points: What it scores.
    """
    scored = plural("{player} scores {n} point.", "{player} scores {n} points.", points)
    ctx.reply(md(scored, player=ctx.member.name))


@game.command(replies="private")
def secret(ctx):
    """Ask in private."""
    ctx.reply(tr("Ready."))


@game.command
def tell(ctx, member: Member):
    """Write to someone."""
    ctx.dm(member, tr("Ready."))


@game.command
def shout(ctx, words: Rest):
    """Shout."""
    ctx.reply(md(tr("**{player}** shouts {words}"), player=ctx.member.name, words=words))


@game.command
def wait(ctx):
    """Wait."""
    ctx.reply(md("Unmarked: {}", kit.duration(120)))
    ctx.reply(md(tr("Marked: {time}"), time=kit.duration(120)))
    ctx.reply(kit.dotted(tr("Ready."), kit.duration(120), md("{:,}", 1200)))


@game.command
def aim(ctx, spot: Annotated[str, Suggest(lambda ctx, typed: {"bull": tr("Bullseye")})]):
    """Aim."""
    raise Refused(tr("Not yet."))


@game.command
def board(ctx):
    """Show the board."""
    ctx.reply(
        Embed(tr("Board"), tr("Ready."), fields=[(tr("Board"), tr("Ready."))], footer=tr("Board")),
        Button(AGAIN, again),
        Button(tr("Beat {name}").format(name="a_b"), again),
        Menu(tr("Board"), picked, options={"bull": tr("Bullseye")}),
    )


@game.button
def again(ctx):
    ctx.ask(Form(tr("Your throw"), thrown, spot=Text(label=tr("Board"), hint=tr("Bullseye"))))


@game.button
def picked(ctx, picks):
    ctx.update(tr("Ready."))


@game.form
def thrown(ctx, spot: str):
    ctx.reply(tr("Ready."))
