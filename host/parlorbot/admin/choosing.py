"""`/games` itself, and how its commands name a game."""

from collections.abc import Mapping

from parlorbot import Context, Game, Refused, Suggest, md
from parlorbot.api.errors import nearest
from parlorbot.api.text import clip, listing
from parlorbot.engine.switchboard import Switchboard

games = Game("games", title="Games", description="Choose and set up this server's games.")

owner_command = games.command(managers=True, replies="quiet", bare="never")


def find_game(ctx: Context, text: str) -> Game:
    installed = Switchboard.of(ctx).host.games
    for game in installed.values():
        if text.casefold() in (game.name, game.title.casefold()):
            return game
    if guess := nearest(text, installed):
        advice = md("Did you mean {:code}?", guess)
    elif installed:
        advice = md("I have {}.", listing(md("{:code}", name) for name in installed))
    else:
        advice = md("Whoever runs this bot has not installed any.")
    raise Refused(md("I don't know a game called {:code}. {}", clip(text, 40), advice))


def suggest_games(enabled: bool | None = None) -> Suggest:
    """Offers the games that are on, or those that are off, or with None all of them."""

    def source(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
        board = Switchboard.of(ctx)
        return {
            game.name: game.title
            for game in board.host.games.values()
            if enabled in (None, board.state.runs(game.name))
        }

    return Suggest(source)
