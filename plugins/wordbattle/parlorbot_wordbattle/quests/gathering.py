"""Gathering a party. The invitation is one message, kept up to date."""

from parlorbot import Button, Embed, Markdown, Refused, md
from parlorbot_wordbattle.game import WordContext, game
from parlorbot_wordbattle.quests import camps, scenes
from parlorbot_wordbattle.quests.models import Journey, Traveller
from parlorbot_wordbattle.quests.party import CARD, Party
from parlorbot_wordbattle.quests.story import Quest
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.wording import BLUE, count, countdown, lines, typed

OPEN_SECONDS = 300


def invite(ctx: WordContext, key: str, quest: Quest) -> None:
    activity.claim(ctx)
    journey = Journey.create(
        server=ctx.server.id,
        channel=ctx.channel.id,
        quest=key,
        source=quest.source,
        token=ctx.random.getrandbits(31),
    )
    Traveller.create(journey=journey, member=ctx.member.id)
    ctx.after(OPEN_SECONDS, invitation_lapses)
    ctx.reply(*card(Party(ctx, journey)), key=CARD)


def party_size(quest: Quest) -> str:
    fewest, most = quest.players
    return count(most, "player") if fewest == most else f"{fewest} to {most} players"


def card(party: Party) -> list[Embed | Button]:
    ctx, quest, token = party.ctx, party.quest, party.journey.token
    advice = md("{} presses **Set out** when ready.", party.names([party.leader]))
    if (short := quest.players[0] - len(party.travellers)) > 0:
        advice = md("This quest needs {}.", count(short, "more player"))
    closes = countdown(ctx, ctx.time_left(invitation_lapses) or 0)
    roster = md("🎒 {}\n{} Closes {}.", party.names(party.travellers), advice, closes)
    text = md("\n\n").join(filter(None, [Markdown(quest.blurb), roster]))
    return [
        Embed(quest.title, text, footer=party_size(quest), colour=BLUE),
        Button("Set out", press_set_out, token, style="success"),
        Button("Join", join_party, token, style="primary"),
        Button("Leave", leave_party, token),
    ]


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
    ctx.edit(CARD, *card(party))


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
    ctx.edit(CARD, lines([md("🎒 {} set out.", party.names(party.travellers)), how]))
    scenes.enter(party, [party.quest.opening])


def leave(party: Party, traveller: Traveller) -> None:
    party.remove(traveller)
    if party.travellers:
        party.ctx.edit(CARD, *card(party))
    else:
        close(party, "Everyone has left.")


def close(party: Party, why: str) -> None:
    ctx = party.ctx
    ctx.cancel(invitation_lapses)
    ctx.delete(CARD)
    ctx.post(md("{} **{}** can wait for another day.", why, party.quest.title))
    scenes.disband(party)


@game.button(replies="quiet")
def join_party(ctx: WordContext, token: int) -> None:
    join(Party.pressed(ctx, token))


@game.button(replies="quiet")
def leave_party(ctx: WordContext, token: int) -> None:
    party = Party.pressed(ctx, token)
    leave(party, party.own_traveller())


@game.button(replies="quiet")
def press_set_out(ctx: WordContext, token: int) -> None:
    set_out(Party.pressed(ctx, token))


@game.timer(raced=True)
def invitation_lapses(ctx: WordContext) -> None:
    close(Party.here(ctx), "Nobody set out in 5 minutes.")
