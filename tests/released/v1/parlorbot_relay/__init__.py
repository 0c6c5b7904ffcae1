"""Relay: a game written against API version 1, which uses all of it. It is never edited."""

import enum
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from peewee import BigIntegerField, ForeignKeyField, IntegerField, TextField

import parlorbot as pb
from parlorbot_lexicon import is_word, read_move


class Race(pb.Model):
    channel = BigIntegerField(primary_key=True)
    server = pb.ServerField()
    holder = pb.MemberField(null=True)
    laps = IntegerField(default=0)

    class Meta:
        table_name = "relay_race"


class Runner(pb.Model):
    race = ForeignKeyField(Race, on_delete="CASCADE", index=False)
    member = pb.MemberField()
    cry = TextField(default="")

    class Meta:
        table_name = "relay_runner"


class Pace(enum.Enum):
    STROLL = 1
    FLAT_OUT = 2


def not_for_moderators(role_id, server: pb.Server) -> None:
    if any(role.id == role_id and role.moderates for role in server.roles):
        raise pb.Refused("Choose a harmless role.")


@dataclass(frozen=True)
class RelaySettings(pb.Settings):
    seconds: Annotated[int, pb.Range(5, 600)] = pb.setting(60, "How long a race lasts.")
    pace: Pace = pb.setting(Pace.STROLL, "How fast.")
    track: Literal["grass", "sand"] = pb.setting("grass", "What it is run on.")
    baton: pb.Emoji = pb.setting(pb.Emoji("🥖"), "The reaction to a pass.")
    bib: pb.RoleId | None = pb.setting(None, "What runners wear.", check=not_for_moderators)
    stands: pb.ChannelId | None = pb.setting(None, "Where results are posted too.")
    cries: Path = pb.setting(Path("cries.txt"), "The operator's file of cries.")


game = pb.Game(
    "relay",
    title="Relay",
    description="Pass the baton with any word.",
    how_to_start=pb.md("Use `/relay start`."),
    opener="start",
    rules="Type a word to take the baton.",
    settings=RelaySettings,
    models=[Race, Runner],
    migrations=Path(__file__).parent / "migrations",
    permissions={pb.Permission.PIN_MESSAGES: "to pin the race"},
    api_version=1,
)
RelayContext = pb.Context[RelaySettings]


def card(race: Race) -> list:
    runners = str(Runner.filter(race=race).count())
    return [
        pb.Embed("Relay", pb.md("Laps: **{}**", race.laps), fields=[("Runners", runners)]),
        pb.Button("Join", join, race.channel, style="success"),
        pb.Menu("Cry", choose_cry, "loud", options={"hup": "Hup!", "go": "Go!"}),
    ]


@game.command(aliases=["go relay"], default=True)
def start(ctx: RelayContext, channel: pb.Channel | None = None) -> None:
    """Start a race.

    Args:
        channel: Where to run.
    """
    there = ctx.at(channel or ctx.channel)
    if there.holds_channel:
        raise pb.Refused("A race is on.")
    there.claim()
    race = Race.create(channel=there.channel.id, server=ctx.server.id)
    there.after(ctx.settings.seconds, finish, "Time!")
    there.after(3600, remind, key="hourly")
    there.post(*card(race), key="card")
    there.pin("card")
    ctx.reply(pb.md("Off we go, on {}.", ctx.settings.track))


@game.command(name="team pick", managers=True, replies="quiet", bare="never")
def pick_team(ctx: RelayContext, role: pb.Role, members: list[pb.Member]) -> None:
    """Dress some members."""
    for member in members:
        ctx.give_role(member, role)
    ctx.reply(pb.md("{} wear {}.", pb.md(", ").join(members), role), ping=members)


@game.command(slash="cheer", replies="private", bare="held", unprefixed=lambda ctx: True)
def cheer(
    ctx: RelayContext,
    times: Annotated[int, pb.Range(1, 3)],
    names: Annotated[pb.Rest, pb.Suggest(lambda ctx, typed: ["Ann", "Bob"])],
) -> None:
    """Cheer for runners."""
    for member in ctx.read_members(names):
        ctx.dm(member, "Hooray! " * times)
    ctx.reply(f"Cheered, with {ctx.time_left(finish):.0f} seconds left.")


@game.command(bare="aliases", aliases=["echo"])
def shout(ctx: RelayContext, file: pb.Attachment) -> None:
    """Send a file back in capitals."""
    ctx.reply(ctx.prefix, pb.File(file.name, file.text().upper().encode()))


@game.button(replies="quiet")
def join(ctx: RelayContext, channel_id: int) -> None:
    Runner.get_or_create(race=channel_id, member=ctx.member.id)
    ctx.update(*card(Race.get_by_id(channel_id)))


@game.button
def choose_cry(ctx: RelayContext, how: str, picks: list[str]) -> None:
    ctx.reply_privately(f"{picks[0]}, {how}")


@game.timer(raced=True)
def finish(ctx: RelayContext, why: str) -> None:
    race = Race.get_by_id(ctx.channel.id)
    winner = ctx.find_member(race.holder or 0)
    news = pb.md("{} {} wins after {} laps.", why, winner.name if winner else "Nobody", race.laps)
    ctx.post(news)
    ctx.log(news)
    if ctx.settings.stands:
        ctx.at(ctx.settings.stands).post(news)
    tidy_up(ctx)


@game.timer
def remind(ctx: RelayContext) -> None:
    ctx.post("Still running?")


@game.on_message(catch_up=True)
def take_baton(ctx: RelayContext, message: pb.Message) -> None:
    if is_word(read_move(message.text) or ""):
        race = Race.get_by_id(ctx.channel.id)
        race.holder, race.laps = ctx.member.id, race.laps + 1
        race.save()
        ctx.react(message, ctx.settings.baton, routine=True)
        ctx.edit("card", *card(race))


@game.on_edit
def edited(ctx: RelayContext, message_id: int) -> None:
    ctx.post("No edits!")


@game.on_delete
def deleted(ctx: RelayContext, message_id: int) -> None:
    ctx.edit("card", *card(Race.get_by_id(ctx.channel.id)))


@game.on_failure
def mend(ctx: RelayContext, failure: pb.Failure) -> None:
    race = Race.get_or_none(channel=ctx.channel.id)
    if race and (failure.action, failure.reason, failure.key) == ("edit", "message_gone", "card"):
        ctx.post(*card(race), key="card")


@game.on_resume
def resumed(ctx: RelayContext) -> None:
    ctx.post("The race goes on.")


@game.on_forget
def forget(ctx: RelayContext, member_id: int) -> None:
    if Runner.get_or_none(race=ctx.channel.id, member=member_id):
        ctx.post("A runner has gone.")


@game.on_stop
def tidy_up(ctx: RelayContext) -> None:
    Race.delete_by_id(ctx.channel.id)
    ctx.cancel(remind, key="hourly")
    ctx.unpin("card")
    ctx.edit("card", "This race is over.")
    ctx.release()


@game.on_load
def check_cries(settings: RelaySettings) -> list[str]:
    return ["cries is a folder."] if settings.cries.is_dir() else []


@game.topic
def topic(ctx: RelayContext) -> str:
    return f"{Race.get_by_id(ctx.channel.id).laps} laps"


@pb.hookimpl
def register_game() -> pb.Game:
    return game
