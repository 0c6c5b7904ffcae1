"""This module gives Shiritori a server's own allowed and denied words."""

from peewee import fn

from parlorbot import Button, Handlers, md, tr
from parlorbot.kit.chains import WordLists
from parlorbot_lexicon import read_move
from parlorbot_lexicon.spellings import (
    ENGLISH,
    is_known,
    is_rude,
    readings,
    spelling_of,
)
from parlorbot_shiritori.models import Appeal, HouseWord, Match, Player, UsedWord
from parlorbot_shiritori.rules import Verdict, is_well_formed
from parlorbot_shiritori.settings import ShiritoriContext

handlers = Handlers()


def appeal_button(ctx: ShiritoriContext, word: str, verdict: Verdict) -> list[Button]:
    """Make one button, or none where an appeal makes no sense."""
    is_unknown = verdict is Verdict.UNKNOWN and not ctx.settings.spelling.loses(word)
    return LISTS.appeal_button(word, ctx.settings.language) if is_unknown else []


def _playable(text: str, language: str) -> str | None:
    typed, spelling = read_move(text, language), spelling_of(language)
    return readings(typed, spelling)[0] if typed and is_well_formed(typed, spelling) else None


def _shape(ctx: ShiritoriContext) -> str:
    inside = tr("Hyphens and apostrophes go only inside.")
    if ctx.settings.language == ENGLISH:
        return inside
    only = tr("Use only the letters of this channel's language, {language}.")
    return md("{} {}", only.format(language=ctx.settings.spelling.name), inside)


def _erase(ctx: ShiritoriContext, words: list[str]) -> None:
    language = ctx.settings.language
    here = (Player.server == ctx.server.id) & (Player.longest_language == language)
    Player.update(longest_word="").where(here & Player.longest_word.in_(words)).execute()
    games = Match.filter(server=ctx.server.id, language=language)
    for match in list(games.where(Match.longest_word.in_(words))):
        played = UsedWord.filter(match=match).where(UsedWord.turn > 0)
        by_length = played.order_by(fn.LENGTH(UsedWord.word).desc(), UsedWord.turn)
        match.longest_word = next((it.word for it in by_length if LISTS.may_say(ctx, it.word)), "")
        match.save()


LISTS: WordLists = WordLists(
    handlers,
    "Shiritori",
    HouseWord,
    Appeal,
    read=_playable,
    shape=_shape,
    is_word=is_known,
    is_offensive=is_rude,
    erase=_erase,
    spelling=lambda ctx: ctx.settings.spelling,
)
