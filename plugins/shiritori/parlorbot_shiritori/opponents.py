"""This module lets an AI join a game, play and leave."""

from dataclasses import replace
from math import ceil
from typing import Literal

from parlorbot import Handlers, Markdown, Refused, md, plural, tr
from parlorbot.kit import Cooldown, duration
from parlorbot.kit.chains import next_letter, quote
from parlorbot_lexicon import define, puzzle
from parlorbot_lexicon.spellings import (
    ENGLISH,
)
from parlorbot_shiritori import matches
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.personalities import PERSONALITIES, Personality, Turn
from parlorbot_shiritori.rules import milestone
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.summary import note_record
from parlorbot_shiritori.wording import NO_GAME, ai_name, whats_next

PATIENCE_SECONDS = 5 * 60

Name = Literal["buddy", "noob", "scholar", "sprinter", "assassin"]

handlers = Handlers()

REST = Cooldown(handlers, "rested")


@handlers.command(slash="invite_ai")
def invite_ai(ctx: ShiritoriContext, personality: Name = "buddy") -> None:
    """Invite an AI to play in this channel's game.

    Args:
        personality: Buddy is kind, Noob slow, Scholar wordy, Sprinter quick and Assassin cruel.
    """
    _call(ctx, PERSONALITIES[personality], chance=1)


def _declare_summons(who: Personality) -> None:
    def summon(ctx: ShiritoriContext) -> None:
        _call(ctx, who, who.summons_chance)

    summon.__doc__ = who.summons.format(chance=f"{who.summons_chance:.0%}")
    handlers.command(name=f"summon {who.name}", aliases=[who.name])(summon)


for each in PERSONALITIES.values():
    _declare_summons(each)


@handlers.command(bare="held")
def dismiss(ctx: ShiritoriContext) -> None:
    """Send the AI away."""
    match = matches.running(ctx.channel.id)
    if not (match and match.ai):
        raise Refused(md(tr("No AI is playing here. `/invite_ai` brings one.")))
    ctx.reply(send_off(ctx, match))


def human_moved(ctx: ShiritoriContext, match: Match) -> None:
    """A quicker human sets the AI thinking afresh."""
    if match.ai:
        ctx.after(PATIENCE_SECONDS, lose_patience)
        _think(ctx, PERSONALITIES[match.ai])


def send_off(ctx: ShiritoriContext, match: Match, resigning: bool = False) -> Markdown:
    """Take the AI, if there is one, out of the game. Returns its parting words."""
    if match.ai is None:
        return md("")
    who, match.ai = PERSONALITIES[match.ai], None
    match.save()
    ctx.cancel(answer)
    ctx.cancel(lose_patience)
    if resigning:
        return md(tr("{ai} resigns: “{saying}”"), ai=ai_name(who.name), saying=who.resigns)
    return md(tr("{ai} leaves: “{saying}”"), ai=ai_name(who.name), saying=who.leaves)


@handlers.timer
def answer(ctx: ShiritoriContext, has_stalled: bool) -> None:
    match = matches.running(ctx.channel.id)
    if not (match and match.ai and match.language == ctx.settings.language):
        return
    who, is_english = PERSONALITIES[match.ai], match.language == ENGLISH
    # Outside English, many words end in a letter that starts next to none.
    letter = match.ending if is_english else match.next_letter
    turn = Turn(letter, matches.common_used(match), ctx.random, match.language)
    if letter and not has_stalled and ctx.random.random() < who.stall_chance:
        stalling = tr("{ai}: “umm… a word with {letter}… hang on…”")
        ctx.post(md(stalling, ai=ai_name(who.name), letter=match.spelling.upper(letter)))
        _think(ctx, who, has_stalled=True)
        return

    word = matches.first_free(ctx.server.id, match, who.candidates(turn))
    if word is None and not is_english:
        match.any_letter = True
        word = matches.first_free(ctx.server.id, match, who.candidates(replace(turn, letter=None)))
    if word is None:
        match.any_letter = True
        ctx.post(send_off(ctx, match, resigning=True), next_letter(match))
        return
    # What people did before the first AI move stays theirs.
    if not match.ai_has_played and match.turns > 1 and (record := note_record(ctx, match)):
        reached = plural(
            "You reached {n} turn without an AI.",
            "You reached {n} turns without an AI.",
            match.turns,
        )
        ctx.post(md("{} {}", record, reached))
    matches.extend(ctx, match, word, message=None)
    meaning = define(word) if is_english and who.explains and puzzle(word) else None
    plays = md(tr("{ai} plays {word}."), ai=ai_name(who.name), word=quote(word))
    ctx.post(
        md("{} {}", plays, whats_next(match)),
        md("-# {}: {}", meaning.part_of_speech, meaning.text) if meaning else "",
    )
    if remark := milestone(match.turns, word, ctx.settings.jokes):
        ctx.post(remark)


@handlers.timer
def lose_patience(ctx: ShiritoriContext) -> None:
    if (match := matches.running(ctx.channel.id)) and match.ai:
        ctx.post(send_off(ctx, match))


def _call(ctx: ShiritoriContext, who: Personality, chance: float) -> None:
    match = matches.running(ctx.channel.id)
    if match is None:
        between = md(tr("The next game hasn't started yet. Ask again when it has."))
        raise Refused(between if ctx.holds_channel else NO_GAME)
    if match.ai:
        taken = tr("{ai} is playing. `/shiritori dismiss` frees the seat.")
        raise Refused(md(taken, ai=ai_name(match.ai)))
    if wait := REST.left(ctx, who.name):
        resting = tr("{ai} is resting. Ask again in {time}.")
        raise Refused(md(resting, ai=ai_name(who.name), time=duration(ceil(wait))))
    REST.start(ctx, who.cooldown, who.name)

    if ctx.random.random() >= chance:
        absent = md(tr("{ai} doesn't come: “{saying}”"), ai=ai_name(who.name), saying=who.declines)
        again = md(tr("Ask again in {time}."), time=duration(who.cooldown))
        ctx.reply(absent, md("-# {}", again))
        return
    match.ai = who.name
    match.save()
    ctx.after(PATIENCE_SECONDS, lose_patience)
    greeting = md(tr("{ai} joins: “{saying}”"), ai=ai_name(who.name), saying=who.arrives)
    if match.turns and not match.last_ai:
        ctx.reply(greeting)
        _think(ctx, who)
    else:
        ctx.reply(greeting, md("{} {}", tr("You go first."), next_letter(match)))


def _think(ctx: ShiritoriContext, who: Personality, has_stalled: bool = False) -> None:
    ctx.after(ctx.random.uniform(*who.thinks_for), answer, has_stalled)
