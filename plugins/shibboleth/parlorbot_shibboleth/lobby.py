"""This module seats players, and keeps the lobby's card while an open room has no round."""

from collections.abc import Sequence

from parlorbot import Button, Handlers, Markdown, Member, Refused, md, plural, tr
from parlorbot.kit import Card, listing, refuse_banned
from parlorbot_shibboleth import boards, idling, roles, rooms
from parlorbot_shibboleth.models import Room, Round, Seat
from parlorbot_shibboleth.rules import MOST_PLAYERS
from parlorbot_shibboleth.settings import ShibbolethContext, ShibbolethSettings
from parlorbot_shibboleth.wording import Say, everyone

EMPTY = md(tr("Everyone has left, so this Shibboleth room is closed."))

handlers = Handlers()


def _waiting_room(ctx: ShibbolethContext) -> Room | None:
    return rooms.here(ctx) if ctx.holds_channel and not rooms.current_round(ctx) else None


CARD = Card(handlers, "lobby", _waiting_room, boards.lobby)


@handlers.on_settings
def show_settings(ctx: ShibbolethContext, before: ShibbolethSettings) -> None:
    for room in ctx.matches:
        redraw(room)


def redraw(ctx: ShibbolethContext) -> None:
    if room := _waiting_room(ctx):
        CARD.refresh(ctx, room)


def join(ctx: ShibbolethContext, members: Sequence[Member], say: Say | None = None) -> None:
    """With no `say`, the lobby is edited where it stands."""
    was_open = ctx.holds_channel
    ctx.claim()
    staying = {seat.member for seat in rooms.seats(ctx) if not seat.leaving}
    newcomers = [member for member in members if member.id not in staying]
    round = rooms.current_round(ctx)
    if not newcomers:
        raise Refused(md("{} {}", _in_already(ctx, members), _while_waiting(ctx, round)))
    if len(staying) + len(newcomers) > MOST_PLAYERS:
        raise Refused(
            md(
                tr(
                    "A room holds {most} players, and this one has {count}. Open another with "
                    "`/shibboleth join` in a different channel."
                ),
                most=MOST_PLAYERS,
                count=len(staying),
            )
        )
    for member in newcomers:
        _seat(ctx, member)
    if round:
        queued = any(not round.hand_of(member.id) for member in newcomers)
        news = plural(
            "👋 {players} will be in the next round.",
            "👋 {players} will be in the next round.",
            len(newcomers),
        )
        promise = [tr("I'll ping you when this one ends.")] if queued else []
        (say or ctx.post)(md(" ").join([md(news, players=listing(newcomers)), *promise]))
    elif was_open:
        refresh(ctx, say)
    else:
        roles.reset_role_warning(ctx)
        show(ctx, say or ctx.post)


def leave(ctx: ShibbolethContext, members: Sequence[Member], say: Say | None = None) -> None:
    leavers = []
    for member in members:
        if not (seat := rooms.seat_of(ctx, member.id)):
            raise Refused(_not_here(ctx, member))
        if seat.leaving and list(members) == [ctx.member]:
            raise Refused(
                md(tr("You're leaving when this round ends. To stay, tap **Join next**."))
            )
        leavers.append(seat)
    round = rooms.current_round(ctx)
    for seat in leavers:
        drop(ctx, seat, round)
    if round is None:
        refresh(ctx, say)
        return
    playing = [seat for seat in leavers if seat.leaving]
    queued = [seat for seat in leavers if not seat.leaving]
    will_leave = plural(
        "👋 {players} will leave when this round ends.",
        "👋 {players} will leave when this round ends.",
        len(playing),
    )
    have_left = plural("👋 {players} left the queue.", "👋 {players} left the queue.", len(queued))
    (say or ctx.post)(
        md(will_leave, players=everyone(playing)) if playing else "",
        md(have_left, players=everyone(queued)) if queued else "",
    )


def drop(ctx: ShibbolethContext, seat: Seat, round: Round | None) -> None:
    """Free a seat now, or at the round's end if its player is in that round."""
    if round and round.hand_of(seat.member):
        seat.leaving = True
        seat.save()
    else:
        unseat(ctx, seat)


