"""This module has what a server may choose about Shiritori."""

from dataclasses import dataclass
from typing import Annotated

from parlorbot import Context, Range, Settings, setting, tr


@dataclass(frozen=True)
class ShiritoriSettings(Settings):
    """These are Shiritori's settings."""

    grace_seconds: Annotated[float, Range(0, 60)] = setting(
        4, tr("For how long after a move a word that lost the race is forgiven. 0 turns it off.")
    )
    jokes: bool = setting(True, tr("Whether turns 69 and 420 get a remark."))


ShiritoriContext = Context[ShiritoriSettings]
