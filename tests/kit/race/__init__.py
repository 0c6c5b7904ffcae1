"""A small game on the kit's seats, in which the first to take three steps wins."""

from pathlib import Path

from peewee import IntegerField

from parlorbot import Button, Member, kit, md
from support.toys import start, toy


class RaceSeat(kit.Seat):
    steps = IntegerField(default=0)


class RaceRating(kit.Rating):
    pass


def race(*, lobby=None, shared=True, **options):
    """Make the game. `lobby` has the lobby's options, and the rest are those of the turns."""
    folder = Path(__file__).parent / "migrations"
    game = toy("race", models=[RaceSeat, RaceRating], migrations=folder, opener="open")

    def draw(ctx, seats):
        track = kit.dotted(*(md("{} {}", it, "out" if it.is_out else it.steps) for it in seats))
        return [track, Button("Step", step), game.turns.resign_button]

    def begin(ctx):
        game.turns.begin(ctx, shuffle=False)

    game.turns = kit.Turns(game, RaceSeat, draw, **options)
    game.lobby = kit.Lobby(game, RaceSeat, begin, title="Race", shared=shared, **lobby or {})
    challenges = kit.Challenge(game, RaceSeat, begin, title="Race", shared=shared)

    @game.button
    @game.command(name="open")
    def open_lobby(ctx):
        """Open a lobby."""
        game.lobby.open(ctx)

    @game.command
    def challenge(ctx, member: Member | None = None):
        """Challenge someone."""
        challenges.open(ctx, member)

    @game.button
    @game.command
    def step(ctx):
        """Take a step."""
        seat = game.turns.check(ctx)
        seat.steps += 1
        seat.save()
        if seat.steps == 3:
            game.turns.end(ctx, seat)
        else:
            game.turns.advance(ctx)

    return game


def gather(open_parlor, game):
    """Give a parlor that has the game on, and then Ann, Bob and Cat."""
    parlor = start(open_parlor, game)
    return parlor, *(parlor.member(name) for name in ("Ann", "Bob", "Cat"))


def showing(parlor, label):
    """List the public messages that have this button."""
    shown = (it for it in parlor.general.messages if not (it.deleted or it.private))
    return [each for each in shown if label in each.labels]


def is_tidy(parlor):
    """True if no seat is left, and no timer sends anything in the next day."""
    with parlor.requests() as made:
        parlor.advance(24 * 3600)
    return not (made or RaceSeat.select().count())