def unseat(ctx: ShibbolethContext, seat: Seat) -> None:
    roles.take_playing_role(ctx, seat)
    seat.delete_instance()


def invite(ctx: ShibbolethContext, footnote: str = "") -> None:
    """For a channel that has no room."""
    if pointer := rooms.point_to_round(ctx):  # they couldn't join here anyway
        ctx.reply(md(tr("Nobody is playing Shibboleth here.")), pointer, footnote)
        return
    others = ctx.held_channels
    ctx.reply(
        md(tr("Nobody is playing Shibboleth here. Tap **Join** to open a room.")),
        md(tr("Open rooms: {channels}"), channels=md(", ").join(others)) if others else "",
        footnote,
        Button(tr("Join"), "accept_invitation", style="success"),
    )


def show(ctx: ShibbolethContext, say: Say) -> None:
    CARD.show(ctx, rooms.here(ctx), say)
    idling.keep_lobby_open(ctx)


def refresh(ctx: ShibbolethContext, say: Say | None = None) -> None:
    """Bring the lobby up to date. With `say`, it moves to the bottom of the channel."""
    if not rooms.seats(ctx):
        CARD.remove(ctx)
        close(ctx, EMPTY, say or ctx.post)
    elif say:
        CARD.remove(ctx)
        show(ctx, say)
    else:
        CARD.refresh(ctx, rooms.here(ctx))
        idling.keep_lobby_open(ctx)


def close(ctx: ShibbolethContext, why: Markdown, say: Say, *, may_reopen: bool = True) -> None:
    """Free the channel. The lobby message or the round must have been cleared away first."""
    for seat in rooms.seats(ctx):
        unseat(ctx, seat)
    boards.unpin_list(ctx)
    idling.stop(ctx)
    ctx.release()
    advice = [md(tr("`/shibboleth join` opens it again."))] if may_reopen else []
    say(md(" ").join(["🚪", why, *advice]))


def _seat(ctx: ShibbolethContext, member: Member) -> None:
    if member.is_bot:
        raise Refused(md(tr("{player} is a bot, and only people can play."), player=member))
    refuse_banned(ctx, member)
    seat = Seat.get_or_none(server=ctx.server.id, member=member.id)
    if seat and seat.channel == ctx.channel.id:
        seat.leaving = False
        seat.save()
        return
    if seat:
        _move_out(ctx.at(seat.channel), seat, member)
    seat = Seat.create(server=ctx.server.id, member=member.id, channel=ctx.channel.id)
    roles.give_playing_role(ctx, seat)


def _move_out(there: ShibbolethContext, seat: Seat, member: Member) -> None:
    round = rooms.current_round(there)
    if round and round.hand_of(member.id):
        if member == there.member:
            raise Refused(
                md(
                    tr("You're in a round in {channel}. That has to end first."),
                    channel=there.channel,
                )
            )
        raise Refused(
            md(
                tr("{player} is in a round in {channel}. That has to end first."),
                player=member,
                channel=there.channel,
            )
        )
    unseat(there, seat)
    if round is None:
        refresh(there)


def _in_already(ctx: ShibbolethContext, members: Sequence[Member]) -> Markdown:
    if list(members) == [ctx.member]:
        return md(tr("You're in already."))
    why = plural("{players} is in already.", "{players} are in already.", len(members))
    return md(why, players=listing(members))


def _not_here(ctx: ShibbolethContext, member: Member) -> Markdown:
    if member == ctx.member:
        why = md(tr("You're not in this room."))
    else:
        why = md(tr("{player} is not in this room."), player=member)
    if seat := Seat.get_or_none(server=ctx.server.id, member=member.id):
        return md("{} {}", why, md(tr("Try that in {channel}."), channel=md("<#{}>", seat.channel)))
    return why


def _while_waiting(ctx: ShibbolethContext, round: Round | None) -> Markdown:
    if round:
        return rooms.next_step(ctx)
    return md(tr("Once your friends have tapped **Join**, tap **Start**."))
