"""This module has what a server may choose about Snake."""

from dataclasses import dataclass
from typing import Annotated, Literal

from parlorbot import Context, Emoji, Range, Settings, setting
from parlorbot.kit import count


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
        2, "For how long after a move a word that lost the race is forgiven. 0 turns it off."
    )
    dictionary: bool = setting(False, "Whether a word must be in the dictionary.")

    @property
    def house_rules(self) -> str:
        rules = {
            f"Words need at least {count(self.min_length, 'letter')}.": True,
            "Dictionary words only.": self.dictionary,
            "No repeats.": not self.allow_duplicates,
            "No playing twice in a row.": not self.allow_consecutive,
            "A mistake breaks the chain.": self.failure_action == "reset",
        }
        return " ".join(rule for rule, applies in rules.items() if applies)


SnakeContext = Context[SnakeSettings]
