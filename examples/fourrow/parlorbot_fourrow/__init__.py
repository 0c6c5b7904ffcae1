"""Four in a Row: two players take turns to drop discs. The first to line up four wins."""

from pathlib import Path

from peewee import BigIntegerField

import parlorbot as pb
from parlorbot import kit

COLUMNS, ROWS, COLOURS = range(7), range(6), "🔴🟡"


def cell(column: int, row: int) -> int:
    """Get a cell's bit. Each column has a spare one on top, so that no line wraps round."""
    return 1 << (column * 7 + row)


def has_four(discs: int) -> bool:
    """True if four cells line up."""
    steps = 1, 6, 7, 8  # up, down a diagonal, across, and up a diagonal
    return any(discs & discs >> step & discs >> 2 * step & discs >> 3 * step for step in steps)


def landing(taken: int, column: int) -> int:
    """Get the cell that a disc would fall to, or 0 if the column is full."""
    return next((cell(column, row) for row in ROWS if not taken & cell(column, row)), 0)


class FourrowSeat(kit.Seat):
    discs = BigIntegerField(default=0)  # the sum of this player's cells


class FourrowRating(kit.Rating):
    """Each server has its own ratings."""


game = pb.Game(
    "fourrow",
    title="Four in a Row",
    description="Drop discs, and be the first to line up four.",
    how_to_start=pb.md("Use `/fourrow challenge`."),
    opener="challenge",
    rules="Tap a column within 2 minutes to drop a disc. Four across, up or diagonally wins.",
    models=[FourrowSeat, FourrowRating],
    migrations=Path(__file__).parent / "migrations",
    api_version=1,
)


def draw(ctx: pb.Context, seats: list[FourrowSeat]) -> list[pb.Part]:
    def disc(at: int) -> str:
        return next((COLOURS[seat.place] for seat in seats if seat.discs & at), "⚪")

    taken = sum(seat.discs for seat in seats)
    buttons = [pb.Button(str(it + 1), drop, it, disabled=not landing(taken, it)) for it in COLUMNS]
    return [
        kit.dotted(*(pb.md("{} {}", COLOURS[seat.place], seat) for seat in seats)),
        *("".join(disc(cell(column, row)) for column in COLUMNS) for row in reversed(ROWS)),
        "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
        pb.Row(*buttons[:4]),
        pb.Row(*buttons[4:]),
        turns.resign_button,
    ]


def rate(ctx: pb.Context, seats: list[FourrowSeat], winners: list[FourrowSeat]) -> list[pb.Part]:
    changes = ratings.record(ctx, {seat.member: seat in winners for seat in seats})
    return [changes, pb.Button("New challenge", challenge)]


ratings = kit.Ratings(game, FourrowRating, title="Four in a Row ratings")
turns = kit.Turns(game, FourrowSeat, draw, seconds=120, on_end=rate)
challenges = kit.Challenge(game, FourrowSeat, turns.begin, title=game.title)


@game.button
@game.command(bare="never")
def challenge(ctx: pb.Context, member: pb.Member | None = None) -> None:
    """Challenge someone to a match.

    Args:
        member: Whom to play. Leave it out to challenge anyone.
    """
    challenges.open(ctx, member)


@game.command(bare="never")
def top(ctx: pb.Context) -> None:
    """Show this server's best players."""
    ratings.show(ctx)


@game.button
def drop(ctx: pb.Context, column: int) -> None:
    seat = turns.check(ctx)
    taken = sum(each.discs for each in FourrowSeat.of(ctx))
    if not (disc := landing(taken, column)):
        raise pb.Refused("That column is full. Pick another.")
    seat.discs += disc
    seat.save()
    if has_four(seat.discs):
        turns.end(ctx, seat)
    elif any(landing(taken + disc, each) for each in COLUMNS):
        turns.advance(ctx, f"{COLOURS[seat.place]} went in column {column + 1}.")
    else:
        turns.end(ctx)


@pb.hookimpl
def register_game() -> pb.Game:
    return game
