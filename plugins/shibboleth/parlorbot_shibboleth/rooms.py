"""These functions look up a channel's room, seats and round, and who may do what there."""

from parlorbot import Markdown, Refused, md, tr
from parlorbot_lexicon import nouns
from parlorbot_shibboleth.alphabets import ENGLISH
from parlorbot_shibboleth.models import Hand, Room, Round, Seat, WordList
from parlorbot_shibboleth.rules import Options
from parlorbot_shibboleth.settings import ShibbolethContext


def here(ctx: ShibbolethContext) -> Room:
    """The channel's room, which keeps its count of rounds while it is closed."""
    return Room.get_or_none(channel=ctx.channel.id) or Room.create(
        channel=ctx.channel.id, server=ctx.server.id
    )


def seats(ctx: ShibbolethContext) -> list[Seat]:
    return list(Seat.select().where(Seat.channel == ctx.channel.id).order_by(Seat.id))


def seat_of(ctx: ShibbolethContext, member_id: int) -> Seat | None:
    return Seat.get_or_none(channel=ctx.channel.id, member=member_id)


def queue(ctx: ShibbolethContext, round: Round) -> list[Seat]:
    return [seat for seat in seats(ctx) if not round.hand_of(seat.member)]


def options(ctx: ShibbolethContext) -> Options:
    """What the next round here will be played with."""
    chosen = ctx.settings
    available = own_list_size(ctx) or pack_size(ctx) or chosen.numwords
    numwords = min(chosen.numwords, available)
    return Options(numwords, chosen.maxguess, chosen.vetodur, chosen.skew, chosen.language)


def pack_size(ctx: ShibbolethContext) -> int | None:
    """Count the nouns of the language's pack, which may be few if it is not a bundled one."""
    language = ctx.settings.language
    return None if language == ENGLISH else len(nouns(language))


def own_list_size(ctx: ShibbolethContext) -> int | None:
    size: int | None = (
        WordList.select(WordList.size).where(WordList.server == ctx.server.id).scalar()
    )
    return size


def current_round(ctx: ShibbolethContext) -> Round | None:
    return Round.get_or_none(channel=ctx.channel.id)


def require_round(ctx: ShibbolethContext, number: int | None = None) -> Round:
    """A button passes the `number` of the round that it was made for."""
    round = current_round(ctx)
    if number is not None and (round is None or round.number != number):
        raise Refused(
            md(
                "{} {}",
                md(tr("That was for round {number}, which is over."), number=number),
                next_step(ctx),
            )
        )
    if round is None:
        refuse_if_playing_elsewhere(ctx)
        raise Refused(md("{} {}", tr("No round is being played here."), next_step(ctx)))
    return round


def next_step(ctx: ShibbolethContext) -> Markdown:
    """Name the channel, since a button may be pressed in a DM, where no command works."""
    if pointer := point_to_round(ctx):
        return pointer
    if current_round(ctx):
        return md(
            tr("`/shibboleth status` in {channel} shows the round that is on now."),
            channel=ctx.channel,
        )
    if seat_of(ctx, ctx.member.id):
        return md(
            tr("Begin the next in {channel}, with **Start** or `/shibboleth start`."),
            channel=ctx.channel,
        )
    return md(tr("Use `/shibboleth join` in {channel} to play."), channel=ctx.channel)


def point_to_round(ctx: ShibbolethContext) -> Markdown:
    """Say where the member's round is, if that is in another channel."""
    seat = Seat.get_or_none(server=ctx.server.id, member=ctx.member.id)
    is_elsewhere = seat and seat.channel != ctx.channel.id
    if seat and is_elsewhere and Hand.get_or_none(round=seat.channel, member=seat.member):
        return md(tr("Your Shibboleth round is in {channel}."), channel=md("<#{}>", seat.channel))
    return md("")


def refuse_if_playing_elsewhere(ctx: ShibbolethContext) -> None:
    if pointer := point_to_round(ctx):
        raise Refused(md("{} {}", pointer, tr("That didn't count here, so try it there.")))


def require_hand(ctx: ShibbolethContext, round: Round) -> Hand:
    if hand := round.hand_of(ctx.member.id):
        return hand
    refuse_if_playing_elsewhere(ctx)
    if seat_of(ctx, ctx.member.id):
        raise Refused(
            tr("You're in the next round, not this one. I'll ping you when this one ends.")
        )
    raise Refused(md(tr("You aren't in this round. Tap **Join next** or use `/shibboleth join`.")))


def require_player_or_manager(ctx: ShibbolethContext, round: Round, refusal: str) -> None:
    if not (round.hand_of(ctx.member.id) or ctx.is_manager):
        refuse_if_playing_elsewhere(ctx)
        raise Refused(refusal)
