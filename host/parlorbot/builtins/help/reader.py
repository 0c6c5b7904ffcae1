"""This module translates text early, since the help must measure and cut what will be read."""

from typing import TypeVar

from parlorbot import Context
from parlorbot.admin import Admin, GameSpec

T = TypeVar("T", bound=str)


def is_private(ctx: Context) -> bool:
    """Only the answer to a typed command is public."""
    return ctx.message is None


class Reader(Admin):
    """A reader stands for whoever gets the answer, in the language that `game` would use there."""

    def __init__(self, ctx: Context, game: GameSpec | None = None) -> None:
        super().__init__(ctx)
        translator = self._txn.translator
        self._say = translator.speaker(game or self.game, ctx.channel.id, private=is_private(ctx))

    def read(self, text: T) -> T:
        translated: T = self._say(text)
        return translated
