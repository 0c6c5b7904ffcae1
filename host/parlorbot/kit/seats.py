"""A seat is a player's row in a match. Lobbies, challenges and turns all work on seats."""

from typing import Self

from peewee import BigIntegerField, BooleanField, IntegerField

from parlorbot import Context, Markdown, MemberField, Model, ServerField
from parlorbot.kit import referee, text


class Seat(Model):
    """A seat is one player in one match. Subclass it for a table, with any columns of your own.

    `class ChessSeat(kit.Seat)` is the table `chess_seat`. In `md`, a seat mentions its player.
    """

    # Games' released migrations have these columns, so none can ever be added or changed.
    server = ServerField()
    match = BigIntegerField()
    """This is the match's `ctx.match_id`."""
    member = MemberField()
    place = IntegerField()
    """Seats are in this order, from 0. A player who goes leaves a gap."""
    has_turn = BooleanField(default=False)
    is_out = BooleanField(default=False)
    """True if the player takes no more turns."""
    misses = IntegerField(default=0)
    """The player has let this many turns in a row run out."""

    class Meta:
        indexes = ((("match", "member"), True),)

    @property
    def mention(self) -> Markdown:
        """This is how the kit names the player. Override it to add a colour or a team."""
        return text.mention(self.member)

    @classmethod
    def of(cls, ctx: Context) -> list[Self]:
        """List this match's seats, in order."""
        return list(cls.select().where(cls.match == ctx.match_id).order_by(cls.place))

    @classmethod
    def find(cls, ctx: Context, member_id: int) -> Self | None:
        """Find a member's seat in this match."""
        return cls.get_or_none(match=ctx.match_id, member=member_id)

    @classmethod
    def add(cls, ctx: Context, member_id: int) -> Self:
        """Seat a member last. It raises `Refused` for a banned one, and an override may too."""
        referee.refuse_banned(ctx, member_id)
        place = max((each.place + 1 for each in cls.of(ctx)), default=0)
        return cls.create(server=ctx.server.id, match=ctx.match_id, member=member_id, place=place)

    @classmethod
    def end_match(cls, ctx: Context) -> None:
        """Delete the seats, and release the match or its channel.

        The kit ends every match through this, so extend it to delete your other rows too.
        """
        cls.delete().where(cls.match == ctx.match_id).execute()
        ctx.at(ctx.match_id).release()
