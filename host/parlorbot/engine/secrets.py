"""This module keeps the values of secret settings out of all that the bot shows."""

from collections.abc import Iterable
from urllib.parse import quote_plus

from parlorbot.api import GameError, Markdown, escape
from parlorbot.engine.config import Config
from parlorbot.engine.spec import GameSpec

SHORTEST_SECRET = 8
"""A shorter one is not looked for in messages and logs, where ordinary words would match it."""


class Secrets(list[str]):
    """This lists the secret settings' values, also as they would stand in a message or a URL."""

    def __init__(self, config: Config, games: Iterable[GameSpec]) -> None:
        given = (
            config.games.get(game.name, {}).get(name.lower(), "")
            for game in games
            for name, setting in game.all_settings.items()
            if setting.secret
        )
        long = {
            it for each in given if len(each) >= SHORTEST_SECRET for it in (each, quote_plus(each))
        }
        super().__init__(long | {str(escape(each)) for each in long})

    def refuse(self, *shown: object) -> None:
        if any(secret in str(each) for secret in self for each in shown):
            raise GameError("That would show the value of a secret setting. Leave it out.")

    def hide(self, text: Markdown) -> Markdown:
        for secret in self:
            text = Markdown(text.replace(secret, "(secret)"))
        return text
