"""Lowball: everyone secretly picks a number. The lowest that only one person picked wins."""

from collections import Counter
from pathlib import Path

from peewee import BigIntegerField, IntegerField

import parlorbot as pb


class Pick(pb.Model):
    server = pb.ServerField()
    channel = BigIntegerField()
    member = pb.MemberField()
    number = IntegerField()

    class Meta:
        table_name = "lowball_pick"
        indexes = ((("channel", "member"), True),)


game = pb.Game(
    "lowball",
    title="Lowball",
    description="Pick the lowest number that nobody else picks.",
    how_to_start=pb.md("Use `/lowball start`."),
    opener="start",
    api_version=1,
    models=[Pick],
    migrations=Path(__file__).parent / "migrations",
)


@pb.hookimpl
def register_game() -> pb.Game:
    return game


@game.command(bare="never")
def start(ctx: pb.Context) -> None:
    """Start a round of 30 seconds."""
    if ctx.holds_channel:
        raise pb.Refused("A round is on already. Pick your number above!")
    ctx.claim()
    ctx.after(30, reveal)
    menu = pb.Menu("Pick a number", pick, options=[str(number) for number in range(1, 11)])
    ctx.reply("The lowest number that only one of you picks wins. Quick!", menu, key="round")


@game.button(replies="private")
def pick(ctx: pb.Context, picks: list[str]) -> None:
    if not ctx.holds_channel:
        raise pb.Refused(pb.md("That round is over. Start another with `/lowball start`."))
    if earlier := Pick.get_or_none(channel=ctx.channel.id, member=ctx.member.id):
        raise pb.Refused(f"You have picked {earlier.number}, and that is final.")
    Pick.create(server=ctx.server.id, channel=ctx.channel.id, member=ctx.member.id, number=picks[0])
    ctx.reply(pb.md("You picked **{}**. Tell nobody!", picks[0]))


@game.timer(raced=True)
def reveal(ctx: pb.Context) -> None:
    picks = list(Pick.filter(channel=ctx.channel.id).order_by(Pick.number, Pick.id))
    counts = Counter(each.number for each in picks)
    winner = next((each for each in picks if counts[each.number] == 1), None)
    ctx.post(
        pb.md("🏆 <@{}> wins!", winner.member) if winner else "Nobody had a number to themselves.",
        *(pb.md("- **{}** by <@{}>", each.number, each.member) for each in picks),
    )
    tidy_up(ctx)


@game.on_stop
def tidy_up(ctx: pb.Context) -> None:
    Pick.delete().where(Pick.channel == ctx.channel.id).execute()
    ctx.edit("round", "This round is over.")
    ctx.release()
