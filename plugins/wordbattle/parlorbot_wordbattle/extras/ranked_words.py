"""This module has the option Ranked words."""

from dataclasses import replace

from parlorbot import md
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Option
from parlorbot_wordbattle.rules.extras import ranked_lengths
from parlorbot_wordbattle.rules.puzzles import Wanted
from parlorbot_wordbattle.settings import WordbattleSettings


class RankedWords(Option):
    """Words' lengths follow the fighters' levels, in place of the server's lengths."""

    name, title = "ranked", "Ranked words"
    rule = md("Words grow with the fighters' average level, from 4-6 letters to 8-12.")

    def is_default(self, settings: WordbattleSettings) -> bool:
        return settings.ranked_words

    def begun(self, fight: Fight) -> None:
        fight.say(md("-# 📏 Ranked words: {} to {} letters, for your levels.", *_lengths(fight)))

    def choose_words(self, fight: Fight, wanted: Wanted) -> Wanted:
        return replace(wanted, lengths=_lengths(fight))


def _lengths(fight: Fight) -> tuple[int, int]:
    return ranked_lengths([each.level for each in fight.fighters])
