"""This module has what a server may choose about Snake."""

from dataclasses import dataclass
from typing import Annotated, Literal

from parlorbot import Context, Emoji, Range, Settings, setting
from parlorbot.kit import count

WORDS_FOR_A_SAVE, MOST_SAVES = 25, 3
RULES = ("min_length", "allow_duplicates", "allow_consecutive", "dictionary", "hard_mode")
"""These settings decide which words count."""


@dataclass(frozen=True)
class SnakeSettings(Settings):
    """These are Snake's settings."""

    min_length: Annotated[int, Range(1, 20)] = setting(3, "The fewest letters in a word.")
    allow_duplicates: bool = setting(False, "Whether a word may come twice in one chain.")
    allow_consecutive: bool = setting(False, "Whether someone may play twice in a row.")
    failure_action: Literal["reset", "delete", "warn"] = setting(
        "reset", "What a mistake does: reset the chain, delete the message, or only warn."
    )
    success_emoji: Emoji = setting(Emoji("🐍"), "The reaction to a good word.")
    failure_emoji: Emoji = setting(Emoji("❌"), "The reaction to a mistake.")
    update_topic: bool = setting(True, "Whether the channel's topic shows the chain.")
    grace_seconds: Annotated[float, Range(0, 60)] = setting(
        4, "For how long after a move a word that lost the race is forgiven. 0 turns it off."
    )
    dictionary: bool = setting(False, "Whether a word must be in the dictionary.")
    saves: bool = setting(False, "Whether good play earns saves, each of which absorbs a mistake.")
    hard_mode: bool = setting(False, "Whether a word starts with the last one's final two letters.")
    milestones: bool = setting(False, "Whether the 50th word and every 100th are celebrated.")

    @property
    def has_saves(self) -> bool:
        """True if saves are on, and a mistake would otherwise break the chain."""
        return self.saves and self.failure_action == "reset"

    @property
    def house_rules(self) -> str:
        rules = {
            "Hard mode: start with the last two letters.": self.hard_mode,
            f"Words need at least {count(self.min_length, 'letter')}.": True,
            "Dictionary words only.": self.dictionary,
            "No repeats.": not self.allow_duplicates,
            "No playing twice in a row.": not self.allow_consecutive,
            "A mistake breaks the chain.": self.failure_action == "reset",
            f"Every {WORDS_FOR_A_SAVE} good words in a row earn you a save.": self.has_saves,
        }
        return " ".join(rule for rule, applies in rules.items() if applies)


SnakeContext = Context[SnakeSettings]
