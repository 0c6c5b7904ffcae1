"""This module has what a server may choose about Wordbattle."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from parlorbot import Context, Range, Settings, setting
from parlorbot_lexicon import Tier
from parlorbot_wordbattle.rules.puzzles import LONGEST, SHORTEST, Wanted

Length = Annotated[int, Range(SHORTEST, LONGEST)]
Scale = Annotated[float, Range(0.1, 1)]


@dataclass(frozen=True)
class WordbattleSettings(Settings):
    """These are Wordbattle's settings."""

    shortest_word: Length = setting(4, "The fewest letters in a battle's words.")
    longest_word: Length = setting(8, "The most letters in a battle's words.")
    vocabulary: Tier = setting(Tier.COMMON, "The rarest kind of word that battles use.")
    four_letter_scale: Scale = setting(0.6, "What a four-letter word's values are multiplied by.")
    five_letter_scale: Scale = setting(0.8, "What a five-letter word's values are multiplied by.")
    pause_seconds: Annotated[int, Range(1, 30)] = setting(
        4, "The pause before each round of a battle."
    )
    combo: bool = setting(False, "Whether lobbies open with combos on.")
    specials: bool = setting(False, "Whether lobbies open with specials on.")
    ranked_words: bool = setting(False, "Whether lobbies open with word length following level.")
    turn_based: bool = setting(False, "Whether lobbies open in the turn-based mode.")
    even_health: bool = setting(
        False, "Whether lobbies open with the same HP for all, and no gear."
    )
    decay: bool = setting(
        False, "Whether ranking scores above 500 fade after 14 idle days.", per_channel=False
    )
    quest_folder: Path = setting(Path("quests"), "Where the operator keeps more quests.")

    def scale(self, word: str) -> float:
        return {4: self.four_letter_scale, 5: self.five_letter_scale}.get(len(word), 1)

    @property
    def wanted(self) -> Wanted:
        # The two lengths are set one at a time, so they may be the wrong way round.
        shortest, longest = sorted((self.shortest_word, self.longest_word))
        return Wanted((shortest, longest), tuple(each for each in Tier if each <= self.vocabulary))


WordContext = Context[WordbattleSettings]
Handler = Callable[..., None]
