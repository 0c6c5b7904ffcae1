"""Trivia: players gather in a lobby, and answer questions that come from an HTTP service."""

from pathlib import Path

import parlorbot as pb
from parlorbot import kit
from parlorbot_trivia import fetching, models, quiz, service
from parlorbot_trivia.models import TriviaContext, TriviaSeat, TriviaSettings

NO_URL = "set `url` under `[games.trivia]` in its settings file to a question service's address."

game = pb.Game(
    "trivia",
    title="Trivia",
    description="Answer quiz questions against your friends.",
    how_to_start=pb.md("Use `/trivia start`."),
    opener="start",
    rules="Tap a letter before time is up. A right answer is worth a point, and the most wins.",
    settings=TriviaSettings,
    models=[TriviaSeat, models.TriviaQuestion, models.TriviaPlayer],
    migrations=Path(__file__).parent / "migrations",
    api_version=1,
)
game.include(fetching.handlers, quiz.handlers)
lobby = kit.Lobby(game, TriviaSeat, fetching.begin, title=game.title, fewest=1, most=20)


@game.button
@game.command(bare="never")
def start(ctx: TriviaContext) -> None:
    """Open a lobby for a quiz."""
    if not service.is_web_address(ctx.settings.url):
        raise pb.Refused(pb.md("I have no questions yet. Ask whoever runs this bot to " + NO_URL))
    lobby.open(ctx)


@game.on_load
def check_url(settings: TriviaSettings) -> list[str]:
    return [] if service.is_web_address(settings.url) else [f"To give the bot questions, {NO_URL}"]


@game.on_forget
def leave(ctx: TriviaContext, member_id: int) -> None:
    if not (seat := TriviaSeat.find(ctx, member_id)):  # a lobby has let go of them by now
        return
    if len(TriviaSeat.of(ctx)) == 1:
        stop(ctx)
    else:
        seat.delete_instance()
        quiz.update(ctx)


@game.on_stop
def stop(ctx: TriviaContext) -> None:
    if TriviaSeat.of(ctx):  # a lobby has closed itself by now
        key = quiz.card.key if quiz.being_asked(ctx) else fetching.KEY
        ctx.edit(key, "This quiz was stopped before its end.")
        TriviaSeat.end_match(ctx)


@pb.hookimpl
def register_game() -> pb.Game:
    return game
