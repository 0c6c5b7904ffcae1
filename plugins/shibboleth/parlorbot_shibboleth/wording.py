"""Several of Shibboleth's messages share these phrases."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from parlorbot import Markdown, md, plural, tr
from parlorbot.kit import dotted, listing, mention
from parlorbot_lexicon import languages
from parlorbot_shibboleth import rules
from parlorbot_shibboleth.alphabets import ENGLISH
from parlorbot_shibboleth.models import Hand, Seat
from parlorbot_shibboleth.rules import Options

PURPLE = 0x7B5EA7
RULES = md(
    tr(
        "Everyone sees a list of words. Half of you secretly get one of them, and the rest get "
        "another. Give clues in chat, so that those who share your word find you and the others "
        "can't work it out. Then guess **your own team** or **the other team's word**. Right, "
        "and your team wins. Wrong, and it loses."
    )
)

Say = Callable[..., None]
"""News reaches the channel by `ctx.reply` for a public command, and otherwise by `ctx.post`."""


class TeamGuessCases(NamedTuple):
    """These tell of a team guess that names nobody else, part of a team, or a whole team."""

    alone: str
    part: str
    whole: str


TEAM_GUESSED = TeamGuessCases(
    tr("{player} guessed that nobody shares their word."),
    tr("{player} guessed that their team includes {team}."),
    tr("{player} guessed that their team is {team}."),
)


def everyone(players: Iterable[Hand | Seat]) -> Markdown:
    # Translators: this stands in place of a list of players.
    return listing([mention(each.member) for each in players] or [tr("nobody")])


def in_seconds(number: int) -> str:
    return plural("{n} second", "{n} seconds", number)


def percent(share: float) -> str:
    return f"{share * 100:g}%"


def team_guess_rule(players: int, options: Options) -> Markdown:
    sizes = listing(rules.guess_sizes(players, options), "or")
    if rules.is_partial(players, options):
        return md(
            tr("A team guess names exactly **{size}** of your team, counting you."), size=sizes
        )
    return md(
        tr("A team guess names your whole team: **{size}** people, counting you."), size=sizes
    )


def skew_warning(players: int, options: Options) -> Markdown:
    """Says only what could be, which is public."""
    if not rules.could_be_skewed(players, options):
        return md("")
    if rules.SKEWED_SPLITS[players][0]:
        return md(tr("Skew is on, so one of you may be alone against three."))
    return md(tr("Skew is on, so you may all have the same word."))


def option_summary(players: int, options: Options) -> str:
    """Sum up the options, leaving out those that make no difference, to spare newcomers."""
    veto = plural("{n}-second veto", "{n}-second veto", options.vetodur)
    return dotted(
        plural("{n} word", "{n} words", options.numwords),
        "" if options.language == ENGLISH else languages()[options.language],
        veto if options.vetodur else tr("no veto"),
        f"maxguess {options.maxguess}" if rules.is_partial(players, options) else "",
        f"skew {percent(options.skew)}" if options.skew else "",
    )
