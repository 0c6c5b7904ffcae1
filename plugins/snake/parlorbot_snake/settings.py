"""This module has what a server may choose about Snake."""

from dataclasses import dataclass
from typing import Annotated, Literal

from parlorbot import Context, Emoji, Languages, Range, Settings, md, plural, setting, tr
from parlorbot_lexicon import Language, languages
from parlorbot_lexicon.spellings import (
    ENGLISH,
    in_own_letters,
    losing_letters,
    spelling_of,
)

WORDS_FOR_A_SAVE, MOST_SAVES = 25, 3
RULES = ("min_length", "allow_duplicates", "allow_consecutive", "dictionary", "hard_mode")
"""These settings decide which words count."""


@dataclass(frozen=True)
class SnakeSettings(Settings):
    """These are Snake's settings."""

    min_length: Annotated[int, Range(1, 20)] = setting(3, tr("The fewest letters in a word."))
    allow_duplicates: bool = setting(False, tr("Whether a word may come twice in one chain."))
    allow_consecutive: bool = setting(False, tr("Whether someone may play twice in a row."))
    failure_action: Literal["reset", "delete", "warn"] = setting(
        "reset", tr("What a mistake does: reset the chain, delete the message, or only warn.")
    )
    success_emoji: Emoji = setting(Emoji("🐍"), tr("The reaction to a good word."))
    failure_emoji: Emoji = setting(Emoji("❌"), tr("The reaction to a mistake."))
    update_topic: bool = setting(True, tr("Whether the channel's topic shows the chain."))
    grace_seconds: Annotated[float, Range(0, 60)] = setting(
        4, tr("For how long after a move a word that lost the race is forgiven. 0 turns it off.")
    )
    dictionary: bool = setting(False, tr("Whether a word must be in the dictionary."))
    saves: bool = setting(
        False, tr("Whether good play earns saves, each of which absorbs a mistake.")
    )
    hard_mode: bool = setting(
        False, tr("Whether a word starts with the last one's final two letters.")
    )
    milestones: bool = setting(False, tr("Whether the 50th word and every 100th are celebrated."))
    language: Annotated[str, Languages(languages)] = setting(
        ENGLISH, tr("The language of the words. Changing it starts a new chain.")
    )

    @property
    def spelling(self) -> Language:
        return spelling_of(self.language)

    @property
    def shortest(self) -> int:
        """This is `min_length` in the language's own letters."""
        return in_own_letters(self.min_length, self.spelling)

    @property
    def has_saves(self) -> bool:
        """True if saves are on, and a mistake would otherwise break the chain."""
        return self.saves and self.failure_action == "reset"

    @property
    def house_rules(self) -> str:
        shortest = plural(
            "Words need at least {n} letter.", "Words need at least {n} letters.", self.shortest
        )
        saves = tr("Every {number} good words in a row earn you a save.")
        language = tr("Language: {language}.").format(language=self.spelling.name)
        losing = losing_letters(self.spelling)
        rules = {
            language: self.language != ENGLISH,
            tr("Hard mode: start with the last two letters."): self.hard_mode,
            shortest: True,
            tr("No word may end in {letter}.").format(letter=", ".join(losing)): bool(losing),
            tr("Dictionary words only."): self.dictionary,
            tr("No repeats."): not self.allow_duplicates,
            tr("No playing twice in a row."): not self.allow_consecutive,
            tr("A mistake breaks the chain."): self.failure_action == "reset",
            saves.format(number=WORDS_FOR_A_SAVE): self.has_saves,
        }
        return md(" ").join(rule for rule, applies in rules.items() if applies)


SnakeContext = Context[SnakeSettings]
