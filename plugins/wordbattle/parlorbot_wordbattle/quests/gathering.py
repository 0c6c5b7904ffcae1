"""This module gathers a party."""

from parlorbot import Handlers, Refused, md
from parlorbot.kit import count, lines, typed
from parlorbot_wordbattle.quests import camps, scenes
from parlorbot_wordbattle.quests.cards import CARD
from parlorbot_wordbattle.quests.models import Journey, Traveller
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.quests.story import Quest
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.settings import WordContext

OPEN_SECONDS = 300
EXTENDED_EVERY = 30

handlers = Handlers()


def invite(ctx: WordContext, key: str, quest: Quest, *, gives_up_camp: bool = False) -> None:
    activity.claim(ctx)
    journey = Journey.create(
        server=ctx.server.id,
        channel=ctx.channel.id,
        quest=key,
        source=quest.source,
        token=ctx.random.getrandbits(31),
    )
    Traveller.create(journey=journey, member=ctx.member.id, gives_up_camp=gives_up_camp)
    ctx.after(OPEN_SECONDS, invitation_lapses)
    CARD.show(ctx, Party(ctx, journey), ctx.reply)


def join(party: Party) -> None:
    ctx = party.ctx
    bans.refuse_banned(ctx)
    if party.traveller(ctx.member.id):
        raise Refused("You are in this party already.")
    if party.has_set_out or len(party.travellers) >= party.quest.players[1]:
        problem = "has set out" if party.has_set_out else "is full"
        advice = md("Start your own in another channel with {}.", typed(ctx, "wordquest"))
        raise Refused(md("This party {}. {}", problem, advice))
    party.travellers.append(Traveller.create(journey=party.journey, member=ctx.member.id))
    keep_open(party)


def can_be_extended(ctx: WordContext) -> bool:
    """Extending edits the card, so it isn't done for every message."""
    return (ctx.time_left(invitation_lapses) or OPEN_SECONDS) <= OPEN_SECONDS - EXTENDED_EVERY


def keep_open(party: Party) -> None:
    party.ctx.after(OPEN_SECONDS, invitation_lapses)
    CARD.refresh(party.ctx, party)


def set_out(party: Party) -> None:
    ctx = party.ctx
    if party.has_set_out:
        raise Refused("This party has set out already.")
    if party.own_traveller() is not party.leader:
        raise Refused(md("{} leads this party, and says when.", party.names([party.leader])))
    if (short := party.quest.players[0] - len(party.travellers)) > 0:
        raise Refused(f"This quest needs {count(short, 'more player')}. Ask a friend to Join.")
    camps.give_up(party)
    ctx.cancel(invitation_lapses)
    ways_out = typed(ctx, "wordquest camp"), typed(ctx, "wordquest leave")
    how = md("-# To pause: {} · To quit: {}", *ways_out)
    CARD.retire(ctx, lines([md("🎒 {} set out.", party.names(party.travellers)), how]))
    scenes.enter(party, [party.quest.opening])


def leave(party: Party, traveller: Traveller) -> None:
    party.remove(traveller)
    if party.travellers:
        CARD.refresh(party.ctx, party)
    else:
        close(party, "Everyone has left.")


def close(party: Party, why: str) -> None:
    ctx = party.ctx
    ctx.cancel(invitation_lapses)
    CARD.remove(ctx)
    ctx.post(md("{} **{}** can wait for another day.", why, party.quest.title))
    scenes.disband(party)


@handlers.button(replies="quiet")
def join_party(ctx: WordContext, token: int) -> None:
    join(Party.pressed(ctx, token))


@handlers.button(replies="quiet")
def leave_party(ctx: WordContext, token: int) -> None:
    party = Party.pressed(ctx, token)
    leave(party, party.own_traveller())


@handlers.button(replies="quiet")
def press_set_out(ctx: WordContext, token: int) -> None:
    set_out(Party.pressed(ctx, token))


@handlers.timer(raced=True)
def invitation_lapses(ctx: WordContext) -> None:
    close(Party.here(ctx), "Nobody set out in 5 quiet minutes.")
