"""This module has what a server may choose about Shiritori."""

from dataclasses import dataclass
from typing import Annotated

from parlorbot import Context, Languages, Range, Settings, setting, tr
from parlorbot_lexicon import Language, languages
from parlorbot_lexicon.spellings import (
    ENGLISH,
    spelling_of,
)


@dataclass(frozen=True)
class ShiritoriSettings(Settings):
    """These are Shiritori's settings."""

    grace_seconds: Annotated[float, Range(0, 60)] = setting(
        4, tr("For how long after a move a word that lost the race is forgiven. 0 turns it off.")
    )
    jokes: bool = setting(True, tr("Whether turns 69 and 420 get a remark."))
    language: Annotated[str, Languages(languages)] = setting(
        ENGLISH, tr("The language of the words. Changing it starts a new game.")
    )

    @property
    def spelling(self) -> Language:
        return spelling_of(self.language)


ShiritoriContext = Context[ShiritoriSettings]
