"""This module gives Shiritori a server's own allowed and denied words."""

from peewee import fn

from parlorbot import Button, Handlers, tr
from parlorbot.kit.chains import WordLists
from parlorbot_lexicon import is_offensive, is_word, read_move
from parlorbot_shiritori.models import Appeal, HouseWord, Match, Player, UsedWord
from parlorbot_shiritori.rules import Verdict, is_well_formed
from parlorbot_shiritori.settings import ShiritoriContext

handlers = Handlers()


def appeal_button(word: str, verdict: Verdict) -> list[Button]:
    """Make one button, or none where an appeal makes no sense."""
    return LISTS.appeal_button(word) if verdict is Verdict.UNKNOWN else []


def _playable(text: str) -> str | None:
    word = read_move(text)
    return word if word and is_well_formed(word) else None


def _erase(ctx: ShiritoriContext, words: list[str]) -> None:
    holders = (Player.server == ctx.server.id) & Player.longest_word.in_(words)
    Player.update(longest_word="").where(holders).execute()
    for match in list(Match.filter(server=ctx.server.id).where(Match.longest_word.in_(words))):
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
    shape=tr("Hyphens and apostrophes go only inside."),
    is_word=is_word,
    is_offensive=is_offensive,
    erase=_erase,
)
